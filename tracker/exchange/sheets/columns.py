"""Which field a column's header means."""

import re
from enum import IntEnum
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple, get_origin

from tracker.dice.notation import Dice
from tracker.exchange.sheets.cells import CLEAR_HEADER, HEADER_WITHIN, Rows
from tracker.exchange.sheets.header_words import Words, folded, numbered, words_of
from tracker.rules.ability import Ability
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.schema.fields import Block, Field, Name, label, labelled_fields, number, words

Owner = Literal["row", "combatant", "stats", "attack"]
_COMBATANT_FIELDS = (
    "name",
    "side",
    "hp",
    "max_hp",
    "temp_hp",
    "initiative",
    "notes",
    "group",
    "hidden",
    "public_name",
)
# A sheet's columns of these names mean other things, or more than one cell can say.
_NOT_IN_A_ROW = set(Ability.__struct_fields__) - {"name", "reach"}
_TITLES = {"hp": "Hitpoints", "max_hp": "Maximum hitpoints", "temp_hp": "Temporary hitpoints"}
_SYNONYMS = {
    "name": "creature, monster, character, combatant, npc, enemy, foe, who, creature name, monster name, "
    "character name, npc name, combatant name",
    "side": "team, faction, allegiance",
    "count": "qty, quantity, number, how many, copies, amount, number appearing, no appearing",
    "hp": "hit points, hit point, hps, health, hits, life, current hp, cur hp, hp current, "
    "current hit points",
    "max_hp": "hp max, maximum hp, max hit points, maximum hit points, hit points max, max health, total hp",
    "temp_hp": "temporary hp, thp",
    "initiative": "init, ini, initiative roll, rolled initiative, init roll",
    "notes": "note, comment, comments, description, remarks",
    "attack": "attack name, weapon, weapon name, power, atk, attacks",
    "kind": "attack kind, attack type, weapon type",
    "tags": "tag, keywords",
    "damage": "dmg, damage dice, damage die, weapon damage, damage roll",
    "damage_bonus": "dmg bonus, damage mod",
    "damage_type": "dmg type",
    "reach": "range",
    "hit_dice": "hd, hit die, hp dice, hp formula, hp roll",
    "body": "body template, template, body type, body plan, body shape, hit locations, locations",
}
# Even under these very names a GM's sheet may have anything, and release 1.0 ignored most of them.
_LOOSE = {
    *("hit_dice", "body", "challenge", "slots", "rest_dice", "level", "size", "role", "flow", "shield_size"),
    *("legendary_actions", "legendary_resistances", "legendary", "energy", "automatic_power", "is_special"),
    *("short_rest_uses", "extended_rest_uses", "simple_recovery", "armor_ignored", "edge", "meets_armor"),
    *("to_hit", "unerring", "casting_time", "impales", "left_handed", "progressive", "second_weapon"),
    *("strength", "power"),
}
_A_BONUS = re.compile(r"(init|initiative|strikerank|sr)(bonus|mod|modifier|\+)")
_ATTACK_EXTRAS = ("kind", "heals", "uses")
_LONGEST = 200


class Target(NamedTuple):
    """Somewhere that a column can go."""

    key: str
    owner: Owner
    title: str
    fields: tuple[Field, ...]
    """Two for a cell such as `13/17`."""
    entry: str = ""
    """The name within a field of named scores."""
    attack: int = 1
    """Which of the row's attacks, if it is part of one."""

    @property
    def is_loose(self) -> bool:
        return self.key in _LOOSE or (get_origin(self.fields[0].type) is dict and not self.entry)

    @property
    def is_of_an_attack(self) -> bool:
        return self.owner == "attack" or self.key in _ATTACK_EXTRAS


class Match(IntEnum):
    """How a header came to its target, from the surest way to the least."""

    OWN_NAME = 0
    SYNONYM = 1
    WORDS = 2


class Suggestion(NamedTuple):
    key: str | None
    """A target's, with `#2` after it for the second attack. None for a column that is not used."""
    match: Match = Match.WORDS


