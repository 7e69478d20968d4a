"""Hit locations: parts of a body with their own hitpoints and armour."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, ClassVar, NamedTuple

from tracker.errors import Refusal, quoted
from tracker.schema.fields import Block, label, number, words
from tracker.words import listed, same_word


class Location(Block, frozen=True):
    title: ClassVar[str] = "Location"

    name: Annotated[str, words("Name", required=True)] = "tail"
    hp: Annotated[int, number("Hitpoints")] = 4
    max_hp: Annotated[int, number("Maximum", low=1)] = 4
    armor: Annotated[int, number("Armour")] = 0
    up_to: Annotated[
        int, number("d20 up to", hint="The highest d20 roll that strikes it", low=1, high=20)
    ] = 20
    vital: Annotated[bool, label("Vital", hint="Like a head, chest or abdomen; not a limb")] = False

    @property
    def in_figures(self) -> str:
        return f"{self.name} {self.hp}/{self.max_hp}"

    def __str__(self) -> str:
        return f"{self.in_figures}, armour {self.armor}, d20 up to {self.up_to}"


Body = tuple[Location, ...]


class Anatomy(NamedTuple):
    """What a game with hit locations says of bodies."""

    templates: Mapping[str, Callable[[Any], Body]]
    """By name, each making a body for a stat block. The first is the usual one."""
    single_pool: Callable[[Any], int]
    """The hitpoints of one who gives up its locations."""
    made_from: tuple[str, ...]
    """The stats that hitpoints are worked out from."""
    armor_stat: str
    """The armour of a single pool, which a template gives to every location."""
    wound: Callable[[Location], str]
    """Unhurt, hurt, minor, serious or major."""

    @property
    def single_pool_stats(self) -> tuple[str, ...]:
        """The stats that mean nothing once a combatant has locations."""
        return (self.armor_stat,)

    def standard(self, stats: Any) -> Body:
        return next(iter(self.templates.values()))(stats)

    def template_named(self, start: str) -> str | None:
        """The only template whose name starts so, whatever the case and hyphens."""
        wanted = _letters(start)
        found = [name for name in self.templates if wanted and _letters(name).startswith(wanted)]
        return found[0] if len(found) == 1 else None


def _letters(text: str) -> str:
    return "".join(text.casefold().replace("-", " ").split())


def location_at(body: Body, face: int) -> Location:
    """The place that a d20 strikes. The highest place takes any faces left over, so a table has no gaps."""
    struck = None
    for place in body:
        if face <= place.up_to and (struck is None or place.up_to < struck.up_to):
            struck = place
    return struck or max(body, key=lambda place: place.up_to)


def find_location(body: Body, name: str) -> Location | None:
    for place in body:  # The exact name is by far the usual case, and much quicker.
        if place.name == name:
            return place
    return next((place for place in body if same_word(place.name, name)), None)


def location_named(body: Body, name: str) -> Location:
    if place := find_location(body, name):
        return place
    raise Refusal(f"There is no location {quoted(name)}, only {listed([place.name for place in body])}.")


def worst_wounded(body: Body) -> Location:
    return min(body, key=lambda place: place.hp / place.max_hp)


def faces_striking(body: Body) -> dict[str, list[int]]:
    """By location. One that shares its `up_to` with an earlier one has none."""
    faces: dict[str, list[int]] = {place.name: [] for place in body}
    for face in range(1, 21) if body else ():
        faces[location_at(body, face).name].append(face)
    return faces
