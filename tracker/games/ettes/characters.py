"""A character's hitpoints, tier, mana, armour and penalties, from its class, level and gear."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import median_high
from typing import Annotated, Any, Literal

from msgspec.structs import replace

from tracker.games.ettes.stats import ShieldSize, Stats, Tier
from tracker.rules.builders import Built, CharacterBuilder, Offered
from tracker.rules.combatant import Combatant
from tracker.rules.modifier import Modifier
from tracker.rules.vocabulary import Effect, find_effect
from tracker.schema.fields import MAX_NUMBER, Block, label, number, words

Class = Literal[
    "other", "barbarian", "bard", "druid", "fighter", "hunter", "monk", "rogue", "sorcerer", "witch"
]
Category = Literal["other", "none", "light", "medium", "heavy"]

FIRST_LEVELS: dict[Tier, int] = {
    "apprentice": 1,
    "journeyman": 5,
    "expert": 10,
    "master": 14,
    "legendary": 17,
}
_BASE_MANA = (2, 3, 4, 5, 6, 7, 9, 11, 13, 15, 17, 19, 20, 21, 22, 23, 24, 26, 28, 30)
_HIT_DICE: dict[Class, int] = {
    "barbarian": 12,
    "bard": 8,
    "druid": 8,
    "fighter": 12,
    "hunter": 10,
    "monk": 10,
    "rogue": 8,
    "sorcerer": 6,
    "witch": 6,
}
_CASTERS = ("druid", "sorcerer", "witch")
_FIRST_ARMOR: dict[Category, int] = {"light": 2, "medium": 3, "heavy": 4}
"""An Apprentice's. Each later tier adds 1."""
_ARMOR_PENALTIES = {"medium": 10, "heavy": 20}
_SHIELD_PENALTIES = {"large": 5, "tower": 10}
_HINDERED_BY_SHIELDS = ("Agility", "Athletics", "Thievery")
_HINDERED_BY_ARMOR = ("Agility", "Athletics", "Spellcasting", "Thievery")
_UNTRAINED = 30
_SKILLS = ("melee", "ranged", "spellcasting", "agility", "athletics", "endurance", "willpower")
_OFFERED = "Offered, unless you type your own"


class Answers(Block, frozen=True):
    name: Annotated[str, words("Name")] = ""
    character_class: Annotated[Class, label("Class")] = "fighter"
    level: Annotated[int, number("Level", low=1, high=20)] = 1
    category: Annotated[Category, label("Wears", names={"none": "No armour"})] = "none"
    shield_size: Annotated[ShieldSize, label("Shield")] = "none"
    endurance: Annotated[int, number("Endurance", "Skills, before penalties")] = _UNTRAINED
    spellcasting: Annotated[int, number("Spellcasting", "Skills, before penalties")] = _UNTRAINED
    melee: Annotated[int, number("Melee", "Skills, before penalties")] = _UNTRAINED
    ranged: Annotated[int, number("Ranged", "Skills, before penalties")] = _UNTRAINED
    agility: Annotated[int, number("Agility", "Skills, before penalties")] = _UNTRAINED
    athletics: Annotated[int, number("Athletics", "Skills, before penalties")] = _UNTRAINED
    willpower: Annotated[int, number("Willpower", "Skills, before penalties")] = _UNTRAINED
    max_hp: Annotated[int, number("Hitpoints", _OFFERED, "Its own maximum", low=1)] | None = None
    tier: Annotated[Literal["offered", Tier], label("Tier", _OFFERED, names={"offered": "By its level"})] = (
        "offered"
    )
    mana: Annotated[int, number("Mana", _OFFERED, "When it is rested", low=0)] | None = None
    armor: Annotated[int, number("Armour", _OFFERED, "Without its shield", low=0)] | None = None
    armor_penalty: Annotated[int, number("Armour penalty", _OFFERED, "As 10 or -10")] | None = None
    shield_penalty: Annotated[int, number("Shield penalty", _OFFERED, "As 5 or -5")] | None = None


