"""What everyone can do, attacks outside the turn, size, shields, spells and enemies."""

import pytest

from tests.games.ettes.cast import HIT, T_HITS, fight
from tracker.errors import Refusal
from tracker.model import lifecycle, turns

ALLY = "A (party)\nHitpoints 50. Agility 60, Armour 1."
BOSS = "Legendary Actions 3, Legendary Resistances 3."
HEX = "Spell Hex: Willpower vs attack or Frightened"


@pytest.mark.parametrize(
    ("ours", "theirs", "prone"), [(40, 90, True), (40, 25, True), (40, 15, False), (60, 90, False)]
)
def test_shove_is_opposed_athletics_for_one_point(ours, theirs, prone):
    table = fight()
    table.enter(f"h uses shove with check={ours}, save={theirs}")
    assert (table["T"].has("Prone"), table.left("H", "AP")) == (prone, 4)


@pytest.mark.parametrize("action", ["shove", "push", "feint", "step"])
def test_some_are_for_once_a_round(action):
    table = fight()
    table.enter(f"h uses {action}")
    assert table.warnings(f"h uses {action}") == [f"H does not have enough uses of {action.title()}."]
    table.to_turn_of("H")
    assert table.warnings(f"h uses {action}") == []


@pytest.mark.parametrize("action", ["shove", "grapple", "disarm"])
def test_some_are_for_none_larger(action):
    assert fight(t="Large.").warnings(f"h uses {action}") == [f"T is too large for H to {action}."]
    assert fight("Large.", "Large.").warnings(f"h uses {action}") == []


def test_a_grapple_holds_both_until_the_held_one_wins_athletics():
    table = fight()
    table.enter("h uses grapple with check=40, save=90")
    assert (table.conditions("H"), table.conditions("T"), table.left("H", "AP")) == (
        ["Grappling"],
        ["Grappled"],
        3,
    )
    table.next(check=90)
    assert table.left("T", "AP") == 0
    table.next()
    assert table.left("H", "AP") == 3
    table.next(check=10, save=90)
    assert (table.conditions("H"), table.conditions("T"), table.left("T", "AP")) == ([], [], 5)


@pytest.mark.parametrize("line", ["h -grappling", "h -100"])
def test_a_grapple_ends_when_its_holder_lets_go_or_drops(line):
    table = fight()
    table.enter("h uses grapple with check=40, save=90", line)
    assert table.conditions("T") == []


def test_a_feint_gives_advantage_on_the_next_weapon_attack_on_that_target():
    table = fight("", "", "U\nHitpoints 99.")
    table.enter("h uses feint on t with check=30, save=90")
    twice = "with attack=90, attack again=60, damage=9, reaction=none"
    found = [table.lost(f"h uses sword on {name} {twice}") for name in "utt"]
    assert found == [{}, {"T": 16}, {}]


@pytest.mark.parametrize(("second", "drops"), [(60, True), (90, False)])
def test_disarm_is_an_attack_at_disadvantage_that_deals_nothing(second, drops):
    table = fight()
    said = table.enter(f"h uses disarm with attack=10, attack again={second}, reaction=none")
    assert ("T drops what it holds" in said, table["T"].hp, table.left("H", "AP")) == (drops, 100, 3)


def test_total_defense_ends_the_turn_and_helps_until_the_next():
    table = fight()
    table.enter("h uses total defense")
    assert (table.active, table.left("H", "AP", "RP")) == ("T", [2, 3])
    assert table.lost(f"t uses club with {T_HITS}, dodge=90, reaction again=20") == {}
    table.next()
    assert (table.conditions("H"), table.left("H", "RP")) == ([], 2)


@pytest.mark.parametrize("action", ["move", "step", "draw", "stand", "tumble through"])
def test_small_actions_cost_one_point_and_leave_the_usual_attack_alone(action):
    table = fight()
    table.enter(f"h uses bow with {HIT}", f"h uses {action}")
    assert (table.left("H", "AP"), table["H"].last_attack) == (2, "Bow")


def test_standing_and_waking_end_their_conditions():
    table = fight("", "", ALLY)
    table.enter("h prone", "a asleep", "h uses stand", "h uses wake on a")
    assert (table.conditions("H"), table.conditions("A"), table.left("H", "AP")) == ([], ["Prone"], 2)


