"""Correcting a line of the log: the arithmetic, and what is taken back with it."""

from pathlib import Path
from random import Random

import pytest

from tests.table import Table, abc
from tests.written import Written
from tracker.dice.notation import Dice, parse_dice
from tracker.errors import Refusal
from tracker.exchange.log_export import log_document
from tracker.model import effects, harm, lifecycle, roster
from tracker.model.corrections.action import correct
from tracker.model.corrections.request import Correction
from tracker.model.summary import summarise
from tracker.rules.vocabulary import Effect
from tracker.storage import encounter_file

RELEASED = Path(__file__).parents[1] / "storage" / "released" / "1"
ACTIONS = {"-": harm.damage, "+": harm.heal, "t": harm.grant_temporary}


def line_with(table, words):
    return next(line for line, entry in enumerate(table.encounter.log) if words in entry.text)


def fix(table, line, amount=None, *, to=None, dice=None, **rest):
    """Returns the report. The file is saved and opened on both sides."""
    table.reopen()
    line, reports = line_with(table, line) if isinstance(line, str) else line, []
    asked = Correction(line, amount, to and table[to].id, **rest)
    table.do(lambda draft: reports.append(correct(draft, asked)), dice=dice)
    assert encounter_file.decode(encounter_file.encode(table.encounter)) == table.encounter
    return reports[0]


def play(table, name, *moves, **dice):
    """Such as "-5", "+3" and "t4". Returns the line of each."""
    lines = []
    for move in moves:
        lines.append(len(table.encounter.log))
        table.do(ACTIONS[move[0]], {table[name].id: "full"}, Dice((), int(move[1:])), dice=dice)
    return lines


def figures(table):
    return {line.name: line[1:4] for line in summarise(table.encounter).lines}


def struck(table):
    log = table.encounter.log
    return [entry.text for line, entry in enumerate(log) if log.is_struck(line)]


def told(table):
    return log_document(table.encounter, markdown=False, for_players=True)


@pytest.mark.parametrize(
    ("moves", "which", "amount", "hp", "temp"),
    [
        ("-12 -3", 0, 7, 10, 0),
        ("t5 -12", 1, 3, 20, 2),
        ("t5 -3", 1, 9, 16, 0),
        ("t5 -5 -4", 1, None, 20, 1),  # What it gets back would have soaked the next blow.
        ("-4 t5", 0, 6, 14, 5),  # These came too late to soak it.
        ("t5 -8", 0, None, 12, 0),
        ("t5 t3", 0, None, 20, 3),
        ("-50", 0, 30, 0, 0),
        ("-50", 0, 15, 5, 0),
        ("-50 +6", 0, 70, 6, 0),
        ("-5 -50", 0, None, 0, 0),
        ("-3 +10 -5", 1, 6, 15, 0),
        ("-3 +10 -5", 1, 1, 13, 0),
        ("-4 +10", 0, 9, 20, 0),
        ("-4 +10", 0, 13, 17, 0),
    ],
)
def test_the_difference_is_what_it_would_have_made(moves, which, amount, hp, temp):
    table = abc("qod")
    fix(table, play(table, "B", *moves.split())[which], amount, struck=amount is None)
    assert (table["B"].hp, table["B"].temp_hp) == (hp, temp)


@pytest.mark.parametrize("seed", range(25))
def test_any_corrections_leave_what_playing_it_right_would_have(seed):
    random, wrong = Random(seed), abc("ettes", side="party")
    moves = [(random.choice("AB"), random.choice("--+t"), random.randint(1, 14)) for _ in range(9)]
    lines = [play(wrong, name, f"{sign}{amount}")[0] for name, sign, amount in moves]
    for _ in range(6):
        which = random.randrange(len(moves))
        move = (random.choice("AB"), moves[which][1], random.choice([0, random.randint(1, 25)]))
        if move[2] and move != moves[which]:
            fix(wrong, lines[which], move[2], to=move[0])
        elif moves[which][2] and not move[2]:
            fix(wrong, lines[which], struck=True)
        moves[which] = move
        right = abc("ettes", side="party")
        for name, sign, amount in moves:
            play(right, name, f"{sign}{amount}")
        for name in "AB":
            assert (wrong[name].hp, wrong[name].temp_hp) == (right[name].hp, right[name].temp_hp)
        assert figures(wrong) == figures(right)


