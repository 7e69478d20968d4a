import json

import pytest

from tests.abilities.scene import action, effect, fight
from tests.table import Table
from tracker.cli.main import run
from tracker.games.catalogue import GAMES
from tracker.storage import encounter_file


@pytest.fixture
def show(tmp_path, capsys):
    def show(encounter, flag):
        encounter_file.save(encounter, tmp_path / "shown.encounter")
        capsys.readouterr()
        assert run(["show", str(tmp_path / "shown.encounter"), flag]) == 0
        return capsys.readouterr().out

    return show


def test_the_fields_of_a_combatant(show):
    names = ("Breath (Recharge 5–6)", "Roar (3/Day)", "Spear (thrown)", "Bolt (2)")
    hero = {"stats": {"mana": 7}, "counters": [{"name": "Arrows", "value": 3}], "traits": [effect("Keen")]}
    table = fight(*map(action, names), h=hero)
    for line in ("h regeneration 5", "h bleed 1d4", "t dead"):
        table.type(line)
    hero, foe = json.loads(show(table.encounter, "--json"))["combatants"]
    assert hero == {
        **{"name": "H", "side": "party", "hp": 100, "max_hp": 100, "temp_hp": 0, "initiative": 20},
        **{"down": False, "dead": False, "due": [1, 1], "effects": ["Regeneration", "bleed"]},
        "points": {"AP": 5, "RP": 2, "Mana": 7, "Arrows": 3},
        "abilities": ["Breath", "Roar", "Spear (thrown)", "Bolt (2)", "Sword", "Bow"],
    }
    assert (foe["dead"], foe["down"], foe["due"]) == (True, True, None)


def test_import_reads_the_text_back(show, system, tmp_path):
    table = Table(system)
    table.encounter = encounter_file.load(encounter_file.sample_path(GAMES[system]))
    table.add("Zoë \x1b[2J\x9b", notes="One line.\n\nAnother.")
    first = table.names[0]
    for line in (f"{first} -3", f"{first} warded {'defence' if system == 'any' else 'armour'}+3 2r"):
        table.type(line)
    text = show(table.encounter, "--text")
    assert "\x1b" not in text and "\x9b" not in text
    (tmp_path / "all.txt").write_text(text, "utf-8")
    assert run(["import", str(tmp_path / "all.txt"), "--system", system, "-o", str(tmp_path / "back")]) == 0

    def essentials(encounter):
        fields = ("side", "hp", "max_hp", "stats", "locations", "abilities", "options", "traits", "notes")
        return {
            each.name: ([getattr(each, name) for name in fields], [one.modifiers for one in each.effects])
            for each in encounter.combatants
        }

    assert essentials(encounter_file.load(tmp_path / "back")) == essentials(table.encounter)
