"""Searching the library, adding from it, and keeping it in order."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QLineEdit,
    QPushButton,
    QTabBar,
    QTextBrowser,
    QWidget,
)

from tracker.errors import Refusal, quoted
from tracker.rules.combatant import Combatant
from tracker.storage.library import EntrySummary, count_and_query, search
from tracker.storage.library_entry import Kind, LibraryEntry, has_the_games_name
from tracker.storage.library_merge import Merge
from tracker.ui import key_names, offering, stat_blocks, theme, widgets
from tracker.ui.dialogs.entry_editor import edit_entry, first_forms
from tracker.ui.dialogs.library_filters import FilterRow
from tracker.ui.dialogs.library_giving import give, lacking_in_words
from tracker.ui.dialogs.library_list import EntryList
from tracker.ui.session import Session
from tracker.words import same_word

_KINDS: dict[Kind, str] = {
    "creature": "Creatures",
    "attack": "Abilities",
    "option": "Options",
    "effect": "Effects",
    "member": "The party",
}
_GIVEN: tuple[Kind, ...] = ("attack", "option", "effect")
_LONGEST_NAME = 16
"""On a button."""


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
        self._loaded: dict[Kind, list[EntrySummary]] = {}
        self.kinds = QTabBar(expanding=False)
        self.kinds.setAccessibleName("Kind of entry")
        for title in _KINDS.values():
            self.kinds.addTab(title)
        self.kinds.setCurrentIndex(list(_KINDS).index(kind))
        self.search = QLineEdit()
        self.search.setAccessibleName("Search the library")
        self.filters = FilterRow(self._game)
        self.count = widgets.label(role=theme.MUTED)
        self.list = EntryList()
        self.details = QTextBrowser(openLinks=False)
        self.details.setAccessibleName("Stat block")
        self.rolled = QCheckBox("&Roll hitpoints")
        self.deleted = QCheckBox("&Show deleted")
        self.message = widgets.label(wrap=True)
        self.use = self._button("", self._use, default=True)
        self.as_trait = self._button("Give as a &trait", partial(self._give, as_trait=True))
        self.lacking = widgets.label(role=theme.ALARM, wrap=True)
        self.delete = self._button("", self._delete)
        self.new = self._button("&New…", self._new)
        self.edit = self._button("&Edit…", self._edit)
        self.duplicate = self._button("Du&plicate", self._duplicate)
        self.take_starter = self._button("Take the starter &version", self._take_starter)
        differs = widgets.label("This differs from our starter entry.", wrap=True)
        self._starter_line = widgets.holding(widgets.row(differs, self.take_starter, grow=differs))
        panes = widgets.row(self.list, self.details)
        keeping = (self.new, self.edit, self.duplicate, self.delete, self.deleted)
        using = (self.rolled, widgets.button("Close", self.reject), self.as_trait, self.use)
        foot = (self._starter_line, self.lacking, self.message, widgets.row(*keeping, None, *using))
        finding = widgets.row(self.search, self.filters, self.count, grow=self.search)
        self.setLayout(widgets.column(self.kinds, finding, panes, *foot, margin=12, grow=panes))
        self.resize(58 * self.fontMetrics().height(), 34 * self.fontMetrics().height())
        for keys, step in (("Ctrl+Tab", 1), ("Ctrl+Shift+Tab", -1)):
            for key in key_names.both(keys):
                QShortcut(QKeySequence(key), self).activated.connect(partial(self._change_tab, step))
        self.kinds.currentChanged.connect(lambda: self._guarded(self._load))
        self.deleted.clicked.connect(lambda: self._guarded(self._load))
        self.search.textChanged.connect(lambda: self._guarded(self._search))
        self.filters.changed.connect(lambda: self._guarded(self._filter))
        session.library_changed.connect(self._library_changed)
        session.opened.connect(self.reject)
        self.list.selectionModel().currentChanged.connect(lambda: self._guarded(self._show_entry))
        self.list.doubleClicked.connect(self.use.click)
        offering.take_pastes_and_drops(self, self.search, session.offered.emit)
        self._guarded(self._load)
        self.search.setFocus()

    @property
    def kind(self) -> Kind:
        return list(_KINDS)[self.kinds.currentIndex()]

    def _change_tab(self, step: int) -> None:
        self.kinds.setCurrentIndex((self.kinds.currentIndex() + step) % len(_KINDS))

    def _button(self, text: str, task: Callable[[], None], *, default: bool = False) -> QPushButton:
        return widgets.button(text, partial(self._guarded, task), default=default)

    def _guarded(self, task: Callable[[], None]) -> None:
        try:
            task()
        except Refusal as refusal:
            self.message.setText(f"⚠ {refusal}")

    def _load(self, chosen: int | None = None) -> None:
        self._loaded.clear()
        self.message.clear()
        self.delete.setText("&Bring back" if self.deleted.isChecked() else "&Delete")
        self.rolled.setVisible(self.kind == "creature")
        self.filters.setVisible(self.kind == "creature")
        self.as_trait.setVisible(self.kind == "effect")
        several = "" if self.kind in _GIVEN else ". For several: 4 gob"
        self.search.setPlaceholderText(f"A name or tag{several}")
        self._filter(chosen)

    def _matches(self, kind: Kind) -> list[EntrySummary]:
        if kind not in self._loaded:
            deleted = self.deleted.isChecked()
            self._loaded[kind] = self._library.summaries(self._game, kind, deleted=deleted, with_stats=True)
            if kind == "creature":
                self.filters.offer(self._loaded[kind])
        text = self.search.text()
        found = search(self._loaded[kind], text if kind in _GIVEN else count_and_query(text)[1])
        return self.filters.narrow(found) if kind == "creature" else found

    def _library_changed(self, stored: Sequence[LibraryEntry], said: str) -> None:
        """By an import, while this window is open. It turns to the first entry."""
        if first := next((each for each in stored if each.system == self._game.id), None):
            self.kinds.setCurrentIndex(list(_KINDS).index(first.kind))
            self._guarded(partial(self._show_named, first.kind, first.name))
        self.message.setText(said)

    def _show_named(self, kind: Kind, name: str) -> None:
        summaries = self._library.summaries(self._game, kind)
        self._show_new(max((each.id for each in summaries if each.name == name), default=None))

    def _search(self) -> None:
        """A GM knows a thing's name sooner than whether it is an ability, an option or an effect."""
        self._filter()
        if self.kind in _GIVEN and not self.list.summaries:
            kind = next(filter(self._matches, _GIVEN), self.kind)
            self.kinds.setCurrentIndex(list(_KINDS).index(kind))

    def _filter(self, chosen: int | None = None) -> None:
        found = self._matches(self.kind)
        lacking = "Prepare → Keep this party fills this list." if self.kind == "member" else "Nothing here."
        self.list.empty_text = "Nothing matches." if self._loaded[self.kind] else lacking
        total = len(self._loaded[self.kind])
        self.count.setText(f"{len(found):,} of {total:,}" if len(found) < total else f"{total:,} in all")
        self.list.show_summaries(found, chosen)
        self._guarded(self._show_entry)

    def _show_entry(self) -> None:
        summary, count = self.list.summary, count_and_query(self.search.text())[0]
        for button in (self.use, self.as_trait, self.edit, self.duplicate, self.delete):
            button.setEnabled(summary is not None)
        adding = f"Add {1 if count is None else count}"
        self.use.setText(f"Give to {self._receivers}" if self.kind in _GIVEN else adding)
        self.details.clear()
        widgets.show_text(self.lacking, "")
        self._starter_line.setVisible(self._starter_version() is not None)
        if summary:
            entry = self._library[summary.id]
            self.details.setHtml(self._preview(entry))
            if entry.feature and (lacking := lacking_in_words(self._game, self._selected, entry.feature)):
                widgets.show_text(self.lacking, f"⚠ {lacking}")

    @property
    def _receivers(self) -> str:
        if len(self._selected) == 1 and len(self._selected[0].name) <= _LONGEST_NAME:
            return widgets.caption(self._selected[0].name)
        return f"the {len(self._selected)} selected" if len(self._selected) > 1 else "the selected"

    def _preview(self, entry: LibraryEntry) -> str:
        """An attack's chance and dice are those of whoever would get it."""
        if entry.kind == "attack" and self._selected:
            options = self._session.encounter.options
            things = (entry.content, *entry.options)
            return "".join(
                stat_blocks.thing_html(self._game, each, self._selected[0], options) for each in things
            )
        return stat_blocks.entry_html(self._game, entry)

    def _entry(self) -> tuple[int, LibraryEntry]:
        if self.list.summary is None:
            raise Refusal("Choose an entry first.")
        return self.list.summary.id, self._library[self.list.summary.id]

    def _use(self) -> None:
        if self.kind in _GIVEN:
            self._give()
            return
        count, random = count_and_query(self.search.text())[0], self._session.random
        entry = self._entry()[1]
        self._bring_in(
            entry.recruits(1 if count is None else count, random if self.rolled.isChecked() else None)
        )
        self.accept()

    def _give(self, *, as_trait: bool = False) -> None:
        entry = self._entry()[1]
        give(self._session, self._selected, entry.content, as_trait=as_trait, options=entry.options)
        self.accept()

    def _added(self, entry: LibraryEntry) -> None:
        self._show_new(*self._library.add([entry]))

    def _show_new(self, entry_id: int | None) -> None:
        self.search.clear()
        self.filters.clear()
        self.deleted.setChecked(False)
        self._load(entry_id)

    def _new(self) -> None:
        offers = {
            text: partial(edit_entry, self, self._session, entry, self._made)
            for text, entry in first_forms(self._game, self.kind).items()
        }
        if self.kind in _GIVEN:
            widgets.drop_menu(self.new, offers)
        else:
            offers[""]()

    def _made(self, entry: LibraryEntry) -> None:
        """What is given is also called up by name, so it gets one of its own."""
        if not entry.feature:
            self._added(entry)
            return
        added = Merge(self._library, [entry]).carry_out("keep both")
        name = added[0].name if added else entry.name
        self._show_named(entry.kind, name)
        if not added or name != entry.name:
            self.message.setText(
                f"The library had {entry.name} already." + f" This one is {name}." * len(added)
            )

    def _edit(self) -> None:
        entry_id, entry = self._entry()

        def keep(edited: LibraryEntry) -> None:
            if not same_word(edited.name, entry.name):
                self._check_name_is_free(edited)
            self._library.update(entry_id, edited)
            self._load(entry_id)

        edit_entry(self, self._session, entry, keep)

    def _check_name_is_free(self, entry: LibraryEntry, advice: str = "Choose another name.") -> None:
        names = (each.name for each in self._library.summaries(self._game, entry.kind))
        if not has_the_games_name(self._game, entry) and any(same_word(entry.name, each) for each in names):
            raise Refusal(f"The library has {quoted(entry.name)} already. {advice}")

    def _duplicate(self) -> None:
        _, entry = self._entry()
        self._added(
            entry if has_the_games_name(self._game, entry) else entry.named(f"{entry.name[:190]} (copy)")
        )

    def _starter_version(self) -> LibraryEntry | None:
        if self.list.summary is None or self.deleted.isChecked():
            return None
        return self._library.starter_version(self._game, self.list.summary.id)

    def _take_starter(self) -> None:
        summary, ours = self.list.summary, self._starter_version()
        if summary and ours:
            if not same_word(ours.name, summary.name):
                self._check_name_is_free(ours, "Rename or delete that one first.")
            self._library.take_starter_version(self._game, summary.id)
            self._show_new(summary.id)
            self.search.setFocus()
            self.message.setText(f"{ours.name} is now the starter version. “Show deleted” has yours.")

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
        if not (self.search.hasFocus() and self.list.take_arrow(event)):
            super().keyPressEvent(event)
