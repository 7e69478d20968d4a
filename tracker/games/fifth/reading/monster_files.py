"""Monsters in other tools' JSON: 5e-database's, and Improved Initiative's creatures and library export."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from tracker.errors import Refusal
from tracker.games.fifth.checks import ABILITIES
from tracker.games.fifth.reading.creature import creature
from tracker.games.fifth.reading.json_fields import as_words, exported, in_pairs, objects
from tracker.games.fifth.reading.printed import Entry, Printed, Section
from tracker.games.fifth.reading.spell_files import improved_initiative_spells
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


def _signed(value: Any) -> str:
    return f"{value:+}" if type(value) is int else as_words(value)


def _scores(fields: Any, names: Sequence[str]) -> dict[str, int]:
    given = zip(ABILITIES, map(fields.get, names) if isinstance(fields, dict) else (), strict=False)
    return {
        short: int(text) for short, score in given if (text := as_words(score)).isdecimal() and len(text) < 4
    }


def _labelled(*lines: tuple[str, Any]) -> list[str]:
    return [f"{label}: {text}" for label, value in lines if (text := as_words(value))]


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
            return f" (Recharge {as_words(least)})"
        case {"type": "per day", "times": times}:
            return f" ({as_words(times)}/Day)"
        case {"type": "recharge after rest", "rest_types": list(rests)}:
            return f" (Recharges after a {'Short or ' * ('short' in rests)}Long Rest)"
    return f" ({as_words(usage)})" if usage else ""


def _database_armor(given: Any) -> str:
    """The first is its usual one, and any others are remarks."""
    if not (kinds := objects(given)):
        return as_words(given)
    others = [", ".join(in_pairs(each)).replace("type ", "").replace("value ", "") for each in kinds[1:]]
    return f"{as_words(kinds[0].get('value'))}{''.join(f' (or {each})' for each in others)}"


def _from_database(monster: dict[str, Any], look_up: LookUp) -> Found:
    get, bonuses = monster.get, dict[str, list[str]]()
    for each in objects(get("proficiencies")):
        kind, _, name = as_words(each.get("proficiency")).partition(": ")
        bonuses.setdefault(kind, []).append(f"{name} {_signed(each.get('value'))}")
    dice, subtype = as_words(get("hit_points_roll")), as_words(get("subtype"))
    kind = f"{as_words(get('size'))} {as_words(get('type'))}".strip()
    printed = Printed(
        name=as_words(get("name")),
        kind=", ".join(filter(None, [kind + f" ({subtype})" * bool(subtype), as_words(get("alignment"))])),
        armor_class=_database_armor(get("armor_class")),
        hitpoints=f"{as_words(get('hit_points'))}{f' ({dice})' * bool(dice)}",
        speed=as_words(get("speed")),
        scores=_scores(monster, list(ABILITIES.values())),
        saves=as_words(bonuses.get("Saving Throw")),
        skills=as_words(bonuses.get("Skill")),
        vulnerable="; ".join(map(as_words, _listed(get("damage_vulnerabilities")))),
        resistant="; ".join(map(as_words, _listed(get("damage_resistances")))),
        immune="; ".join(
            map(as_words, _listed(get("damage_immunities")) + _listed(get("condition_immunities")))
        ),
        challenge=as_words(get("challenge_rating")),
        remarks=_labelled(
            ("Senses", get("senses")), ("Languages", get("languages")), ("About it", get("desc"))
        ),
        entries=[
            Entry(
                section,
                as_words(each.get("name")).rstrip(".") + _usage(each.get("usage")),
                as_words(each.get("desc")),
            )
            for section, field, _ in _SECTIONS
            for each in objects(get(field))
        ],
    )
    return _found(printed, look_up)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


class DatabaseMonsters(Format):
    name = "5e-database's monsters"

    def in_json(self, data: Any) -> Sequence[Item]:
        monsters = objects(data)
        if not any("hit_points" in each and "armor_class" in each for each in monsters[:20]):
            return ()
        return [Item(as_words(each.get("name")), partial(_from_database, each)) for each in monsters]


def _value_and_notes(given: Any) -> str:
    return (
        f"{as_words(given.get('Value'))} {as_words(given.get('Notes'))}".strip()
        if isinstance(given, dict)
        else as_words(given)
    )


def _modifiers(given: Any) -> str:
    return ", ".join(
        f"{as_words(each.get('Name'))} {_signed(each.get('Modifier'))}" for each in objects(given)
    )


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
        name=as_words(get("Name")),
        kind=as_words(get("Type")),
        armor_class=_value_and_notes(get("AC")),
        hitpoints=_value_and_notes(get("HP")),
        initiative=_signed(scores.get("DEX", 10) // 2 - 5 + extra) if type(extra) is int else "",
        speed=as_words(get("Speed")),
        scores=scores,
        saves=_modifiers(get("Saves")),
        skills=_modifiers(get("Skills")),
        vulnerable=as_words(get("DamageVulnerabilities")),
        resistant=as_words(get("DamageResistances")),
        immune=f"{as_words(get('DamageImmunities'))}; {as_words(get('ConditionImmunities'))}".strip("; "),
        challenge="" if get("Player") == "player" else as_words(get("Challenge")),
        remarks=_labelled(
            *((label, get(label)) for label in ("Senses", "Languages", "Source", "Description", "Notes"))
        ),
        entries=[
            Entry(
                section,
                as_words(each.get("Name")).rstrip(".") + _usage(each.get("Usage")),
                as_words(each.get("Content")),
            )
            for section, _, field in _SECTIONS
            for each in objects(get(field))
        ],
        strays=rolls
        + [
            f"Mythic action {as_words(each.get('Name'))}. {as_words(each.get('Content'))}"
            for each in objects(get("MythicActions"))
        ],
        is_player=get("Player") == "player",
    )
    return _found(printed, look_up)


def _with_its_block(item: dict[str, Any]) -> dict[str, Any]:
    """A character that lasts between fights has its stat block within it."""
    if not isinstance(block := item.get("StatBlock"), dict):
        return item
    return block | {field: item[field] for field in ("Name", "Notes") if item.get(field)}


class ImprovedInitiative(Format):
    name = "Improved Initiative's library"

    def in_json(self, data: Any) -> Sequence[Item]:
        """Spells come first, so that the creatures who cast them can have them."""
        items = list(exported(data, "Creatures", "PersistentCharacters", "PlayerCharacters")) or objects(data)
        blocks = list(map(_with_its_block, items))
        if not any("Name" in each and "HP" in each and "AC" in each for each in blocks[:20]):
            blocks = []
        creatures = (
            Item(as_words(each.get("Name")), partial(_from_improved_initiative, each)) for each in blocks
        )
        return [*improved_initiative_spells(data), *creatures]
