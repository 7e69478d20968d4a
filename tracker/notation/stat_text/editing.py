"""Changing a combatant of an encounter to what a text says of it."""

from typing import Any

from tracker.model import effects, roster
from tracker.model.draft import Draft
from tracker.notation.stat_text.reader import read_combatants
from tracker.notation.stat_text.writer import write_combatant
from tracker.rules import points
from tracker.rules.combatant import Combatant

_HITPOINTS = ("hp", "max_hp", "max_hp_change")


def edit(draft: Draft, who: int, edited: Combatant) -> None:
    """`edited` was read from text. What no text says, like its place in the order, stays as it is."""
    game, original = draft.game, draft[who]
    (before,) = read_combatants(game, write_combatant(game, original))
    changes: dict[str, Any] = {
        name: getattr(edited, name)
        for name in Combatant.__struct_fields__
        if name != "effects" and getattr(edited, name) != getattr(before, name)
    }
    if changes.keys() & {*_HITPOINTS, "locations"}:
        changes |= {name: getattr(edited, name) for name in _HITPOINTS}
    if "spent" in changes:
        written = {pool.key for each in (original, edited) for pool in points.pools(game, each)}
        changes["spent"] = {
            key: each for key, each in original.spent.items() if key not in written
        } | edited.spent
    # The dead can be given nothing.
    if original.dead and not edited.dead:
        roster.edit(draft, who, dead=changes.pop("dead"))
    _edit_effects(draft, who, before, edited)
    if changes:
        roster.edit(draft, who, **changes)


def _edit_effects(draft: Draft, who: int, before: Combatant, edited: Combatant) -> None:
    for old in before.effects:
        if not effects.borne_like(edited, old) and (borne := effects.borne_like(draft[who], old)):
            effects.remove(draft, who, borne)
    for new in edited.effects:
        if (was := effects.borne_like(before, new)) is None:
            effects.give(draft, [who], new)
        elif was != new:
            effects.edit(draft, who, was, new)
