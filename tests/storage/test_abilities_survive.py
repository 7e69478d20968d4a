"""Abilities and effects through the journal, the kept party, the library and reinforcements."""

import subprocess
import sys
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from tests.abilities.scene import action, borne, damage, effect, fight, give, gives, hit, stat, trigger
from tests.storage.waiting_player import SCENES
from tests.table import Table
from tracker.dice.notation import parse_dice
from tracker.model import lifecycle, plans, roster
from tracker.rules import points
from tracker.rules.vocabulary import Effect
from tracker.schema.plain import from_plain
from tracker.storage import encounter_file
from tracker.storage.journal_store import JournalStore
from tracker.storage.library import Library
from tracker.storage.library_entry import LibraryEntry


@pytest.fixture
def library(tmp_path):
    with closing(Library(tmp_path / "library.sqlite")) as library:
        yield library


@pytest.mark.parametrize(
    ("scene", "why", "target", "dice", "loses"),
    [
        ("trigger", "trigger", "H", {}, 4),
        ("cloud", "trigger", "T", {}, 4),
        # An Apprentice with Melee 90 rolls one d8, for 5, and adds 9.
        ("riposte", "riposte", "H", {"attack": 80, "damage": 5, "choose_reaction": "none"}, 14),
        ("casting", "casting", "B", {}, 6),
    ],
)
def test_what_waited_at_a_kill_waits_at_the_next_start(home, pytestconfig, scene, why, target, dice, loses):
    command = [sys.executable, "-m", "tests.storage.waiting_player", home, scene]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, cwd=pytestconfig.rootpath, **pipes) as player:
        assert player.stdout.readline() == "waiting\n"
        player.kill()
    table, last_step = SCENES[scene]()
    before = table.encounter
    last_step()
    with closing(JournalStore(home).resume_latest()) as document:
        assert document.encounter == table.encounter
        assert [each.why for each in plans.due_now(document.encounter)] == [why]
        document.undo()
        assert (document.encounter, document.encounter.waiting) == (before, ())
        document.redo()
        table.encounter = waiting = document.encounter
        had = table[target].hp
        table.take_up(*[target] * (scene == "cloud"), **dice)
        assert (had - table[target].hp, table.encounter.waiting) == (loses, ())
        document.record("Take it up", table.encounter)
    with closing(JournalStore(home).resume_latest()) as document:
        assert document.encounter == table.encounter
        document.undo()
        assert document.encounter == waiting


@pytest.mark.parametrize("scene", SCENES)
def test_what_waits_is_saved_in_the_file(scene):
    table, last_step = SCENES[scene]()
    last_step()
    assert table.encounter.waiting
    assert encounter_file.decode(encounter_file.encode(table.encounter)) == table.encounter


def in_mid_fight():
    """H has 40 hitpoints of its own, 10 from a trait and −10 from a curse, and has lost 15."""
    melee = {"on": "damage", "amount": 4, "using": "melee"}
    rage = action("Rage", gives("Raging", melee, lasts="fight"), targets="self", limit=3)
    feint = action("Feint", limit=1, refill="fight")
    roar = action("Roar", wait=5)
    shout = action("Shout", limit=2, refill="short_rest")
    ward = action("Ward", gives("Warded", stat("Armour", 2)), targets="ally", sustained=True)
    own = {
        "hp": 40,
        "traits": [effect("Tough", {"on": "max_hp", "amount": 10})],
        "options": [{"name": "Lunge", "costs": [{"points": "Grit"}]}],
        "counters": [{"name": "Grit", "maximum": 4, "refill": "long_rest"}],
    }
    table = fight(rage, feint, roar, shout, ward, h=own, others="Ann")
    fresh = table["H"]
    for name, target in (("Rage", "H"), ("Feint", "T"), ("Roar", "T"), ("Shout", "T"), ("Ward", "Ann")):
        table.attack("H", target, using=name)
    table.attack("H", "T", using="Sword", ticking={("H", "Lunge"): 1}, attack=99)
    give(table, "H", effect("Withered", {"on": "max_hp", "amount": -10}, lasts="long_rest"))
    give(table, "H", effect("Limping", stat("Agility", -10), lasts="short_rest"))
    give(table, "H", effect("Lucky", {"on": "checks", "amount": 5}, uses=2))
    table.type("H -15")
    assert (table["H"].hp, table["H"].max_hp, borne(table, "Ann")) == (25, 40, ["Warded"])
    return table, fresh


def left(table, name="H"):
    return [points.left(table.game, table[name], each) for each in ("Rage", "Feint", "Roar", "Shout", "Grit")]


def stat_block(combatant):
    return combatant.stats, combatant.abilities, combatant.options, combatant.traits, combatant.resources


