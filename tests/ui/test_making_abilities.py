"""Abilities, options, traits and points, made through the forms alone."""

import pytest
from PySide6.QtWidgets import QApplication, QScrollArea

from tests.table import abc
from tracker.dice.notation import parse_dice
from tracker.model import roster
from tracker.rules import shapes
from tracker.rules.ability import Action, Option
from tracker.rules.game import USUAL_SAVE
from tracker.rules.modifier import Modifier
from tracker.rules.resource import Cost, Resource
from tracker.rules.vocabulary import MAX_NESTING, Damage, Effect, End, Give, Save, Temporary, Trigger

SWORD = {"kind": "melee", "name": "Sword", "weapon_die": "d8"}


def at_abilities(gm, system="ettes", **fields):
    gm.sit_at(abc(system, **fields)).press("F6", "Right")
    return gm


def new(gm, *entries):
    gm.click("New")
    gm.pick(*entries)


def add(gm, button, *entries):
    gm.click(f"+ {button}")
    gm.pick(*entries)


def go_to_row(gm, number):
    gm.go_to("Outline")
    gm.press("Home", *["Down"] * number)


def shows(gm, name):
    try:
        return bool(gm.find(name))
    except LookupError:
        return False


def choices(gm, name):
    combo = gm.find(name)
    return [combo.itemText(row) for row in range(combo.count())]


def cards(gm):
    return [card[1:] for card in gm.find("Abilities").cards if card.key]


def test_rage(gm):
    new(at_abilities(gm), "An empty action")
    gm.type("Rage")
    gm.choose("For", "Itself")
    gm.fill("Limits Uses", "3")
    add(gm, "What happens", "Temporary")
    gm.type("20")
    add(gm, "What happens", "Give an effect")
    gm.type("Raging")
    gm.choose("It ends Lasts", "Until the fight")
    add(gm, "Modifier")
    gm.fill("Amount", "4")
    gm.fill("Limits Only with", "melee")
    assert "+4 melee damage" in gm.find("What it will do").text() and "⚠" not in gm.words
    gm.press("Return")
    raging = Effect(name="Raging", lasts="fight", modifiers=(Modifier(on="damage", amount=4, using="melee"),))
    steps = Temporary(dice=parse_dice("20")), Give(effect=raging)
    assert gm["A"].abilities == (
        Action(name="Rage", targets="self", limit=3, costs=(Cost("AP", 1),), steps=steps),
    )
    assert cards(gm)[0][:2] == ("Rage", "3 of 3 left")
    gm.press("Ctrl+Z")
    assert gm["A"].abilities == ()


def test_an_area_spell_with_athletics_or_prone(gm):
    new(at_abilities(gm), "Spell attack")
    gm.type("Gale")
    gm.choose("For", "An area")
    gm.fill("Damage Dice", "2d6")
    gm.fill("Cost Mana", "2")
    add(gm, "When it lands", "Save")
    gm.type("Athletics\t")
    add(gm, "If it fails", "Give an effect")
    gm.type("Prone\n")
    (gale,) = gm["A"].abilities
    assert (gale.title, gale.name, gale.targets, str(gale.damage), gale.mana_cost) == (
        "Spell",
        "Gale",
        "area",
        "2d6",
        2,
    )
    assert gale.every_step == (Save(skill="Athletics", on_failure=(Give(effect=Effect(name="Prone")),)),)


def test_points_of_its_own_and_an_option_that_costs_them(gm):
    new(at_abilities(gm), "Points", "Points earned")
    gm.type("FP\n")
    new(gm, "Option", "More damage")
    gm.type("Devastating Strike")
    go_to_row(gm, 1)
    gm.fill("Points", "FP\t2")
    go_to_row(gm, 2)
    gm.fill("Amount", "5\n")
    assert "A: FP added" in gm.log and "A: Devastating Strike added" in gm.log
    more = Modifier(on="damage", amount=5)
    assert gm["A"].resources == (Resource(name="FP", maximum=5, start=0),)
    assert gm["A"].options == (Option(name="Devastating Strike", costs=(Cost("FP", 2),), modifiers=(more,)),)


def test_a_trait_that_deals_two_to_whoever_hits_it_in_melee(gm):
    new(at_abilities(gm), "Trait", "An empty trait")
    gm.type("Spines")
    assert not shows(gm, "It ends Lasts")
    add(gm, "Trigger")
    assert not shows(gm, "Limits Only with")
    gm.choose("When", "It is hit")
    gm.fill("Limits Only with", "melee\t")
    add(gm, "What happens", "Damage")
    gm.type("2\n")
    spines = Trigger(on="is_hit", using="melee", steps=(Damage(dice=parse_dice("2")),))
    assert gm["A"].traits == (Effect(name="Spines", triggers=(spines,)),)


