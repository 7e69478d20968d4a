"""What a GM may well write is read as it is meant, or refused with a hint that helps."""

import pytest

from tracker.dice.notation import parse_dice
from tracker.games.catalogue import GAMES
from tracker.notation.stat_text import TextFault, read_combatants, write_combatant
from tracker.rules.modifier import Modifier
from tracker.rules.vocabulary import Damage, Effect, End, Give, Heal, Points, Save, Temporary, Trigger

ETTES = GAMES["ettes"]
D6, THREE = parse_dice("d6"), parse_dice("3")
PRONE = Give(effect=Effect(name="Prone"))


def read(line, game=ETTES):
    weapon = game.attack_types[0].title
    return read_combatants(game, f"H\nHitpoints 40\n{line}\n{weapon} Sword: d8")[0]


@pytest.mark.parametrize(
    ("line", "marked", "said"),
    [
        ("Trait T: on a hit, gains 1 AP, heals 3", "gains 1 AP", "fall on an enemy"),
        ("Trait T: on a hit, gains 1 AP and heals itself 3", "gains 1 AP", "to itself"),
        ("Trait T: on a kill, 5 temporary hitpoints", "5 temporary hitpoints", "the one who dropped"),
        ("Trait T: on a kill, gives Enraged", "gives Enraged", "the one who dropped"),
        ("Trait T: when it drops, heals 10", "heals 10", "fall on the attacker"),
        ("Trait T: when an ally drops, +5 damage for 1 round", "+5 damage for 1 round", "to itself"),
        ("Trait T: when it is hit, takes 2 damage", "takes 2 damage", "fall on the attacker"),
        ("Trait T: when it is hit, loses 1 AP", "loses 1 AP", "fall on the attacker"),
        ("Trait T: on a hit, 2 damage to the attacker", "2 damage to the attacker", "nobody is attacking"),
        ("Action A: 1 AP; heals 1d10+5", "heals 1d10+5", "“self” or “ally”"),
        ("Action A: +2 Armour for 1 round", "+2 Armour for 1 round", "“self” or “ally”"),
        ("Action A: Warded (+2 Armour)", "Warded (+2 Armour)", "fall on an enemy"),
        ("Action A: Regeneration 5", "Regeneration 5", "fall on an enemy"),
        ("Action A: Endurance or 2d6 and heals the amount", "heals the amount", "to itself"),
        ("Action A: self; Fury (on a hit, heals 2)", "heals 2", "to itself"),
        ("Melee Axe: d8; heals half the amount", "heals half the amount", "to itself"),
        ("Option O: gains 1 AP; on its defence", "gains 1 AP", "fall on the attacker"),
        ("Action A: ally; 2d6 hitpoints", "hitpoints", "heals 5"),
        ("Action A: ally; 2d6 to the target", "2d6 to the target", "heals 2d6"),
        ("Action A: ally; 2d6 health", "health", "heals 5"),
        ("Action A: area; 2d6 each", "each", "write “damage” after it"),
        ("Melee Axe: d8 slahsing", "slahsing", "Did you mean “slashing”?"),
        ("Melee Axe: d8 + 1d6 fire", "d8 + 1d6 fire", "1d8, 1d6 fire"),
        ("Trait T: on a hit, +1d6 fire", "+1d6 fire", "leave out the sign"),
        ("Trait T: when it is hit, gains Invisible", "gains Invisible", "gives Invisible to itself"),
        ("Trait T: +2 Armour vs fire", "fire", "resists 2 fire"),
        ("Trait T: +2 damage against Undead", "Undead", "against a target with Undead"),
        ("Trait T: resists fire", "resists fire", "resists 5 fire"),
        ("Action A: self; In Cloud (+2 Armour) for 3 rounds", "In Cloud", 'in quotes: "In Cloud"'),
        ("Action A: Hexed (-2 on its attacks), save ends", "save ends", "until it saves with"),
        ("Melee Axe: d8, 3", "3", "3 damage"),
        ("Action A: 2d6; ally", "2d6", "heals 2d6"),
        ("Action A: area; 4d6 fire; Agility or half", "half", "Agility or 4d6 fire else half"),
        ("Action A: area; 4d6 fire; Agility for half", "for half", "Agility or 4d6 fire else half"),
        ("Action A: Athletics or falls over", "falls over", "gives"),
        ("Action A: Prone or Stunned", "Prone", "as a skill"),
        ("Action A: target makes Athletics or Prone", "target makes Athletics", "as a skill"),
        ("Action A: loses 5 hitpoints", "hitpoints", "5 damage past armour"),
        ("Action A: self; gains 5 hp", "hp", "heals 5"),
        ("Action A: Stunned for 1 turn", "for 1 turn", "for 1 round"),
        ("Action A: -2 Armour for 2 turns", "for 2 turns", "for 1 round"),
        ("Action A: 1d6 bleed for 3 rounds", "for 3 rounds", "persistent 1d6 bleed for 3 rounds"),
        ("Action A: Slowed until it saves", "until it saves", "until it saves with"),
        ("Action A: self; +10 hitpoints for 3 rounds", "hitpoints", "maximum hitpoints"),
        ("Melee Axe: d8, ignores armour", "ignores armour", "ignores 2 armour"),
        ("Spell S: 2d6; on a miss, half", "half", "on a miss, 2d6 fire halved"),
        ("Trait T: ignores armour", "ignores armour", "ignores 2 armour"),
        ("Trait T: +2 critical damage", "critical", "on a critical, 2 damage"),
        ("Trait T: +2 damage reduction", "damage reduction", "resists 2 damage"),
        ("Trait T: +1 reaction", "reaction", "Did you mean “reaction points”?"),
        ("Trait T: immune to critical hits", "critical hits", "reminds"),
        ("Trait T: +2 damage with swords", "swords", "Did you mean “Sword”?"),
        ("Trait T: +2 damage against undead", "undead", "as a condition"),
        ("Trait T: +2 damage while wielding a shield", "wielding a shield", "as a condition"),
        ("Trait T: +10 on sneaky attacks", "sneaky", "as a skill"),
        ("Trait T: when it is hit with arrows, 2 damage", "arrows", "as a weapon"),
        ("Option O: only with Axe; +2 damage", "Axe", "put it in quotes"),
    ],
)
def test_what_would_be_misread_is_refused(line, marked, said):
    with pytest.raises(TextFault) as caught:
        read(line)
    fault = caught.value
    assert (fault.line, line[fault.column - 1 :][: fault.length]) == (3, marked)
    assert said in str(fault)


