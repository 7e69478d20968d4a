import json
from random import Random

import pytest

from tracker.cli.attacks import resolved
from tracker.cli.requests import read_request


@pytest.mark.parametrize(
    ("option", "last"), [("full", ["extra_1", "crit_damage"]), ("halved", ["crit_damage", "extra_1"])]
)
def test_a_seed_rolls_a_blows_parts_in_the_order_of_release_1(option, last):
    weapon = {"kind": "weapon", "crit_chance": 100, "crit_damage": "1d6", "extra": [{"damage": "1d4"}]}
    request = {"system": "qod", "attack": weapon, "options": {"critical_on_glance": option}}
    assert list(resolved(read_request(json.dumps(request).encode()), Random(1))["rolls"])[-2:] == last
