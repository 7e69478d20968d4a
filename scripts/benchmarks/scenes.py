"""Encounters to measure with."""

from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random

from msgspec.structs import replace

from tracker.dice.notation import parse_dice
from tracker.model import interpreter, lifecycle, roster, turns
from tracker.model.actions import Action, perform
from tracker.model.encounter import MAX_COMBATANTS, Encounter
from tracker.model.logging_referee import LoggingReferee
from tracker.model.plans import Plan
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.hitpoints import with_body
from tracker.rules.modifier import Modifier
from tracker.rules.vocabulary import Damage, Effect, Trigger
from tracker.storage import encounter_file

USUAL, LARGE, LARGEST = (30, 2000), (300, 20_000), (MAX_COMBATANTS, 20_000)
"""Combatants, and entries in the log."""
_TURNS_PLAYED = 40

_EFFECTS = (
    Effect(name="Heartened", lasts="rounds", rounds=99, modifiers=(Modifier(on="attacks", amount=1),)),
    Effect(name="Warded", lasts="fight", modifiers=(Modifier(on="damage_taken", amount=-1),)),
    Effect(name="Shaken", modifiers=(Modifier(on="checks", amount=-1),)),
    Effect(name="Eager", lasts="rounds", rounds=20, modifiers=(Modifier(on="damage", amount=2),)),
    Effect(
        name="Thorns",
        lasts="rounds",
        rounds=50,
        triggers=(Trigger(on="is_hit", steps=(Damage(dice=parse_dice("2")),)),),
    ),
)


def sample(game: Game) -> Encounter:
    return encounter_file.load(encounter_file.sample_path(game))


def _tireless(combatant: Combatant) -> Combatant:
    body = [replace(place, hp=5000, max_hp=5000) for place in combatant.locations]
    return with_body(replace(combatant, hp=5000, max_hp=5000, initiative=None, effects=_EFFECTS), body)


def long_fight(game: Game, size: tuple[int, int], folder: Path) -> Path:
    """The sample's cast, copied, toughened and given five effects each, one with a trigger.

    They fight some turns, whose lines are repeated until the log is long enough.
    """
    path, (count, entries) = folder / f"{game.id}-{size[0]}.encounter", size
    if path.exists():
        return path
    random, encounter = Random(1), Encounter.new(game)

    def do(action: Action) -> Encounter:
        return perform(encounter, action, LoggingReferee(random))

    kinds = [_tireless(each) for each in sample(game).combatants if not each.schedule]
    cast = list(islice(cycle(kinds), count))
    encounter = do(partial(roster.add, recruits=cast))
    encounter = do(lifecycle.start)
    opening = len(encounter.log)
    for _ in range(_TURNS_PLAYED):
        attacker, target = encounter[encounter.active or 0], random.choice(encounter.combatants)
        plan = Plan(attacker, attacker.abilities[0], (target.id,), game.choices_type(), at_once=True)
        encounter = do(partial(interpreter.use, plan=plan))
        encounter = do(turns.next_turn)
    played = list(encounter.log)[opening:]
    log = encounter.log.extended(list(islice(cycle(played), max(0, entries - len(encounter.log)))))
    encounter_file.save(replace(encounter, log=log), path)
    return path
