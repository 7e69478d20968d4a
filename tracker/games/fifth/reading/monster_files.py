"""Monsters in other tools' JSON: 5e-database's, and Improved Initiative's creatures and library export."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from tracker.errors import Refusal
from tracker.games.fifth.checks import ABILITIES
from tracker.games.fifth.reading.creature import creature
from tracker.games.fifth.reading.printed import Entry, Printed, Section
from tracker.rules.formats import Format, Found, Item, LookUp

_SECTIONS: tuple[tuple[Section, str, str], ...] = (
    ("trait", "special_abilities", "Traits"),
    ("action", "actions", "Actions"),
    ("bonus action", "bonus_actions", "BonusActions"),
    ("reaction", "reactions", "Reactions"),
    ("legendary", "legendary_actions", "LegendaryActions"),
)
"""Each with its field in the two formats."""
_HEADINGS = {"trait": "Traits", "legendary": "Legendary actions"}


def _text(value: Any) -> str:
    """Whatever a field holds, as words."""
    if isinstance(value, list):
        return ", ".join(filter(None, map(_text, value)))
    if isinstance(value, dict):
        return _text(value["name"]) if "name" in value else ", ".join(_pairs(value))
    return "" if value is None else str(value)


def _pairs(fields: dict[str, Any]) -> Iterator[str]:
    for name, value in fields.items():
        if name not in ("index", "url"):
            yield name if value is True else f"{name.replace('_', ' ')} {_text(value)}".removeprefix("walk ")


def _objects(value: Any) -> list[dict[str, Any]]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]


def _signed(value: Any) -> str:
    return f"{value:+}" if type(value) is int else _text(value)


def _scores(fields: Any, names: Sequence[str]) -> dict[str, int]:
    given = zip(ABILITIES, map(fields.get, names) if isinstance(fields, dict) else (), strict=False)
    return {
        short: int(text) for short, score in given if (text := _text(score)).isdecimal() and len(text) < 4
    }


def _labelled(*lines: tuple[str, Any]) -> list[str]:
    return [f"{label}: {text}" for label, value in lines if (text := _text(value))]


def _as_text(printed: Printed) -> str:
    """For the preview, where the file's own JSON would be hard to read."""
    head = _labelled(
        *[("Armor Class", printed.armor_class), ("Hit Points", printed.hitpoints), ("Speed", printed.speed)],
        *[("Abilities", printed.scores), ("Saving Throws", printed.saves), ("Skills", printed.skills)],
        *[("Vulnerabilities", printed.vulnerable), ("Resistances", printed.resistant)],
        *[("Immunities", printed.immune), ("Challenge", printed.challenge)],
    )
    lines, section = [printed.name, printed.kind, *head, *printed.remarks, *printed.strays], ""
    for entry in printed.entries:
        if entry.section != section:
            lines += ["", _HEADINGS.get(section := entry.section, f"{section.capitalize()}s")]
        lines.append(f"{entry.name}. {entry.text}")
    return "\n".join(lines)


def _found(printed: Printed, look_up: LookUp) -> Found:
    if not printed.name.strip():
        raise Refusal("it has no name")
    printed.source = _as_text(printed)
    return creature(printed, look_up)


def _usage(usage: Any) -> str:
    """As a stat block puts it after a name."""
    match usage:
        case {"type": "recharge on roll", "min_value": least}:
            return f" (Recharge {_text(least)})"
        case {"type": "per day", "times": times}:
            return f" ({_text(times)}/Day)"
        case {"type": "recharge after rest", "rest_types": list(rests)}:
            return f" (Recharges after a {'Short or ' * ('short' in rests)}Long Rest)"
    return f" ({_text(usage)})" if usage else ""


def _database_armor(given: Any) -> str:
    """The first is its usual one, and any others are remarks."""
    if not (kinds := _objects(given)):
        return _text(given)
    others = [", ".join(_pairs(each)).replace("type ", "").replace("value ", "") for each in kinds[1:]]
    return f"{_text(kinds[0].get('value'))}{''.join(f' (or {each})' for each in others)}"


