"""A mob in the window, through real keys and clicks."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.table import Table
from tests.ui.gm import settle
from tests.written import Written
from tracker.model import groups, mobs, turns

GOBLINS = [f"Goblin {number}" for number in range(1, 7)]
BLOCKS = {
    "ettes": ("Hitpoints 20. Melee 50, Agility 40.\nMelee Club: d6", "Hitpoints 100. Agility 40."),
    "qod": ("Hitpoints 20.\nWeapon Club: 1d6, Recovery Time 10", "Hitpoints 100."),
    "mrq": ("Hitpoints 20. Dodge 40%.\nMelee Club: 1d6, Skill 55%", "Hitpoints 100. Dodge 40%."),
    "5e": ("Hitpoints 20.\nMelee Club: 1d6, +3 to hit", "Hitpoints 100."),
    "any": ("Hitpoints 20. Nerve 1.\nAttack Club: 1d6, Roll d20, Against Guard", "Hitpoints 100. Guard 9."),
}


def ambush(system, *, folded=True):
    """Six goblins have the turn, against Ann and Bo."""
    goblin, hero = BLOCKS[system]
    blocks = [
        *(f"{name}\n{goblin}" for name in GOBLINS),
        *(f"{name} (party)\n{hero}" for name in ("Ann", "Bo")),
    ]
    table = Written(system, *blocks, start=False)
    for name in GOBLINS:  # On a timeline, so that they do not act again before Ann.
        table.do(turns.set_recovery, table[name].id, 10)
    if folded:
        table.do(mobs.fold, [table["Goblin 1"].id])
    table.start()
    return table


def click(gm, point, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.mouseClick(gm.window.order.viewport(), Qt.MouseButton.LeftButton, modifier, point)
    settle()


def click_member(gm, name, modifier=Qt.KeyboardModifier.NoModifier):
    order = gm.window.order
    (cell,) = (cell for cell, each in order.member_rects(order.row_of(gm[name])) if each.name == name)
    click(gm, cell.center(), modifier)


def acting(gm):
    return [each.name for each in groups.acting(gm.encounter)]


def test_one_key_folds_and_one_passes_the_turn_of_all(gm, system):
    gm.sit_at(ambush(system, folded=False))
    gm.press("Shift+G")
    assert gm.names == ["Goblin 1", "Ann", "Bo"]
    assert gm.selected == acting(gm) == GOBLINS
    assert "Goblin ×6" in gm.window.header.turn.text()
    gm.press("N")
    assert acting(gm) == ["Ann"]
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert len(gm.names) == 8
    assert acting(gm) == ["Goblin 1"]


def test_a_click_unfolds_and_folds(gm):
    gm.sit_at(ambush("ettes"))
    click(gm, gm.window.order.fold_mark(0).center())
    assert gm.names == [*GOBLINS, "Ann", "Bo"]
    click(gm, gm.window.order.fold_mark(0).center())
    assert gm.names == ["Goblin 1", "Ann", "Bo"]


def test_a_member_is_picked_by_keyboard(gm):
    gm.sit_at(ambush("ettes"))
    gm.press("Right", "Right")
    assert "Commands fall on Goblin 2." in gm.window.status.text()
    gm.type("d20\n")
    assert gm.selected == ["Goblin 2"]
    gm.press("Right", "Shift+Right")
    gm.type("d1\n")
    gm.press("Down", "Up")
    gm.type("d2\n")
    assert [gm[name].hp for name in GOBLINS] == [18, 0, 17, 17, 18, 18]
    assert "Goblin ×6 (foes), 5 standing" in gm.window.order.row_text(0)
    gm.press("Del")
    assert gm.names == ["Ann", "Bo"]


def test_a_member_is_picked_by_mouse(gm):
    gm.sit_at(ambush("ettes"))
    gm.click_row("Ann")
    click_member(gm, "Goblin 3")
    click_member(gm, "Goblin 5", Qt.KeyboardModifier.ControlModifier)
    gm.type("cprone\n")
    assert [name for name in GOBLINS if gm[name].has("Prone")] == ["Goblin 3", "Goblin 5"]
    assert "Goblin 3: 20/20, Prone" in gm.window.order.row_text(0)
    gm.click_row("Goblin 1")
    assert gm.selected == GOBLINS
    assert "Commands fall on all of Goblin ×6" in gm.window.status.text()
    gm.click_row("Ann")
    assert gm.window.status.text() == ""


def test_six_save_in_two_keys_as_one_step(gm, system):
    gm.sit_at(ambush(system))
    before = gm.encounter
    gm.press("K", "Return")
    assert gm.keys_pressed == 2
    rolls = [each for each in gm.encounter.log.since(len(before.log)) if " rolls " in each.text]
    assert [each.who for each in rolls] == [(gm[name].id,) for name in GOBLINS]
    assert len({each.working for each in rolls}) > 1
    assert gm.window.status.text() == gm.encounter.log[-1].text
    gm.press("Ctrl+Z")
    assert gm.encounter == before


def test_k_takes_real_dice_for_all_the_selected_rows(gm):
    gm.sit_at(ambush("ettes"))
    gm.press("Down", "Shift+Down", "K")
    gm.choose("Skill", "Agility 40")
    gm.click("Type the rolls")
    gm.press("Return")
    gm.type("41\n40\n")
    assert gm.window.status.text() == "Agility: 1 of 2 succeed. Ann fails"


def lines(gm):
    table = gm.find("Members")
    items = map(table.topLevelItem, range(table.topLevelItemCount()))
    return [tuple(item.text(column).strip(" ▾") for column in range(3)) for item in items]


def test_six_attack_in_two_keys_as_one_step(gm, system):
    gm.sit_at(ambush(system))
    before = gm.encounter
    gm.press("A", "Ctrl+Return")
    assert gm.keys_pressed == 2
    assert [gm[name].last_target for name in GOBLINS] == [gm["Ann"].id, gm["Bo"].id] * 3
    assert all(gm[name].attacked for name in GOBLINS)
    assert gm.window.status.text().startswith("Goblin ×6: ")
    assert gm.list_has_keys
    gm.press("Ctrl+Z")
    assert gm.encounter == before


def test_what_is_rolled_ahead_is_what_is_applied(gm, system):
    gm.sit_at(ambush(system))
    before = gm.encounter
    gm.press("A", "Alt+R")
    foreseen = gm.front.outcome.text()
    assert all(result for _, _, result in lines(gm))
    assert gm.encounter is before
    gm.press("Return")
    assert gm.keys_pressed == 3
    assert gm.encounter.log[-1].text == foreseen


def test_real_dice_go_member_by_member(gm):
    gm.sit_at(ambush("ettes"))
    gm.press("A")
    gm.type("45\n90\n3\n")  # A hit, a failed dodge, and 3 + 5.
    gm.type("80\n" * 5)
    assert [result for _, _, result in lines(gm)] == ["Hit for 8", *["Miss"] * 5]
    gm.press("Return")
    assert gm.window.status.text() == "Goblin ×6: 1 of 6 hit. Ann takes 8"


def test_targets_are_chosen_by_row_by_click_and_one_by_one(gm):
    gm.sit_at(ambush("ettes"))
    gm.press("End", "A")
    assert {target for _, target, _ in lines(gm)} == {"Bo"}
    gm.click_row("Ann")
    assert {target for _, target, _ in lines(gm)} == {"Ann"}
    gm.press("Alt+T", "Down", "Right", "Down", "Left")
    assert [target for _, target, _ in lines(gm)][:4] == ["Ann", "Bo", "Nobody", "Ann"]
    gm.press("Ctrl+Return")
    assert [gm[name].attacked for name in GOBLINS[:4]] == [True, True, False, True]


def test_a_picked_member_attacks_alone(gm):
    gm.sit_at(ambush("ettes"))
    gm.press("Right", "Right", "A", "Ctrl+Return")
    assert [name for name in GOBLINS if gm[name].attacked] == ["Goblin 2"]


def test_one_member_is_the_target_of_an_attack_on_a_mob(gm):
    table = ambush("ettes")
    table.next()
    gm.sit_at(table)
    gm.press("Up", "A")
    assert gm.front.plan().targets == (gm["Goblin 1"].id,)
    click_member(gm, "Goblin 4")
    assert gm.front.plan().targets == (gm["Goblin 4"].id,)
    gm.press("Esc", "Left", "A")
    assert gm.front.plan().targets == (gm["Goblin 6"].id,)


def test_a_mob_moves_as_one_row(gm):
    gm.sit_at(ambush("ettes"))
    gm.press("Alt+Up")
    assert gm.window.status.text() == "Nothing changed."
    gm.press("Right", "Right", "Alt+Down")
    assert [each.name for each in gm.encounter.combatants] == ["Ann", *GOBLINS, "Bo"]
    assert acting(gm) == GOBLINS


def test_every_member_of_a_large_mob_can_be_reached(gm):
    table = Table("ettes")
    table.add("Rat", count=200)
    gm.sit_at(table)
    gm.press("Shift+G", "Left", "Left")
    assert gm.selected == ["Rat 199"]
    assert gm.window.order.member_rects(0)[-1][1].name == "Rat 199"


def test_a_defence_against_a_member_is_called_the_defenders(gm):
    gm.sit_at(ambush("ettes")).press("A")
    gm.type("45\n90\n")
    for words in ("Goblin 1 · Melee", "Ann · Reaction", "Ann · Dodge", "Goblin 1 · Damage"):
        assert words in gm.words
