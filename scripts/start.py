"""Opens the window, installing what it needs the first time. Arguments are those of `combat-tracker`."""

import os
import subprocess
import sys

from environment import ROOT, ensure_qt_libraries, project_python

if __name__ == "__main__":
    ensure_qt_libraries(window=True)
    command = [str(project_python(tools=False)), "-P", str(ROOT / "scripts" / "launch.py"), *sys.argv[1:]]
    if os.name == "nt":  # Windows has no true exec.
        sys.exit(subprocess.run(command).returncode)
    os.execv(command[0], command)