def is_plain(field: Field) -> bool:
    """Whether one cell can hold it."""
    return field.type in (int, str, bool, Dice, tuple[Name, ...]) or get_origin(field.type) in (Literal, dict)


@cache
def targets(game: Game) -> dict[str, Target]:
    own = {field.name: field for field in labelled_fields(Combatant)}
    titles = _TITLES | {"initiative": game.initiative_name}
    found = {
        name: Target(name, "combatant", titles.get(name, own[name].label), (own[name],))
        for name in _COMBATANT_FIELDS
    }
    row_fields: list[tuple[str, Any, Any]] = [
        ("count", int, number("Count", low=0, high=2000)),
        ("tags", tuple[Name, ...], label("Tags")),
        ("hit_dice", Dice, label("Hitpoint dice")),
        *[("body", str, words("Body template"))] * bool(game.anatomy),
        ("kind", str, label("Kind of attack")),
        ("heals", bool, label("Attack: Heals instead")),
        ("uses", str, words("Attack: Uses counter")),
    ]
    for name, kind, meta in row_fields:
        found[name] = Target(name, "row", meta.title, (Field(name, kind, False, meta),))
    stats_type: type[Block] = game.stats_type
    for field in filter(is_plain, labelled_fields(stats_type)):
        found[field.name] = Target(field.name, "stats", field.label, (field,))
    for attack_type in game.attack_types:
        for field in filter(is_plain, labelled_fields(attack_type)):
            if field.name in _NOT_IN_A_ROW:
                continue
            key = "attack" if field.name == "name" else field.name
            found.setdefault(key, Target(key, "attack", f"Attack: {field.label}", (field,)))
    for key in game.synonyms.values():
        if "." in key:
            name, _, entry = key.partition(".")
            found[key] = Target(key, "stats", entry, found[name].fields, entry)
        elif "/" in key:
            pair = tuple(found[name].fields[0] for name in key.split("/"))
            found[key] = Target(key, "stats", "/".join(field.label for field in pair), pair)
    return found


def target_of(game: Game, key: str) -> Target:
    if target := targets(game).get(key):
        return target
    key, _, number = key.rpartition("#")
    target = targets(game)[key]
    return target._replace(
        title=f"Attack {number}: {target.title.removeprefix('Attack: ')}", attack=int(number)
    )


def key_for_attack(key: str, number: int) -> str:
    return key if number == 1 else f"{key}#{number}"


def keys_for(game: Game, mapping: list[str | None]) -> list[str]:
    """Every target's, with room for one more attack than `mapping` has."""
    most = max((target_of(game, key).attack for key in mapping if key), default=1)
    of_attacks = [key for key, target in targets(game).items() if target.is_of_an_attack]
    return [
        *targets(game),
        *(key_for_attack(key, number) for number in range(2, most + 2) for key in of_attacks),
    ]


@cache
def _spellings(game: Game) -> list[tuple[str, Suggestion]]:
    """From the weakest claim on a word to the strongest."""
    known = targets(game)
    claims = [
        *(
            (word, key, Match.SYNONYM)
            for key in _SYNONYMS
            if key in known
            for word in _SYNONYMS[key].split(", ")
        ),
        *(
            (each.title.removeprefix("Attack: "), key, Match.OWN_NAME)
            for key, each in reversed(known.items())
        ),
        *((word, key, Match.SYNONYM) for word, key in game.synonyms.items()),
        *(
            (each.entry, key, Match.OWN_NAME)
            for key, each in known.items()
            if each.entry.casefold() in game.synonyms
        ),
        *((key, key, Match.OWN_NAME) for key in known),
    ]
    return [(word, Suggestion(key, match)) for word, key, match in claims]


@cache
def _by_spelling(game: Game) -> dict[str, Suggestion]:
    return {folded(word): suggestion for word, suggestion in _spellings(game)}


