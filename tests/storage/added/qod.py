"""The fields that Quest of Destiny has gained since version 1, with the values that an old store gets."""

STATS = {}
STATE = {}
OPTIONS = {}
ATTACKS = {}
"""By kind."""