def test_every_shape_opens_with_no_warning_fits_a_small_screen_and_is_kept_as_it_was(gm, system):
    at_abilities(gm, system)
    if system == "any":  # A save needs some stat to name.
        gm.session.act(
            "Edit", lambda draft: roster.edit(draft, gm["A"].id, stats=draft.game.stats_type({"Nerve": 1}))
        )
    menus = {"abilities": (), "options": ("Option",), "traits": ("Trait",), "resources": ("Points",)}
    for field, menu in menus.items():
        for title, shape in getattr(shapes, field)(gm.encounter.game, gm["A"]).items():
            new(gm, *menu, title)
            body = gm.front.findChild(QScrollArea).widget()
            assert "⚠" not in gm.words, title
            assert body.minimumSizeHint().width() < 1200 and body.minimumSizeHint().height() < 600, title
            gm.click("OK")
            assert getattr(gm["A"], field)[-1] == shape


def test_fields_come_and_go_and_one_that_has_gone_does_nothing(gm):
    new(at_abilities(gm), "A buff for an ally")
    assert not shows(gm, "Limits They return")
    gm.fill("Limits Uses", "2")
    assert not shows(gm, "Limits Recharges from")
    gm.choose("Limits They return", "On a d6")
    assert shows(gm, "Limits Recharges from")
    go_to_row(gm, 2)
    gm.choose("It ends Lasts", "Until a long rest")
    assert not shows(gm, "It ends Rounds") and not shows(gm, "It ends Whose turn")
    gm.choose("It ends Lasts", "A number of rounds")
    assert gm.find("It ends Rounds").text() == "3"
    go_to_row(gm, 3)
    gm.choose("Changes", "All its rolls")
    gm.choose("Advantage", "Advantage")
    gm.choose("Changes", "A stat")
    assert not shows(gm, "Advantage")
    gm.fill("Stat or points", "Armour\n")
    assert gm["A"].abilities[0].steps[0].effect.modifiers == (Modifier(on="stat", name="Armour", amount=2),)


@pytest.mark.parametrize(
    ("system", "timeline", "locations"), [("qod", True, False), ("ettes", False, False), ("mrq", False, True)]
)
def test_a_game_is_asked_only_for_what_it_has(gm, system, timeline, locations):
    new(at_abilities(gm, system), "An empty action")
    assert shows(gm, "Time Recovery Time") == timeline
    add(gm, "What happens", "Damage")
    assert not shows(gm, "Half")
    gm.click("▸ More")
    assert shows(gm, "Half") and not shows(gm, "Add the effect's value")
    assert shows(gm, "To every location") == locations
    add(gm, "What happens", "Give")
    add(gm, "Modifier")
    assert ("Segments until its next turn" in choices(gm, "Changes")) == timeline


def test_a_misspelt_name_is_warned_of_and_may_be_kept(gm):
    new(at_abilities(gm), "Trait", "A bonus")
    go_to_row(gm, 1)
    gm.fill("Stat or points", "Agilty")
    warning = "Nobody here has a stat or points called “Agilty”. Did you mean Agility?"
    assert warning in gm.words
    gm.press("Return")
    assert warning in cards(gm)[0][2]


def test_a_name_is_completed_without_closing_the_dialog(gm):
    new(at_abilities(gm), "Trait", "A bonus")
    go_to_row(gm, 1)
    gm.fill("Stat or points", "wil")
    gm.press("Down", "Return")
    assert gm.find("Stat or points").text() == "Willpower"
    gm.press("Return")
    assert gm["A"].traits[0].modifiers[0].name == "Willpower"


def test_a_row_with_a_fault_is_not_left_until_it_is_mended_or_removed(gm):
    new(at_abilities(gm), "A heal")
    go_to_row(gm, 2)
    gm.fill("Amount", "2d")
    go_to_row(gm, 0)
    assert gm.find("Amount").text() == "2d" and "Mend this first" in gm.words
    gm.click("OK")
    assert gm["A"].abilities == ()
    gm.click("Remove")
    gm.click("OK")
    assert gm["A"].abilities[0].steps == ()


def test_steps_are_duplicated_moved_and_removed_from_the_keyboard(gm):
    new(at_abilities(gm, "mrq"), "A heal")
    add(gm, "What happens", "Temporary")
    go_to_row(gm, 2)
    gm.press("Ctrl+D", "Alt+Up", "Alt+Up", "End", "Del", "Return")
    assert [each.title for each in gm["A"].abilities[0].steps] == ["Temporary hitpoints", "Healing"]


