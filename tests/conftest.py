import os

import pytest
from hypothesis import HealthCheck, settings

from tracker.games.catalogue import GAMES

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if os.name == "nt":  # There the offscreen platform finds no font by itself, and would measure text as boxes.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("COMBAT_TRACKER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(params=list(GAMES))
def system(request):
    return request.param


@pytest.fixture(params=["qod", "ettes", "mrq"])
def released_system(request):
    """The games of release 1.0, which has left stores and habits behind."""
    return request.param


@pytest.fixture(scope="session")
def qapp_cls():
    from tracker.ui.file_requests import Application

    return Application
