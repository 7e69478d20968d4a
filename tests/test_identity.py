from random import Random

from tracker.identity import by_identity, differing_places, for_each_changed, new_among


def test_a_result_is_kept_for_the_same_objects_and_not_for_equal_ones():
    calls = []
    total = by_identity(8)(lambda numbers: calls.append(numbers) or sum(numbers))
    numbers = [1, 2]
    assert (total(numbers), total(numbers), total([1, 2])) == (3, 3, 3)
    assert len(calls) == 2


def test_a_new_object_never_gets_the_result_of_one_that_is_gone():
    first = by_identity(3)(lambda numbers: numbers[0])
    assert [first([number]) for number in range(100)] == list(range(100))


def edits(seed):
    """Rosters, each made from the last by a change, an arrival, a departure or a move."""
    random, items = Random(seed), []
    for _ in range(300):
        for _ in range(random.randrange(3)):
            if items and random.random() < 0.6:
                taken = items.pop(random.randrange(len(items)))
                if random.random() < 0.3:
                    items.insert(random.randint(0, len(items)), taken)
            if random.random() < 0.5:
                items.insert(random.randint(0, len(items)), [random.randrange(4)])
        yield tuple(items)


def test_only_what_is_new_is_worked_out_however_the_items_move():
    calls, old = [], ()
    scaled = for_each_changed(lambda by, item: calls.append(item) or by * item[0])
    for items in edits(1):
        new = [each for each in items if all(each is not other for other in old)]
        calls.clear()
        assert scaled(3, items) == tuple(3 * each[0] for each in items)
        assert list(map(id, calls)) == list(map(id, new)) == list(map(id, new_among(items, old)))
        old = items
    assert old and scaled(5, old) == tuple(5 * each[0] for each in old)


def test_the_same_results_come_back_as_the_same_tuple():
    names = for_each_changed(lambda item: item["name"])
    ann, bo = {"name": "Ann", "hp": 5}, {"name": "Bo"}
    before = names((ann, bo))
    assert names((ann | {"hp": 1}, bo)) is before
    assert names((ann | {"name": "Anna"}, bo)) == ("Anna", "Bo")


def test_places_past_the_old_end_differ():
    one, other = [1], [1]
    assert differing_places((one, other, one), (one, one)) == [1, 2]
