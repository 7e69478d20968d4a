"""Runs this checkout as `combat-tracker`, with a Python that has its dependencies."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # The forecast's workers inherit it.
    from tracker.__main__ import main

    sys.exit(main())
