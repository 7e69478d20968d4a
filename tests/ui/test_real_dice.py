"""What each roll needs, and many rolls at once."""

import pytest

from tests.abilities.scene import action, fight, gives
from tests.table import Table, abc
from tests.ui.test_attack_dialog import AXE, LONGSWORD, SWORD, duel
from tests.ui.test_using_abilities import PRONE_UNLESS
from tracker.model import due_rolls, preview
from tracker.ui import session


def needs(gm):
    return [row.needs.text() for row in gm.front.questions.rows if row.needs.isVisible()]


@pytest.mark.parametrize(
    ("weapon", "advantages", "said"),
    [
        ({}, "0", "needs 13 to glance, 17 to hit (8, 12 on the die)"),
        ({"arn": 3}, "0", "needs 13 to glance, 14 to hit (8, 9 on the die)"),
        ({"bonus": -8}, "0", "needs 13 to glance, 17 to hit (out of reach)"),
        ({}, "1", "needs 13 to hit ("),
    ],
)
def test_quest_of_destiny_names_both_armour_classes(gm, weapon, advantages, said):
    duel(gm, "qod", {**SWORD, **weapon}, {}, {"glance_ac": 13, "hit_ac": 17})
    gm.fill("Advantages", advantages)
    assert needs(gm)[0].startswith(said)


def test_a_critical_strike_and_an_injury_check_say_what_they_need_and_damage_does_not(gm):
    duel(gm, "qod", {**SWORD, "crit_chance": 15}, {}, {"resilience": 4}, hp=5)
    gm.type("19\n50\n7")
    assert needs(gm)[1:] == ["needs 15 or less", "needs 20 to pass (16 on the die)"]


@pytest.mark.parametrize(
    ("agility", "attack", "said"),
    [
        (60, "70", "needs 30 or less to beat a normal success"),  # Equal levels go to the higher skill.
        (80, "70", "needs 80 or less to beat a normal success"),
        (60, "38", "needs 15 or less to beat a hard success"),
        (60, "3", "cannot beat a critical success"),
    ],
)
def test_ettes_gives_the_levels_and_what_a_reaction_must_beat(gm, agility, attack, said):
    duel(gm, "ettes", LONGSWORD, {"melee": 75}, {"agility": agility, "melee": 10})
    gm.type(attack)
    assert needs(gm) == ["needs 75 or less; hard 38, major 19, critical 5", said]


def test_a_modifier_and_a_second_die_are_counted_in(gm):
    duel(gm, "ettes", LONGSWORD, {"melee": 75}, {})
    gm.fill("Attack modifier", "-15")
    gm.choose("Attack with", "Disadvantage")
    gm.type("\n90")
    assert needs(gm) == ["needs 60 or less; hard 30, major 15, critical 5", "the higher die counts"]


def test_runequest_gives_the_critical_and_the_limits_of_any_skill(gm):
    duel(gm, "mrq", {**AXE, "skill": 120}, {}, {"parry": 3}, strike_rank="once")
    gm.choose("Defence", "Parry")
    gm.type("30")
    assert needs(gm) == ["needs 95 or less; critical 12", "needs 5 or less; critical 1"]


def test_an_opposed_save_in_runequest_must_roll_as_high_or_better(gm):
    trip = {"kind": "save", "skill": "Athletics", "opposed": "Brawn", "on_failure": [gives("Prone")]}
    stats = {"skills": {"Brawn": 70, "Athletics": 60}}
    gm.sit_at(abc("mrq", "AB", attacks=[action("Trip", trip)], stats=stats)).type("a43")
    assert needs(gm)[1] == "needs 1–6 or 43–60 to beat a success of 43"


def test_a_roll_that_serves_several_lends_its_needs_to_no_other(gm):
    gale = {"kind": "spell", "name": "Gale", "targets": "area", "damage": "2d6"}
    gm.sit_at(fight(gale, others="Ulf")).press("A", "Alt+E")
    gm.type("60\n7")
    assert len(gm.front.questions.rows) == 2 and len(needs(gm)) == 1


