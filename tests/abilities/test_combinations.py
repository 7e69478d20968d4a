"""Parts of the vocabulary that meet. Abilities are written as text, and the plain hit deals 16."""

import pytest

from tests.notation.typing_at import enter, lost, read
from tests.rules.helpers import left
from tests.table import Table
from tracker.model import roster
from tracker.notation.stat_text import read_combatants

ETTES = """H (party)
Hitpoints 30/40. Initiative 20. Journeyman. Melee 75, Spellcasting 70. Mana 9.
Melee Sword: d8 slashing
{h}

T (foes)
Hitpoints 100. Initiative 15. Melee 50, Athletics 50. Reaction points 0.
Melee Club: 3 damage
{t}

U (foes)
Hitpoints 16. Initiative 10. Athletics 50. Reaction points 0.
"""
RUNEQUEST = """H (party)
Hitpoints 40. Initiative 20. Dodge 50%.
Melee Sword: 4 damage, Skill 60%
{h}

T (foes)
Initiative 5.
Location tail: Hitpoints 30, d20 up to 20
Location head: Hitpoints 30, d20 up to 20
Melee Bite: 4 damage, Skill 60%
{t}
"""


def fight(*h, t="", system="ettes"):
    table = Table(system)
    text = (ETTES if system == "ettes" else RUNEQUEST).format(h="\n".join(h), t=t)
    table.do(roster.add, read_combatants(table.game, text))
    table.start()
    return table


def names(table, who):
    return [each.name for each in table[who].effects]


def test_an_area_is_one_use_of_its_users_effects():
    table = fight("Effect Keen: +20 on its attacks, +5 damage; for 1 use", "Spell Wave: area; 2d6")
    assert lost(table, "h uses wave on t, u with attack=80, damage=2") == {"T": 14, "U": 14}
    assert names(table, "H") == []


def test_each_of_several_attacks_is_a_use_of_its_own():
    table = fight("Effect Keen: +5 damage; for 1 use", "Action Flurry: uses Sword twice")
    assert lost(table, "h uses flurry on t, u with attack=60, damage=2") == {"T": 14, "U": 9}


def test_an_option_after_the_roll_is_paid_once_for_an_area():
    table = fight("Spell Wave: area; 2d6", "Option Late: 2 mana; after the roll; +2 damage")
    enter(table, "h uses wave on t, u with late, attack=60")
    assert left(table, "H", "mana") == 7


def test_a_trigger_with_no_attacker_does_not_turn_on_its_bearer():
    table = fight("Trait Rebuke: when it is damaged if it chooses, 6 fire")
    enter(table, "h -3")
    assert (table.encounter.waiting, table["H"].hp) == ((), 27)


def test_a_waiting_trigger_goes_with_its_effect():
    rebuke = "Effect Rebuke: when it is hit if it chooses, 2 fire; for 1 use"
    table = fight(rebuke, t="Action Flurry: uses Club 3 times")
    enter(table, "t uses flurry on h with attack=40, reaction=none")
    table.take_up()
    assert (table.encounter.waiting, table["T"].hp) == ((), 98)


def test_a_waiting_trigger_remembers_the_attacks_roll():
    table = fight("Trait Trip: on a hit if it chooses, Athletics opposed by attack or Prone")
    enter(table, "h uses sword on t with attack=10")
    table.reopen()
    table.take_up(save=45)  # A normal success, against a major one.
    assert names(table, "T") == ["Prone"]


@pytest.mark.parametrize(
    "ability",
    [
        "Melee Pierce: d8; 2 damage past armour",
        "Action Pierce: 2 slashing damage past armour, 10 slashing damage",
        "Action Pierce: 10 slashing damage, 2 slashing damage past armour",
    ],
)
def test_only_the_part_that_goes_past_armour_does(ability):
    table = fight(ability, t="Armour 30")
    table.attack("H", "T", using="Pierce", attack=60)
    assert table["T"].hp == 98


