"""The list of a campaign's fights."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QWidget

from tracker.model.campaign import BETWEEN_FIGHTS, Listing
from tracker.storage.open_campaign import OpenCampaign
from tracker.ui.dialogs.campaign_forms import name_dialog
from tracker.ui.dialogs.managed_list import ManagedList, Task
from tracker.ui.session import Session
from tracker.words import listed

_STAGES = {"prepared": "prepared", "running": "not finished", "over": "played"}


class FightList(ManagedList):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        campaign: OpenCampaign,
        *,
        go_to: Callable[[int], None],
        new: Callable[[], None],
        add_file: Callable[[], None],
    ) -> None:
        self._session, self._open = session, campaign
        tasks = [
            Task("New…", "Ctrl+N", lambda _: new(), lambda _: True, closes=True),
            Task("From a file…", "Ctrl+O", lambda _: add_file(), lambda _: True, closes=True),
            Task("Rename…", "Ctrl+E", self._rename, self._is_a_fight),
            Task("Earlier", "Alt+Up", partial(self._move, by=-1), self._is_a_fight),
            Task("Later", "Alt+Down", partial(self._move, by=1), self._is_a_fight),
            Task("Remove", "Backspace", partial(self._set_removed, removed=True), self._is_a_fight),
            Task("Restore", "Ctrl+Z", partial(self._set_removed, removed=False), self._is_removed),
        ]
        about = "A prepared fight gets the party as it is now. A played one opens as you left it."
        main = Task("Open", "", go_to, lambda key: key is not None and not self._is_removed(key), closes=True)
        super().__init__(parent, f"Fights: {campaign.name}", about, self._read, tasks, main)
        self.choose(campaign.campaign.open)

    def _read(self) -> dict[int, str]:
        listings = sorted(self._open.campaign.encounters, key=lambda each: each.removed)
        return {each.key: self._line(each) for each in listings}

    def _line(self, listing: Listing) -> str:
        if listing.key == BETWEEN_FIGHTS:
            states, about = [], listed(self._open.party.combatants) or "The party has no members yet"
        else:
            states = ["removed" if listing.removed else _STAGES[listing.stage]]
            about = listing.about or "No foes yet"
        states += ["open now"] * (listing.key == self._open.key)
        return f"{' · '.join([listing.title, *states])}\n    {about}"

    def _is_removed(self, key: int | None) -> bool:
        return key is not None and self._open.campaign[key].removed

    def _is_a_fight(self, key: int | None) -> bool:
        return key not in (None, BETWEEN_FIGHTS) and not self._is_removed(key)

    def _rename(self, key: int) -> None:
        def rename(title: str) -> None:
            with self._session.changing_campaign() as campaign:
                campaign.rename_fight(key, title)
            self.refresh()

        name_dialog(self, "Rename the fight", self._open.campaign[key].title, rename, "Rename")

    def _move(self, key: int, by: Literal[-1, 1]) -> None:
        with self._session.changing_campaign() as campaign:
            campaign.move_fight(key, by)

    def _set_removed(self, key: int, *, removed: bool) -> None:
        with self._session.changing_campaign() as campaign:
            campaign.set_removed(key, removed=removed)
