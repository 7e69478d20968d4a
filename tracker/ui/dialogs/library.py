"""Searching the library, adding from it, and keeping it in order."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QShortcut
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QLineEdit,
    QPushButton,
    QTabBar,
    QTextBrowser,
    QWidget,
)

from tracker.errors import Refusal
from tracker.model import teaching
from tracker.rules.combatant import Combatant
from tracker.storage.library import EntrySummary, count_and_query, search
from tracker.storage.library_entry import Kind, LibraryEntry
from tracker.ui import stat_blocks, theme, widgets
from tracker.ui.dialogs.entry_editor import edit_entry
from tracker.ui.panels.rows import RowView
from tracker.ui.session import Session

_KINDS: dict[Kind, str] = {"creature": "Creatures", "attack": "Weapons and powers", "member": "The party"}


class EntryList(RowView):
    def __init__(self) -> None:
        self.summaries: list[EntrySummary] = []
        super().__init__("Library entries")
        self.setSelectionMode(RowView.SelectionMode.SingleSelection)
        self.measure()

    def measure(self) -> None:
        self.set_row_height(self.fontMetrics().height() + 8)

    @property
    def summary(self) -> EntrySummary | None:
        return self.summaries[max(0, self.currentIndex().row())] if self.summaries else None

    def show_summaries(self, summaries: list[EntrySummary], chosen: int | None) -> None:
        self.rows.resize(0)
        self.summaries = summaries
        self.rows.resize(len(summaries))
        self.selectRow(
            next((row for row, summary in enumerate(summaries) if summary.id == chosen), 0) if chosen else 0
        )
        self.viewport().update()

    def row_text(self, row: int) -> str:
        return f"{self.summaries[row].name}, {self.summaries[row].tags}"

    def row_look(self, row: int) -> Hashable:
        return self.summaries[row]

    def paint_row(self, painter: QPainter, rect: QRect, row: int) -> None:
        summary, box, metrics = self.summaries[row], rect.adjusted(6, 0, -6, 0), painter.fontMetrics()
        middle, elide = (
            Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine,
            Qt.TextElideMode.ElideRight,
        )
        painter.setPen(QColor(theme.colours().ink))
        painter.drawText(box, middle, metrics.elidedText(summary.name, elide, box.width()))
        painter.setPen(QColor(theme.colours().muted))
        room = box.width() - metrics.horizontalAdvance(summary.name) - 12
        painter.drawText(
            box, middle | Qt.AlignmentFlag.AlignRight, metrics.elidedText(summary.tags, elide, room)
        )


class LibraryDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        kind: Kind,
        selected: Sequence[Combatant],
        bring_in: Callable[[list[Combatant]], None],
    ) -> None:
        self._library, self._game = session.library, session.encounter.game
        super().__init__(parent)
        self.setWindowTitle(f"Library: {self._game.name}")
        self._session, self._selected, self._bring_in = session, selected, bring_in
        self._all: list[EntrySummary] = []
        self.kinds = QTabBar(expanding=False)
        self.kinds.setAccessibleName("Kind of entry")
        for title in _KINDS.values():
            self.kinds.addTab(title)
        self.kinds.setCurrentIndex(list(_KINDS).index(kind))
        self.search = QLineEdit(placeholderText="A name or tag. Put a number first for several: 4 gob")
        self.search.setAccessibleName("Search the library")
        self.list = EntryList()
        self.details = QTextBrowser(openLinks=False)
        self.details.setAccessibleName("Stat block")
        self.rolled = QCheckBox("&Roll hitpoints")
        self.deleted = QCheckBox("&Show deleted")
        self.message = widgets.label(wrap=True)
        self.use = self._button("", self._use, default=True)
        self.delete = self._button("", self._delete)
        self.edit = self._button("&Edit…", self._edit)
        self.duplicate = self._button("Du&plicate", self._duplicate)
        panes = widgets.row(self.list, self.details)
        keeping = (self._button("&New…", self._new), self.edit, self.duplicate, self.delete, self.deleted)
        foot = widgets.row(*keeping, None, self.rolled, widgets.button("Close", self.reject), self.use)
        self.setLayout(
            widgets.column(self.kinds, self.search, panes, self.message, foot, margin=12, grow=panes)
        )
        self.resize(58 * self.fontMetrics().height(), 34 * self.fontMetrics().height())
        QShortcut(QKeySequence("Ctrl+Tab"), self).activated.connect(self._next_kind)
        self.kinds.currentChanged.connect(lambda: self._guarded(self._load))
        self.deleted.clicked.connect(lambda: self._guarded(self._load))
        self.search.textChanged.connect(lambda: self._filter())
        self.list.selectionModel().currentChanged.connect(lambda: self._guarded(self._show_entry))
        self.list.doubleClicked.connect(self.use.click)
        self._guarded(self._load)
        self.search.setFocus()

    @property
    def kind(self) -> Kind:
        return list(_KINDS)[self.kinds.currentIndex()]

    def _next_kind(self) -> None:
        self.kinds.setCurrentIndex((self.kinds.currentIndex() + 1) % len(_KINDS))

    def _button(self, text: str, task: Callable[[], None], *, default: bool = False) -> QPushButton:
        return widgets.button(text, partial(self._guarded, task), default=default)

    def _guarded(self, task: Callable[[], None]) -> None:
        try:
            task()
        except Refusal as refusal:
            self.message.setText(f"⚠ {refusal}")

    def _load(self, chosen: int | None = None) -> None:
        self._all = self._library.summaries(self._game, self.kind, deleted=self.deleted.isChecked())
        self.delete.setText("&Bring back" if self.deleted.isChecked() else "&Delete")
        self.rolled.setVisible(self.kind == "creature")
        self._filter(chosen)

    def _filter(self, chosen: int | None = None) -> None:
        lacking = "Prepare → Keep this party fills this list." if self.kind == "member" else "Nothing here."
        self.list.empty_text = "Nothing matches." if self._all else lacking
        self.list.show_summaries(search(self._all, count_and_query(self.search.text())[1]), chosen)
        self._guarded(self._show_entry)

    def _show_entry(self) -> None:
        summary, count = self.list.summary, count_and_query(self.search.text())[0]
        for button in (self.use, self.edit, self.duplicate, self.delete):
            button.setEnabled(summary is not None)
        self.use.setText(
            "Give to the selected" if self.kind == "attack" else f"Add {1 if count is None else count}"
        )
        self.details.setHtml(stat_blocks.entry_html(self._game, self._library[summary.id]) if summary else "")

    def _entry(self) -> tuple[int, LibraryEntry]:
        if self.list.summary is None:
            raise Refusal("Choose an entry first.")
        return self.list.summary.id, self._library[self.list.summary.id]

    def _use(self) -> None:
        _, entry = self._entry()
        if entry.attack:
            if not self._selected:
                raise Refusal("Select a combatant in the list first.")
            self._session.attempt(
                "Give an attack",
                partial(teaching.teach, ids=[each.id for each in self._selected], thing=entry.attack),
            )
        else:
            count = count_and_query(self.search.text())[0]
            self._bring_in(
                entry.recruits(
                    1 if count is None else count, self._session.random if self.rolled.isChecked() else None
                )
            )
        self.accept()

    def _added(self, entry: LibraryEntry) -> None:
        (entry_id,) = self._library.add([entry])
        self.search.clear()
        self.deleted.setChecked(False)
        self._load(entry_id)

    def _new(self) -> None:
        game, kind = self._game, self.kind
        if kind == "attack":
            blank = LibraryEntry(system=game.id, kind=kind, attack=game.attack_types[0]())
        else:
            blank = LibraryEntry(
                system=game.id,
                kind=kind,
                combatant=game.recruit("New", 10, "party" if kind == "member" else "foes"),
            )
        edit_entry(self, game, blank, self._added)

    def _edit(self) -> None:
        entry_id, entry = self._entry()

        def keep(edited: LibraryEntry) -> None:
            self._library.update(entry_id, edited)
            self._load(entry_id)

        edit_entry(self, self._game, entry, keep)

    def _duplicate(self) -> None:
        _, entry = self._entry()
        self._added(entry.named(f"{entry.name[:190]} (copy)"))

    def _delete(self) -> None:
        summary, deleting = self.list.summary, not self.deleted.isChecked()
        if summary:
            self._library.set_deleted(summary.id, deleting)
            self._load()
            self.message.setText(
                f"{summary.name} is deleted. “Show deleted” leads back to it."
                if deleting
                else f"{summary.name} is back."
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.search.hasFocus() and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            step = 1 if event.key() == Qt.Key.Key_Down else -1
            self.list.selectRow(
                min(max(self.list.currentIndex().row() + step, 0), len(self.list.summaries) - 1)
            )
        else:
            super().keyPressEvent(event)
