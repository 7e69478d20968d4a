"""Runs ruff, mypy, import-linter and the tests. Arguments go to pytest."""

import os
import subprocess
import sys

from environment import ROOT, ensure_qt_libraries, program, project_python


def main() -> int:
    ensure_qt_libraries(window=False)
    python = str(project_python(tools=True))
    checks = {
        "ruff": [python, "-m", "ruff", "check", "."],
        "formatting": [python, "-m", "ruff", "format", "--check", "."],
        "mypy": [python, "-m", "mypy"],
        "import-linter": [str(program(ROOT / ".venv", "lint-imports"))],
        "tests": [python, "-m", "pytest", "-q", *sys.argv[1:]],
    }
    failed = []
    for name, command in checks.items():
        print(f"== {name}", flush=True)
        if subprocess.run(command, cwd=ROOT, env=os.environ | {"PYTHONPATH": str(ROOT)}).returncode:
            failed.append(name)
    if failed:
        print(f"Failed: {', '.join(failed)}")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
