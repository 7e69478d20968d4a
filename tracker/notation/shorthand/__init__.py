"""What the GM types in a hurry: `og -12`, `gob2 prone 3r`, `maren uses sword on ogre with attack=60`."""

from tracker.notation.shorthand.conditions import condition_names
from tracker.notation.shorthand.lines import command_for

__all__ = ["command_for", "condition_names"]
