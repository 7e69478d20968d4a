"""However a forecast ends, nothing of it runs on. A process that did would hold its output open."""

import signal
import subprocess
import sys

import pytest

from tests.table import Table
from tracker.analysis.forecast import forecast
from tracker.storage import encounter_file

PATIENCE = 60
FORECASTING = """
import multiprocessing, signal, sys
from pathlib import Path
from tracker.analysis import forecast
from tracker.storage import encounter_file

def is_cancelled():
    if len(multiprocessing.active_children()) == 2:
        print("working", flush=True)
        return input() == "cancel"

signal.signal(signal.SIGINT, signal.default_int_handler)
def play(*_):
    return forecast.Tally(runs=1)

forecast._Job.play = play  # Here alone, so that the workers are started at once.
list(forecast.forecast(encounter_file.load(Path(sys.argv[1])), 10_000, 1, "spread", 2, is_cancelled))
"""
QUITTING = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from tracker.ui.application import make_application, make_window

application = make_application()
window = make_window(Path(sys.argv[1]))
window.run("forecast")
QTimer.singleShot(200, lambda: application.exit(0))
application.exec()
"""


@pytest.fixture(scope="module")
def armies():
    """One batch of this takes far longer than our patience."""
    table = Table("qod")
    for side in ("party", "foes"):
        table.add(side, 999, count=1000, side=side, attacks=[{"kind": "magic", "damage": "1"}])
    return table.encounter


@pytest.fixture
def start(armies, tmp_path, pytestconfig):
    encounter_file.save(armies, path := tmp_path / "armies.encounter")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return lambda code: subprocess.Popen(
        [sys.executable, "-c", code, path], text=True, cwd=pytestconfig.rootpath, **pipes
    )


@pytest.mark.parametrize("how", ["kill", "interrupt", "cancel"])
def test_the_workers_go_with_the_program(start, how):
    if how == "interrupt" and sys.platform == "win32":
        pytest.skip("needs signals")
    with start(FORECASTING) as program:
        assert program.stdout.readline() == "working\n"
        if how != "cancel":
            program.kill() if how == "kill" else program.send_signal(signal.SIGINT)
        program.communicate("cancel\n" if how == "cancel" else None, timeout=PATIENCE)
    assert (program.returncode == 0) == (how == "cancel")


def test_quitting_in_the_middle_of_one_long_fight_ends_the_program(start):
    with start(QUITTING) as program:
        try:
            program.communicate(timeout=PATIENCE)
        finally:
            program.kill()
    assert program.returncode == 0


def test_a_cancelled_forecast_stops_within_the_turn(armies):
    asked = []
    assert list(forecast(armies, 100, 1, is_cancelled=lambda: asked.append(1) or len(asked) == 3)) == []
    assert len(asked) == 3