def tier_at(level: int) -> Tier:
    return [tier for tier, first in FIRST_LEVELS.items() if first <= level][-1]


def tiers_above_first(tier: Tier) -> int:
    return list(FIRST_LEVELS).index(tier)


def level_of(stats: Stats) -> int:
    return stats.level or FIRST_LEVELS[stats.tier]


def party_level(party: Sequence[Combatant]) -> int:
    return median_high([level_of(each.stats) for each in party] or [1])


def mana_pool(level: int, spellcasting: int) -> Offered:
    base, modifier = _BASE_MANA[level - 1], max(0, spellcasting // 10)
    return Offered(base + modifier, f"{base} for its level + {modifier}")


def _tier(answers: Answers) -> Tier:
    return tier_at(answers.level) if answers.tier == "offered" else answers.tier


def _by_the_book(answers: Answers) -> dict[str, Offered]:
    """Nothing for a class or an armour that the book does not have."""
    found = {}
    if die := _HIT_DICE.get(answers.character_class):
        modifier = max(0, answers.endurance // 10)
        found["max_hp"] = Offered(
            10 + (die + modifier) * answers.level, f"10 + ({die} + {modifier}) × {answers.level}"
        )
        casts = answers.character_class in _CASTERS
        found["mana"] = mana_pool(answers.level, answers.spellcasting) if casts else Offered(0)
    if first := _FIRST_ARMOR.get(answers.category):
        tier = _tier(answers)
        found["armor"] = Offered(first + tiers_above_first(tier), f"{answers.category}, {tier.capitalize()}")
    elif answers.category == "none":
        found["armor"] = Offered(0)
    return found


def _class_name(character_class: Class) -> str:
    return character_class.capitalize() if character_class in _HIT_DICE else ""


def _armor_name(category: Category) -> str:
    return f"{category.capitalize() if category in _FIRST_ARMOR else 'Other'} armour"


def _shield_name(size: ShieldSize) -> str:
    return f"{'Other' if size == 'none' else size.capitalize()} shield"


def _penalty_of(character: Combatant, name: str, usual: int) -> int:
    """What that trait takes off now, as a perk may have lessened it."""
    if (trait := find_effect(character.traits, name)) is None:
        return -usual
    return next((each.amount for each in trait.modifiers if _is_penalty(each, _HINDERED_BY_ARMOR)), 0)


def _is_penalty(modifier: Modifier, skills: Sequence[str]) -> bool:
    return modifier.on == "stat" and modifier.name in skills and modifier.amount < 0


def _gear(character: Combatant, name: str, penalty: int, skills: Sequence[str]) -> Effect:
    """Whatever else the GM has put in its trait stays."""
    trait = find_effect(character.traits, name)
    if trait and _penalty_of(character, name, 0) == -abs(penalty):
        return trait
    trait = trait or Effect(name=name)
    penalties = [Modifier(on="stat", name=skill, amount=-abs(penalty)) for skill in skills if penalty]
    others = [each for each in trait.modifiers if not _is_penalty(each, skills)]
    return replace(trait, modifiers=(*penalties, *others))


def _trait_names(answers: Answers) -> tuple[str, str, str]:
    return (
        _class_name(answers.character_class),
        _armor_name(answers.category),
        _shield_name(answers.shield_size),
    )


def _traits(answers: Answers, base: Combatant, figures: Mapping[str, Any]) -> Iterator[Effect]:
    """A penalty that was typed as 0 still has its trait, or the usual one would be offered again."""
    class_name, armor_name, shield_name = _trait_names(answers)
    if class_name:
        about = f"Its class, with a d{_HIT_DICE[answers.character_class]} for hitpoints."
        yield find_effect(base.traits, class_name) or Effect(name=class_name, description=about)
    armor = _gear(base, armor_name, figures["armor_penalty"], _HINDERED_BY_ARMOR)
    if answers.category in _FIRST_ARMOR or armor != Effect(name=armor_name):
        yield armor
    shield = _gear(base, shield_name, figures["shield_penalty"], _HINDERED_BY_SHIELDS)
    if answers.shield_size in _SHIELD_PENALTIES or shield != Effect(name=shield_name):
        yield shield


def _swapped(traits: Sequence[Effect], old: Sequence[str], new: Iterable[Effect]) -> tuple[Effect, ...]:
    """One that stays keeps its place."""
    coming = {each.name.casefold(): each for each in new}
    going = {name.casefold() for name in old} - coming.keys()
    kept = [coming.pop(each.name.casefold(), each) for each in traits if each.name.casefold() not in going]
    return (*kept, *coming.values())


class Characters(CharacterBuilder[Answers]):
    """The class and the gear are kept as traits, by which they are known the next time."""

    def start(self, party: Sequence[Combatant]) -> Answers:
        return Answers(level=party_level(party))

    def starting_stats(self, stats: Stats) -> Mapping[str, Any]:
        return {"flow": True} if stats.role == "character" else {}

    def read(self, character: Combatant) -> Answers:
        stats: Stats = character.stats
        classes = [each for each in _HIT_DICE if find_effect(character.traits, _class_name(each))]
        worn = [each for each in _FIRST_ARMOR if find_effect(character.traits, _armor_name(each))]
        is_other = stats.armor or find_effect(character.traits, _armor_name("other"))
        return Answers(
            name=character.name,
            character_class=classes[0] if classes else "other",
            level=level_of(stats),
            category=worn[0] if worn else "other" if is_other else "none",
            shield_size=stats.shield_size,
            tier="offered" if stats.tier == tier_at(level_of(stats)) else stats.tier,
            **{name: getattr(stats, name) for name in _SKILLS},
        )

    def offers(self, answers: Answers, base: Combatant) -> Mapping[str, Offered]:
        """A surplus over the book is its own, and is kept. A shortfall is taken for an old figure."""
        own = {"max_hp": base.max_hp - base.max_hp_change, "mana": base.stats.mana, "armor": base.stats.armor}
        was, found = _by_the_book(self.read(base)), _by_the_book(answers)
        for name, held in own.items():
            if name not in found:
                found[name] = Offered(held, "as it is")
            elif name in was and (surplus := held - was[name].value) > 0:
                value, working = found[name]
                found[name] = Offered(value + surplus, f"{working or value}, and its own +{surplus}")
        armor, shield = answers.category, answers.shield_size
        return found | {
            "name": Offered(base.name),
            "armor_penalty": Offered(_penalty_of(base, _armor_name(armor), _ARMOR_PENALTIES.get(armor, 0))),
            "shield_penalty": Offered(
                _penalty_of(base, _shield_name(shield), _SHIELD_PENALTIES.get(shield, 0))
            ),
        }

    def build(self, answers: Answers, base: Combatant) -> Built:
        figures = self.settled(answers, base)
        traits = _swapped(base.traits, _trait_names(self.read(base)), _traits(answers, base, figures))
        skills = base.stats.skills
        hinders = any(each.name == "Thievery" for trait in traits for each in trait.modifiers)
        if hinders and "thievery" not in map(str.casefold, skills):
            skills = skills | {"Thievery": _UNTRAINED}
        stats = replace(
            base.stats,
            level=answers.level,
            tier=_tier(answers),
            mana=figures["mana"],
            armor=figures["armor"],
            shield=base.stats.shield and answers.shield_size == base.stats.shield_size,
            shield_size=answers.shield_size,
            skills=skills,
            **{name: getattr(answers, name) for name in _SKILLS},
        )
        maximum = min(max(1, figures["max_hp"] + base.max_hp_change), MAX_NUMBER)
        # Its wounds stay, but neither fell it nor are healed by the change.
        hp = max(1, base.hp + maximum - base.max_hp) if base.hp > 0 else base.hp
        return Built(replace(base, name=figures["name"], hp=hp, max_hp=maximum, stats=stats, traits=traits))
