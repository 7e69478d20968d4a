"""One creature or spell: its text, beside what was understood of it."""

import re
from html import escape

from msgspec.structs import replace
from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextBrowser, QTextEdit, QWidget

from tracker.exchange.items import LeftOut, entry_of
from tracker.rules.ability import Ability
from tracker.rules.attack import Attack
from tracker.rules.formats import Found
from tracker.rules.game import Game
from tracker.ui import stat_blocks, theme, widgets, wording
from tracker.words import counted

_LONGEST_TEXT = 30_000
_MOST_MARKED = 200
_WORD = re.compile(r"[^\W_]+")


def _spans(text: str, parts: tuple[str, ...]) -> list[tuple[int, int]]:
    """Where each part is, though its lines were broken or its words had markup."""
    words = list(_WORD.finditer(text))
    run = " ".join(each[0] for each in words) + " "
    spans = []
    # A reader may join sentences that were apart, and put the name of an ability before them.
    sentences = [each for part in parts for each in re.split(r"(?<=[.!?])\s+", part)]
    for sentence in sentences[:_MOST_MARKED]:
        for form in (sentence, sentence.partition(": ")[2]):
            wanted = _WORD.findall(form)
            if wanted and (at := f" {run}".find(f" {' '.join(wanted)} ")) >= 0:
                first = run.count(" ", 0, at)
                spans.append((words[first].start(), words[first + len(wanted) - 1].end()))
                break
    return spans


def _without_its_own_words(found: Found) -> Found:
    """A description that only repeats the text beside it would hide what runs."""
    text = " ".join(found.source.split())

    def brief(ability: Ability) -> Ability:
        runs = isinstance(ability, Attack) or ability.every_step
        return (
            replace(ability, description="")
            if runs and " ".join(ability.description.split()) in text
            else ability
        )

    if isinstance(found.content, Ability):
        return found._replace(content=brief(found.content))
    return found._replace(
        content=replace(found.content, abilities=tuple(map(brief, found.content.abilities)))
    )


def _paragraph(text: str, colour: str) -> str:
    return f"<p style='margin: 0 0 4px 0; color: {colour}'>{escape(text)}</p>"


class Comparison(QWidget):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("The text")
        self.understood = QTextBrowser(openLinks=False)
        self.understood.setAccessibleName("What was understood")
        self._verdict = widgets.OneLine(bold=True)
        left = widgets.column(widgets.OneLine("The text", bold=True), self.text)
        right = widgets.column(self._verdict, self.understood)
        self.setLayout(both := widgets.row(left, right))
        both.setStretch(0, 4)
        both.setStretch(1, 5)

    def show_outcome(self, outcome: Found | LeftOut | None) -> None:
        """None for one that is yet to be read."""
        colours = theme.colours()
        if not isinstance(outcome, Found):
            self._show_text("", ())
            self._verdict.setText("✗ Left out" if outcome else "")
            self.understood.setHtml(_paragraph(str(outcome), colours.alarm) if outcome else "")
            return
        self._show_text(outcome.source[:_LONGEST_TEXT], outcome.unread)
        left = f"but {counted(len(outcome.unread), 'part')} marked “{wording.BY_HAND_MARK.rstrip(':')}”"
        self._verdict.setText(f"Understood, {left}" if outcome.unread else "✓ All understood")
        notices = "".join(_paragraph(f"Notice: {each}", colours.accent) for each in outcome.notices)
        self.understood.setHtml(
            notices
            + stat_blocks.entry_html(self._game, entry_of(self._game, _without_its_own_words(outcome), ""))
        )

    def _show_text(self, text: str, unread: tuple[str, ...]) -> None:
        self.text.setPlainText(text)
        text, look, marks = self.text.toPlainText(), QTextCharFormat(), []
        look.setBackground(theme.tinted(theme.colours().turn, 0.2))
        look.setFontUnderline(True)
        look.setUnderlineColor(QColor(theme.colours().turn))
        for span in _spans(text, unread):
            start, end = (len(text[:at].encode("utf-16-le", "surrogatepass")) // 2 for at in span)
            cursor = QTextCursor(self.text.document())
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            marks.append(mark := QTextEdit.ExtraSelection())
            mark.cursor, mark.format = cursor, look
        self.text.setExtraSelections(marks)
