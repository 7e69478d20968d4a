"""The selected combatant, edited in place."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QScrollArea, QTabWidget, QWidget

from tracker.errors import Refusal
from tracker.model import roster
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.ui import theme, widgets, wording
from tracker.ui.session import Session

if TYPE_CHECKING:
    from tracker.ui.inspector.pages import Page

_CHANGES_SHOWN = 4


class EditorTabs(QWidget):
    done = Signal()
    """With one field: the keys may go back to the list."""
    finished = Signal()
    """With them all."""

    def __init__(self, session: Session, run: Callable[[str], None]) -> None:
        super().__init__()
        self._session, self._run = session, run
        self._made_for: object = None
        self._combatant: Combatant | None = None
        self._makers: list[Callable[[], Page]] = []
        self._pages: dict[QWidget | None, Page] = {}
        """Those that have been made, by what holds each. In mid-switch the current index runs ahead."""
        self._shown: tuple[object, ...] = ()
        self._shown_name = ""
        self._up_to_date: set[Page] = set()
        """The pages that have shown this combatant, and so may hold something typed for it."""
        self.heading = widgets.OneLine(bold=True, scale=1.2)
        self.changed_stats = widgets.label(wrap=True)
        self.changed_stats.setAccessibleName("Stats that effects have changed")
        self.only_one = widgets.label(role=theme.ACCENT, wrap=True)
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("The selected combatant")
        self.tabs.currentChanged.connect(self._show_page)
        leave = widgets.button("Done", self.finished.emit)
        leave.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Esc does the same.
        leave.setToolTip("Back to the stat card (Esc)")
        top = widgets.row(self.heading, leave, grow=self.heading)
        self.setLayout(widgets.column(top, self.only_one, self.changed_stats, self.tabs, grow=self.tabs))

    @property
    def page(self) -> "Page | None":
        return self._pages.get(self.tabs.currentWidget())

    def show_combatant(self, combatant: Combatant | None, selected: int = 1) -> None:
        """`selected` is how many are, with it."""
        self._combatant = combatant
        if combatant is None:
            self._up_to_date = set()
        only = f"{selected} are selected, and these edits change only {combatant}."
        widgets.show_text(self.only_one, only * (selected > 1))
        self.heading.setText(combatant.name if combatant else "")
        changed = wording.changed_stats(self._session.encounter.game, combatant) if combatant else []
        more = [f"and {len(changed) - _CHANGES_SHOWN} more, in the tooltip of its row"] * (
            len(changed) > _CHANGES_SHOWN
        )
        widgets.show_text(self.changed_stats, "\n".join([*changed[:_CHANGES_SHOWN], *more]))
        if combatant:
            self._make_tabs(self._session.encounter.game, is_event=combatant.schedule is not None)
        self._show_page()

    def _make_tabs(self, game: Game, *, is_event: bool) -> None:
        """Pages are made when they are first looked at, which keeps the start quick."""
        from tracker.ui.inspector.abilities_page import AbilitiesPage
        from tracker.ui.inspector.body_page import BodyPage
        from tracker.ui.inspector.effects_page import EffectsPage
        from tracker.ui.inspector.pages import EventPage, NotesPage, StatsPage

        if (game, is_event) == self._made_for:
            return
        self._made_for = game, is_event
        self._tell_of_dropped_edit()
        makers: dict[str, Callable[[], Page]] = {
            "Stats": partial(StatsPage, game),
            "Abilities": partial(AbilitiesPage, game, self._session),
            "Effects": partial(EffectsPage, self._session, self._run),
            **({"Body": partial(BodyPage, game)} if game.anatomy else {}),
            "Notes": partial(NotesPage, game),
        }
        if is_event:
            makers = {
                "Event": partial(EventPage, game),
                **{name: makers[name] for name in ("Abilities", "Notes")},
            }
        self._makers, self._pages, self._up_to_date = [], {}, set()
        for area in self.tabs.findChildren(QScrollArea):
            area.deleteLater()
        self.tabs.clear()
        for title in makers:
            self.tabs.addTab(widgets.scrolling(QWidget()), title)
        self._makers = list(makers.values())

    def _show_page(self) -> None:
        area = self.tabs.currentWidget()
        if self._combatant is None or not self._makers or not isinstance(area, QScrollArea):
            return
        if (page := self.page) is None:
            page = self._pages[area] = self._makers[self.tabs.indexOf(area)]()
            page.edited.connect(partial(self._edit, page))
            page.done.connect(self.done)
            area.setWidget(page)
            widgets.tab_after(self.tabs.tabBar(), page)
        shown = (self._session.document, self._combatant.id)
        if shown != self._shown:
            self._tell_of_dropped_edit()
            self._shown, self._up_to_date = shown, set()
        self._shown_name = self._combatant.name
        page.show_combatant(self._combatant, discard=page not in self._up_to_date)
        self._up_to_date.add(page)

    def _tell_of_dropped_edit(self) -> None:
        if fault := self.fault:
            self._session.refuse(f"{self._shown_name} was left as it was. {fault}")

    @property
    def fault(self) -> str:
        """Why something that is typed here, on any tab, has not been kept."""
        return next((page.fault for page in self._up_to_date if page.fault), "")

    def _edit(self, page: "Page", changes: dict[str, Any]) -> None:
        from tracker.ui.forms.form import Form

        who, before = page.combatant.id, self._session.encounter
        edit = partial(roster.edit, who=who, **changes)
        try:
            self._session.attempt(
                "Edit", edit, run_of_edits=("notes", who) if changes.keys() == {"notes"} else None
            )
        except Refusal as refusal:
            self._session.refuse(refusal)
            for form in page.findChildren(Form):
                form.refuse(str(refusal).removeprefix(f"{page.combatant.name[:40]}: "))
        else:
            if self._session.encounter is before:  # It is waiting for a roll: show what still holds.
                page.show_combatant(page.combatant, discard=True)

    def commit(self) -> None:
        if self.page and self._combatant:
            self.page.commit()

    def focus(self) -> None:
        if self.page and self._combatant:
            self.page.focus()
