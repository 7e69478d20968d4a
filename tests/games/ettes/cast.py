"""H's plain hit (a roll of 60, then 9) deals 16, and T's (45, then 4) deals 9."""

from tests.written import Written

HIT = "attack=60, damage=9, reaction=none"
T_HITS = "attack=45, damage=4"


def fight(h="", t="", *others, start=True):
    hero = (
        "H (party)\nHitpoints 100. Journeyman. Melee 75, Ranged 60, Spellcasting 70, Agility 62, "
        "Athletics 50, Endurance 40, Mana 6.\nMelee Sword: d8\nRanged Bow: d8\nSpell Bolt: 1 mana; 2d4"
    )
    foe = "T (foes)\nHitpoints 100. Melee 50, Agility 40, Athletics 30, Endurance 60.\nMelee Club: d6"
    return Written("ettes", f"{hero}\n{h}".strip(), f"{foe}\n{t}".strip(), *others, start=start)
