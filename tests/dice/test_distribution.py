from collections import Counter
from itertools import product

import pytest

from tracker.dice.distribution import TooLarge, ways
from tracker.dice.notation import parse_dice


def faces(sides):
    return range(1, sides + 1) if sides > 0 else range(sides, 0)


@pytest.mark.parametrize(
    ("text", "dice", "flat"),
    [
        ("3", [], 3),
        ("0", [], 0),
        ("d%", [100], 0),
        ("2d6+1", [6, 6], 1),
        ("1d8+1d4", [8, 4], 0),
        ("-1d2", [-2], 0),
        ("2d8-2d3-4", [8, 8, -3, -3], -4),
        ("1d6-1d6", [6, -6], 0),
        ("5d4", [4] * 5, 0),
        ("3d1", [1] * 3, 0),
    ],
)
def test_the_ways_to_roll_each_total_match_a_count_of_every_roll(text, dice, flat):
    counted = Counter(sum(roll) + flat for roll in product(*map(faces, dice)))
    assert dict(ways(parse_dice(text))) == counted


def test_many_dice_stay_exact():
    found = dict(ways(parse_dice("40d6")))
    assert (found[40], found[41], found[240], sum(found.values())) == (1, 40, 1, 6**40)


def test_dice_too_large_for_exact_odds_are_refused():
    with pytest.raises(TooLarge, match="200d1000"):
        ways(parse_dice("200d1000"))