def test_an_edit_by_hand_in_between_is_kept():
    table = abc("qod")
    (line,) = play(table, "B", "-12")
    table.do(roster.edit, table["B"].id, hp=3)
    fix(table, line, 7)
    assert table["B"].hp == 8


def test_a_fall_is_taken_back_with_its_injury_and_the_lost_turn_is_named():
    table = abc("qod", side="party")
    (line,) = play(table, "B", "-25", injury=12)
    table.next()
    assert (table.active, table["B"].state.moderate) == ("C", 1)
    report = fix(table, line, 5)
    assert (table["B"].hp, table["B"].state.moderate, table.active) == (15, 0, "C")
    assert list(report.offers.values()) == ["B is Disabled and suffers a moderate injury"]
    assert report.limits == ["B lost 1 turn while it was down, which cannot be given back."]
    assert struck(table) == ["B takes 25 damage: 20 → 0", "B is Disabled", "B suffers a moderate injury"]


def test_an_offer_can_be_declined_and_a_fall_that_still_holds_is_not_rolled_again():
    table = abc("qod")
    (line,) = play(table, "B", "-25", injury=12)
    assert not fix(table, line, 21, dice={"injury": 1}).offers
    assert (table["B"].state.moderate, table["B"].state.severe) == (1, 0)
    fix(table, line, 5, declined=frozenset({(line, "state")}))
    assert (table["B"].hp, table["B"].state.moderate) == (15, 1)


def test_an_amount_that_now_drops_someone_does_so_by_the_rules_and_can_be_corrected_again():
    table = abc("qod")
    (line,) = play(table, "B", "-2")
    fix(table, line, 20, dice={"injury": 5})
    assert table.game.status(table["B"]) == ["Disabled", "severe injury"]
    fix(table, line, 3)
    assert (table["B"].hp, table.game.status(table["B"])) == (17, [])
    assert figures(table)["B"] == (0, 3, 0)


def test_a_later_blow_that_no_longer_kills():
    table = abc("qod", stats={"simple": True})
    first, _ = play(table, "B", "-15", "-10")
    assert table["B"].dead
    assert "B's death" in fix(table, first, struck=True).offers.values()
    assert (table["B"].hp, table["B"].dead) == (10, False)


def test_one_whom_a_later_blow_would_have_killed_stays_dead():
    table = abc("qod", stats={"simple": True})
    first, _ = play(table, "B", "-25", "-30")
    fix(table, first, struck=True)
    assert table["B"].dead


def test_effects_lost_by_falling_come_back_unless_their_time_is_up():
    table = abc("ettes", side="party")
    table.type("B blessed 5r")
    table.type("B warded 1r")
    (line,) = play(table, "B", "-30")
    table.next(3)
    report = fix(table, line, 3)
    assert table.conditions("B") == ["Blessed"]
    assert "B's Warded would have run out by now, so it does not come back." in report.limits


def test_a_death_after_failed_dying_checks_is_taken_back():
    table = abc("ettes", side="party")
    (line,) = play(table, "B", "-30")
    table.next(12, dying=[99] * 4)
    assert table["B"].dead
    assert "B lost 4 turns while it was down, which cannot be given back." in fix(table, line, 3).limits
    assert (table["B"].hp, table["B"].dead, table["B"].state.checks_left) == (17, False, 4)


def test_healing_struck_out_leaves_the_dying_tally_as_it_was():
    table = abc("ettes", side="party")
    play(table, "B", "-30")
    table.next(dying=99)
    fix(table, play(table, "B", "+5")[0], struck=True)
    assert table.game.status(table["B"]) == ["Dying", "0 of 3, 3 checks left"]


def bodies():
    body = [
        {"name": "arm", "hp": 4, "max_hp": 4, "up_to": 10},
        {"name": "head", "hp": 5, "max_hp": 5, "vital": True, "armor": 2},
    ]
    return abc("mrq", hp=9, locations=body)


def places(table, name):
    return [each.hp for each in table[name].locations]


def test_a_major_wound_becomes_a_serious_one_and_then_none():
    table = bodies()
    table.type("B -10 arm", resilience=99)
    assert table["B"].state.unconscious
    fix(table, "takes 10", 6)
    assert (places(table, "B"), table.game.status(table["B"])) == ([-2, 5], ["arm serious"])
    fix(table, "takes 10", 1)
    assert (places(table, "B"), table["B"].state.wounds) == ([3, 5], ())