@pytest.mark.parametrize(("roll", "hp"), [(50, 4), (51, 0)])
def test_first_aid_is_medicine_for_half_the_level_once_a_day(roll, hp):
    table = fight("Level 7.\nOther skills: Medicine 50", "", ALLY)
    table.enter("a -50", f"h uses first aid on a with check={roll}")
    assert (table["A"].hp, "Dying" in table.game.status(table["A"])) == (hp, not hp)
    assert table.warnings("h uses first aid on a") == ["A has had First Aid today."] * bool(hp)
    table.do(lifecycle.rest, long=True)
    assert table.warnings("h uses first aid on a") == []


def test_one_of_its_own_replaces_the_common_one():
    table = fight("Action Shove: 2 AP; Prone")
    table.enter("h uses shove")
    assert (table.conditions("T"), table.left("H", "AP")) == (["Prone"], 3)


def test_an_abbreviation_finds_its_own_before_the_common_ones():
    assert fight().lost(f"h uses s with {HIT}") == {"T": 16}


@pytest.mark.parametrize(
    ("using", "target"),
    [("sword with ganging up", 85), ("sword with off hand", 65), ("bow with range increment x2", 40)],
)
def test_circumstances(using, target):
    found = [
        bool(fight().lost(f"h uses {using}, attack={roll}, reaction=none")) for roll in (target, target + 1)
    ]
    assert found == [True, False]


# Outside the turn


def test_a_reaction_attack_costs_a_reaction_point_and_no_action_points():
    table = fight()
    line = f"t uses club with {T_HITS}, reaction=none"
    assert (table.warnings(line), table.lost(line), table.left("T", "AP", "RP")) == ([], {"H": 9}, [5, 1])


def test_a_reaction_attack_cannot_be_riposted():
    with pytest.raises(Refusal, match="no defence against this"):
        fight().enter(f"t uses club with {T_HITS}, riposte=20")


def test_what_helps_a_reaction_attack_helps_a_riposte_and_no_other():
    table = fight("Trait Counter: +2 damage with Reaction Attack")
    assert table.lost(f"h uses sword with {HIT}") == {"T": 16}
    table.next()
    assert table.lost(f"h uses sword with {HIT}") == {"T": 18}
    table.enter(f"t uses club with {T_HITS}, riposte=20")
    assert table.lost(f"h uses sword with {HIT}") == {"T": 18}


def test_a_readied_or_delayed_attack_is_no_reaction():
    table = fight()
    table.enter(f"t uses club with readied, {T_HITS}, reaction=none")
    table.do(turns.delay)
    table.enter(f"h uses sword with {HIT}")
    assert [table.left(name, "AP", "RP") for name in "HT"] == [[3, 2], [5, 2]]


@pytest.mark.parametrize(("roll", "lost"), [(55, {"A": 8}), (61, {"H": 9})])
def test_whoever_wins_an_intercept_takes_the_blow_and_pays_either_way(roll, lost):
    table = fight("", "", ALLY)
    table.next()
    assert (
        table.lost(f"t uses club on h with {T_HITS}, reaction=none, intercept=a, interception={roll}") == lost
    )
    assert [table.left(name, "RP") for name in "HA"] == [2, 0]


def test_an_intercepted_blow_brings_its_riders_along():
    table = fight("", "Melee Barb: d6; Prone", ALLY)
    table.next()
    table.enter(f"t uses barb on h with {T_HITS}, intercept=a, interception=20")
    assert (table.conditions("H"), table.conditions("A")) == ([], ["Prone"])


def test_only_an_ally_intercepts():
    table = fight("", "", ALLY, "U\nHitpoints 9.")
    with pytest.raises(Refusal, match="“U” is not possible for H, only A"):
        table.enter(f"t uses club on h with {T_HITS}, intercept=u")


