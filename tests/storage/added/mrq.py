"""The fields that RuneQuest has gained since version 1, with the values that an old store gets."""

STATS = {"strength": 10, "power": None, "left_handed": False, "second_weapon": False}
STATE = {"wounds": []}
OPTIONS = {"defence_declared": "before", "major_wounds": "down"}
ATTACKS = {
    "melee": {"limbs": "", "impales": False},
    "thrown": {"limbs": ""},
    "ranged": {"limbs": ""},
    "spell": {"progressive": False, "casting_time": 1, "resisted_by": ""},
}
"""By kind."""


def parries(stats):
    return {"parries": [each | {"limbs": ""} for each in stats["parries"]]}
