"""Colours and text size."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication, QWidget

from tracker.rules.combatant import Side

Role = QPalette.ColorRole
INK = Role.WindowText
# Roles that Qt hardly uses carry our colours, so that labels follow a change of theme by themselves.
MUTED = Role.PlaceholderText
ALARM = Role.BrightText
ACCENT = Role.Link


class Colours(NamedTuple):
    window: str
    base: str
    raised: str
    line: str
    ink: str
    muted: str
    accent: str
    selected: str
    alarm: str
    turn: str
    # Blue and orange stay apart under the common kinds of colour blindness; each side has a shape too.
    party: str
    foes: str
    neutral: str

    def of_side(self, side: Side) -> QColor:
        return QColor(getattr(self, side))


LIGHT = Colours(
    *("#f1eee8", "#fdfcfa", "#e7e3db", "#cfc9be", "#23262b", "#5e6167", "#0b62a4"),
    *("#dceaf7", "#98103f", "#855a00", "#0072b2", "#c85400", "#74787f"),
)
DARK = Colours(
    *("#272c34", "#171a1f", "#353c48", "#485160", "#e7e4dd", "#a0a5ad", "#7fc1f2"),
    *("#22364d", "#ff8f86", "#ffd859", "#56b4e9", "#f08f3c", "#a5abb3"),
)
_SCALE = "font_scale"
_USUAL_SIZE = "usual_point_size"


_applied = LIGHT


def colours() -> Colours:
    return _applied


def tinted(colour: QColor | str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def health_fill(side: QColor | str) -> QColor:
    """Pale enough for the figures on it to be read."""
    return tinted(side, 0.31)


def apply(theme: str, zoom: int) -> None:
    global _applied
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    _applied = scheme = DARK if theme == "dark" or (theme == "system" and system_is_dark) else LIGHT
    palette = QPalette(QColor(scheme.raised), QColor(scheme.window))
    for colour, roles in {
        scheme.base: (Role.Base, Role.ToolTipBase),
        scheme.window: (Role.AlternateBase,),
        scheme.ink: (INK, Role.Text, Role.ButtonText, Role.ToolTipText),
        scheme.muted: (MUTED,),
        scheme.alarm: (ALARM,),
        scheme.accent: (ACCENT, Role.LinkVisited, Role.Highlight, Role.Accent),
        scheme.line: (Role.Mid,),
    }.items():
        for role in roles:
            palette.setColor(role, QColor(colour))
    palette.setColor(Role.HighlightedText, QColor(scheme.base))
    for role in (INK, Role.Text, Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, tinted(scheme.muted, 0.7))
    QApplication.setPalette(palette)
    # Fusion outlines these in a darker shade of the window, which cannot be seen on a dark one.
    outlined = QPalette(palette)
    outlined.setColor(Role.Window, QColor(scheme.muted if scheme is DARK else scheme.window))
    QApplication.setPalette(outlined, "QCheckBox")  # type: ignore[arg-type]  # The stub wants bytes; Qt does not.
    if scheme is DARK:  # For the same reason a menu would have no edge.
        palette.setColor(Role.Base, QColor(scheme.raised))
        palette.setColor(Role.Window, QColor(scheme.line))
    QApplication.setPalette(palette, "QMenu")  # type: ignore[arg-type]
    _zoom(zoom)


def _zoom(percent: int) -> None:
    application, font = QApplication.instance(), QApplication.font()
    assert application is not None
    if not application.property(_USUAL_SIZE):
        application.setProperty(_USUAL_SIZE, max(font.pointSizeF(), 10))
    size = application.property(_USUAL_SIZE) * percent / 100
    if size != font.pointSizeF():
        font.setPointSizeF(size)
        QApplication.setFont(font)
        for widget in QApplication.allWidgets():
            if scale := widget.property(_SCALE):
                size_font(widget, scale, widget.font().bold())


def scaled(font: QFont, scale: float = 1, bold: bool = False) -> QFont:
    result = QFont(font)
    result.setPointSizeF(font.pointSizeF() * scale)
    result.setBold(bold)
    return result


def size_font(widget: QWidget, scale: float, bold: bool) -> None:
    widget.setProperty(_SCALE, scale)
    widget.setFont(scaled(QApplication.font(), scale, bold))


def down_arrow() -> QIcon:
    picture = QPixmap(32, 32)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours().muted))
        painter.drawPolygon([QPointF(8, 12), QPointF(24, 12), QPointF(16, 21)])
    return QIcon(picture)


def draw_side(painter: QPainter, side: Side, centre: QPointF, radius: float, colour: QColor) -> None:
    """A circle for the party, a diamond for foes, a square for neutrals."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    if side == "party":
        painter.drawEllipse(centre, radius, radius)
    elif side == "foes":
        reach = radius * 1.25
        painter.drawPolygon(
            [centre + QPointF(x * reach, y * reach) for x, y in ((0, -1), (1, 0), (0, 1), (-1, 0))]
        )
    else:
        painter.drawRect(
            QRectF(centre.x() - radius * 0.9, centre.y() - radius * 0.9, radius * 1.8, radius * 1.8)
        )
