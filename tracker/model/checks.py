"""Rolls and notes that change nothing but the log."""

from msgspec.structs import replace

from tracker.dice.notation import Dice
from tracker.errors import Refusal
from tracker.model.draft import Draft
from tracker.model.harm import THE_GM
from tracker.rules.checks import Check
from tracker.rules.combatant import MAX_RECOVERY
from tracker.schema.fields import MAX_NOTES
from tracker.schema.plain import from_plain


def make_check(draft: Draft, who: int, check: Check) -> None:
    combatant = draft[who]
    result = draft.game.make_check(combatant, check, draft.referee)
    if check.segments and draft.order.timeline and combatant.due and not combatant.group:
        draft.referee.note("It takes {} segments.", check.segments)
        if who == draft.active and not draft.power:
            draft.put(replace(combatant, saving=min(combatant.saving + check.segments, MAX_RECOVERY)))
        else:
            draft.put(replace(combatant, due=draft.order.postponed(combatant.due, check.segments)))
    draft.referee.announce(
        "{} rolls {}: {}" if combatant.side == "party" else "|{} rolls {}: {}", combatant, check.name, result
    )


def roll_dice(draft: Draft, dice: Dice) -> None:
    draft.referee.announce("|Rolled {}", draft.referee.roll("free", "Roll", dice, THE_GM))


def write_note(draft: Draft, text: str) -> None:
    if not 0 < len(text.strip()) <= MAX_NOTES:
        raise Refusal(f"A note has 1 to {MAX_NOTES:,} characters.")
    draft.referee.annotate(kind="note")
    draft.referee.announce("|{}", from_plain(text.strip(), str))