def test_steps_nest_to_the_limit_and_no_further(gm):
    new(at_abilities(gm), "An empty action")
    add(gm, "What happens", "Save")
    for _ in range(MAX_NESTING - 1):
        add(gm, "If it fails", "Save")
    assert not gm.find("+ If it fails").isEnabled()
    gm.click("OK")
    assert repr(gm["A"].abilities).count("Save(") == MAX_NESTING


def test_passing_through_other_kinds_loses_nothing(gm):
    at_abilities(gm, attacks=[SWORD | {"armor_ignored": 2}]).click("Edit")
    before = gm["A"].abilities
    gm.choose("Kind", "Action")
    gm.choose("Kind", "Ranged")
    gm.click("OK")
    (after,) = gm["A"].abilities
    assert (after.title, after.weapon_die, after.armor_ignored) == ("Ranged", before[0].weapon_die, 2)


def test_the_list_is_worked_from_the_keyboard_and_its_keys_do_not_reach_the_fight(gm):
    at_abilities(gm, attacks=[SWORD]).find("Abilities").setFocus()
    gm.press("Ctrl+D", "Alt+Up")
    assert [each.name for each in gm["A"].abilities] == ["Sword 2", "Sword"]
    gm.press("Return")
    gm.type("Axe\n")
    gm.press("Down", "Del", "N")
    assert QApplication.activePopupWidget()
    gm.pick("A heal")
    gm.press("Return")
    assert [each.name for each in gm["A"].abilities] == ["Axe", "Mend"]
    assert (gm.names, gm.active) == (["A", "B", "C"], "A")


def test_a_new_name_does_not_refill_points(gm):
    at_abilities(gm, counters=[{"name": "Arrows", "maximum": 10, "value": 4}]).click("Edit")
    gm.type("Bolts\n")
    assert cards(gm)[0] == ("Bolts", "4 of 10 left", "Full at 10.")


def test_two_kinds_of_points_with_one_name_keep_the_dialog_open(gm):
    new(at_abilities(gm, counters=[{"name": "Bolts"}]), "Points", "Ammunition")
    gm.type("Bolts\n")
    assert "the same name" in gm.words and len(gm["A"].resources) == 1


def test_escape_asks_before_dropping_work(gm):
    new(at_abilities(gm), "A heal")
    gm.type("Cure")
    gm.press("Esc")
    gm.click("Keep them")
    assert gm["A"].abilities[0].name == "Cure"


@pytest.mark.parametrize(
    ("field", "menu", "shape"),
    [
        ("abilities", (), "A heal"),
        ("options", ("Option",), "More damage"),
        ("traits", ("Trait",), "Resistance"),
    ],
)
def test_what_is_saved_to_the_library_is_taken_from_it_by_another(gm, field, menu, shape):
    new(at_abilities(gm), *menu, shape)
    gm.click("OK")
    gm.click("To library")
    gm.click_row("B")
    new(gm, *menu, "From the library")
    gm.type(getattr(gm["A"], field)[0].name + "\n")
    assert getattr(gm["B"], field) == getattr(gm["A"], field) != ()


def test_the_effect_of_a_step_goes_to_the_library_and_into_another_step(gm):
    new(at_abilities(gm), "A buff for an ally")
    go_to_row(gm, 2)
    gm.click("To library")
    gm.click("OK")
    new(gm, "Save or suffer")
    go_to_row(gm, 3)
    gm.click("From library")
    gm.type("Blessing\n")
    gm.click("OK")
    blessing, trip = gm["A"].abilities
    assert trip.steps[0].on_failure == blessing.steps


def test_a_whole_ability_is_made_without_the_mouse(gm):
    at_abilities(gm, "mrq").find("Abilities").setFocus()
    gm.press("N")
    gm.pick("An empty action")
    gm.type("Hex")
    gm.press("Ctrl+N")
    gm.pick("What happens", "Give")
    gm.type("Hexed")
    gm.press("Ctrl+N")
    gm.pick("Modifier")
    gm.press("Tab", "Tab")
    gm.type("-3")
    gm.press("Ctrl+Up", "Ctrl+Up")
    gm.type("Curse\n")
    hexed = Effect(name="Hexed", modifiers=(Modifier(on="damage", amount=-3),))
    assert gm["A"].abilities == (Action(name="Curse", steps=(Give(effect=hexed),)),)


