import subprocess
import sys
from contextlib import closing

import pytest

from tests.storage.playing_campaign import CAVE, FORD, hitpoints, store_in
from tracker.model.campaign import BETWEEN_FIGHTS

# Each move has four points: before and after the step of the journal, and before and after the index.
OPEN_AFTER_A_KILL = [FORD] * 3 + [BETWEEN_FIGHTS] * 4 + [CAVE]


@pytest.mark.parametrize(("point", "expected"), list(enumerate(OPEN_AFTER_A_KILL)))
def test_a_kill_between_fights_leaves_the_party_whole_on_one_side(tmp_path, pytestconfig, point, expected):
    command = [sys.executable, "-m", "tests.storage.doomed_campaigner", tmp_path, str(point)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, cwd=pytestconfig.rootpath, **pipes) as player:
        assert player.stdout.readline() == "stopped\n"
        player.kill()
    store = store_in(tmp_path)
    with closing(store.open(store.all()[0].folder)) as saga:
        assert (saga.key, saga.has_the_party, hitpoints(saga)) == (expected, True, {"A": 15, "B": 20})
        saga.go_to(CAVE)
        here = sorted((each.name, each.hp) for each in saga.document.encounter.combatants)
        assert here == [("A", 15), ("B", 20), ("Ogre", 30)]
        assert [(each.title, each.is_over) for each in saga.recap().fights] == [("Ford", True)]
