"""The fields that Quest of Destiny has gained since version 1, with the values that an old store gets."""

STATS = {"simple_recovery": None, "legendary": False, "automatic_power": ""}
STATS |= {"energy": 0, "short_rest_uses": 0, "extended_rest_uses": 0}
STATE = {}
OPTIONS = {}
ATTACKS = {kind: {"is_special": False} for kind in ("weapon", "magic")}
"""By kind."""
