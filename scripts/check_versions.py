"""Runs the tests in a fresh environment, on the `lowest` or the `newest` versions that pyproject.toml allows.

It uses the Python that runs it. Further arguments go to pytest.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from environment import ROOT, ensure_qt_libraries, make_environment, pip, requirements


def main() -> int:
    if sys.argv[1:2] not in (["lowest"], ["newest"]):
        sys.exit("usage: check_versions.py lowest|newest [PYTEST ARGUMENTS]")
    wanted = requirements("dev")
    if sys.argv[1] == "lowest":
        wanted = [each.replace(">=", "==") for each in wanted]
    ensure_qt_libraries(window=False)
    with tempfile.TemporaryDirectory() as folder:
        python = make_environment(Path(folder))
        pip(python, "install", *wanted)
        print(f"Python {sys.version.split()[0]}", flush=True)
        pip(python, "freeze")
        return subprocess.run([python, "-m", "pytest", "-q", *sys.argv[2:]], cwd=ROOT).returncode


if __name__ == "__main__":
    sys.exit(main())
