"""Qt aborts when Linux lacks a library that it needs. This finds out first, and so imports no Qt."""

import ctypes
import os
import shutil
import sys
from pathlib import Path

# Each library, with its package on Debian and Ubuntu and on Arch. Fedora and SUSE install by library name.
_ALWAYS = {
    "libEGL.so.1": ("libegl1", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
}
_FOR_X11 = {
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-util.so.1": ("libxcb-util1", "xcb-util"),
    **{
        f"libxcb-{part}.so.{number}": (f"libxcb-{part}{number}", "libxcb")
        for part, number in {
            "randr": 0,
            "render": 0,
            "shape": 0,
            "shm": 0,
            "sync": 1,
            "xfixes": 0,
            "xkb": 1,
        }.items()
    },
    "libX11-xcb.so.1": ("libx11-xcb1", "libx11"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}
_FONT = "a font"


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing(*, window: bool) -> list[str]:
    if not sys.platform.startswith("linux"):
        return []
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    needed = _ALWAYS | (_FOR_X11 if window and platform.startswith("xcb") else {})
    return [library for library in needed if not _loads(library)]


def missing_font() -> list[str]:
    has_font = not sys.platform.startswith("linux") or any(Path("/usr/share/fonts").rglob("*.[ot]t[fc]"))
    return [] if has_font else [_FONT]


def install_commands(lacking: list[str]) -> list[list[str]]:
    """Empty if this system's package manager is not one that we know."""
    packages = _ALWAYS | _FOR_X11 | {_FONT: ("fonts-dejavu-core", "ttf-dejavu")}
    if shutil.which("apt-get"):
        return [["apt-get", "update"], ["apt-get", "install", "-y", *(packages[name][0] for name in lacking)]]
    if shutil.which("pacman"):
        return [["pacman", "-S", "--needed", "--noconfirm", *sorted({packages[name][1] for name in lacking})]]
    for manager, font in (("dnf", "dejavu-sans-fonts"), ("zypper", "dejavu-fonts")):
        if shutil.which(manager):
            return [
                [
                    manager,
                    "install",
                    "-y",
                    *(font if name == _FONT else f"{name}()(64bit)" for name in lacking),
                ]
            ]
    return []


def advice(lacking: list[str]) -> str:
    import shlex

    commands = " && ".join(f"sudo {shlex.join(command)}" for command in install_commands(lacking))
    how = f"Install them with:\n\n    {commands}\n" if commands else "Install them with your package manager."
    return f"Qt needs these, which this system lacks: {', '.join(lacking)}. {how}"


def cannot_start() -> str:
    """Why no window can open here, or nothing."""
    if not sys.platform.startswith("linux"):
        return ""
    if not any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")):
        return "there is no screen to open the window on (DISPLAY is not set). See --help for the commands."
    lacking = missing(window=True)
    return advice(lacking) if lacking else ""
