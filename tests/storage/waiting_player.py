"""Plays until something waits for the GM, says so, and stands still to be killed."""

import sys
from pathlib import Path

from tests.abilities.scene import action, damage, fight, gives, trigger
from tests.table import abc
from tracker.storage.journal_store import JournalStore


def a_trigger():
    """T may pay 1 RP to deal 4 to whoever hits it."""
    spite = trigger("Spite", "is_hit", damage("4"), optional=True, costs=[{"points": "RP"}])
    table = fight(t={"traits": [spite]})
    return table, lambda: table.attack("H", "T", attack=60, damage=9)


def a_cloud():
    """As H's next turn starts, it asks who takes 4."""
    cloud = trigger("Cloud", "turn_starts", damage("4"), area=True)
    table = fight(action("Fog", gives(**cloud, lasts="rounds", rounds=3), targets="self"))
    table.attack("H", "H", using="Fog")
    table.next()
    return table, table.next


def a_riposte():
    """T ripostes, and wins."""
    table = fight(t={"stats": {"melee": 90}})
    return table, lambda: table.attack("H", "T", react="riposte", attack=60, reaction=1)


def a_casting():
    """A begins a power that deals 4 a segment later, with an option ticked that adds 2."""
    more = {"name": "More", "using": "Bolt", "modifiers": [{"on": "damage", "amount": 2}]}
    table = abc("qod", attacks=[action("Bolt", damage("4"), casting_time=1)], options=[more])

    def cast():
        table.attack("A", "B", ticking={("A", "More"): 1})
        table.next()

    return table, cast


SCENES = {"trigger": a_trigger, "cloud": a_cloud, "riposte": a_riposte, "casting": a_casting}

if __name__ == "__main__":
    table, last_step = SCENES[sys.argv[2]]()
    document = JournalStore(Path(sys.argv[1])).begin(table.encounter)
    last_step()
    document.record("The last step", table.encounter)
    print("waiting", flush=True)
    sys.stdin.read()
