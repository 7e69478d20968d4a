"""Borne effects: giving, reading, editing and ending them, and the stats that they change."""

import pytest
from PySide6.QtGui import QTextDocumentFragment

from tests.table import abc
from tests.ui.gm import settle
from tracker.dice.notation import parse_dice
from tracker.model import effects, roster
from tracker.rules.ability import Action, Option
from tracker.rules.modifier import Modifier
from tracker.rules.resource import Cost, Resource
from tracker.rules.vocabulary import Effect, Give, Heal, Remind, Trigger
from tracker.ui import stat_blocks, wording


def ward(name="Ward", stat="Armour", amount=2, **rest):
    return Effect(name=name, modifiers=(Modifier(on="stat", name=stat, amount=amount),), **rest)


def bearing(system, *borne, **fields):
    table = abc(system, **fields)
    for effect in borne:
        table.do(effects.give, [table["A"].id], effect)
    return table


def at_effects(gm, table):
    gm.sit_at(table).press("F6", "Right", "Right")
    return gm


def test_an_effect_says_what_it_does_who_gave_it_and_how_it_ends(gm):
    at_effects(gm, bearing("ettes", ward(lasts="rounds", rounds=3, uses=2, save="Willpower", source=2)))
    (card,) = gm.find("Effects").cards
    assert card.text == "+2 Armour.\nFrom B; 3 rounds left; 2 uses left; a save with Willpower ends it."


def test_an_edit_keeps_the_time_that_is_left(gm):
    table = bearing("ettes", ward(lasts="rounds", rounds=3))
    table.next(3)
    at_effects(gm, table).click_row("A")
    gm.click("Edit")
    gm.find("Outline").setFocus()
    gm.press("Down")
    gm.fill("Amount", "4\n")
    assert gm.find("Effects").cards[0].text == "+4 Armour.\n2 rounds left."


def test_the_selected_one_of_two_namesakes_is_ended(gm):
    at_effects(gm, bearing("ettes", Effect(name="fire"), Effect(name="fire", persistent=parse_dice("3"))))
    gm.find("Effects").setFocus()
    gm.press("Down", "Del")
    assert [each.persistent for each in gm["A"].effects] == [None]


def test_a_borne_effect_is_saved_to_the_library(gm):
    at_effects(gm, bearing("ettes", ward(lasts="rounds", source=2))).click("To library")
    assert ward(lasts="rounds") in gm.session.library.effects(gm.encounter.game)


@pytest.mark.parametrize(("target", "left"), [(1, []), (21, ["Ward"])])
def test_its_save_is_rolled_from_the_page(gm, target, left):
    at_effects(gm, bearing("qod", ward(save="Resilience", save_target=target))).click("Roll its save")
    gm.press("Return")
    assert gm.conditions("A") == left


@pytest.mark.parametrize(("roll", "left"), [("15", ["Ward"]), ("14", ["Ward", "Hex"])])
def test_the_selected_effects_save_may_be_typed(gm, roll, left):
    at_effects(gm, bearing("qod", ward(save="Will"), ward("Hex", save="Will", save_target=15)))
    gm.find("Effects").setCurrentRow(1)
    gm.click("Roll its save")
    assert gm.find("Skill").currentText().startswith("End Hex")
    gm.click("Type the roll")
    gm.press("Return")
    gm.type(roll + "\n")
    assert gm.conditions("A") == left


@pytest.mark.parametrize("others", [(), (Effect(name="Marked"),)])
@pytest.mark.parametrize("button", ["end", "pay", "save"])
def test_the_keys_go_to_a_list_when_a_button_removes_its_row(gm, button, others):
    hexed = ward("Hex", save="Will", save_target=1, remedy=(Cost("Luck"),))
    at_effects(gm, bearing("qod", hexed, *others, counters=[{"name": "Luck"}]))
    pressed = getattr(gm.window.inspector.editors.page, button)
    pressed.setFocus()
    gm.press("Space", *["Return"] * (button == "save"))
    assert gm["A"].effects == others
    assert gm.find("Effects").hasFocus() if others else gm.list_has_keys


def test_a_chip_names_what_is_sustained_and_says_what_is_secret():
    table = bearing("ettes", ward("Cursed", secret=True), ward())
    bless = Action(name="Bless", targets="ally", sustained=True, steps=(Give(effect=ward("Blessed")),))
    table.do(roster.edit, table["A"].id, abilities=(bless,))
    table.attack("A", "B", using="Bless")
    cursed, plain, sustaining = wording.tags(table.encounter, table["A"])
    assert (cursed, plain) == (("Cursed (secret)", "table"), ("Ward", "condition"))
    assert sustaining.text.startswith("Sustaining Bless")


@pytest.mark.parametrize(("roll", "left"), [("12", []), ("11", ["Quickened"])])
def test_a_check_offers_the_save_by_the_effects_name(gm, roll, left):
    quickened = ward("Quickened", "Reflex", save="Will", save_target=15)
    gm.sit_at(bearing("qod", quickened, stats={"skills": {"Will": 3}})).press("K")
    assert gm.find("Skill").currentText() == "End Quickened: Will 3"
    gm.click("Type the roll")
    gm.press("Return")
    gm.type(roll + "\n")
    assert gm.conditions("A") == left


