import pytest

from tests.games.fifth.cast import fight
from tracker.model import lifecycle

DICE = "Hit Dice for rests 3d10+2d6"


def rested(table, *, long, **dice):
    table.do(lifecycle.rest, long=long, dice=dice)
    return table["H"].hp, table.left("H", "HD")


def hurt(amount, h=DICE, **options):
    table = fight(h, start=False, **options)
    table.enter(f"h -{amount}")
    return table


def test_a_short_rest_spends_hit_dice_while_they_help_and_adds_con():
    assert rested(hurt(20), long=False, hit_die=[9, 3]) == (10 + 10 + 4, 3)  # 6 short is less than 6.5.


def test_the_largest_hit_dice_go_first():
    table = hurt(29)
    log = "\n".join(table.do(lifecycle.rest, long=False, dice={"hit_die": [1] * 5}))
    assert (table["H"].hp, log.count("d10"), log.count("d6")) == (11, 3, 2)


def test_hit_dice_can_be_left_to_the_gm():
    table = hurt(20, hit_dice="by_hand")
    assert rested(table, long=False) == (10, 5)
    table.enter("h uses spend a hit die with healing=7")
    assert (table["H"].hp, table.left("H", "HD")) == (18, 4)


def test_each_rest_returns_what_comes_back_on_it():
    powers = "Spell slots 2\nSpell A: Level 1\nAction B: 1 per short rest\nAction C: 1 per day"
    table = hurt(20, powers)
    table.enter("h uses a on t", "h uses b on t", "h uses c on t")
    assert (rested(table, long=False)[0], table.left("H", "L1", "B", "C")) == (10, [1, 1, 0])
    assert (rested(table, long=True)[0], table.left("H", "L1", "B", "C")) == (30, [2, 1, 1])


@pytest.mark.parametrize(("dice", "left"), [("5d8", 2), ("1d8", 1)])
def test_a_long_rest_returns_half_the_hit_dice_and_at_least_one(dice, left):
    assert rested(hurt(1, f"Hit Dice for rests {dice}\nLeft: HD 0"), long=True) == (30, left)


@pytest.mark.parametrize(("level", "after"), [(1, []), (4, ["Exhaustion 3"])])
def test_a_long_rest_takes_off_a_level_of_exhaustion(level, after):
    table = hurt(1)
    table.enter(f"h exhaustion {level}")
    rested(table, long=False)
    assert table.conditions("H") == [f"Exhaustion {level}"]
    assert (rested(table, long=True)[0], table.conditions("H")) == (30, after)


def test_a_rest_heals_the_stable_and_not_the_dying():
    table = hurt(30, "")
    assert rested(table, long=True)[0] == 0
    table.enter("h stable")
    assert rested(table, long=False)[0] == 1


@pytest.mark.parametrize("long", [False, True])
def test_nobody_is_still_prone_after_a_rest(long):
    table = fight(start=False)
    table.enter("h -30", "h +5")
    assert table["H"].has("Prone")
    table.do(lifecycle.rest, long=long)
    assert not table["H"].has("Prone")


def test_legendary_resistances_return_only_at_a_long_rest():
    table = hurt(20, "Legendary Resistances 3\nLeft: LR 1")
    for long, left in ((False, 1), (True, 3)):
        rested(table, long=long)
        assert table.left("H", "LR") == left
