"""`maren uses sword on ogre with …`. H's plain hit, with 60 and then 9, deals 16."""

import pytest

from tests.abilities.scene import SWORD, action, borne, damage, effect, fight, gives, trigger
from tests.notation.typing_at import Holding, enter, lost, read
from tests.rules.helpers import left
from tests.table import Table, abc
from tracker.errors import Refusal

HIT = "attack=60, damage=9, reaction=none"
FLAMING = SWORD | {"name": "Brand", "on_hit": [damage("1d6", "fire")]}
FLURRY = action("Flurry", {"kind": "use", "ability": "Sword", "times": 3})
SAVE = {"kind": "save", "skill": "Athletics", "on_failure": [gives("Prone")]}
GALE = {"kind": "spell", "name": "Gale", "targets": "area", "damage": "2d6", "on_hit": [SAVE]}
FLOW = [{"name": "Flow", "value": 9, "maximum": 9}]


def option(name, *modifiers, **fields):
    return {"name": name, "modifiers": list(modifiers), "costs": [{"points": "Flow", "amount": 2}], **fields}


@pytest.mark.parametrize(
    ("line", "losses"),
    [
        (f"h uses sword on t with {HIT}", {"T": 16}),
        (f"H USES SWORD WITH {HIT.upper()}", {"T": 16}),
        ("h uses sw on t with attack = 60 , damage = 4 5 , none", {"T": 16}),
        ("h uses sword with attack=60, damage==21, reaction=none", {"T": 21}),
        ("h uses sword with attack=90, damage=9", {}),
        ("h uses sword with attack=80, modifier=+10, damage=9, reaction=none", {"T": 16}),
        ("h uses sword with edge=adv, attack=90, attack_again=60, damage=9, reaction=none", {"T": 16}),
        ("h uses sword with attack=60, dodge=10, damage=9", {}),
        ("h uses sword with attack=60, dodge=90, damage=9", {"T": 16}),
        ("h uses sword with attack=60, reaction=dodge, reaction=10", {}),
        ("h uses brand with attack=60, damage=9/4, reaction=none", {"T": 20}),
        ("h uses brand with attack=60, damage=9, extra_1=6, reaction=none", {"T": 22}),
        (f"h uses sword on t, u with {HIT}", {"T": 16, "U": 16}),
        ("h uses sword on t, u with attack=60, damage=9, dodge=10, reaction=none", {"U": 16}),
        (f"h uses sword on t, t with {HIT}", {"T": 16}),
        ("h uses sword on t, u with attack=90/60, damage=9, reaction=none", {"U": 16}),
        (f"h uses flurry on t with {HIT}", {"T": 48}),
        (f"h uses flurry on t, t, u with {HIT}", {"T": 32, "U": 16}),
        ("h uses flurry on t, u with attack=60/90/60, damage=9, damage=2, reaction=none", {"T": 16 + 9}),
    ],
)
def test_typed_dice(line, losses):
    assert lost(fight(FLAMING, FLURRY, t={"stats": {"agility": 50}}, others="U"), line) == losses


@pytest.mark.parametrize(
    ("clause", "cause"),
    [
        ("sword with attack=101", "1 to 100, not 101"),
        ("sword with attack=60, damage=17", "2 to 16, not 17"),
        ("sword with damage=17", "2 to 16, not 17"),
        ("sword with attack=sixty", "not a roll"),
        ("sword with attack=90, damage=many", "not a roll"),
        ("sword with attack=", "Type a value"),
        ("sword with atack=60", "no roll called “atack”"),
        ("sword with save=4", "no roll called “save”"),
        ("sword with damage=9/3", "at most 1"),
        ("sword with block=40", "“block” is no defence"),
        ("bow with reaction=parry", "no defence against this"),
        ("gale with dodge=40", "“dodge” is no defence"),
        ("rage with attack=60", "It rolls no dice"),
        ("sword with cleave", "no option"),
        ("sword with", "With what"),
        ("sword on", "On whom"),
        ("sword on t, zed", "“zed”"),
        ("spear on t", "Neither H nor the library has “spear”"),
        ("", "What does H use"),
    ],
)
def test_what_cannot_be_is_refused(clause, cause):
    for seed in range(5):
        table = fight(GALE, action("Rage", gives("Raging"), targets="self"))
        table.random.seed(seed)
        with pytest.raises(Refusal, match=cause):
            enter(table, f"h uses {clause}")


def test_rolls_that_are_not_typed_are_made_and_the_defence_is_the_suggested_one():
    table = fight(t={"stats": {"agility": 50}})
    logged = enter(table, "h uses sword with attack=60")
    assert "Dodge: d100" in logged
    assert (logged.count("typed"), left(table, "T", "RP")) == (1, 1)


