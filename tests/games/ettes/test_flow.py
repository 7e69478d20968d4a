"""Flow Points, and the Flow actions that everyone with them has."""

import pytest

from tests.games.ettes.cast import HIT, T_HITS, fight
from tracker.errors import Refusal
from tracker.model import lifecycle, roster
from tracker.notation.stat_text import read_combatants, write_combatant
from tracker.rules import points


def flowing(*others, t="", fp=2):
    table = fight("Flow.", t, *others)
    if fp != 2:
        table.enter(f"h fp {fp - 2:+}")
    return table


def test_it_is_on_the_row_only_of_those_who_have_it():
    table = fight("Flow.", start=False)
    rows = [{pool.short: pool.left for pool in points.shown(table.game, table[name])} for name in "HT"]
    assert rows == [{"AP": 5, "RP": 2, "Mana": 6, "FP": 2}, {"AP": 5, "RP": 2}]


def test_each_fight_starts_with_two():
    table = flowing(fp=6)
    table.do(lifecycle.finish)
    table.start()
    assert table.left("H", "FP") == 2


def test_one_who_takes_it_up_in_mid_fight_has_two():
    table = fight()
    stats = read_combatants(table.game, "X\nHitpoints 1. Melee 75. Flow.")[0].stats
    table.do(roster.edit, table["H"].id, stats=stats)
    assert table.left("H", "FP") == 2


def test_the_surprised_have_theirs_from_the_second_round():
    table = fight("Flow.", start=False)
    table.do(lifecycle.start, [table["T"].id])
    assert table.left("H", "FP") == 0
    table.next()
    assert (table.encounter.round, table.left("H", "FP")) == (2, 2)


@pytest.mark.parametrize(
    ("line", "foe_hp", "earned"),
    [
        (f"sword with {HIT}", 100, 2),
        (f"bow with {HIT}", 100, 2),
        ("sword with attack=3, damage=9, reaction=none", 100, 3),
        (f"sword with {HIT}", 16, 3),
        ("sword with attack=3, damage=9, reaction=none", 16, 4),
        ("sword with attack=90", 100, 0),
        ("sword with attack=60, dodge=6", 100, 0),
        ("bolt with attack=3, damage=8", 16, 0),
    ],
)
def test_what_a_blow_earns(line, foe_hp, earned):
    table = flowing()
    if foe_hp < 100:
        table.enter(f"t -{100 - foe_hp}")
    table.enter(f"h uses {line}")
    assert table.left("H", "FP") == 2 + earned


def test_only_the_rounds_first_successful_reaction_earns_one():
    table = flowing(fp=3)
    table.next()
    seen = []
    for roll in (90, 20, 20):
        table.enter(f"t uses club with {T_HITS}, dodge={roll}")
        seen.append(table.left("H", "FP"))
    assert seen == [2, 3, 3]
    table.to_turn_of("T")
    table.enter(f"t uses club with {T_HITS}, dodge=20")
    assert table.left("H", "FP") == 3


def test_one_is_lost_as_its_own_turn_ends_and_never_below_none():
    table, seen = flowing(), []
    for _ in range(6):
        table.next()
        seen.append(table.left("H", "FP"))
    assert seen == [1, 1, 0, 0, 0, 0]


def test_it_is_lost_after_what_else_the_turns_end_brings():
    table = fight("Flow.\nEffect Tempo: when its turn ends, gains 1 FP\nLeft: FP 0")
    table.enter("h fp -2")
    table.next()
    assert table.left("H", "FP") == 0


def test_the_most_is_the_higher_of_the_melee_and_ranged_modifiers():
    table = flowing(fp=6)
    table.enter(f"h uses sword with {HIT}")
    assert table.left("H", "FP") == 7


def test_a_full_pool_survives_text():
    table = flowing(fp=7)
    (copy,) = read_combatants(table.game, write_combatant(table.game, table["H"]))
    assert points.left(table.game, copy, "FP") == 7


def test_power_strike_is_one_more_die_and_is_paid_for_on_a_miss():
    table = flowing(fp=4)
    assert table.lost("h uses sword with power strike, attack=60, damage=24, reaction=none") == {"T": 31}
    assert table.left("H", "FP") == 4
    table.enter("h uses sword with power strike, attack=90")
    assert table.left("H", "FP") == 2


def test_one_without_flow_has_no_flow_actions():
    with pytest.raises(Refusal, match="is no option"):
        fight().enter("h uses sword with power strike")


def test_guaranteed_critical_beats_a_major_reaction_and_earns_none():
    table = flowing(fp=6)
    line = "h uses sword with guaranteed critical, attack=60, dodge=6, damage=9"
    assert (table.lost(line), table.left("H", "FP")) == ({"T": 36}, 1)


def test_guaranteed_critical_needs_a_success_and_costs_nothing_without_one():
    table = flowing(fp=6)
    assert (table.lost("h uses sword with guaranteed critical, attack=90"), table.left("H", "FP")) == ({}, 6)


@pytest.mark.parametrize(("roll", "lost"), [(45, {}), (20, {"H": 10})])
def test_perfect_defense_is_a_normal_success_and_earns_none(roll, lost):
    table = flowing(fp=4)
    table.next()
    assert table.lost(f"t uses club with perfect defense, attack={roll}, damage=4, reaction=parry") == lost
    assert table.left("H", "FP", "RP") == [1, 1]


def test_perfect_defense_costs_nothing_against_a_miss():
    table = flowing(fp=4)
    table.next()
    table.enter("t uses club with perfect defense, attack=90")
    assert table.left("H", "FP") == 3


def test_deflection_sends_a_parried_blow_to_someone_else_and_its_armour():
    table = flowing("U\nHitpoints 30. Armour 2.", fp=4)
    table.next()
    assert table.lost(f"t uses club on h with {T_HITS}, parry=20, deflect=u") == {"U": 7}
    assert table.left("H", "FP", "RP") == [2, 1]
    assert "The blow falls on U for 7: 30 → 23" in [entry.text for entry in table.encounter.log]


@pytest.mark.parametrize(("defence", "lost"), [("parry=90", {"H": 9}), ("dodge=20", {})])
def test_deflection_needs_a_parry_that_wins(defence, lost):
    table = flowing("U\nHitpoints 30.", fp=4)
    table.next()
    assert table.lost(f"t uses club on h with {T_HITS}, {defence}, deflect=u") == lost


def test_flow_state_keeps_them_for_one_turn():
    table = flowing()
    table.enter("h uses flow state")
    assert table.left("H", "AP") == 4
    table.to_turn_of("H")
    assert (table.left("H", "FP"), table.conditions("H")) == (2, [])
    table.next()
    assert table.left("H", "FP") == 1
