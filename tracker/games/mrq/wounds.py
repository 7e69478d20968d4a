"""RuneQuest's bodies, and what wounds to them do."""

from typing import Any

from msgspec.structs import replace

from tracker.games.mrq.attack import SUCCESSES, skill_roll
from tracker.games.mrq.stats import Awareness, Stats
from tracker.rules.combatant import Combatant
from tracker.rules.locations import Location
from tracker.rules.modifiers import Modifiers
from tracker.rules.referee import Referee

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
_GRAVE = ("minor", "serious", "major")


def humanoid(stats: Stats) -> tuple[Location, ...]:
    base = -(-(stats.con + stats.siz) // 5)
    return tuple(
        Location(name, max(1, base + more), max(1, base + more), stats.armor, up_to, vital)
        for name, up_to, more, vital in _HUMANOID
    )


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


def stay_conscious(character: Character, referee: Referee) -> Character:
    skill, label = character.stats.resilience, "Resilience to stay conscious"
    if skill_roll("resilience", label, character, skill, Modifiers(character), referee) in SUCCESSES:
        referee.announce("{} stays conscious", character)
        return character
    referee.announce("{} falls unconscious", character)
    return replace(character, state=Awareness(unconscious=True))


def announce_wounds(before: Character, after: Character, referee: Referee) -> None:
    for old, new in zip(before.locations, after.locations, strict=False):
        if new.hp <= 0 and new.hp < old.hp and new.wound != old.wound:
            useless = "" if new.vital or new.hp == 0 else ", which is useless"
            referee.announce("{} has a {} wound to the {}{}", after, new.wound, new.name, useless)


def status(character: Character) -> list[str]:
    if character.dead:
        return ["Dead"]
    state = ["Unconscious"] if character.state.unconscious else ["Down"] if is_down(character) else []
    return state + [f"{place.name} {place.wound}" for place in character.locations if place.wound in _GRAVE]