def test_one_save_is_each_targets_and_several_go_in_order():
    for saves, prone in (("3", []), ("90", ["T", "U", "V"]), ("90/3/90", ["T", "V"])):
        table = fight(GALE, others="U V")
        # 7, with 7 for Spellcasting 70.
        assert lost(table, f"h uses gale on t, u, v with attack=60, damage=7, save={saves}") == dict.fromkeys(
            "TUV", 14
        )
        assert [name for name in "TUV" if borne(table, name)] == prone


def test_a_failed_and_a_successful_save_share_the_one_sum():
    save = {
        "kind": "save",
        "skill": "Agility",
        "on_failure": [damage("4d6")],
        "on_success": [damage("4d6", half=True)],
    }
    table = fight(action("Blast", save, targets="area"), others="U")
    assert lost(table, "h uses blast on t, u with save=3/90, damage=14") == {"T": 7, "U": 14}


def test_typed_dice_are_not_taken_by_the_targets_triggers():
    thorns = trigger("Thorns", "is_hit", damage("2d1"))
    assert lost(fight(t={"traits": [thorns]}), f"h uses sword with {HIT}") == {"H": 2, "T": 16}


def test_a_sustainers_check_can_be_typed():
    for roll, effects in ((1, ["Sustaining"]), (99, [])):
        table = fight()
        enter(table, "t sustaining")
        enter(table, f"h uses sword with {HIT}, save={roll}")
        assert borne(table, "T") == effects


@pytest.mark.parametrize("name", ["healing", "damage"])
def test_healing_is_typed_under_either_name(name):
    table = fight(action("Mend", {"kind": "heal", "dice": "2d4"}, targets="ally"), others="Ann")
    enter(table, "ann -20")
    assert lost(table, f"h uses mend with {name}=7") == {"Ann": -7}


def test_options_by_name_and_times():
    options = [
        option("Power Strike", {"on": "weapon_dice", "amount": 1}),
        option("Power Strike, Greater", {"on": "damage", "amount": 30}),
        option("Magnitude", {"on": "damage", "amount": 2}, most=3),
        option("Far Shot", using="bow"),
    ]
    for clause, dealt, flow in (
        ("power strike, attack=60, damage=20", 27, 7),
        ("power strike, attack=90", 0, 7),
        ("power strike, greater, attack=60, damage=9", 46, 7),
        ("mag x3, attack=60, damage=9", 22, 3),
        ("magnitude, magnitude, attack=60, damage=9", 20, 5),
    ):
        table = fight(h={"options": options, "counters": FLOW})
        assert lost(table, f"h uses sword with {clause}, reaction=none").get("T", 0) == dealt
        assert left(table, "H", "Flow") == flow
    for clause, cause in (
        ("magnitude x4", "1 to 3 times"),
        ("power strike x2", "once"),
        ("far shot", "cannot be ticked"),
        ("pow", "could be"),
    ):
        with pytest.raises(Refusal, match=cause):
            enter(table, f"h uses sword with {clause}")


def test_a_defenders_option():
    brace = option("Brace", {"on": "stat", "name": "Armour", "amount": 5}, on="defense")
    table = fight(t={"options": [brace], "counters": FLOW})
    assert lost(table, f"h uses sword with brace, {HIT}") == {"T": 11}
    assert left(table, "T", "Flow") == 7


def test_names_may_hold_the_lines_own_words():
    blows = [
        action(name, damage(str(n)))
        for n, name in enumerate(("Lay", "Lay on Hands", "Fight with 2 Blades"), 1)
    ]
    table = fight(*blows, action("Breath (Recharge 5–6)", damage("4")), action("Breathe Deep"))
    table.add("Man with No Name", 50)
    table.add("Sam who uses Knives", 50, attacks=blows)
    table.add("Bo, Son of Al", 50)
    assert lost(table, "h uses lay on t") == {"T": 1}
    assert lost(table, "h uses lay on hands on t") == {"T": 2}
    assert lost(table, "h uses breath on t") == {"T": 4}
    assert lost(table, "h uses fight with 2 blades on man with no name, t") == {"T": 3, "Man with No Name": 3}
    assert lost(table, "sam who uses knives uses lay on bo, son of al") == {"Bo, Son of Al": 1}
    assert lost(table, f"h uses sword on man with no name with {HIT}") == {"Man with No Name": 16}


def test_a_name_in_full_wins_over_longer_ones():
    table = fight(SWORD | {"name": "Sword of Ruin", "damage_bonus": 50})
    for name in ("Ogre", "Ogre Healer", "Ogre Warden", "Ogre Apprentice"):
        table.add(name, 30, max_hp=40)
    assert lost(table, f"h uses sword on ogre with {HIT}") == {"Ogre": 16}
    assert lost(table, "ogre heal 5") == {"Ogre": -5}
    assert lost(table, "ogre war -5") == {"Ogre Warden": 5}
    assert lost(table, "ogre ap -1") == {}
    enter(table, "ogre ward armour+3 2r")
    assert (borne(table, "Ogre"), left(table, "Ogre", "AP")) == (["Ward"], 4)


