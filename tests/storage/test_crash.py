import os
import shutil
import subprocess
import sys
import time
from contextlib import closing
from random import Random

import pytest

from tests.storage.doomed_player import BEFORE_THE_SWAP, STOPS, mark
from tracker.games.catalogue import GAMES
from tracker.storage import encounter_file
from tracker.storage.journal_store import JournalStore

KILLS = int(os.environ.get("KILLS", "20"))
KILLS_A_FIGHT = 7
FILE = "fight.encounter"


def start_player(folder, seed, cwd, *stop):
    command = [sys.executable, "-m", "tests.storage.doomed_player", folder, str(seed), *stop]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=cwd)


def kill(player, said):
    """All that it had said by then."""
    assert player.poll() is None
    player.kill()
    return [line.split() for line in said + player.stdout.readlines() if line.endswith("\n")]


def listen_for(word, player, said):
    while not said or (said[-1] and not said[-1].startswith(word)):
        said.append(player.stdout.readline())
    assert said[-1], "the player ended by itself"
    return said


def kill_in_play(folder, seed, cwd):
    """Every other kill is aimed at a save, though it may fall just after it."""
    random = Random(seed)
    with start_player(folder, seed, cwd) as player:
        said = [player.stdout.readline() for _ in range(random.randint(1, 40))]
        if seed % 2:
            listen_for("saving", player, said)
        time.sleep(random.uniform(0, 0.006))
        return kill(player, said)


def allowed(said, begun, finished):
    """The last state that was acknowledged, or the one that was on its way."""
    marks = [(word, state) for word, state in said if word in (begun, finished)]
    return {state for word, state in marks[-2 if marks and marks[-1][0] == begun else -1 :]}


def lay_out(folder, game):
    folder.mkdir(exist_ok=True)
    shutil.copy(encounter_file.sample_path(game), folder / FILE)


def on_disk(folder):
    return mark(encounter_file.load(folder / FILE))


def recovered(folder):
    journals = JournalStore(folder / "data")
    with closing(journals.resume_latest()) as fight:
        assert (fight.path, journals.take_notices()) == (folder / FILE, [])
        return mark(fight.encounter)


def test_a_killed_process_loses_no_acknowledged_action(tmp_path, pytestconfig):
    for seed in range(KILLS):
        folder = tmp_path / str(seed // KILLS_A_FIGHT)
        if not folder.exists():
            lay_out(folder, list(GAMES.values())[seed % 3])
        at_first = ["saved", on_disk(folder)]
        said = kill_in_play(folder, seed, pytestconfig.rootpath)
        assert recovered(folder) in allowed(said, "doing", "done")
        assert on_disk(folder) in allowed([at_first, *said], "saving", "saved")


@pytest.mark.parametrize("stop", STOPS)
def test_a_process_killed_in_a_save_leaves_the_old_file_until_the_swap_and_then_the_new(
    tmp_path, pytestconfig, stop
):
    lay_out(tmp_path, GAMES["qod"])
    for seed in range(2):  # The second carries on from whatever the first left lying about.
        at_first = ["saved", on_disk(tmp_path)]
        with start_player(tmp_path, seed, pytestconfig.rootpath, stop) as player:
            *said, (doing, new), last_words = kill(player, listen_for("stopped", player, []))
        assert (doing, last_words) == ("saving", ["stopped", stop])
        (old,) = allowed([at_first, *said], "saving", "saved")
        assert old != new
        assert on_disk(tmp_path) == (old if stop in BEFORE_THE_SWAP else new)
        assert recovered(tmp_path) == new
    journals = JournalStore(tmp_path / "data")
    with closing(journals.resume_latest()) as fight:
        assert (fight.unsaved, fight.file_news) == (stop in BEFORE_THE_SWAP, None)
        fight.save(tmp_path / FILE, journals.versions)  # Which would refuse a file that had changed on disk.
    assert not list(tmp_path.rglob("*.tmp"))
