import pytest

from tests.games.fifth.cast import fight
from tests.written import Written
from tracker.rules import shapes
from tracker.ui.forms import names
from tracker.ui.forms.context import Context

LEGEND = "Legendary actions 2\nLegendary Swat: 3 damage\nLegendary Gust: 3 LA; Prone"


def test_a_character_is_a_name_hitpoints_and_an_armour_class(gm):
    gm.sit_at(Written("5e", "Rat (foes)\nHitpoints 2", start=False))
    gm.type("jOdile\t31\t17\tp\n")
    assert (gm["Odile"].hp, gm["Odile"].stats.armor_class, gm["Odile"].side) == (31, 17, "party")


def test_the_legendary_actions_that_it_can_pay_for_are_offered_once_in_each_others_turn(gm):
    gm.sit_at(fight(t=LEGEND))
    assert "T may use Swat (Shift+N) as this turn ends." in gm.words
    gm.press("Shift+N", "Return")
    assert (gm["H"].hp, "may use" in gm.words) == (27, False)
    gm.press("N")
    assert "may use" not in gm.words
    gm.press("N")
    assert "T may use Swat (Shift+N) as this turn ends." in gm.words


def test_xp_stands_beside_the_forecast(gm):
    gm.sit_at(fight(t="Challenge 2"))
    gm.command("forecast")
    assert "450 XP. Highest challenge: 2." in gm.words
    gm.press("Esc")


def test_xp_is_shown_though_the_party_has_no_attacks(gm):
    gm.sit_at(
        Written("5e", "P (party)\nHitpoints 9", "Rat (foes)\nHitpoints 2. Challenge 1/8\nMelee Bite: 1")
    )
    gm.command("forecast")
    assert "25 XP." in gm.words and "The party has no attacks." in gm.words


def test_a_legendary_action_opens_on_the_one_whose_turn_ends_though_a_minion_is_selected(gm):
    gm.sit_at(fight("", LEGEND, "Imp (foes)\nHitpoints 9"))
    gm.press("Down", "Down", "Shift+N", "Return")
    assert (gm["H"].hp, gm["Imp"].hp) == (27, 9)


def test_the_summary_has_the_xp(gm):
    gm.sit_at(fight(t="Challenge 2"))
    gm.press("Ctrl+Shift+E")
    assert "450 XP." in gm.words
    gm.press("Esc")


def test_a_higher_slot_says_nothing_of_weapons(gm):
    gm.sit_at(fight("Spell slots 2/1\nSpell Blast: Level 1; 3d6 fire"))
    gm.press("3")
    assert "Each adds a level, and a die." in gm.words and "weapon dice" not in gm.words
    gm.press("Esc")


@pytest.mark.parametrize(
    ("skill", "known"),
    [("CON", True), ("Wisdom", True), ("DEX check", True), ("Athletics/Acrobatics", True), ("Luck", False)],
)
def test_the_forms_know_every_save_and_skill(gm, skill, known):
    gm.sit_at(fight(f"Action Hex: {skill} DC 12 or Prone"))
    hero = gm["H"]
    found = names.warnings(Context(gm.encounter.game, hero, gm.session), hero.abilities[-1].steps[0])
    assert list(found) == ([] if known else ["Nobody here has a skill called “Luck”."])


def test_a_new_ability_may_be_of_any_of_its_kinds():
    table = fight()
    offered = {title: each.title for title, each in shapes.abilities(table.game, table["H"]).items()}
    assert list(offered.items())[2:5] == [
        ("Spell attack", "Spell attack"),
        ("Spell, with a save", "Spell"),
        ("Legendary action", "Legendary"),
    ]


def test_the_latest_line_to_correct_is_the_blow_and_not_the_fall(gm):
    table = fight()
    table.enter("h -30")
    gm.sit_at(table).press("Shift+X")
    gm.type("3\n")
    assert (gm["H"].hp, gm["H"].effects) == (27, ())
