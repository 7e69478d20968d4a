"""Each recipe of the manual is put on its game's first combatant, and its trial is played."""

import re

import pytest

from tests.table import Table
from tracker.cli.player import Player
from tracker.model import roster
from tracker.notation.stat_text import read_combatants
from tracker.resources import MANUAL
from tracker.storage.library_lookup import temporary_copy

PAGE = (MANUAL / "recipes.md").read_text("utf-8")


def blocks(text):
    return re.findall(r"^```(\w*)\n(.*?)^```$", text, re.DOTALL | re.MULTILINE)


def recipes():
    for section in PAGE.split("\n## ")[1:]:
        opening, *others = section.split("\n### ")
        ((system, cast),) = blocks(opening)
        for recipe in others:
            (_, lines), (_, trial) = blocks(recipe)
            text = cast.replace("\n\n", f"\n{lines}\n", 1)
            yield pytest.param(system, text, trial, id=recipe.partition("\n")[0])


@pytest.mark.parametrize(("game", "text", "trial"), list(recipes()))
def test_a_recipe_does_what_its_trial_says(game, text, trial, tmp_path):
    table = Table(game)
    table.do(roster.add, read_combatants(table.game, text))
    table.start()
    steps = [step.splitlines() for step in f"\n{trial}".split("\n> ")[1:]]
    assert any(expected for _, *expected in steps)
    with temporary_copy(tmp_path / "library.sqlite") as library:
        player = Player(table.encounter, table.random, library)
        for line, *expected in steps:
            log = "\n".join(player.play(line)[0])
            assert re.search(".*".join(rf"{re.escape(each)}(?!\d)" for each in expected), log, re.DOTALL), log
