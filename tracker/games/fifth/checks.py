"""Fifth edition's d20: saving throws and ability checks."""

from typing import Annotated, ClassVar

from tracker.dice.notation import D20, Dice, parse_dice
from tracker.games.fifth.points import AN_ACTION
from tracker.games.fifth.stats import Stats
from tracker.rules import checks
from tracker.rules.checks import CheckResult
from tracker.rules.game import USUAL_SAVE
from tracker.rules.modifier import CheckKind
from tracker.rules.needs import at_least
from tracker.rules.resource import Cost
from tracker.rules.rolls import RollModifiers
from tracker.schema.fields import number
from tracker.words import look_up, word_key

ABILITIES = {
    **{"STR": "strength", "DEX": "dexterity", "CON": "constitution"},
    **{"INT": "intelligence", "WIS": "wisdom", "CHA": "charisma"},
}
_SKILLS = {
    "STR": ("Athletics",),
    "DEX": ("Acrobatics", "Sleight of Hand", "Stealth"),
    "CON": (),
    "INT": ("Arcana", "History", "Investigation", "Nature", "Religion"),
    "WIS": ("Animal Handling", "Insight", "Medicine", "Perception", "Survival"),
    "CHA": ("Deception", "Intimidation", "Performance", "Persuasion"),
}
_SAVES = {
    f"{name}{noun}": short
    for short, long in ABILITIES.items()
    for name in (short.casefold(), long)
    for noun in ("", " save", " saving throw")
}
"""The ability of each name for a save. An ability's bare name means its save."""
_CHECKS = {
    **{f"{name} check": short for short, long in ABILITIES.items() for name in (short.casefold(), long)},
    **{skill.casefold(): short for short, skills in _SKILLS.items() for skill in skills},
}
UNLISTED = (
    *sorted(skill for skills in _SKILLS.values() for skill in skills),
    *(f"{short} check" for short in ABILITIES),
)
_HIGHER, _LOWER = parse_dice("2d20kh1"), parse_dice("2d20kl1")


def modifier(stats: Stats, ability: str) -> int:
    score: int = getattr(stats, ABILITIES[ability])
    return score // 2 - 5


def score(stats: Stats, name: str) -> tuple[str, int]:
    """The roll's proper name, and its bonus: the listed one, or else its ability's modifier."""
    if ability := _SAVES.get(word_key(name)):
        listed = (bonus for each, bonus in stats.saves.items() if _SAVES.get(word_key(each)) == ability)
        return f"{ability} save", next(listed, modifier(stats, ability))
    if (bonus := look_up(stats.skills, name)) is None:
        ability = _CHECKS.get(word_key(name))
        bonus = modifier(stats, ability) if ability else 0
    return name.strip(), bonus


def skills(stats: Stats) -> dict[str, int]:
    return dict(score(stats, ability) for ability in ABILITIES) | stats.skills


def d20(modifiers: RollModifiers) -> Dice:
    """Any Advantage cancels all Disadvantage."""
    if bool(modifiers.advantages) == bool(modifiers.disadvantages):
        return D20
    return _HIGHER if modifiers.advantages else _LOWER


class Check(checks.Check, kw_only=True, frozen=True):
    has_kinds: ClassVar[bool] = True

    target: Annotated[int, number("DC", hint="Empty to just roll")] | None = None

    @property
    def kind(self) -> CheckKind:
        return "saves" if word_key(self.name) in _SAVES else "ability_checks"

    @property
    def other_names(self) -> tuple[str, ...]:
        ability = _SAVES.get(word_key(self.name)) or _CHECKS.get(word_key(self.name))
        return (ability, ABILITIES[ability]) if ability else ()

    @property
    def is_free(self) -> bool:
        return self.kind == "saves"

    @property
    def price(self) -> tuple[Cost, ...]:
        """To break free takes an action."""
        return AN_ACTION if self.ends and not self.is_free else ()


def make(check: Check, modifiers: RollModifiers) -> CheckResult:
    referee, roller = modifiers.referee, modifiers.roller.combatant
    modifiers.explain()
    if modifiers.result != "rolled":
        return modifiers.unrolled()
    dc = USUAL_SAVE if check.target is None and check.is_save and not check.opposed else check.target
    dice, bonus = d20(modifiers), check.score + modifiers.total
    if least := modifiers.to_beat[:1] + (() if dc is None else (dc,)):
        referee.needs(modifiers.name, at_least, max(least), dice, bonus)
    if dc is None or check.opposed:
        roll = referee.roll(modifiers.name, check.label, dice, roller, bonus)
    else:
        roll = referee.check(modifiers.name, check.label, dice, roller, dc.__le__, bonus)
    if dc is None:
        referee.note("{}: {}.", check.label, roll)
        return CheckResult(True, (roll.total,), str(roll.total), is_judged=False)
    referee.note("{}: {} against DC {}.", check.label, roll, dc)
    result = "success" if roll.total >= dc else "failure"
    return CheckResult(roll.total >= dc, (roll.total,), f"{roll.total} against DC {dc}, {result}")
