import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracker.dice.notation import DiceError, parse_dice


@pytest.mark.parametrize(
    ("text", "written", "least", "most"),
    [
        ("2d6+1", "2d6+1", 3, 13),
        ("1D8+1D4", "1d8+1d4", 2, 12),
        ("1D8 + 1d4", "1d8+1d4", 2, 12),
        ("  2 d 6  -  1 ", "2d6-1", 1, 11),
        ("d12", "1d12", 1, 12),
        ("d%", "1d100", 1, 100),
        ("2D%", "2d100", 2, 200),
        ("3", "3", 3, 3),
        ("0", "0", 0, 0),
        ("+3", "3", 3, 3),
        ("-1d2", "-1d2", -2, -1),
        ("−1d2", "-1d2", -2, -1),
        ("-1d2+3", "-1d2+3", 1, 2),
        ("1d8-1d2", "1d8-1d2", -1, 7),
        ("1d8-1d2+1d4", "1d8-1d2+1d4", 0, 11),
        ("1d6 + −2", "1d6-2", -1, 4),
        ("1d6 – 2", "1d6-2", -1, 4),
        ("1d6 - -2", "1d6+2", 3, 8),
        ("1+1d6+2", "1d6+3", 4, 9),
        ("200d1000", "200d1000", 200, 200_000),
        ("100d6+100d4", "100d6+100d4", 200, 1000),
        ("1d1", "1d1", 1, 1),
        ("1000000", "1000000", 1_000_000, 1_000_000),
    ],
)
def test_dice_are_read_whole(text, written, least, most):
    dice = parse_dice(text)
    assert (str(dice), dice.minimum, dice.maximum) == (written, least, most)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("2d", "at the end"),
        ("1d6+", "at the end"),
        ("-", "at the end"),
        ("1d0", "at character 3"),
        ("1d6x", "at character 4"),
        ("1d6 2", "at character 5"),
        ("1d6 + x", "at character 7"),
        ("2d+1", "at character 3"),
        ("1d6d6", "at character 4"),
        ("1.5d6", "at character 2"),
        ("2d6*2", "at character 4"),
        ("0d6", "at character 1"),
        ("sword", "at character 1"),
    ],
)
def test_a_fault_is_refused_with_its_place(text, place):
    with pytest.raises(DiceError, match=f"{place}$"):
        parse_dice(text)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("201d6", "200 dice"),
        ("100d6+101d4", "200 dice"),
        ("100d6-101d4", "200 dice"),
        ("1d1001", "1,000 sides"),
        ("1000001", "1,000,000"),
        ("1d6-1000001", "1,000,000"),
    ],
)
def test_going_over_a_limit_names_the_limit(text, limit):
    with pytest.raises(DiceError, match=limit):
        parse_dice(text)


@pytest.mark.parametrize("text", ["", "   ", "9" * 5000, "1d" + "9" * 3000], ids=len)
def test_empty_and_endless_text_is_refused(text):
    with pytest.raises(DiceError):
        parse_dice(text)


def test_multiplying_dice_keeps_to_the_limit():
    assert parse_dice("2d6+1").times(2) == parse_dice("4d6+2")
    assert parse_dice("2d6").times(100) == parse_dice("200d6")
    assert parse_dice("2d6").times(0) == parse_dice("0")
    with pytest.raises(DiceError, match="200 dice"):
        parse_dice("2d6").times(101)


@given(st.text() | st.text("0123456789dD%+-− ", max_size=12))
def test_any_text_is_refused_or_gives_dice_that_read_back(text):
    try:
        dice = parse_dice(text)
    except DiceError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert parse_dice(str(dice)) == dice


@pytest.mark.parametrize(("text", "doubled"), [("2d6+3", "4d6+3"), ("1d8-1d4-1", "2d8-2d4-1"), ("5", "5")])
def test_doubled_dice_keep_their_flat_number(text, doubled):
    assert str(parse_dice(text).doubled()) == doubled


def test_doubling_stops_at_the_limit():
    assert str(parse_dice("100d6").doubled()) == "200d6"
    with pytest.raises(DiceError, match="more than 200 dice"):
        parse_dice("101d6").doubled()


@pytest.mark.parametrize(("text", "average"), [("2d8+2", 11), ("1d6", 3.5), ("1d8-1d4", 2), ("-3", -3)])
def test_average(text, average):
    assert parse_dice(text).average == average
