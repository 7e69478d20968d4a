"""Mythras Enemy Generator's JSON: one rolled creature, or a list of them."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from tracker.dice.notation import Dice, DiceError, parse_dice, plain_minus
from tracker.games.mrq.reading.creature import CHARACTERISTICS, Arm, Creature, Place
from tracker.games.mrq.weapons import Melee, Ranged, Thrown
from tracker.rules.formats import Format, Found, Item, LookUp
from tracker.rules.game import Game
from tracker.words import look_up, word_key

_SKILLS = {"evade": "Dodge", "endurance": "Resilience", "willpower": "Persistence"}
_CASTING = {
    "folk_spells": "Folk Magic",
    "theism_spells": "Exhort",
    "sorcery_spells": "Invocation",
    "mysticism_spells": "Mysticism",
}
_REACHES = {"T": "touch", "S": "short", "M": "medium", "L": "long", "VL": "very long"}
_NOTED = {"cults": "Cults", "cult_rank": "Cult rank"}
_READ = {"name", "stats", "skills", "hit_locations", "combat_styles", "attributes", "features", "notes"}
_IN_THE_FIGURES = {"natural_armor"}  # It only says whether the Strike Rank has a penalty.


class EnemyGenerator(Format):
    name = "a Mythras Enemy Generator file"
    notice = (
        "Mythras is a later game than RuneQuest. Evade became Dodge, Endurance Resilience, Willpower "
        "Persistence, and Action Points combat actions, with as many reactions besides. A parry stops the "
        "weapon's AP, whatever its size. Special effects other than Impale, and weapons' hitpoints, are "
        "left to you."
    )

    def __init__(self, game: Game) -> None:
        self._game = game

    def in_json(self, data: Any) -> Sequence[Item]:
        entries = _list(data)
        if not any(isinstance(each, dict) and {"hit_locations", "stats"} <= each.keys() for each in entries):
            return ()
        return [
            Item(name, partial(self._read, name, entry))
            for number, entry in enumerate(entries, start=1)
            for name in [_words(_record(entry).get("name")) or f"Creature {number}"]
        ]

    def _read(self, name: str, entry: Any, library: LookUp) -> Found:
        creature, entry = Creature(name), _record(entry)
        for key, score in _scores(creature, entry.get("stats")):
            if key.upper() in (*CHARACTERISTICS, "CHA"):
                creature.characteristic(key.upper(), score)
            else:
                creature.by_hand(f"{key} {score}")
        for key, score in _scores(creature, entry.get("skills")):
            creature.skill(_SKILLS.get(word_key(key), key), score)
        for key, value in _record(entry.get("attributes")).items():
            _read_attribute(creature, key, value)
        for place in _list(entry.get("hit_locations")):
            _read_place(creature, place)
        _read_styles(creature, _list(entry.get("combat_styles")))
        for feature in filter(None, map(_words, _list(entry.get("features")))):
            creature.trait(re.sub(r"(?i)^abilit(y|ies): ?", "", feature).replace("***", "") or feature)
        for key, skill in _CASTING.items():
            for spell in filter(None, map(_words, _list(entry.get(key)))):
                creature.spell(spell, None, look_up(creature.skills, skill), library)
        for key, value in entry.items():
            if key in _NOTED and value:
                creature.notes.append(f"{_NOTED[key]}: {_words(value)}")
            elif value and key not in {*_READ, *_CASTING, *_IN_THE_FIGURES}:
                creature.by_hand(f"{key.replace('_', ' ').capitalize()}: {_words(value)}")
        if notes := _words(entry.get("notes")):
            creature.by_hand(notes)  # They often hold rules.
        return creature.found(self._game, json.dumps(entry, indent=1, ensure_ascii=False))


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _record(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {} if value is None else {"other": value}


def _words(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_words(each)}" for key, each in value.items())
    if isinstance(value, list):
        return "; ".join(map(_words, value))
    return "" if value is None else " ".join(str(value).split())


def _number(value: Any) -> int | None:
    found = re.fullmatch(r"([+-]?[0-9]{1,6})(\.0)?%?", _words(value))
    return int(found[1]) if found else None


def _dice(value: Any) -> Dice | None:
    try:
        return parse_dice(_words(value))
    except DiceError:
        return None


def _scores(creature: Creature, value: Any) -> Iterator[tuple[str, int]]:
    """They come as a list of objects with one key each."""
    for each in _list(value):
        for key, printed in _record(each).items():
            if (score := _number(printed)) is None or not key.strip():
                creature.by_hand(f"{key} {_words(printed)}")
            else:
                yield key.strip(), score


def _read_attribute(creature: Creature, key: str, value: Any) -> None:
    number, total = _number(value), _number(_words(value).partition("(")[0])
    if key == "action_points" and number and 1 <= number <= 20:
        creature.stats["combat_actions"] = number
    elif key == "magic_points" and number is not None:
        creature.stats[key] = number
    elif key == "damage_modifier" and (dice := _dice(value)) is not None:
        creature.stats[key] = dice
    elif key in ("strike_rank", "initiative") and total is not None:  # As in “10(13-3)”.
        creature.strike_rank = total
    elif key == "movement":
        creature.notes.append(f"Movement: {_words(value)}")
    else:
        creature.by_hand(f"{key.replace('_', ' ').capitalize()}: {_words(value)}")


def _read_place(creature: Creature, value: Any) -> None:
    place = _record(value)
    faces = sorted(_number(face) or 0 for face in plain_minus(_words(place.get("range"))).split("-"))
    name, hp, armor = _words(place.get("name")), _number(place.get("hp")), _number(place.get("ap") or 0)
    if name and hp and hp > 0 and armor is not None and len(faces) <= 2 and faces[0] >= 1 and faces[-1] <= 20:
        creature.places.append(Place(faces[0], faces[-1], name, armor, hp))
    else:
        creature.by_hand(f"Hit location: {_words(value)}")


def _read_styles(creature: Creature, styles: list[Any]) -> None:
    """A weapon that is in two styles is used with the better."""
    seen = set()
    for style in sorted(map(_record, styles), key=lambda style: -(_number(style.get("value")) or 0)):
        if (skill := _number(style.get("value"))) is None:
            creature.by_hand(f"Combat style: {_words(style)}")
            continue
        creature.skill(_words(style.get("name")) or "Combat style", skill)
        for weapon in map(_record, _list(style.get("weapons"))):
            key = tuple(_words(weapon.get(each)).casefold() for each in ("name", "type", "damage", "effects"))
            if key not in seen:
                seen.add(key)
                _read_weapon(creature, weapon, skill)


def _read_weapon(creature: Creature, weapon: dict[str, Any], skill: int) -> None:
    name, damage = _words(weapon.get("name")), _dice(weapon.get("damage"))
    if not name or damage is None:
        creature.action(name or "Weapon", f"{skill}%, {_words({k: v for k, v in weapon.items() if v})}")
        return
    adds, is_ranged = weapon.get("add_damage_modifier", True), weapon.get("type") == "ranged"
    kind = Melee if not is_ranged else Thrown if adds else Ranged
    if kind is Thrown:
        creature.notices.append(f"{name} adds the damage modifier, so it is a thrown attack.")
    elif kind is Melee and not adds and creature.stats.get("damage_modifier"):
        kind = Ranged
        creature.notices.append(f"{name} adds no damage modifier, so it is a ranged attack.")
    effects = [each.strip() for each in _words(weapon.get("effects")).split(",") if each.strip(" -")]
    impales = kind is Melee and "impale" in map(word_key, effects)
    others = [
        each for each in effects if word_key(each) != "none" and not (impales and word_key(each) == "impale")
    ]
    reach = _words(weapon.get("range" if is_ranged else "reach")).strip("-")
    reach = f"{_REACHES[reach]} reach" if reach in _REACHES else reach
    creature.arms.append(
        Arm(name, skill, damage, kind, _number(weapon.get("ap")), reach, impales, ", ".join(others))
    )
    if figures := _words(
        {title: weapon[key] for key, title in (("size", "size"), ("hp", "HP")) if weapon.get(key)}
    ):
        creature.notes.append(f"{name}: {figures}")
