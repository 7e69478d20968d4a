"""What the GM types in a hurry: `og -12`, `maren +2d4`, `gob2 prone 3r`, `tollo bleed 1d4`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from tracker.dice.notation import Dice, DiceError, parse_dice, plain_minus
from tracker.errors import Refusal, quoted
from tracker.model import effects, harm, initiative, roster
from tracker.model.actions import Action, for_each
from tracker.model.encounter import Encounter
from tracker.model.harm import Share
from tracker.notation.abbreviations import one_of, split_subject
from tracker.notation.sentences import modifier_in_words
from tracker.rules import points
from tracker.rules.combatant import Combatant
from tracker.rules.vocabulary import SUSTAINING, Effect
from tracker.schema.plain import from_plain
from tracker.words import listed

_EVERYDAY_CONDITIONS = ("Prone", "Blind", "Stunned")
_EDGES = {"adv": "advantage", "advantage": "advantage", "dis": "disadvantage", "disadvantage": "disadvantage"}


class ParsedCommand(NamedTuple):
    label: str
    preview: str
    action: Action


def _names(combatants: Sequence[Combatant]) -> str:
    return listed(combatants) if len(combatants) <= 4 else f"{len(combatants)} combatants"


def sharers(encounter: Encounter, shares: Mapping[int, Share]) -> list[Combatant]:
    return [encounter[who] for who, share in shares.items() if share != "none"]


def _names_and_shares(encounter: Encounter, shares: Mapping[int, Share]) -> str:
    whole, halved = ([encounter[who] for who in shares if shares[who] == share] for share in ("full", "half"))
    if not (whole or halved):
        raise Refusal("Every target's share is “none”.")
    return ", ".join(filter(None, (_names(whole), f"half to {_names(halved)}" if halved else "")))


def _amount_and_words(text: str) -> tuple[Dice, list[str]]:
    """Dice are read whole: the words begin at the first that holds no part of a roll."""
    words = text.split()
    length = next(
        (at for at, word in enumerate(words) if at and word.isalpha() and word not in "dD"), len(words)
    )
    return parse_dice(" ".join(words[:length])), words[length:]


def location_names(combatants: Iterable[Combatant]) -> list[str]:
    return list(dict.fromkeys(place.name for each in combatants for place in each.locations))


def _type_and_place(words: list[str], types: Sequence[str], places: Sequence[str]) -> tuple[str, str]:
    if not words:
        return "", ""
    if whole := one_of(" ".join(words), [*types, *places]):
        return ("", whole) if whole in places else (whole, "")
    kind = one_of(words[0], types)
    if kind and (place := one_of(" ".join(words[1:]), places)):
        return kind, place
    if len(words) == 1 and len(types) > 8:  # A game with many types lets the GM name more.
        return words[0], ""
    known = f"Use {listed([*types[:6], *places], 'or')}." if types or places else "Type just the amount."
    raise Refusal(f"{quoted(' '.join(words))} is not understood here. {known}")


def damage_command(encounter: Encounter, shares: Mapping[int, Share], text: str) -> ParsedCommand:
    targets = sharers(encounter, shares)
    dice, words = _amount_and_words(text.strip().removeprefix("-"))
    places = location_names(targets)
    kind, place = _type_and_place(words, encounter.game.damage_types, places)
    where = f" to the {place}" if place else " to a rolled location" if places else ""
    what = f"{kind} damage{where}, less any protection" if kind else f"damage{where}, past any armour"
    preview = f"{_names_and_shares(encounter, shares)}: {dice} {what}"
    if kind and kind not in encounter.game.damage_types:
        preview += f". {quoted(kind)} is not one of the game's types"
    return ParsedCommand("Damage", preview, lambda draft: harm.damage(draft, shares, dice, kind, place))


def healing_command(encounter: Encounter, shares: Mapping[int, Share], text: str) -> ParsedCommand:
    targets = sharers(encounter, shares)
    dice, words = _amount_and_words(text)
    places = location_names(targets)
    _, place = _type_and_place(words, (), places)
    where = f" to the {place or 'worst wound'}" if places else ""
    return ParsedCommand(
        "Heal",
        f"{_names_and_shares(encounter, shares)}: heal {dice}{where}",
        lambda draft: harm.heal(draft, shares, dice, place),
    )


def temporary_command(encounter: Encounter, shares: Mapping[int, Share], text: str) -> ParsedCommand:
    dice = parse_dice(text)
    preview = f"{_names_and_shares(encounter, shares)}: {dice} temporary hitpoints"
    return ParsedCommand(
        "Temporary hitpoints", preview, lambda draft: harm.grant_temporary(draft, shares, dice)
    )


VERBS = {"damage": damage_command, "dmg": damage_command, "heal": healing_command, "temp": temporary_command}
"""Words that go before an amount."""


def whole_number(text: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,6}", plain_minus(text).strip()):
        raise Refusal(f"{quoted(text)} is not a whole number." if text.strip() else "Type a number.")
    return int(plain_minus(text))


def initiative_command(encounter: Encounter, targets: Sequence[Combatant], text: str) -> ParsedCommand:
    name, ids = encounter.game.initiative_name, [each.id for each in targets]
    if "roll".startswith(text.strip().casefold()):
        return ParsedCommand(
            name, f"{_names(targets)}: roll {name}", lambda draft: initiative.roll_again(draft, ids)
        )
    number = whole_number(text)
    preview = f"{_names(targets)}: {name} {number}"
    return ParsedCommand(name, preview, for_each(ids, initiative.set_initiative, number=number))


def condition_names(encounter: Encounter) -> list[str]:
    borne = [effect.name for each in encounter.combatants for effect in each.effects if not effect.persistent]
    known = [name for name in encounter.game.conditions if name != SUSTAINING]
    return list({name.casefold(): name for name in (*known, *_EVERYDAY_CONDITIONS, *borne)}.values())


def effect_names(encounter: Encounter) -> list[str]:
    return [*condition_names(encounter), *encounter.game.persistent_types]


def borne_names(targets: Iterable[Combatant]) -> list[str]:
    return [effect.name for each in targets for effect in each.effects]


def effect_command(encounter: Encounter, targets: Sequence[Combatant], text: str) -> ParsedCommand:
    """A name, then any of: a value or dice, `3r`, `start` or `end` and whose turn, `+2`, `adv`, `vs+2`."""
    words, ids = text.split(), [each.id for each in targets]
    length = next((at for at, word in enumerate(words) if at and _is_detail(word)), len(words))
    typed, details = " ".join(words[:length]), words[length:]
    if not re.search(r"[^\W\d]", typed) or _reads_as_dice(typed):
        raise Refusal(
            "Name a condition or a type of persistent damage first, as in “prone 3r” or “bleed 1d4”."
        )
    name = one_of(typed, effect_names(encounter))
    amount = _reads_as_dice(" ".join(details))
    if name in encounter.game.persistent_types or (name is None and amount and amount.terms):
        if not details:
            raise Refusal(f"How much {name}? Add a number or dice.")
        dice, rest = _amount_and_words(" ".join(details))
        damage = Effect(
            name=name or typed,
            persistent=dice,
            location=_type_and_place(rest, (), location_names(targets))[1],
        )
        preview = f"{_names(targets)}: Persistent {dice} {damage.name}"
        return ParsedCommand("Persistent damage", preview, lambda draft: effects.give(draft, ids, damage))
    fields, timed_by = _condition_details(encounter, details)
    effect = from_plain({"name": name or typed[0].upper() + typed[1:], **fields}, Effect)
    shown = str(effect) + effect.duration(f"{timed_by}'s" if timed_by else "its")
    turn_of = timed_by.id if timed_by else None
    preview = f"{_names(targets)}: {listed([shown, *map(modifier_in_words, effect.modifiers)])}"
    return ParsedCommand(effect.name, preview, lambda draft: effects.give(draft, ids, effect, turn_of))


def _reads_as_dice(text: str) -> Dice | None:
    with suppress(DiceError):
        return parse_dice(text)
    return None


def _is_detail(word: str) -> bool:
    word = plain_minus(word).casefold()
    return bool(re.match(r"(vs)?[+-]?d?[0-9%]", word)) or word.removeprefix("vs") in (
        *_EDGES,
        "start",
        "end",
        "until",
    )


def _condition_details(encounter: Encounter, words: list[str]) -> tuple[dict[str, Any], Combatant | None]:
    fields: dict[str, Any] = {}
    modifiers: dict[str, dict[str, Any]] = defaultdict(dict)
    rest, timed_by = re.sub(r"(?i)(\d) (r|rounds?)\b", r"\1r", " ".join(words)), None
    while rest:
        typed, _, rest = rest.partition(" ")
        word = plain_minus(typed).casefold()
        on = "attacks_against" if word.startswith("vs") else "rolls"
        if re.fullmatch(r"[0-9]{1,9}", word):
            fields["value"] = int(word)
        elif rounds := re.fullmatch(r"([0-9]{1,9})r(ounds?)?", word):
            fields |= {"lasts": "rounds", "rounds": int(rounds[1])}
        elif re.fullmatch(r"(vs)?[+-][0-9]{1,9}", word):
            modifiers[on]["amount"] = int(word.removeprefix("vs"))
        elif word.removeprefix("vs") in _EDGES:
            modifiers[on]["edge"] = _EDGES[word.removeprefix("vs")]
        elif word in ("start", "end", "until"):
            fields["lasts"] = "end" if word == "end" else "start"
            if rest and not _is_detail(rest.split()[0]):
                named, rest = split_subject(encounter, rest.removeprefix("of "))
                timed_by = named[0] if named else None
        else:
            raise Refusal(
                f"{quoted(typed)} is not a value, a duration (3r, start, end), a bonus (+2) or adv or dis."
            )
    return fields | {"modifiers": [{"on": on, **each} for on, each in modifiers.items()]}, timed_by


def ending_command(encounter: Encounter, targets: Sequence[Combatant], text: str) -> ParsedCommand:
    """With `pay` after the name, the price of ending it is spent."""
    typed = re.sub(r"(?i)(^|\s+)pay$", "", text.strip())
    paying, borne = typed != text.strip(), list(dict.fromkeys(borne_names(targets)))
    if not borne:
        raise Refusal(f"There is nothing to end on {_names(targets)}.")
    if not typed and len(borne) > 1:
        raise Refusal(f"Which one: {listed(borne, 'or')}?")
    if (name := one_of(typed, borne)) is None:
        raise Refusal(f"{quoted(typed)} is not among {listed(borne)}.")
    bearers = [each for each in targets if name in borne_names([each])]
    ids, preview = [each.id for each in bearers], f"{_names(bearers)}: end {name}"
    if not paying:
        return ParsedCommand(f"End {name}", preview, for_each(ids, effects.end, name=name))
    prices = [effects.remedy(encounter.game, each) for each in bearers[0].effects if each.name == name]
    if not any(prices):
        raise Refusal(f"There is no price for ending {name}.")
    preview += f" for {listed(next(filter(None, prices)))}"
    return ParsedCommand(f"End {name}", preview, for_each(ids, effects.end, name=name, paying=True))


def command_for(encounter: Encounter, targets: Sequence[Combatant], text: str) -> ParsedCommand:
    """Whatever follows a name on the command line."""
    shares: dict[int, Share] = {each.id: "full" for each in targets}
    sign, (word, _, rest) = plain_minus(text[0]), text.partition(" ")
    if sign == "-":
        is_amount = re.match(r"\s*([0-9]|[dD]\s*[0-9%]|$)", text[1:])
        return (
            damage_command(encounter, shares, text[1:])
            if is_amount
            else ending_command(encounter, targets, text[1:])
        )
    if sign == "+":
        return healing_command(encounter, shares, text[1:])
    if _reads_as_dice(word):
        raise Refusal(f"Type -{word} to damage or +{word} to heal.")
    if read := VERBS.get(word.casefold()):
        return read(encounter, shares, rest)
    if word.casefold() == "init":
        return initiative_command(encounter, targets, rest)
    return _spending_command(encounter, targets, text) or effect_command(encounter, targets, text)


def _spending_command(encounter: Encounter, targets: Sequence[Combatant], text: str) -> ParsedCommand | None:
    """Such as `ap -1` or `arrows +5`."""
    if len(targets) != 1 or not (found := re.fullmatch(r"(.+) ([+-][0-9]{1,6})", plain_minus(text))):
        return None
    who, by = targets[0], int(found[2])
    if (pool := points.find(encounter.game, who, found[1])) is None:
        return None
    name = pool.resource.name
    adjust = partial(roster.adjust_points, who=who.id, key=pool.key, by=by)
    return ParsedCommand(name[0].upper() + name[1:], f"{who}: {name} {by:+}", adjust)
