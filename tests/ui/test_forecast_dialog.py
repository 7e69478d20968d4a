import threading

import pytest

from tests.abilities.scene import action, damage
from tests.analysis.test_balance import gauntlet
from tests.analysis.test_tactics import blow, fight
from tests.written import Written
from tracker.analysis.adjustments import FoeCount
from tracker.storage.library_entry import LibraryEntry
from tracker.ui.figures import Figures


def test_the_forecast_summons_from_the_library(gm, qtbot):
    table = fight(action("Call", {"kind": "summon", "name": "hero"}))
    ally = LibraryEntry(system="qod", kind="creature", combatant=fight(blow(60), initiative=1)["Hero"])
    gm.sit_at(table).session.library.add([ally])
    gm.press("F")
    qtbot.waitUntil(lambda: "Party 100.0%" in gm.words, timeout=30_000)
    assert "ends in round 1.0" in gm.words
    gm.press("Esc")


def test_an_event_is_not_among_those_who_may_be_down(gm, qtbot):
    table = Written(
        "5e",
        "P (party)\nHitpoints 9\nMelee Fist: 5",
        "Rat\nHitpoints 2\nMelee Bite: 1",
        "Lair\nEvent: What happens Tremors",
    )
    gm.sit_at(table).press("F")
    down = gm.window.findChild(Figures)
    qtbot.waitUntil(lambda: down.model().rowCount() > 0, timeout=30_000)
    assert [down.model().index(row, 0).data() for row in range(down.model().rowCount())] == ["P", "Rat"]
    gm.press("Esc")


@pytest.fixture
def wait(qtbot, monkeypatch):
    monkeypatch.setattr("tracker.analysis.forecast.core_count", lambda: 1)
    return lambda until: qtbot.waitUntil(lambda: bool(until()), timeout=60_000)


@pytest.fixture
def roughly(monkeypatch):
    monkeypatch.setattr("tracker.ui.dialogs.forecast_work.USUAL_MARGIN", 0.05)
    monkeypatch.setattr("secrets.randbelow", lambda _: 1)


def test_it_stops_within_two_points_and_shows_the_cost_and_what_is_left_out(gm, wait):
    gm.sit_at(fight(blow(1, "Poke"), blow(30, "Big", limit=3), foe={"attacks": [blow(4)]})).press("F")
    dialog = gm.front
    wait(lambda: not dialog.cancel.isEnabled())
    # With no losses the margin is 1.96² / (runs + 1.96²), which is 2% at 189 runs. They come in 25s.
    assert "Party 100.0% ± 1.9" in gm.words and "(200 runs)" in gm.words
    row = [" ".join(dialog.standing.down.item(0, column).text().split()) for column in range(5)]
    assert row == ["Hero", "0%", "0%", "4.0 of 20", "Big 2.0 of 3"]
    assert "Hero's Poke" in dialog.left_out.toPlainText()


def test_the_area_is_the_gms_and_is_kept_for_the_next_forecast(gm, wait):
    gm.sit_at(fight(action("Burst", damage("6"), targets="area"), foes=6, foe_hp=6)).press("F")
    wait(lambda: "round 2.0" in gm.words)
    gm.fill("An area catches", "2\n")
    wait(lambda: "round 3.0" in gm.words)
    gm.press("Esc", "F")
    wait(lambda: "round 3.0" in gm.words)


def test_balance_by_keys_alone_is_one_undo_step(gm, wait, roughly):
    table = gauntlet(1)
    table.do(FoeCount("Rat", 2).apply)
    before = gm.sit_at(table).encounter
    gm.press("B")
    dialog = gm.front
    gm.type("60\n")
    wait(dialog.apply.isVisible)
    assert "With 5 × Rat, the party's chance is " in gm.words and gm.encounter is before
    gm.press("Return")
    assert gm.front is gm.window and len(gm.names) == 6
    gm.press("Ctrl+Z")
    assert gm.encounter.combatants == before.combatants


def test_balance_by_mouse_from_the_forecast_takes_the_selected_foe(gm, wait, roughly):
    table = gauntlet(1)
    table.add("Bat", 2, attacks=[{"kind": "melee", "damage": "1"}])
    gm.sit_at(table).click_row("Bat")
    gm.press("F")
    dialog = gm.front
    gm.click("Balance")
    wait(dialog.apply.isVisible)
    gm.click("Apply")
    assert gm["Bat"].max_hp > 2 and gm["Rat"].max_hp == 1
    assert gm.window.menus.actions["balance"] in gm.window.menus.right_click.actions()


def test_enter_searches_again_if_the_chance_has_changed(gm, wait, roughly):
    before = gm.sit_at(gauntlet(2)).encounter
    gm.press("B")
    dialog = gm.front
    gm.type("80\n")
    wait(dialog.apply.isVisible)
    gm.fill("The party's chance", "30\n")
    assert gm.front is dialog and gm.encounter is before and not dialog.apply.isVisible()


def test_a_cancelled_balance_stops_and_has_nothing_to_apply(gm, wait):
    before = gm.sit_at(gauntlet(9)).encounter
    gm.press("B")
    dialog = gm.front
    gm.type("20\n")
    wait(lambda: dialog.progress.value() > 0)
    gm.click("Cancel")
    assert "Stopped." in gm.words
    wait(lambda: not dialog.worker.is_alive())
    assert not dialog.apply.isVisible() and gm.encounter is before and dialog.chance.hasFocus()


@pytest.mark.parametrize("typed", ["100", "0", "most"])
def test_a_chance_that_is_no_chance_is_refused(gm, typed):
    gm.sit_at(gauntlet(1)).press("B")
    gm.type(typed + "\n")
    assert "⚠ The party's chance: " in gm.words and not gm.front.changed.isVisible()


def test_a_what_if_that_leaves_no_foe_is_refused_and_the_forecast_goes_on(gm, wait):
    gm.sit_at(gauntlet(1)).press("F")
    gm.type("0\n")
    wait(lambda: "someone among the foes" in gm.words)
    wait(lambda: "(200 runs)" in gm.words)
    assert not gm.front.changed.isVisible()


@pytest.mark.parametrize(
    ("key", "field"), [("B", "The party's chance"), ("B", "Seed"), ("F", "What if: how many")]
)
def test_enter_leaves_the_work_in_hand_alone_until_something_new_is_asked(gm, wait, monkeypatch, key, field):
    monkeypatch.setattr("tracker.ui.dialogs.forecast.work", lambda *_, **__: ())  # It never has an answer.
    gm.sit_at(gauntlet(9)).press(key)
    dialog = gm.front
    gm.type("20\n")
    first = dialog.worker
    gm.go_to(field)
    gm.press("Return")
    assert dialog.worker is first
    gm.fill(field, "12345\n" if field == "Seed" else "30\n")
    second = dialog.worker
    gm.click("Cancel")
    gm.press("Return")
    assert first is not second is not dialog.worker
    wait(lambda: not dialog.worker.is_alive())


def test_the_worker_calls_nothing_of_qts_as_the_dialog_may_be_deleted_under_it(gm, wait):
    called = []

    def watch(_, event, function):
        if event == "c_call":
            called.append(type(getattr(function, "__self__", None)).__module__)

    gm.sit_at(fight(blow(30)))
    threading.setprofile(watch)
    try:
        gm.press("F")
        dialog = gm.front
        wait(lambda: "Party 100.0%" in gm.words and not dialog.worker.is_alive())
    finally:
        threading.setprofile(None)
    assert called and not [each for each in set(called) if each.startswith(("PySide6", "tracker.ui"))]