@pytest.mark.parametrize(
    ("words", "steps"),
    [
        ("heals 3; ally", [Heal(dice=THREE)]),
        ("area; heals 3", [Heal(dice=THREE)]),
        ("heals 3 to the target", [Heal(dice=THREE)]),
        ("self; regains 3 hitpoints", [Heal(dice=THREE)]),
        ("self; gains 3 temporary hitpoints", [Temporary(dice=THREE)]),
        ("self; 3 damage", [Damage(dice=THREE)]),
        ("loses 1 AP", [Points(amount=-1)]),
        ("the target gains 1 AP", [Points(amount=1)]),
        ("3 cold", [Damage(dice=THREE, type="cold")]),
        ("1d6 persistent fire", [Give(effect=Effect(name="fire", persistent=D6))]),
        ("ally; ends Prone and Stunned", [End(name="Prone"), End(name="Stunned")]),
        (
            "ends Prone, Blind, and Hexed on itself",
            [End(name=name, to="self") for name in ("Prone", "Blind", "Hexed")],
        ),
        ("ends Blind and gives Prone", [End(name="Blind"), PRONE]),
        ("ends Blind; Prone", [End(name="Blind"), PRONE]),
        ("ends Blind, ally", [End(name="Blind")]),
        ("Athletics vs Agility or Prone", [Save(skill="Athletics", opposed="Agility", on_failure=(PRONE,))]),
        ("Athletics vs. 12 or Prone", [Save(skill="Athletics", target=12, on_failure=(PRONE,))]),
        ("Agility by itself or heals 3", [Save(skill="Agility", to="self", on_failure=(Heal(dice=THREE),))]),
        ("Prone until its next turn", [Give(effect=Effect(name="Prone", lasts="start"))]),
        ("Charmed until it saves", [Give(effect=Effect(name="Charmed", save="Willpower"))]),
    ],
)
def test_steps(words, steps):
    assert list(read(f"Action A: {words}").abilities[0].steps) == steps


