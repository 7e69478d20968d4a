"""Opening and saving."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from tracker.errors import Refusal
from tracker.model.encounter import Encounter
from tracker.rules.game import Game
from tracker.storage import encounter_file
from tracker.storage.document import ChangedOnDisk, Document, same_file
from tracker.storage.encounter_file import SUFFIX, sample_path
from tracker.storage.journal_store import Paused
from tracker.storage.versions import Version
from tracker.ui import widgets
from tracker.ui.commands import Handlers
from tracker.ui.handlers.file_dialogs import ENCOUNTERS, FileDialogs
from tracker.ui.handlers.handler import Handler
from tracker.ui.session import Session

_RECENT_FILES = 10
_OPENED = "Encounters, campaigns and games (*.encounter *.campaign *.game)"


def _when(moment: float) -> str:
    return time.strftime("%d %b %Y, %H:%M:%S", time.localtime(moment))


class Filing(Handler):
    def __init__(
        self,
        session: Session,
        parent: QWidget,
        files: FileDialogs,
        *,
        key: Callable[[str], str],
        refused_edit: Callable[[], str],
        show_welcome: Callable[[], None],
        close_window: Callable[[], object],
        run: Callable[[str], None],
    ) -> None:
        super().__init__(session)
        self.parent = parent
        self.files = files
        self.key = key
        self.refused_edit = refused_edit
        self.show_welcome = show_welcome
        self.close_window = close_window
        self.run = run
        self._dropping_work = False
        self.other_files: dict[str, Callable[[Path], object]] = {}
        """By suffix: what else Open takes, and what opens it."""

    def commands(self) -> Handlers:
        return {
            "quit": self.quit,
            "new": self.new,
            "open_sample": self.open_sample,
            "open": self.open,
            "recent_fights": self.recent_fights,
            "earlier_versions": self.earlier_versions,
            "save": self.save,
            "save_as": self.save_as,
        }

    @property
    def _document(self) -> Document:
        if self.session.document is None:
            raise Refusal("No encounter is open.")
        return self.session.document

    def start_up(self, file: Path | None) -> None:
        if self.session.settings_file.notice:
            self.session.noticed.emit(self.session.settings_file.notice)
        self.files.telling_why("Open", partial(self.open_path, file) if file else self._carry_on)
        if self.session.document is None:
            self.show_welcome()

    def _carry_on(self) -> None:
        if folder := self.session.settings.campaign:
            try:
                self.open_campaign(folder)
            except Refusal as refusal:
                self.session.noticed.emit(str(refusal))
        elif document := self.session.journals.resume_latest():
            self._take_up(document, resumed=True)

    def open_campaign(self, folder: str) -> None:
        campaign = self.session.campaign
        if campaign is None or campaign.folder_name != folder:
            campaign = self.session.campaigns.open(folder)
            self.session.take_up(campaign.document, campaign)
        self.session.say(f"{campaign.name} is as you left it. {self.key('fights')} lists its fights.")

    def _take_up(self, document: Document, *, resumed: bool = False) -> None:
        left, campaign = self.session.document, self.session.campaign
        self.session.take_up(document)
        encounter = document.encounter
        if resumed:
            message = f"Restored {encounter.title} as you left it: {encounter.clock().lower()}."
        elif encounter.combatants and not encounter.round:
            message = f"{self.key('start')} rolls any missing initiative and starts the fight."
        else:
            message = f"Opened {encounter.title}."
        if campaign:
            message += f" {self.key('campaigns')} leads back to {campaign.name}."
        elif left and left.unsaved and not left.trouble:
            message += f" The fight you left is kept: {self.key('recent_fights')} leads back to it."
        self.session.say(message)
        self._note_file()
        self.session.journals.tidy(document)
        if document.path and document.file_news:
            self._offer_file(document.path, gone=document.file_news == "gone")

    def _offer_file(self, path: Path, *, gone: bool) -> None:
        if gone:
            text = f"{path} is gone, or cannot be read. The fight is here as you left it, and is not saved."
            other: dict[str, Callable[[], object]] = {"Save it again…": self.save_as}
        else:
            text = (
                f"{path.name} has changed on disk since this fight was open. "
                "Whichever you choose, the fight as you left it is kept among the recent fights."
            )
            afresh = partial(self.leaving, partial(self._open_path, path, afresh=True))
            other = {"Open the file as it is now": afresh}
        heading = "The file is gone" if gone else "The file has changed"
        widgets.ask(self.parent, heading, text, {**other, "Carry on as I left it": None})

    def _note_file(self) -> None:
        path = str(self._document.path or "")
        recent = tuple(dict.fromkeys([path, *self.session.settings.recent_files]))[:_RECENT_FILES]
        if path and path.isprintable() and recent != self.session.settings.recent_files:
            self.session.remember(recent_files=recent)

    def leaving(self, then: Callable[[], object]) -> None:
        """Unsaved work normally waits in the journal. Only if that is failing would it be dropped."""
        go_on = partial(self.files.telling_why, "Open", then)
        if self._work_is_at_risk():
            text = f"{self.encounter.title} is not saved, and the recovery journal cannot keep it."
            widgets.ask(
                self.parent,
                "Unsaved work",
                text,
                {"Save": partial(self.save, go_on), "Drop it": go_on, "Cancel": None},
            )
        else:
            go_on()

    def _work_is_at_risk(self) -> bool:
        if document := self.session.document:
            document.secure()
        return bool(document and document.unsaved and document.trouble)

    def may_quit(self) -> bool:
        def leave() -> None:
            self._dropping_work = True
            self.close_window()

        if self._dropping_work:
            return True
        if fault := self.refused_edit():
            answers = {"Quit without it": partial(self.leaving, leave), "Go back": None}
            widgets.ask(
                self.parent, "An edit is not kept", f"What you typed has not been kept. {fault}", answers
            )
        elif self._work_is_at_risk():
            self.leaving(leave)
        else:
            return True
        return False

    def quit(self) -> None:
        self.close_window()

    # Opening

    def new(self, then: Callable[[], object] = lambda: None) -> None:
        from tracker.ui.dialogs.picker import Picker

        games = {game: game.name for game in (*self.session.games.values(), *self.session.setups.all())}
        campaign = self.session.campaign
        in_campaign = {None: f"A fight in {campaign.name}"} if campaign else {}
        picker = Picker(
            self.parent,
            "New encounter",
            "In the campaign, or on its own in which game?" if campaign else "Which game?",
            {**in_campaign, **games},
            lambda game: self.begin_empty(game, then) if game else self.run("new_fight"),
            ok="Begin",
        )
        now = self.encounter.game
        alike = [
            row for row, game in enumerate(games) if game.id == now.id and game.own_name in ("", now.own_name)
        ]
        picker.list.setCurrentRow(0 if campaign else alike[-1])
        widgets.pop_up(picker)

    def begin_empty(self, game: Game, then: Callable[[], object] = lambda: None) -> None:
        def begin() -> None:
            self._take_up(self.session.journals.begin(Encounter.new(game)))
            sets = "the game's stats, conditions and initiative" if game.scores_field else "its house rules"
            self.session.say(f"A new encounter. {self.key('options')} names it and sets {sets}.")
            then()

        self.leaving(begin)

    def open_sample(self) -> None:
        from tracker.ui.dialogs.picker import Picker

        games = {game: game.name for game in self.session.games.values() if sample_path(game).exists()}
        widgets.pop_up(
            Picker(self.parent, "Open a sample", "Which game?", games, self.begin_sample, ok="Open")
        )

    def begin_sample(self, game: Game) -> None:
        # With no file of its own, so that Save asks for one and the sample stays as it is.
        self.leaving(
            lambda: self._take_up(self.session.journals.begin(encounter_file.load(sample_path(game))))
        )

    def open(self) -> None:
        self.files.choose_file("Open", _OPENED, self.open_path)

    def open_path(self, path: Path) -> None:
        if opener := self.other_files.get(path.suffix.lower()):
            self.files.telling_why("Open", partial(opener, path))
            return
        afresh = partial(self.leaving, partial(self._open_path, path, afresh=True))
        document = self.session.document
        if document and document.path and document.unsaved and same_file(document.path, path):
            self._offer_unsaved(path, "is open, with changes that are not saved", lambda: None, afresh)
        else:
            self.leaving(partial(self._open_path, path))

    def _open_path(self, path: Path, *, afresh: bool = False) -> None:
        opened = self.session.journals.open_file(path, afresh=afresh)
        if isinstance(opened, Paused):
            self._offer_unsaved(
                path,
                f"has unsaved work from {_when(opened.header.touched)} ({opened.header.clock.lower()})",
                partial(self.files.telling_why, "Open", partial(self._resume, opened)),
                partial(self.files.telling_why, "Open", partial(self._open_path, path, afresh=True)),
            )
        else:
            self._take_up(opened)

    def _offer_unsaved(
        self, path: Path, state: str, resume: Callable[[], None], afresh: Callable[[], None]
    ) -> None:
        text = f"{path.name} {state}. Whichever you choose, the unsaved work is kept among the recent fights."
        answers = {"Carry on with the unsaved work": resume, "Open the saved file": afresh, "Cancel": None}
        widgets.ask(self.parent, "Unsaved work", text, answers)

    def _resume(self, paused: Paused) -> None:
        self._take_up(self.session.journals.resume(paused), resumed=True)

    def fill_recent_menu(self, menu: QMenu) -> None:
        menu.clear()
        for name in self.session.settings.recent_files:
            menu.addAction(widgets.caption(name), partial(self.open_path, Path(name)))
        if menu.isEmpty():
            menu.addAction("No files yet").setEnabled(False)

    def recent_fights(self) -> None:
        from tracker.ui.dialogs.picker import Picker

        lines = {}
        for paused in self.session.journals.paused():
            header = paused.header
            where = " · ".join(
                filter(None, ("UNSAVED" if header.unsaved else "", str(header.file or "no file")))
            )
            lines[paused] = f"{header.title} · {header.clock} · {_when(header.touched)}\n    {where}"
        if not lines:
            raise Refusal("There are no other recent fights.")
        picker = Picker(
            self.parent,
            "Recent and unsaved fights",
            "Each comes back as you left it, with its undo.",
            lines,
            lambda paused: self.leaving(partial(self._resume, paused)),
            ok="Carry on",
        )

        def discard() -> None:
            self.files.telling_why("Discard", lambda: picker.remove(self.session.journals.discard))

        text = "Its unsaved work and its undo will be gone for good. Its file, if it has one, is not touched."
        picker.add_button(
            "&Discard…",
            lambda: widgets.ask(picker, "Discard this fight?", text, {"Discard": discard, "Keep": None}),
        )
        widgets.pop_up(picker)

    def earlier_versions(self) -> None:
        from tracker.ui.dialogs.picker import Picker

        path, journals = self._document.path, self.session.journals
        if path is None or not (versions := journals.versions.of(path)):
            raise Refusal("This encounter has not been saved here yet, so it has no earlier versions.")
        lines = {
            each: _when(each.saved_at) + ("  (the last save)" if each is versions[0] else "")
            for each in versions
        }

        def restore(version: Version) -> None:
            self.leaving(lambda: self._take_up(journals.open_version(path, version)))

        about = f"A version opens as unsaved work. {path.name} changes only when you save."
        widgets.pop_up(Picker(self.parent, "Restore an earlier version", about, lines, restore, ok="Restore"))

    # Saving

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        if self.session.campaign and not self._work_is_at_risk():
            self.session.say("A campaign is saved as you play. Campaign → Export writes it as one file.")
            then()
        elif self._document.path:
            self._save_to(self._document.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        name = self._document.path.name if self._document.path else self.encounter.title + SUFFIX
        write = self._save_a_copy if self.session.campaign else self._save_to
        self.files.choose_file("Save As", ENCOUNTERS, lambda path: write(path, then), save_as=name)

    def _save_a_copy(self, path: Path, then: Callable[[], object]) -> None:
        from tracker.model.party import on_its_own

        encounter_file.save(on_its_own(self.encounter), path)
        self.session.say(f"Wrote {path.name}: a copy of this encounter, which is in no campaign.")
        then()

    def _save_to(self, path: Path, then: Callable[[], object], *, overwrite: bool = False) -> None:
        elsewhere = {"Save As…": partial(self.save_as, then)}
        try:
            warning = self._document.save(path, self.session.journals.versions, overwrite=overwrite)
        except ChangedOnDisk as change:
            anyway = {"Overwrite it": partial(self._save_to, path, then, overwrite=True)}
            widgets.ask(
                self.parent, "The file has changed", str(change), {**elsewhere, **anyway, "Cancel": None}
            )
        except Refusal as refusal:
            text = f"{refusal}\n\nThe file is as it was, and your work is still open."
            widgets.ask(self.parent, "Not saved", text, {**elsewhere, "Cancel": None})
        else:
            self.session.changed.emit()
            if fault := self.refused_edit():
                self.session.refuse(
                    f"What you typed is not kept. {fault} The rest is in {path.name}. {warning}".strip()
                )
            else:
                self.session.say(f"Saved {path}. {warning}".strip())
            self._note_file()
            then()
