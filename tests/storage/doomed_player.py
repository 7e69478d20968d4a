"""Plays and saves until it is killed. It says what each step will do, and afterwards that it has.

Given one of `STOPS`, it stands still at that point of a save and waits to be killed there.
"""

import io
import os
import sys
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import patch

from tracker.model import lifecycle, turns
from tracker.model.actions import perform
from tracker.model.logging_referee import LoggingReferee
from tracker.notation import shorthand
from tracker.storage import encounter_file
from tracker.storage.journal_store import JournalStore
from tracker.storage.versions import digest

BEFORE_THE_SWAP = ("opened", "written")
STOPS = (*BEFORE_THE_SWAP, "swapped", "copying")


def mark(encounter):
    return digest(encounter_file.encode(encounter))


def save_as_far_as(stop, fight, path, versions):
    real_open, real_replace, swapped = io.open, os.replace, False

    def reach(point):
        if point == stop:
            print("stopped", point, flush=True)
            sys.stdin.read()  # It returns only if the test has gone.
            os._exit(1)

    # A save also writes copies among the earlier versions, both before the file and after it.
    def opening(file, mode="r", *arguments, **named):
        opened = real_open(file, mode, *arguments, **named)
        if opened.writable() and Path(file).parent.samefile(path.parent):
            reach("opened")
        return opened

    def replacing(source, target):
        nonlocal swapped
        is_the_file = Path(target).name == path.name
        if is_the_file or swapped:
            reach("written" if is_the_file else "copying")
        real_replace(source, target)
        if is_the_file:
            swapped = True
            reach("swapped")

    with patch("io.open", opening), patch("os.replace", replacing):
        fight.save(path, versions, overwrite=True)
    sys.exit(f"The save never came to the point {stop!r}.")


def play(folder, seed, stop=None):
    journals, path, random = JournalStore(folder / "data"), folder / "fight.encounter", Random(seed)
    fight = journals.resume_latest() or journals.open_file(path)
    print("done", mark(fight.encounter), flush=True)
    warm_up = random.randint(0, 20)
    for step in count():
        encounter, chance, steps = fight.encounter, random.random(), fight.history.steps
        if chance < 0.25:
            print("saving", mark(encounter), flush=True)
            # Only a save that changes the file shows which side of the swap the kill fell on.
            if stop and step >= warm_up and mark(encounter) != mark(encounter_file.load(path)):
                save_as_far_as(stop, fight, path, journals.versions)
            fight.save(path, journals.versions, overwrite=True)
            print("saved", mark(encounter), flush=True)
            continue
        if chance < 0.35 and fight.history.undo_label:
            print("doing", mark(steps[steps.index(fight.history.present) - 1].encounter), flush=True)
            fight.undo()
        else:
            order = shorthand.command_for(
                encounter, [random.choice(encounter.combatants)], random.choice(["-1", "+2"])
            )
            action = random.choice([turns.next_turn, order.action]) if encounter.round else lifecycle.start
            after = perform(encounter, action, LoggingReferee(random))
            print("doing", mark(after), flush=True)
            fight.record("Step", after)
        assert not fight.trouble
        print("done", mark(fight.encounter), flush=True)


if __name__ == "__main__":
    play(Path(sys.argv[1]), int(sys.argv[2]), *sys.argv[3:])
