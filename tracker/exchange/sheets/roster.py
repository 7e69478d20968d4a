"""From rows of cells to combatants, naming every cell that cannot be read."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from tracker.dice.notation import NO_DICE, Dice
from tracker.errors import Refusal, quoted
from tracker.exchange.sheets import columns, values
from tracker.exchange.sheets.cells import Sheet
from tracker.exchange.sheets.columns import Target
from tracker.rules.attack import Attack
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.hitpoints import with_body
from tracker.rules.reading import checked
from tracker.rules.resource import Cost
from tracker.rules.vocabulary import Heal
from tracker.words import counted, listed, same_word


class Found(NamedTuple):
    combatant: Combatant
    copies: int
    tags: tuple[str, ...]
    hit_dice: Dice


class Reading(NamedTuple):
    found: list[Found]
    problems: list[str]
    notices: list[str]

    def recruits(self) -> list[Combatant]:
        return [each.combatant for each in self.found for _ in range(each.copies)]


class Table:
    """A sheet with its header found. `mapping` gives each column's target, and the GM may change it."""

    def __init__(self, game: Game, sheet: Sheet, *, new_characters: bool = False) -> None:
        """With `new_characters`, the party starts as one that is made in the window does."""
        header = columns.find_header(game, sheet.rows)
        if header is None:
            raise Refusal("There are no rows to read: the sheet is empty.")
        self._game, self._sheet, self._new_characters = game, sheet, new_characters
        self.headers = sheet.rows[header]
        self.rows = {
            number: row
            for number, row in enumerate(sheet.rows[header + 1 :], start=header + 2)
            if row != self.headers and not all(map(values.is_nothing, row))
        }
        suggested = columns.suggest(game, self.headers)
        self._bonuses = {
            column
            for column, key in enumerate(suggested)
            if self._holds_bonuses(column, key) or columns.is_initiative_bonus(self.headers[column])
        }
        self.mapping = [
            None if self._holds_bonuses(column, key) else key for column, key in enumerate(suggested)
        ]

    def _holds_bonuses(self, column: int, key: str | None) -> bool:
        return key == "initiative" and any(values.unguarded(cell)[0] == "+" for cell in self.cells(column))

    def cells(self, column: int) -> list[str]:
        return [
            row[column]
            for row in self.rows.values()
            if column < len(row) and not values.is_nothing(row[column])
        ]

    def holds_numbers(self, column: int) -> bool:
        """Whole ones, which are no initiative bonus."""
        with suppress(Refusal):
            return (
                bool([values.whole_number(cell) for cell in self.cells(column)])
                and column not in self._bonuses
            )
        return False

    def column_name(self, column: int) -> str:
        return quoted(self.headers[column]) if self.headers[column] else f"{column + 1} (no header)"

    def read(self) -> Reading:
        if "name" not in self.mapping:
            headers = listed([quoted(header) for header in self.headers if header][:8])
            return Reading([], [f"No column gives the name. The headers are {headers}."], [])
        notices = list(self._sheet.notices)
        used = self._used_columns(notices)
        percents = {column for column, target in used.items() if self._holds_percentages(column, target)}
        notices += [
            f"Column {self.column_name(column)} was read as percentages." for column in sorted(percents)
        ]
        found, problems = [], []
        unfit: dict[str, list[tuple[int, str]]] = {}
        for number, cells in self.rows.items():
            name = cells[self.mapping.index("name")] if self.mapping.index("name") < len(cells) else ""
            if values.is_total(name):
                notices.append(f"Row {number} was taken for a total and left out.")
                continue
            row = _Row(self._game, notices)
            try:
                if any(cells[len(self.headers) :]):
                    raise Refusal(
                        ": it has more cells than the header; a separator in a cell may need quotes"
                    )
                for column, target in used.items():
                    if column < len(cells):
                        row.take(target, cells[column], self.column_name(column), column in percents)
                found.append(row.finish(is_new=self._new_characters))
                for column_name, cause in row.unfit.items():
                    unfit.setdefault(column_name, []).append((number, cause))
            except Refusal as refusal:
                problems.append(f"Row {number}{refusal}.")
        notices += [_left_out(name, cells) for name, cells in unfit.items()]
        if not problems and not any(each.copies for each in found):
            problems.append("There are no rows to read below the header.")
        return Reading(found, problems, list(dict.fromkeys(notices)))

    def _used_columns(self, notices: list[str]) -> dict[int, Target]:
        used, ignored = {}, []
        for column, key in enumerate(self.mapping):
            name, cells = self.column_name(column), self.cells(column)
            if self._holds_bonuses(column, key) or (key is None and column in self._bonuses):
                notices.append(f"Column {name} was ignored: an initiative bonus is not a rolled initiative.")
            elif key is not None:
                used[column] = columns.targets(self._game)[key]
            elif self.headers[column] or cells:
                ignored.append(name)
        if ignored:
            notices.append(f"Ignored columns: {', '.join(ignored)}.")
        return used

    def _holds_percentages(self, column: int, target: Target) -> bool:
        """A workbook stores 65% as 0.65."""
        if target.is_guess:
            return False
        if self._sheet.from_workbook and target.owner in ("stats", "attack") and target.fields[0].type is int:
            with suppress(Refusal):
                shares = [values.amount(cell) for cell in self.cells(column)]
                return any(0 < share < 1 for share in shares) and all(0 <= share <= 3 for share in shares)
        return False