def kept_party(library):
    table, fresh = in_mid_fight()
    library.keep_party(table.game, [table["H"], table["Ann"]])
    return Table("ettes"), library.party(table.game), fresh


def test_the_wounded_party_has_what_outlasts_a_fight_until_it_rests(library):
    later, party, fresh = kept_party(library)
    later.do(roster.add, party)
    assert stat_block(later["H"]) == stat_block(fresh)
    assert (borne(later, "H"), borne(later, "Ann")) == (["Withered", "Limping", "Lucky"], [])
    assert (later["H"].hp, later["H"].max_hp, left(later)) == (25, 40, [2, 1, 1, 1, 3])
    later.do(lifecycle.rest, long=False)
    assert (borne(later, "H"), left(later)) == (["Withered", "Lucky"], [2, 1, 1, 2, 3])
    later.do(lifecycle.rest, long=True)
    assert (borne(later, "H"), later["H"].max_hp, left(later)) == (["Lucky"], 50, [3, 1, 1, 2, 4])


def test_the_rested_party_has_its_own_maximum_and_all_its_uses(library):
    later, party, fresh = kept_party(library)
    later.do(roster.add, [roster.unharmed(later.game, each) for each in party])
    assert stat_block(later["H"]) == stat_block(fresh)
    assert (later["H"].hp, later["H"].max_hp, borne(later, "H"), left(later)) == (50, 50, [], [3, 1, 1, 2, 4])


def test_a_changed_maximum_does_not_grow_however_often_the_party_is_kept(library):
    later, party, _ = kept_party(library)
    for _ in range(3):
        later = Table("ettes")
        later.do(roster.add, party)
        library.keep_party(later.game, later.encounter.combatants)
        party = library.party(later.game)
    later.do(roster.edit, later["H"].id, traits=(), effects=())
    assert (later["H"].hp, later["H"].max_hp) == (25, 40)


def test_a_creature_saved_in_mid_fight_is_as_it_was_before_the_fight(library):
    table, fresh = in_mid_fight()
    creature = roster.as_creature(table.game, table["H"])
    assert creature == roster.as_creature(table.game, fresh)
    entry = LibraryEntry(system="ettes", kind="creature", combatant=creature, hit_dice=parse_dice("12"))
    (entry_id,) = library.add([entry])
    later = Table("ettes")
    later.do(roster.add, [*library[entry_id].recruits(1), *library[entry_id].recruits(1, Random(1))])
    assert [(each.hp, each.max_hp) for each in later.encounter.combatants] == [(50, 50), (22, 22)]
    assert (stat_block(later["H 1"]), left(later, "H 1")) == (stat_block(fresh), [3, 1, 1, 2, 4])


def test_reinforcements_bring_no_tie_to_whoever_has_the_same_id_here():
    grudge = {"on": "damage", "amount": 5, "when": "against_source"}
    hunt = {"on": "damage", "amount": 7, "when": "against_mark"}
    fumes = trigger("Fumes", "turn_starts", damage("1"), area=True)
    leech = trigger("Leech", "turn_ends", {"kind": "heal", "dice": "3", "to": "source"})
    curse = action(
        "Curse",
        gives("Grudge", grudge),
        gives(**leech),
        gives("Shaken", lasts="end", timed_by="source"),
    )
    hold = action("Hold", gives("Held", lasts="long_rest"), sustained=True)
    mark = action("Mark", gives("Hunting", hunt, to="self"), gives(**fumes, to="self"))
    there = fight(mark, t={"attacks": [curse, hold]})
    there.attack("H", "T", using="Mark")
    there.attack("T", "H", using="Curse")
    there.attack("T", "H", using="Hold")
    there.next(2)
    there.take_up("T")
    assert hit(there) == 16 + 5 + 7
    there.reopen()

    here = Table("ettes")
    here.add("Old", 100, initiative=30)
    here.add("Stranger", 100, initiative=29)
    here.type("Stranger -50")
    here.start()
    assert here["Stranger"].id == there["T"].id
    here.do(roster.add, [there["H"]])
    assert borne(here, "H") == ["Hunting", "Fumes", "Grudge", "Leech"]
    assert hit(here, target="Stranger") == 16
    here.next(2)
    assert (here.active, [each.targets for each in here.encounter.waiting]) == ("H", [()])
    here.next()
    assert here["Stranger"].hp == 34


def test_a_trait_brings_no_such_tie_either():
    table = fight()
    grudge = effect("Grudge", {"on": "damage", "amount": 5, "when": "against_source"}, source=table["T"].id)
    traits = (from_plain(grudge, Effect),)
    table.do(roster.add, [replace(table["H"], name="H2", traits=traits)])
    table.attack("H2", "T", attack=60, damage=9)
    assert table["T"].hp == 100 - 16
