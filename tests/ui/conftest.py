import pytest

from tests.ui.gm import Gm


@pytest.fixture
def launch(qtbot, qapp):
    """Starts the program, as often as a test likes. `qtbot` fails the test on an exception in a slot."""
    qapp.setStyle("Fusion")
    started = []

    def start(*arguments, **named):
        started.append(Gm(*arguments, **named))
        return started[-1]

    yield start
    for gm in started:
        gm.leave()


@pytest.fixture
def gm(launch):
    return launch()
