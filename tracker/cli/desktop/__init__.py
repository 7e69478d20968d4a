"""`install-desktop`: the tracker's files open by double-click, for this user."""

import sys
from argparse import Namespace

from tracker.errors import Refusal


def install_command(arguments: Namespace) -> int:
    if sys.platform == "win32":
        from tracker.cli.desktop import windows as system
    elif sys.platform == "linux":
        from tracker.cli.desktop import linux as system
    else:
        raise Refusal("install-desktop is for Linux and Windows. On a Mac, put the app in Applications.")
    if arguments.remove:
        system.remove()
    else:
        system.install()
    return 0
