import pytest

from tracker.exchange import sources
from tracker.exchange.sheets import roster
from tracker.games.catalogue import GAMES


@pytest.fixture
def read(tmp_path):
    def read(content, system="qod"):
        (path := tmp_path / "sheet").write_bytes(content.encode() if isinstance(content, str) else content)
        sheet = sources.from_file(GAMES[system], path)
        return roster.Table(GAMES[system], sheet).read()

    return read
