"""H has +5 to hit and deals 1d8+3. T has Armour Class 15, and a roll of 10, then 4, deals it 7."""

from tests.written import Written

HIT = "attack=10, damage=4"


def fight(h="", t="", *others, start=True, **options):
    hero = (
        "H (party)\nHitpoints 30. Armour Class 16. STR 16, DEX 14, CON 12.\n"
        "Melee Sword: 1d8+3 slashing, +5 to hit\nRanged Bow: 1d8+3 piercing, +5 to hit"
    )
    foe = "T (foes)\nHitpoints 100. Armour Class 15. DEX 12, WIS 7.\nMelee Club: 1d6+2 bludgeoning, +4 to hit"
    return Written("5e", f"{hero}\n{h}".strip(), f"{foe}\n{t}".strip(), *others, start=start, **options)
