"""Rolls and notes that change nothing but the log."""

from msgspec.structs import replace

from tracker.dice.notation import Dice
from tracker.errors import Refusal
from tracker.model.fight import Fight
from tracker.model.harm import THE_GM
from tracker.rules.checks import Check
from tracker.rules.combatant import MAX_RECOVERY
from tracker.schema.fields import MAX_NOTES
from tracker.schema.plain import from_plain


def make_check(fight: Fight, who: int, check: Check) -> None:
    combatant = fight[who]
    result = fight.game.make_check(combatant, check, fight.referee)
    if check.segments and fight.order.timeline and combatant.due and not combatant.group:
        fight.referee.note("It takes {} segments.", check.segments)
        if who == fight.active and not fight.power:
            fight.put(replace(combatant, saving=min(combatant.saving + check.segments, MAX_RECOVERY)))
        else:
            fight.put(replace(combatant, due=fight.order.postponed(combatant.due, check.segments)))
    fight.referee.announce(
        "{} rolls {}: {}" if combatant.side == "party" else "|{} rolls {}: {}", combatant, check.name, result
    )


def roll_dice(fight: Fight, dice: Dice) -> None:
    fight.referee.announce("|Rolled {}", fight.referee.roll("free", "Roll", dice, THE_GM))


def write_note(fight: Fight, text: str) -> None:
    if not 0 < len(text.strip()) <= MAX_NOTES:
        raise Refusal(f"A note has 1 to {MAX_NOTES:,} characters.")
    fight.referee.file_as(kind="note")
    fight.referee.announce("|{}", from_plain(text.strip(), str))
