"""Changing a body without losing its wounds or what the GM made of it.

A body does not record its template. It is known by the names of its locations.
"""

from collections import Counter
from itertools import count
from typing import Any

from msgspec.structs import replace

from tracker.rules import hitpoints
from tracker.rules.combatant import Combatant
from tracker.rules.locations import Anatomy, Body, Location, faces_striking, find_location


def template_of(anatomy: Anatomy, body: Body, stats: Any) -> str | None:
    """The nearest, if it has more locations in common with the body than not."""
    names = {place.name.casefold() for place in body}

    def likeness(template: str) -> float:
        theirs = {place.name for place in anatomy.templates[template](stats)}
        return len(names & theirs) / len(names | theirs)

    nearest = max(anatomy.templates, key=likeness)
    return nearest if likeness(nearest) > 0.5 else None


def _unedited(anatomy: Anatomy, body: Body, stats: Any) -> Body:
    template = template_of(anatomy, body, stats)
    return anatomy.templates[template](stats) if template else ()


def usual_armor(body: Body) -> int:
    return Counter(place.armor for place in body).most_common(1)[0][0]


def with_maximum(place: Location, maximum: int) -> Location:
    """The damage that it has taken stays."""
    return replace(place, hp=place.hp + maximum - place.max_hp, max_hp=maximum)


def resized(anatomy: Anatomy, body: Body, old_stats: Any, new_stats: Any) -> Body:
    """A maximum follows the stats unless the GM has set another."""
    old, new = _unedited(anatomy, body, old_stats), _unedited(anatomy, body, new_stats)

    def following(place: Location) -> Location:
        was, now = find_location(old, place.name), find_location(new, place.name)
        return with_maximum(place, now.max_hp) if was and now and was.max_hp == place.max_hp else place

    return tuple(map(following, body))


def own_marks(anatomy: Anatomy, combatant: Combatant) -> dict[str, str]:
    """The locations that no template could give back, each with the reason."""
    body, marks = combatant.locations, {}
    unedited = _unedited(anatomy, body, combatant.stats)
    for place in body:
        usual = find_location(unedited, place.name)
        if place.hp < place.max_hp:
            marks[place.name] = "wounded"
        elif usual is None:
            marks[place.name] = "your own"
        elif (place.max_hp, place.vital, place.armor) != (usual.max_hp, usual.vital, usual_armor(body)):
            marks[place.name] = "edited"
    return marks


def has_own_table(anatomy: Anatomy, combatant: Combatant) -> bool:
    body = combatant.locations
    return faces_striking(body) != faces_striking(_unedited(anatomy, body, combatant.stats))


def with_template(anatomy: Anatomy, combatant: Combatant, template: str) -> Body:
    """A location that both bodies have stays as it is, but for its place on the d20.

    What a single pool has lost, each location loses in proportion.
    """
    old, new = combatant.locations, anatomy.templates[template](combatant.stats)
    if not combatant.max_hp:
        return new
    if not old:
        return tuple(replace(place, hp=place.max_hp * combatant.hp // combatant.max_hp) for place in new)
    unedited = _unedited(anatomy, old, combatant.stats)

    def carried_over(place: Location) -> Location:
        was, usual = find_location(old, place.name), find_location(unedited, place.name)
        if was is None:
            return replace(place, armor=usual_armor(old))
        was = replace(was, up_to=place.up_to)
        return with_maximum(was, place.max_hp) if usual and usual.max_hp == was.max_hp else was

    return tuple(map(carried_over, new))


def with_usual_hitpoints(anatomy: Anatomy, combatant: Combatant) -> Body:
    """Each maximum as its template has it, even those that the GM has set."""
    unedited = _unedited(anatomy, combatant.locations, combatant.stats)
    return tuple(
        with_maximum(place, (find_location(unedited, place.name) or place).max_hp)
        for place in combatant.locations
    )


def as_single_pool(anatomy: Anatomy, combatant: Combatant, *, down: bool) -> dict[str, Any]:
    """The fields that change. The pool is as full as the body was healthy."""
    maximum = anatomy.single_pool(combatant.stats)
    hp = 0 if down else max(1, int(maximum * hitpoints.health(combatant)))
    stats = replace(combatant.stats, **{anatomy.armor_stat: usual_armor(combatant.locations)})
    return {"locations": (), "hp": hp, "max_hp": maximum, "stats": stats}


def with_new_location(body: Body) -> Body:
    """It comes last, and takes one face of the d20 from the location that has most."""
    faces = faces_striking(body)
    widest = max(body, key=lambda place: len(faces[place.name]))
    names = (f"location {number}" if number > 1 else "location" for number in count(1))
    name = next(name for name in names if not find_location(body, name))
    hp, last = min(place.max_hp for place in body), faces[widest.name][-1]
    if len(faces[widest.name]) > 1:
        body = tuple(replace(place, up_to=last - 1) if place is widest else place for place in body)
    return (*body, Location(name, hp, hp, usual_armor(body), last))


def without(body: Body, gone: Location) -> Body:
    """Its faces of the d20 go to the next location up, or else to the highest."""
    rest = [place for place in body if place is not gone]
    highest = max(rest, key=lambda place: place.up_to)
    return tuple(
        replace(place, up_to=max(place.up_to, gone.up_to)) if place is highest else place for place in rest
    )
