"""What Tab may add to a line."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from tracker.errors import Refusal
from tracker.model.encounter import Encounter
from tracker.notation.abbreviations import matching, split_subject
from tracker.notation.shorthand import conditions, uses
from tracker.notation.shorthand.lines import MAX_LINE
from tracker.notation.shorthand.parsed import LibraryLookup
from tracker.notation.shorthand.with_clause import options_offered, read_with
from tracker.rules.combatant import Combatant

_MOST = 50


class Completion(NamedTuple):
    shown: str
    line: str


def completions(head: str, typed: str, names: Iterable[str], after: str = " ") -> list[Completion]:
    """`head` is the part of the line that stays."""
    found = [] if typed.endswith(" ") and typed.strip() else matching(typed, names)
    return [Completion(name, f"{head}{name}{after}") for name in found[:_MOST]]


def _then(first: list[Completion], second: list[Completion]) -> list[Completion]:
    shown = {each.shown.casefold() for each in first}
    return first + [each for each in second if each.shown.casefold() not in shown]


def complete_effect(encounter: Encounter, head: str, typed: str, library: LibraryLookup) -> list[Completion]:
    """The game's own come before the library's."""
    kept = [each.name for each in library.effects()]
    return _then(completions(head, typed, conditions.effect_names(encounter)), completions(head, typed, kept))


def complete_line(
    encounter: Encounter, line: str, library: LibraryLookup, menu: Iterable[str]
) -> list[Completion]:
    if not line.strip() or len(line) > MAX_LINE:
        return []
    with suppress(Refusal):
        if adding := re.fullmatch(r"(?i)(add (?:\d+ )?)(\D.*)", line):
            names = library.creature_names(adding[2])[:_MOST]
            return [Completion(name, adding[1] + name) for name in names] or completions("", line, menu)
    if found := completions("", line, [each.name for each in encounter.listed()]) + completions(
        "", line, menu
    ):
        return found
    with suppress(Refusal):
        line = re.sub(r"\s+", " ", line)
        targets, rest = split_subject(encounter, line)
        if targets and rest:
            rest += " " * line.endswith(" ")
            return _after_a_name(encounter, targets, line.removesuffix(rest), rest, library)
    return []


def _after_a_name(
    encounter: Encounter, targets: Sequence[Combatant], head: str, rest: str, library: LibraryLookup
) -> list[Completion]:
    if rest.startswith("-"):
        return completions(f"{head}-", rest[1:], conditions.borne_names(targets))
    if rest.casefold().startswith("uses "):
        return _after_uses(encounter, targets[0], head + rest[:5], rest[5:], library)
    return complete_effect(encounter, head, rest, library) + completions(head, rest, ["uses"])


def _after_uses(
    encounter: Encounter, user: Combatant, head: str, rest: str, library: LibraryLookup
) -> list[Completion]:
    own = completions(head, rest, uses.own_abilities(encounter, user))
    kept = completions(head, rest, [each.name for each in library.abilities()]) if rest or not own else []
    if found := _then(own, kept):
        return found
    words = rest.split(" ")  # The last is the one that is being typed.
    for ability, end in uses.readings(encounter, user, words[:-1], library):
        after = [word.casefold() for word in words[end:-1]]
        if not after:
            return completions((head + rest).removesuffix(words[-1]), words[-1], ["on", "with"])
        start = end + (after.index("with") if "with" in after else 0)
        typed = " ".join(words[start + 1 :]).rpartition(",")[2].lstrip()
        kept_part = (head + rest).removesuffix(typed)
        if "with" not in after:
            return completions(kept_part, typed, [each.name for each in encounter.listed()], "")
        if "=" in typed:
            return []
        plan = uses.declare(encounter, user, ability, words[end:start])
        rolls = [f"{name}=" for name in read_with(encounter, plan, "")[1].names]
        return completions(kept_part, typed, [*options_offered(encounter, plan), *rolls], "")
    return []
