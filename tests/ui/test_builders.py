"""Making enemies and characters by a game's tables, and who starts with Flow."""

from tests.table import Table, abc
from tracker.games.catalogue import GAMES
from tracker.ui.dialogs.entry_editor import first_forms


def preview(gm):
    return gm.find("What it will be").toPlainText()


def test_a_legendary_boss_takes_five_inputs(gm):
    gm.sit_at(Table("ettes")).press("Ctrl+B")
    gm.type("b\tl")
    assert "Hitpoints 750" in preview(gm) and "5d10" in preview(gm)
    gm.press("Return")
    boss = gm["Boss"]
    assert (boss.hp, boss.side, boss.stats.legendary_resistances, gm.keys_pressed) == (750, "foes", 5, 5)
    assert gm.list_has_keys


def test_role_tier_style_and_number_take_nine_inputs_and_are_one_undo_step(gm):
    gm.sit_at(Table("ettes")).press("Ctrl+B")
    gm.type("l\te\tc\t3\n")
    assert (gm.names, gm.keys_pressed) == (["Lieutenant 1", "Lieutenant 2", "Lieutenant 3"], 9)
    made = gm["Lieutenant 3"]
    assert (made.hp, made.stats.flow, str(made.abilities[0].damage)) == (260, True, "3d8")
    gm.press("Ctrl+Z")
    assert gm.names == []


def test_mooks_roll_their_hitpoints_and_the_library_keeps_the_dice(gm):
    gm.sit_at(Table("ettes")).press("Ctrl+B")
    gm.type("m\t\t\t40\n")
    assert {each.hp for each in gm.encounter.combatants} == {1, 2, 3, 4}
    gm.press("Ctrl+B")
    gm.type("m")
    gm.fill("Offered, unless you type your own Name", "Imp")
    gm.click("Add to the library")
    (entry,) = (each for each in gm.session.library.entries().values() if each.name == "Imp")
    assert (entry.kind, str(entry.hit_dice), len(gm.names)) == ("creature", "1d4", 40)


def test_a_bad_answer_is_named_and_nothing_is_added(gm):
    gm.sit_at(Table("ettes")).press("Ctrl+B")
    gm.fill("Offered, unless you type your own Party's level", "21\n")
    assert "⚠ Party's level" in gm.words and gm.names == []


def test_a_character_is_made_overwritten_and_later_levelled(gm):
    gm.sit_at(Table("ettes")).press("Ctrl+Shift+B")
    gm.type("Ada\tb\t4\tm\t\t65")
    hitpoints = "Offered, unless you type your own Hitpoints"
    assert gm.find(hitpoints).placeholderText() == "82: 10 + (12 + 6) × 4"
    gm.fill(hitpoints, "85\n")
    ada = gm["Ada"]
    assert (ada.hp, ada.side, ada.stats.armor, ada.stats.flow) == (85, "party", 3, True)
    gm.type("d10\nu\t\t5")
    assert "Maximum 85 → 103" in preview(gm)
    gm.press("Return")
    assert (gm["Ada"].hp, gm["Ada"].stats.tier, gm["Ada"].stats.armor) == (93, "journeyman", 4)
    gm.press("Ctrl+Z")
    assert (gm["Ada"].hp, gm["Ada"].max_hp) == (75, 85)


def test_a_game_without_tables_says_so(gm):
    gm.sit_at(abc("qod"))
    for key in ("Ctrl+B", "Ctrl+Shift+B", "U"):
        gm.window.status.clear()
        gm.press(key)
        assert "no tables for that in Quest of Destiny" in gm.window.status.text()


def test_one_added_to_the_party_by_hand_has_flow_and_a_foe_has_not(gm):
    gm.sit_at(Table("ettes")).type("jRat\t4\n")
    gm.type("jAda\t30")
    gm.choose("Side", "Party")
    gm.press("Return")
    assert (gm["Ada"].stats.flow, gm["Rat"].stats.flow) == (True, False)


def test_a_kept_party_stays_without_flow(gm):
    game = GAMES["ettes"]
    gm.session.library.keep_party(game, [game.recruit("Old", 30, "party")])
    gm.sit_at(Table("ettes")).type("pu\n")
    assert not gm["Old"].stats.flow


def test_a_party_from_cells_or_text_has_flow_unless_its_cell_says_no(gm, qapp):
    gm.sit_at(Table("ettes"))
    qapp.clipboard().setText("Name\tHP\tSide\tFlow\nAda\t30\tPC\t\nBo\t30\tPC\tno")
    gm.press("Ctrl+V", "Return")
    qapp.clipboard().setText("Cy (party)\nHitpoints 30\n\nRat (foes)\nHitpoints 4")
    gm.press("Ctrl+V")
    assert [gm[name].stats.flow for name in ("Ada", "Bo", "Cy", "Rat")] == [True, False, True, False]


def test_a_new_party_member_in_the_library_has_flow():
    blanks = [first_forms(GAMES["ettes"], kind)[""].combatant for kind in ("member", "creature")]
    assert [each.stats.flow for each in blanks] == [True, False]
