"""A game's own types, and what makes a combatant valid in them."""

from functools import cache, reduce
from operator import or_
from typing import Any

from tracker.errors import Refusal
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.hitpoints import MAX_LOCATIONS, with_body
from tracker.schema.fields import MAX_NUMBER
from tracker.schema.plain import from_plain, to_plain


@cache
def attack_type(game: Game) -> Any:
    return reduce(or_, game.attack_types)


@cache
def combatant_type(game: Game) -> Any:
    generic: Any = Combatant
    return generic[game.stats_type, attack_type(game), game.state_type]


def checked(game: Game, combatant: Combatant) -> Combatant:
    """As it would be after saving and opening, or else a Refusal."""
    return validate(game, from_plain(to_plain(combatant), combatant_type(game)))


def validate(game: Game, combatant: Combatant) -> Combatant:
    """Refuse what the types alone allow but no fight can lead to."""
    body = combatant.locations
    if not combatant.name.strip():
        raise Refusal("a combatant needs a name")
    if body and not game.has_locations:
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
