"""What waits for the GM, reminders, and real dice for what falls due."""

import shutil
from functools import partial

import pytest
from PySide6.QtWidgets import QLabel

from tests.abilities.scene import damage, effect, fight, give, gives, trigger
from tests.table import Table, abc
from tests.ui.gm import settle
from tracker.dice.notation import parse_dice
from tracker.model import harm, interpreter
from tracker.rules import points
from tracker.storage import folders

PAYBACK = trigger("Payback", "is_damaged", {"kind": "temporary", "dice": "5", "to": "self"}, optional=True)
CLOUD = trigger("Cloud", "turn_starts", damage("2d6", "poison"), area=True)


def waits(gm):
    return gm.window.header.waiting.text()


def hurt(gm):
    gm.sit_at(fight(t={"traits": [PAYBACK]})).click_row("T")
    gm.type("d3\n")
    return gm


@pytest.mark.parametrize("how", ["damage", "command line", "attack"])
def test_an_optional_trigger_is_offered_after_whatever_set_it_off(gm, how):
    gm.sit_at(fight(t={"traits": [PAYBACK]})).click_row("T")
    if how == "command line":
        gm.command("t -3")
    else:
        gm.type("d3\n" if how == "damage" else "a60\n9\n\n")
    assert gm.front.windowTitle() == "T may use Payback"
    gm.press("Return")
    assert (gm["T"].temp_hp, waits(gm), gm.list_has_keys) == (5, "", True)


def test_escape_leaves_it_waiting_and_letting_it_go_is_a_step(gm):
    hurt(gm).press("Esc")
    assert waits(gm) == "Waiting: T's Payback. Press A"
    gm.command("h -1")
    assert gm.list_has_keys  # It was offered once.
    gm.press("A", "Alt+L")
    assert (waits(gm), gm["T"].temp_hp, gm.list_has_keys) == ("", 0, True) and "T lets Payback go" in gm.log
    gm.press("Ctrl+Z")
    assert "Payback" in waits(gm)


def test_undo_and_redo_show_it_and_do_not_open_it(gm):
    hurt(gm).press("Return", "Ctrl+Z")
    assert "Payback" in waits(gm) and gm.list_has_keys
    gm.press("Ctrl+Z")
    assert (waits(gm), gm["T"].hp) == ("", 100)
    gm.press("Ctrl+Shift+Z")
    assert "Payback" in waits(gm) and gm.list_has_keys


def test_undo_straight_after_the_action_goes_through_the_offer(gm):
    hurt(gm).press("Ctrl+Z")
    assert (gm["T"].hp, waits(gm), gm.list_has_keys) == (100, "", True)


def test_it_does_not_take_the_keys_from_a_field(gm):
    table = fight(t={"traits": [PAYBACK]})
    gm.sit_at(table).type("mThe bri")
    gm.session.act("Damage", partial(harm.damage, targets={table["T"].id: "full"}, dice=parse_dice("3")))
    gm.type("dge\n")
    assert gm.log.endswith("The bridge") and "T's Payback" in waits(gm) and gm.list_has_keys


def test_the_header_names_a_rebound_key(gm):
    hurt(gm).press("Esc")
    gm.session.change_settings(keys={"attack": "F3"})
    assert waits(gm).endswith("Press F3")


def test_it_still_waits_after_the_program_is_killed(launch, tmp_path, monkeypatch):
    gm = hurt(launch())
    # All that a kill leaves: the files as they are while the program has them open.
    shutil.copytree(folders.data_folder(), tmp_path / "left", ignore=shutil.ignore_patterns("*.lock"))
    gm.press("Esc")
    monkeypatch.setattr(folders, "data_folder", lambda: tmp_path / "left")
    gm = launch()
    assert waits(gm) == "Waiting: T's Payback. Press A" and gm.list_has_keys
    gm.press("A", "Return")
    assert gm["T"].temp_hp == 5


