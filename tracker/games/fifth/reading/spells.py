"""From a printed spell to an ability that runs."""

import re
from typing import Any, NamedTuple

from tracker.dice.notation import NO_DICE, Dice, DiceError
from tracker.errors import Refusal
from tracker.games.fifth import points
from tracker.games.fifth.actions import HIGHER_SLOT
from tracker.games.fifth.attack import Spell, SpellAttack
from tracker.games.fifth.reading import spell_text
from tracker.games.fifth.reading.spell_text import BONUS, DC, MODIFIER, Reading
from tracker.games.fifth.reading.wording import FEET, as_name, by_hand, pattern, tidy
from tracker.rules.ability import Option
from tracker.rules.formats import BY_HAND, Found
from tracker.rules.modifier import Modifier
from tracker.rules.resource import Cost
from tracker.rules.vocabulary import Damage, Heal, Save, with_outcomes
from tracker.schema.fields import MAX_NAME, MAX_NOTES

_HIGHEST_LEVEL = 9
_LONGEST_TEXT = MAX_NOTES // 5
"""It leaves room to repeat what is to be done by hand."""
_GAIN = pattern(
    r"(?P<what>damage|healing)(?: of the spell| \(your choice\))? increases? by "
    r"(?P<amount>\d{1,2}d\d{1,3}|\d{1,3}) for each (?:spell )?(?:slot level above|level of higher)"
)
_SHAPE = pattern(rf"{FEET}(?:[ -]radius)?[ -](?:cone|line|cube|sphere|square)|{FEET}[ -]radius")
_ON_SEVERAL = pattern(
    r"\b(?:each|every|all|any|up to \w+|two) (?:creatures?|targets)\b|creatures of your choice"
    r"|\btargets must|\bother targets|\benters the [\w' ]{0,10}area"
)
_TIMES = {"bonus action": points.BONUS.short, "reaction": points.REACTION.short}


class PrintedSpell(NamedTuple):
    name: str
    level: str
    school: str
    time: str
    range: str
    duration: str
    text: str
    higher: str = ""
    """What a higher slot gains."""
    components: str = ""

    def __str__(self) -> str:
        labelled = {"Level": self.level, "School": self.school, "Casting time": self.time}
        labelled |= {"Range": self.range, "Components": self.components, "Duration": self.duration}
        facts = " ".join(f"{label}: {value.rstrip('.')}." for label, value in labelled.items() if value)
        return "\n".join(
            filter(None, (self.text, self.higher and f"With a higher slot: {self.higher}", facts))
        )


def spell(printed: PrintedSpell) -> Found:
    name, source, level = as_name(printed.name, "Unnamed spell"), str(printed), _level(printed.level)
    if len(source) > _LONGEST_TEXT:
        raise Refusal(f"a spell's text has at most {_LONGEST_TEXT:,} characters")
    try:
        reading = spell_text.read(printed.text, name, printed.duration)
    except DiceError:
        reading = Reading(unread=(tidy(printed.text),))
    first = next((each for each in with_outcomes(reading.steps) if isinstance(each, Damage | Heal)), None)
    options, higher = _higher_slot(name, level, tidy(printed.higher), (first and first.dice) or NO_DICE)
    takes_long = bool(reading.steps and printed.time) and "action" not in printed.time.casefold()
    unread = " ".join([*reading.unread, *[f"It takes {printed.time} to cast."] * takes_long])
    marked = tuple(filter(None, (unread, higher)))
    ability = _ability(
        reading,
        unread,
        **_aim(printed, reading),
        name=name,
        level=level,
        description="\n".join([source, *(BY_HAND + each for each in marked)]),
        sustained="concentration" in printed.duration.casefold(),
        costs=tuple(Cost(each) for words, each in _TIMES.items() if words in printed.time[:20].casefold()),
    )
    tags = tuple(
        filter(None, (f"level {level}" if level else "cantrip", as_name(printed.school, "").lower()))
    )
    return Found(ability, f"{name}\n{source}", marked, _assumed(printed, reading), tags=tags, options=options)


