"""RuneQuest's bodies, and what wounds to them do."""

from typing import Any

from msgspec.structs import replace

from tracker.games.mrq.checks import SUCCESSES, skill_roll
from tracker.games.mrq.stats import Awareness, Stats
from tracker.rules.combatant import Combatant
from tracker.rules.effective import Effective
from tracker.rules.locations import Anatomy, Location, find_location
from tracker.rules.referee import Referee
from tracker.rules.rolls import RollModifiers

Character = Combatant[Stats, Any, Awareness]

# Name, the highest d20 that strikes it, hitpoints beyond the base, and whether it is vital.
_HUMANOID = (
    ("right leg", 3, 0, False),
    ("left leg", 6, 0, False),
    ("abdomen", 9, 1, True),
    ("chest", 12, 2, True),
    ("right arm", 15, -1, False),
    ("left arm", 18, -1, False),
    ("head", 20, 0, True),
)


def humanoid(stats: Stats) -> tuple[Location, ...]:
    base = -(-(stats.con + stats.siz) // 5)
    return tuple(
        Location(name, max(1, base + more), max(1, base + more), stats.armor, up_to, vital)
        for name, up_to, more, vital in _HUMANOID
    )


def wound(place: Location) -> str:
    if place.hp > 0:
        return "unhurt" if place.hp >= place.max_hp else "hurt"
    if place.hp == 0:
        return "minor"
    return "major" if place.hp < -place.max_hp else "serious"


ANATOMY = Anatomy(humanoid, ("con", "siz"), ("armor",), wound)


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
