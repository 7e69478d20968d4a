"""A game's own types, and what makes a combatant valid in them."""

from collections.abc import Iterable
from functools import cache, reduce
from operator import or_
from typing import Any

from msgspec.structs import replace

from tracker.errors import Refusal, quoted
from tracker.rules.ability import Ability, Action
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.hitpoints import MAX_LOCATIONS, with_body
from tracker.rules.vocabulary import MAX_NESTING, MAX_WRITTEN_STEPS, Step, steps_of, steps_within
from tracker.schema.fields import MAX_NUMBER
from tracker.schema.plain import from_plain, to_plain


@cache
def ability_types(game: Game) -> tuple[type[Ability], ...]:
    return (*game.attack_types, *game.action_types, Action)


@cache
def ability_type(game: Game) -> Any:
    return reduce(or_, ability_types(game))


@cache
def combatant_type(game: Game) -> Any:
    generic: Any = Combatant
    return generic[game.stats_type, ability_type(game), game.state_type]


def checked(game: Game, combatant: Combatant) -> Combatant:
    """As it would be after saving and opening, or else a Refusal."""
    return validate(game, from_plain(to_plain(combatant), combatant_type(game)))


def check_nesting(name: str, steps: Iterable[Step]) -> None:
    room, level = MAX_WRITTEN_STEPS, list(steps)
    for _ in range(MAX_NESTING):
        if not level:
            return
        if (room := room - len(level)) < 0:
            raise Refusal(f"{quoted(name)} has more than {MAX_WRITTEN_STEPS:,} steps")
        level = [inner for step in level for inner in steps_within(step)]
    if level:
        raise Refusal(f"{quoted(name)} has steps within steps more than {MAX_NESTING} deep")


def validate(game: Game, combatant: Combatant) -> Combatant:
    """Refuse what the types alone allow but no fight can lead to."""
    if combatant.schedule:
        combatant = replace(combatant, side="neutral", hp=1, max_hp=1, temp_hp=0, locations=(), group="")
    body = combatant.locations
    if combatant.down and (combatant.max_hp or body):
        raise Refusal("only one who has no hitpoints is marked Down; any other is down by its hitpoints")
    if not combatant.name.strip():
        raise Refusal("a combatant needs a name")
    for ability in combatant.abilities:
        check_nesting(ability.name, ability.every_step)
    for option in combatant.options:
        check_nesting(option.name, option.steps)
    for effect in (*combatant.traits, *combatant.effects):
        check_nesting(effect.name, steps_of(effect))
    if len({each.name for each in combatant.resources}) < len(combatant.resources):
        raise Refusal("two kinds of its points have the same name")
    if body and not game.anatomy:
        raise Refusal(f"{game.name} has no hit locations")
    if len(body) > MAX_LOCATIONS:
        raise Refusal(f"a body has at most {MAX_LOCATIONS} locations")
    if len({place.name.strip().casefold() for place in body}) < len(body):
        raise Refusal("two hit locations have the same name")
    for place in body:
        if place.hp > place.max_hp:
            raise Refusal(f"the {place.name} has hp {place.hp}, over its maximum of {place.max_hp}")
    if sum(place.max_hp for place in body) > MAX_NUMBER or sum(place.hp for place in body) < -MAX_NUMBER:
        raise Refusal(f"the hit locations add up to more than {MAX_NUMBER:,} hitpoints")
    if body:
        return with_body(combatant, body)
    if not 0 <= combatant.hp <= combatant.max_hp:
        raise Refusal(f"hp is {combatant.hp}, but hitpoints go from 0 to the maximum, {combatant.max_hp}")
    return combatant