def _from_database(monster: dict[str, Any], look_up: LookUp) -> Found:
    get, bonuses = monster.get, dict[str, list[str]]()
    for each in _objects(get("proficiencies")):
        kind, _, name = _text(each.get("proficiency")).partition(": ")
        bonuses.setdefault(kind, []).append(f"{name} {_signed(each.get('value'))}")
    dice, subtype = _text(get("hit_points_roll")), _text(get("subtype"))
    kind = f"{_text(get('size'))} {_text(get('type'))}".strip()
    printed = Printed(
        name=_text(get("name")),
        kind=", ".join(filter(None, [kind + f" ({subtype})" * bool(subtype), _text(get("alignment"))])),
        armor_class=_database_armor(get("armor_class")),
        hitpoints=f"{_text(get('hit_points'))}{f' ({dice})' * bool(dice)}",
        speed=_text(get("speed")),
        scores=_scores(monster, list(ABILITIES.values())),
        saves=_text(bonuses.get("Saving Throw")),
        skills=_text(bonuses.get("Skill")),
        vulnerable="; ".join(map(_text, _listed(get("damage_vulnerabilities")))),
        resistant="; ".join(map(_text, _listed(get("damage_resistances")))),
        immune="; ".join(
            map(_text, _listed(get("damage_immunities")) + _listed(get("condition_immunities")))
        ),
        challenge=_text(get("challenge_rating")),
        remarks=_labelled(
            ("Senses", get("senses")), ("Languages", get("languages")), ("About it", get("desc"))
        ),
        entries=[
            Entry(
                section,
                _text(each.get("name")).rstrip(".") + _usage(each.get("usage")),
                _text(each.get("desc")),
            )
            for section, field, _ in _SECTIONS
            for each in _objects(get(field))
        ],
    )
    return _found(printed, look_up)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


class DatabaseMonsters(Format):
    name = "5e-database's monsters"

    def in_json(self, data: Any) -> Sequence[Item]:
        monsters = _objects(data)
        if not any("hit_points" in each and "armor_class" in each for each in monsters[:20]):
            return ()
        return [Item(_text(each.get("name")), partial(_from_database, each)) for each in monsters]


def _value_and_notes(given: Any) -> str:
    return (
        f"{_text(given.get('Value'))} {_text(given.get('Notes'))}".strip()
        if isinstance(given, dict)
        else _text(given)
    )


def _modifiers(given: Any) -> str:
    return ", ".join(f"{_text(each.get('Name'))} {_signed(each.get('Modifier'))}" for each in _objects(given))


def _from_improved_initiative(block: dict[str, Any], look_up: LookUp) -> Found:
    get = block.get
    scores = _scores(get("Abilities"), [short.capitalize() for short in ABILITIES])
    extra = get("InitiativeModifier")  # It is on top of DEX.
    rolls = _labelled(
        (
            "Initiative is rolled with",
            get("InitiativeSpecialRoll") or "advantage" * bool(get("InitiativeAdvantage")),
        )
    )
    printed = Printed(
        name=_text(get("Name")),
        kind=_text(get("Type")),
        armor_class=_value_and_notes(get("AC")),
        hitpoints=_value_and_notes(get("HP")),
        initiative=_signed(scores.get("DEX", 10) // 2 - 5 + extra) if type(extra) is int else "",
        speed=_text(get("Speed")),
        scores=scores,
        saves=_modifiers(get("Saves")),
        skills=_modifiers(get("Skills")),
        vulnerable=_text(get("DamageVulnerabilities")),
        resistant=_text(get("DamageResistances")),
        immune=f"{_text(get('DamageImmunities'))}; {_text(get('ConditionImmunities'))}".strip("; "),
        challenge="" if get("Player") == "player" else _text(get("Challenge")),
        remarks=_labelled(
            *((label, get(label)) for label in ("Senses", "Languages", "Source", "Description", "Notes"))
        ),
        entries=[
            Entry(
                section,
                _text(each.get("Name")).rstrip(".") + _usage(each.get("Usage")),
                _text(each.get("Content")),
            )
            for section, _, field in _SECTIONS
            for each in _objects(get(field))
        ],
        strays=rolls
        + [
            f"Mythic action {_text(each.get('Name'))}. {_text(each.get('Content'))}"
            for each in _objects(get("MythicActions"))
        ],
        is_player=get("Player") == "player",
    )
    return _found(printed, look_up)


def exported(data: Any, *lists: str) -> Iterator[dict[str, Any]]:
    """What a library export holds in these lists. Older ones keep each item as JSON within a string."""
    for key, value in data.items() if isinstance(data, dict) else ():
        if key.removeprefix("ImprovedInitiative.").rpartition(".")[0] in lists:
            with suppress(ValueError, RecursionError):
                yield from _objects(json.loads(value) if isinstance(value, str) else value)


def _with_its_block(item: dict[str, Any]) -> dict[str, Any]:
    """A character that lasts between fights has its stat block within it."""
    if not isinstance(block := item.get("StatBlock"), dict):
        return item
    return block | {field: item[field] for field in ("Name", "Notes") if item.get(field)}


class ImprovedInitiative(Format):
    name = "Improved Initiative's creatures"

    def in_json(self, data: Any) -> Sequence[Item]:
        items = list(exported(data, "Creatures", "PersistentCharacters", "PlayerCharacters")) or _objects(
            data
        )
        blocks = list(map(_with_its_block, items))
        if not any("Name" in each and "HP" in each and "AC" in each for each in blocks[:20]):
            return ()
        return [Item(_text(each.get("Name")), partial(_from_improved_initiative, each)) for each in blocks]
