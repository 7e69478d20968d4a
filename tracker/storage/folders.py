"""Where this user's data is kept."""

import os
from pathlib import Path

import platformdirs

_APP = "combat-tracker"


def _folder(usual: Path, name: str) -> Path:
    home = os.environ.get("COMBAT_TRACKER_HOME")
    return Path(home) / name if home else usual


def data_folder() -> Path:
    return _folder(platformdirs.user_data_path(_APP, appauthor=False), "data")


def config_folder() -> Path:
    return _folder(platformdirs.user_config_path(_APP, appauthor=False), "config")


def log_folder() -> Path:
    return _folder(platformdirs.user_log_path(_APP, appauthor=False), "log")
