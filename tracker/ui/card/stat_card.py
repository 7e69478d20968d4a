"""The card as a widget. It is painted, because it changes at every turn."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QRegion, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from tracker.model import groups
from tracker.rules.combatant import Combatant
from tracker.rules.common import abilities_of
from tracker.ui import theme
from tracker.ui.card.abilities import NUMBER_KEYS
from tracker.ui.card.actions import CardActions
from tracker.ui.card.hotspot import Hotspot
from tracker.ui.card.layout import Fonts, Layout
from tracker.ui.card.sections import Sections
from tracker.ui.inspector.body_chart import BodyChart
from tracker.ui.session import Session
from tracker.words import counted

_CHORDS = (
    Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
)


class _Face(QWidget):
    def __init__(self, page: Layout) -> None:
        super().__init__()
        self.page = page
        self._subject: object = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_page(self, page: Layout, subject: object) -> None:
        """Of the same subject most lines are as they were. Of another it is not worth looking."""
        self.update(page.differences(self.page) if subject == self._subject else QRegion(self.rect()))
        self.page, self._subject = page, subject

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme.colours().base)
            self.page.paint(painter, event.rect())


class StatCard(QScrollArea):
    """The selected combatant, beneath the abilities of the one whose turn it is."""

    done = Signal()
    """The keys may go back to the list."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._combatant: Combatant | None = None
        self._selected: Sequence[Combatant] = ()
        self._fonts = Fonts(self.font())
        self._face = _Face(Layout(self._fonts, 0))
        self._hotspots: list[Hotspot] = []
        self.does = CardActions(session, self)
        self.chart = BodyChart()
        self.chart.setParent(self._face)
        self.setWidget(self._face)
        self.setAccessibleName("Stat card")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # With a bar that came and went, the card would be laid out twice to learn whether it needs one.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    @property
    def _user(self) -> Combatant | None:
        """Whose abilities the number keys use."""
        encounter = self._session.encounter
        if self._combatant and groups.is_acting(encounter, self._combatant):
            return self._combatant  # Any of a mob.
        return encounter.find(encounter.active) or self._combatant

    def show_combatant(self, combatant: Combatant | None, selected: Sequence[Combatant]) -> None:
        """`selected` are all who are, with it."""
        if not (combatant and self._combatant and combatant.id == self._combatant.id):
            self.verticalScrollBar().setValue(0)
        self._combatant, self._selected = combatant, selected
        self._lay_out()

    def _lay_out(self) -> None:
        if not (self._combatant and self.isVisible()):
            return
        room = self.viewport().size()
        page = self._page(self._combatant, room.width())
        self._face.show_page(page, subject=(self._combatant.id, self._session.encounter.active))
        self._face.resize(page.width, max(page.y, room.height()))
        self._place_hotspots(page)
        self.setAccessibleDescription(" ".join(words.text for _, words in page.texts))

    def _page(self, combatant: Combatant, width: int) -> Layout:
        encounter, page, user = self._session.encounter, Layout(self._fonts, width), self._user or combatant
        has_keys = user.id == combatant.id
        if not has_keys:
            Sections(page, encounter, user, self.does).in_brief(combatant, self._selected)
        sections = Sections(page, encounter, combatant, self.does)
        sections.head(self.devicePixelRatioF())
        self.chart.setGeometry(page.left, page.y, page.right - page.left, self.chart.height())
        self.chart.show_body(combatant.locations, encounter.game.anatomy)
        page.y += self.chart.height() + 2 if combatant.locations else 0
        sections.points()
        if not combatant.schedule:
            sections.defenses()
            sections.skills(self._selected)
        sections.abilities(has_keys=has_keys)
        sections.effects()
        sections.features()
        sections.notes()
        page.y += 4
        return page

    def _place_hotspots(self, page: Layout) -> None:
        if any(each.hasFocus() for each in self._hotspots[len(page.clicks) :]):
            self.done.emit()
        for place, (box, click) in enumerate(page.clicks):
            if place == len(self._hotspots):
                self._hotspots.append(Hotspot(self._face, click))
                self._hotspots[-1].taken.connect(self._take)
            hotspot = self._hotspots[place]
            hotspot.stand_for(click)
            hotspot.setGeometry(box)
            hotspot.show()
        for hotspot in self._hotspots[len(page.clicks) :]:
            hotspot.hide()

    def _take(self, act: Callable[[], object]) -> None:
        self.done.emit()  # What is under the keys is about to change.
        act()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.viewport().width() != self._face.width() or event.size().height() != event.oldSize().height():
            self._lay_out()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._lay_out()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fonts = Fonts(self.font())
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange):
            self._lay_out()

    # Keys

    def focus(self) -> None:
        if shown := self._shown_hotspots():
            self._focus_on(shown[0])

    def _shown_hotspots(self) -> list[Hotspot]:
        return self._hotspots[: len(self._face.page.clicks)] if self._combatant else []

    def _focus_on(self, hotspot: Hotspot) -> None:
        hotspot.setFocus(Qt.FocusReason.TabFocusReason)
        self.ensureWidgetVisible(hotspot, 0, 3 * self._fonts.height["plain"])

    def _step(self, by: int) -> bool:
        """False if the keys are not on the card."""
        shown = self._shown_hotspots()
        place = next((place for place, each in enumerate(shown) if each.hasFocus()), None)
        if place is not None:
            self._focus_on(shown[(place + by) % len(shown)])
        return place is not None

    def _step_a_line(self, by: int) -> None:
        shown = self._shown_hotspots()
        if here := next((each for each in shown if each.hasFocus()), None):
            beyond = [each for each in shown if (each.y() - here.y()) * by > 0]
            self._focus_on(
                min(beyond, key=lambda each: (each.y() * by, abs(each.x() - here.x())), default=here)
            )

    def focusNextPrevChild(self, forward: bool) -> bool:
        return self._step(1 if forward else -1) or super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._step(1 if event.key() == Qt.Key.Key_Right else -1)
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._step_a_line(1 if event.key() == Qt.Key.Key_Down else -1)
        elif not self.take_number(event):
            super().keyPressEvent(event)

    def take_number(self, event: QKeyEvent) -> bool:
        """By what it types, since some layouts need Shift for a digit. False for any other key."""
        digit, user = event.text(), self._user
        if len(digit) != 1 or digit not in NUMBER_KEYS or event.modifiers() & _CHORDS or user is None:
            return False
        if event.isAutoRepeat():
            return True
        abilities = abilities_of(self._session.encounter.game, user)
        if int(digit) > len(abilities):
            self._session.refuse(
                f"{user} has {counted(len(abilities), 'ability', 'abilities')}, and no number {digit}."
            )
        else:
            self.done.emit()
            self.does.ability_chosen.emit(user, abilities[int(digit) - 1])
        return True


class NumberKeys(QObject):
    """Gives the card the digits that are typed at another widget. A command bound to one comes first."""

    def __init__(self, card: StatCard, typed_at: QWidget) -> None:
        super().__init__(card)
        self._card = card
        typed_at.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and self._card.take_number(event)
        )
