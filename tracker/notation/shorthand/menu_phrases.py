"""The menu commands that need no window, and the words that always mean them."""

import re

PHRASES = {
    "undo": ("undo",),
    "redo": ("redo",),
    "start": ("start the fight", "start", "start fight"),
    "next_turn": ("next turn", "next"),
    "delay": ("delay the turn", "delay"),
    "step_in": ("step back in", "step in"),
    "reroll": ("roll all initiative again",),
    "finish": ("end the fight", "end fight"),
    "reset": ("reset to the start", "reset"),
    "rest_short": ("rest short", "short rest"),
    "rest_long": ("rest long", "long rest"),
    "move_up": ("move up",),
    "move_down": ("move down",),
    "hide": ("hide from the players or reveal",),
    "kill": ("mark dead or alive",),
    "duplicate": ("duplicate",),
    "remove": ("remove",),
}
"""By the id of the command. The first is its title in the menu."""
_IDS = {phrase: command for command, phrases in PHRASES.items() for phrase in phrases}


def command_phrased(text: str) -> str | None:
    return _IDS.get(" ".join(re.sub("[:,]", " ", text).casefold().split()))
