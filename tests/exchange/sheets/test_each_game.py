"""Invented sheets, laid out as each game's GMs lay theirs out."""

import datetime

import pytest

from tests.exchange.sheets.workbooks import as_xlsx
from tests.table import Table
from tracker.cli.main import run
from tracker.exchange.sheets.export import roster_csv
from tracker.storage import encounter_file

FIFTH = """Session 12 - the salt mine
Monster,#,Size,Type,CR,XP,AC,HP,Hit Dice,Init,Speed,STR,DEX,Saves,Damage Resistances,Damage Immunities,Condition Immunities,Attack 1,Attack 2,Page
Brine Imp,1,S,fiend,4-Jan,50,13 (natural armor),,3d6+3,+3,"20 ft., fly 40 ft.",6 (-2),16 (+3),Dex +5,cold,poison,poisoned,"Sting +5, 1d4+3 piercing",,12
Salt Hulk,2,Large,construct,5,"1,800",17,85 (10d10+30),10d10+30,-1,30 ft.,19,8,,"fire; bludgeoning, piercing, and slashing from nonmagical attacks",,,Slam +7 (2d8+4),Shard +7 (1d10+4 slashing),14
"""  # noqa: E501


def attacks(combatant, *names):
    return [tuple(str(getattr(each, name)) for name in ("name", *names)) for each in combatant.abilities]


def test_fifth_edition(read):
    imp, hulk = read(FIFTH, "5e").recruits()
    assert [(each.hp, each.initiative, each.stats.initiative_bonus) for each in (imp, hulk)] == [
        (13, None, 3),
        (85, None, -1),
    ]
    stats = imp.stats
    assert (stats.size, stats.challenge, stats.armor_class, stats.dexterity) == ("small", "1/4", 13, 16)
    assert (stats.immune, stats.saves) == (("poison", "Poisoned"), {"Dex": 5})
    assert imp.notes == "AC: 13 (natural armor)"
    assert hulk.stats.resistant == ("fire", "nonmagical")
    assert attacks(imp, "bonus", "damage", "damage_type") == [("Sting", "5", "1d4+3", "piercing")]
    assert attacks(hulk, "bonus", "damage") == [("Slam", "7", "2d8+4"), ("Shard", "7", "1d10+4")]


@pytest.mark.parametrize(
    ("cell", "challenge"),
    [
        *[(each, "1/4") for each in ("1/4", 0.25, "0,25", ".25", "¼", "CR 1/4", "1/4 (50 XP)", "1 / 4")],
        *[(each, "1/4") for each in ("2.5E-01", "０．２５")],
        *[(each, "1/4") for each in ("04-Jan", "1-Apr", "Jan-04", "1/4/2026", "01.04.26", 46026)],
        *[(datetime.datetime(2026, 1, 2), "1/2"), (datetime.date(2025, 8, 1), "1/8"), (0.125, "1/8")],
        *[(0, "0"), ("10.0", "10"), ("17 (18,000 XP)", "17")],
        *[(each, "") for each in ("varies", "31", 0.3, datetime.date(2026, 3, 5))],
    ],
)
def test_a_challenge_is_read_however_the_spreadsheet_changed_it(read, cell, challenge):
    (imp,) = read(as_xlsx([["Name", "HP", "Challenge"], ["Imp", 9, cell]]), "5e").recruits()
    assert (imp.stats.challenge, bool(imp.notes)) == (challenge, not challenge)


def test_an_attack_column_of_numbers_is_to_hit_and_modifiers_are_not_scores(read):
    reading = read("Name,HP,STR,Attack,Damage\nOrc,15,3,+5,9 (1d12+3) slashing\nImp,9,-2,+4,1d4", "5e")
    orc, imp = reading.recruits()
    assert (orc.abilities[0].bonus, str(orc.abilities[0].damage), orc.abilities[0].damage_type) == (
        5,
        "1d12+3",
        "slashing",
    )
    assert (orc.stats.strength, imp.notes) == (10, "STR: -2")


