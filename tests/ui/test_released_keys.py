"""Every key in release 1.0's manual still does its job, in no more presses.

The keys are written out as they were, and not read from today's table of commands.
"""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QTabBar, QTabWidget

from tests.table import Table, abc
from tests.ui.gm import settle
from tracker.ui import theme

WEAPONS = {
    "qod": {"kind": "weapon", "name": "Sword", "bonus": 5, "weapon_die": "2d6", "crit_chance": 0},
    "ettes": {"kind": "melee", "name": "Sword", "weapon_die": "1d8"},
    "mrq": {"kind": "melee", "name": "Sword", "skill": 60, "damage": "1d8"},
}


@pytest.fixture
def system(released_system):
    return released_system


@pytest.fixture
def fight(gm, system):
    return gm.sit_at(abc(system, attacks=[WEAPONS[system]]))


def play(gm, keys):
    """Text to type is in quotes, with `_` for a space."""
    for each in keys.split():
        if each.startswith("'"):
            gm.type(each.strip("'").replace("_", " "))
        else:
            gm.press(each)


def last_step(gm):
    return gm.session.document.history.undo_label


def hitpoints(gm):
    return [gm[name].hp for name in "ABC"]


def goblins(gm):
    return sum(name.startswith("Goblin") for name in gm.names)


def wait_of(gm, name):
    return gm.encounter.order.wait(gm[name])


# The keys, what to look at afterwards, and what it must be. Each ends with the keys back in the list.
TASKS = {
    "N": (lambda gm: gm.active, "B"),
    "A Ctrl+Return": (last_step, "Attack"),
    "Down Down A Ctrl+Return": (lambda gm: gm["A"].last_target == gm["C"].id, True),
    "A Esc": (last_step, None),
    "D '12' Return": (hitpoints, [8, 20, 20]),
    "D '12' Return H '5' Return": (hitpoints, [13, 20, 20]),
    "T '5' Return": (lambda gm: gm["A"].temp_hp, 5),
    "Shift+Down Shift+Down D '7' Tab Space Right Space Space Return": (hitpoints, [17, 20, 13]),
    "C 'pr' Tab '3r' Return": (lambda gm: "Prone (3r)" in gm.window.order.row_text(0), True),
    "Shift+C 'Soggy' Return": (lambda gm: gm.conditions("A"), ["Soggy"]),
    "C 'prone' Return X 'pr' Return": (lambda gm: gm.conditions("A"), []),
    "K Return": (last_step, "Check"),
    "R '3d1' Return": (lambda gm: "3d1" in gm.log.splitlines()[-1], True),
    "M 'rain' Return": (lambda gm: "rain" in gm.log.splitlines()[-1], True),
    "L '4_gob' Return": (goblins, 4),
    "Ctrl+K 'b_-5' Return": (hitpoints, [20, 15, 20]),
    "Ctrl+K 'next_t' Tab Return": (lambda gm: gm.active, "B"),
    "D '3' Esc": (hitpoints, [20, 20, 20]),
    "N Ctrl+Z": (lambda gm: gm.active, "A"),
    "N Ctrl+Z Ctrl+Shift+Z": (lambda gm: gm.active, "B"),
    "Y": (lambda gm: (gm["A"].delaying, gm.active), (True, "B")),
    "Y S": (lambda gm: (gm["A"].delaying, gm.active), (False, "A")),
    "Down Down I '9' Return": (lambda gm: last_step(gm) is not None and gm["C"].initiative, 9),
    "Down Down Alt+Up": (lambda gm: gm.names, ["A", "C", "B"]),
    "Down Alt+Down": (lambda gm: gm.names, ["A", "C", "B"]),
    "Down Shift+Down G 'Pack' Return": (lambda gm: [gm[name].group for name in "ABC"], ["", "Pack", "Pack"]),
    "E 'Ann' Return": (lambda gm: gm.names[0], "Ann"),
    "E 'Ann' Esc": (lambda gm: gm.names[0], "A"),
    "E 'Ann' Tab Esc": (lambda gm: gm.names[0], "Ann"),
    "V": (lambda gm: gm["A"].hidden, True),
    "V V": (lambda gm: gm["A"].hidden, False),
    "Ctrl+D": (lambda gm: len(gm.names), 4),
    "Del": (lambda gm: gm.names, ["B", "C"]),
    "J 'Ogg' Tab '9' Return": (lambda gm: gm["Ogg"].hp, 9),
    "Ctrl+Shift+E Esc": (lambda gm: gm.encounter.round, 0),
    "Ctrl+Shift+E Esc Ctrl+R": (lambda gm: gm.encounter.round, 1),
    "Ctrl+Shift+E Esc Ctrl+Shift+R Return": (last_step, "Start the fight"),
    "Ctrl+Shift+C": (lambda gm: "B joins" in QApplication.clipboard().text(), True),
    "Ctrl+F 'join' Esc": (lambda gm: gm.window.log.search.text(), ""),
    "F6 F6 F6": (last_step, None),
}


@pytest.mark.parametrize("keys", TASKS)
def test_a_task_of_play(fight, keys):
    look, expected = TASKS[keys]
    play(fight, keys)
    assert (look(fight), fight.list_has_keys) == (expected, True)


