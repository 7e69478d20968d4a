"""Names: as people type them, and as the tracker numbers them."""

import pytest

from tests.table import Table
from tracker.model import players, roster


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Éclaireur", "ecl"),
        ("E\u0301claireur", "Écl"),
        ("Eclaireur", "écl"),
        ("Søren", "sor"),
        ("Ælfric", "aelf"),
        ("D’Arcy", "d'arc"),
        ("D'Arcy", "darcy"),
        ("Ash-winged drake", "ash winged"),
        ("Ash-winged drake", "winged"),
        ("Ёж", "еж"),
    ],
)
def test_a_name_is_found_as_people_type_it(name, typed):
    table = Table("qod")
    table.add(name)
    table.type(f"{typed} -3")
    assert table[name].hp == 17


def test_the_accent_that_is_typed_tells_two_names_apart():
    table = Table("qod")
    table.add("Zoe")
    table.add("Zoë")
    table.type("zoë -3")
    table.type("zoe -5")
    assert (table["Zoë"].hp, table["Zoe"].hp) == (17, 15)


def test_those_of_one_public_name_are_numbered():
    table = Table("ettes")
    table.add("Ghoul", count=4, public_name="Beggar")
    table.do(roster.edit, table["Ghoul 2"].id, hidden=True)
    assert [row.name for row in players.view(table.encounter).rows] == ["Beggar 1", "Beggar 2", "Beggar 3"]


def test_a_disguise_is_numbered_among_the_real_thing():
    table = Table("ettes")
    table.add("Beggar", count=2)
    table.add("Ghoul", public_name="Beggar")
    assert [row.name for row in players.view(table.encounter).rows] == ["Beggar 1", "Beggar 2", "Beggar 3"]


def test_only_the_trackers_own_numbering_comes_off_for_the_library():
    table = Table("ettes")
    table.add("Automaton 7")
    table.add("Goblin", count=2)
    table.add("Golem 3", count=2)
    table.do(roster.duplicate, [table["Goblin 2"].id, table["Automaton 7"].id])
    table.do(roster.edit, table["Goblin 1"].id, name="Prisoner 24")
    table.reopen()
    assert {each.name: roster.as_creature(table.game, each).name for each in table.encounter.combatants} == {
        **dict.fromkeys(("Automaton 7", "Automaton 8"), "Automaton 7"),
        **dict.fromkeys(("Goblin 2", "Goblin 3"), "Goblin"),
        **dict.fromkeys(("Golem 3", "Golem 4"), "Golem 3"),
        "Prisoner 24": "Prisoner 24",
    }
