import pytest

from tests.rules.helpers import left, turns
from tests.table import Table, abc
from tracker.model import lifecycle

SWORD = {"kind": "melee", "skill": 60, "damage": "1"}


@pytest.mark.parametrize(("dex", "intelligence", "rank"), [(14, 10, 19), (14, 11, 19), (14, 12, 20)])
def test_strike_rank_is_a_d10_and_the_mean_of_dex_and_int_rounded_down(dex, intelligence, rank):
    table = Table("mrq")
    table.add("A", stats={"dex": dex, "intelligence": intelligence})
    table.start(initiative=7)
    assert table["A"].initiative == rank


@pytest.mark.parametrize(("options", "order"), [({}, ["B", "A"]), ({"strike_rank": "once"}, ["A", "B"])])
def test_strike_rank_is_rolled_each_round_or_once(options, order):
    table = Table("mrq", **options)
    for name in "AB":
        table.add(name, stats={"combat_actions": 1})
    table.start(initiative=[9, 2])
    table.next(2, initiative=[1, 10])
    assert (table.encounter.round, table.active, table.names) == (2, order[0], order)


@pytest.mark.parametrize(
    ("dex", "count"), [(0, 1), (6, 1), (7, 2), (12, 2), (13, 3), (18, 3), (19, 4), (40, 4)]
)
def test_dex_gives_the_combat_actions_and_as_many_reactions(dex, count):
    table = abc("mrq", "A", stats={"dex": dex})
    assert left(table, "A", "reactions") == count
    assert [round_ for _, round_, _ in turns(table, count + 1)] == [1] * count + [2]


@pytest.mark.parametrize(
    ("stats", "expected"),
    [({"combat_actions": 5}, (5, 5)), ({"reactions": 0}, (2, 0)), ({"reactions": 4}, (2, 4))],
)
def test_the_stat_block_may_say_otherwise(stats, expected):
    table = abc("mrq", stats=stats)
    assert (left(table, "B", "combat_actions"), left(table, "B", "reactions")) == expected


def test_everyone_takes_a_first_action_then_those_who_have_one_a_second():
    table = Table("mrq", strike_rank="once")
    for name, rank, actions in [("A", 20, 2), ("B", 15, 1), ("C", 10, 3)]:
        table.add(name, initiative=rank, stats={"combat_actions": actions})
    table.start()
    assert turns(table, 7) == [
        *[("A", 1, 1), ("B", 1, 1), ("C", 1, 1)],
        *[("A", 1, 2), ("C", 1, 2), ("C", 1, 3), ("A", 2, 1)],
    ]


@pytest.mark.parametrize(("defence", "remaining"), [("none", 2), ("dodge", 1), ("parry", 1)])
@pytest.mark.parametrize("roll", [40, 80])
def test_a_defence_is_declared_first_so_it_uses_a_reaction_even_if_the_attack_fails(defence, remaining, roll):
    table = abc("mrq", stats={"dodge": 50, "parry": 50})
    table.attack("A", "B", using=SWORD, react=defence, attack=roll, reaction=40)
    assert left(table, "B", "reactions") == remaining


def test_actions_and_reactions_refill_with_the_round_and_not_with_ones_turn():
    table = abc("mrq", "AB", stats={"combat_actions": 2})
    table.attack("A", "B", using=SWORD, react="dodge", attack=80, reaction=80)
    table.next(3)
    assert (table.active, left(table, "B", "combat_actions"), left(table, "B", "reactions")) == ("B", 1, 1)
    table.next()
    assert (table.active, left(table, "B", "combat_actions"), left(table, "B", "reactions")) == ("A", 2, 2)


def test_a_turn_starts_with_the_first_action_of_the_round_and_ends_with_the_last():
    table = abc("mrq", "A", stats={"combat_actions": 3})
    for line in ("A -10", "A bleed 3", "A regeneration 1"):
        table.type(line)
    seen = []
    for _ in range(6):
        table.next()
        seen.append(table["A"].hp)
    assert seen == [10, 10, 8, 8, 8, 6]


def test_in_a_surprise_round_only_the_ambushers_can_react():
    table = abc("mrq", "AB", start=False)
    table.do(lifecycle.start, [table["B"].id])
    assert [left(table, name, "reactions") for name in "AB"] == [0, 1]
    table.next()
    assert left(table, "A", "reactions") == 1