def _left_out(column: str, cells: list[tuple[int, str]]) -> str:
    (number, cause), others = cells[0], len(cells) - 1
    more = f" and {counted(others, 'other')}" if others else ""
    return f"Column {column} was ignored in row {number}{more}: {cause}."


class _Row:
    """Its refusals carry on from the words “Row 7”."""

    def __init__(self, game: Game, notices: list[str]) -> None:
        self._game, self._notices = game, notices
        self._values: dict[str, dict[str, Any]] = {"row": {}, "combatant": {}, "stats": {}, "attack": {}}
        self._columns: dict[str, str] = {}
        self.unfit: dict[str, str] = {}
        """Why a cell was left out, by its column."""

    def take(self, target: Target, cell: str, column: str, percentage: bool) -> None:
        if values.is_nothing(cell) and not (target.key == "name" and cell.isalpha()):
            return
        try:
            cell = str(float(values.amount(cell) * 100)) if percentage else values.unguarded(cell)
            self._take(target, cell, column)
        except Refusal as refusal:
            if not target.is_guess:
                raise Refusal(f", column {column}: {refusal}") from None
            self.unfit[column] = str(refusal)
        else:
            self._say_what_it_does(target, cell, column)

    def _say_what_it_does(self, target: Target, cell: str, column: str) -> None:
        """A word that a sheet has only as a label, such as Boss, may change how the rules treat it."""
        field = target.fields[0]
        as_exported = cell in field.choices and column == quoted(target.key.replace("_", " "))
        if as_exported or not (target.is_guess and field.choices and field.meta.description):
            return
        if self._values["stats"][field.name] != getattr(self._game.stats_type(), field.name):
            self._notices.append(f"Column {column} sets the stat {field.label}. {field.meta.description}.")

    def _take(self, target: Target, cell: str, column: str) -> None:
        field, block = target.fields[0], self._values[target.owner]
        if target.key in ("hp", "max_hp"):
            hitpoints = values.hitpoints(cell)
            self._notices.extend(filter(None, [hitpoints.notice]))
            self._values["row"]["hit_dice"] = hitpoints.dice or self._values["row"].get("hit_dice", NO_DICE)
            given = {target.key: hitpoints.now}
            given = given if hitpoints.maximum is None else {"hp": hitpoints.now, "max_hp": hitpoints.maximum}
        elif len(target.fields) == 2:
            given = {
                field.name: number for field, number in zip(target.fields, values.pair(cell), strict=True)
            }
        elif target.entry:
            block[field.name] = block.get(field.name, {}) | {target.entry: values.whole_number(cell)}
            return
        elif target.key == "attack" and cell.strip("+-−% ").isdecimal():
            raise Refusal(f"{quoted(cell)} is a number, but this column is for the attack's name")
        else:
            self._set(block, field.name, values.value_for(field, cell), column)
            return
        for name, number in given.items():
            self._set(block, name, number, column)

    def _set(self, block: dict[str, Any], name: str, value: Any, column: str) -> None:
        if isinstance(value, dict):
            value = block.get(name, {}) | value
        elif name == "tags":
            value = tuple(dict.fromkeys((*block.get(name, ()), *value)))
        elif name == "notes" and block.get(name, value) != value:
            value = f"{block[name]}\n{value}"
        elif block.get(name, value) != value:
            raise Refusal(f"it disagrees with column {self._columns[name]}")
        block[name], self._columns[name] = value, column

    def _fault(self, name: str, cause: str) -> Refusal:
        return Refusal(f", column {self._columns[name]}: {cause}" if name in self._columns else f": {cause}")

    def finish(self, *, is_new: bool) -> Found:
        game, own, row = self._game, dict(self._values["combatant"]), self._values["row"]
        if "name" not in own:
            raise Refusal(": it has no name")
        hp = own.pop("hp", own.get("max_hp", None if game.needs_hitpoints else 0))
        own.setdefault("max_hp", hp)
        stats = game.stats_type(**self._values["stats"])
        combatant = game.recruit(hp=hp, stats=stats, abilities=self._attacks(), **own)
        if is_new:
            combatant = game.builders.as_new(combatant, self._values["stats"])
        if hp is None:
            if not (game.anatomy and self._values["stats"].keys() >= set(game.anatomy.made_from)):
                raise Refusal(f": {quoted(combatant.name)} has no hitpoints (column “hp”)")
            combatant = with_body(combatant, game.anatomy.standard(stats))
        try:
            if game.needs_hitpoints and not combatant.max_hp:
                raise Refusal("max_hp: the least allowed is 1")
            combatant = checked(game, combatant)
        except Refusal as refusal:
            about_hitpoints = str(refusal).startswith(("hp", "max_hp"))
            name = "" if not about_hitpoints else "hp" if "hp" in self._columns else "max_hp"
            raise self._fault(name, str(refusal)) from None
        return Found(combatant, row.get("count", 1), row.get("tags", ()), row.get("hit_dice", NO_DICE))

    def _attacks(self) -> Sequence[Attack]:
        given = dict(self._values["attack"])
        dice_fields = {kind.dice_field for kind in self._game.attack_types}
        if "name" not in given and not any(given.get(name) for name in dice_fields):
            return ()
        kind = self._kind(given.keys() - dice_fields)
        for name in dice_fields - {kind.dice_field}:
            if given.get(name) and not given.get(kind.dice_field):
                dice = given.pop(name)
                if dice.terms and "damage_bonus" in kind.__struct_fields__:  # Only the dice are multiplied.
                    dice, given["damage_bonus"] = Dice(dice.terms), dice.flat + given.get("damage_bonus", 0)
                given[kind.dice_field] = dice
        for name in given.keys() - set(kind.__struct_fields__):
            if given.pop(name):
                self._notices.append(
                    f"Column {self._columns[name]} does not apply to {kind.title.lower()} attacks."
                )
        if self._values["row"].get("heals"):
            given |= {"targets": "ally", "on_hit": (Heal(share=100),)}
        if counter := self._values["row"].get("uses"):
            given["costs"] = (Cost(counter),)
        try:
            return (kind(**given),)
        except ValueError as error:
            raise self._fault(kind.dice_field, str(error)) from None

    def _kind(self, fields: set[str]) -> type[Attack]:
        kinds = self._game.attack_types
        if named := self._values["row"].get("kind"):
            if kind := next((kind for kind in kinds if same_word(kind.title, named)), None):
                return kind
            raise self._fault(
                "kind", f"{quoted(named)} is not {listed([each.title.lower() for each in kinds], 'or')}"
            )
        filled = {name for name in fields if self._values["attack"][name]}
        heals = bool(self._values["row"].get("heals"))
        kind = max(
            kinds, key=lambda kind: (heals and kind is kinds[-1], len(filled & set(kind.__struct_fields__)))
        )
        if len(kinds) > 1:
            self._notices.append(f"Attacks with no “kind” were taken as {kind.title.lower()} attacks.")
        return kind
