"""The dialog that reads a source's items, shows them, and takes them into the fight or the library."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QSpinBox, QWidget

from tracker.errors import Refusal
from tracker.exchange.items import Items, LeftOut, entry_of, read_each
from tracker.model.encounter import MAX_COMBATANTS
from tracker.notation.stat_text import write_combatant
from tracker.rules.combatant import Combatant
from tracker.rules.formats import Found, by_hand_in
from tracker.storage.library import EntrySummary, search
from tracker.storage.library_lookup import abilities_by_name
from tracker.storage.library_merge import Merge
from tracker.ui import theme, widgets
from tracker.ui.dialogs.library_list import EntryList
from tracker.ui.dialogs.library_merge import conclude
from tracker.ui.importing.comparison import Comparison
from tracker.ui.progress import Progress
from tracker.ui.session import Session
from tracker.words import as_typed, listed

_A_FIGHT = 20
"""More than this many are a bestiary, which is meant for the library."""
_MOST_NAMED = 3
_LONGEST_NAME = 16
"""On a button."""


def _state(outcome: Found | LeftOut) -> str:
    if isinstance(outcome, LeftOut):
        return "✗ left out"
    return f"⚠ {len(outcome.unread)}" if outcome.unread else "✓"


def _named(names: Sequence[str]) -> str:
    more = [f"{len(names) - _MOST_NAMED:,} more"] * (len(names) > _MOST_NAMED)
    return listed([*(name[:40] for name in names[:_MOST_NAMED]), *more])


class ImportPreview(QDialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        source: Items,
        name: str,
        bring_in: Callable[[list[Combatant]], object],
        *,
        for_library: bool = False,
        read_otherwise: Callable[[], object] | None = None,
    ) -> None:
        """`bring_in` begins a fight if need be. `read_otherwise` is for an open one of another game."""
        super().__init__(parent)
        self.setWindowTitle(widgets.title(f"Import {name}"))
        self._owner, self._session, self._source, self._bring_in = parent, session, source, bring_in
        self._is_foreign = not session.document or session.encounter.game.id != source.game.id
        self._for_library = for_library or len(source.items) > _A_FIGHT
        self._outcomes: list[Found | LeftOut] = []
        self._mended: set[int] = set()
        self._summaries = [self._summary(place, "") for place in range(len(source.items))]
        self._once_read: Callable[[], None] | None = None
        self._make_widgets(read_otherwise)
        self._list_matches()
        self.progress.run("Reading", self._reading(), len(source.items), self._all_read)
        self._refresh()
        if len(source.items) <= _A_FIGHT:
            self.list.selectAll()
        first = self.search if len(source.items) > _A_FIGHT else self.copies
        (first if first.isEnabled() else self.to_library).setFocus()
        self.copies.selectAll()

    def _make_widgets(self, read_otherwise: Callable[[], object] | None) -> None:
        unit = self.fontMetrics().height()
        self.search = QLineEdit(placeholderText="A name, or: by hand")
        self.search.setAccessibleName("Search what was read")
        self.list = EntryList("What was read")
        self.list.setSelectionMode(EntryList.SelectionMode.ExtendedSelection)
        self.list.empty_text = "Nothing matches."
        several = widgets.holding(widgets.column(self.search, self.list))
        several.setFixedWidth(15 * unit)
        self.comparison = Comparison(self._source.game)
        self.report = widgets.label(wrap=True)
        self.progress = Progress()
        self.copies = QSpinBox(minimum=1, maximum=MAX_COMBATANTS)
        self.copies.setAccessibleName("How many")
        how_many = widgets.label("&How many")
        how_many.setBuddy(self.copies)
        self.mend = widgets.button("&Mend as text…", self._mend)
        self.to_library = widgets.button("", partial(self._when_read, self._store))
        self.to_encounter = widgets.button("", partial(self._when_read, self._add))
        heading = widgets.label(self._heading(), wrap=True)
        top = widgets.row(heading, grow=heading)
        if read_otherwise and self._is_foreign and self._session.document:
            top.addWidget(
                widgets.button("&Read it for the open fight", partial(self._leave_for, read_otherwise))
            )
        panes = widgets.row(several, self.comparison, grow=self.comparison)
        cancel = widgets.button("Cancel", self.reject)
        foot = widgets.row(self.mend, None, how_many, self.copies, cancel, self.to_library, self.to_encounter)
        self.setLayout(widgets.column(top, panes, self.report, self.progress, foot, margin=12, grow=panes))
        several.setVisible(len(self._source.items) > 1)
        self.resize(72 * unit, 38 * unit)
        self.search.textChanged.connect(self._list_matches)
        self.list.selectionModel().currentChanged.connect(self._show_current)
        self.list.selectionModel().selectionChanged.connect(self._show_buttons)
        self.copies.valueChanged.connect(self._show_buttons)
        self.progress.advanced.connect(self._refresh)
        self.finished.connect(self.progress.stop)

    def _heading(self) -> str:
        source, why = self._source, ""
        if self._is_foreign:
            open_game = self._session.encounter.game.name
            now = f"the open fight is {open_game}" if self._session.document else "no fight is open"
            why = f"It is for {source.game.name}, and {now}. It can go to that library, or start a fight."
        return "\n".join((f"Read as {source.format}. {why}".strip(), *source.notices))

    # Reading

    def _summary(self, place: int, state: str, name: str = "") -> EntrySummary:
        name = " ".join((name or self._source.items[place].name)[:200].split())
        searched = state.replace("⚠", "by hand")
        return EntrySummary(place, name, state, as_typed(name), as_typed(f"{name}\n{searched}"))

    def _reading(self) -> Iterator[None]:
        look_up = abilities_by_name(lambda: self._session.library, self._source.game)
        for place, outcome in enumerate(read_each(self._source, look_up)):
            self._outcomes.append(outcome)
            self._summaries[place] = self._summary(place, _state(outcome))
            yield

    @property
    def _is_read(self) -> bool:
        return len(self._outcomes) == len(self._source.items)

    def _when_read(self, task: Callable[[], None]) -> None:
        """A button may be pressed before then."""
        self._once_read = task
        if not self.progress.is_busy:
            self._all_read()

    def _all_read(self) -> None:
        task, self._once_read = self._once_read, None
        try:
            if task:
                task()
        except Refusal as refusal:
            self._say(f"⚠ {refusal}", fault=True)

    # What is shown

    def _list_matches(self) -> None:
        self.list.show_summaries(search(self._summaries, self.search.text()), None)
        self._show_current()

    def _refresh(self) -> None:
        self.list.summaries = [self._summaries[each.id] for each in self.list.summaries]
        self.list.viewport().update()
        if self._shown is not self._current:
            self._show_current()
        self._show_buttons()
        marked = sum(isinstance(each, Found) and bool(each.unread) for each in self._outcomes)
        left_out = [each.name for each in self._outcomes if isinstance(each, LeftOut)]
        said = [f"✗ Cannot be read, and will be left out: {_named(left_out)}."] * bool(left_out)
        if marked:
            who = (
                f"{marked:,} of them {'has' if marked == 1 else 'have'}"
                if self._source.items[1:]
                else "It has"
            )
            said.append(f"⚠ {who} parts for you to run by hand. The words are kept, and marked on the card.")
        self._say(" ".join(said), fault=bool(left_out))

    def _say(self, text: str, *, fault: bool) -> None:
        self.report.setForegroundRole(theme.ALARM if fault else theme.INK)
        widgets.show_text(self.report, text)

    def _outcome(self, summary: EntrySummary | None) -> Found | LeftOut | None:
        return self._outcomes[summary.id] if summary and summary.id < len(self._outcomes) else None

    @property
    def _current(self) -> Found | LeftOut | None:
        return self._outcome(self.list.summary)

    def _show_current(self) -> None:
        self._shown = self._current
        self.comparison.show_outcome(self._shown)
        self._show_buttons()

    def _recruits(self) -> list[Combatant]:
        """The selected creatures, one of each."""
        chosen = (self._outcome(self.list.summaries[row]) for row in self.list.selected_rows())
        return [
            each.content for each in chosen if isinstance(each, Found) and isinstance(each.content, Combatant)
        ]

    def _show_buttons(self) -> None:
        current, recruits = self._current, self._recruits()
        count = len(recruits) * self.copies.value()
        kept = len(self._source.items) - sum(isinstance(each, LeftOut) for each in self._outcomes)
        is_storing = self._is_read and self.progress.is_busy
        self.mend.setEnabled(
            isinstance(current, Found) and isinstance(current.content, Combatant) and not is_storing
        )
        self.copies.setEnabled(bool(recruits))
        self.to_encounter.setEnabled(bool(recruits) and not is_storing)
        self.to_library.setEnabled(kept > 0 and not is_storing)
        has_short_name = count == 1 and len(recruits[0].name) <= _LONGEST_NAME
        who = widgets.caption(recruits[0].name) if has_short_name else "it" if count == 1 else f"{count:,}"
        adding = f"Start a new &fight with {who}" if self._is_foreign else f"Add {who} to the &encounter"
        self.to_encounter.setText(adding if recruits else "Add to the encounter")
        self.to_library.setText(f"Add {f'all {kept:,} ' * (kept > 1)}to the &library")
        leaves_a_fight = self._is_foreign and self._session.document is not None
        for_library = self._for_library or leaves_a_fight or not recruits
        (self.to_library if for_library else self.to_encounter).setDefault(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (self.search.hasFocus() and self.list.take_arrow(event)):
            super().keyPressEvent(event)

    # What is done

    def _leave_for(self, task: Callable[[], object]) -> None:
        self.reject()
        task()

    def _mend(self) -> None:
        from tracker.ui.stat_text.dialog import StatTextDialog

        summary, found, game = self.list.summary, self._current, self._source.game
        assert summary and isinstance(found, Found) and isinstance(found.content, Combatant)

        def apply(edited: Sequence[Combatant]) -> None:
            if len(edited) > 1:
                raise Refusal(f"This text is for one combatant, but {edited[1].name[:40]} starts another.")
            mended = found._replace(content=edited[0], unread=tuple(by_hand_in(edited[0])))
            self._outcomes[summary.id] = mended
            self._summaries[summary.id] = self._summary(summary.id, _state(mended), edited[0].name)
            self._mended.add(summary.id)
            self._refresh()

        text = f"{write_combatant(game, found.content)}\n"
        widgets.pop_up(StatTextDialog(self, game, f"{found.content.name} as text", text, {"Apply": apply}))

    def _add(self) -> None:
        if len(recruits := self._recruits()) * self.copies.value() > MAX_COMBATANTS:
            raise Refusal(f"An encounter holds at most {MAX_COMBATANTS:,} combatants.")
        self._bring_in([each for each in recruits for _ in range(self.copies.value())])
        self.accept()

    def _store(self) -> None:
        """Nothing is written until the last is sorted, so Cancel leaves the library as it was."""
        source, merge = self._source, Merge(self._session.library, imported=True)
        left_out = [each.name for each in self._outcomes if isinstance(each, LeftOut)]

        def sorting() -> Iterator[None]:
            for place, each in enumerate(self._outcomes):
                if isinstance(each, Found):
                    try:  # What the GM has mended is the GM's own.
                        merge.sort(
                            entry_of(source.game, each, "" if place in self._mended else source.format)
                        )
                    except Refusal:
                        left_out.append(each.content.name)
                yield

        def finish() -> None:
            self._once_read = None
            self.accept()
            remarks = [f"It is the library of {source.game.name}."] * self._is_foreign
            remarks += [f"Left out {_named(left_out)}."] * bool(left_out)
            conclude(self._owner, self._session, merge, " ".join(remarks))

        self.progress.run("Storing", sorting(), len(self._outcomes), finish)
