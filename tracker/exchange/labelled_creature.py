"""One combatant from its labels and values. A value is read as a sheet's cell is."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from tracker.dice.notation import NO_DICE, plain_minus
from tracker.errors import Refusal
from tracker.exchange.sheets import columns, values
from tracker.exchange.sheets.cells import Sheet
from tracker.exchange.sheets.columns import Target
from tracker.exchange.sheets.roster import Table
from tracker.rules.attack import Attack
from tracker.rules.formats import BY_HAND, Found
from tracker.rules.game import Game
from tracker.rules.hitpoints import with_body
from tracker.rules.reading import checked
from tracker.schema.field_text import read_field
from tracker.words import look_up, same_word

_DICE = re.compile(
    r"(?i)(?<![\w+-])[0-9]{0,3}d[0-9]{1,4}"
    r"(?: ?[+-] ?(?:[0-9]{0,3}d[0-9]{1,4}|[0-9]{1,4}(?![0-9%]| to hit))){0,9}"
)
_CHANCE = re.compile(r"(?i)(?<![\w+-])([+-][0-9]{1,3}(?![\w%])|[0-9]{1,3} ?%)(?: to hit)?")
_REMARKED = re.compile(r"([0-9]{1,6}%?) ?\([^()]{1,80}\)")
"""As in “15 (leather)”."""
_USUAL_TYPES = ("bludgeoning", "piercing", "slashing")
_LONGEST_ATTACK = 500


class Entry(NamedTuple):
    label: str
    """Empty for a line that has none."""
    value: str

    def __str__(self) -> str:
        return f"{self.label}: {self.value}".strip() if self.label else self.value


@lru_cache(maxsize=4096)
def target_of(game: Game, label: str) -> Target | None:
    """A sheet with no better column takes “Nickname” for the name, but here it would start a block."""
    key = columns.suggest(game, [label])[0]
    if key == "name" and "name" in label.casefold() and not re.fullmatch(r"(?i)(\w+ )?name", label):
        return None
    return columns.targets(game).get(key or "")


class Creature:
    def __init__(self, game: Game, name: str) -> None:
        self._game, self._name = game, name
        self._values: dict[str, dict[str, Any]] = {"combatant": {}, "stats": {}, "row": {}}
        self._attacks: list[dict[str, str]] = []
        """The cells of each, by their columns."""
        self._attack_lines: list[list[Entry]] = []
        self._notes: list[str] = []
        self._unread: list[str] = []
        self._notices: list[str] = []

    def take(self, entry: Entry) -> None:
        target = target_of(self._game, entry.label or entry.value)
        if target and not (entry.label and entry.value):
            return  # A heading, such as “Attacks”.
        try:
            is_read = bool(entry.label) and self._take(entry, target)
        except Refusal as refusal:
            is_read = False
            self._notices.append(f"{entry.label} was not read: {refusal}.")
        if not is_read:
            self._by_hand(str(entry))

    def _by_hand(self, text: str) -> None:
        self._unread.append(text)
        self._notes.append(BY_HAND + text)

    def _take(self, entry: Entry, target: Target | None) -> bool:
        value, is_number = entry.value, re.fullmatch(r"[+-]?[0-9]+ ?%?", plain_minus(entry.value))
        if target and target.key == "name":
            return value == self._name
        if target and target.key == "notes":
            self._notes.append(value)
            return True
        is_a_bonus = bool(target and target.key == "initiative" and value.startswith("+"))
        if is_a_bonus:
            target = target_of(self._game, "Initiative bonus")
        if (
            is_number
            and self._game.scores_field
            and (not target or target.key in ("attack", "reach", "stat"))
        ):
            scores = columns.targets(self._game)[self._game.scores_field]
            return self._set(scores, {scores.key: {entry.label: values.whole_number(value)}})
        if self._take_whole_attack(entry, is_named_by_label=not target):
            return True
        if not target:
            return False
        if target.owner == "attack" or target.key == "kind":
            return self._take_part_of_attack(entry, target)
        if values.is_nothing(value):
            return True
        if target.owner == "row" and target.key != "tags":
            return False
        remarked = target.owner == "stats" and target.fields[0].type is int and _REMARKED.fullmatch(value)
        is_set = self._set(target, self._given(target, remarked[1] if remarked else value.removesuffix(".")))
        if is_set and remarked:
            self._notes.append(str(entry))
        return is_set

    def _given(self, target: Target, value: str) -> dict[str, Any]:
        field = target.fields[0]
        if target.key in ("hp", "max_hp"):
            hitpoints = values.hitpoints(value)
            if not 0 <= hitpoints.now <= (hitpoints.now if hitpoints.maximum is None else hitpoints.maximum):
                raise Refusal("hitpoints go from 0 to the maximum")
            self._notices += filter(None, [hitpoints.notice])
            if hitpoints.dice:
                self._values["row"]["hit_dice"] = hitpoints.dice
            if hitpoints.maximum is None:
                return {target.key: hitpoints.now}
            return {"hp": hitpoints.now, "max_hp": hitpoints.maximum}
        if len(target.fields) == 2:
            numbers = zip(target.fields, values.pair(value), strict=True)
            return {field.name: read_field(field, str(number)) for field, number in numbers}
        if target.entry:
            return {field.name: {target.entry: values.whole_number(value)}}
        read = values.value_for(field, value)
        return (
            self._with_own_fields(read)
            if field.name == "skills" and isinstance(read, dict)
            else {field.name: read}
        )

    def _with_own_fields(self, skills: dict[str, int]) -> dict[str, Any]:
        """A skill such as Dodge may have a field of its own, which is where the rules look."""
        given: dict[str, Any] = {"skills": {}}
        for name, score in skills.items():
            target = target_of(self._game, name)
            if target and target.owner == "stats" and same_word(target.title, f"{name} %"):
                given[target.key] = score
            else:
                given["skills"][name] = score
        return given

    def _set(self, target: Target, given: dict[str, Any]) -> bool:
        """False if that would change what an earlier line gave."""
        block = self._values[target.owner]
        for name, value in given.items():
            if isinstance(value, dict):
                held = block.get(name, {})
                if any(look_up(held, key) not in (None, score) for key, score in value.items()):
                    return False
                given[name] = held | {
                    key: score for key, score in value.items() if look_up(held, key) is None
                }
            elif isinstance(value, tuple):
                given[name] = tuple(dict.fromkeys((*block.get(name, ()), *value)))
            elif block.get(name, value) != value:
                return False
        block.update(given)
        return True

    # Attacks

    def _take_whole_attack(self, entry: Entry, *, is_named_by_label: bool) -> bool:
        """Such as “Bite: +4, 1d6+2” or “Melee: Spear 55% 1d8”. Dice alone could be treasure."""
        cells, rest = self._attack_cells(entry.value)
        if "damage" not in cells or same_word(entry.label, "attack"):
            return False
        if kind := next(
            (each for each in self._game.attack_types if same_word(each.title, entry.label)), None
        ):
            cells = {"attack": kind.title, "kind": kind.title} | cells
        elif is_named_by_label and "attack" not in cells and (len(cells) > 1 or "damage" in entry.value):
            cells["attack"] = entry.label
        else:
            return False
        self._add_attack(entry, cells, rest)
        return True

    def _take_part_of_attack(self, entry: Entry, target: Target) -> bool:
        if target.key == "attack" and not _CHANCE.fullmatch(plain_minus(entry.value)):
            for value in filter(None, map(str.strip, _several(entry.value))):
                self._add_attack(Entry(entry.label, value), *self._attack_cells(value))
            return True
        cells, rest = {target.key: entry.value}, ""
        if target.key == "attack" or (target.key == "damage" and _DICE.search(entry.value)):
            cells, rest = self._attack_cells(entry.value)
        elif target.key == "damage" or target.fields[0].type is int:
            values.whole_number(entry.value)
        if rest or not cells or "attack" in cells:
            return False
        if not self._attacks or self._attacks[-1].keys() & cells.keys():
            self._add_attack(entry, cells, "")
        else:
            self._attacks[-1] |= cells
            self._attack_lines[-1].append(entry)
        return True

    def _add_attack(self, entry: Entry, cells: dict[str, str], rest: str) -> None:
        self._attacks.append(cells)
        self._attack_lines.append([entry])
        if rest:
            self._by_hand(f"{cells.get('attack', entry.label)}: {rest}")

    def _attack_cells(self, text: str) -> tuple[dict[str, str], str]:
        """Its name, its chance, its dice and their type, and the words that are left."""
        if len(text) > _LONGEST_ATTACK:
            return {}, text
        cells, text = {}, plain_minus(text)
        dice, chance = _DICE.findall(text), _CHANCE.search(_DICE.sub(lambda found: "d" * len(found[0]), text))
        name_ends = min((found.start() for found in (_DICE.search(text), chance) if found), default=len(text))
        if name := text[:name_ends].strip(" ,:(-."):
            cells["attack"] = name
        rest, to_hit = text[name_ends:], target_of(self._game, "To hit")
        if chance and to_hit and ("%" in to_hit.title) == ("%" in chance[1]):
            cells[to_hit.key] = chance[1]
            rest = text[name_ends : chance.start()] + text[chance.end() :]
        # Of two rolls, the first may be the one to hit.
        if len(dice) == 1 or (dice and to_hit and not dice[0].lower().endswith(("d20", "d100"))):
            before, cells["damage"], after = rest.partition(dice[0])
            word = re.match(r"(?i)\)? ?(?!damage)([a-z]+)", after)
            if word and word[1].casefold() in (
                *_USUAL_TYPES,
                *self._game.damage_types,
                *self._game.persistent_types,
            ):
                cells["damage_type"], after = word[1].casefold(), after[word.end() :]
            rest = re.sub(r"(?i)\b(damage|dmg|for) ?$", "", before) + re.sub(
                r"(?i)^ ?(damage|dmg)\b", "", after
            )
        return cells, " ".join(re.sub(r"\([ ,]{0,5}\)", "", rest).split()).strip(" ,;:.()")

    def _built(self, cells: dict[str, str]) -> Attack | None:
        """A sheet's row knows where each game keeps an attack's dice."""
        if not cells.keys() - {"attack", "kind"}:
            return None
        table = Table(self._game, Sheet([["name", "hp", *cells], ["It", "1", *cells.values()]], ()))
        attack: Attack | None = next(
            (each for found in table.read().found for each in found.combatant.abilities), None
        )
        if attack is None or not cells.keys() <= {"attack", "kind", "damage", *attack.__struct_fields__}:
            return None
        if "kind" not in cells and len(self._game.attack_types) > 1:
            self._notices.append(f"{attack.name} was taken for a {attack.title.lower()} attack.")
        return attack

    def found(self, source: str) -> Found:
        game, own, attacks = self._game, dict(self._values["combatant"]), []
        for cells, lines in zip(self._attacks, self._attack_lines, strict=True):
            if attack := self._built(cells):
                attacks.append(attack)
            else:
                self._by_hand(", ".join(map(str, lines)))
        if not self._name:
            self._notices.append("No name was found, so it is called Creature.")
        hp = own.pop("hp", own.get("max_hp", 0))
        try:
            stats = game.stats_type(**self._values["stats"])
        except ValueError as error:
            raise Refusal(str(error)) from None
        combatant = game.recruit(
            self._name or "Creature",
            hp,
            stats=stats,
            abilities=tuple(attacks),
            notes="\n".join(self._notes),
            **own,
        )
        if (
            not combatant.max_hp
            and game.anatomy
            and self._values["stats"].keys() >= set(game.anatomy.made_from)
        ):
            combatant = with_body(combatant, game.anatomy.standard(stats))
            self._notices.append(
                f"With no hitpoints given, it has a {next(iter(game.anatomy.templates))} body."
            )
        elif not combatant.max_hp and game.needs_hitpoints:
            self._notices.append("Its hitpoints are still to be filled in.")
        row = self._values["row"]
        return Found(
            checked(game, combatant),
            source,
            tuple(self._unread),
            tuple(dict.fromkeys(self._notices)),
            row.get("hit_dice", NO_DICE),
            row.get("tags", ()),
        )


def _several(text: str) -> list[str]:
    """“Bite 1d6, Claw 1d4” is two attacks, and “Bite, +4, 1d6” is one."""
    attacks = [""]
    for piece in re.split(r"(?<=[,;]) (?=[A-Z][a-z])", text[:_LONGEST_ATTACK]):
        if _DICE.search(attacks[-1]) and _DICE.search(piece) and not piece.startswith("Damage"):
            attacks.append("")
        attacks[-1] += f" {piece}"
    return attacks if len(text) <= _LONGEST_ATTACK else [text]
