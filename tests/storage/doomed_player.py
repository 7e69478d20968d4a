"""Plays and saves until it is killed. It says what each step will do, and afterwards that it has."""

import sys
from pathlib import Path
from random import Random

from tracker.model import course, shorthand, turns
from tracker.model.actions import perform
from tracker.model.narrator import Narrator
from tracker.storage import encounter_file
from tracker.storage.shelf import Shelf
from tracker.storage.versions import digest


def mark(encounter):
    return digest(encounter_file.encode(encounter))


def play(folder, seed):
    shelf, path, random = Shelf(folder / "data"), folder / "fight.encounter", Random(seed)
    fight = shelf.resume_latest() or shelf.open_file(path)
    print("done", mark(fight.encounter), flush=True)
    while True:
        encounter, chance, steps = fight.encounter, random.random(), fight.history.steps
        if chance < 0.25:
            print("saving", mark(encounter), flush=True)
            fight.save(path, shelf.versions, overwrite=True)
            print("saved", mark(encounter), flush=True)
            continue
        if chance < 0.35 and fight.history.undo_label:
            print("doing", mark(steps[steps.index(fight.history.present) - 1].encounter), flush=True)
            fight.undo()
        else:
            order = shorthand.order_for(
                encounter, [random.choice(encounter.combatants)], random.choice(["-1", "+2"])
            )
            action = random.choice([turns.next_turn, order.action]) if encounter.round else course.start
            after = perform(encounter, action, Narrator(random))
            print("doing", mark(after), flush=True)
            fight.record("Step", after)
        assert not fight.trouble
        print("done", mark(fight.encounter), flush=True)


if __name__ == "__main__":
    play(Path(sys.argv[1]), int(sys.argv[2]))
