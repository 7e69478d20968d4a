from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.abilities.scene import action, effect, fight
from tests.notation.test_uses import FLAMING, FLOW, FLURRY, GALE, option
from tests.notation.typing_at import Holding, enter, read
from tracker.errors import Refusal
from tracker.notation.shorthand.completion import complete_line
from tracker.notation.shorthand.parsed import ParsedCommand


def scene():
    options = [option("Power Strike"), option("Magnitude", most=3)]
    table = fight(FLAMING, FLURRY, GALE, h={"options": options, "counters": FLOW}, others="Ogre Orc")
    return table, Holding(table, [effect("Warded"), effect("Protected")], [action("Shove")])


@pytest.mark.parametrize(
    ("line", "completed"),
    [
        ("h us", ["h uses "]),
        ("h uses s", ["h uses Sword ", "h uses Shove ", "h uses Step ", "h uses Stand "]),
        ("h uses sword ", ["h uses sword on ", "h uses sword with "]),
        ("h uses sword on og", ["h uses sword on Ogre"]),
        ("h uses sword on t, o", ["h uses sword on t, Ogre", "h uses sword on t, Orc"]),
        ("h uses sword on t with pow", ["h uses sword on t with Power Strike"]),
        ("h uses sword with magnitude x2, at", ["h uses sword with magnitude x2, attack="]),
        ("h uses sword with attack=6", []),
        ("og war", ["og Warded "]),
        ("og pr", ["og Prone ", "og Protected "]),
    ],
)
def test_completion(line, completed):
    table, library = scene()
    assert [each.line for each in complete_line(table.encounter, line, library, ())] == completed


WORDS = st.sampled_from(
    [
        "h",
        "t",
        "og",
        "*",
        "o*",
        "uses",
        "on",
        "with",
        "sword",
        "flurry",
        "gale",
        "brand",
        ",",
        "=",
        "/",
        "attack=",
        "damage=",
        "save=",
        "dodge=",
        "reaction=",
        "60",
        "9",
        "0",
        "-1",
        "9999999999",
        "x3",
        "mag",
        "none",
        "warded",
        "armour+3",
        "ap-1",
        "damage+1d4",
        "max",
        "hp-9",
        "until",
        "save",
        "rest",
        "fight",
        "end",
        "start",
        "2r",
        "1d4",
        "fire",
        "bleed",
        "-",
        "+",
        "%",
        "heal",
        "temp",
        "init",
        "pay",
        "add",
        "roll",
        "note",
        "é",
        "²",
        "\u200b",
        "'",
        "edge=",
        "for",
        "nobody",
    ]
)


@settings(max_examples=600)
@given(
    start=st.sampled_from(
        ["", "h ", "h uses ", "h uses flurry on t with ", "h uses gale with ", "t warded "]
    ),
    words=st.lists(st.tuples(WORDS, st.sampled_from([" ", " ", ""])), max_size=6),
)
def test_any_line_gives_a_result_or_a_refusal(start, words):
    (table, library), line = scene(), start + "".join(map("".join, words))
    assert all(each.line for each in complete_line(table.encounter, line, library, ()))
    with suppress(Refusal):
        if isinstance(read(table, line, library), ParsedCommand):
            enter(table, line, library)
    before = table.encounter.combatants
    table.reopen()
    assert table.encounter.combatants == before