def test_the_bare_name_of_a_library_effect_leads_to_it(gm):
    kept = Effect(name="Zeal", modifiers=(Modifier(on="damage", amount=7),))
    gm.sit_at(abc("ettes")).session.keep(kept)
    gm.press("Shift+C")
    gm.type("zeal\t")
    assert "The name alone does nothing" in gm.words
    gm.click("From library")
    gm.press("Return")
    gm.click("Give")
    assert gm["A"].effects == (kept,)


@pytest.mark.parametrize("locations", [[], [{"name": "shell", "up_to": 20}]])
def test_a_change_of_maximum_hitpoints_that_would_do_nothing_is_warned_of(gm, locations):
    new(at_abilities(gm, "mrq", locations=locations), "Trait", "A bonus")
    go_to_row(gm, 1)
    gm.choose("Changes", "Maximum")
    assert ("do not change for a body with hit locations" in gm.words) == bool(locations)


def at_a_save(gm, system="ettes"):
    new(at_abilities(gm, system), "Save or suffer")
    go_to_row(gm, 2 if system == "ettes" else 1)


def test_tab_takes_the_name_that_was_begun(gm):
    at_a_save(gm)
    gm.fill("It rolls", "ath\t")
    assert gm.find("Modifier").hasFocus()
    gm.click("OK")
    assert gm["A"].abilities[0].steps[0].skill == "Athletics"


def test_tab_leaves_the_name_of_a_new_effect(gm):
    at_a_save(gm)
    go_to_row(gm, 3)
    gm.fill("Name", "Stun\t")
    assert gm.find("Name").text() == "Stun"


def test_a_begun_name_is_suggested_and_a_whole_one_closes_the_popup(gm):
    at_a_save(gm)
    gm.fill("It rolls", "ath")
    assert QApplication.activePopupWidget() and "Did you mean Athletics?" in gm.words
    gm.type("letics")
    assert not QApplication.activePopupWidget()


def test_an_empty_number_to_reach_says_what_it_means(gm):
    at_a_save(gm, "qod")
    assert f"{USUAL_SAVE} if empty" in gm.find("Against").placeholderText()
    go_to_row(gm, 2)
    gm.fill("It ends On a save with", "Resilience")
    assert f"{USUAL_SAVE} if empty" in gm.find("It ends Against").placeholderText()


def test_the_half_follows_the_full_damage_until_it_is_changed_itself(gm):
    new(at_abilities(gm, "mrq"), "An area, with a save")
    go_to_row(gm, 2)
    gm.fill("Amount", "4d8")
    gm.fill("Type", "fire\t")
    gm.click("▸ More")
    gm.click("To every location")
    gm.click("OK")
    full = {"dice": parse_dice("4d8"), "type": "fire", "everywhere": True}
    (save,) = gm["A"].abilities[0].steps
    assert (save.on_failure, save.on_success) == ((Damage(**full),), (Damage(**full, half=True),))
    gm.click("Edit")
    go_to_row(gm, 3)
    gm.fill("Amount", "1d6")
    go_to_row(gm, 2)
    gm.fill("Amount", "1d6+3\n")
    (save,) = gm["A"].abilities[0].steps
    assert [str(each.dice) for each in (*save.on_failure, *save.on_success)] == ["1d6+3", "1d6"]


@pytest.mark.parametrize("shape", ["A buff for an ally", "A buff for itself", "A cloud"])
def test_a_renamed_shape_keeps_nothing_of_its_old_name(gm, shape):
    new(at_abilities(gm), shape)
    gm.type("Bladesharp\n")
    (ability,) = gm["A"].abilities
    assert (ability.verb, ability.steps[0].effect.name) == ("", "Bladesharp")


@pytest.mark.parametrize(
    ("name", "after"),
    [("Hex", ["Mark well", "Mark", "Mark well"]), ("Stunned", ["Stunned", "Mark", "Stunned"])],
)
def test_a_rename_reaches_only_its_own_effect_and_what_ends_that(gm, name, after):
    table = abc("ettes")
    steps = Give(effect=Effect(name=name)), Give(effect=Effect(name="Mark")), End(name=name)
    table.do(roster.edit, table["A"].id, abilities=(Action(name=name, steps=steps),))
    gm.sit_at(table).press("F6", "Right")
    gm.click("Edit")
    gm.type("Mark well\n")
    assert [getattr(step, "effect", step).name for step in gm["A"].abilities[0].steps] == after


def test_the_librarys_answer_is_shown_in_the_editor_and_pushes_nothing_out(gm, system):
    new(at_abilities(gm, system), "A buff for an ally")
    go_to_row(gm, 2 if system in ("ettes", "5e") else 1)
    gm.click("To library")
    assert "Added Blessing to the library." in gm.words
    assert gm.front.findChild(QScrollArea).verticalScrollBar().maximum() == 0
