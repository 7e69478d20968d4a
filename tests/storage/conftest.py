import pytest

from tracker.storage import library_starter


@pytest.fixture
def starter_left_alone(monkeypatch):
    """For a test of what migrations do to a library, whose starter entries would then be corrected."""
    monkeypatch.setattr(library_starter, "bring_up_to_date", lambda db, game: library_starter.Changes())
