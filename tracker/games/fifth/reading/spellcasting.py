"""A monster's Spellcasting: its slots, and those of its spells that the GM's library has."""

import re

from msgspec.structs import replace

from tracker.games.fifth.attack import Spell, SpellAttack
from tracker.games.fifth.reading.caster import for_caster
from tracker.games.fifth.reading.entries import Made, described, heading
from tracker.games.fifth.reading.printed import Entry
from tracker.games.fifth.reading.wording import pattern, tidy
from tracker.rules.ability import Option
from tracker.rules.formats import BY_HAND, LookUp
from tracker.rules.vocabulary import Effect
from tracker.schema.fields import MAX_NOTES

_LIST = pattern(
    r"(?:cantrips ?\(at will\)|at will|(?P<daily>[1-9])\s?/\s?day(?: each)?"
    r"|(?P<level>[1-9])(?:st|nd|rd|th)[ -]level \((?P<slots>\d{1,2}) slots?\)):"
)
_DC, _BONUS = pattern(r"spell save DC (\d{1,2})"), pattern(r"([+-]\d{1,2}) to hit with spell")
_LEVEL = pattern(r"(\d{1,2})(?:st|nd|rd|th)[ -]level spellcaster")
_ABILITY = pattern(r"(intelligence|wisdom|charisma)")
_MOST_SPELLS = 80


def is_spellcasting(entry: Entry) -> bool:
    return "spellcasting" in entry.name.casefold() and bool(_LIST.search(entry.text))


def _number(what: re.Pattern[str], text: str) -> int | None:
    return int(found[1]) if (found := what.search(text)) else None


def add_spells(made: Made, entry: Entry, scores: dict[str, int], look_up: LookUp) -> None:
    head, text = heading(entry.name), entry.text[:MAX_NOTES]
    lists, intro = list(_LIST.finditer(text)), tidy(text[:600])
    ability = _ABILITY.search(intro)
    caster = {
        "dc": _number(_DC, intro),
        "bonus": _number(_BONUS, intro),
        "level": _number(_LEVEL, intro),
        "modifier": scores.get(ability[1][:3].upper(), 10) // 2 - 5 if ability else None,
    }
    slots = {int(each["level"]): each["slots"] for each in lists if each["level"]}
    if slots:
        made.stats["slots"] = "/".join(slots.get(level, "0") for level in range(1, max(slots) + 1))
    lacking = []
    for found, end in zip(lists, [*(each.start() for each in lists[1:]), len(text)], strict=True):
        listed = re.sub(r"\([^()]{0,100}\)|[*_•]", "", text[found.end() : end].strip().split("\n")[0])
        for name in filter(None, (each.strip(" .-") for each in listed.split(",")[:_MOST_SPELLS])):
            parts = look_up(name)
            if (
                spell := next((each for each in parts if isinstance(each, Spell | SpellAttack)), None)
            ) is None:
                lacking.append(name)
                continue
            own = for_caster(spell, **caster)
            limits = {"limit": int(found["daily"]), "refill": "long_rest"} if found["daily"] else {}
            made.abilities.append(own if found["level"] else replace(own, level=0, **limits))
            made.options += [each for each in parts if isinstance(each, Option) and found["level"]]
    unread = f"the library has no spell called {', '.join(lacking)}." if lacking else ""
    marked = f"\n{BY_HAND}{unread}" * bool(unread)
    made.traits.append(Effect(name=head.name, description=(described(head, text) + marked)[:MAX_NOTES]))
    made.leave(head.name, unread)
