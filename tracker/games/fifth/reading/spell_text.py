"""From a spell's text to its steps.

Attacks, saves and conditions are put in a stat block's words, for `outcomes` to read.
"""

import re
from typing import NamedTuple

from msgspec.structs import replace

from tracker.games.fifth.reading import outcomes, spell_effects
from tracker.games.fifth.reading.wording import (
    ABILITY,
    AMOUNT,
    CONDITION,
    TYPE,
    dice_of,
    is_mechanical,
    pattern,
    sentences,
    tidy,
)
from tracker.rules.modifier import Modifier
from tracker.rules.vocabulary import Damage, Effect, End, Give, Heal, Save, Step, Temporary, Trigger

DC, BONUS, MODIFIER = 13, 5, 3
"""A spell by itself has no caster, so it is given those of a new character."""
_MOST_BEFORE = 9
"""Sentences before the first that does anything. A later one is a detail, and not what casting does."""

_ATTACK = pattern(r"\bmake an? (?P<kind>melee|ranged) spell attack\b(?P<each> for each)?")
_SAVE = pattern(rf"\b(?:must|to) (?:make|succeed on) (?:an? )?(?P<ability>{ABILITY}) saving throws?")
_HEALS = pattern(
    rf"\bregains? (?:(?:a number of )?hit points equal to (?P<dice>{AMOUNT})"
    rf"|(?P<amount>{AMOUNT}) hit points)$"
)
_TEMPORARY = pattern(rf"\byou gain (?P<amount>{AMOUNT}) temporary hit points")
_DARTS = pattern(
    rf"create (?P<count>two|three|four) [^.]{{0,40}}darts[^.]{{0,40}}\.[^.]{{0,100}}\. "
    rf"(?P<sentence>(?:A|Each) dart deals (?P<amount>{AMOUNT}) (?P<type>{TYPE}) damage[^.]{{0,20}})"
)
_VANISHES = pattern(r"\btouch becomes invisible until the spell ends$")
_SEEN_AGAIN = pattern(r"the spell ends for a target that attacks or casts a spell")
_STABLE = pattern(r"the creature becomes stable")
_FOR_THE_SPELL = pattern(r"for the (?:spell's )?duration(?: of the spell)?|until the spell ends")
_TIME = pattern(r"\d{1,3} (?:round|minute|hour|day)")
_OFFERS_A_CHOICE = pattern(r"\b(?:following|roll a d\d+ (?:to|for))")
_HANGS_ON = pattern(
    r"\b(?:if|unless|whenever|while|otherwise|as an? (?:bonus )?action|can use|attacker|when such)\b"
    r"(?! the target can hear you)"
)
_LATER = pattern(r"\b(?:enters?|turn|moves|when(?! (?:you cast|the \w+ appears)))\b")
_MATTERS = pattern(
    r"\b(?:no effect|unaffected|n[o']t affected|(?<!until the )(?<!before the )(?<!when the )spells? ends"
    r"|spell fails|bonus action|each of (?:your|its) turns|additional action|beams|disintegrated)\b"
)
_OF_NO_ACCOUNT = pattern(
    r"(?:this|the) spell'?s damage increases by 1d\d+ when you reach 5th level.*"
    r"|anything the target is wearing or carrying is invisible.*|you touch a living creature that has 0 hit.*"
    r"|it can roll the die before or after making the (?:saving throw|ability check)"
    r"|an? (?:non-?magical )?(?:object|item) that (?:is not|isn't) (?:being )?worn or carried.*"
    r"|an invisible barrier[\w ]*|the target gains no benefit from cover[\w ]*"
    r"|this spell has no effect on (?:undead or constructs|constructs or undead)"
)
_CASTING = pattern(r"\b(?:you cast|casting(?: of)?) (?:this|the) spell|the spell is cast")
_ASIDE = pattern(
    r",? and does so with advantage if [^.]{1,100}| or until you or your companions [^.]{1,100}"
    r"| \(if you are [^()]{1,30}\) or [^()]{1,30}\(if you are [^()]{1,30}\)"
)
"""It is left to the GM, and the rest of its sentence holds without it."""
_AS_A_STAT_BLOCK = tuple(
    (pattern(old), new)
    for old, new in (
        (_ASIDE.pattern, ""),
        (r"^on a hit, ", ""),
        (r"half as much on a", "half as much damage on a"),
        (r"^on successful", "On a successful"),
        (r"^if it fails(?: the saving throw)?,", "On a failed save,"),
        (r"^(?=(?:an? |the )?\w+ takes [^,]{1,80} on a failed save)", "On a failed save, "),
        (r"(?<!failed save), or half as much damage", " on a failed save, or half as much damage"),
        (rf"takes ({TYPE}) damage equal to ({AMOUNT})", r"takes \2 \1 damage"),
        (
            r"you regain hit points equal to half the amount of \w+ damage",
            "the caster regains hit points equal to half the damage",
        ),
        (r"until your next turn", "until the start of your next turn"),
        (r"\byour next turn", "the caster's next turn"),
        (rf"({CONDITION}) by (?:you|this spell|the [\w ]{{1,25}}?)(?=$| for| until)", r"\1"),
        (r" away from you$", " away"),
        (r"drop whatever it is holding and ", ""),
        (r"fall prone, becoming incapacitated and unable to stand up", "be prone and incapacitated"),
        (
            rf"^an? creature restrained by [\w ]{{1,30}} can use its action to make an? ({ABILITY}) check "
            r"against your spell save DC$",
            rf"As an action, it can make a DC {DC} \1 check, ending it on a success",
        ),
    )
)
_REPEATS = pattern(
    r"(?:at the end of each of (?:its|the target's) turns, (?:it|the target) can make (?:a|another) \w+ "
    r"saving throw(?: against the spell)?"
    r"|an? creature \w+ by this spell makes another \w+ saving throw at the end of each of its turns)"
    r"\. On a success(?:ful save)?, (?:the spell ends(?: on the target)?|it is no longer \w+)(?=\.)"
)
_AGAIN = "It repeats the save at the end of each of its turns, ending the effect on itself on a success"
_PLUS_MODIFIER = pattern(r"(?<=\d) ?(?:\+|plus) your spellcasting (?:ability )?modifier")


