import os
import shutil
import subprocess
import sys
import time
from contextlib import closing
from random import Random

from tests.storage.doomed_player import mark
from tracker.rules.catalogue import GAMES
from tracker.storage import encounter_file
from tracker.storage.shelf import Shelf

KILLS = int(os.environ.get("KILLS", "20"))
KILLS_A_FIGHT = 7


def kill_in_play(folder, seed, cwd):
    """What the player had said by then. Every other kill is aimed into a save."""
    command, random = [sys.executable, "-m", "tests.storage.doomed_player", folder, str(seed)], Random(seed)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=cwd) as player:
        said = [player.stdout.readline() for _ in range(random.randint(1, 40))]
        while seed % 2 and said[-1] and not said[-1].startswith("saving"):
            said.append(player.stdout.readline())
        time.sleep(random.uniform(0, 0.006))
        assert player.poll() is None
        player.kill()
        return [line.split() for line in said + player.stdout.readlines() if line.endswith("\n")]


def allowed(said, begun, finished):
    """The last state that was acknowledged, or the one that was on its way."""
    marks = [(word, state) for word, state in said if word in (begun, finished)]
    return {state for word, state in marks[-2 if marks and marks[-1][0] == begun else -1 :]}


def test_a_killed_process_loses_no_acknowledged_action(tmp_path, pytestconfig):
    in_mid_save = 0
    for seed in range(KILLS):
        folder = tmp_path / str(seed // KILLS_A_FIGHT)
        path = folder / "fight.encounter"
        if not folder.exists():
            folder.mkdir()
            shutil.copy(encounter_file.sample_path(list(GAMES.values())[seed % 3]), path)
        on_disk = ["saved", mark(encounter_file.load(path))]
        said = kill_in_play(folder, seed, pytestconfig.rootpath)
        in_mid_save += said[-1][0] == "saving"
        shelf = Shelf(folder / "data")
        with closing(shelf.resume_latest()) as fight:
            assert mark(fight.encounter) in allowed(said, "doing", "done")
            assert (fight.path, shelf.take_notices()) == (path, [])
        assert mark(encounter_file.load(path)) in allowed([on_disk, *said], "saving", "saved")
    print(f"{KILLS} kills, {in_mid_save} of them in mid-save")
