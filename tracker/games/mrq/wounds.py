"""What wounds do in RuneQuest."""

from typing import Any

from msgspec.structs import replace

from tracker.games.mrq.bodies import wound
from tracker.games.mrq.checks import SUCCESSES, skill_roll
from tracker.games.mrq.stats import Awareness, Stats
from tracker.rules.combatant import Combatant
from tracker.rules.effective import Effective
from tracker.rules.locations import find_location
from tracker.rules.referee import Referee
from tracker.rules.rolls import RollModifiers

Character = Combatant[Stats, Any, Awareness]


def is_down(character: Character) -> bool:
    if character.dead or character.state.unconscious:
        return True
    if not character.locations:
        return character.hp <= 0
    for place in character.locations:  # noqa: SIM110 - a generator doubles the cost of this hot path
        if place.hp < 0 and place.vital and place.hp < -place.max_hp:
            return True
    return False


def is_fading(character: Character) -> bool:
    return any([place.hp < 0 and place.vital for place in character.locations])  # noqa: C419 - as above


def stay_conscious(view: Effective[Stats], referee: Referee) -> Character:
    character, modifiers = (
        view.combatant,
        RollModifiers("resilience", view, referee).own("checks", "Resilience"),
    )
    if skill_roll("Resilience to stay conscious", view.stats.resilience, modifiers)[0] in SUCCESSES:
        referee.announce("{} stays conscious", character)
        return character
    referee.announce("{} falls unconscious", character)
    return replace(character, state=Awareness(unconscious=True))


def announce_wounds(before: Character, after: Character, referee: Referee) -> None:
    for new in after.locations:
        old = find_location(before.locations, new.name) if new.hp <= 0 else None
        if old and new.hp < old.hp and wound(new) != wound(old):
            useless = "" if new.vital or new.hp == 0 else ", which is useless"
            referee.announce("{} has a {} wound to the {}{}", after, wound(new), new.name, useless)


def status(character: Character) -> list[str]:
    if character.dead:
        return ["Dead"]
    state = ["Unconscious"] if character.state.unconscious else ["Down"] if is_down(character) else []
    return state + [f"{place.name} {wound(place)}" for place in character.locations if place.hp <= 0]