class Reading(NamedTuple):
    steps: tuple[Step, ...] = ()
    """For an attack, those of a hit."""
    unread: tuple[str, ...] = ()
    attack: str = ""
    """Melee or ranged, if it has a roll."""
    is_friendly: bool = False


def adds_modifier(text: str) -> bool:
    return bool(_PLUS_MODIFIER.search(text))


def read(text: str, name: str, duration: str) -> Reading:
    text = _REPEATS.sub(_AGAIN, _PLUS_MODIFIER.sub(f"+{MODIFIER}", tidy(text.replace("*", ""))))
    told = [each for each in sentences(text) if not _OF_NO_ACCOUNT.fullmatch(each)]
    time = f"for {found[0]}" if (found := _TIME.search(duration)) else ""
    if darts := _DARTS.search(text):
        return _all_darts(darts, told)
    for place, sentence in enumerate(told[:_MOST_BEFORE]):
        if _OFFERS_A_CHOICE.search(sentence):
            break
        start = _attack if _ATTACK.search(sentence) else _save if _SAVE.search(sentence) else _help
        if reading := start(told[place:], name, time):
            return reading._replace(unread=(*_that_matter(told[:place]), *reading.unread))
        if start is not _help:
            break
    return Reading(unread=tuple(f"{each}." for each in told if is_a_rule(each)))


def is_a_rule(sentence: str) -> bool:
    """Every spell speaks of being cast."""
    return is_mechanical(_CASTING.sub("", sentence))


def _matters(sentence: str) -> bool:
    return is_a_rule(sentence) or bool(_MATTERS.search(sentence))


def _that_matter(told: list[str]) -> list[str]:
    return [f"{each}." for each in told if _matters(each)]


def _all_darts(darts: re.Match[str], told: list[str]) -> Reading:
    count = 2 + ("two", "three", "four").index(darts["count"].casefold())
    damage = Damage(dice=dice_of(darts["amount"]).times(count), type=darts["type"].casefold())
    others = _that_matter([each for each in told if each != darts["sentence"]])
    return Reading((damage,), (*others, f"Sharing out the darts. All {count} go to the one target."))


def _attack(told: list[str], name: str, time: str) -> Reading | None:
    first, *rest = told
    roll = _ATTACK.search(first)
    hit = next((place for place, each in enumerate(rest[:3]) if each.casefold().startswith("on a hit")), None)
    if not roll or hit is None:
        return None
    steps, unread = _outcome(rest[hit], rest[hit + 1 :], name, time, rest[hit])
    before = [f"{first}."] * bool(roll["each"] or _HANGS_ON.search(first)) + _that_matter(rest[:hit])
    return Reading(steps, (*before, *unread), roll["kind"].casefold())


