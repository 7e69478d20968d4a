"""Which field a column's header means."""

import re
from functools import cache
from typing import Any, Literal, NamedTuple, get_origin

from tracker.dice.notation import Dice
from tracker.exchange.sheets.cells import HEADER_WITHIN, Rows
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
}
# Release 1.0 ignored columns of these names, and a GM's sheet may have anything in them.
_GUESSES = (
    "level",
    "size",
    "role",
    "flow",
    "shield_size",
    "legendary_actions",
    "legendary_resistances",
    "legendary",
    "energy",
)
_A_BONUS = re.compile(r"(init|initiative|strikerank|sr)(bonus|mod|modifier|\+)")


class Target(NamedTuple):
    """Somewhere that a column can go."""

    key: str
    owner: Owner
    title: str
    fields: tuple[Field, ...]
    """Two for a cell such as `13/17`."""
    entry: str = ""
    """The name within a field of named scores."""

    @property
    def is_guess(self) -> bool:
        """A cell that does not fit it is left out, and its row is still read."""
        return self.owner == "stats" and self.key in _GUESSES


def _folded(header: str) -> str:
    header = header.casefold().replace("armour", "armor").replace("defence", "defense")
    return re.sub(r"[^\w+]|_", "", header)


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


@cache
def _known_headers(game: Game) -> dict[str, str]:
    """From the weakest claim on a word to the strongest."""
    all_targets = targets(game)
    known = {
        word: key
        for key, synonyms in _SYNONYMS.items()
        if key in all_targets
        for word in synonyms.split(", ")
    }
    known |= {target.title.removeprefix("Attack: "): key for key, target in reversed(all_targets.items())}
    known |= game.synonyms
    known |= {key: key for key in all_targets}
    return {_folded(word): key for word, key in known.items()}


def is_initiative_bonus(header: str) -> bool:
    return bool(_A_BONUS.fullmatch(_folded(header)))


def suggest(game: Game, headers: list[str]) -> list[str | None]:
    """The target of each column, or None for one that is not used."""
    known = _known_headers(game)
    mapping: list[str | None] = []
    for header in (header[:200] for header in headers):
        bare = re.sub(r"\(.*?\)|\[.*?\]", "", header)  # As in “HP (average)”.
        if is_initiative_bonus(header):
            header = bare = "Initiative bonus"  # A game that has no such stat ignores it.
        mapping.append(known.get(_folded(header)) or known.get(_folded(bare)))
    named = [index for index, header in enumerate(headers) if "name" in header.casefold()]
    claims = [index for index, key in enumerate(mapping) if key == "name"]
    claims = claims or [index for index in named if mapping[index] is None]
    # One column gives the name: “Name” itself, else one with the word in it, and a player's name last.
    claims.sort(
        key=lambda at: (_folded(headers[at]) != "name", at not in named, "player" in headers[at].casefold())
    )
    for rank, index in enumerate(claims):
        mapping[index] = None if rank else "name"
    return mapping


def header_score(game: Game, row: list[str]) -> int:
    keys = set(suggest(game, row[:200])) - {None}
    return len(keys) * (2 if "name" in keys else 1)


def find_header(game: Game, rows: Rows) -> int | None:
    """The index of the header row. None if every row is blank."""
    filled = [index for index, row in enumerate(rows) if any(row)][:HEADER_WITHIN]
    return max(filled, key=lambda index: header_score(game, rows[index]), default=None)
