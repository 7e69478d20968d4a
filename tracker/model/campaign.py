"""A campaign: its encounters in order, and which of them has the party.

The party lives in one encounter at a time, the holder, so that play changes it with no second mechanism.
"""

from collections import Counter
from itertools import count
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model import party
from tracker.model.encounter import Count, Encounter
from tracker.schema.fields import Block, Name
from tracker.words import counted

BETWEEN_FIGHTS = 0
"""The key of the encounter in which the party is seen between fights. It is never started."""
MAX_ENCOUNTERS = 1000
Key = Annotated[int, Meta(ge=0, le=10**9)]
Stage = Literal["prepared", "running", "over"]
_FOES_NAMED = 4


class Listing(Block, frozen=True):
    """What is known of an encounter without opening it."""

    key: Key
    title: Name
    stage: Stage = "prepared"
    about: str = ""
    removed: bool = False


def stage_of(encounter: Encounter) -> Stage:
    return "running" if encounter.round else "over" if encounter.opening else "prepared"


def _foes(encounter: Encounter) -> str:
    everyone = encounter.opening or encounter.combatants
    kinds = Counter(each.base_name or each.name for each in everyone if each.side == "foes")
    named = [name if many == 1 else f"{name} ×{many}" for name, many in kinds.most_common(_FOES_NAMED)]
    rest = len(kinds) - len(named)
    return ", ".join(named + [counted(rest, "other")] * bool(rest))


def listing_of(key: int, encounter: Encounter) -> Listing:
    return Listing(key, encounter.title, stage_of(encounter), _foes(encounter))


class Campaign(Block, kw_only=True, frozen=True):
    id: Name
    """The same on every laptop that it is taken to."""
    name: Name
    encounters: Annotated[tuple[Listing, ...], Meta(max_length=MAX_ENCOUNTERS)]
    open: Key = BETWEEN_FIGHTS
    holder: Key = BETWEEN_FIGHTS
    arrivals: Count = 0
    """Those of the holder as the party came to it."""
    last_fight: Key = BETWEEN_FIGHTS
    """The latest that the party has fought in."""
    touched: Annotated[float, Meta(ge=0, le=2**35)] = 0
    removed: bool = False

    def __getitem__(self, key: int) -> Listing:
        return next(each for each in self.encounters if each.key == key)

    @property
    def fights(self) -> list[Listing]:
        return [each for each in self.encounters if each.key != BETWEEN_FIGHTS and not each.removed]

    @property
    def next_fight(self) -> Listing | None:
        """The first that is prepared, or from a prepared one, the one after it."""
        prepared = [each for each in self.fights if each.stage == "prepared"]
        place = next((place for place, each in enumerate(prepared, start=1) if each.key == self.open), 0)
        return next(iter(prepared[place:]), None)

    @property
    def unfinished(self) -> Listing | None:
        """The fight that the party is in the middle of."""
        holder = self[self.holder]
        return holder if holder.stage == "running" and not holder.removed else None

    def unused_title(self) -> str:
        taken = {each.title for each in self.encounters}
        titles = (f"Fight {number}" for number in count(len(self.fights) + 1))
        return next(title for title in titles if title not in taken)

    def is_held_by(self, encounter: Encounter) -> bool:
        """Of the open encounter. Undo may have taken it back to before the party came."""
        return self.open == self.holder and encounter.arrivals == self.arrivals

    def held_by(self, key: int, encounter: Encounter) -> "Campaign":
        return replace(self, holder=key, arrivals=encounter.arrivals)

    def with_listing(self, listing: Listing) -> "Campaign":
        """In place of the one that has its key, or at the end."""
        by_key = {each.key: each for each in self.encounters} | {listing.key: listing}
        return replace(self, encounters=tuple(by_key.values()))

    def showing(self, key: int, encounter: Encounter) -> "Campaign":
        """With the listing of this encounter up to date."""
        return self.with_listing(replace(listing_of(key, encounter), removed=self[key].removed))

    def with_moved(self, key: int, by: Literal[-1, 1]) -> "Campaign":
        """It changes places with its neighbour among the fights."""
        keys = [each.key for each in self.fights]
        if key not in keys or not 0 <= (place := keys.index(key) + by) < len(keys):
            return self
        swapped = {key: self[keys[place]], keys[place]: self[key]}
        return replace(self, encounters=tuple(swapped.get(each.key, each) for each in self.encounters))

    def with_its_members(self, before: Encounter, after: Encounter) -> Encounter:
        """The open encounter after an action, with the party's newcomers and leavers marked as such."""
        if self.open == BETWEEN_FIGHTS and after.round:
            raise Refusal("A fight cannot be run between fights.")
        if not self.is_held_by(after):
            return after
        after = party.enrolled(party.following_sides(before, after))
        return party.with_the_benched_gone(after) if self.open == BETWEEN_FIGHTS else after