def test_legendary_actions_come_one_at_a_time_and_refill_as_its_turn_starts():
    table = fight("", BOSS, ALLY)
    line = f"t uses club on h with {T_HITS}, reaction=none"
    table.enter(line)
    assert table.left("T", "LA", "AP", "RP") == [2, 5, 2]
    assert table.warnings(f"{line}, legendary action") == ["T does not have enough uses of Legendary Action."]
    table.next()
    assert table.left("T", "LA") == 3
    table.next()
    table.enter(line)
    table.next()
    table.enter("t uses move")
    assert table.left("T", "LA", "AP", "RP") == [1, 5, 2]


@pytest.mark.parametrize(("roll", "left"), [(90, 2), (2, 3)])
def test_a_legendary_resistance_is_spent_only_on_a_lost_check(roll, left):
    table = fight(HEX, BOSS)
    table.enter(f"h uses hex with attack=60, save={roll}, legendary resistance")
    assert (table.conditions("T"), table.left("T", "LR")) == ([], left)
    table.enter("h uses hex with attack=60, save=90")
    assert table.conditions("T") == ["Frightened"]
    table.do(lifecycle.finish)
    assert table.left("T", "LR") == 3


# Size and shields


@pytest.mark.parametrize(
    ("size", "defence", "lost"),
    [
        ("Medium", "parry=30", {}),
        ("Large", "parry=60", {"H": 9}),
        ("Large", "parry=30", {}),
        ("Large", "dodge=60", {}),
    ],
)
def test_a_larger_attacker_counts_a_level_higher_against_a_parry_and_not_for_damage(size, defence, lost):
    assert fight(t=f"{size}.").lost(f"t uses club with {T_HITS}, {defence}") == lost


def test_one_two_sizes_larger_cannot_be_parried_even_if_a_spell_made_it_so():
    for foe in ("Huge.", "Large.\nEffect Grown: +1 Size"):
        with pytest.raises(Refusal, match="no defence against this"):
            fight(t=foe).enter(f"t uses club with {T_HITS}, parry=20")


@pytest.mark.parametrize(
    ("shield", "target", "armour"),
    [
        ("Shield", 60, 0),
        ("Shield size small", 50, 1),
        ("Shield size large", 60, 2),
        ("Shield size tower", 70, 3),
    ],
)
def test_shields(shield, target, armour):
    hard = target // 2
    found = [
        fight(t=f"{shield}.").lost(f"h uses sword with attack=60, damage=9, block={roll}")
        for roll in (hard, hard + 1)
    ]
    assert found == [{}, {"T": 16 - armour}]


# Skills, spells and enemies


@pytest.mark.parametrize(
    ("effect", "modifier", "target"),
    [
        ("+30 Melee", 0, 90),
        ("+30 on its attacks", 0, 90),
        ("-90 on its rolls", 0, 10),
        ("+30 Melee", 3, 93),
        ("-90 Melee", -3, 7),
    ],
)
def test_effects_keep_a_skill_within_10_and_90_and_the_gm_need_not(effect, modifier, target):
    lines = [
        f"h uses sword with modifier={modifier}, attack={roll}, reaction=none"
        for roll in (target, target + 1)
    ]
    assert [bool(fight(f"Trait X: {effect}").lost(line)) for line in lines] == [True, False]


def test_heightening_costs_a_mana_a_tier():
    table = fight("Spell Sear: 1 mana; 1d6; persistent 1 fire")
    assert table.lost("h uses sear with heighten x2, attack=60, damage=18") == {"T": 25}
    assert (table.left("H", "Mana"), str(table["T"].effects[0])) == (3, "fire 3")


def test_a_spell_may_have_its_own_heightening():
    table = fight("Spell Sear: 1d6\nOption Heighten: 1 mana, only with Sear; +10 damage")
    assert table.lost("h uses sear with heighten, attack=60, damage=6") == {"T": 23}
    assert table.lost("h uses bolt with heighten, attack=60, damage=12") == {"T": 19}


def test_a_spell_may_be_unerring_and_meet_armour():
    assert fight("Spell Dart: 1d4, Unerring, Meets armour", "Armour 3.").lost(
        "h uses dart with damage=4"
    ) == {"T": 8}


@pytest.mark.parametrize(("roll", "dealt"), [(45, 3), (10, 3), (2, 6)])
def test_a_mooks_damage_is_flat(roll, dealt):
    table = fight(t="Expert. Mook.\nMelee Jab: 3 damage")
    assert table.lost(f"t uses jab with attack={roll}, reaction=none") == {"H": dealt}


