"""An enemy from a role and a tier, by the book's tables."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from msgspec.structs import replace

from tracker.dice.notation import NO_DICE, Dice, parse_dice
from tracker.games.ettes.attack import Attack, Melee, Ranged, Spell
from tracker.games.ettes.characters import FIRST_LEVELS, mana_pool, party_level, tier_at, tiers_above_first
from tracker.games.ettes.stats import Size, Stats, Tier
from tracker.rules.builders import Builder, Built, Offered
from tracker.rules.combatant import Combatant
from tracker.schema.fields import Block, label, number, words

Role = Literal["mook", "standard", "lieutenant", "boss"]
Style = Literal["melee", "ranged", "caster"]

# These tables have a column for each tier.
_HITPOINTS = {
    "standard": ((25, 35, 50), (35, 50, 70), (45, 65, 90), (70, 100, 135), (90, 130, 175)),
    "lieutenant": ((110, 140, 180), (160, 200, 250), (200, 260, 320), (300, 380, 450), (400, 500, 600)),
    "boss": ((165, 210, 270), (240, 300, 375), (310, 390, 500), (450, 570, 675), (600, 750, 900)),
}
"""The least, the suggested and the most."""
_DAMAGE = {
    "standard": ("1d4", "1d8", "1d8", "2d8", "3d8"),
    "lieutenant": ("1d8", "2d8", "3d8", "4d8", "5d8"),
    "boss": ("1d10", "2d10", "3d10", "4d10", "5d10"),
}
_LEGENDARY_RESISTANCES = (3, 3, 4, 4, 5)
_SOLO_ACTION_POINTS = (8, 8, 9, 9, 10)
_MOOK_HIT_DICE, _MOOK_HITPOINTS = parse_dice("1d4"), 2

_SKILL_RANGES = {
    "mook": [(30, 40)] * 4,
    "standard": [(40, 50)] * 3 + [(30, 30)] * 3,
    "lieutenant": [(50, 60)] * 3 + [(30, 40)] * 3 + [(30, 30)] * 3,
    "boss": [(60, 80), (50, 70), (50, 70)] * 2 + [(50, 70)] + [(50, 60)] * 3,
}
"""For a style's skills, in order."""
_STYLE_SKILLS = {
    "melee": ("Melee", "Athletics", "Willpower", "Ranged", "Endurance", "Perception", "Agility"),
    "ranged": ("Ranged", "Agility", "Perception", "Melee", "Athletics", "Willpower", "Endurance"),
    "caster": ("Spellcasting", "Agility", "Willpower", "Melee", "Endurance", "Perception", "Athletics"),
}
"""A combat, a physical and a mental skill; a second of each; and the last physical one."""
_FURTHER_SKILLS = ("Insight", "Survival", "Influence")
_UNSKILLED = 10
_NAMES = {"mook": "Mook", "standard": "Enemy", "lieutenant": "Lieutenant", "boss": "Boss"}
_OFFERED = "Offered, unless you type your own"


class Answers(Block, frozen=True):
    role: Annotated[Role, label("Role")] = "standard"
    tier: Annotated[Tier, label("Party's tier")] = "apprentice"
    style: Annotated[Style, label("Fights as")] = "melee"
    count: Annotated[int, number("How many", low=1, high=100)] = 1
    size: Annotated[Size, label("Size")] = "medium"
    armor: Annotated[int, number("Armour", low=0)] = 0
    solo: Annotated[bool, label("It fights alone, and has more points", when={"role": ("boss",)})] = False
    name: Annotated[str, words("Name", _OFFERED)] = ""
    level: Annotated[int, number("Party's level", _OFFERED, "From 1 to 20", low=1, high=20)] | None = None
    max_hp: Annotated[int, number("Hitpoints", _OFFERED, "For each", low=1)] | None = None
    damage: Annotated[Dice, label("Damage", _OFFERED, "Before its skill modifier")] | None = None


def _level(answers: Answers) -> int:
    return answers.level or FIRST_LEVELS[answers.tier]


def _half_level(answers: Answers) -> int:
    return (_level(answers) + 1) // 2


def _skills(answers: Answers) -> dict[str, int]:
    """Each climbs through its range from level 1 to level 20."""
    names = (*_STYLE_SKILLS[answers.style], *_FURTHER_SKILLS)
    return {
        name: low + (high - low) * (_level(answers) - 1) // 19
        for name, (low, high) in zip(names, _SKILL_RANGES[answers.role], strict=False)
    }


def _stats(answers: Answers) -> Stats:
    skills, column = {"Perception": _UNSKILLED} | _skills(answers), tiers_above_first(answers.tier)
    own = ("Melee", "Ranged", "Spellcasting", "Agility", "Athletics", "Endurance", "Willpower")
    figures: dict[str, Any] = {name.lower(): skills.pop(name, _UNSKILLED) for name in own}
    if answers.style == "caster":
        pool = mana_pool(_level(answers), figures["spellcasting"]).value
        figures["mana"] = _half_level(answers) if answers.role == "mook" else pool
    if answers.role == "boss":
        figures["action_points"] = _SOLO_ACTION_POINTS[column] if answers.solo else 6
        figures["reaction_points"] = 4 if answers.solo else 3
        figures["legendary_actions"] = 3
        figures["legendary_resistances"] = _LEGENDARY_RESISTANCES[column]
    return Stats(
        tier=answers.tier,
        role=answers.role,
        level=answers.level,
        size=answers.size,
        armor=answers.armor,
        flow=answers.role in ("lieutenant", "boss"),
        skills=skills,
        **figures,
    )


def _attacks(style: Style, damage: Dice) -> tuple[Attack, ...]:
    """One for each of its two combat skills, the better first."""
    strike, shot = Melee(name="Strike", weapon_die=damage), Ranged(name="Shot", weapon_die=damage)
    if style == "caster":
        return Spell(name="Bolt", damage=damage, mana_cost=1), strike
    return (strike, shot) if style == "melee" else (shot, strike)


class Enemies(Builder[Answers]):
    def start(self, party: Sequence[Combatant]) -> Answers:
        return Answers(tier=tier_at(party_level(party)))

    def offers(self, answers: Answers, base: Combatant) -> Mapping[str, Offered]:
        if answers.role == "mook":
            hitpoints = Offered(_MOOK_HIT_DICE, "rolled for each")
            damage = Offered(parse_dice(str(_half_level(answers))), "half the level, flat")
        else:
            column = tiers_above_first(answers.tier)
            least, suggested, most = _HITPOINTS[answers.role][column]
            hitpoints = Offered(suggested, f"the range is {least}–{most}")
            damage = Offered(parse_dice(_DAMAGE[answers.role][column]), "its skill modifier is added")
        level = Offered(FIRST_LEVELS[answers.tier], "the first of the tier")
        return {"name": Offered(_NAMES[answers.role]), "level": level, "max_hp": hitpoints, "damage": damage}

    def build(self, answers: Answers, base: Combatant) -> Built:
        figures = self.settled(answers, base)
        is_rolled = isinstance(figures["max_hp"], Dice)
        hp = _MOOK_HITPOINTS if is_rolled else figures["max_hp"]
        attacks = _attacks(answers.style, figures["damage"])
        enemy = replace(
            base, name=figures["name"], hp=hp, max_hp=hp, stats=_stats(answers), abilities=attacks
        )
        return Built(enemy, answers.count, _MOOK_HIT_DICE if is_rolled else NO_DICE)
