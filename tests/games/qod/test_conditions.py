import pytest

from tests.rules.helpers import check
from tests.table import Table, abc
from tracker.games.catalogue import GAMES

ARMOUR = {"glance_ac": 13, "hit_ac": 17, "defenses": {"Reflex": 13}}
SWORD = {"kind": "weapon", "weapon_die": "2"}
BOLT = {"kind": "magic", "damage": "2"}


def thresholds(table, attacker="A", target="B", using=SWORD):
    """The lowest d20 that lands, and the lowest that hits in full."""
    before, dealt = table.encounter, {}
    for face in range(20, 0, -1):
        table.attack(attacker, target, using=using, attack=face)
        dealt[20 - table[target].hp] = face
        table.encounter = before
    return dealt.get(1, dealt[2]), dealt[2]


def due_at_three():
    table = Table("qod")
    table.add("A", initiative=1, recovery=20)
    table.add("B", initiative=3, stats=ARMOUR)
    table.start()
    return table


@pytest.mark.parametrize(
    ("conditions", "due"),
    [
        (["dazed 5"], (1, 8)),
        (["stunned 7"], (1, 10)),
        (["stunned 8"], (2, 1)),
        (["dazed 5", "stunned 7"], (1, 10)),
        (["stunned 7", "dazed 5"], (1, 10)),
        (["dazed 5", "dazed 5"], (1, 8)),
        (["dazed 5", "dazed 2"], (1, 8)),
        (["dazed 2", "dazed 5"], (1, 8)),
    ],
    ids=str,
)
def test_dazed_and_stunned_put_off_the_next_turn_by_the_longest_and_end_as_it_starts(conditions, due):
    table = due_at_three()
    for condition in conditions:
        table.type(f"B {condition}")
    table.next()
    assert (table.active, table.encounter.now, table.conditions("B")) == ("B", due, [])


def test_being_dazed_in_ones_own_turn_puts_off_the_next():
    table = abc("qod", "A", recovery=4)
    table.type("A dazed 3")
    table.next()
    assert (table.encounter.now, table.conditions("A")) == ((1, 9), [])


def test_a_dazed_target_grants_one_advantage_until_its_turn():
    table = due_at_three()
    table.type("B dazed 5")
    assert thresholds(table) == (11, 11)
    table.next()
    assert thresholds(table) == (13, 17)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([], (13, 17)),
        (["B paralyzed"], (11, 11)),
        (["B paralyzed", "B dazed 2"], (9, 9)),
        (["B stunned 2"], (13, 17)),
        (["B helpless"], (13, 17)),
        (["A paralyzed"], (13, 17)),
        (["A blessed +1"], (12, 16)),
        (["A cursed -1"], (14, 18)),
        (["A blessed adv"], (11, 11)),
        (["A cursed dis"], (15, 19)),
        (["A cursed dis", "B paralyzed"], (13, 17)),
        (["B marked vs+3"], (10, 14)),
        (["B marked vsadv"], (11, 11)),
        (["B shrouded vsdis"], (15, 19)),
        (["A marked vs+3"], (13, 17)),
        (["B blessed +3"], (13, 17)),
    ],
    ids=str,
)
def test_conditions_change_the_roll_that_an_attack_needs(lines, expected):
    table = abc("qod", stats=ARMOUR)
    for line in lines:
        table.type(line)
    assert thresholds(table) == expected


def test_the_games_conditions_are_known():
    names = {"Asleep", "Dazed", "Helpless", "Incapacitated", "Paralyzed", "Stunned", "Stupefied"}
    assert names | {"Surprised", "Unconscious"} <= set(GAMES["qod"].conditions)


@pytest.mark.parametrize(("favoured", "other"), [("party", "foes"), ("foes", "party")])
def test_the_tide_of_battle_adds_to_one_sides_attacks_and_defences(favoured, other):
    table = Table("qod", tide=2, tide_side=favoured)
    for name, side in [("A", favoured), ("B", other), ("C", "neutral")]:
        table.add(name, side=side, stats=ARMOUR)
    assert thresholds(table, "A", "B") == (11, 15)
    assert thresholds(table, "B", "A") == (15, 19)
    assert thresholds(table, "A", "B", BOLT) == (11, 11)
    assert thresholds(table, "B", "A", BOLT) == (15, 15)
    assert thresholds(table, "C", "B") == (13, 17)


@pytest.mark.parametrize(("roll", "words"), [(7, "11 against 12, failure"), (8, "12 against 12, success")])
def test_a_save_uses_the_gms_dice_and_target(roll, words):
    assert check(abc("qod"), "A", {"check": roll}, dice="2d6", score=3, modifier=1, target=12) == words


def test_a_check_takes_advantage_and_the_bonuses_of_conditions():
    table = abc("qod")
    table.type("A cursed -1")
    assert check(table, "A", {"check": 10}, score=3, edge="advantage") == "14"


@pytest.mark.parametrize(("again", "due"), [(True, (1, 4)), (False, (2, 2))])
def test_trying_a_save_again_takes_two_segments(again, due):
    table = abc("qod", "A")
    check(table, "A", {"check": 10}, target=12, again=again)
    table.next()
    assert table.encounter.now == due


def test_a_save_adds_to_an_attacks_recovery_time_and_is_forgotten_by_the_next_turn():
    table = abc("qod", "AB")
    table.attack("A", "B", using={"kind": "weapon", "recovery": 5})
    check(table, "A", {"check": 10}, target=12, again=True)
    table.next(2)
    assert (table.active, table.encounter.now) == ("A", (1, 2 + 5 + 2))
    assert (table["A"].state.recovery, table["A"].state.saving) == (5, 0)


def test_an_attack_that_dazes_puts_off_its_targets_turn():
    table = due_at_three()
    table.attack(
        "A", "B", using=SWORD | {"on_hit": [{"kind": "condition", "name": "Dazed", "value": 5}]}, attack=17
    )
    assert table["B"].due == (1, 8)
