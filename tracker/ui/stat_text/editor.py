"""A text box for stat blocks, which marks faults and completes words as they are typed."""

from PySide6.QtCore import QMimeData, QStringListModel, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QKeyEvent,
    QKeySequence,
    QSyntaxHighlighter,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QCompleter, QFrame, QPlainTextEdit, QTextEdit

from tracker.notation.stat_text import Reading, TextFault, read_text
from tracker.notation.stat_text.completion import completions
from tracker.notation.stat_text.reader import LINE_BREAK
from tracker.notation.stat_text.terms import Terms
from tracker.rules.game import Game
from tracker.ui import key_names, theme, widgets

_PAUSE_MS = 200


def _qt_length(text: str) -> int:
    """Qt counts an emoji as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class _Heads(QSyntaxHighlighter):
    """What a line is about stands out from the rest of it."""

    def highlightBlock(self, text: str) -> None:
        bold = QTextCharFormat()
        bold.setFontWeight(QFont.Weight.Bold)
        self.setFormat(0, _qt_length(text[: text.find(":") + 1]), bold)
        if text.rstrip().endswith(("(party)", "(foes)", "(neutral)")):
            bold.setForeground(QColor(theme.colours().accent))
            self.setFormat(0, _qt_length(text), bold)


class StatTextEditor(QPlainTextEdit):
    checked = Signal()
    """The text has been read again."""

    def __init__(self, game: Game, text: str) -> None:
        super().__init__()
        self._game = game
        self.setAccessibleName("Stat block")
        self.setTabChangesFocus(True)
        self.document().setDocumentMargin(8)
        self._heads = _Heads(self.document())
        self.setPlainText("\n".join(LINE_BREAK.split(text)))
        self._offers = QStringListModel(self)
        self.completer = QCompleter(self._offers, self)
        self.completer.setWidget(self)
        self.completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.completer.activated.connect(self._complete)
        popup = self.completer.popup()
        assert popup
        popup.setFrameStyle(QFrame.Shape.Box | QFrame.Shadow.Plain)
        self._popup = popup
        self.copyAvailable.connect(popup.hide)  # Its words were for the place that the cursor has left.
        self._begun = 0
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self.check)
        self.textChanged.connect(self._changed)
        self._read: tuple[str, Reading] | None = None
        self.reading = self.check()

    def _changed(self) -> None:
        # A long text takes a while to read, so it waits for a longer pause.
        self._pause.start(min(_PAUSE_MS + self.document().characterCount() // 100, 10 * _PAUSE_MS))

    def check(self) -> Reading:
        self._pause.stop()
        text = self.toPlainText()
        if self._read is None or self._read[0] != text:
            self._read = text, read_text(self._game, text)
        self.reading = self._read[1]
        self.setExtraSelections([self._mark(fault) for fault in self.reading.faults if text.strip()])
        self.checked.emit()
        return self.reading

    @property
    def line_number(self) -> int:
        return self.textCursor().blockNumber() + 1

    def cursor_on(self, fault: TextFault) -> QTextCursor:
        """It selects the faulty words or, for a fault at the end of a line, the last letter."""
        block = self.document().findBlockByNumber(fault.line - 1)
        text, cursor = block.text(), QTextCursor(block)
        start = max(0, min(fault.column, len(text)) - 1)
        cursor.setPosition(block.position() + _qt_length(text[:start]))
        cursor.setPosition(
            block.position() + _qt_length(text[: start + fault.length]), QTextCursor.MoveMode.KeepAnchor
        )
        return cursor

    def _mark(self, fault: TextFault) -> QTextEdit.ExtraSelection:
        look, mark = QTextCharFormat(), QTextEdit.ExtraSelection()
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setUnderlineColor(QColor(theme.colours().alarm))
        look.setBackground(theme.tinted(theme.colours().alarm, 0.18))
        mark.cursor, mark.format = self.cursor_on(fault), look
        return mark

    def insertFromMimeData(self, source: QMimeData) -> None:
        """Each line must be a block of Qt's, or a fault's mark would be out of place."""
        self.insertPlainText("\n".join(LINE_BREAK.split(source.text())))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup, key = self._popup, event.key()
        control = bool(
            event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier)
        )
        if popup.isVisible():
            row = popup.currentIndex().row()
            if key == Qt.Key.Key_Tab or (key in widgets.ENTER_KEYS and row >= 0 and not control):
                self._complete(self._offers.stringList()[max(row, 0)])
                return
            if key == Qt.Key.Key_Escape:
                popup.hide()
                return
        if key in widgets.ENTER_KEYS:
            popup.hide()
            if control:
                event.ignore()  # The dialog applies the text.
            else:
                self.insertPlainText("\n")
        elif QKeySequence(event.keyCombination()).toString() in key_names.both("Ctrl+Space"):
            self._offer(least=0)
        else:
            super().keyPressEvent(event)
            if (event.text().isprintable() and event.text() and not control) or (
                popup.isVisible() and key == Qt.Key.Key_Backspace
            ):
                self._offer(least=2)
            elif event.text() or key in (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Home, Qt.Key.Key_End):
                popup.hide()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return not self._popup.isVisible() and super().focusNextPrevChild(forward)

    def _offer(self, least: int) -> None:
        cursor, popup = self.textCursor(), self._popup
        starts = [line for line in self.reading.terms if line <= self.line_number]
        terms = (
            self.reading.terms[starts[-1]] if starts else Terms(self._game, self._game.stats_type(), (), ())
        )
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        typed = cursor.selectedText()
        begun, words = completions(terms, typed, least)
        naming = self.line_number == 1 or self.line_number in self.reading.terms
        if not words or (naming and least):
            popup.hide()
            return
        self._begun = _qt_length(typed[len(typed) - begun :])
        self._offers.setStringList(words)
        box = self.cursorRect()
        box.translate(-self.fontMetrics().horizontalAdvance(typed[len(typed) - begun :]), 2)
        box.setWidth(popup.sizeHintForColumn(0) + 40)
        self.completer.complete(box)
        popup.setCurrentIndex(self._offers.index(-1))  # So that Enter still starts a new line.

    def _complete(self, words: str) -> None:
        cursor, popup = self.textCursor(), self._popup
        popup.hide()
        cursor.setPosition(cursor.position() - self._begun, QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(words)
        self.setTextCursor(cursor)