def _save(told: list[str], name: str, time: str) -> Reading | None:
    first, *rest = told
    save = _SAVE.search(first)
    if not save or _HANGS_ON.search(who := first[: save.start()]):
        return None
    roll = f"The target must make a DC {DC} {save['ability']} saving throw{first[save.end() :]}"
    steps, unread = _outcome(roll, rest, name, time, first)
    before = [f"{who.strip()}…"] if _LATER.search(who) or is_a_rule(who) else []
    return Reading(steps, (*before, *unread))


def _outcome(
    first: str, rest: list[str], name: str, time: str, as_told: str
) -> tuple[tuple[Step, ...], list[str]]:
    """`as_told` is the first sentence in the spell's own words."""
    given, first = spell_effects.rider(first, name)
    reworded = {_reworded(first, time): as_told}
    left = [f"…{aside.lstrip(', ')}." for each in (first, *rest) for aside in _ASIDE.findall(each)]
    for place, sentence in enumerate(rest):
        if _OFFERS_A_CHOICE.search(sentence):
            left += [f"{each}." for each in rest[place:]]
            break
        if not given and sentence.startswith("Whenever a target that fails"):
            modifiers, more = spell_effects.lasting(sentence)
            if not _matters(more) and (given := _lasting_effect(modifiers, name, time)):
                continue
        if is_a_rule(sentence) or sentence.startswith("If it fails"):
            reworded[_reworded(sentence, time)] = sentence
        elif _matters(sentence):
            left.append(f"{sentence}.")
    outcome = outcomes.read(". ".join(reworded) + ".", name)
    steps, unread = outcome.steps, outcome.unread
    for new, old in reworded.items():
        unread = unread.replace(f"{new}.", f"{old}.")
    if given and steps and isinstance(save := steps[0], Save):
        steps = (replace(save, on_failure=(*save.on_failure, Give(effect=given))), *steps[1:])
    elif given:
        steps = (*steps, Give(effect=given))
    return steps, [*filter(None, [unread]), *left]


def _reworded(sentence: str, time: str) -> str:
    for old, new in _AS_A_STAT_BLOCK:
        sentence = old.sub(new, sentence)
    sentence = _FOR_THE_SPELL.sub(time, sentence) if time else sentence
    return sentence[:1].upper() + sentence[1:]


def _timed(effect: Effect, time: str) -> Effect:
    """It lasts as long as a condition would that was given for that time."""
    match outcomes.read(f"It is blinded {time}".strip(), effect.name).steps:
        case (Give(effect=like),):
            return replace(effect, lasts=like.lasts, rounds=like.rounds, description=like.description)
    return effect


def _lasting_effect(modifiers: list[Modifier], name: str, time: str) -> Effect | None:
    return _timed(Effect(name=name, modifiers=tuple(modifiers)), time) if modifiers and time else None


def _help(told: list[str], name: str, time: str) -> Reading | None:
    """Healing, and what is borne by a willing target."""
    first, *rest = told
    if _HANGS_ON.search(first) and not first.startswith("Whenever a target makes"):
        return None
    step: Step
    if heals := _HEALS.search(first):
        step = Heal(dice=dice_of(heals["dice"] or heals["amount"]))
    elif temporary := _TEMPORARY.search(first):
        step = Temporary(dice=dice_of(temporary["amount"]))
    elif _STABLE.fullmatch(first):
        step = Give(effect=Effect(name="Stable"))
    elif _VANISHES.search(first):
        kept, ends = [each for each in rest if not _SEEN_AGAIN.fullmatch(each)], (End(to="self"),)
        seen = (Trigger(on="attacks", steps=ends), Trigger(on="uses", using="spell", steps=ends))
        step, rest = Give(effect=_timed(Effect(name="Invisible", triggers=seen * (kept != rest)), time)), kept
    else:
        return _borne(first, rest, name, time)
    return Reading((step,), tuple(_that_matter(rest)), is_friendly=True)


def _borne(first: str, rest: list[str], name: str, time: str) -> Reading | None:
    modifiers, left = spell_effects.lasting(first)
    is_one_of_several = "resistance" in left
    if is_one_of_several or not (effect := _lasting_effect(modifiers, name, time)):
        return None
    if first.startswith("Until the start of your next turn"):
        effect = replace(effect, lasts="start", rounds=1, timed_by="source")
    if first.startswith("Once before the spell ends"):
        effect = replace(effect, uses=1)
    unread = [f"Whatever its effect lacks of this: {first}."] * _matters(left)
    hinders = any(
        each.edge == ("advantage" if each.on == "attacks_against" else "disadvantage") for each in modifiers
    )
    return Reading((Give(effect=effect),), (*unread, *_that_matter(rest)), is_friendly=not hinders)
