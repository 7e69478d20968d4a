"""Encounters to measure with."""

from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random

from msgspec.structs import replace

from tracker.model import interpreter, lifecycle, roster, turns
from tracker.model.actions import Action, perform
from tracker.model.encounter import Encounter
from tracker.model.logging_referee import LoggingReferee
from tracker.model.plans import Plan
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.hitpoints import with_body
from tracker.storage import encounter_file

USUAL, LARGE = (30, 2000), (300, 20_000)
"""Combatants, and entries in the log."""


def sample(game: Game) -> Encounter:
    return encounter_file.load(encounter_file.sample_path(game))


def _tireless(combatant: Combatant) -> Combatant:
    body = [replace(place, hp=5000, max_hp=5000) for place in combatant.locations]
    return with_body(replace(combatant, hp=5000, max_hp=5000, initiative=None), body)


def long_fight(game: Game, size: tuple[int, int], folder: Path) -> Path:
    """The sample's cast, copied and toughened, fighting until the log is long enough."""
    path, (count, entries) = folder / f"{game.id}-{size[0]}.encounter", size
    if path.exists():
        return path
    random, encounter = Random(1), Encounter.new(game)

    def do(action: Action) -> Encounter:
        return perform(encounter, action, LoggingReferee(random))

    cast = [_tireless(each) for each in islice(cycle(sample(game).combatants), count)]
    encounter = do(partial(roster.add, recruits=cast))
    encounter = do(lifecycle.start)
    while len(encounter.log) < entries:
        attacker, target = encounter[encounter.active or 0], random.choice(encounter.combatants)
        plan = Plan(attacker, attacker.abilities[0], (target.id,), game.choices_type(), at_once=True)
        encounter = do(partial(interpreter.use, plan=plan))
        encounter = do(turns.next_turn)
    encounter_file.save(encounter, path)
    return path
