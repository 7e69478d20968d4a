"""`combat-tracker`: a command if one is named, and otherwise the window."""

import os
import sys
from pathlib import Path

COMMANDS = ("show", "play", "resolve", "odds", "import", "forecast", "install-desktop")


def main() -> int:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # As in a Windows program that has no console.
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()  # In a stand-alone build, the forecast's workers start here.
    words = sys.argv[1:]
    # Each side is imported only if it is wanted: commands never load Qt.
    if len(words) > 1 or (words and (words[0] in COMMANDS or words[0].startswith("-"))):
        from tracker.cli.main import run

        return run(words)
    from tracker.ui.system_libraries import cannot_start

    if reason := cannot_start():
        print(f"combat-tracker: {reason}", file=sys.stderr)
        return 1
    from tracker.ui.application import open_window

    return open_window(Path(words[0]) if words else None)


if __name__ == "__main__":
    sys.exit(main())
