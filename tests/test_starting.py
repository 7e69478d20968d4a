import json
import os
import runpy
import shutil
import subprocess
import sys

import pytest

from tracker.__main__ import main
from tracker.resources import MANUAL, RESOURCES

ROOT = MANUAL.parent


@pytest.fixture
def checkout(tmp_path):
    copy = tmp_path / "Zoë Łoś" / "a checkout"
    for folder in ("resources", "scripts", "tracker"):
        shutil.copytree(ROOT / folder, copy / folder)
    return copy


def test_a_checkout_runs_with_its_workers_and_nothing_installed(checkout, tmp_path):
    # With -S no .pth file is read. The libraries are found by PYTHONPATH.
    libraries = os.pathsep.join(each for each in sys.path if each.endswith("-packages"))
    command = [sys.executable, "-S", "-P", checkout / "scripts" / "launch.py", "forecast"]
    command += [RESOURCES / "samples" / "mrq.encounter", "--runs=250", "--cores=2", "--json"]
    printed = subprocess.check_output(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": libraries})
    assert json.loads(printed)["runs"] == 250


def test_the_environment_names_its_checkout_in_ascii_alone(checkout):
    packages = checkout / ".venv" / "Lib" / "site-packages"
    packages.mkdir(parents=True)
    (packages / "_editable_impl_combat_tracker.pth").write_text(str(checkout), "utf-8")
    runpy.run_path(str(checkout / "scripts" / "environment.py"))["_point_at_checkout"](checkout / ".venv")
    [file] = packages.iterdir()
    assert (packages / file.read_text("ascii").strip()).resolve() == checkout.resolve()


def test_a_command_does_its_work_in_a_program_that_has_no_console(tmp_path, monkeypatch):
    sample, played = RESOURCES / "samples" / "mrq.encounter", tmp_path / "played.encounter"
    monkeypatch.setattr(sys, "argv", ["Combat Tracker.exe", "play", str(sample), "-o", str(played)])
    with monkeypatch.context() as patch:
        for name in ("stdin", "stdout", "stderr"):
            patch.setattr(sys, name, None)
        status = main()
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            stream.close()
    assert status == 0 and played.exists()
