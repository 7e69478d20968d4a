"""What wounds do in RuneQuest.

A location's hitpoints say how bad its wound is. The state keeps a `Wound` for what they cannot say: that it
was once worse, that it has had First Aid, and how long its bearer has to live.
"""

from typing import Any

from msgspec.structs import replace

from tracker.games.mrq.bodies import wound as by_hitpoints
from tracker.games.mrq.stats import Health, Stats, Wound
from tracker.rules.combatant import Combatant
from tracker.rules.locations import Location, find_location
from tracker.words import counted, same_word

Character = Combatant[Stats, Any, Health]


def rounds_to_live(stats: Stats, place: Location) -> int:
    rounds = stats.con + stats.usual_power
    return max(1, rounds // 2 if place.vital else rounds)


def _recorded(character: Character, place: Location) -> Wound | None:
    for each in character.state.wounds:
        if same_word(each.name, place.name):
            return each
    return None


def wound_at(character: Character, place: Location) -> Wound | None:
    """A serious or major one. It lasts until the location is back at 1."""
    if place.hp > 0:
        return None
    if (recorded := _recorded(character, place)) or place.hp == 0:
        return recorded
    if place.hp < -place.max_hp and not place.vital:
        return Wound(place.name, major=True, rounds=rounds_to_live(character.stats, place))
    return Wound(place.name)


def open_wounds(character: Character) -> list[tuple[Location, Wound]]:
    """Those that have had no First Aid."""
    return [
        (place, wound)
        for place in character.locations
        if place.hp <= 0 and (wound := wound_at(character, place)) and not wound.aided
    ]


def with_wound(character: Character, place: Location, wound: Wound | None) -> Character:
    others = [each for each in character.state.wounds if not same_word(each.name, place.name)]
    return replace(character, state=replace(character.state, wounds=(*others, *filter(None, [wound]))))


def worsened(before: Character, after: Character, place: Location, *, rolled: bool) -> Wound:
    """The wound after damage that leaves `place` below 0. `rolled` is whether vital ones go by the table."""
    was = find_location(before.locations, place.name)
    old = wound_at(before, was) if was else None
    major = bool(old and old.major) or (place.hp < -place.max_hp and (rolled or not place.vital))
    left = old.rounds if old and not old.aided else None
    return Wound(place.name, major, rounds=(left or rounds_to_live(after.stats, place)) if major else None)


def threatens(place: Location, wound: Wound) -> bool:
    """Whether it calls for Resilience to stay conscious."""
    return not wound.aided and (place.vital or wound.major)


def is_mortal(place: Location, wound: Wound) -> bool:
    """Whether it calls for Resilience to stay alive."""
    return not wound.aided and place.vital and wound.major


def is_useless(character: Character, place: Location) -> bool:
    return not place.vital and wound_at(character, place) is not None


def rounds_left(character: Character) -> int | None:
    """Until it bleeds to death."""
    return min((wound.rounds for _, wound in open_wounds(character) if wound.rounds), default=None)


def is_down(character: Character) -> bool:
    if character.dead or character.state.unconscious:
        return True
    if not character.locations:
        return character.at_zero or character.down
    for place in character.locations:
        if place.hp < 0 and place.vital and place.hp < -place.max_hp:
            # Only a wound that is played by the table is recorded as major.
            recorded = _recorded(character, place)
            if not (recorded and recorded.major):
                return True
    return False


def is_dying(character: Character) -> bool:
    return any([wound.rounds or is_mortal(place, wound) for place, wound in open_wounds(character)])  # noqa: C419


def recovered(character: Character) -> Character:
    """Without the wounds that have healed, and awake if nothing is left to keep it under."""
    state = character.state
    if not (state.wounds or state.unconscious):
        return character
    kept = [_recorded(character, place) for place in character.locations if place.hp <= 0]
    under = any(place.vital and place.hp < 0 for place in character.locations) or any(
        threatens(*each) for each in open_wounds(character)
    )
    return replace(character, state=Health(state.unconscious and under, tuple(filter(None, kept))))


def grade_of(character: Character, place: Location) -> str:
    wound, grade = wound_at(character, place), by_hitpoints(place)
    return grade if wound is None or grade == "major" else "major" if wound.major else "serious"


def status(character: Character) -> list[str]:
    if character.dead:
        return ["Dead"]
    words = ["Unconscious"] if character.state.unconscious else ["Down"] if is_down(character) else []
    if rounds := rounds_left(character):
        words.append(f"Dies in {counted(rounds, 'round')}")
    for place in character.locations:
        if place.hp <= 0:
            wound = wound_at(character, place)
            words.append(
                f"{place.name} {grade_of(character, place)}{', bandaged' * bool(wound and wound.aided)}"
            )
    return words