def test_another_check_ends_nothing(gm):
    gm.sit_at(bearing("qod", ward(save="Resilience", save_target=1))).press("K", "Down", "Return")
    assert "rolls Resilience:" in gm.log and gm.conditions("A") == ["Ward"]


def test_an_effect_given_in_full_is_timed_by_its_giver(gm):
    gm.sit_at(abc("ettes")).press("Shift+C")
    gm.type("Slowed\t")
    gm.choose("It ends Lasts", "Until a next turn ends")
    gm.choose("It ends Whose turn", "The giver's")
    gm.choose("Given by", "C")
    assert gm.words.casefold().count("whose") == 1
    gm.press("Return")
    (slowed,) = gm["A"].effects
    assert (slowed.timer.ends, slowed.timer.turn_of, slowed.source) == ("end", gm["C"].id, gm["C"].id)


def test_the_editor_has_its_own_armour_beneath_the_changed_one(gm):
    gm.sit_at(bearing("ettes", ward(), stats={"armor": 3})).press("E")
    assert gm.find("Defence Armour").text() == "3"
    assert gm.find("Stats that effects have changed").text() == "Armour 5 (3, +2 Ward)"
    assert "Armour 5 (3, +2 Ward)" in gm.window.order.row_text(0)


def test_so_it_is_with_maximum_hitpoints(gm):
    gm.sit_at(bearing("ettes", Effect(name="Drained", modifiers=(Modifier(on="max_hp", amount=-10),)), hp=40))
    gm.press("E")
    assert gm.find("Hitpoints Maximum").text() == "40"
    assert "Maximum hitpoints 30 (40, -10 Drained)" in gm.words
    gm.fill("Hitpoints Maximum", "50\n")
    assert (gm["A"].max_hp, gm.find("Hitpoints Maximum").text()) == (40, "50")


@pytest.mark.parametrize(
    ("system", "borne", "fields", "shown"),
    [
        ("ettes", [ward(), ward("Rust", amount=-1)], {}, ["Armour 1 (0, +2 Ward, -1 Rust)"]),
        ("ettes", [Effect(name="Stunned")], {}, ["Reaction points 0 (2, at most 0 Stunned)"]),
        ("ettes", [ward(stat="arrows")], {"counters": [{"name": "Arrows"}]}, ["Arrows 12 (10, +2 Ward)"]),
        ("ettes", [ward(stat="nothing")], {}, []),
        ("qod", [ward(stat="reflex")], {"stats": {"defenses": {"Reflex": 14}}}, ["Reflex 16 (14, +2 Ward)"]),
        ("mrq", [ward()], {}, ["Armour 2 (0, +2 Ward)"]),
        (
            "mrq",
            [ward()],
            {"locations": [{"name": "shell", "up_to": 20}]},
            ["Armour +2 at every location (+2 Ward)"],
        ),
        ("qod", [ward(stat="AC")], {}, ["Glance AC 2 (0, +2 Ward)", "Hit AC 2 (0, +2 Ward)"]),
    ],
)
def test_changed_stats(system, borne, fields, shown):
    table = bearing(system, *borne, **fields)
    assert wording.changed_stats(table.game, table["A"]) == shown


def test_the_printed_stat_block_has_abilities_options_traits_and_points():
    table = abc("ettes")
    table.do(
        roster.edit,
        table["A"].id,
        abilities=(Action(name="<b>Mend", targets="ally", steps=(Heal(dice=parse_dice("3d4")),)),),
        options=(Option(name="Heave", modifiers=(Modifier(on="damage", amount=5),)),),
        traits=(ward("Scales", description="Shed each spring."),),
        resources=(Resource(name="Arrows", maximum=17),),
    )
    text = QTextDocumentFragment.fromHtml(stat_blocks.stat_blocks_html(table.encounter)).toPlainText()
    wanted = (
        "<b>Mend (action).",
        "3d4",
        "Heave (option). +5 damage.",
        "Scales (trait). +2 Armour. Shed each spring.",
    )
    assert [each for each in (*wanted, "Points Arrows 17") if each not in text] == []


def test_the_players_see_no_secret_effect_trait_or_reminder(gm):
    table = bearing("ettes", ward("Cursed", secret=True), Effect(name="Prone"))
    reminder = Trigger(on="turn_starts", steps=(Remind(text="A traitor"),))
    table.do(roster.edit, table["B"].id, traits=(Effect(name="Turncoat", triggers=(reminder,)),))
    table.next()
    assert table.encounter.reminders
    gm.sit_at(table).press("F9")
    settle()
    view = gm.window.viewing.players.view
    assert [row.effects for row in view.rows] == [("Prone",), (), ()]
    assert not any(word in repr(view) for word in ("Cursed", "Turncoat", "traitor"))


def test_the_preview_of_an_effect_has_every_way_that_it_ends():
    effect = ward(lasts="rounds", rounds=3, uses=7, save="Will", save_target=12)
    text = QTextDocumentFragment.fromHtml(stat_blocks.thing_html(abc("qod").game, effect)).toPlainText()
    assert [each for each in ("+2 Armour", "3 rounds", "7", "Will", "12") if each not in text] == []
