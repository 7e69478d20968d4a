"""A whole combatant as text. docs/stat-blocks.md describes the form."""

from tracker.notation.stat_text.reader import Reading, read_combatants, read_text
from tracker.notation.stat_text.tokens import TextFault
from tracker.notation.stat_text.writer import write_combatant, write_combatants

__all__ = ["Reading", "TextFault", "read_combatants", "read_text", "write_combatant", "write_combatants"]
