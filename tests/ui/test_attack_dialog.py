import pytest

from tests.table import Table, abc
from tests.ui.gm import settle
from tests.written import Written
from tracker.rules import points

SWORD = {
    "kind": "weapon",
    "name": "Sword",
    "bonus": 5,
    "weapon_die": "2d6",
    "damage_bonus": 4,
    "crit_chance": 0,
}
LONGSWORD = {"kind": "melee", "name": "Longsword", "weapon_die": "1d8"}
AXE = {"kind": "melee", "name": "Axe", "skill": 60, "damage": "1d8"}


def duel(gm, system, attack, stats, ogre, hp=40, **options):
    table = Table(system, **options)
    table.add("Maren", side="party", initiative=1 if system == "qod" else 9, attacks=[attack], stats=stats)
    table.add("Ogre", hp, initiative=5, attacks=[attack], stats=ogre)
    table.start()
    gm.sit_at(table).press("A")
    return gm.window.playing.attack_dialog


def sword_fight(gm):
    return duel(gm, "qod", SWORD, {}, {"glance_ac": 13, "hit_ac": 17})


def asked(dialog):
    return [row.question.key.name for row in dialog.questions.rows]


def test_real_dice_and_a_finished_total_are_shown_before_anything_changes(gm):
    dialog = sword_fight(gm)
    before = gm.encounter
    gm.type("=19\n7")
    assert ": 40 → 29" in gm.words and "against AC 13/17" in dialog.working.toPlainText()
    gm.press("Esc")
    assert gm.encounter is before and gm.list_has_keys
    gm.type("a9\n7\n\n")
    assert gm["Ogre"].hp == 35  # 14 is a glance: half of 11.


def test_an_impossible_roll_is_refused_with_the_range(gm):
    dialog = sword_fight(gm)
    gm.type("21")
    gm.press("Ctrl+Return")
    assert gm.front is dialog and "1 to 20" in gm.words


@pytest.mark.parametrize("total", ["=0", "=101"])
@pytest.mark.parametrize(("system", "attack"), [("ettes", LONGSWORD), ("mrq", AXE)])
def test_a_finished_total_must_be_a_face_of_a_d100(gm, system, attack, total):
    dialog = duel(gm, system, attack, {}, {})
    before = gm.encounter
    gm.type(total)
    gm.press("Ctrl+Return")
    assert gm.front is dialog and "1 to 100" in gm.words
    assert gm.encounter is before


def test_a_finished_total_must_be_a_face_of_the_location_die(gm):
    gm.sit_at(Written("mrq", "A\nHitpoints 9.\nMelee Axe: 1d6, Skill 60%", "B\nBody: humanoid"))
    gm.press("A")
    before = gm.encounter
    gm.choose("Defence", "No reaction")
    gm.type("30\n=21")
    gm.press("Ctrl+Return")
    assert "1 to 20" in gm.words and gm.encounter is before


def test_typed_dice_still_count_when_the_target_is_corrected(gm):
    gm.sit_at(abc("qod", attacks=[SWORD], stats={"glance_ac": 13, "hit_ac": 17})).press("Down", "A")
    gm.type("12\n7")  # 12 + 5 is a full hit, for 7 + 4.
    assert "B for 11: 20 → 9" in gm.words
    gm.choose("Target", "C")
    assert "C for 11: 20 → 9" in gm.words
    gm.press("Ctrl+Return")
    assert [gm[name].hp for name in "BC"] == [20, 9]


def test_the_gm_overrules_the_outcome_and_the_damage(gm):
    sword_fight(gm)
    gm.type("1")
    gm.choose("Outcome", "Hit")
    gm.fill("Overruled amount", "13")
    gm.press("Ctrl+Return")
    assert gm["Ogre"].hp == 27 and "overruled by the GM" in gm.log


def test_ettes_asks_for_a_reaction_only_after_a_success(gm):
    dialog = duel(gm, "ettes", LONGSWORD, {"melee": 75, "agility": 62, "tier": "journeyman"}, {"melee": 50})
    gm.type("80")
    assert asked(dialog) == ["attack"]
    gm.fill(dialog.questions.rows[0].field.accessibleName(), "15\n")
    gm.choose(dialog.questions.rows[1].choice.accessibleName(), "No reaction")
    gm.type("10")  # A roll typed at the choice goes to the field that waits for it.
    gm.press("Ctrl+Return")
    assert gm["Ogre"].hp == 40 - (10 + 9)
    assert points.left(gm.encounter.game, gm["Maren"], "action_points") == 3


def test_runequest_declares_the_defence_first_and_marks_the_cell(gm):
    dialog = duel(gm, "mrq", AXE, {}, {"parry": 50, "parry_ap": 4}, strike_rank="once")
    assert asked(dialog)[0] == "reaction" and "Parry" in dialog.focusWidget().currentText()
    gm.type("30\n30\n7")
    assert [cell for row in dialog.odds.table.texts() for cell in row if "▶" in cell] == ["▶ hit, -AP"]
    assert ": 40 → 37" in gm.words