@cache
def _by_words(game: Game) -> dict[Words, str | None]:
    """Also “Attack damage” for what is an attack's, and “Melee skill” for a number."""
    plain = {words_of(word): each.key for word, each in _spellings(game) if each.key and each.key != "name"}
    longer: dict[Words, str | None] = {}
    for spelt, key in plain.items():
        target = targets(game)[key]
        if target.is_of_an_attack:
            longer[spelt | {"attack"}] = key
        elif target.owner == "stats" and target.fields[0].type is int:
            longer[spelt | {"skill"}] = key
    return {spelt: key for spelt, key in (longer | plain).items() if spelt}


def is_initiative_bonus(header: str) -> bool:
    header = header[:_LONGEST]
    return bool(_A_BONUS.fullmatch(folded(header))) or words_of(header) == {"initiative", "bonus"}


@lru_cache(maxsize=4096)
def meaning(game: Game, header: str) -> Suggestion:
    """Of one header by itself."""
    if is_initiative_bonus(header):
        header = "Initiative bonus"  # A game that has no such stat ignores it.
    bare = re.sub(r"\(.*?\)|\[.*?\]", "", header)  # As in “HP (average)”.
    whole, without_remark = (_by_spelling(game).get(folded(each)) for each in (header, bare))
    by_words = _by_words(game).get(words_of(header))
    if whole or (without_remark and by_words in (None, without_remark.key)):
        return whole or without_remark or Suggestion(None)
    if key := by_words or _by_words(game).get(words_of(bare)):
        return Suggestion(key)
    rest, number = numbered(header)
    if (
        number
        and (key := meaning(game, rest).key)
        and "#" not in key
        and target_of(game, key).is_of_an_attack
    ):
        return Suggestion(key_for_attack(key, number))
    return Suggestion(None)


def other_meaning(game: Game, header: str, key: str) -> str | None:
    """Such as “Power” for an attack, in a game that also has a stat of that name."""
    claims = (each.key for word, each in _spellings(game) if folded(word) == folded(header))
    return next((each for each in claims if each != key), None)


def suggest(game: Game, headers: list[str]) -> list[str | None]:
    """The key of each column's target, or None for one that is not used."""
    return [each.key for each in suggestions(game, headers)]


def suggestions(game: Game, headers: list[str]) -> list[Suggestion]:
    found = [meaning(game, header[:_LONGEST]) for header in headers]
    named = [index for index, header in enumerate(headers) if "name" in header.casefold()]
    claims = [index for index, each in enumerate(found) if each.key == "name"]
    claims = claims or [index for index in named if found[index].key is None]
    # One column gives the name: “Name” itself, else one with the word in it, and a player's name last.
    claims.sort(
        key=lambda at: (folded(headers[at]) != "name", at not in named, "player" in headers[at].casefold())
    )
    for rank, index in enumerate(claims):
        found[index] = Suggestion(None if rank else "name", found[index].match)
    # “Attack, Damage, Attack, Damage” are two attacks.
    number, seen = 1, set()
    for index, (key, _) in enumerate(found):
        if key and "#" not in key and target_of(game, key).is_of_an_attack:
            number += key == "attack" and headers[index] in seen
            if number > 1 and headers[index] in seen:
                found[index] = Suggestion(key_for_attack(key, number))
            seen.add(headers[index])
    return found


def header_score(game: Game, row: list[str]) -> int:
    keys = set(suggest(game, [cell for cell in row[:200] if not cell.isdecimal()])) - {None}
    return len(keys) * (2 if "name" in keys else 1)


def find_header(game: Game, rows: Rows) -> int | None:
    """The index of the header row. None if every row is blank."""
    best, best_score, known = None, -1, list[int]()
    for index in [index for index, row in enumerate(rows) if any(row)][:HEADER_WITHIN]:
        row = rows[index]
        # A number under a known header is data, whatever words are beside it.
        if best_score >= CLEAR_HEADER and any(row[at].isdecimal() for at in known if at < len(row)):
            continue
        if (score := header_score(game, row)) > best_score:
            best, best_score = index, score
            known = [at for at, key in enumerate(suggest(game, row)) if key]
    return best