def test_our_own_export_survives_a_spreadsheet_that_makes_dates(read):
    table = Table("5e")
    table.add("Imp", stats={"challenge": "1/4", "immune": ["bleed"]})
    resaved = roster_csv(table.encounter).replace(b"1/4", b"04-Jan")
    assert read(resaved, "5e").recruits()[0].stats == table["Imp"].stats


def test_protection_that_is_not_understood_is_kept_in_the_notes(read):
    (imp,) = read('Name,HP,Resistances\nImp,9,"cold, nonmagical piercing, fire while wet"', "5e").recruits()
    assert imp.stats.resistant == ("cold", "nonmagical piercing")
    assert imp.notes == "Resistances: cold, nonmagical piercing, fire while wet"


def test_runequest(read):
    reading = read(
        "Creature;Body template;STR;CON;SIZ;HP;Armour pts;Dmg mod;Dodge;"
        "Weapon 1;Skill 1;Damage 1;Weapon 2;Skill 2;Damage 2\n"
        "Marsh Cat;Quadruped;14;12;13;;1;+1D2;45%;Bite;60%;1D8;Claw;50%;1D6\n"
        "Reed Snake;serpent;9;10;5;8;2;-1D2;30%;Bite;40%;1D4;;;\n"
        "Cultist;;10;10;10;;0;;20%;Knife;35%;1D4+1;;;\n"
        "Ooze;blob;5;10;10;12;;;;;;;;;",
        "mrq",
    )
    cat, snake, cultist, ooze = reading.recruits()
    assert [len(each.locations) for each in reading.recruits()] == [7, 4, 7, 0]
    assert (cat.locations[0].name, cat.locations[0].max_hp, cat.locations[0].armor) == (
        "right hind leg",
        5,
        1,
    )
    assert attacks(cat, "skill", "damage") == [("Bite", "60", "1d8"), ("Claw", "50", "1d6")]
    assert (snake.max_hp, cultist.max_hp, ooze.max_hp, ooze.notes) == (15, 29, 12, "Body template: blob")
    said = "\n".join(reading.notices)
    assert "not from the sheet's total" in said and "were given a humanoid one" in said


def test_quest_of_destiny(read):
    (hound,) = read(
        "No.\tEnemy\tHealth (max)\tHealth (current)\tAC (glance/hit)\tInit order\t"
        "Weapon\tAtk mod\tWeapon dmg\tRT\n"
        "1\tAsh Hound\t24\t20\t12/16 (hide)\t3\tBite\t+4\t1d8+2 fire\t5"
    ).recruits()
    assert (hound.hp, hound.max_hp, hound.stats.glance_ac, hound.stats.hit_ac) == (20, 24, 12, 16)
    assert attacks(hound, "bonus", "weapon_die", "damage_bonus", "damage_type", "recovery") == [
        ("Bite", "4", "1d8", "2", "fire", "5")
    ]


def test_ettes(read):
    reading = read(
        "NPC,Faction,How many,Tier,Health Points,Melee skill,Armor value,Primary weapon,Primary dmg\n"
        "Toll Guard,Bad guys,2,Expert,40 (flees at 10),55,3,Pike,1d10\nIsa,Players,1,Expert,30,40,1,,",
        "ettes",
    )
    guard, _, isa = reading.recruits()
    assert (guard.hp, guard.stats.melee, guard.stats.armor, isa.side) == (40, 55, 3, "party")
    assert (guard.notes, attacks(guard, "weapon_die")) == (
        "Health Points: 40 (flees at 10)",
        [("Pike", "1d10")],
    )


def test_any_other_game(tmp_path):
    (sheet := tmp_path / "a.csv").write_text("Number,Name,HD,Attack,Morale\n1,Rat,1,2,5\n2,Wight,3,4,12")
    assert not run(["import", str(sheet), "--system", "any", "-o", str(output := tmp_path / "a.encounter")])
    assert {each.name: each.stats.scores for each in encounter_file.load(output).combatants} == {
        "Rat": {"HD": 1, "Attack": 2, "Morale": 5},
        "Wight": {"HD": 3, "Attack": 4, "Morale": 12},
    }