def _ability(reading: Reading, unread: str, **fields: Any) -> Spell | SpellAttack:
    reminder = (by_hand(unread),) if unread else ()
    if not reading.attack:
        return Spell(**fields, steps=(*reading.steps, *reminder))
    on_hit = reading.steps
    if on_hit and isinstance(own := on_hit[0], Damage) and own.dice:
        fields, on_hit = fields | {"damage": own.dice, "damage_type": own.type}, on_hit[1:]
    return SpellAttack(**fields, bonus=BONUS, touch=reading.attack == "melee", on_hit=on_hit, steps=reminder)


def _level(text: str) -> int:
    if text.casefold() in ("", "cantrip"):
        return 0
    if not (found := re.fullmatch(r"([0-9])(?:st|nd|rd|th|\.0)?", text.strip())):
        raise Refusal(f"a spell's level is a number from 0 to {_HIGHEST_LEVEL}")
    return int(found[1])


def _aim(printed: PrintedSpell, reading: Reading) -> dict[str, str]:
    """Whom it is for, and its range."""
    is_own, reach = printed.range.casefold().startswith("self"), printed.range
    if reading.is_friendly:
        targets = "self" if is_own else "ally"
    elif reading.attack:
        targets = "enemy"
    elif reading.steps or re.search(r"(?i)must \w[\w ]{1,30} saving throw", printed.text):
        shape = _SHAPE.search(f"{reach} {printed.text[:600]}")
        targets = "area" if shape or _ON_SEVERAL.search(printed.text[:700]) else "enemy"
        reach += f", {shape[0]}" if shape and shape[0] not in reach else ""
    else:
        is_for_another = not is_own and re.search(r"(?i)willing|touch an? creature", printed.text[:300])
        targets = "ally" if is_for_another else "self"
    return {"targets": targets, "reach": " ".join(reach.split()).lstrip(", ")[:MAX_NAME]}


def _higher_slot(name: str, level: int, text: str, dice: Dice) -> tuple[tuple[Option, ...], str]:
    """With what is left unread. Any spell gains a die a level, so one that does not needs its own option."""
    modifiers: tuple[Modifier, ...] = ()
    term = dice.terms[0] if dice.terms else None
    if dice and (gain := _GAIN.search(text)):
        count, _, sides = gain["amount"].casefold().partition("d")
        if not sides:
            on: Any = gain["what"].casefold()
            modifiers = (Modifier(on=on, amount=int(count)),)
        elif term and term.sides == int(sides):
            if count == "1":
                return (), ""
            modifiers = (Modifier(on="weapon_dice", amount=int(count)),)
    elif term and "one more dart" in text:
        modifiers = (
            Modifier(on="weapon_dice", amount=1),
            Modifier(on="damage", amount=dice.flat // term.number),
        )
    needs_hand = not modifiers and (spell_text.is_a_rule(text) or (dice and "additional" in text))
    unread = f"With a higher slot: {text}" if needs_hand else ""
    if not (0 < level < _HIGHEST_LEVEL and (modifiers or term)):
        return (), unread
    most, description = _HIGHEST_LEVEL - level, text or "It gains nothing."
    return (
        Option(name=HIGHER_SLOT, using=name, most=most, modifiers=modifiers, description=description),
    ), unread


def _assumed(printed: PrintedSpell, reading: Reading) -> tuple[str, ...]:
    numbers = [f"DC {DC}"] * any(isinstance(each, Save) for each in reading.steps)
    numbers += [f"{BONUS:+} to hit"] * bool(reading.attack)
    numbers += [f"a modifier of {MODIFIER:+}"] * bool(
        reading.steps and spell_text.adds_modifier(printed.text)
    )
    return (f"It has no caster, so it is given {' and '.join(numbers)}.",) if numbers else ()