def test_another_location_and_another_body():
    table = bodies()
    table.type("B -3 arm")
    report = fix(table, "takes 3", location="head")
    assert places(table, "B") == [4, 2]
    assert "Armour there is 2, not 0: if it applies, 3 becomes 1." in report.limits
    fix(table, "takes 3", 7, to="C", dice={"resilience": 99})
    assert (places(table, "B"), places(table, "C"), table["C"].state.unconscious) == ([4, 5], [4, -2], True)


def duel():
    hero = "A (party)\nHitpoints 20. Journeyman. Melee 90. Flow.\nMelee Axe: d8; on a hit, persistent 2 bleed"
    return Written("ettes", hero, "B\nHitpoints 100.", "C\nHitpoints 100.", "Rat\nHitpoints 1.")


def flow(table):
    return table.left("A", "FP")


def test_a_hit_struck_out_takes_its_rider_its_ticks_and_its_flow():
    table = duel()
    table.attack("A", "B", attack=80)
    assert flow(table) == 4
    table.next(2, check=99)
    assert "B takes 2 persistent bleed" in "".join(table.encounter.log.in_full())
    assert len(fix(table, "A hits B", struck=True).offers) == 3
    assert (table["B"].hp, table["B"].effects, flow(table)) == (100, (), 1)  # One has decayed.
    assert set(figures(table).values()) == {(0, 0, 0)}


def test_a_hit_that_is_moved_takes_its_rider_along_and_keeps_its_flow():
    table = duel()
    table.attack("A", "B", attack=80)
    dealt = 100 - table["B"].hp
    fix(table, "A hits B", to="C")
    assert (table["B"].hp, table["B"].effects, flow(table)) == (100, (), 4)
    assert (table["C"].hp, table["C"].has("bleed")) == (100 - dealt, True)
    assert figures(table) == {"A": (dealt, 0, 0), "B": (0, 0, 0), "C": (0, dealt, 0), "Rat": (0, 0, 0)}


def test_the_flow_for_a_kill_goes_with_the_fall():
    table = duel()
    table.attack("A", "Rat", attack=80)
    assert flow(table) == 5
    fix(table, "A hits Rat", 0)
    assert (table["Rat"].hp, flow(table)) == (1, 4)


def test_a_blow_that_now_kills_earns_its_flow_until_that_is_corrected_too():
    table = duel()
    table.attack("A", "B", attack=80)
    fix(table, "A hits B", 100)
    assert (table["B"].hp, table["B"].effects, flow(table)) == (0, (), 5)
    fix(table, "A hits B", 10)
    assert (table["B"].hp, table["B"].has("bleed"), flow(table)) == (90, True, 4)


def test_what_was_sustained_comes_back_with_whoever_fell():
    priest = "A (party)\nHitpoints 20.\nAction Ward: ally; sustained; Aware"
    table = Written("ettes", priest, "B (party)\nHitpoints 20.")
    table.enter("a uses ward on b")
    (line,) = play(table, "A", "-30")
    assert not table["B"].effects
    fix(table, line, 3)
    assert (table.conditions("A"), table.conditions("B")) == (["Sustaining"], ["Aware"])


def test_a_target_that_has_left():
    table = abc("qod")
    (line,) = play(table, "B", "-6")
    table.do(roster.remove, [table["B"].id])
    assert "B has left, so only the log and the summary change for it." in fix(table, line, to="C").limits
    assert (table["C"].hp, figures(table)) == (14, {"A": (0, 0, 0), "C": (0, 6, 0)})


def test_after_a_reset_only_the_log_changes():
    table = abc("qod")
    (line,) = play(table, "B", "-6")
    table.do(lifecycle.reset)
    assert fix(table, line, 9).limits == ["The fight has been reset since, so only the log changes."]
    assert table["B"].hp == 20


def give(table, bearer, **effect):
    table.do(effects.give, [table[bearer].id], Effect(**effect))
    return len(table.encounter.log) - 1


def test_an_effect_gives_way_to_the_one_that_it_replaced(system):
    table = abc(system)
    first, second, third = (give(table, "B", name="Hexed", value=value) for value in (1, 2, 3))
    assert "keeps that one" in fix(table, second, struck=True).limits[0]
    assert table.conditions("B") == ["Hexed 3"]
    fix(table, third, to="C")
    assert (table.conditions("B"), table.conditions("C")) == (["Hexed 1"], ["Hexed 3"])
    fix(table, first, 7)
    fix(table, third, struck=True)
    assert (table.conditions("B"), table.conditions("C")) == (["Hexed 7"], [])


