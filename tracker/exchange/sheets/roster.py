"""From rows of cells to combatants, naming every cell that cannot be read and everything that is assumed."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from tracker.errors import Refusal, quoted
from tracker.exchange.sheets import columns, guesses, values
from tracker.exchange.sheets.cells import Sheet
from tracker.exchange.sheets.columns import Match, Target
from tracker.exchange.sheets.guesses import Verdict
from tracker.exchange.sheets.row import Column, Fault, Found, Row
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.words import counted, listed, same_word

NO_HEADER = -1
_IN_EVERY_EXPORT = {"name", "side", "hp", "max hp", "temp hp", "initiative", "notes", "attack", "kind"}

Misfits = dict[Column, str]
"""Why each cell of a row went to the notes."""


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
        found = columns.find_header(game, sheet.rows)
        if found is None:
            raise Refusal("There are no rows to read: the sheet is empty.")
        self._game, self._sheet, self._new_characters = game, sheet, new_characters
        self.header = header = found if sheet.header is None else sheet.header
        self.headers = [""] * max(map(len, sheet.rows)) if header == NO_HEADER else sheet.rows[header]
        self.rows = {
            number: row
            for number, row in enumerate(sheet.rows[header + 1 :], start=header + 2)
            if row != self.headers
            and not all(values.is_nothing(cell) or values.is_ruling(cell) for cell in row)
        }
        self._is_export = set(self.headers) >= _IN_EVERY_EXPORT
        self._suggested = columns.suggestions(game, self.headers)
        self._verdicts = [self._judged(place) for place in range(len(self.headers))]
        self.mapping = [verdict.key for verdict in self._verdicts]
        if header == NO_HEADER:
            words = (at for at in range(len(self.headers)) if not all(map(values.is_figure, self.cells(at))))
            self.mapping[next(words, 0)] = "name"

    def _judged(self, place: int) -> Verdict:
        key = self._suggested[place].key
        if key is None and columns.is_initiative_bonus(self.headers[place]):
            return guesses.ignored_bonus(self.column_name(place))
        if key is None or key == "name":
            return Verdict(key)
        if self._is_export and self._suggested[place].match == Match.OWN_NAME:
            return Verdict(key)
        return guesses.judge(self._game, key, self._column(place, key, is_ours=True), self.cells(place))

    def _column(self, place: int, key: str, *, is_ours: bool) -> Column:
        """`is_ours` unless the GM chose its target."""
        target, suggested = columns.target_of(self._game, key), self._suggested[place]
        is_sure = suggested.match == Match.OWN_NAME and suggested.key == key and not target.is_loose
        return Column(
            place,
            " ".join(self.headers[place].split())[:100],
            self.column_name(place),
            target,
            is_guess=is_ours and not is_sure and key != "name",
            is_labelled=suggested.key != "notes",
            holds_shares=self._holds_shares(place, target),
        )

    def cells(self, column: int) -> list[str]:
        return [cell for row in self.rows.values() if not values.is_nothing(cell := _cell(row, column))]

    def holds_numbers(self, column: int) -> bool:
        """Whole ones, which are no initiative bonus or number of a row."""
        return bool(guesses.whole_numbers(self.cells(column))) and not self._verdicts[column].notice

    def column_name(self, column: int) -> str:
        return quoted(self.headers[column]) if self.headers[column] else f"{column + 1} (no header)"

    def read(self) -> Reading:
        if "name" not in self.mapping:
            headers = listed([quoted(header) for header in self.headers if header][:8])
            return Reading(
                [], [f"No column gives the name.{f' The headers are {headers}.' * bool(headers)}"], []
            )
        used = [
            self._column(place, key, is_ours=key == self._verdicts[place].key)
            for place, key in enumerate(self.mapping)
            if key is not None
        ]
        notices = [*self._sheet.notices, *self._about_columns(used)]
        # Of two that disagree, the later one gives way.
        used.sort(key=lambda column: (column.is_guess, self._suggested[column.place].match))
        found: dict[int, Found] = {}
        problems = []
        misfits: dict[Column, list[tuple[int, str]]] = {}
        for number, cells in self.rows.items():
            if reason := self._is_no_combatant(number, cells):
                notices.append(f"Row {number} was taken for {reason} and left out.")
                continue
            try:
                each, row_notices, row_misfits = self._read_row(used, cells)
            except Fault as fault:
                problems.append(
                    f"Row {number}{f', column {fault.column.name}' if fault.column else ''}: {fault}."
                )
                continue
            notices += row_notices
            for column, cause in row_misfits.items():
                misfits.setdefault(column, []).append((number, cause))
            last = next(reversed(found), 0)
            if last and self._continues(number, used) and (joined := _with_attacks_of(found[last], each)):
                found[last] = joined
                notices.append(
                    "Rows that share a merged name and differ only in their attack are one combatant."
                )
            else:
                found[number] = each
        notices += [_in_the_notes(column, cells) for column, cells in misfits.items()]
        notices += [*self._about_rows(found), *self._about_headers(used)]
        if not problems and not any(each.copies for each in found.values()):
            problems.append("There are no rows to read below the header.")
        return Reading(list(found.values()), problems, list(dict.fromkeys(notices)))

    def _about_columns(self, used: list[Column]) -> Iterator[str]:
        explained = {
            place: verdict.notice
            for place, verdict in enumerate(self._verdicts)
            if verdict.notice and verdict.key == self.mapping[place]
        }
        yield from explained.values()
        if ignored := [
            self.column_name(place)
            for place, key in enumerate(self.mapping)
            if key is None and place not in explained and (self.headers[place] or self.cells(place))
        ]:
            yield f"Ignored columns: {', '.join(ignored)}."
        if "side" not in self.mapping and any(same_word(header, "player") for header in self.headers):
            yield "It has players but no Side column, so all are taken for foes."
        yield from (
            f"Column {column.name} was read as percentages." for column in used if column.holds_shares
        )

    def _about_headers(self, used: list[Column]) -> Iterator[str]:
        if guessed := [
            f"{column.name} as {column.target.title.replace(': ', ' – ')}"
            for column in sorted(used, key=lambda column: column.place)
            if self.mapping[column.place] == self._suggested[column.place].key
            and self._suggested[column.place].match != Match.OWN_NAME
            and not self._verdicts[column.place].notice
        ]:
            yield f"Guessed from their headers: {'; '.join(guessed)}."

    def _about_rows(self, found: dict[int, Found]) -> Iterator[str]:
        def names(those: list[Found]) -> str:
            rest = [counted(len(those) - 3, "other")] * (len(those) > 3)
            return listed([*(quoted(each.combatant.name) for each in those[:3]), *rest])

        without = [each for each in found.values() if not each.combatant.max_hp]
        if without and self._game.needs_hitpoints:
            yield f"Hitpoints are still to fill in for {names(without)}."
        if absent := [each for each in found.values() if not each.copies]:
            yield f"The count is 0 for {names(absent)}, so none joins a fight."

    def _is_no_combatant(self, number: int, cells: list[str]) -> str:
        """What it is instead."""
        place = self.mapping.index("name")
        name, merged = _cell(cells, place), self._sheet.merged
        if values.is_total(name) or (not name and values.is_total(cells[0])):
            return "a total"
        if (number - 1, place) in merged and name == self.headers[place]:
            return "part of the header"
        filled = [at for at, cell in enumerate(cells) if cell]
        if len(filled) > 1 or len(self.headers) == 1:
            return ""
        if (number - 1, filled[0] + 1) in merged:
            return "a heading"
        is_apart = number - 1 not in self.rows and number - 2 != self.header
        is_remark = cells[filled[0]].startswith(("#", "//", "*")) or (
            is_apart and " " in cells[filled[0]] and number > self._last_full_row > 0
        )
        return "a remark" if is_remark and not self._is_export else ""

    @cached_property
    def _last_full_row(self) -> int:
        return max((number for number, row in self.rows.items() if sum(map(bool, row)) > 1), default=0)

    def _continues(self, number: int, used: list[Column]) -> bool:
        """Whether it shares its name's cell with the row above, and has nothing of its own but an attack."""
        merged, cells = self._sheet.merged, self.rows[number]
        return (number - 1, self.mapping.index("name")) in merged and all(
            column.target.is_of_an_attack or (number - 1, column.place) in merged or not cells[column.place]
            for column in used
        )

    def _read_row(self, used: list[Column], cells: list[str]) -> tuple[Found, list[str], Misfits]:
        """A guessed column never costs the row, even if its cell is at fault only beside the others."""
        if any(cells[len(self.headers) :]):
            raise Fault("it has more cells than the header; a separator in a cell may need quotes")
        try:
            return self._attempt(used, cells, {})
        except Fault as fault:
            guessed = [
                each for each in used if each.is_guess and not values.is_nothing(_cell(cells, each.place))
            ]
            if not guessed:
                raise
            without_any = self._attempt(used, cells, dict.fromkeys(guessed, str(fault)))
            for column in reversed(guessed):
                with suppress(Fault):
                    return self._attempt(used, cells, {column: str(fault)})
            return without_any

    def _attempt(
        self, used: list[Column], cells: list[str], misfits: Misfits
    ) -> tuple[Found, list[str], Misfits]:
        row = Row(self._game, is_export=self._is_export)
        for column in used:
            cell = _cell(cells, column.place)
            try:
                if column not in misfits:
                    row.take(column, cell)
            except Fault as fault:
                if not column.is_guess:
                    raise
                misfits[column] = str(fault)
            if column in misfits:
                row.note(column, cell)
        return row.finish(is_new=self._new_characters), row.notices, misfits

    def _holds_shares(self, place: int, target: Target) -> bool:
        """A workbook may have 0.65 for 65%, with no format to say so."""
        is_number = target.owner in ("stats", "attack") and target.fields[0].type is int
        if self._sheet.from_workbook and is_number and not target.is_loose:
            with suppress(Refusal):
                shares = [values.amount(cell) for cell in self.cells(place) if not cell.endswith("%")]
                return any(0 < share < 1 for share in shares) and all(0 <= share <= 3 for share in shares)
        return False


def _cell(row: list[str], place: int) -> str:
    return row[place] if place < len(row) else ""


def _with_attacks_of(first: Found, second: Found) -> Found | None:
    had = first.combatant.abilities
    more = [each for each in second.combatant.abilities if each not in had]
    return first._replace(combatant=replace(first.combatant, abilities=(*had, *more))) if more else None


def _in_the_notes(column: Column, cells: list[tuple[int, str]]) -> str:
    (number, cause), others = cells[0], len(cells) - 1
    more = f" and {counted(others, 'other')}" if others else ""
    side = " They are taken for foes." * (column.target.key == "side")
    return f"Column {column.name} went to the notes in row {number}{more}: {cause}.{side}"
