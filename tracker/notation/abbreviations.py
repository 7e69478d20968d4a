"""Finding what a few typed letters stand for: `og` for Ogre, `gob2` for Goblin 2."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from tracker.errors import Refusal, quoted
from tracker.model.encounter import Encounter
from tracker.model.naming import split_number
from tracker.rules import points
from tracker.rules.combatant import Combatant
from tracker.schema.fields import MAX_NAME
from tracker.words import as_typed, listed, same_word

_COUNT = re.compile(
    r"(?i) ?[(\[] ?(recharges?\b[^()\[\]]*|[0-9]+ ?(/|per\b|uses?\b|times?\b|left\b|of\b|x\b|×)[^()\[\]]*"
    r"|[x×] ?[0-9]+)[)\]]"
)
_AFTER_A_NAME = ("uses", "damage", "dmg", "heal", "temp", "init")
_LONGEST_ABBREVIATION = 12


class Ambiguous(Refusal):
    def __init__(self, typed: str, candidates: Sequence[str]) -> None:
        shown = [*candidates[:8], *[f"{len(candidates) - 8} more"] * (len(candidates) > 8)]
        super().__init__(f"{quoted(typed)} could be {listed(shown, 'or')}.")


@lru_cache(maxsize=8192)
def squeezed(text: str) -> str:
    return "".join(as_typed(text).split())


def in_full(typed: str, names: Iterable[str]) -> list[str]:
    """The names that `typed` is the whole of. Accents and spaces count only to tell two apart."""
    wanted, names = squeezed(typed), list(dict.fromkeys(names))
    return [name for name in names if same_word(name, typed)] or [
        name for name in names if squeezed(name) == wanted
    ]


def without_count(name: str) -> str:
    """An ability's name, less a bracketed recharge or number of uses: “Breath (Recharge 5–6)”."""
    return _COUNT.sub("", name).strip() or name


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """The names that `typed` may stand for, by the closest kind of match that finds any."""
    wanted, names = squeezed(typed), list(dict.fromkeys(names))
    numbered = re.fullmatch(r"(\D+)([0-9]{1,6})", wanted)

    def starts(name: str, any_word: bool) -> bool:
        start = wanted
        if numbered and (parts := split_number(name))[1] is not None:
            if parts[1] != int(numbered[2]):
                return False
            name, start = parts[0], numbered[1]
        words = as_typed(name).split()
        return any("".join(words[at:]).startswith(start) for at in range(len(words) if any_word else 1))

    return (
        in_full(typed, names)
        or [name for name in names if starts(name, False)]
        or [name for name in names if starts(name, True)]
    )


def one_of(typed: str, names: Iterable[str]) -> str | None:
    found = matching(typed, names)
    if len(found) > 1:
        raise Ambiguous(typed, found)
    return found[0] if found else None


def first_of(typed: str, *groups: Iterable[str]) -> str | None:
    """A name in full from any group, or else what `typed` stands for in the first group that it fits."""
    names = [list(group) for group in groups]
    found = next(filter(None, (in_full(typed, group) for group in names)), [])
    return found[0] if found else next(filter(None, (one_of(typed, group) for group in names)), None)


def split_subject(encounter: Encounter, text: str) -> tuple[list[Combatant], str]:
    """Whom a line names, and the rest of it. A name ending in `*` means all who match."""
    words, in_order = text.split(), encounter.listed()
    names = [each.name for each in in_order]
    whole = length_in_full(words, names)
    for length in range(max(whole, min(len(words), _LONGEST_ABBREVIATION)), 0, -1):
        typed = " ".join(words[:length])
        everyone = typed.endswith("*") and not matching(typed, names)
        if 0 < whole < length and not everyone and not _goes_on_naming(encounter, words, whole, length):
            continue
        stem = typed.removesuffix("*") if everyone else typed
        named = [name for name in names if squeezed(name).startswith(squeezed(stem))] if everyone else []
        wanted = set(named or matching(stem, names))
        found = [each for each in in_order if each.name in wanted]
        if len(found) > 1 and not everyone:
            raise Ambiguous(typed, [each.name for each in found])
        if found:
            return found, " ".join(words[length:])
    return [], text


def length_in_full(words: Sequence[str], names: Iterable[str]) -> int:
    """The most words, from the first, that are one of the names in full."""
    wholes, start, longest = set(map(squeezed, names)), "", 0
    for length, word in enumerate(words[:MAX_NAME], start=1):
        start += squeezed(word)
        longest = length if start in wholes else longest
    return longest


def _goes_on_naming(encounter: Encounter, words: Sequence[str], whole: int, length: int) -> bool:
    """Beside a Goblin, `goblin bo -5` is for the Goblin Boss, but `goblin bo 2r` is the Goblin's."""
    named = in_full(" ".join(words[:whole]), (each.name for each in encounter.combatants))
    following, rest = " ".join(words[whole:length]), " ".join(words[length:])
    if words[whole].casefold() in _AFTER_A_NAME or in_full(following, encounter.game.conditions):
        return False
    if any(
        points.find(encounter.game, each, following) for each in encounter.combatants if each.name in named
    ):
        return False
    return bool(re.match(r"(?i)[+−–-]|(?!(start|end|until|adv|dis)\b)[^\W\d]+( |$)", rest))