def test_an_ability_from_the_library_serves_one_who_lacks_it():
    table = fight()
    library = Holding(table, abilities=[action("Shove", gives("Prone")), action("Sword", damage("1"))])
    assert lost(table, f"h uses sword with {HIT}", library) == {"T": 16}
    enter(table, "h uses sho", library)
    assert (borne(table, "T"), len(table["H"].abilities)) == (["Prone"], 2)


def test_warnings_do_not_stop_it():
    table = fight(h={"stats": {"reaction_points": 0}}, t={"stats": {"reaction_points": 0}})
    line = "t uses sword with attack=3, dodge=90, damage=1"
    assert read(table, line).warnings == [
        "T does not have enough reaction points.",
        "H does not have enough reaction points.",
    ]
    assert "H" in lost(table, line)


def test_a_riposte_is_taken_with_any_weapon_that_can_make_one():
    table = fight(
        t={"stats": {"melee": 90}, "attacks": [SWORD, SWORD | {"name": "Knife", "weapon_die": "d4"}]}
    )
    enter(table, "h uses sword with attack=60, riposte=10")
    assert lost(table, "t uses knife with attack=80, damage=2, reaction=none") == {"H": 2 + 9}
    assert (table.encounter.waiting, left(table, "T", "AP")) == ((), 5)


def test_a_waiting_trigger_is_used_by_its_name_or_let_go():
    cloud = trigger("Cloud", "turn_starts", damage("2d6", "poison"), area=True)
    table = fight(h={"traits": [cloud]}, others="U")
    assert lost(table, "h uses cloud on t, u with damage=7") == {"T": 7, "U": 7}
    for line in ("h uses cloud on nobody", "let it go"):
        table.next(3)
        assert table.encounter.waiting
        assert (lost(table, line), table.encounter.waiting) == ({}, ())


def test_a_power_is_begun_and_then_resolved():
    ritual = {"kind": "magic", "name": "Ritual", "damage": "2d6", "casting_time": 1, "recovery": 5}
    table = abc("qod", attacks=[ritual])
    assert "only begun" in read(table, "a uses ritual on c with attack=10").warnings[0]
    assert lost(table, "a uses ritual on c") == {}
    table.next()
    assert lost(table, "a uses ritual with attack=10, damage=7") == {"C": 7}
    assert lost(table, "a uses ritual on b with at once, attack=10, damage=7") == {"B": 7}


def test_quest_of_destinys_rolls():
    axe = {"kind": "weapon", "name": "Axe", "weapon_die": "2d6", "crit_chance": 10, "crit_damage": "1d8"}
    axe |= {"on_hit": [damage("1d4", "fire")]}
    for clause, dealt in (
        ("critical=50, damage=11/3", 14),
        ("critical=5, crit_damage=8, damage=11/3, reaction=none", 22),
        ("critical=5, damage=11/3/8", 22),
    ):
        table = abc("qod", hp=50, attacks=[axe])
        assert lost(table, f"a uses axe on b with attack=10, {clause}") == {"B": dealt}


def test_runequests_rolls():
    sword = {
        "kind": "melee",
        "name": "Sword",
        "skill": 60,
        "damage": "1d8",
        "on_hit": [damage("1d6", "fire")],
    }
    body = [{"name": "chest", "hp": 30, "max_hp": 30, "up_to": 10}, {"name": "head", "hp": 30, "max_hp": 30}]
    stats = {"damage_modifier": "1d2", "parries": [{"name": "Kite shield", "skill": 70, "ap": 4}]}
    for clause, wounds in (
        ("attack=30, none, damage=5/3, damage_modifier=2, location=4", [10, 0]),
        ("attack=30, none, damage=5/3/2, location=head", [0, 10]),
        ("attack=1, none, damage=5/3, damage_modifier=2, location=15", [0, 8 + 2 + 3]),
        ("attack=30, kite shield=30, damage=5/3, damage_modifier=2, aim=ch", [5 + 2 - 4 + 3, 0]),
    ):
        table = Table("mrq")
        table.add("A", attacks=[sword], stats=stats)
        table.add("B", 60, locations=body, stats=stats)
        enter(table, f"a uses sword with {clause}")
        assert [30 - place.hp for place in table["B"].locations] == wounds


def test_dice_that_an_effect_adds_are_a_further_part():
    table = fight(h={"traits": [effect("Hex", {"on": "damage", "dice": "1d6"})]})
    assert lost(table, "h uses sword with attack=60, damage=9/5, reaction=none") == {"T": 21}
