"""Whether a column's cells bear out what its header suggests."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from tracker.dice.notation import plain_minus
from tracker.errors import Refusal
from tracker.exchange.sheets import columns, values
from tracker.exchange.sheets.header_words import folded
from tracker.exchange.sheets.row import Column, Fault, Row
from tracker.rules.game import Game

_MAY_BE_AN_ID = ("number", "numbers", "amount")
_HIGHEST_BONUS = 5
_SAMPLE = 200


class Verdict(NamedTuple):
    key: str | None
    notice: str = ""


def whole_numbers(cells: list[str]) -> list[int]:
    """Empty unless they all are."""
    with suppress(Refusal):
        return [values.whole_number(values.without_remark(cell)[0]) for cell in cells]
    return []


def ignored_bonus(column: str) -> Verdict:
    return Verdict(None, f"Column {column} was ignored: an initiative bonus is not a rolled initiative.")


def judge(game: Game, key: str, column: Column, cells: list[str]) -> Verdict:
    """Where the column should go instead of `key`, if anywhere."""
    target, verdict = column.target, Verdict(key)
    if target.key == "initiative":
        verdict = _initiative(game, column, cells)
    elif target.key == "count" and column.is_guess:
        verdict = _count(column, cells)
    elif target.owner == "stats" and target.fields[0].meta.ge == 0 and target.title.isupper():
        if any(plain_minus(values.unguarded(cell)).startswith(("+", "-")) for cell in cells):
            return Verdict(
                "notes", f"Column {column.name} went to the notes: it holds modifiers, not scores."
            )
    elif target.key == "attack" and cells and all(map(values.is_figure, cells)):
        if game.scores_field and (stat := game.synonyms.get(column.header.casefold())):
            return Verdict(stat)
        if to_hit := columns.meaning(game, "To hit").key:
            notice = f"Column {column.name} holds numbers, so it was taken for the chance or bonus to hit."
            return Verdict(columns.key_for_attack(to_hit, target.attack), notice)
        column = replace(column, is_guess=True)
    if verdict.key != key or not (column.is_guess or _may_mean_something_else(column, cells)):
        return verdict
    causes = [cause for cell in cells[:_SAMPLE] if (cause := _misfit(game, column, cell))]
    # One known team tells the party from the rest, and under a field's own name a misfit is a slip.
    is_enough_if_one_fits = target.key == "side" or not column.is_guess
    allowed = len(cells[:_SAMPLE]) - 1 if is_enough_if_one_fits else len(cells[:_SAMPLE]) // 2
    if not causes or len(causes) <= allowed:
        return verdict
    if other := columns.other_meaning(game, column.header, key):
        instead = replace(column, target=columns.target_of(game, other))
        if not any(_misfit(game, instead, cell) for cell in cells[:_SAMPLE]):
            return Verdict(other, f"By its cells, column {column.name} was taken for {instead.target.title}.")
    if game.scores_field and not game.named_stats and whole_numbers(cells):
        return Verdict(None)  # It is one of the game's own stats.
    return Verdict(
        "notes", f"Column {column.name} went to the notes, as it does not fit {target.title}: {causes[0]}."
    )


def _may_mean_something_else(column: Column, cells: list[str]) -> bool:
    """As “Armour” does over “leather” and “mail”."""
    is_a_stat = column.target.owner in ("stats", "attack")
    return is_a_stat and len(cells) > 1 and not any(map(values.is_error, cells))


def _misfit(game: Game, column: Column, cell: str) -> str:
    try:
        Row(game).take(column, cell)
    except Fault as fault:
        return str(fault)
    return ""


def _initiative(game: Game, column: Column, cells: list[str]) -> Verdict:
    numbers = [number for cell in cells for number in whole_numbers([cell])]
    is_signed = any(values.unguarded(cell).startswith("+") for cell in cells)
    is_rolled = "roll" in column.header.casefold()
    if is_signed or (not is_rolled and any(number <= 0 for number in numbers)):
        if bonus := columns.meaning(game, "Initiative bonus").key:
            return Verdict(
                bonus, f"Column {column.name} has signs or values below 1, so it was taken for a bonus."
            )
        return ignored_bonus(column.name)
    if numbers and not is_rolled and max(numbers) <= _HIGHEST_BONUS:
        return Verdict("initiative", f"Column {column.name} was taken for rolled initiatives, not bonuses.")
    return Verdict("initiative")


def _count(column: Column, cells: list[str]) -> Verdict:
    numbers = whole_numbers(cells)
    steps = [after - before for before, after in pairwise(numbers)]
    runs = set(steps) == {1} and (numbers[0] == 1 or len(numbers) > 2)
    if folded(column.header) in _MAY_BE_AN_ID and (runs or (len(steps) > 3 and min(steps) > 0)):
        return Verdict(None, f"Column {column.name} was ignored: it numbers the rows, and is not a count.")
    if runs and len(numbers) > 2:
        return Verdict("count", f"Column {column.name} runs in order, but was taken for how many there are.")
    return Verdict("count")
