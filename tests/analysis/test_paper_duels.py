"""Duels that are worked out on paper. Hero acts first, and every attack lands half the time.

With 1 hitpoint each and nothing else, Hero wins at once, or both miss and it starts again:
EVEN = 1/2 + EVEN/4 = 2/3.
"""

from math import sqrt

import pytest

from tests.abilities.scene import action
from tests.analysis.test_tactics import blow, fight, tally_of
from tracker.analysis.party_costs import party_costs

RUNS = 3000
EVEN = 2 / 3
CURE = action("Cure", {"kind": "heal", "dice": "1"}, targets="self", limit=1)


def coin(amount, name="Jab", **fields):
    """Magic never glances and is never critical, and 11 to 20 on the d20 meet a defence of 11."""
    return blow(amount, name, bonus=0, defense="Reflex", **fields)


def duel(*more, foe_hp, **hero):
    stats = {"defenses": {"Reflex": 11}}
    foe = {"attacks": [coin(1)], "stats": stats}
    table = fight(coin(1), *more, foe_hp=foe_hp, foe=foe, stats=stats, **hero)
    tally = tally_of(table, RUNS)
    cost = party_costs(table.encounter, tally)[table["Hero"].id]
    return tally.chance, cost.hp_lost, sum(each.mean for each in cost.spending)


def about(mean, deviation=None):
    """Within three standard errors. Without a `deviation` it is a chance."""
    return pytest.approx(mean, abs=3 * (deviation or sqrt(mean * (1 - mean))) / sqrt(RUNS))


def test_a_duel_with_healing():
    # Hero has 1 of 2 hitpoints, and Foe has 1. Without Cure that is EVEN.
    # With 2 and no Cure left, it wins at once, or both miss, or only Foe hits:
    #     WHOLE = 1/2 + WHOLE/4 + EVEN/4 = 8/9.
    # Cure takes its first action, and then Foe misses or hits:
    #     CURED = WHOLE/2 + EVEN/2 = 7/9.
    assert duel(foe_hp=1, hp=1, max_hp=2)[0] == about(EVEN)
    chance, _, spent = duel(CURE, foe_hp=1, hp=1, max_hp=2)
    assert (chance, spent) == (about(7 / 9), 1)


def test_a_duel_with_healing_that_is_kept_until_it_is_needed():
    # Unhurt, Hero attacks until Foe hits it, and is then CURED as above:
    #     chance = 1/2 + chance/4 + CURED/4 = 25/27.
    #     Cure is used = used/4 + 1/4 = 1/3.
    # The mean hitpoints at the end follow the same steps. From EVEN they are 2/3,
    # from WHOLE w = 2/2 + w/4 + (2/3)/4 = 14/9, from CURED (14/9 + 2/3)/2 = 10/9,
    # and from the start h = 2/2 + h/4 + (10/9)/4 = 46/27. So it loses 8/27.
    assert duel(CURE, foe_hp=1, hp=2) == (about(25 / 27), about(8 / 27, 0.6), about(1 / 3))


@pytest.mark.parametrize(("uses", "chance", "spent"), [(1, 5 / 9, 1), (2, 23 / 36, 5 / 4)])
def test_a_duel_with_a_limited_use(uses, chance, spent):
    # Hero has 1 hitpoint and Foe 2, which Smash takes at one blow.
    # With no Smash, Hero must hit and then be missed to reach EVEN:
    #     NONE = EVEN/4 + NONE/4 = 2/9.
    # A Smash wins, or else is spent, and Foe must miss:
    #     ONE = 1/2 + NONE/4 = 5/9, and TWO = 1/2 + ONE/4 = 23/36.
    # The second Smash is spent if both miss. With no limit the chance would be 2/3.
    found = duel(coin(2, "Smash", limit=uses), foe_hp=2, hp=1)
    assert found == (about(chance), about(1 - chance), about(spent, 0.44))
