"""The fields that RuneQuest has gained since version 1, with the values that an old store gets."""

STATS = {"strength": 10, "power": None}
STATE = {}
OPTIONS = {"defence_declared": "before"}
ATTACKS = {}
"""By kind."""