def party(gm, count, system="ettes"):
    table = Table(system)
    table.add("Hero", count=count, side="party")
    table.add("Ogre")
    gm.sit_at(table).session.change_settings(players_roll=True)
    return table


def test_a_roll_that_falls_due_says_what_it_needs(gm):
    table = abc("ettes", side="party", stats={"endurance": 40})
    table.type("B -20")
    gm.sit_at(table).session.change_settings(players_roll=True)
    gm.press("N")
    assert needs(gm) == ["needs 40 or less; hard 20, major 10, critical 5"]


def test_thirty_initiatives_scroll_and_are_typed_in_any_order(gm):
    party(gm, 30)
    gm.press("Ctrl+R")
    dialog = gm.front
    assert len(dialog.questions.rows) == 30 and dialog.height() <= dialog.screen().availableSize().height()
    gm.press(*["Down"] * 29)
    assert not dialog.focusWidget().visibleRegion().isEmpty()
    gm.type("7\n2\n")  # After the last, Enter goes back to the first that is empty.
    gm.fill("Hero 12, Initiative", "4")
    gm.press("Ctrl+Return")
    first, twelfth, last = (gm[f"Hero {n}"].initiative for n in (1, 12, 30))
    assert (twelfth - first, last - first, gm.encounter.round) == (2, 5, 1)


def test_those_who_are_down_are_not_asked_for_initiative(gm):
    table = abc("qod", side="party", start=False)
    table.type("B -20")
    gm.sit_at(table).session.change_settings(players_roll=True)
    gm.command("roll all initiative again")
    assert [row.question.by.name for row in gm.front.questions.rows] == ["A", "C"]


def test_a_wrong_roll_among_many_is_shown_and_nothing_is_applied(gm):
    party(gm, 30)
    gm.press("Ctrl+R")
    gm.fill("Hero 25, Initiative", "999")
    gm.press(*["Up"] * 24, "Ctrl+Return")
    assert gm.encounter.round == 0 and gm.front.focusWidget().text() == "999" and "not 999" in gm.words


def test_the_saves_against_an_area_are_typed_in_any_order(gm):
    table = fight(
        action("Gust", PRONE_UNLESS, targets="area"), t={"stats": {"athletics": 50}}, others="Ulf Vey"
    )
    gm.sit_at(table).press("A", "Alt+E", "Return", "Down", "Down")
    gm.type("99\n1\n")
    assert gm.front.focusWidget().accessibleName() == "Ulf · Athletics"
    gm.type("1\n\n")
    assert [gm.conditions(name) for name in ("T", "Ulf", "Vey")] == [[], [], ["Prone"]]


@pytest.fixture
def runs(monkeypatch):
    """Each time that an action is run."""
    made, perform = [], session.perform
    for module in (session, due_rolls, preview):
        monkeypatch.setattr(module, "perform", lambda *given: made.append(1) or perform(*given))
    return made


def test_the_rest_of_three_hundred_rolls_take_no_run_each(gm, runs):
    party(gm, 300)
    gm.press("Ctrl+R")
    assert "260 more will follow" in gm.words
    gm.press("Ctrl+Return")
    assert gm.encounter.round == 1 and len(runs) <= 4


def test_an_area_attack_on_three_hundred_takes_no_run_each(gm, runs):
    table = Table("qod")
    blast = {"kind": "magic", "name": "Blast", "targets": "area", "damage": "1d4+1", "miss_percent": 50}
    table.add("Maren", side="party", attacks=[blast])
    table.add("Rat", count=300)
    gm.sit_at(table).press("A", "Alt+E", "Ctrl+Return")
    assert all(each.hp < each.max_hp for each in gm.encounter.combatants[1:]) and len(runs) <= 5
