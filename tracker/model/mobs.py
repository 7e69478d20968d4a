"""Folding groups into mobs, and unfolding them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model import groups, initiative
from tracker.model.draft import Draft
from tracker.model.naming import split_number
from tracker.rules.combatant import Combatant
from tracker.schema.fields import MAX_NAME


def fold(draft: Draft, ids: Iterable[int]) -> list[int]:
    """Their groups. If any of them has none, they all form one first. Returns all who are in those mobs."""
    if not (chosen := [draft[who] for who in ids if not draft[who].schedule]):
        raise Refusal("An event cannot be in a mob.")
    if not all(map(groups.key, chosen)):
        chosen = _grouped(draft, _with_namesakes(draft, chosen[0]) if len(chosen) == 1 else chosen)
    return _set_folded(draft, chosen, folded=True)


def unfold(draft: Draft, ids: Iterable[int]) -> list[int]:
    """Those whose shared turn is under way finish it one by one. Returns all who were in those mobs."""
    return _set_folded(draft, [draft[who] for who in ids], folded=False)


def _set_folded(draft: Draft, chosen: Sequence[Combatant], *, folded: bool) -> list[int]:
    by_key: dict[str, list[Combatant]] = {name: [] for name in map(groups.key, chosen) if name}
    for each in draft.combatants.values():
        by_key.get(groups.key(each), []).append(each)
    for members in by_key.values():
        if any(each.folded != folded for each in members):
            first, *others = [draft.put(replace(each, folded=folded)) for each in members]
            if folded and others:  # One who stepped in may stand apart.
                initiative.place_beside(draft, others, first, after=True)
            template = "|{} is folded into one row" if folded else "|{} is unfolded"
            draft.referee.announce(template, groups.title(members))
    return [each.id for members in by_key.values() for each in members]


def _stem(combatant: Combatant) -> str:
    return split_number(combatant.name)[0]


def _with_namesakes(draft: Draft, one: Combatant) -> list[Combatant]:
    alike = [
        each
        for each in draft.combatants.values()
        if each is not one and not (groups.key(each) or each.schedule)
        if (each.side, _stem(each)) == (one.side, _stem(one))
    ]
    if not alike:
        raise Refusal(f"{one} has no group and no namesakes. Select the rows that are to be one mob.")
    return [one, *alike]


def _grouped(draft: Draft, chosen: Sequence[Combatant]) -> list[Combatant]:
    """They join the first group that any of them is in, or else a new one."""
    name = next((each.group for each in chosen if groups.key(each)), "") or _new_name(draft, chosen)
    initiative.form_group(draft, [each.id for each in chosen if each.group != name], name)
    return [draft[each.id] for each in chosen]


def _new_name(draft: Draft, chosen: Sequence[Combatant]) -> str:
    """What most of them are called, unless another group has that name."""
    stem = Counter(map(_stem, chosen)).most_common(1)[0][0][: MAX_NAME - 10].strip()
    taken = set(map(groups.key, draft.combatants.values()))
    names = (stem if number == 1 else f"{stem} mob {number}" for number in count(1))
    return next(name for name in names if name.casefold() not in taken)
