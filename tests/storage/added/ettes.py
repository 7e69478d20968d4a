"""The fields that Ettes Eternal has gained since version 1, with the values that an old store gets."""

STATS = {"role": "character", "level": None, "size": "medium", "shield_size": "none", "flow": False}
STATS |= {"legendary_actions": 0, "legendary_resistances": 0}
STATE = {"suffered": [], "checked": False}
OPTIONS = {}
_ROLL = {"to_hit": 0, "edge": "none", "unerring": False}
ATTACKS = {"melee": _ROLL, "ranged": _ROLL, "spell": _ROLL | {"meets_armor": False}}
"""By kind."""