def test_a_riposte_opens_the_counter_attack_without_moving_the_turn(gm):
    dialog = duel(gm, "mrq", AXE, {}, {"parry": 50}, strike_rank="once")
    gm.type("90\n1")
    gm.press("Ctrl+Return")
    assert (gm.front.windowTitle(), dialog.plan().user.name) == ("Riposte", "Ogre")
    gm.type("30\n6")
    gm.press("Ctrl+Return")
    assert (gm["Maren"].hp, gm.active, gm.list_has_keys) == (14, "Maren", True)


def test_a_hit_that_uses_a_parry_and_kills_is_one_step_with_the_same_dice(gm):
    bleeding = {**AXE, "on_hit": [{"kind": "persistent", "amount": "2", "type": "bleed"}]}
    duel(gm, "mrq", bleeding, {}, {"parry": 50}, hp=1, strike_rank="once")
    before = gm.encounter
    gm.type("30\n90")
    gm.press("Ctrl+Return")
    after = gm.encounter
    assert after.game.is_down(gm["Ogre"]) and gm["Ogre"].spent == {"reactions": 1}
    gm.press("Ctrl+Z")
    assert gm.encounter == before
    gm.press("Ctrl+Shift+Z")
    assert gm.encounter == after


def test_an_area_attack_rolls_its_damage_once(gm):
    blast = {"kind": "magic", "name": "Blast", "damage": "3d6", "miss_percent": 50}
    gm.sit_at(abc("qod", attacks=[blast], stats={"defenses": {"Reflex": 12}}))
    gm.press("Down", "Shift+Down", "A")
    gm.type("12\n9\n11\n\n")
    assert [gm[name].hp for name in "ABC"] == [20, 11, 16]


def test_a_trap_attacks_from_outside_the_order(gm):
    gm.sit_at(abc("qod")).press("Down", "Shift+A")
    gm.type("Pit\n")
    gm.choose("Outcome", "Hit")
    gm.fill("Overruled amount", "6")
    gm.press("Ctrl+Return")
    assert "Pit hits B for 6" in gm.log and (gm.names, gm.active) == (["A", "B", "C"], "A")


def test_a_power_is_begun_stands_on_the_timeline_and_is_resolved(gm):
    ritual = {"kind": "magic", "name": "Ritual", "bonus": 99, "damage": "6", "casting_time": 1}
    gm.sit_at(abc("qod", "AB", attacks=[ritual])).press("A", "Ctrl+Return")
    assert gm.window.strip.segments[1, 3] == [("✦ Ritual", "foes")]
    height = gm.window.order.height()
    gm.press("N")
    assert "Ritual is due" in gm.window.header.turn.text()
    assert gm.window.order.height() == height  # The Recovery Time has gone, and nothing jumped.
    gm.press("A", "Ctrl+Return", "N")  # The dialog has opened by itself, and the habitual A does no harm.
    assert (gm["B"].hp, gm.active, gm.encounter.now) == (14, "B", (1, 4))


def test_a_house_table_is_copied_edited_and_used(gm):
    dialog = duel(gm, "mrq", AXE, {}, {"parry": 50, "parry_ap": 4}, strike_rank="once")
    gm.press("Esc", "Ctrl+E")
    gm.click("Copy and edit")
    grid = gm.find("The parry table")
    grid.item(2, 2).setText("hurts")
    gm.click("OK")
    assert "hurts" in gm.words
    grid.item(2, 2).setText("crit")
    gm.click("OK")
    gm.type("a30\n30")
    assert gm.front is dialog and ": 40 → 32" in gm.words


def test_the_odds_follow_the_choices_and_can_be_switched_off(gm, qtbot):
    dialog = sword_fight(gm)
    qtbot.waitUntil(lambda: bool(dialog.odds.found))
    assert "45%" in gm.words  # 12 or more on the d20 is a full hit.
    gm.fill("Attack modifier", "2")
    qtbot.waitUntil(lambda: "55%" in gm.words)
    gm.click("Odds and tables")
    gm.click("Show the odds")
    settle()
    assert "55%" not in gm.words and not gm.session.settings.show_odds


def test_with_large_text_the_dialog_still_fits_a_laptop(gm, qtbot):
    duel(gm, "mrq", AXE, {}, {"dodge": 50}, strike_rank="once")
    gm.press("Esc", *["Ctrl+="] * 5, "A")
    qtbot.waitUntil(lambda: "Odds against Ogre" in gm.words)
    gm.type("30\n90\n7")
    assert gm.window.size().toTuple() == (1280, 720)
    for part in (gm.front.focusWidget(), gm.front.outcome, gm.front.apply):
        assert part.visibleRegion().boundingRect() == part.rect()