@pytest.mark.parametrize(
    ("words", "parts"),
    [
        ("immune to fire and poison", [Modifier(on="immunity", name=name) for name in ("fire", "poison")]),
        (
            "resists 5 fire, cold and acid damage while Prone",
            [
                Modifier(on="resistance", name=name, amount=5, when="bearer_has", condition="Prone")
                for name in ("fire", "cold", "acid")
            ],
        ),
        ("resist fire 5", [Modifier(on="resistance", name="fire", amount=5)]),
        ("+2 damage vs Prone", [Modifier(on="damage", amount=2, when="target_has", condition="Prone")]),
        ("+10 to dodge", [Modifier(on="defenses", using="dodge", amount=10)]),
        ("Advantage on dodge", [Modifier(on="defenses", using="dodge", edge="advantage")]),
        ("Advantage on Athletics", [Modifier(on="rolls", name="Athletics", edge="advantage")]),
        ("+1d6 fire", [Modifier(on="damage", name="fire", dice=D6)]),
        ("at the start of its turn, heals 3", [Trigger(on="turn_starts", steps=(Heal(dice=THREE),))]),
        ("Regeneration 3", [Trigger(on="turn_starts", steps=(Heal(dice=THREE),))]),
        ("at the start of the fight, heals 3", [Trigger(on="fight_starts", steps=(Heal(dice=THREE),))]),
        ("when hit, 3 damage to the attacker", [Trigger(on="is_hit", steps=(Damage(dice=THREE),))]),
        ("when hit, the attacker takes 3 damage", [Trigger(on="is_hit", steps=(Damage(dice=THREE),))]),
    ],
)
def test_modifiers_and_triggers(words, parts):
    (trait,) = read(f"Trait T: {words}").traits
    assert [*trait.modifiers, *trait.triggers] == parts


def test_a_trait_called_regeneration_does_not_heal_twice():
    assert read("Trait Regeneration: Regeneration 5").traits == (Effect(name="Regeneration", value=5),)


@pytest.mark.parametrize("words", ["d12 slashing; +1d6 fire", "+1d6 fire damage, d12 slashing"])
def test_signed_damage_on_an_attack_is_more_damage(words):
    axe = read(f"Melee Axe: {words}").abilities[0]
    assert (axe.weapon_die, axe.on_hit) == (parse_dice("d12"), (Damage(dice=D6, type="fire"),))


def test_several_signed_damages_are_a_bonus_only_with_an_ending():
    assert [each.type for each in read("Melee Axe: d8; +1d6 fire, +1d6 cold").abilities[0].on_hit] == [
        "fire",
        "cold",
    ]
    (give,) = read("Melee Axe: d8; +1d6 fire, +1d6 cold for 1 use to itself").abilities[0].on_hit
    assert [each.name for each in give.effect.modifiers] == ["fire", "cold"]


def test_a_plain_number_may_be_an_attacks_own_damage():
    club = read("Melee Club: 3, Skill 60%", GAMES["mrq"]).abilities[0]
    assert (getattr(club, club.dice_field), club.skill, club.on_hit) == (THREE, 60, ())
    assert read("Melee Club: 3") == read("Melee Club: 3 damage")


def test_a_day_ends_with_a_long_rest():
    action = read("Action A: 3 per day").abilities[0]
    assert (action.limit, action.refill) == (3, "long_rest")


def test_a_game_with_one_skill_saves_with_it():
    (effect,) = read("Effect Hexed: until it saves against 12", GAMES["qod"]).effects
    assert (effect.save, effect.save_target) == ("Resilience", 12)


@pytest.mark.parametrize(
    "line",
    [
        "Action A: heals the target for 3; 3 temporary hitpoints to the target; the target gains 1 AP",
        "Action A: +2 Armour for 1 round to the target",
        "Action A: Hexed (Advantage on attacks against it) secretly for 3 rounds or for 2 uses",
        "Spell Rift: 2d6 void damage",
        "Spell Cure: ally; 2d6; on a hit, heals the amount",
        "Trait T: on a hit, ends Blind, gives Prone",
        "Trait T: when it is hit, Agility or loses 1 AP",
        'Trait T: +2 melee damage against a target with "undead", +2 "void" damage with Sword',
    ],
)
def test_it_is_written_as_it_must_be_read(line):
    assert line in write_combatant(ETTES, read(line)).splitlines()
