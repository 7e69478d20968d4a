"""A campaign's recap as text, as Markdown, or as HTML for the window."""

import html
from collections.abc import Iterator
from typing import NamedTuple

from tracker.exchange.markdown import literal
from tracker.model.recap import Fight, Recap
from tracker.words import counted, listed

_UNBROKEN = "white-space: nowrap; padding-left: 18px"


class Section(NamedTuple):
    heading: str
    remark: str
    rows: list[tuple[str, ...]]
    """The first has the headers. All but the first and last columns are figures."""


def _fight(number: int, fight: Fight) -> Section:
    fallen = [each.name for each in fight.parts if each.fell]
    length = counted(fight.rounds, "round") + ("." if fight.is_over else " so far.")
    rows = [(each.name, *map(str, (each.dealt, each.taken, each.healed)), each.fell) for each in fight.parts]
    return Section(
        f"{number}. {fight.title}",
        f"{length} {listed(fallen) or 'Nobody'} fell.",
        [("Combatant", "Dealt", "Taken", "Healed", "At the end"), *rows],
    )


def _sections(recap: Recap) -> Iterator[Section]:
    remark = f"{recap.game}. {counted(len(recap.fights), 'fight')} so far."
    if recap.unread:
        remark += f" Left out, because they cannot be read: {listed(recap.unread)}."
    headers = ("Member", "Fights", "Dealt", "Taken", "Healed", "Fell", "Now")
    yield Section(recap.name, remark, [headers, *(tuple(map(str, each)) for each in recap.party)])
    for number, fight in enumerate(recap.fights, start=1):
        yield _fight(number, fight)


def _is_figure(row: tuple[str, ...], column: int) -> bool:
    return 0 < column < len(row) - 1


def as_markdown(recap: Recap) -> str:
    lines = []
    for place, (heading, remark, rows) in enumerate(_sections(recap)):
        rule = ["--:" if _is_figure(rows[0], column) else "---" for column in range(len(rows[0]))]
        table = [
            f"| {' | '.join(row)} |" for row in (rows[0], rule, *(map(literal, row) for row in rows[1:]))
        ]
        lines += [f"{'##' if place else '#'} {literal(heading)}", "", literal(remark), "", *table, ""]
    return "\n".join(lines)


def as_text(recap: Recap) -> str:
    lines = []
    for heading, remark, rows in _sections(recap):
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines += [heading, remark]
        for row in rows:
            cells = (
                (cell.rjust if _is_figure(row, column) else cell.ljust)(widths[column])
                for column, cell in enumerate(row)
            )
            lines.append(f"  {'  '.join(cells)}".rstrip())
        lines.append("")
    return "\n".join(lines)


def _html_row(row: tuple[str, ...], tag: str) -> str:
    cells = [f'<{tag} align="left" width="220">{html.escape(row[0])}</{tag}>']
    for column, cell in enumerate(row[1:], start=1):
        side = "right" if _is_figure(row, column) else "left"
        cells.append(f'<{tag} align="{side}" style="{_UNBROKEN}">{html.escape(cell)}</{tag}>')
    return f"<tr>{''.join(cells)}</tr>"


def as_html(recap: Recap) -> str:
    parts = []
    for place, (heading, remark, (headers, *rows)) in enumerate(_sections(recap)):
        tag = "h3" if place else "h2"
        table = _html_row(headers, "th") + "".join(_html_row(row, "td") for row in rows)
        parts.append(f"<{tag}>{html.escape(heading)}</{tag}><p>{html.escape(remark)}</p>")
        parts.append(f'<table cellpadding="2" cellspacing="0">{table}</table>')
    return "".join(parts)
