from PySide6.QtCore import QTimer

from tests.table import abc


def test_an_event_is_added_by_keys_and_reminds_in_its_round(gm):
    gm.sit_at(abc("ettes", "A")).press("Shift+M")
    gm.type("Reinforcements")
    gm.fill("What happens", "Six more come.")
    gm.fill("First round", "3")
    gm.fill("Then every", "0\n")
    gm.press("N")
    assert (gm.active, "Six more" in gm.words) == ("A", False)
    gm.press("N", "N")
    assert (gm.encounter.round, "Reinforcements: Six more come." in gm.words) == (3, True)
    gm.press("N")
    assert (gm.active, "Six more" in gm.words) == ("A", False)


def timed(gm):
    timer, now = gm.window.header.timer, [100.0]
    timer.clock = lambda: now[0]

    def after(seconds):
        now[0] += seconds
        timer.show_time()
        return timer.text()

    return timer, after


def test_the_timer_is_off_until_it_is_asked_for_and_then_counts_each_turn(gm):
    timer, after = timed(gm.sit_at(abc("ettes")))
    assert not timer.isVisible() and not timer.findChild(QTimer).isActive()
    gm.press("Ctrl+Shift+T")
    assert (timer.isVisible(), after(62)) == (True, "1:02")
    gm.press("D", "1", "Return")
    gm.click("Turn timer")
    assert after(30) == "1:02, paused"
    gm.click("Turn timer")
    assert after(1) == "1:03"
    gm.press("N")
    assert after(0) == "0:00"


def test_with_a_limit_it_counts_down_and_says_when_that_is_over(gm):
    _, after = timed(gm.sit_at(abc("qod")))
    gm.session.change_settings(turn_timer=True, turn_seconds=45)
    assert [after(40), after(10)] == ["0:05 left", "0:05 over"]
