"""How long the odds take, as the attack dialog asks for them."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from benchmarks.engine import processor_seconds
from benchmarks.scenes import sample
from tracker.analysis.ability_odds import by_reaction, question_for
from tracker.dice.distribution import ways
from tracker.dice.notation import D20, parse_dice
from tracker.games.catalogue import GAMES
from tracker.model.encounter import Encounter
from tracker.model.plans import Plan
from tracker.rules.ability import Ability, Action
from tracker.rules.attack import Attack
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.vocabulary import Damage, Effect, Give, Save, Use
from tracker.storage.library_entry import starter_entries

_TARGET_MS = 50
_MORE_PARTS = tuple(
    Damage(dice=parse_dice(dice), type=kind)
    for dice, kind in (("2d6", "fire"), ("1d8", "cold"), ("2d4", "magic"))
)
_ASLEEP, _BLAST = Give(effect=Effect(name="Asleep")), Damage(dice=parse_dice("8d6"), type="fire")


def _time(
    game: Game, user: Combatant, ability: Ability, target: Combatant, tries: int = 1
) -> tuple[float, bool]:
    """The least of the tries in milliseconds, and whether the odds were exact."""
    user, target = replace(user, id=1), replace(target, id=2)
    encounter = replace(Encounter.new(game), combatants=(user, target))
    question = question_for(encounter, Plan(user, ability, (2,), game.choices_type()), {})
    estimates: list[bool] = []

    def work() -> None:
        estimates.extend(bool(each.samples) for each in by_reaction(question).values())

    def from_scratch() -> float:
        if tries > 1:
            ways.cache_clear()
        return processor_seconds(work)

    return 1000 * min(from_scratch() for _ in range(tries)), not any(estimates)


def _stock(game: Game) -> str:
    stock, cast = starter_entries(game), sample(game).combatants
    everyone = [*cast, *(each.combatant for each in stock if each.combatant)]
    armed = [(each, ability) for each in everyone for ability in each.abilities]
    armed += [(cast[0], each.attack) for each in stock if each.attack]
    found = [_time(game, user, ability, target) for user, ability in armed for target in cast]
    times = sorted(time for time, _ in found)
    return (
        f"{game.id}, {len(times)} pairs of ability and target: median {median(times):.1f} ms, "
        f"95th percentile {times[len(times) * 95 // 100]:.0f} ms, slowest {times[-1]:.0f} ms; "
        f"{sum(not exact for _, exact in found)} estimated"
    )


def _shapes(game: Game) -> Iterator[tuple[str, float, bool]]:
    """With the sample's first weapon, on each of its foes: the slowest."""
    cast = sample(game).combatants
    user, weapon = next(
        (each, replace(attack, on_hit=(), on_critical=(), on_miss=()))
        for each in cast
        for attack in each.abilities
        if each.side == "party" and type(attack) is game.attack_types[0]
    )
    assert isinstance(weapon, Attack)
    user = replace(user, abilities=(weapon,))
    shapes = {
        "four damage parts": replace(weapon, on_hit=_MORE_PARTS),
        "a save on a hit": replace(weapon, on_hit=(Save(on_failure=(_ASLEEP,)),)),
        "8d6, half on a save": Action(
            steps=(Save(on_failure=(_BLAST, _ASLEEP), on_success=(replace(_BLAST, half=True),)),)
        ),
        "three attacks": Action(steps=(Use(ability=weapon.name, times=3),)),
    }
    foes = {repr(each.stats): each for each in cast if each.side == "foes"}.values()
    for name, ability in shapes.items():
        yield name, *max(_time(game, user, ability, foe, tries=3) for foe in foes)


def odds(folder: Path) -> Iterator[str]:
    yield f"processor time; loading icepool, once: {1000 * processor_seconds(partial(ways, D20)):.0f} ms"
    slowest = 0.0
    for game in (GAMES["qod"], GAMES["ettes"], GAMES["mrq"]):
        yield _stock(game)
        for name, time, exact in _shapes(game):
            yield f"{game.id}, {name}: {time:.0f} ms{'' if exact else ', an estimate'}"
            slowest = max(slowest, time) if name == "four damage parts" else slowest
    if slowest >= _TARGET_MS:
        sys.exit(f"The odds of four damage parts took {slowest:.0f} ms, and may take {_TARGET_MS}.")