def test_an_options_damage_is_halved_and_resisted_with_the_spells_own():
    wave, higher = (
        "Action Wave: area; Athletics or 2d6 fire else half",
        "Option Higher: only with Wave; 1d6 fire",
    )
    table = fight(wave, higher, t="Trait Scales: resists 3 fire")
    assert lost(table, "h uses wave on t with higher, save=10, damage=7/1") == {"T": 8 // 2 - 3}


def test_a_bonus_to_damage_is_not_added_again_to_a_rider():
    table = fight("Trait Rage: +4 damage", "Melee Fang: d8; Athletics or 3 poison")
    assert lost(table, "h uses fang on t with attack=60, damage=9, save=90") == {"T": 20 + 3}


@pytest.mark.parametrize(
    ("steps", "rolls", "healed"),
    [("Athletics or 10 fire else half", "save=90", 5), ("uses Sword", "attack=60, damage=9", 8)],
)
def test_a_share_of_what_a_save_or_another_ability_dealt(steps, rolls, healed):
    table = fight(f"Action Drain: {steps}; heals itself half the amount")
    enter(table, f"h uses drain on t with {rolls}")
    assert table["H"].hp == 30 + healed


def test_a_caster_that_drops_in_mid_spell_sustains_nothing():
    table = fight(
        "Spell Hex: sustained; area; Hexed (-10 on its rolls)", t="Trait Spite: when it is hit, 50 damage"
    )
    enter(table, "h uses hex on t, u with attack=60")
    assert [names(table, who) for who in "HTU"] == [[], [], []]


def test_what_a_sustained_ability_uses_is_sustained():
    table = fight("Action Chant: sustained; uses Hex", "Action Hex: Hexed (-10 on its rolls)")
    enter(table, "h uses chant on t")
    assert names(table, "T") == ["Hexed"]
    enter(table, "h -sustaining")
    assert names(table, "T") == []


@pytest.mark.parametrize(
    ("line", "using"),
    [
        ("Trait Burn: on a hit, persistent 3 fire", "Sword"),
        ("Action Burn: 50 fire, persistent 3 fire", "Burn"),
    ],
)
def test_the_blow_that_drops_someone_leaves_no_effect(line, using):
    table = fight(line)
    table.attack("H", "U", using=using, attack=60, damage=9)
    assert (table["U"].hp, names(table, "U")) == (0, [])


def test_the_fallen_do_not_strike_back():
    table = fight("Trait Revenge: when it is hit, attacks")
    enter(table, "h -30")
    assert "H hits" not in (log := enter(table, "t uses club on h with attack=40, reaction=none"))
    assert "H misses" not in log and "T hits H" in log


def test_repeated_attacks_leave_the_fallen_for_those_who_stand():
    table = fight("Action Flurry: uses Sword 3 times")
    assert lost(table, "h uses flurry on u, t with attack=60, damage=9") == {"U": 16, "T": 32}


def test_a_cleave_goes_to_another_foe():
    table = fight("Trait Cleave: when it drops someone, attacks")
    table.attack("H", "U", attack=[60, 60], damage=[9, 9])
    assert (table["U"].hp, table["T"].hp) == (0, 84)


@pytest.mark.parametrize(
    ("line", "use"),
    [
        ("Trait Sear: on a hit, 1 fire, persistent 2 fire", "sword on t with attack=30, reaction=none,"),
        ("Action Sear: 5 fire, persistent 2 fire", "sear on t with"),
    ],
)
def test_riders_go_to_the_location_that_was_struck(line, use):
    table = fight(line, system="mrq")  # A rolled location would be the tail.
    enter(table, f"h uses {use} location=head")
    assert ([place.hp for place in table["T"].locations], table["T"].effects[0].location) == (
        [30, 25],
        "head",
    )


def test_a_blow_to_every_location_is_one_event():
    table = fight(
        "Action Flames: 1 fire to every location", t="Trait Spite: when it is damaged, 1 damage", system="mrq"
    )
    assert lost(table, "h uses flames on t") == {"T": 2, "H": 1}


def test_a_wait_leaves_alone_a_stat_of_the_abilitys_name():
    table = fight("Action Dodge: self; waits 2 rounds; +20 on its defences for 1 round", system="mrq")
    enter(table, "h uses dodge")
    assert "Against 70" in enter(table, "t uses bite on h with attack=30, dodge=65")


def test_one_whom_the_blow_drops_makes_no_save_against_an_effect():
    table = fight("Spell Gale: area; 2d6; Athletics or Prone")
    log = enter(table, "h uses gale on t, u with attack=60, damage=12, save=90")
    assert (table["U"].hp, "T fails" in log, "U fails" in log) == (0, True, False)


def test_an_abilitys_bare_name_says_how_to_use_it_and_use_needs_no_name():
    table = fight("Action Rage: self; 20 temporary hitpoints")
    assert "type “H uses Rage”" in read(table, "h rage").warnings[0]
    enter(table, "use rage")
    assert table["H"].temp_hp == 20
