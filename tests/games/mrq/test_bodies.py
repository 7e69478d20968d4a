"""Bodies from templates. The expected figures are those of docs/bodies.md."""

import pytest

from tracker.games.catalogue import GAMES
from tracker.notation.stat_text import read_combatants, write_combatant
from tracker.notation.stat_text.tokens import TextFault
from tracker.rules.locations import location_at

GAME = GAMES["mrq"]


def creature(template, stats="CON 12, SIZ 14"):
    """By default with a base of 6."""
    return read_combatants(GAME, f"It (foes)\n{stats}\nBody: {template}")[0]


def pair(limb, faces, hp):
    return [(f"right {limb}", faces, hp), (f"left {limb}", faces, hp)]


def trunk(faces):
    return [("abdomen", faces, 7), ("chest", faces, 8)]


TABLES = {
    "humanoid": [*pair("leg", 3, 6), *trunk(3), *pair("arm", 3, 5), ("head", 2, 6)],
    "four-legged": [*pair("hind leg", 2, 6), *trunk(5), *pair("foreleg", 2, 5), ("head", 2, 6)],
    "winged": [
        *pair("hind leg", 2, 6),
        *trunk(3),
        *pair("wing", 2, 5),
        *pair("foreleg", 2, 5),
        ("head", 2, 6),
    ],
    "serpent": [("tail", 5, 6), *trunk(6), ("head", 3, 6)],
    "many-legged": [
        *(*pair("hind leg", 2, 4), *pair("middle leg", 2, 4), *trunk(3), *pair("foreleg", 2, 4)),
        ("head", 2, 6),
    ],
}


@pytest.mark.parametrize("template", TABLES)
def test_a_template_has_its_table_hitpoints_and_vital_places(template):
    body = creature(template).locations
    struck = [location_at(body, face) for face in range(1, 21)]
    assert [(place.name, place.hp, place.max_hp) for place in struck] == [
        (name, hp, hp) for name, faces, hp in TABLES[template] for _ in range(faces)
    ]
    assert {place.name for place in body if place.vital} == {"head", "chest", "abdomen"}


@pytest.mark.parametrize("template", TABLES)
def test_the_smallest_creature_has_a_hitpoint_everywhere(template):
    assert min(place.hp for place in creature(template, "CON 1, SIZ 1").locations) == 1


def test_a_body_in_a_text_wears_its_armour_and_reads_back():
    hound = creature("Four Legged.", "CON 12, SIZ 14. Armour 2.")
    assert [place.armor for place in hound.locations] == [2] * 7
    assert read_combatants(GAME, write_combatant(GAME, hound)) == [hound]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("Body: blob", "no body called “blob”.*humanoid, four-legged"),
        ("Body:", "which body"),
        ("Body: winged\nBody: serpent", "given twice"),
        ("Body: winged\nHitpoints 20", "its locations have its hitpoints"),
        ("Body: winged\nLocation tail: 4", "give it a body already"),
        ("DEX 12", "Body: humanoid"),
    ],
)
def test_a_body_that_cannot_be_made_is_refused(lines, cause):
    with pytest.raises(TextFault, match=cause):
        read_combatants(GAME, f"It (foes)\n{lines}")
