import subprocess
import sys

import pytest
from PySide6.QtGui import QFileOpenEvent

from tests.storage.test_campaign_file import exported
from tests.table import abc
from tests.ui.gm import settle
from tracker.storage import encounter_file

AT_START = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from tracker.ui import application

def make_window(file, make=application.make_window):
    qt = application.Application.instance()
    qt.postEvent(qt, QFileOpenEvent(sys.argv[1]))
    qt.processEvents()
    window = make(file)
    QTimer.singleShot(0, lambda: (print(window.session.document.path.name), qt.exit()))
    return window

application.make_window = make_window
application.open_window(None)
"""


@pytest.fixture
def saved(tmp_path):
    encounter_file.save(abc("qod").encounter, tmp_path / "ambush.encounter")
    return tmp_path / "ambush.encounter"


@pytest.fixture
def double_click(gm, qapp):
    def double_click(path):
        qapp.postEvent(qapp, QFileOpenEvent(str(path)))
        settle()

    qapp.open_files_with(gm.window.open_file)
    yield double_click
    qapp.open_files_with(None)


def test_a_file_that_comes_before_there_is_a_window_is_opened_in_it(saved, pytestconfig):
    command = [sys.executable, "-c", AT_START, saved]
    printed = subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True, timeout=120)
    assert printed.strip() == saved.name


def test_an_encounter_takes_the_place_of_the_fight_on_screen(gm, double_click, saved):
    gm.open_sample("mrq")
    double_click(saved)
    assert gm.session.document.path == saved


def test_a_campaign_is_opened(gm, double_click, tmp_path):
    double_click(exported(tmp_path / "other laptop")[0])
    assert gm.session.campaign is not None


def test_a_file_waits_for_a_dialog_about_the_fight_on_screen(gm, double_click, saved, qtbot):
    gm.open_sample("mrq")
    gm.window.run("new")
    settle()
    double_click(saved)
    assert gm.session.document.path is None
    gm.press("Esc")
    qtbot.waitUntil(lambda: gm.session.document.path == saved)


def test_a_file_that_is_gone_is_named(gm, double_click, tmp_path):
    double_click(tmp_path / "gone.encounter")
    assert "gone.encounter" in gm.words
