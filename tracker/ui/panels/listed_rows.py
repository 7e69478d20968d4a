"""Who is in each row of the initiative list, and which members of a mob are picked."""

from collections.abc import Collection, Iterable
from operator import attrgetter

from tracker.model import groups
from tracker.model.encounter import Encounter
from tracker.rules.combatant import Combatant


class ListedRows:
    def __init__(self, encounter: Encounter) -> None:
        self._game, (first, mobs) = encounter.game, groups.heads(encounter.listed())
        self.first = first
        """One for each row: of a mob, the member that gives it its place."""
        self.row_of = {each.id: row for row, each in enumerate(first)}
        # By id, so that each member keeps its place in the row whatever befalls it.
        self.mobs = {self.row_of[head]: sorted(mob, key=attrgetter("id")) for head, mob in mobs.items()}
        """By row."""
        self.row_of.update((each.id, row) for row, mob in self.mobs.items() for each in mob)
        self.picked: frozenset[int] = frozenset()
        """Members of selected mobs, on whom alone a command falls."""

    def members(self, row: int) -> list[Combatant]:
        return self.mobs.get(row) or [self.first[row]]

    def is_mob(self, row: int) -> bool:
        return row in self.mobs

    def ids_in(self, row: int) -> set[int]:
        return {each.id for each in self.members(row)}

    def standing(self, row: int) -> list[Combatant]:
        """Or all, if none does."""
        members = self.members(row)
        return [each for each in members if not self._game.is_down(each)] or members

    def chosen(self, row: int, *, fallen: bool = False) -> list[Combatant]:
        """Whom a command falls on, if the row is selected."""
        members = self.members(row)
        if len(members) == 1:
            return members
        picked = [each for each in members if each.id in self.picked]
        return picked or (members if fallen else self.standing(row))

    def pick(self, row: int, members: Iterable[Combatant]) -> None:
        """None at all stands for the whole mob."""
        self.picked = self.picked - self.ids_in(row) | {each.id for each in members}

    def pick_among(self, ids: set[int]) -> None:
        """A mob of which these are only a part has them picked."""
        mobs = map(self.ids_in, filter(self.is_mob, {self.row_of[who] for who in ids}))
        self.picked = frozenset(who for mob in mobs if not mob <= ids for who in mob & ids)

    def keep_picks_in(self, rows: Collection[int]) -> None:
        self.picked = frozenset(who for who in self.picked if self.row_of.get(who) in rows)

    def next_pick(self, row: int, step: int, *, adding: bool) -> list[Combatant]:
        """One member further along, or none at all past either end."""
        mob = self.members(row)
        places = [place for place, each in enumerate(mob) if each.id in self.picked]
        place = (places[-1] + 1 if places else 0) if step > 0 else (places[0] if places else len(mob)) - 1
        return [mob[each] for each in sorted({*(places if adding else ()), place}) if 0 <= each < len(mob)]

    def shown(self, row: int, room: int) -> list[Combatant]:
        """So many of a mob's members, with the last one picked among them."""
        mob = self.members(row)
        if room >= len(mob):
            return mob
        last = next((place for place in reversed(range(len(mob))) if mob[place].id in self.picked), None)
        return self.standing(row)[:room] if last is None else mob[max(0, last + 1 - room) :][:room]

    def heads_a_group(self, row: int) -> bool:
        group = groups.key(self.first[row]) if row >= 0 else ""
        return bool(group) and (row == 0 or groups.key(self.first[row - 1]) != group)