def test_several_are_offered_one_after_another(gm):
    gm.sit_at(fight(h={"traits": [PAYBACK]}, t={"traits": [PAYBACK]})).press("Shift+Down")
    gm.type("d3\n")
    assert waits(gm) == "Waiting: H's Payback and 1 more. Press A"
    gm.press("Alt+L", "Return")
    assert (gm["H"].temp_hp, gm["T"].temp_hp, waits(gm)) == (0, 5, "")


def test_another_ability_is_paid_for_and_leaves_the_trigger_waiting(gm):
    gm.sit_at(fight(h={"traits": [PAYBACK]})).type("d3\n")
    gm.press("Alt+1")
    gm.type("60\n9\n\n")
    assert (gm["T"].hp, points.left(gm.encounter.game, gm["H"], "AP")) == (84, 3)
    assert "H's Payback" in waits(gm) and gm.list_has_keys


def test_a_cloud_asks_who_is_in_it_offering_the_last_answer_and_nobody_may_be(gm):
    table = fight(others="Ulf")
    give(table, "H", CLOUD)
    gm.sit_at(table).type("nnn")
    assert gm.front.windowTitle() == "Who is in H's Cloud?"
    gm.type("t u 7\n\nnnn")
    assert gm.front.plan().targets == (gm["T"].id, gm["Ulf"].id)
    gm.type("\n5\n\nnnn")
    gm.press("Alt+N")
    gm.click("Nobody is in it")
    assert ([gm[name].hp for name in ("H", "T", "Ulf")], waits(gm)) == ([100, 88, 88], "")
    gm.type("nnn")
    assert gm.front.plan().targets == ()


def due_ritual(gm, **fields):
    ritual = {"kind": "magic", "name": "Ritual", "bonus": 99, "damage": "6", "casting_time": 1}
    ritual |= {"costs": [{"points": "Candles", "amount": 1}]}
    jab = {"kind": "weapon", "name": "Jab"}
    gm.sit_at(abc("qod", "AB", attacks=[ritual, jab], counters=[{"name": "Candles", "maximum": 5}], **fields))
    return gm


def candles(gm):
    return points.left(gm.encounter.game, gm["A"], "Candles")


def test_three_buttons_leave_the_price_a_whole_line(gm):
    due_ritual(gm).press("A", "Ctrl+Return", "N")
    (price,) = (each for each in gm.front.findChildren(QLabel) if "paid for" in each.text())
    assert price.width() >= price.fontMetrics().horizontalAdvance(price.text())


def test_a_power_that_is_due_and_adjusted_resolves_and_is_paid_for_once(gm):
    due_ritual(gm).press("A", "Ctrl+Return", "N")
    assert gm.front.windowTitle() == "A's Ritual is due" and "paid for as the casting began" in gm.words
    gm.press("Alt+J")
    gm.fill("Name", "Greater Ritual")
    gm.fill("Damage Dice", "9")
    gm.click("OK")
    gm.press("Ctrl+Return")
    assert (gm["B"].hp, candles(gm), gm.encounter.waiting) == (11, 4, ())


@pytest.mark.parametrize(("field", "choice"), [("Attack", "Jab"), ("Attacker", "B")])
def test_another_ability_or_user_does_not_use_up_the_power(gm, field, choice):
    due_ritual(gm).press("A", "Ctrl+Return", "N")
    gm.choose(field, choice)
    gm.press("Ctrl+Return")
    assert gm.encounter.power == "due" and waits(gm) == "Press A to resolve it"


def test_using_a_power_that_is_due_resolves_it_and_does_not_pay_again(gm):
    due_ritual(gm).press("A", "Ctrl+Return", "N", "Esc")
    gm.window.playing.use(gm["A"], gm["A"].abilities[0])
    gm.press("Ctrl+Return")
    assert (gm["B"].hp, candles(gm), gm.encounter.waiting) == (14, 4, ())


def test_the_habitual_key_is_not_typed_into_the_dice_of_a_power(gm):
    due_ritual(gm).type("a\nna12\n\n")
    assert gm["B"].hp == 14