@pytest.mark.parametrize(
    ("keys", "count"),
    [
        ("N", 1),
        ("A Ctrl+Return", 2),
        ("D '12' Return", 4),
        ("C 'pr' Tab '3r' Return", 7),
        ("L '4_gob' Return", 7),
    ],
)
def test_the_counted_tasks_take_one_step_and_no_more_keys(fight, keys, count):
    before = fight.encounter
    play(fight, keys)
    assert fight.keys_pressed == count and fight.encounter != before
    fight.press("Ctrl+Z")
    assert fight.encounter == before


@pytest.mark.parametrize(
    ("key", "title"),
    [
        ("Ctrl+N", "New"),
        ("Ctrl+O", "Open"),
        ("Ctrl+Shift+O", "Recent"),
        ("Ctrl+S", "Save"),
        ("Ctrl+Shift+S", "Save"),
        ("Ctrl+P", "stat blocks"),
        ("Ctrl+E", "options"),
        ("Ctrl+,", "Settings"),
        ("Ctrl+I", "Import"),
        ("F", "Forecast"),
        ("F1", "Keys"),
        ("Shift+F1", "Manual"),
    ],
)
def test_a_key_that_opens_a_window(gm, key, title):
    gm.open_sample("ettes").session.take_up(gm.session.journals.begin(gm.encounter))
    gm.press(key)
    assert QApplication.activeWindow() is not gm.window
    assert title.casefold() in QApplication.activeWindow().windowTitle().casefold()
    QApplication.activeWindow().close()


def test_saving_again_and_quitting(fight, tmp_path):
    fight.press("Ctrl+S")
    fight.choose_file(tmp_path / "ford.encounter")
    fight.press("N")
    assert fight.session.document.unsaved
    fight.press("Ctrl+S")
    assert not fight.session.document.unsaved
    fight.press("Ctrl+Q")
    assert not fight.window.isVisible()


def test_the_keys_of_the_view(fight):
    dark = theme.colours() is theme.DARK
    fight.press("Ctrl+T")
    assert (theme.colours() is theme.DARK) != dark
    sizes = []
    for key in ("Ctrl+=", "Ctrl+0", "Ctrl+-", "Ctrl+0"):
        fight.press(key)
        sizes.append(fight.session.settings.zoom)
    assert sizes == [110, 100, 90, 100]


def test_the_players_window_opens_and_fills_the_screen(fight):
    fight.press("F9")
    players = fight.window.viewing.players
    assert players.isVisible()
    players.activateWindow()
    settle()
    fight.press("F11")
    assert players.isFullScreen()


def test_f6_goes_to_the_tabs_and_then_to_the_log(fight):
    fight.press("F6")
    assert isinstance(QApplication.focusWidget(), QTabBar | QTabWidget)
    fight.press("F6")
    assert fight.window.log.isAncestorOf(QApplication.focusWidget())
    fight.press("N")
    assert fight.active == "B"


def test_the_log_is_searched(fight):
    play(fight, "Ctrl+F 'B_joins'")
    assert fight.log == "B joins"


def test_recovery_time_on_a_timeline(gm):
    play(gm.sit_at(abc("qod")), "W '3' Return")
    assert wait_of(gm, "A") == 3


def test_a_trap(fight):
    play(fight, "Down Shift+A 'Pit' Return Ctrl+Return")
    assert "Pit" in fight.log and (last_step(fight), fight.list_has_keys) == ("Attack", True)


def test_real_dice_are_typed_straight_after_a(gm):
    table = abc("qod", attacks=[WEAPONS["qod"]], stats={"glance_ac": 13, "hit_ac": 17})
    for keys, left in (("'15' Return '8'", 12), ("'=19' Return '3_5'", 12), ("'9' Return '8'", 16)):
        play(gm.sit_at(table), f"Down A {keys} Return Return")
        assert (gm["B"].hp, gm.list_has_keys) == (left, True)


def test_several_selected_rows_make_an_area_attack(fight):
    play(fight, "Down Shift+Down A Ctrl+Return")
    lines = [line for line in fight.log.splitlines() if line.startswith("A ")]
    assert all(any(f" {name}" in line for line in lines) for name in "BC")


def test_a_weapon_is_given_from_the_library(fight):
    fight.session.keep(replace(fight["A"].abilities[0], name="Zweihander"))
    play(fight, "Shift+L 'zwei' Return")
    assert [each.name for each in fight["A"].abilities] == ["Sword", "Zweihander"]


@pytest.mark.parametrize(("key", "hp"), [("P", 20), ("Shift+P", 14)])
def test_the_party_is_added_rested_or_wounded(gm, system, key, hp):
    gm.sit_at(abc(system, "M", side="party")).command("m -6")
    gm.command("keep this party")
    gm.sit_at(Table(system)).press(key)
    assert gm["M"].hp == hp


def test_cells_are_pasted(fight):
    QApplication.clipboard().setText("Name\tHP\nOgg\t9\n")
    fight.press("Ctrl+V", "Return")
    assert fight["Ogg"].hp == 9
