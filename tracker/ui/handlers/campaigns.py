"""The GM's campaigns: beginning one, going between them, and taking one to another laptop."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tracker.errors import Refusal
from tracker.model.encounter import Encounter
from tracker.rules.game import Game
from tracker.ui import widgets
from tracker.ui.commands import Handlers
from tracker.ui.handlers.file_dialogs import FileDialogs
from tracker.ui.handlers.filing import Filing
from tracker.ui.handlers.handler import Handler
from tracker.ui.session import Session
from tracker.words import listed

if TYPE_CHECKING:
    from tracker.storage.campaign_file import Whole

_SUFFIX = ".campaign"
_CAMPAIGNS = f"Campaigns (*{_SUFFIX})"


def _is_the_same(game: Game, other: Game) -> bool:
    return (game.id, game.own_name) == (other.id, other.own_name)


class Campaigns(Handler):
    def __init__(
        self,
        session: Session,
        parent: QWidget,
        files: FileDialogs,
        filing: Filing,
        *,
        key: Callable[[str], str],
    ) -> None:
        super().__init__(session)
        self.parent = parent
        self.files = files
        self.filing = filing
        self.key = key
        filing.other_files[_SUFFIX] = self.import_from

    def commands(self) -> Handlers:
        return {
            "campaigns": self.campaigns,
            "new_campaign": self.new,
            "join_campaign": self.join,
            "export_campaign": self.export,
            "close_campaign": partial(self.filing.leaving, self._close),
        }

    def open(self, folder: str) -> None:
        self.filing.leaving(partial(self.filing.open_campaign, folder))

    def _close(self) -> None:
        self.session.take_up(None)
        self.session.say("")
        self.filing.show_welcome()

    # Beginning

    def new(self) -> None:
        from tracker.ui.dialogs.campaign_forms import new_campaign_dialog

        games, now = [*self.session.games.values(), *self.session.setups.all()], self.encounter.game
        if not (alike := [each for each in games if _is_the_same(each, now)]):
            games.append(now)
        new_campaign_dialog(self.parent, games, alike[0] if alike else now, self._beginnings, self._begin)

    def _beginnings(self, game: Game) -> dict[str, str]:
        found, here = {}, self.encounter
        if self.session.document and _is_the_same(game, here.game):
            if here.combatants and not self.session.campaign:
                found["fight"] = f"{here.title}, with its party and house rules"
            if any(each.side == "party" for each in here.combatants):
                found["party"] = f"Only the party and house rules of {here.title}"
        if kept := self.session.library.party(game):
            found["kept"] = f"The kept party: {listed(kept)}"
        return found | {"nobody": "Nobody yet"}

    def _begin(self, name: str, game: Game, beginning: str) -> None:
        from tracker.storage.campaign_store import new_campaign

        source = self.encounter
        if beginning in ("kept", "nobody"):
            kept = self.session.library.party(game) if beginning == "kept" else []
            members = tuple(replace(each, id=who, side="party") for who, each in enumerate(kept, start=1))
            source = replace(Encounter.new(game), combatants=members)
        self._add(new_campaign(name, source, as_first_fight=beginning == "fight"), f"{name} has begun.")

    def _add(self, whole: "Whole", message: str) -> None:
        folder = self.session.campaigns.add(whole)

        def go_there() -> None:
            self.filing.open_campaign(folder)
            self.session.say(f"{message} {self.key('fights')} lists its fights, and prepares more.")

        self.filing.leaving(go_there)

    def join(self) -> None:
        from tracker.ui.dialogs.picker import Picker

        encounter, stored = self.encounter, self.session.stored_campaigns()
        if not (
            lines := {each.folder: each.campaign.name for each in stored if each.game == encounter.game.name}
        ):
            self.new()
            return

        def add_to(folder: str) -> None:
            campaign = self.session.campaigns.open(folder)
            try:
                campaign.add(encounter)
            except Refusal:
                campaign.close()
                raise
            self.session.take_up(campaign.document, campaign)
            self.session.say(f"A copy of {encounter.title} is now a fight of {campaign.name}.")

        def chosen(folder: str) -> None:
            self.filing.leaving(partial(add_to, folder))

        about = "Whoever has a member's name is that member. Others on the party's side are guests."
        widgets.pop_up(Picker(self.parent, "Add to a campaign", about, lines, chosen, ok="Add"))

    # The list

    def campaigns(self) -> None:
        from tracker.ui.dialogs.campaign_list import CampaignList

        listing = CampaignList(
            self.parent,
            self.session,
            open_=self.open,
            new=self.new,
            open_file=partial(self.files.choose_file, "Open a campaign", _CAMPAIGNS, self.import_from),
            set_removed=self._set_removed,
        )
        listing.finished.connect(lambda: self.session.document or self.filing.show_welcome())
        widgets.pop_up(listing)

    def _set_removed(self, folder: str, *, removed: bool) -> None:
        if self.session.campaign and self.session.campaign.folder_name == folder:
            self.session.campaign.check_written()
            self._close()
        self.session.campaigns.set_removed(folder, removed=removed)

    # As a file

    def export(self) -> None:
        from tracker.storage import campaign_file

        if (campaign := self.session.campaign) is None:
            raise Refusal("No campaign is open.")

        def write(path: Path) -> None:
            campaign_file.save(campaign.whole(), path)
            self.session.say(f"Wrote {path.name}. File → Open takes it up on another laptop.")

        self.files.choose_file("Export the campaign", _CAMPAIGNS, write, save_as=campaign.name + _SUFFIX)

    def import_from(self, path: Path) -> None:
        from tracker.storage import campaign_file
        from tracker.storage.campaign_store import as_a_copy
        from tracker.ui.dialogs.campaign_list import progress_of

        whole = campaign_file.load(path, self.session.games)
        stored, message = self.session.stored_campaigns(), f"{whole.campaign.name} is among your campaigns."
        if not (mine := next((each for each in stored if each.campaign.id == whole.campaign.id), None)):
            self._add(whole, message)
            return

        def replace_mine() -> None:
            self._set_removed(mine.folder, removed=True)
            self._add(whole, f"{message} The one that you had is kept among the removed.")

        text = (
            f"You have {mine.campaign.name} already.\n\nYours: {progress_of(mine.campaign)}\n"
            f"In {path.name}: {progress_of(whole.campaign)}\n\n"
            "If you replace yours, it is kept among the removed campaigns."
        )
        both = partial(self._add, as_a_copy(whole), "You now have both.")
        answers = {
            "Keep both": partial(self.files.telling_why, "Open", both),
            "Replace mine": partial(self.filing.leaving, replace_mine),
            "Cancel": None,
        }
        widgets.ask(self.parent, "The same campaign", text, answers)
