"""Dice that drop some, in all that people type. Those of one side make the totals certain."""

import re

import pytest

from tests.notation.typing_at import enter, lost
from tests.table import abc
from tracker.exchange.sheets.values import hitpoints
from tracker.games.catalogue import GAMES
from tracker.notation.stat_text import read_combatants, write_combatant
from tracker.storage import encounter_file


@pytest.mark.parametrize("line", ["B -4d1dl1", "B -4D1K3 fire", "B -4d1dh fire", "B damage 2d1kl + 2"])
def test_damage(line):
    assert lost(abc("ettes"), line) == {"B": 3}


def test_a_free_roll_shows_what_it_dropped():
    found = re.search(r"2d20kh1 \((\d+); dropped (\d+)\) = (\d+)", enter(abc("ettes"), "roll 2d20kh"))
    kept, dropped, total = map(int, found.groups())
    assert total == kept >= dropped


def test_effects_keep_them_through_a_file(tmp_path):
    table = abc("ettes")
    enter(table, "B bleed 2d6kl")
    enter(table, "B lucky damage+4d6dl1")
    encounter_file.save(table.encounter, tmp_path / "a.encounter")
    bleed, lucky = table["B"].effects
    assert (str(bleed.persistent), str(lucky.modifiers[0].dice)) == ("2d6kl1", "4d6dl1")
    assert encounter_file.load(tmp_path / "a.encounter").combatants == table.encounter.combatants


def test_a_stat_block():
    game, text = GAMES["mrq"], "Orc\nHitpoints 9\nMelee Axe: 2D8kh+1, Skill 60%; on a hit, 4d6dl1 damage"
    (orc,) = read_combatants(game, text)
    (axe,) = orc.abilities
    assert (str(axe.damage), str(axe.on_hit[0].dice)) == ("2d8kh1+1", "4d6dl1")
    assert read_combatants(game, write_combatant(game, orc)) == [orc]


def test_hitpoints_in_a_spreadsheet_are_the_true_average():
    assert (hitpoints("4d6dl1").now, hitpoints("2d20kl1").now) == (12, 7)  # 12.24 and 7.175
