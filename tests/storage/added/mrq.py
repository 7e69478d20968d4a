"""The fields that RuneQuest has gained since version 1, with the values that an old store gets."""

STATS = {}
STATE = {}
OPTIONS = {}
ATTACKS = {}
"""By kind."""
