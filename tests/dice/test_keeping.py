"""Dice that keep or drop their highest or lowest."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracker.analysis.random_referee import RandomReferee
from tracker.dice.distribution import TooLarge, ways
from tracker.dice.notation import DiceError, parse_dice
from tracker.dice.rolling import from_faces, from_typed
from tracker.model.kept_dice import dice_added, throw_rest


@pytest.mark.parametrize(
    ("text", "written", "least", "most"),
    [
        ("2d20kh1", "2d20kh1", 1, 20),
        ("2D20KL", "2d20kl1", 1, 20),
        ("2d20k + 5", "2d20kh1+5", 6, 25),
        ("4d6k3", "4d6kh3", 3, 18),
        ("4d6dl1", "4d6dl1", 3, 18),
        ("5d6Dh2", "5d6dh2", 3, 18),
        ("2d%kl", "2d100kl1", 1, 100),
        ("1d8-3d4dl", "1d8-3d4dl1", -7, 6),
        ("2d6kh2", "2d6", 2, 12),
        ("2d6dl0", "2d6", 2, 12),
    ],
)
def test_they_are_read_and_written(text, written, least, most):
    dice = parse_dice(text)
    assert (str(dice), dice.minimum, dice.maximum) == (written, least, most)
    assert parse_dice(written) == dice


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("2d20kh3", "more dice are kept than rolled at character 7"),
        ("2d20kl0", "no die is kept at character 7"),
        ("1+4d6dl4", "no die is kept at character 8"),
        ("d6dh", "no die is kept at character 3"),
        ("4d6d1", "at character 4"),
        ("2d20khx", "at character 5"),
        ("4d6kh3dl1", "at character 7"),
        ("2dkh1", "sides at character 3"),
        ("5kh1", "at character 2"),
        ("201d6kh1", "200 dice at character 1"),
    ],
)
def test_a_fault_is_refused_with_its_place(text, fault):
    with pytest.raises(DiceError, match=f"{fault}$"):
        parse_dice(text)


@given(
    st.lists(
        st.sampled_from(["4d6", "d%", "k", "K", "d", "h", "L", "0", "1", "3", "+", "-", " "]), max_size=8
    )
)
def test_any_text_is_refused_or_reads_back(pieces):
    try:
        dice = parse_dice("".join(pieces))
    except DiceError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert parse_dice(str(dice)) == dice


RULES = [
    ("2d20kh1", [20, 20], max),
    ("2d20kl1", [20, 20], min),
    ("4d6dl1", [6] * 4, lambda faces: sum(faces) - min(faces)),
    ("4d6dh1", [6] * 4, lambda faces: sum(faces) - max(faces)),
    ("5d3kh2", [3] * 5, lambda faces: sum(sorted(faces)[3:])),
    ("5d3kl2-1", [3] * 5, lambda faces: sum(sorted(faces)[:2]) - 1),
    ("3d1kh2", [1] * 3, lambda faces: 2),
    ("1d4-2d3kh1+2d4kl1+2", [4, 3, 3, 4, 4], lambda faces: faces[0] - max(faces[1:3]) + min(faces[3:]) + 2),
]


@pytest.mark.parametrize(("text", "sides", "total_of"), RULES)
def test_totals_odds_and_average_match_a_count_of_every_roll(text, sides, total_of):
    dice, rolls = parse_dice(text), list(product(*(range(1, each + 1) for each in sides)))
    totals = [total_of(faces) for faces in rolls]
    assert [from_faces(dice, faces).total for faces in rolls] == totals
    assert dict(ways(dice)) == Counter(totals)
    assert (dice.minimum, dice.maximum) == (min(totals), max(totals))
    assert dice.average == Fraction(sum(totals), len(totals))


@pytest.mark.parametrize("text", [text for text, _, _ in RULES])
def test_the_forecasts_dice_drop_too(text):
    dice, referee = parse_dice(text), RandomReferee(Random(1))
    totals = [referee.roll("free", "", dice, None, 10).total - 10 for _ in range(2000)]
    assert dice.minimum <= min(totals) <= max(totals) <= dice.maximum
    assert sum(totals) / len(totals) == pytest.approx(float(dice.average), abs=0.35)


def test_one_kept_of_the_largest_pool_is_exact():
    assert dict(ways(parse_dice("200d1000kh1")))[1000] == 1000**200 - 999**200


@pytest.mark.parametrize("text", ["20d100kh10", "3d201kh2", "200d1000dl1"])
def test_a_pool_too_large_for_exact_odds_is_refused(text):
    with pytest.raises(TooLarge, match=text):
        ways(parse_dice(text))


def test_a_pool_too_large_for_exact_odds_has_an_average():
    assert parse_dice("20d100kh10+20d100kl10").average == 20 * 50.5


def test_multiplying_repeats_the_whole_roll():
    dice = parse_dice("4d6dl1+1d4+2")
    assert str(dice.times(2)) == "4d6dl1+4d6dl1+2d4+4"
    assert str(dice.doubled()) == "4d6dl1+4d6dl1+2d4+2"
    assert not dice.times(0)
    with pytest.raises(DiceError, match="200 dice"):
        parse_dice("101d6kh1").doubled()


@pytest.mark.parametrize(
    ("text", "more", "result"),
    [("4d6dl1", 1, "5d6dl1"), ("2d6kh1", 1, "3d6kh2"), ("4d6kl3", -2, "2d6kl1"), ("2d6kh1+3", -1, "3")],
)
def test_more_dice_or_fewer_drop_as_many_as_before(text, more, result):
    assert str(parse_dice(text).with_more(more)) == result


@pytest.mark.parametrize(
    ("text", "typed", "working"),
    [
        ("4d6dl1", "5 2 3 6", "4d6dl1 (typed 5, 3, 6; dropped 2) = 14"),
        ("4d6dl1", "14", "4d6dl1 (typed 14) = 14"),
        ("2d20kl1+3", "17 4", "2d20kl1 (typed 4; dropped 17) + 3 = 7"),
        ("3d6kh1", "4 4 4", "3d6kh1 (typed 4; dropped 4, 4) = 4"),
        ("1d8+2d6kh1", "1 2 5", "1d8+2d6kh1 (typed 1, 5; dropped 2) = 6"),
        ("-2d4kh1", "3", "-2d4kh1 (typed 3) = -3"),
        ("2d100kh1", "00", "2d100kh1 (typed 100) = 100"),
    ],
)
def test_real_dice_are_every_face_or_the_kept_sum(text, typed, working):
    assert str(from_typed(parse_dice(text), typed)) == working


@pytest.mark.parametrize(
    ("typed", "cause"), [("19", "3 to 18"), ("2", "3 to 18"), ("1 2 3", "4 faces"), ("1 2 3 0", "1 to 6")]
)
def test_a_roll_that_they_cannot_show_is_refused(typed, cause):
    with pytest.raises(DiceError, match=cause):
        from_typed(parse_dice("4d6dl1"), typed)


@pytest.mark.parametrize(
    ("before", "now", "added"),
    [
        ("2d6kh1", "2d6kh1+1d6", "1d6"),
        ("2d6kh1", "2d6kh1+2d6kh1", "2d6kh1"),
        ("2d6kh1", "3d6kh2", "0"),
        ("2d6kh1", "3d6", "0"),
        ("2d6", "3d6dl1", "0"),
    ],
)
def test_dice_on_the_table_still_count_only_if_their_pool_is_unchanged(before, now, added):
    assert str(dice_added(from_typed(parse_dice(before), "5"), parse_dice(now))) == added


def test_a_pool_that_is_added_to_dice_on_the_table_drops_its_own():
    earlier, random = from_typed(parse_dice("3d2kh1"), "2"), Random(1)
    assert {throw_rest(earlier.dice.doubled(), earlier, random) for _ in range(100)} == {"3", "4"}