def test_an_effect_that_adds_up_one_that_has_ended_and_persistent_damage():
    table = abc("qod")
    first, _ = (give(table, "B", name="Doom", value=value, stacks=True) for value in (2, 3))
    fix(table, first, struck=True)
    fix(table, give(table, "B", name="fire", persistent=parse_dice("2")), parse_dice("1d6"))
    assert list(map(str, table["B"].effects)) == ["Doom 3", "fire 1d6"]
    line = give(table, "C", name="Hexed")
    table.do(effects.end, table["C"].id, "Hexed")
    assert fix(table, line, to="A").limits == ["C's Hexed has since ended, so only the log changes."]
    assert not table["A"].effects


def test_a_condition_struck_out_was_never_suffered():
    table = abc("ettes")
    line = give(table, "B", name="Prone")
    assert table["B"].state.suffered
    fix(table, line, struck=True)
    assert not table["B"].state.suffered


def test_lines_from_release_1():
    table = Table("qod")
    table.encounter = encounter_file.load(RELEASED / "qod.encounter")
    report = fix(table, "Oswin takes 200", 4)
    assert table["Oswin"].hp == 7
    assert "Release 1.0 kept no record of injuries or lost effects: check those by hand." in report.limits
    fix(table, "Petra gains temporary", 9)
    fix(table, "Ysolde gains Blessed", to="Petra")
    fix(table, "Corvin suffers Persistent", struck=True)
    assert (table["Petra"].temp_hp, table["Petra"].has("Blessed")) == (9, True)
    assert not (table["Ysolde"].has("Blessed") or table["Corvin"].has("bleed"))
    table = Table("mrq")
    table.encounter = encounter_file.load(RELEASED / "mrq.encounter")
    fix(table, "Hill slinger hits Dunmar", 5)
    assert "left leg 2/7" in [each.in_figures for each in table["Dunmar"].locations]


def test_exports_show_both_and_the_log_only_grows():
    table = abc("qod")
    (line,) = play(table, "B", "-12")
    before = list(table.encounter.log)
    fix(table, line, 7)
    assert list(table.encounter.log)[: len(before)] == before
    exported = log_document(table.encounter, markdown=False, for_players=False)
    assert "[struck out] B takes 12 damage: 20 → 8\n  Correction: B takes 7 damage, not 12" in exported
    assert told(table).endswith("[struck out] B takes 12 damage\n  Correction: B takes 7 damage\n")


def test_the_players_learn_nothing_of_the_hidden_or_the_secret():
    table = abc("qod")
    table.do(roster.edit, table["C"].id, hidden=True)
    before = told(table)
    (line,) = play(table, "C", "-12")
    fix(table, line, 30)
    fix(table, give(table, "B", name="Cursed", secret=True), to="A")
    assert told(table) == before
    fix(table, line, 4, to="B")
    assert told(table) == before + "  B takes 4 damage\n"


def test_refusals():
    table = abc("qod")
    (line,) = play(table, "B", "-12")
    for amount, cause in ((12, "Change the amount"), (-1, "from 0 to"), (parse_dice("d6"), "whole number")):
        with pytest.raises(Refusal, match=cause):
            fix(table, line, amount)
    with pytest.raises(Refusal, match="Only a line of damage"):
        fix(table, "Round 1", 3)


@pytest.mark.parametrize(("rolled", "hp"), [(3, 23), (17, 37), (90, 50)])
def test_a_long_rest_is_corrected_to_the_hit_dice_that_a_player_rolled(rolled, hp):
    table = Written("ettes", "Ada (party)\nHP 50, Mana 6", start=False)
    table.enter("ada -30", "ada mana -4")
    table.do(lifecycle.rest, long=True)
    assert table["Ada"].hp == 25
    fix(table, "Ada rests", rolled)
    assert (table["Ada"].hp, table.left("Ada", "Mana")) == (hp, 6)


def test_a_smaller_blow_names_the_knockback_that_it_leaves():
    table = Written("mrq", "A (party)\nCON 12, SIZ 12.\nMelee Maul: 2d8, Skill 60%", "B\nCON 20, SIZ 5.")
    table.attack("A", "B", aim="chest", attack=50, damage=6, save=99)
    assert "This stands: B gains Prone." in fix(table, "A hits B", 2).limits
    assert table["B"].has("Prone")
