"""One who has no hitpoints, in every game."""

import pytest

from tests.table import abc
from tracker.errors import Refusal
from tracker.exchange.sheets.export import roster_csv
from tracker.model import players, roster
from tracker.model.corrections.action import correct
from tracker.model.corrections.request import Correction
from tracker.model.summary import summarise
from tracker.notation.stat_text import read_combatants, write_combatant


@pytest.fixture
def table(system):
    return abc(system, hp=0, side="party")


def test_damage_is_logged_and_counted_and_drops_nobody(table):
    assert table.type("B -500") == ["B takes 500 damage"]
    table.type("B +3")
    assert (table["B"].hp, table["B"].max_hp, table.game.status(table["B"])) == (0, 0, [])
    assert [line.taken for line in summarise(table.encounter).lines] == [0, 500, 0]
    table.next()
    assert table.active == "B"


def test_it_is_marked_down_and_up_or_dead_by_hand(table):
    assert table.type("B down")[0] == "B is Down"
    table.reopen()
    assert [row.down for row in players.view(table.encounter).rows] == [False, True, False]
    table.next()
    assert table.active == "C"
    table.type("B -down")
    assert not table.game.is_down(table["B"])
    table.type("B dead")
    assert table.game.status(table["B"]) == ["Dead"]


def test_the_players_are_told_nothing_of_its_health(table):
    table.add("Foe", hp=0)
    assert {row.health for row in players.view(table.encounter).rows} == {""}


def test_an_effect_on_the_maximum_waits_until_it_has_one(table):
    table.type("B blessed maxhp+5")
    assert table["B"].max_hp == 0
    table.do(roster.edit, table["B"].id, max_hp=10)
    assert (table["B"].hp, table["B"].max_hp) == (15, 15)


@pytest.mark.parametrize("field", ["hp", "max_hp"])
def test_either_figure_fills_in_both_and_replaces_the_mark(table, field):
    table.type("B down")
    table.do(roster.edit, table["B"].id, **{field: 12})
    assert (table["B"].hp, table["B"].max_hp, table.game.is_down(table["B"])) == (12, 12, False)


def test_only_a_game_that_does_without_them_lets_them_be_taken_away(system):
    table = abc(system)
    if table.game.needs_hitpoints:
        with pytest.raises(Refusal, match="at least 1 hitpoint"):
            table.do(roster.edit, table["B"].id, max_hp=0)
    else:
        table.do(roster.edit, table["B"].id, max_hp=0)
    assert not table.game.is_down(table["B"])


def test_it_is_written_without_them(table):
    table.type("B down")
    (read,) = read_combatants(table.game, write_combatant(table.game, table["B"]))
    assert (read.max_hp, read.down) == (0, True)
    assert "\nB,party,,," in roster_csv(table.encounter).decode()


def test_an_ability_knows_how_much_it_dealt_to_it(table):
    table.add("Leech", hp=10, max_hp=30)
    text = "Leech\nHitpoints 1\nAction Bite: 7 damage\nAction Drain: uses Bite, heals itself the amount"
    table.do(roster.edit, table["Leech"].id, abilities=read_combatants(table.game, text)[0].abilities)
    table.attack("Leech", "B", using="Drain")
    assert table["Leech"].hp == 17


def test_a_correction_changes_the_summary(table):
    table.type("B -9")
    table.do(correct, Correction(len(table.encounter.log) - 1, amount=4))
    assert [line.taken for line in summarise(table.encounter).lines] == [0, 4, 0]
    assert (table["B"].hp, table.game.is_down(table["B"])) == (0, False)
