"""Within a campaign: going from fight to fight, and who is in the party."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from tracker.errors import Refusal
from tracker.storage import disk, encounter_file
from tracker.ui import widgets
from tracker.ui.commands import Handlers
from tracker.ui.handlers.file_dialogs import ENCOUNTERS, FileDialogs
from tracker.ui.handlers.handler import RowHandler
from tracker.ui.panels.order_list import OrderList
from tracker.ui.session import Session

if TYPE_CHECKING:
    from tracker.storage.open_campaign import OpenCampaign


class Campaigning(RowHandler):
    def __init__(
        self,
        session: Session,
        parent: QWidget,
        order: OrderList,
        files: FileDialogs,
        *,
        key: Callable[[str], str],
    ) -> None:
        super().__init__(session, order)
        self.parent = parent
        self.files = files
        self.key = key

    def commands(self) -> Handlers:
        return {
            "fights": self.fights,
            "new_fight": self.new_fight,
            "next_fight": self.next_fight,
            "between_fights": self.between_fights,
            "sit_out": self.sit_out,
            "bring_back": self.bring_back,
            "membership": self.membership,
            "bring_party": self.bring_party,
            "take_party": self.take_party,
            "recap": self.recap,
        }

    @property
    def _open(self) -> "OpenCampaign":
        if self.session.campaign is None:
            raise Refusal("No campaign is open.")
        return self.session.campaign

    # From fight to fight

    def fights(self) -> None:
        from tracker.ui.dialogs.fight_list import FightList

        listing = FightList(
            self.parent,
            self.session,
            self._open,
            go_to=lambda key: self.files.telling_why("Open", partial(self._go_to, key)),
            new=self.new_fight,
            add_file=partial(self.files.choose_file, "Add a saved encounter", ENCOUNTERS, self._add_file),
        )
        widgets.pop_up(listing)

    def _go_to(self, key: int) -> None:
        with self.session.changing_campaign() as campaign:
            campaign.go_to(key)
        self._say_where()

    def _say_where(self) -> None:
        if self._open.is_between_fights:
            advice = (
                f"Heal, rest and edit the party here. {self.key('next_fight')} goes on to the next fight."
            )
        elif self._open.has_been_fought:
            advice = f"Opened {self.encounter.title}."
        else:
            advice = f"{self.key('start')} starts the fight. {self.key('sit_out')} has a member sit it out."
        self.session.say(advice)

    def between_fights(self) -> None:
        from tracker.model.campaign import BETWEEN_FIGHTS

        self._go_to(BETWEEN_FIGHTS)

    def next_fight(self) -> None:
        if self._open.has_the_party and self.encounter.round:
            raise Refusal(f"This fight is not over. {self.key('finish')} ends it.")
        if listing := self._open.campaign.unfinished or self._open.campaign.next_fight:
            self._go_to(listing.key)
        else:
            self.new_fight()

    def new_fight(self) -> None:
        from tracker.ui.dialogs.campaign_forms import name_dialog

        def prepare(title: str) -> None:
            with self.session.changing_campaign() as campaign:
                campaign.add(campaign.blank(title))
            self.session.say(
                f"Add the foes: {self.key('library')} from the library, {self.key('add')} by hand."
            )

        name_dialog(
            self.parent, "Prepare a new fight", self._open.campaign.unused_title(), prepare, "Prepare"
        )

    def _add_file(self, path: Path) -> None:
        encounter = encounter_file.load(path, self.session.games)
        with self.session.changing_campaign() as campaign:
            campaign.add(encounter)
        self._say_where()

    def get_ready(self) -> bool:
        """Whether a fight may start now. Between fights, whoever has turned up gets a fight of their own."""
        campaign, here = self.session.campaign, self.encounter
        if campaign is None:
            return True
        if campaign.is_between_fights:
            if all(here.is_member(each.id) for each in here.combatants):
                self.next_fight()
                return False
            with self.session.changing_campaign():
                campaign.add_those_here(campaign.campaign.unused_title())
        if not (campaign.has_the_party or campaign.has_been_fought):
            self.bring_party()
        return True

    # The party

    def sit_out(self) -> None:
        from tracker.model import party

        if self._open.is_between_fights:
            raise Refusal(f"Open the fight first: {self.key('next_fight')} goes on to the next.")
        ids = [each.id for each in self.order.selected(fallen=True)]
        self.session.attempt("Sit out", partial(party.sit_out, ids=ids))

    def bring_back(self) -> None:
        from tracker.model import party
        from tracker.ui.dialogs.picker import Picker

        def bring(who: int) -> None:
            self.session.act("Bring back", partial(party.bring_back, ids=[who]), self.order.select)

        away = {each.id: each.name + " (dead)" * each.dead for each in self.encounter.benched}
        if not away:
            raise Refusal("No member is away.")
        if len(away) == 1:
            bring(*away)
        else:
            widgets.pop_up(Picker(self.parent, "Bring a member back", "Who?", away, bring, ok="Bring back"))

    def membership(self) -> None:
        from tracker.model import party

        ids = [each.id for each in self.selected]
        if self.encounter.is_member(self.current.id):
            self.session.attempt("Make a guest", partial(party.make_guests, ids=ids))
        else:
            self.session.attempt("Make a member", partial(party.make_members, ids=ids))

    def bring_party(self) -> None:
        if self._open.has_the_party:
            raise Refusal("The party is here already.")
        with self.session.changing_campaign() as campaign:
            campaign.bring_the_party()
        self.session.say("The party is here, as it is now.")

    def take_party(self) -> None:
        from tracker.model import party
        from tracker.ui.dialogs.campaign_forms import take_party_dialog
        from tracker.ui.party_words import what_would_change

        if self._open.has_the_party:
            raise Refusal("The party is here already, as it is now.")
        here = self.encounter
        lines = what_would_change(here.game, party.party_in(self._open.party), party.party_in(here))
        if not (lines or here.round):
            raise Refusal("Every member here is as it is now, so there is nothing to take.")

        def take(members: list[str]) -> None:
            with self.session.changing_campaign() as campaign:
                campaign.go_on_from_here() if here.round else campaign.take_from_here(members)
            undo = "" if here.round else f" {self.key('undo')} takes that back."
            self.session.say(f"The party goes on as {here.title} has it.{undo}")

        about = (
            "The party goes on from this fight. These members lose what has happened to them since."
            if here.round
            else "The ticked become as this fight has them, and lose what has happened to them since."
        )
        take_party_dialog(self.parent, about, lines, take, all_=bool(here.round))

    def recap(self) -> None:
        from tracker.exchange.recap_export import as_markdown, as_text
        from tracker.ui.dialogs.recap import RecapDialog

        recap = self._open.recap()

        def write(path: Path) -> None:
            disk.write_safely(
                path, (as_text if path.suffix.lower() == ".txt" else as_markdown)(recap).encode()
            )
            self.session.say(f"Wrote {path.name}.")

        kinds, name = "Markdown (*.md);;Text (*.txt)", f"{recap.name} recap.md"
        export = partial(self.files.choose_file, "Export the recap", kinds, write, save_as=name)
        widgets.pop_up(RecapDialog(self.parent, recap, export))
