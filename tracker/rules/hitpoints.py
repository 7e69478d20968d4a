"""The arithmetic of hitpoints, in one pool or by location."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.dice.notation import D20
from tracker.rules.combatant import Combatant
from tracker.rules.locations import Location, location_at, location_named, worst_wounded
from tracker.rules.referee import Referee
from tracker.schema.fields import MAX_NUMBER

MAX_LOCATIONS = 40
# Low enough for any fight, and high enough that a body's sum stays within what a file may hold.
_LOWEST = -MAX_NUMBER // MAX_LOCATIONS


def with_body(combatant: Combatant, body: Sequence[Location]) -> Combatant:
    if not body:
        return replace(combatant, locations=(), hp=max(0, combatant.hp))
    hp = max_hp = 0
    for place in body:
        hp += place.hp
        max_hp += place.max_hp
    return replace(combatant, locations=tuple(body), hp=hp, max_hp=max_hp, max_hp_change=0)


def with_maximum_changed(combatant: Combatant, change: int) -> Combatant:
    """`change` is all that its effects now add. A body of locations has no total to change."""
    own = combatant.max_hp - combatant.max_hp_change
    maximum = min(max(1, own + change), MAX_NUMBER)
    if combatant.locations or not combatant.max_hp:
        return combatant
    if maximum == combatant.max_hp and change == combatant.max_hp_change:
        return combatant
    change = maximum - own if change else 0
    return replace(combatant, max_hp=maximum, max_hp_change=change, hp=min(combatant.hp, maximum))


def damaged(combatant: Combatant, amount: int, location: str = "") -> Combatant:
    if combatant.temp_hp:
        absorbed = min(combatant.temp_hp, amount)
        combatant = replace(combatant, temp_hp=combatant.temp_hp - absorbed)
        amount -= absorbed
    if not amount:
        return combatant
    if not combatant.locations:
        return replace(combatant, hp=max(0, combatant.hp - amount))
    place = location_named(combatant.locations, location)
    return _with_place(combatant, place, max(min(_LOWEST, place.hp), place.hp - amount))


def healed(combatant: Combatant, amount: int, location: str = "") -> Combatant:
    if not combatant.locations:
        return replace(combatant, hp=min(combatant.max_hp, combatant.hp + amount))
    place = location_named(combatant.locations, location)
    return _with_place(combatant, place, min(place.max_hp, place.hp + amount))


def _with_place(combatant: Combatant, place: Location, hp: int) -> Combatant:
    body = tuple([replace(place, hp=hp) if each is place else each for each in combatant.locations])
    return replace(combatant, locations=body, hp=combatant.hp + hp - place.hp)


def place_struck(target: Combatant, chosen: str, by: Combatant, referee: Referee) -> str:
    """The chosen location, or else a rolled one. Empty for a single pool."""
    body = target.locations
    if not body:
        return ""
    if chosen:
        return location_named(body, chosen).name
    roll = referee.check("location", "Hit location", D20, by, lambda face: location_at(body, face).name)
    name = location_at(body, roll.total).name
    referee.note("Location: {}, the {}.", roll, name)
    return name


def place_healed(target: Combatant, chosen: str) -> str:
    body = target.locations
    return (location_named(body, chosen) if chosen else worst_wounded(body)).name if body else ""


def health(combatant: Combatant) -> float:
    """From 1 when unhurt down to 0. A body is judged by its gravest wound, and never by its sum."""
    if not combatant.locations:
        return combatant.hp / combatant.max_hp if combatant.max_hp else 1
    return max(0, min(map(_health_left_by, combatant.locations)))


def _health_left_by(place: Location) -> float:
    """A limb leaves half at 0, and a quarter at minus its maximum."""
    share = place.hp / place.max_hp
    return share if place.vital else 0.5 + share / (2 if share > 0 else 4)


def gravest_wounds(combatant: Combatant) -> list[Location]:
    """The locations that are hurt, the one that sets its `health` first."""
    return sorted((place for place in combatant.locations if place.hp < place.max_hp), key=_health_left_by)


def title(combatant: Combatant) -> str:
    """The heading for `in_figures`."""
    return "When" if combatant.schedule else "Body" if combatant.locations else "Hitpoints"


def in_figures(combatant: Combatant) -> str:
    """Such as “29/40 +5”. A body has its gravest wound, such as “head -2/6”, or is “unhurt”."""
    if combatant.schedule:
        return str(combatant.schedule)
    if not combatant.max_hp:
        return f"+{combatant.temp_hp}" if combatant.temp_hp else "–"
    text = f"{combatant.hp}/{combatant.max_hp}"
    if combatant.locations:
        wounds = gravest_wounds(combatant)
        text = wounds[0].in_figures if wounds else "unhurt"
    return f"{text} +{combatant.temp_hp}" if combatant.temp_hp else text


def change(before: Combatant, after: Combatant, location: str = "") -> str:
    """Such as “40 → 29” or “chest 7 → 2”. With no `location`, a body has each one that changed."""
    text = f"{before.hp} → {after.hp}" if after.max_hp else "it has no hitpoints"
    if location:
        old, new = (location_named(each.locations, location).hp for each in (before, after))
        text = f"{location} {old} → {new}"
    elif after.locations:
        was = {place.name: place.hp for place in before.locations}
        changed = [place for place in after.locations if was.get(place.name, place.hp) != place.hp]
        text = ", ".join(f"{place.name} {was[place.name]} → {place.hp}" for place in changed) or "no change"
    return (
        text if before.temp_hp == after.temp_hp else f"{text}, temporary {before.temp_hp} → {after.temp_hp}"
    )