def test_a_power_keeps_the_options_that_it_paid_for(gm):
    costs, more = [{"points": "Candles", "amount": 1}], [{"on": "damage", "amount": 2}]
    due_ritual(gm, options=[{"name": "Empower", "most": 3, "costs": costs, "modifiers": more}])
    gm.press("A", "Ctrl+1", "Ctrl+Return", "N", "Ctrl+1", "Ctrl+Return")
    assert (gm["B"].hp, candles(gm)) == (12, 3)


def test_a_riposte_may_be_made_with_another_weapon(gm):
    table = Table("mrq", strike_rank="once")
    weapons = [{"kind": "melee", "name": name, "skill": 60, "damage": "1d8"} for name in ("Axe", "Knife")]
    table.add("Maren", side="party", initiative=9, attacks=weapons)
    table.add("Ogre", initiative=5, attacks=weapons, stats={"parry": 50})
    table.start()
    gm.sit_at(table).type("a90\n1\n\n")
    gm.press("Esc")
    assert waits(gm) == "Waiting: Ogre's riposte. Press A"
    gm.press("A", "Alt+2")
    gm.type("30\n6\n\n")
    assert "(Knife, riposte" in gm.log and (gm["Maren"].hp, waits(gm)) == (14, "")


def test_a_reminder_is_in_sight_for_its_turn_and_never_for_the_players(gm):
    stench = trigger("Stench", "turn_starts", {"kind": "remind", "text": "<b>All</b> nearby gag"})
    gm.sit_at(fight(t={"traits": [stench]})).press("N")
    assert "T, Stench: <b>All</b> nearby gag" in gm.words
    assert not gm.window.reminders.label.visibleRegion().isEmpty()
    gm.window.run("players_window")
    settle()
    theirs = gm.window.viewing.players.view
    assert len(theirs.rows) == 2 and "gag" not in repr(theirs)
    gm.window.run("next_turn")
    assert "gag" not in gm.words


def test_the_players_roll_for_their_triggers_and_saves(gm):
    save = {"kind": "save", "skill": "Willpower", "on_failure": [damage("1d6"), gives("Prone")]}
    table = fight(h={"traits": [trigger("Curse", "turn_ends", save)]})
    gm.sit_at(table).session.change_settings(players_roll=True)
    gm.type("n90\n")
    assert "H, Curse · Willpower: 1d100" in gm.words and "H, Curse · Damage: 1d6" in gm.words
    gm.type("4\n")
    assert (gm["H"].hp, gm.conditions("H"), gm.active) == (96, ["Prone"], "T")


def test_what_waits_is_offered_after_the_players_dice(gm):
    table = fight(h={"traits": [trigger("Curse", "turn_ends", damage("1d6"))]}, t={"traits": [CLOUD]})
    gm.sit_at(table).session.change_settings(players_roll=True)
    gm.type("n4\n")
    assert gm.front.windowTitle() == "Who is in T's Cloud?"


def test_a_save_that_takes_time_is_recalled_on_its_bearers_turn(gm):
    table = abc("qod")
    give(table, "B", effect("Hexed", save="Resilience"))
    gm.sit_at(table)
    assert "Hexed" not in gm.window.reminders.label.text()
    gm.press("N")
    assert "B may try a save (K) to end Hexed" in gm.window.reminders.label.text()


def test_a_reminder_does_not_move_the_toolbar_from_under_the_mouse(gm):
    table = abc("qod")
    give(table, "B", effect("Hexed", save="Resilience"))
    toolbar = gm.sit_at(table).window.menus.toolbar
    before = toolbar.geometry()
    gm.press("N")
    assert "may try a save" in gm.words and toolbar.geometry() == before


def test_an_area_with_nobody_ticked_shows_no_odds_of_an_earlier_ability(gm, qtbot):
    cloud = trigger("Cloud", "turn_starts", damage("2d6", "poison"), area=True)
    table = fight(h={"traits": [cloud]})
    table.do(interpreter.let_go, table.encounter.waiting[0])
    gm.sit_at(table).press("A")
    odds = gm.front.odds
    qtbot.waitUntil(lambda: bool(odds.found))
    gm.press("Esc", "N", "N")
    assert (gm.front.plan().ability.name, gm.front.plan().targets, odds.found) == ("Cloud", (), {})
