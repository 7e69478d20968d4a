"""What to write in place of wordings that are natural, but that the vocabulary cannot take as they are."""

import re

from tracker.notation.stat_text.tokens import Line

_HINTS = {
    r"(for|or) half\b|half( damage)?$": (
        "Put the damage in the save: Agility or 4d6 fire else half. "
        "For an attack, give its dice again: on a miss, 2d6 fire halved."
    ),
    r"for \S+ turns?$": "Count rounds, or name the turn: for 1 round; until its next turn ends.",
    r"(for|until)\b": "An ending reads like: for 3 rounds; for 1 use; until its next turn ends.",
    r"ignor(es?|ing) (all |any )?armor": "Say how much: ignores 2 armour. A step may be: 1d4 past armour.",
    r"(against|vs|versus)\b": "Only a condition can be named: +2 damage against a target with Prone.",
    r"(\S+ )?(save|check) ends$": "End the effect with “until it saves with” and the skill.",
    r"resists? \D+$": "Say how much: resists 5 fire.",
    r"damage (reduction|resistance)$": "To take less damage, write: resists 2 damage.",
    r"(hitpoints|hit points|hp|health)$": (
        "Hitpoints change by: heals 5; 5 damage past armour; 5 temporary hitpoints; +5 maximum hitpoints."
    ),
    r"crit(ical)?( damage)?$": "For more damage on a critical, write: on a critical, 2 damage.",
    r"crit(ical)?(s| hits?)$": 'If the GM must apply it, write: when it is hit, reminds "No criticals."',
}


def hint_at(line: Line, place: int, end: int | None = None) -> str:
    """For these tokens, or else those up to the end of the item. Most words have none."""
    words = " ".join(each.key for each in line.tokens[place : end or line.item_end(place)])
    return next((hint for pattern, hint in _HINTS.items() if re.match(pattern, words)), "")
