"""The lines that give or end an effect: `prone 3r`, `bleed 1d4`, `warded armour+3 2r`, `-prone`."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from tracker.errors import Refusal, quoted
from tracker.model import effects, roster
from tracker.model.actions import for_each
from tracker.model.encounter import Encounter
from tracker.notation.abbreviations import first_of, in_full, one_of
from tracker.notation.sentences import effect_in_words
from tracker.notation.shorthand.amounts import amount_and_words, as_dice, location_names, type_and_place
from tracker.notation.shorthand.effect_details import Details, is_change, length_of_name, read_details
from tracker.notation.shorthand.parsed import NO_LIBRARY, LibraryLookup, ParsedCommand, names_of
from tracker.rules.combatant import Combatant
from tracker.rules.vocabulary import SUSTAINING, Effect
from tracker.schema.plain import from_plain, to_plain
from tracker.words import listed, same_word

_EVERYDAY_CONDITIONS = ("Prone", "Blind", "Stunned")
_ENDING = re.compile(r"(?i)([0-9]+ ?(r|rounds?)|until|start|end)( .*)?")


def condition_names(encounter: Encounter) -> list[str]:
    borne = [effect.name for each in encounter.combatants for effect in each.effects if not effect.persistent]
    known = [name for name in encounter.game.conditions if name != SUSTAINING]
    return list({name.casefold(): name for name in (*known, *_EVERYDAY_CONDITIONS, *borne)}.values())


def effect_names(encounter: Encounter) -> list[str]:
    return [*condition_names(encounter), *encounter.game.persistent_types]


def borne_names(targets: Iterable[Combatant]) -> list[str]:
    return [effect.name for each in targets for effect in each.effects]


def effect_command(
    encounter: Encounter, targets: Sequence[Combatant], text: str, library: LibraryLookup = NO_LIBRARY
) -> ParsedCommand:
    """A name, then any of: a value or dice, how it ends, and what it changes."""
    words, known = text.split(), effect_names(encounter)
    kept = {each.name: each for each in library.effects()}
    length = length_of_name(encounter, targets, words, [*known, *kept])
    typed, rest = " ".join(words[:length]), words[length:]
    if not words or (typed and (not re.search(r"[^\W\d]", typed) or as_dice(typed))):
        raise Refusal(
            "Name a condition or a type of persistent damage first, as in “prone 3r” or “bleed 1d4”."
        )
    amount = as_dice(" ".join(rest))
    rolled = bool(amount and amount.terms)
    if rolled:
        kept = {name: each for name, each in kept.items() if each.persistent}
    elif any(map(is_change, rest)):
        kept = {}  # A line that says what the effect does means the same whatever the library holds.
    name = first_of(typed, known, kept) if typed else None
    whole = next((kept[each] for each in in_full(name, kept)), None) if name else None
    if whole.persistent if whole else name in encounter.game.persistent_types or (rolled and not name):
        return _persistent_command(
            encounter, targets, whole or _changed(Effect(), {"name": name or typed}), rest
        )
    details = read_details(encounter, targets, rest)
    if whole:
        return _giving(targets, _changed(whole, details.fields), details, from_library=True)
    name = name or typed or details.title
    return _giving(
        targets, _changed(Effect(), {"name": name[0].upper() + name[1:], **details.fields}), details
    )


def _changed(effect: Effect, fields: dict[str, Any]) -> Effect:
    return from_plain(to_plain(effect) | fields, Effect)


def _persistent_command(
    encounter: Encounter, targets: Sequence[Combatant], effect: Effect, words: list[str]
) -> ParsedCommand:
    """Its amount, any location, and then how it ends."""
    end = next((at for at, word in enumerate(words) if _ENDING.fullmatch(" ".join(words[at:]))), len(words))
    details = read_details(encounter, targets, words[end:])
    if end:
        dice, rest = amount_and_words(" ".join(words[:end]))
        place = type_and_place(rest, (), location_names(targets))[1]
        effect = _changed(effect, {"persistent": str(dice), "location": place})
    elif not effect.persistent:
        raise Refusal(f"How much {effect.name}? Add a number or dice.")
    return _giving(targets, _changed(effect, details.fields), details)._replace(label="Persistent damage")


def _giving(
    targets: Sequence[Combatant], effect: Effect, details: Details, *, from_library: bool = False
) -> ParsedCommand:
    ids, timed_by = [each.id for each in targets], details.timed_by
    if timed_by and effect.lasts in ("start", "end"):
        said = effect_in_words(replace(effect, lasts="removed")) + effect.duration(f"{timed_by}'s")
    else:
        said = effect_in_words(effect)
    preview = f"{names_of(targets)}: {said}{', from the library' * from_library}"
    turn_of = timed_by.id if timed_by else None
    return ParsedCommand(effect.name, preview, lambda draft: effects.give(draft, ids, effect, turn_of))


def ending_command(encounter: Encounter, targets: Sequence[Combatant], text: str) -> ParsedCommand:
    """With `pay` after the name, the price of ending it is spent."""
    typed = re.sub(r"(?i)(^|\s+)pay$", "", text.strip())
    paying, borne = typed != text.strip(), list(dict.fromkeys(borne_names(targets)))
    marked = [each for each in targets if each.down]
    if marked and (same_word(typed, effects.DOWN) or not (typed or borne)):
        ids = [each.id for each in marked]
        return ParsedCommand(
            "Back up", f"{names_of(marked)}: back up", for_each(ids, roster.edit, down=False)
        )
    if not borne:
        raise Refusal(f"There is nothing to end on {names_of(targets)}.")
    if not typed and len(borne) > 1:
        raise Refusal(f"Which one: {listed(borne, 'or')}?")
    if (name := one_of(typed, borne)) is None:
        raise Refusal(f"{quoted(typed)} is not among {listed(borne)}.")
    bearers = [each for each in targets if name in borne_names([each])]
    ids, preview = [each.id for each in bearers], f"{names_of(bearers)}: end {name}"
    if not paying:
        return ParsedCommand(f"End {name}", preview, for_each(ids, effects.end, name=name))
    prices = [effects.remedy(encounter.game, each) for each in bearers[0].effects if each.name == name]
    if not any(prices):
        raise Refusal(f"There is no price for ending {name}.")
    preview += f" for {listed(next(filter(None, prices)))}"
    return ParsedCommand(f"End {name}", preview, for_each(ids, effects.end, name=name, paying=True))
