"""The players' window, for a second screen. It draws only what `model.players` gives it."""

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QScreen,
    QShowEvent,
)
from PySide6.QtWidgets import QWidget

from tracker.model import players
from tracker.ui import theme
from tracker.ui.session import Session

_MOST_ROWS = 12
_MOST_WOUNDS = 3


def _few(wounds: tuple[str, ...]) -> str:
    more = len(wounds) - _MOST_WOUNDS
    return ", ".join(wounds[:_MOST_WOUNDS]) + (f" and {more} more" if more > 0 else "")


class PlayersWindow(QWidget):
    def __init__(self, session: Session, gms_screen: QScreen) -> None:
        super().__init__()
        self._session = session
        self.view = players.View("", ())
        self.setWindowTitle("Combat Tracker: the players' window (F11 fills the screen)")
        self.setAccessibleName("The players' window")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)  # The GM keeps the keys.
        self.resize(QSize(960, 600).boundedTo(gms_screen.availableSize() * 0.8))
        if other := next((screen for screen in QGuiApplication.screens() if screen is not gms_screen), None):
            self.move(other.availableGeometry().topLeft())
        session.changed.connect(self._refresh)
        session.opened.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible():
            self.view = players.view(self._session.encounter)
            self.setAccessibleDescription(
                "; ".join(
                    ", ".join((f"{row.turn} {row.name}", row.health, *row.wounds))
                    for row in self.rows_shown()
                )
            )
            self.update()

    def rows_shown(self) -> tuple[players.Row, ...]:
        """A long list starts at whoever is acting and runs on round the order, so the type stays large."""
        rows = self.view.rows
        if len(rows) <= _MOST_ROWS:
            return rows
        first = next((index for index, row in enumerate(rows) if row.turn == "Now"), 0)
        kept = [row for row in (*rows[first:], *rows[:first]) if row.turn or not row.down]
        return tuple(sorted(kept, key=lambda row: (row.turn != "Now", not row.turn))[:_MOST_ROWS])

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, rows = theme.colours(), self.rows_shown()
        line, width = int(self.height() / (max(len(rows), 7) + 1.5)), self.width()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), colours.base)

            def write(
                text: str, top: int, left: float, right: float, size: float, colour: str, bold: bool = False
            ) -> None:
                font = QFont(self.font())
                font.setPixelSize(max(8, int(min(line, width / 17) * size)))
                font.setBold(bold)
                painter.setFont(font)
                painter.setPen(QColor(colour))
                box = QRect(int(left * width), top, int((right - left) * width), line)
                room = box.width() * (1.7 if 0.3 < size < 0.4 else 1)  # Effects may take two lines.
                text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, int(room))
                painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap, text)

            write(self.view.clock, line // 8, 0.02, 0.7, 0.65, colours.ink, bold=True)
            if len(rows) < len(self.view.rows):
                write(f"and {len(self.view.rows) - len(rows)} more", line // 8, 0.78, 1, 0.42, colours.muted)
            for number, row in enumerate(rows):
                top, ink = int((number + 1.3) * line), colours.muted if row.down else colours.ink
                if row.turn == "Now":
                    painter.fillRect(0, top, width, line, theme.tinted(colours.turn, 0.25))
                write(row.turn, top, 0.02, 0.11, 0.45, colours.turn, bold=row.turn == "Now")
                theme.draw_side(
                    painter,
                    row.side,
                    QPointF(0.12 * width, top + line / 2),
                    line / 7,
                    colours.of_side(row.side),
                )
                raised = top - line // 6 if row.wounds else top
                write(row.name, raised, 0.145, 0.52, 0.56, ink, bold=row.turn == "Now")
                write(row.health, raised, 0.53, 0.72, 0.44, ink)
                write(_few(row.wounds), top + line * 3 // 10, 0.145, 0.72, 0.27, colours.alarm)
                write(", ".join(row.effects), top, 0.73, 0.99, 0.36, colours.accent)

    def _fill_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._fill_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self._fill_screen()
        elif event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_F9):
            self.close()