def test_an_enemys_dice_are_as_listed_whatever_its_tier():
    table = fight(t="Legendary. Boss.\nMelee Maw: 2d10")
    assert table.lost("t uses maw with attack=45, damage=2, reaction=none") == {"H": 7}
    with pytest.raises(Refusal, match="20"):
        table.enter("t uses maw with attack=45, damage=21, reaction=none")


def test_a_new_hold_ends_the_old_one_and_no_other():
    table = fight("", "", ALLY, "U\nHitpoints 9.")
    wins = "with check=2, save=90"
    table.enter(f"h uses grapple on t {wins}", f"h uses grapple on u {wins}")
    assert [table.conditions(name) for name in "HTU"] == [["Grappling"], [], ["Grappled"]]
    table.enter(f"a uses grapple on u {wins}", "h -100")
    assert [table.conditions(name) for name in "AU"] == [["Grappling"], ["Grappled"]]


def test_an_intercept_without_the_points_is_remarked_on_and_goes_ahead():
    table = fight("", "", ALLY)
    said = table.enter("a rp -1", f"t uses club on h with {T_HITS}, intercept=a, interception=20")
    assert ("A does not have enough reaction points." in said, table["A"].hp) == (True, 42)


def test_a_long_rest_returns_mana_and_a_tenth_of_the_hitpoints_and_a_short_one_neither():
    table = fight("", "", "A (party)\nHitpoints 10/41.")
    table.enter("h uses bolt")
    table.do(lifecycle.rest, long=False)
    assert (table["A"].hp, table.left("H", "Mana")) == (10, 5)
    table.do(lifecycle.rest, long=True)
    assert (table["A"].hp, table.left("H", "Mana")) == (15, 6)


@pytest.mark.parametrize(
    ("spell", "rolls", "lost"),
    [
        ("area; Endurance or 3d6 cold else half", "save=90, damage=24", 24),
        ("area; Endurance or 3d6 cold else half", "save=40, damage=24", 12),
        ("on a hit, 3d6 cold", "damage=24", 24),
        ("3d6; Endurance or 2 cold", "save=90, damage=24", 24 + 7 + 2),
    ],
)
def test_heightening_adds_its_die_wherever_the_spells_dice_are(spell, rolls, lost):
    """Only a fourth die can make 24."""
    table = fight(f"Spell Sear: {spell}")
    assert table.lost(f"h uses sear on t with heighten, attack=60, {rolls}") == {"T": lost}


def test_heightening_adds_no_second_die_to_what_follows_the_spells_own():
    table = fight("Spell Sear: 1d6, +1d4 fire; Endurance or 1d8 cold")
    table.enter("h uses sear with heighten, attack=60, save=90")
    working = " ".join(each.in_full() for each in table.encounter.log)
    assert [dice in working for dice in ("2d6", "2d4", "2d8")] == [True, False, False]


@pytest.mark.parametrize(
    ("spell", "rolls", "healed"),
    [
        ("2d8; heals the amount", "damage=10", 17),
        ("heals 2d8", "healing=10", 10),
        ("heals 2d8", "heighten, healing=24", 24),
    ],
)
def test_a_healing_spell_has_the_skill_modifier_only_on_its_own_dice(spell, rolls, healed):
    table = fight(f"Spell Mend: ally; {spell}")
    table.enter("h -50")
    table.enter(f"h uses mend on h with attack=60, {rolls}")
    assert table["H"].hp == 50 + healed


def test_an_opposed_check_says_whose_each_roll_is():
    table = fight()
    table.enter("h uses shove with check=99")
    assert table.encounter.log[-1].in_full() == (
        "H fails a check against T: Athletics for Shove. H rolls first. Athletics: d100 99 (typed). "
        "Against 50, that is a critical failure. T need not roll."
    )
    table.enter("h uses push with check=40, save=10")
    assert table.encounter.log[-1].in_full() == (
        "T succeeds at a save: Athletics against Push. H rolls first. Athletics: d100 40 (typed). "
        "Against 50, that is a normal success. T rolls to beat that. Athletics: d100 10 (typed). "
        "Against 30, that is a hard success."
    )
