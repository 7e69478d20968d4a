"""What spells do to rolls, Armour Class and damage for a time, in words that stat blocks do not use."""

import re
from collections.abc import Callable
from typing import Any

from tracker.dice.notation import parse_dice
from tracker.games.fifth import points
from tracker.games.fifth.reading.wording import ABILITY, CONDITION, TYPE, ability_of, dice_of, pattern
from tracker.games.fifth.stats import PHYSICAL
from tracker.rules.modifier import Modifier
from tracker.rules.vocabulary import Effect

_KINDS: dict[str, Any] = {"attack": "attacks", "ability check": "ability_checks", "saving throw": "saves"}
_ROLL = pattern(rf"(?:({ABILITY}) )?(attack|ability check|saving throw)")
_ROLLS = rf"(?:(?:,? and |, )?(?:{ABILITY} )?(?:attack rolls|ability checks|saving throws)){{1,4}}"
_Reading = Callable[[re.Match[str]], list[Modifier]]


def _on_rolls(rolls: str, **fields: Any) -> list[Modifier]:
    return [
        Modifier(on=_KINDS[kind.casefold()], name=ability_of(ability), **fields)
        for ability, kind in _ROLL.findall(rolls)
    ]


def _edge(found: re.Match[str]) -> Any:
    return found["edge"].casefold()


def _with_a_die(found: re.Match[str]) -> list[Modifier]:
    sign = "-" if found["how"].casefold() == "subtract" else ""
    return _on_rolls(found["rolls"], dice=parse_dice(f"{sign}1{found['die']}"))


def _bonus(found: re.Match[str]) -> list[Modifier]:
    amount = int(found["bonus"])
    return [Modifier(on="stat", name="AC", amount=amount), *_on_rolls(found["rolls"] or "", amount=amount)]


def _resistance(found: re.Match[str]) -> list[Modifier]:
    if found["weapons"]:
        return [Modifier(on="half_damage", name=each, using="nonmagical") for each in PHYSICAL]
    return [Modifier(on="half_damage", name=(found["type"] or "").casefold())]


_LASTING: tuple[tuple[re.Pattern[str], _Reading], ...] = (
    (
        pattern(
            r"(?:whenever an? target (?:that fails this saving throw )?makes an attack roll or a saving throw"
            r"[\w ]{0,30}, the target )?(?:can|must) roll a (?P<die>d\d{1,2}) and (?P<how>add|subtract) "
            r"the number rolled (?:to|from) (?:the|one) "
            r"(?P<rolls>attack roll or saving throw|saving throw|ability check)"
        ),
        _with_a_die,
    ),
    (
        pattern(
            r"(?P<bonus>\+\d{1,2}) bonus to AC(?P<rolls> and saving throws)?"
            r"(?:, including against the triggering attack)?"
        ),
        _bonus,
    ),
    (
        pattern(
            r"(?:any creature has|other creatures have) (?P<edge>(?:dis)?advantage) on attack rolls "
            r"against (?:you|it|the target)\b"
        ),
        lambda found: [Modifier(on="attacks_against", edge=_edge(found))],
    ),
    (
        pattern(rf"has (?P<edge>(?:dis)?advantage) on (?P<rolls>{_ROLLS})(?=,|$| and| for| until)"),
        lambda found: _on_rolls(found["rolls"], edge=_edge(found)),
    ),
    (
        pattern(
            rf"resistance to (?:all|(?P<type>{TYPE})"
            r"|(?P<weapons>nonmagical bludgeoning, piercing, and slashing)) damage(?=,|$| and)"
        ),
        _resistance,
    ),
    (
        pattern(rf"is immune to being (?P<name>{CONDITION})"),
        lambda found: [Modifier(on="immunity", name=found["name"].capitalize())],
    ),
    (
        pattern(rf"your weapon attacks deal an extra (?P<dice>\dd\d{{1,2}}) (?P<type>{TYPE}) damage"),
        lambda found: [
            Modifier(on="damage", dice=dice_of(found["dice"]), name=found["type"].casefold(), using="weapon")
        ],
    ),
)
_UNTIL = r" (?:until|before) the (?P<edge>start|end) of (?P<whose>its|your) next turn"
_RIDERS: tuple[tuple[re.Pattern[str], Modifier, int | None], ...] = (
    (
        pattern(rf",? and it can't take reactions{_UNTIL}"),
        Modifier(on="stat", name=points.REACTION.short, limit=0),
        None,
    ),
    (
        pattern(rf",? and (?:it has|have) disadvantage on the next attack roll it makes{_UNTIL}"),
        Modifier(on="attacks", edge="disadvantage"),
        1,
    ),
    (
        pattern(
            rf",? and the next attack roll made against (?:this|the) target{_UNTIL} has advantage"
            r"(?:, thanks to [^.]{1,100})?"
        ),
        Modifier(on="attacks_against", edge="advantage"),
        1,
    ),
)


def lasting(sentence: str) -> tuple[list[Modifier], str]:
    """With what is left of the sentence."""
    modifiers = []
    for words, reading in _LASTING:
        if found := words.search(sentence):
            modifiers += reading(found)
            sentence = sentence.replace(found[0], "")
    return modifiers, sentence


def rider(sentence: str, name: str) -> tuple[Effect | None, str]:
    """What comes with a spell's damage and lasts for a turn, and the sentence without it."""
    for words, modifier, uses in _RIDERS:
        if found := words.search(sentence):
            timed_by: Any = "source" if found["whose"].casefold() == "your" else "bearer"
            effect = Effect(
                name=name, lasts=_edge(found), timed_by=timed_by, uses=uses, modifiers=(modifier,)
            )
            return effect, sentence.replace(found[0], "")
    return None, sentence
