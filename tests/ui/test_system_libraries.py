import pytest

from tracker.ui import system_libraries


@pytest.mark.parametrize(
    ("manager", "command"),
    [
        ("apt-get", "sudo apt-get install -y libegl1"),
        ("dnf", "sudo dnf install -y 'libEGL.so.1()(64bit)'"),
        ("pacman", "sudo pacman -S --needed --noconfirm libglvnd"),
        ("emerge", "your package manager"),
    ],
)
def test_a_missing_library_gets_the_command_that_installs_it(monkeypatch, manager, command):
    monkeypatch.setattr(system_libraries.sys, "platform", "linux")
    monkeypatch.setattr(system_libraries.shutil, "which", manager.__eq__)
    monkeypatch.setattr(system_libraries, "_loads", "libEGL.so.1".__ne__)
    assert command in system_libraries.cannot_start()
