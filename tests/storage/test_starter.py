"""The starter library and the samples."""

import json
import runpy
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.table import Table
from tracker.games.catalogue import GAMES
from tracker.model import effects, interpreter, plans, roster
from tracker.rules import points
from tracker.rules.ability import Action
from tracker.rules.effective import effective, stat_places
from tracker.rules.resolution import Overrule
from tracker.rules.vocabulary import Save, Summon, steps_of, steps_within
from tracker.storage import migrations
from tracker.storage.encounter_file import sample_path
from tracker.storage.library_entry import read_file, starter_entries, starter_files

SCRIPT = Path(__file__).parents[2] / "scripts" / "write_starter.py"


def examples(game):
    return [
        each
        for each in starter_entries(game)
        if each.effect or each.option or isinstance(each.attack, Action)
    ]


def everything_in(steps):
    return [found for step in steps for found in (step, *everything_in(steps_within(step)))]


def test_nothing_that_is_shipped_needs_a_migration(system):
    paths = [sample_path(GAMES[system]), *starter_files(GAMES[system])]
    assert {json.loads(path.read_bytes())["version"] for path in paths} == {migrations.VERSION}


def test_no_two_starter_entries_of_a_kind_share_a_name(system):
    names = [(each.kind, each.name.casefold()) for each in starter_entries(GAMES[system])]
    assert len(set(names)) == len(names)
    assert {kind for kind, _ in names} == {"creature", "attack", "effect", "option"}


def test_the_examples_name_only_points_stats_skills_and_creatures_that_exist(system):
    game, entries = GAMES[system], examples(GAMES[system])
    creatures = {each.name: each.combatant for each in starter_entries(game) if each.combatant}
    goblin = creatures["Goblin"]
    view = effective(game, goblin)
    for entry in entries:
        part = entry.content
        steps = everything_in(steps_of(part) if entry.effect else getattr(part, "every_step", part.steps))
        assert all(step.name in creatures for step in steps if isinstance(step, Summon))
        assert all(
            game.score(view, step.skill)[0] in game.skills(view) for step in steps if isinstance(step, Save)
        )
        assert all(points.find(game, goblin, cost.points) for cost in getattr(part, "costs", ()))
        for name in (each.name for each in getattr(part, "modifiers", ()) if each.on == "stat"):
            assert stat_places(game, goblin.stats, name) or points.find(game, goblin, name)


@pytest.mark.parametrize(
    "entry", [entry for game in GAMES.values() for entry in examples(game)], ids=lambda entry: entry.name
)
def test_each_example_can_be_played(entry):
    table = Table(entry.system)
    goblin = next(each.combatant for each in starter_entries(table.game) if each.name == "Goblin")
    table.do(roster.add, [replace(goblin, name=name, hp=100, max_hp=200) for name in "AB"])
    table.start()
    one, other = table["A"].id, table["B"].id
    if entry.effect:
        lines = table.do(effects.give, [one], entry.effect)
        lines += table.attack("A", "B") + table.attack("B", "A")
    elif entry.option:
        table.do(roster.edit, one, options=(entry.option,))
        spells = [each.attack for each in starter_entries(table.game) if each.attack]
        pair = "BA" if entry.option.on == "defense" else "AB"
        arms = [
            each
            for each in spells
            if entry.option in plans.options_for(table.game, table["A"], each, entry.option.on)
        ]
        plan = plans.declare(table.encounter, table[pair[0]], arms[0], [table[pair[1]].id])
        plan = replace(
            plan,
            ticked={(one, entry.name): 1},
            overrules={plans.Spot(plan.targets[0]): Overrule(ruling="hit")},
        )
        lines = table.do(interpreter.use, plan)
    else:
        table.do(roster.edit, one, abilities=(*goblin.abilities, entry.attack))
        lines = table.do(interpreter.use, plans.declare(table.encounter, table["A"], entry.attack, [other]))
    assert entry.name in " ".join(lines) or entry.attack.verb in " ".join(lines).split()
    table.next(6)
    before = table.encounter
    table.reopen()
    assert table.encounter == before


def test_starter_entries_can_be_written_from_stat_blocks(system, tmp_path):
    write, path = runpy.run_path(str(SCRIPT))["write"], tmp_path / "starter.json"
    text = (
        "Eel\nTags: beast\nHitpoint dice: 2d4\nHitpoints 5\n\nEntries\nAction Rest: self; heals 2\nTags: calm"
    )
    write(GAMES[system], text, path)
    write(GAMES[system], "Eel\nHitpoints 7", path)
    eel, rest = read_file(path, GAMES).entries
    assert (eel.name, eel.combatant.max_hp) == ("Eel", 7)
    assert (eel.tags, str(eel.hit_dice)) == (("starter", "beast"), "2d4")
    assert (rest.name, rest.tags, rest.attack.targets) == ("Rest", ("starter", "calm"), "self")
