"""Spells in other tools' JSON: 5e-database's, and Improved Initiative's."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from tracker.games.fifth.reading.json_fields import as_words, exported, objects
from tracker.games.fifth.reading.spells import PrintedSpell, spell
from tracker.games.fifth.reading.wording import pattern
from tracker.rules.formats import Format, Found, Item, LookUp

_HIGHER_LEVELS = pattern(r"[*_]{0,3}(?:At Higher Levels|Using a Higher-Level Spell Slot)[.:*_ ]{1,8}")
_RITUAL = ", or as a ritual"


def _paragraphs(value: Any) -> str:
    return "\n".join(map(as_words, value)) if isinstance(value, list) else as_words(value)


def _from_database(fields: dict[str, Any], look_up: LookUp) -> Found:
    def get(name: str) -> str:
        return as_words(fields.get(name))

    printed = PrintedSpell(
        name=get("name"),
        level=get("level"),
        school=get("school"),
        time=get("casting_time") + _RITUAL * bool(fields.get("ritual")),
        range=get("range"),
        duration=f"Concentration, {get('duration').lower()}"
        if fields.get("concentration")
        else get("duration"),
        text=_paragraphs(fields.get("desc")),
        higher=_paragraphs(fields.get("higher_level")),
        components=get("components") + (f" ({get('material').rstrip('.')})" if get("material") else ""),
    )
    return spell(printed)


def _from_improved_initiative(fields: dict[str, Any], look_up: LookUp) -> Found:
    def get(name: str) -> str:
        return as_words(fields.get(name))

    text, *higher = _HIGHER_LEVELS.split(get("Description"), maxsplit=1)
    printed = PrintedSpell(
        name=get("Name"),
        level=get("Level"),
        school=get("School"),
        time=get("CastingTime") + _RITUAL * bool(fields.get("Ritual")),
        range=get("Range"),
        duration=get("Duration"),
        text=text.strip(),
        higher="".join(higher).strip(),
        components=get("Components"),
    )
    return spell(printed)


class DatabaseSpells(Format):
    name = "5e-database's spells"

    def in_json(self, data: Any) -> Sequence[Item]:
        spells = objects(data)
        if not any("casting_time" in each and "level" in each for each in spells[:20]):
            return ()
        return [Item(as_words(each.get("name")), partial(_from_database, each)) for each in spells]


def improved_initiative_spells(data: Any) -> list[Item]:
    """From a list of them, or from a library export."""
    spells = list(exported(data, "Spells")) or objects(data)
    if not any("CastingTime" in each and "Level" in each for each in spells[:20]):
        return []
    return [Item(as_words(each.get("Name")), partial(_from_improved_initiative, each)) for each in spells]
