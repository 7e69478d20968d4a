import shlex
import subprocess
import sys
import uuid
from contextlib import suppress

import pytest

from tracker import __version__
from tracker.cli.desktop.program import window_command
from tracker.cli.main import run


@pytest.mark.skipif(sys.platform != "linux", reason="the menu entry is for Linux")
def test_the_menu_entry_starts_the_program_from_any_folder_and_can_be_removed(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    entry = tmp_path / "applications" / "combat-tracker.desktop"
    run(["install-desktop"])
    keys = dict(line.split("=", 1) for line in entry.read_text().splitlines()[1:])
    command = shlex.split(keys["Exec"].replace("%f", "--version"))
    assert __version__ in subprocess.check_output(command, cwd=tmp_path, text=True)
    types = (tmp_path / "mime" / "packages" / "combat-tracker.xml").read_text()
    assert "*.encounter" in types and "*.campaign" in types
    assert [f'type="{each}"' in types for each in keys["MimeType"].split(";")[:-1]] == [True, True]
    run(["install-desktop", "--remove"])
    assert not entry.exists()


def test_a_windows_build_opens_files_with_its_program_that_has_no_console(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "combat-tracker.exe"))
    (tmp_path / "Combat Tracker.exe").touch()
    assert window_command() == [str(tmp_path / "Combat Tracker.exe")]


def test_a_mac_is_told_what_to_do_instead(monkeypatch, capsys):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert run(["install-desktop"]) == 1
    assert "Applications" in capsys.readouterr().err


class Registry:
    """A key of the test's own, in place of the user's file types."""

    def __init__(self):
        self.winreg = pytest.importorskip("winreg", reason="the registry is Windows's")
        self.user, self.root = self.winreg.HKEY_CURRENT_USER, f"Software\\CombatTrackerTest{uuid.uuid4().hex}"

    def __getitem__(self, key):
        with suppress(FileNotFoundError):
            return self.winreg.QueryValue(self.user, f"{self.root}\\{key}")

    def __setitem__(self, key, value):
        self.winreg.SetValue(self.user, f"{self.root}\\{key}", self.winreg.REG_SZ, value)

    def delete(self, key):
        with self.winreg.CreateKey(self.user, key) as opened:
            while self.winreg.QueryInfoKey(opened)[0]:
                self.delete(f"{key}\\{self.winreg.EnumKey(opened, 0)}")
        self.winreg.DeleteKey(self.user, key)


@pytest.fixture
def registry(monkeypatch):
    registry = Registry()
    monkeypatch.setattr("tracker.cli.desktop.windows.CLASSES", registry.root)
    yield registry
    registry.delete(registry.root)


@pytest.mark.parametrize("suffix", [".encounter", ".campaign"])
def test_a_windows_file_type_comes_and_goes(registry, suffix):
    assert run(["install-desktop"]) == 0
    name = registry[suffix]
    command = registry[f"{name}\\shell\\open\\command"]
    assert command.startswith(f'"{window_command()[0]}" ') and command.endswith(' "%1"')
    assert run(["install-desktop", "--remove"]) == run(["install-desktop", "--remove"]) == 0
    assert not registry[suffix] and registry[name] is None


def test_a_suffix_that_another_program_has_taken_is_left_to_it(registry):
    run(["install-desktop"])
    registry[".campaign"] = "Another.campaign"
    run(["install-desktop", "--remove"])
    assert registry[".campaign"] == "Another.campaign"
