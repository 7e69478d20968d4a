"""Bodies from templates. The expected figures are those of docs/bodies.md."""

import json

import pytest
from msgspec.structs import replace

from tests.table import Table
from tracker.cli.main import run
from tracker.games.catalogue import GAMES
from tracker.model import players, roster
from tracker.model.summary import summarise
from tracker.notation.stat_text import read_combatants, write_combatant
from tracker.notation.stat_text.completion import completions
from tracker.notation.stat_text.reader import read_text
from tracker.notation.stat_text.tokens import TextFault
from tracker.rules.effective import effective
from tracker.rules.hitpoints import damaged, in_figures, with_body
from tracker.rules.locations import location_at
from tracker.storage import encounter_file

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


def wounded(side, *wounds):
    """A winged creature: 6 hitpoints in the head, 8 in the chest and 5 in a wing."""
    table = Table("mrq")
    it = replace(creature("winged"), side=side)
    body = [replace(place, hp=dict(wounds).get(place.name, place.hp)) for place in it.locations]
    table.do(roster.add, [with_body(it, body)])
    return table.encounter


@pytest.mark.parametrize(
    ("wounds", "words", "figures"),
    [
        ([], "Unhurt", "unhurt"),
        ([("left wing", 1)], "Hurt", "left wing 1/5"),
        ([("left wing", 1), ("chest", 4)], "Badly hurt", "chest 4/8"),
        ([("left wing", 0), ("chest", 5)], "Badly hurt", "left wing 0/5"),
        ([("left wing", -4)], "Badly hurt", "left wing -4/5"),
        ([("left wing", -6)], "Near collapse", "left wing -6/5"),
        ([("chest", 2)], "Near collapse", "chest 2/8"),
        ([("left wing", -2), ("head", -1)], "Near collapse", "head -1/6"),
    ],
)
def test_a_body_is_judged_by_its_gravest_wound(wounds, words, figures):
    encounter = wounded("foes", *wounds)
    assert players.view(encounter).rows[0].health == words
    assert in_figures(encounter.combatants[0]) == figures
    assert summarise(encounter).lines[0].fate == (figures if wounds else "")


@pytest.mark.parametrize(
    ("side", "shown"),
    [("party", ("left wing -2/5", "head 5/6")), ("foes", ("left wing serious", "head hurt"))],
)
def test_the_players_see_figures_only_for_the_party(side, shown):
    (row,) = players.view(wounded(side, ("head", 5), ("left wing", -2))).rows
    assert (row.health, row.wounds) == ("Badly hurt", shown)


def test_show_prints_the_wound_and_its_json_keeps_the_sums(tmp_path, capsys):
    path = tmp_path / "it.encounter"
    encounter_file.save(wounded("foes", ("head", -1)), path)
    run(["show", str(path)])
    text = capsys.readouterr().out
    assert "head -1/6" in text and "/53" not in text
    run(["show", str(path), "--json"])
    (it,) = json.loads(capsys.readouterr().out)["combatants"]
    assert (it["hp"], it["max_hp"]) == (46, 53)


def test_the_editor_offers_the_templates():
    terms = read_text(GAME, "It (foes)\nBody: winged").terms[1]
    assert completions(terms, "Body: se") == (2, ["serpent"])


@pytest.mark.parametrize(("chest", "dodge"), [(5, 0), (4, 10)])
def test_half_hitpoints_goes_by_the_gravest_wound(chest, dodge):
    it = creature("winged", "CON 12, SIZ 14\nTrait Cornered: +10 Dodge at half hitpoints or less")
    assert effective(GAME, damaged(it, 8 - chest, "chest")).stats.dodge == dodge
