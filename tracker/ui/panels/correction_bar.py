"""Above the log: one line's amount and target, to be changed or struck out, and what Enter will do."""

from functools import partial
from random import Random

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QListWidget, QListWidgetItem

from tracker.dice.notation import parse_dice
from tracker.errors import Refusal
from tracker.model.actions import perform
from tracker.model.corrections import lines
from tracker.model.corrections.action import correct
from tracker.model.corrections.request import Correction, OfferKey, Report, Unchanged
from tracker.model.log_events import Change, Damaged, EffectGained, Healed
from tracker.model.logging_referee import LoggingReferee
from tracker.ui import key_names, theme, widgets
from tracker.ui.panels.keypad import DICE, DIGITS, Keypad
from tracker.ui.session import Session

_KEYS = "Type the right amount, or {} to strike it out. Tab: the target. ↑ ↓: another line. Esc cancels."
_LONGEST, _MARGIN, _OFFERS_IN_SIGHT = 400, 6, 3


class CorrectionBar(QFrame):
    went_to = Signal(int)
    done = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.line: int | None = None
        self._declined: set[OfferKey] = set()
        self._offered: list[OfferKey] = []
        self.amount = QLineEdit()
        self.amount.setAccessibleName("Corrected amount")
        self.amount.textEdited.connect(self._edited)
        self.target, self.place = widgets.Combo("Corrected target"), widgets.Combo("Corrected location")
        self.target.activated.connect(self._retargeted)
        self.place.activated.connect(self._edited)
        self.keypad = Keypad(self.amount)
        self.strike = widgets.button("Strike out", self._show_preview)
        self.strike.setCheckable(True)
        buttons = [widgets.button("Apply", self._apply), widgets.button("Cancel", self.dismiss)]
        for button in (self.strike, *buttons):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.preview = widgets.label(wrap=True)
        self.limits = widgets.label(wrap=True, role=theme.MUTED)
        self.offers = widgets.flowing_list("What else is taken back. Space changes it")
        self.offers.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.offers.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.offers.itemPressed.connect(self._toggle)
        self._fields = (self.amount, self.target, self.place, self.offers)
        for widget in self._fields:
            widget.installEventFilter(self)
        title = widgets.label("Correct", bold=True, role=theme.ACCENT)
        top = widgets.row(title, self.amount, self.target, self.place, self.strike, *buttons)
        top.setStretchFactor(self.target, 3)
        top.setStretchFactor(self.place, 2)
        layout = widgets.column(
            top, widgets.row(self.keypad, None), self.preview, self.offers, self.limits, margin=_MARGIN
        )
        layout.setSpacing(3)
        self.setLayout(layout)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.hide()

    def begin(self, line: int) -> None:
        encounter, unit = self._session.encounter, self.fontMetrics().height()
        fact = lines.standing(encounter.log, line) or lines.as_logged(encounter.log[line])
        assert fact
        self.line, self._fact, self._declined = line, fact, set()
        event = fact.event
        figure = event.persistent or event.value if isinstance(event, EffectGained) else None
        figure = event.amount if isinstance(event, Change) else figure
        self.amount.setText("" if figure is None else str(figure))
        self.amount.setPlaceholderText("Value" if isinstance(event, EffectGained) else "Amount")
        self.amount.setFixedWidth(4 * unit)
        self.keypad.offer(DICE if isinstance(event, EffectGained) else DIGITS, {})
        gone = {each.id: f"{each.name} (left)" for each in encounter.departed if each.id == fact.target}
        here = {each.id: each.name for each in encounter.listed() if not each.schedule}
        self.target.offer({fact.target: "Someone"} | gone | here, fact.target)
        self.strike.setChecked(False)
        self.show()
        self._retargeted()
        self.amount.setFocus()
        self.amount.selectAll()
        self.went_to.emit(line)

    def dismiss(self) -> None:
        if self.line is not None:
            self.line = None
            self.done.emit()
            self.hide()

    def _retargeted(self) -> None:
        target, event = self._session.encounter.find(self.target.chosen), self._fact.event
        places: dict[str | None, str] = {}
        if target and target.locations and isinstance(event, Damaged | Healed):
            places = {each.name: each.name for each in target.locations}
            if event.location not in places:
                places = {None: "Rolled" if isinstance(event, Damaged) else "Worst wound", **places}
        self.place.offer(places, event.location if isinstance(event, Change) else None)
        self.place.setVisible(bool(places))
        self._edited()

    def _edited(self) -> None:
        self.strike.setChecked(False)
        self._show_preview()

    def _asked(self) -> Correction:
        assert self.line is not None
        declined, typed = frozenset(self._declined), self.amount.text().strip()
        if self.strike.isChecked():
            return Correction(self.line, struck=True, declined=declined)
        dice = parse_dice(typed) if typed else None
        amount = dice if dice is None or dice.terms else dice.flat
        return Correction(self.line, amount, self.target.chosen, self.place.chosen, declined=declined)

    def _foreseen(self) -> Report:
        """On a copy, with dice of its own. The report tells of no roll."""
        asked, reports = self._asked(), []
        perform(
            self._session.encounter,
            lambda draft: reports.append(correct(draft, asked)),
            LoggingReferee(Random(0)),
        )
        return reports[0]

    def _show_preview(self) -> None:
        try:
            report = self._foreseen()
            changes = "; ".join(report.changes) or "only the log changes"
            self._say(f"Enter → {'Struck out: ' * self.strike.isChecked()}{changes}")
        except Refusal as refusal:
            report = Report()
            keys = _KEYS.format("⌫" if key_names.IS_MAC else "Del")
            self._say(keys if isinstance(refusal, Unchanged) else str(refusal), theme.MUTED)
        limits = " ".join(report.limits)
        widgets.show_text(self.limits, limits[:_LONGEST] + "…" * (len(limits) > _LONGEST))
        self.limits.setToolTip(widgets.tip("\n".join(report.limits)))
        self._show_offers(report.offers)
        self._make_room()

    def _say(self, text: str, role: theme.Role = theme.INK) -> None:
        self.preview.setText(text[:_LONGEST])
        self.preview.setForegroundRole(role)
        self._make_room()

    def _make_room(self) -> None:
        """A splitter does not ask how tall wrapped text is."""
        width = (self.parentWidget() or self).width() - 2 * (_MARGIN + self.frameWidth())
        for label in (self.preview, self.limits):
            label.setMinimumHeight(0)
            label.setMinimumHeight(max(0, label.heightForWidth(width)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._make_room()

    def _show_offers(self, offers: dict[OfferKey, str]) -> None:
        row, self._offered = max(0, self.offers.currentRow()), list(offers)
        while self.offers.count() > len(offers):
            self.offers.takeItem(self.offers.count() - 1)
        self.offers.addItems([""] * (len(offers) - self.offers.count()))
        for place, (key, text) in enumerate(offers.items()):
            item = self.offers.item(place)
            item.setText(f"{'☐ Leave' if key in self._declined else '☑ Take back'}: {text[:_LONGEST]}")
            item.setToolTip(widgets.tip(text))
        if self.offers.hasFocus() and not offers:
            self.amount.setFocus()
        self.offers.setVisible(bool(offers))
        self.offers.setCurrentRow(min(row, len(offers) - 1))
        gap, in_sight = self.offers.spacing(), min(_OFFERS_IN_SIGHT, len(offers))
        height = in_sight * (self.offers.sizeHintForRow(0) + 2 * gap) + gap
        self.offers.setFixedHeight(height + 2 * self.offers.frameWidth())

    def _toggle(self, item: QListWidgetItem) -> None:
        self._declined ^= {self._offered[self.offers.row(item)]}
        self._show_preview()

    def _apply(self) -> None:
        try:
            self._session.attempt("Correction", partial(correct, asked=self._asked()), self._tell)
        except Refusal as refusal:
            self._say(f"⚠ {refusal}", theme.ALARM)
        else:
            self.dismiss()

    def _tell(self, report: Report) -> None:
        self._session.say(" ".join([f"Corrected: {'; '.join(report.changes) or 'the log'}.", *report.limits]))

    def _step(self, step: int) -> None:
        assert self.line is not None
        if (line := lines.neighbour(self._session.encounter.log, self.line, step)) is not None:
            self.begin(line)

    def _tab(self, field: QObject, *, back: bool) -> None:
        """The keys stay in the bar."""
        fields = [each for each in self._fields if each.isVisible() or each is field]
        at = next(place for place, each in enumerate(fields) if each is field)
        fields[(at + (-1 if back else 1)) % len(fields)].setFocus(Qt.FocusReason.TabFocusReason)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or self.line is None:
            return False
        key, typing = event.key(), watched is self.amount
        if event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(not event.modifiers() & Qt.KeyboardModifier.ControlModifier)
            return event.isAccepted()
        if event.type() != QEvent.Type.KeyPress:
            return False
        if key == Qt.Key.Key_Escape:
            self.dismiss()
        elif key in widgets.ENTER_KEYS:
            self._apply()
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and self._is_nothing_to_erase(typing):
            self.strike.click()
        elif typing and key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._step(-1 if key == Qt.Key.Key_Up else 1)
        elif key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            self._tab(watched, back=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif watched is self.offers and key == Qt.Key.Key_Space:
            self._toggle(self.offers.item(max(0, self.offers.currentRow())))
        else:
            return False
        return True

    def _is_nothing_to_erase(self, typing: bool) -> bool:
        return not typing or self.amount.selectedText() == self.amount.text()
