"""What the widgets share: the open fight, the settings, and the one door through which changes go."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, Literal

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from tracker.errors import Refusal
from tracker.games.catalogue import Games
from tracker.model.actions import Action, perform
from tracker.model.draft import Draft
from tracker.model.encounter import Encounter
from tracker.model.logging_referee import Answers, LoggingReferee
from tracker.rules.referee import Unanswered
from tracker.storage import disk, folders
from tracker.storage.document import Document
from tracker.storage.journal_store import JournalStore
from tracker.storage.library import Library
from tracker.storage.library_entry import Feature, entry_for
from tracker.storage.settings import Settings, SettingsFile
from tracker.storage.setups import SavedSetups
from tracker.words import listed

if TYPE_CHECKING:
    from tracker.storage.campaign_store import CampaignStore, Stored
    from tracker.storage.open_campaign import OpenCampaign

NOTHING_CHANGED = "Nothing changed."


@dataclass
class Attempt:
    """An action that may need real dice. It is run again from the start as each answer comes."""

    session: "Session"
    label: str
    action: Action
    then: Callable[[Any], object] | None
    answers: Answers
    by_hand: bool
    """Ask for every roll, whoever makes it."""
    run_of_edits: Hashable = None
    """Steps in a row that have the same one, such as the typing of one note, are one step."""
    _result: object = None

    def run(self) -> tuple[Encounter | None, LoggingReferee]:
        """No encounter while a roll is wanting."""
        referee = self.session.referee(self.answers, by_hand=self.by_hand)

        def action(draft: Draft) -> None:
            self._result = self.action(draft)

        try:
            return perform(self.session.encounter, action, referee), referee
        except Unanswered:
            return None, referee

    def conclude(self, encounter: Encounter) -> None:
        changed = self.session.record(self.label, encounter, self.run_of_edits)
        if self.then:
            self.then(self._result)
        if not changed:  # Last, as `then` may have reported an older line of the log.
            self.session.say(NOTHING_CHANGED)


class Session(QObject):
    opened = Signal()
    changed = Signal()
    settings_changed = Signal()
    said = Signal(str, bool)
    """A line for the status bar, and whether it is a refusal."""
    noticed = Signal(str)
    """Something that must stay in sight until it is dismissed."""
    rolls_wanted = Signal(object)
    keeping = Signal(object)
    """An entry for the library, which may have one of that name to ask the GM about."""
    offered = Signal(object)
    """A file or a text that was dropped or pasted on the library's window."""
    library_changed = Signal(object, str)
    """The entries that an import stored, and the words for that."""

    def __init__(self, games: Games, parent: QObject) -> None:
        super().__init__(parent)
        self.games = games
        self.random = Random()
        self.journals = JournalStore(folders.data_folder(), games)
        self.setups = SavedSetups(folders.data_folder() / "games", games)
        self.settings_file = SettingsFile(folders.config_folder() / "settings.json")
        self.document: Document | None = None
        self.campaign: OpenCampaign | None = None
        """While one is open, `document` is its open encounter."""
        self._campaigns_folder = folders.data_folder() / "campaigns"
        self._blank = Encounter.new(next(iter(games.values())))
        self._library: Library | None = None
        self._run: object = None

    @property
    def encounter(self) -> Encounter:
        return self.document.encounter if self.document else self._blank

    @property
    def settings(self) -> Settings:
        return self.settings_file.now

    @property
    def library(self) -> Library:
        if self._library is None:
            self._library = Library(folders.data_folder() / "library.sqlite", self.games, self.noticed.emit)
        return self._library

    @property
    def campaigns(self) -> "CampaignStore":
        from tracker.storage.campaign_store import CampaignStore

        return CampaignStore(self._campaigns_folder, self.games, self.noticed.emit)

    def stored_campaigns(self) -> "list[Stored]":
        """But for the removed. A GM who has never had one does not wait for their modules to load."""
        stored = self.campaigns.all() if disk.exists(self._campaigns_folder) else []
        return [each for each in stored if not each.campaign.removed]

    def keep(self, feature: Feature) -> None:
        """Save it to the library of the open game. The status line tells how that went."""
        self.keeping.emit(entry_for(self.encounter.game, feature))

    def referee(
        self, answers: Answers, declared: Literal["ask", "roll"] | None = None, *, by_hand: bool = False
    ) -> LoggingReferee:
        players_roll = self.settings.players_roll
        return LoggingReferee(
            self.random,
            answers,
            declared=declared,
            asks_for=lambda roller: by_hand or (players_roll and roller.side == "party"),
            library=lambda name: self.library.creature_named(self.encounter.game, name),
        )

    def say(self, text: str) -> None:
        self.said.emit(text, False)

    def refuse(self, refusal: Refusal | str) -> None:
        self.said.emit(str(refusal), True)

    def remember(self, **fields: Any) -> None:
        """Store settings that nothing on screen depends on."""
        try:
            self.settings_file.change(**fields)
        except Refusal as refusal:
            self.refuse(f"The settings hold until you quit. {refusal}")

    def change_settings(self, **fields: Any) -> None:
        if all(getattr(self.settings, name) == value for name, value in fields.items()):
            self.say(NOTHING_CHANGED)
        self.remember(**fields)
        self.settings_changed.emit()

    def take_up(self, document: Document | None, campaign: "OpenCampaign | None" = None) -> None:
        self._close_document()
        self.document, self.campaign = document, campaign
        if (folder := campaign.folder_name if campaign else "") != self.settings.campaign:
            self.remember(campaign=folder)
        self.opened.emit()

    @contextmanager
    def changing_campaign(self) -> "Iterator[OpenCampaign]":
        """Afterwards the window shows the encounter that it has open, even if it was refused half way."""
        if (campaign := self.campaign) is None:
            raise Refusal("No campaign is open.")
        try:
            yield campaign
        finally:
            left, self.document = self.document, campaign.document
            (self.changed if left is self.document else self.opened).emit()

    def attempt(
        self,
        label: str,
        action: Action,
        then: Callable[[Any], object] | None = None,
        answers: Answers | None = None,
        *,
        by_hand: bool = False,
        run_of_edits: Hashable = None,
    ) -> None:
        """One undo step. `then` gets what the action returned. Raises a Refusal if it cannot be done."""
        attempt = Attempt(self, label, action, then, dict(answers or {}), by_hand, run_of_edits)
        encounter, _ = attempt.run()
        if encounter is None:
            self.rolls_wanted.emit(attempt)
        else:
            attempt.conclude(encounter)

    def act(
        self,
        label: str,
        action: Action,
        then: Callable[[Any], object] | None = None,
        answers: Answers | None = None,
    ) -> None:
        """As `attempt`, with a refusal shown in the status bar."""
        try:
            self.attempt(label, action, then, answers)
        except Refusal as refusal:
            self.refuse(refusal)

    def record(self, label: str, encounter: Encounter, run_of_edits: Hashable = None) -> bool:
        """Whether there was anything to record. Every change is logged, so no new line means no change."""
        if not self.document or len(encounter.log) <= len(self.encounter.log):
            return False
        history = self.document.history
        merging = self._run == (run_of_edits, history, history.last_revision) and not history.redo_label
        if merging:  # The log has its line already.
            encounter = replace(encounter, log=self.encounter.log)
        members = self.encounter.members
        if self.campaign:
            encounter = self.campaign.with_its_members(encounter)
        self.document.record(label, encounter, merging=merging)
        self._run = (run_of_edits, history, history.last_revision) if run_of_edits else None
        joined = [each for who in encounter.members if who not in members and (each := encounter.find(who))]
        self.say(f"Now in the campaign's party: {listed(joined[:8])}." if joined else "")
        self.changed.emit()
        return True

    def _close_document(self) -> None:
        if store := self.campaign or self.document:
            store.close()
        self.campaign = None

    def close(self) -> None:
        self._close_document()
        if self._library:
            self._library.close()
        self._library = None
