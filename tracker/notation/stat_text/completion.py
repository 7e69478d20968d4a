"""The words that may finish what is being typed."""

import re

from tracker.notation.stat_text import lexicon
from tracker.notation.stat_text.heads import head_of, keywords
from tracker.notation.stat_text.terms import Terms, ability_labels, stat_labels
from tracker.notation.stat_text.tokens import Line, folded
from tracker.rules.reading import ability_types

_LONGEST_PHRASE = 7
_PHRASES = (
    *(lexicon.ENDINGS, lexicon.EVENTS, lexicon.TRIGGER, lexicon.EDGES, lexicon.WHOLE_MODIFIERS),
    *(
        lexicon.SUBJECTS,
        lexicon.DAMAGE,
        lexicon.TEMPORARY,
        lexicon.AMOUNTS,
        lexicon.EFFECT_NAME,
        lexicon.SAVE,
    ),
    *(phrases for phrases, _ in lexicon.SIMPLE_STEPS.values()),
)
_OWN_PHRASES = {"abilities": (lexicon.TARGETS, lexicon.REMARKS, lexicon.LIMITS), "options": (lexicon.OPTION,)}


def _words(terms: Terms, line: Line) -> list[str]:
    game, head = terms.game, head_of(terms.game, line)
    if head is None or not head.has_colon:
        if head and head.keyword.what == "effect":
            return [*terms.conditions.values(), "persistent", *terms.damage_types.values()]
        heads = [each.words for each in keywords(game).values()] if len(line.tokens) <= 2 else []
        return [] if head and len(line.tokens) > 2 else ["Hitpoints", *stat_labels(game).words, *heads]
    what = head.keyword.what
    if what == "resources":
        return lexicon.RESOURCE.words
    if what == "left":
        return [*terms.points.values(), *terms.abilities.values()]
    if what == "list":
        return list(terms.damage_types.values())
    if what == "body" and game.anatomy:
        return list(game.anatomy.templates)
    if what in ("notes", "locations", "part"):
        return []
    kinds = ability_types(game) if what == "abilities" else ()
    names = (terms.conditions, terms.damage_types, terms.points, terms.abilities, terms.kinds)
    return [
        *(word for each in names for word in each.values()),
        *terms.stats.values(),
        *(word for each in (*_OWN_PHRASES.get(what, ()), *_PHRASES) for word in each.words),
        *(word for kind in kinds if kind in head.keyword.blocks for word in ability_labels(game, kind).words),
        *("heals", "gives", "costs", "paying", "else half"),
    ]


def completions(terms: Terms, typed: str, least: int = 2) -> tuple[int, list[str]]:
    """For a line up to the cursor: how many of its last characters to replace, and with what.

    Nothing is offered for fewer than `least` of them.
    """
    line = Line(1, typed, len(typed) - len(typed.lstrip(" \t-*>#")))
    if line.flaw:
        return 0, []
    words = list({folded(each): each for each in reversed(_words(terms, line))}.values())[::-1]
    starts = [found.start() for found in re.finditer(r"(?<![^\W\d])[^\W\d]", typed)][-_LONGEST_PHRASE:]
    for start in (*starts, *[len(typed)] * (not typed[-1:].isalpha())):
        begun = folded(typed[start:])
        fitting = [each for each in words if folded(each).startswith(begun)]
        if fitting and len(begun) >= least:
            return len(typed) - start, [each for each in fitting if folded(each) != begun]
    return 0, []
