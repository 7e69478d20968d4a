from random import Random

import pytest

from tracker.dice.notation import DiceError, parse_dice
from tracker.dice.rolling import from_faces, from_typed, throw


@pytest.mark.parametrize(
    ("dice", "typed", "total"),
    [
        ("d100", "00", 100),
        ("d%", "100", 100),
        ("d100", "07", 7),
        ("d10", "0", 10),
        ("d20", "1", 1),
        ("d20", " 20 ", 20),
        ("2d6+1", "2", 3),
        ("2d6+1", "12", 13),
        ("2d6+1", "3 5", 9),
        ("2d6+1", "3,5", 9),
        ("2d6+1", "3+5", 9),
        ("1d8+1d4", "8 4", 12),
        ("-1d2", "2", -2),
        ("1d8-1d2", "5 2", 3),
    ],
)
def test_a_typed_roll_is_the_sum_of_the_faces_or_each_face(dice, typed, total):
    assert from_typed(parse_dice(dice), typed).total == total


def test_the_bonus_is_added_to_a_typed_face():
    roll = from_typed(parse_dice("d20"), "14", 5)
    assert (roll.natural, roll.total) == (14, 19)


@pytest.mark.parametrize(("typed", "total"), [("=19", 19), ("= 19", 19), ("=31", 31), ("=−2", -2)])
def test_a_finished_total_gets_no_bonus_and_may_be_beyond_the_dice(typed, total):
    assert from_typed(parse_dice("d20"), typed, 5).total == total


def test_a_finished_total_is_held_to_the_die_where_the_face_matters():
    assert from_typed(parse_dice("d100"), "=00", face_matters=True).total == 100
    with pytest.raises(DiceError, match="1 to 100"):
        from_typed(parse_dice("d100"), "=101", face_matters=True)


@pytest.mark.parametrize(
    ("dice", "typed", "cause"),
    [
        ("d20", "21", "1 to 20"),
        ("d20", "0", "1 to 20"),
        ("d20", "00", "1 to 20"),
        ("d100", "101", "1 to 100"),
        ("2d6+1", "1", "2 to 12"),
        ("2d6+1", "13", "2 to 12"),
        ("2d6", "7 1", "1 to 6"),
        ("1d8+1d4", "4 8", "1 to 4"),
        ("2d6", "1 2 3", "2 faces"),
        ("1d8-1d2", "3", "each face"),
        ("d20", "-3", "not a roll"),
        ("d20", "12x", "not a roll"),
        ("d20", "=", "not a roll"),
        ("d20", "", "not a roll"),
    ],
)
def test_a_roll_that_the_dice_cannot_show_is_refused(dice, typed, cause):
    with pytest.raises(DiceError, match=cause):
        from_typed(parse_dice(dice), typed)


def test_thrown_dice_show_every_face_and_no_other():
    dice, random = parse_dice("1d6-1d2+1"), Random(1)
    thrown = {throw(dice, random) for _ in range(500)}
    assert thrown == {(first, second) for first in range(1, 7) for second in (1, 2)}
    assert {from_faces(dice, faces).total for faces in thrown} == set(range(7))
