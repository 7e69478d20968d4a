"""One row's cells as a combatant."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from tracker.dice.notation import NO_DICE, Dice
from tracker.errors import Refusal, quoted
from tracker.exchange.sheets import columns, values
from tracker.exchange.sheets.columns import Target
from tracker.rules.attack import Attack
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.hitpoints import with_body
from tracker.rules.locations import Anatomy, Body
from tracker.rules.reading import checked
from tracker.rules.resource import Cost
from tracker.rules.vocabulary import Heal
from tracker.schema.fields import MAX_NOTES, defaults_of
from tracker.words import listed, same_word

_WORD, _DICE = re.compile(r"[^\W\d_]{3}"), re.compile(r"(?i)[0-9]d[0-9]")
_BODIES = {
    **dict.fromkeys(("human", "biped", "man"), "humanoid"),
    **dict.fromkeys(("quadruped", "4-legged", "4 legs", "four legs"), "four-legged"),
    **dict.fromkeys(("snake", "serpentine", "worm"), "serpent"),
    **dict.fromkeys(("insect", "insectoid", "spider", "arachnid"), "many-legged"),
    **dict.fromkeys(("winged quadruped", "flying", "flyer"), "winged"),
}


class Found(NamedTuple):
    combatant: Combatant
    copies: int
    tags: tuple[str, ...]
    hit_dice: Dice


@dataclass(frozen=True, eq=False)
class Column:
    place: int
    header: str
    name: str
    """As a message gives it."""
    target: Target
    is_guess: bool
    """A cell that does not fit it goes to the notes, and its row is still read."""
    is_labelled: bool = False
    """In the notes its cells would make no sense without the header."""
    holds_shares: bool = False
    """0.65 for 65%."""


class Fault(Refusal):
    def __init__(self, cause: str, column: Column | None = None) -> None:
        super().__init__(cause)
        self.column = column


class Row:
    """Its methods raise a Fault."""

    def __init__(self, game: Game, *, is_export: bool = False) -> None:
        self._game, self._is_export = game, is_export
        self._values: defaultdict[str | int, dict[str, Any]] = defaultdict(dict)
        """By owner, or by the number of the attack."""
        self._columns: dict[tuple[str | int, str], Column] = {}
        self._implied: list[tuple[Column, str, str]] = []
        """What a cell says beside its own column's matter, which another column may say better."""
        self._notes: dict[int, str] = {}
        self.notices: list[str] = []

    def take(self, column: Column, cell: str) -> None:
        key = column.target.key
        if values.is_nothing(cell) and not (key == "name" and cell.isalpha()):
            return
        if key == "notes" and cell != values.NO_RESULT:
            if column.is_labelled:
                self.note(column, cell)
            else:
                self._notes[column.place] = values.unguarded(cell)
            return
        try:
            values.refuse_errors(cell)
            is_share = column.holds_shares and not cell.endswith("%")
            text = str(float(values.amount(cell) * 100)) if is_share else values.unguarded(cell)
            # Our own export needs no rewording, but a spreadsheet may since have made a date of 1/4.
            is_plain = self._is_export and not column.target.is_loose
            said = {} if is_plain else dict(self._game.read_cell(key, text, self.notices.append))
            self._take(column, said.pop(key, text))
            if said.pop("notes", ""):
                self.notices.append(f"What was not understood in column {column.name} went to the notes.")
                self.note(column, cell)
            self._implied += [(column, *each) for each in said.items()]
        except (Refusal, ValueError) as refusal:
            raise Fault(str(refusal), column) from None

    def note(self, column: Column, cell: str) -> None:
        self._notes[column.place] = ": ".join(filter(None, (column.header, values.unguarded(cell))))

    def _take(self, column: Column, cell: str) -> None:
        target, field, remark = column.target, column.target.fields[0], ""
        given: dict[str, Any]
        if target.key in ("hp", "max_hp"):
            number, remark = values.without_remark(cell)
            if not _WORD.search(remark) or _DICE.search(remark):
                number, remark = cell, ""
            now, maximum, dice, notice = values.hitpoints(number)
            self.notices += filter(None, [notice])
            given = {target.key: now} if maximum is None else {"hp": now, "max_hp": maximum}
            if dice:
                self._values["row"]["dice_in_hitpoints"] = dice
        elif field.type is int or target.entry:
            number, remark = values.without_remark(cell)
            if target.entry:
                given = {field.name: {target.entry: values.whole_number(number)}}
            elif len(target.fields) == 2:
                given = dict(zip((each.name for each in target.fields), values.pair(number), strict=True))
            else:
                given = {field.name: values.value_for(field, number)}
        else:
            given = {field.name: self._value(column, cell)}
        self._set(column, given)
        if any(map(str.isalpha, remark)) or (remark and not target.title.isupper()):  # Not STR 16 (+3).
            self.notices.append(f"In column {column.name}, a remark after a number went to the notes.")
            self.note(column, cell)

    def _value(self, column: Column, cell: str) -> object:
        target, field = column.target, column.target.fields[0]
        if target.key == "attack" and values.is_figure(cell) and not self._is_export:
            raise Refusal(f"{quoted(cell)} is a number, but this column is for the attack's name")
        if target.key == "kind":
            return self._named_kind(cell)
        if target.key == "body" and self._game.anatomy:
            return _template(self._game.anatomy, cell)
        if target.owner == "attack" and field.type is Dice:
            cell, damage_type = values.damage_and_type(cell)
            self._implied += [(column, "damage_type", damage_type)] * bool(damage_type)
        value = values.value_for(field, cell)
        if target.key == "hit_dice" and isinstance(value, Dice) and not value.terms:
            raise Refusal(f"{quoted(cell)} has no dice")
        # A word that a sheet has only as a label, such as Boss, may change how the rules treat it.
        is_rule = target.is_loose and target.owner == "stats" and field.choices and field.meta.description
        if is_rule and not self._is_export and value != getattr(self._game.stats_type(), field.name):
            self.notices.append(
                f"Column {column.name} sets the stat {field.label}. {field.meta.description}."
            )
        return value

    @staticmethod
    def _owner(target: Target) -> str | int:
        return target.attack if target.is_of_an_attack else target.owner

    def _set(self, column: Column, given: dict[str, Any]) -> None:
        block = self._values[owner := self._owner(column.target)]
        for name, value in given.items():
            if isinstance(value, dict):
                value = block.get(name, {}) | value
            elif isinstance(value, tuple) and not isinstance(value, Dice):
                value = tuple(dict.fromkeys((*block.get(name, ()), *value)))
            elif block.get(name, value) != value:
                raise Refusal(f"it disagrees with column {self._columns[owner, name].name}")
            block[name] = value
            self._columns.setdefault((owner, name), column)

    def _take_what_is_implied(self) -> None:
        while self._implied:
            column, key, text = self._implied.pop(0)
            target = columns.target_of(self._game, columns.key_for_attack(key, column.target.attack))
            if target.fields[0].name not in self._values[self._owner(target)]:
                try:
                    self._take(replace(column, target=target), text)
                except Refusal as refusal:
                    raise Fault(str(refusal), column) from None

    def finish(self, *, is_new: bool) -> Found:
        self._take_what_is_implied()
        game, own, row = self._game, dict(self._values["combatant"]), self._values["row"]
        if "name" not in own:
            raise Fault("it has no name")
        try:
            stats = game.stats_type(**self._values["stats"])
        except ValueError as error:
            raise Fault(str(error)) from None
        hp = own.pop("hp", own.get("max_hp"))
        body = self._body(game.anatomy, stats, hp) if game.anatomy else ()
        if hp is None and not body and "hit_dice" in row:
            hp, _, _, notice = values.average_of(row["hit_dice"])
            self.notices.append(notice)
        own.setdefault("max_hp", hp or 0)
        hitpoints = self._columns.get(("combatant", "max_hp")) or self._columns.get(("combatant", "hp"))
        if hp is not None and own["max_hp"] < game.needs_hitpoints and not body:
            raise Fault("the maximum is at least 1; leave the cell empty to fill it in later", hitpoints)
        notes = "\n".join(dict.fromkeys(text for _, text in sorted(self._notes.items())))
        if len(notes) > MAX_NOTES:
            raise Fault(f"its notes are longer than {MAX_NOTES:,} characters")
        numbers = sorted(owner for owner in self._values if isinstance(owner, int))
        attacks: list[Attack] = []
        for attack in filter(None, map(self._attack, numbers)):
            attacks += [attack] * (attack not in attacks)
        combatant = game.recruit(hp=hp or 0, stats=stats, abilities=tuple(attacks), notes=notes, **own)
        if is_new:
            combatant = game.builders.as_new(combatant, self._values["stats"])
        try:
            combatant = checked(game, with_body(combatant, body) if body else combatant)
        except Refusal as refusal:
            column = self._columns.get(("combatant", "hp"), hitpoints)
            raise Fault(str(refusal), column if str(refusal).startswith(("hp", "max_hp")) else None) from None
        dice = row.get("dice_in_hitpoints") or row.get("hit_dice", NO_DICE)
        return Found(combatant, row.get("count", 1), row.get("tags", ()), dice)

    def _body(self, anatomy: Anatomy, stats: Any, hp: int | None) -> Body:
        template = self._values["row"].get("body")
        has_stats = self._values["stats"].keys() >= set(anatomy.made_from)
        made_from = listed([columns.targets(self._game)[name].title for name in anatomy.made_from])
        if not template:
            if hp is not None or not has_stats:
                return ()
            template = next(iter(anatomy.templates))
            self.notices.append(
                f"Those with {made_from} but no hitpoints or body were given a {template} one."
            )
        elif not has_stats and hp is not None:
            self.notices.append(
                f"A body needs {made_from}, so those without them keep one pool of hitpoints."
            )
            self.note(self._columns["row", "body"], template)
            return ()
        elif not has_stats:
            self.notices.append(f"Where {made_from} are missing, a body was made from the usual ones.")
        elif hp is not None:
            self.notices.append(f"A body's hitpoints come from {made_from}, and not from the sheet's total.")
        return anatomy.templates[template](stats)

    def _attack(self, number: int) -> Attack | None:
        given = dict(self._values[number])
        named_kind, heals, counter = (given.pop(name, None) for name in ("kind", "heals", "uses"))
        dice_fields = {kind.dice_field for kind in self._game.attack_types}
        if "name" not in given and not any(given.get(name) for name in dice_fields):
            if unused := [self._columns[number, name].name for name, value in given.items() if value]:
                self.notices.append(f"Column {unused[0]} was ignored where an attack has no name or damage.")
            return None
        filled = {name for name in given.keys() - dice_fields if given[name]}
        kind: type[Attack] = named_kind or self._likeliest_kind(filled, heals=bool(heals))
        for name in dice_fields - {kind.dice_field}:
            if given.get(name) and not given.get(kind.dice_field):
                dice = given.pop(name)
                if dice.terms and "damage_bonus" in kind.__struct_fields__:  # Only the dice are multiplied.
                    dice, given["damage_bonus"] = Dice(dice.terms), dice.flat + given.get("damage_bonus", 0)
                given[kind.dice_field] = dice
        for name in sorted(given.keys() - set(kind.__struct_fields__)):
            if given.pop(name):
                column = self._columns[number, name]
                self.notices.append(f"Column {column.name} does not apply to {kind.title.lower()} attacks.")
        if kind.dice_field not in given and (usual := defaults_of(kind).get(kind.dice_field)):
            self.notices.append(f"Attacks with no damage were given {usual}.")
        if heals:
            given |= {"targets": "ally", "on_hit": (Heal(share=100),)}
        if counter:
            given["costs"] = (Cost(counter),)
        try:
            return kind(**given)
        except ValueError as error:
            raise Fault(str(error), self._columns.get((number, kind.dice_field))) from None

    def _named_kind(self, cell: str) -> type[Attack]:
        kinds = self._game.attack_types
        for kind in kinds:
            if same_word(kind.title, cell) or same_word(kind.title.split()[0], cell.split()[0]):
                return kind
        raise Refusal(f"{quoted(cell)} is not {listed([each.title.lower() for each in kinds], 'or')}")

    def _likeliest_kind(self, filled: set[str], *, heals: bool) -> type[Attack]:
        kinds = self._game.attack_types
        kind = max(
            kinds, key=lambda kind: (heals and kind is kinds[-1], len(filled & set(kind.__struct_fields__)))
        )
        if len(kinds) > 1:
            self.notices.append(f"Attacks with no “kind” were taken as {kind.title.lower()} attacks.")
        return kind


def _template(anatomy: Anatomy, cell: str) -> str:
    if template := anatomy.template_named(_BODIES.get(cell.casefold(), cell)):
        return template
    raise Refusal(f"{quoted(cell)} is not {listed(list(anatomy.templates), 'or')}")
