"""Finding what a few typed letters stand for: `og` for Ogre, `gob2` for Goblin 2."""

import re
from collections.abc import Iterable, Sequence

from tracker.errors import Refusal, quoted
from tracker.model.encounter import Encounter
from tracker.model.naming import split_number
from tracker.rules.combatant import Combatant
from tracker.words import as_typed, listed, same_word


class Ambiguous(Refusal):
    def __init__(self, typed: str, candidates: Sequence[str]) -> None:
        shown = [*candidates[:8], *[f"{len(candidates) - 8} more"] * (len(candidates) > 8)]
        super().__init__(f"{quoted(typed)} could be {listed(shown, 'or')}.")


def squeezed(text: str) -> str:
    return "".join(as_typed(text).split())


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
        [name for name in names if same_word(name, typed)]
        or [name for name in names if squeezed(name) == wanted]
        or [name for name in names if starts(name, False)]
        or [name for name in names if starts(name, True)]
    )


def one_of(typed: str, names: Iterable[str]) -> str | None:
    found = matching(typed, names)
    if len(found) > 1:
        raise Ambiguous(typed, found)
    return found[0] if found else None


def split_subject(encounter: Encounter, text: str) -> tuple[list[Combatant], str]:
    """Whom a line names, and the rest of it. A name ending in `*` means all who match."""
    words, in_order = text.split(), encounter.listed()
    names = [each.name for each in in_order]
    for length in range(min(len(words), 12), 0, -1):
        typed = " ".join(words[:length])
        everyone = typed.endswith("*") and not matching(typed, names)
        stem = typed.removesuffix("*") if everyone else typed
        named = [name for name in names if squeezed(name).startswith(squeezed(stem))] if everyone else []
        wanted = set(named or matching(stem, names))
        found = [each for each in in_order if each.name in wanted]
        if len(found) > 1 and not everyone:
            raise Ambiguous(typed, [each.name for each in found])
        if found:
            return found, " ".join(words[length:])
    return [], text
