"""The list of the GM's campaigns."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from tracker.model.campaign import Campaign
from tracker.storage.campaign_store import Stored
from tracker.ui import widgets
from tracker.ui.dialogs.campaign_forms import name_dialog
from tracker.ui.dialogs.managed_list import ManagedList, Task
from tracker.ui.session import Session
from tracker.words import counted


def progress_of(campaign: Campaign) -> str:
    prepared = sum(each.stage == "prepared" for each in campaign.fights)
    when = time.strftime("%d %b %Y, %H:%M", time.localtime(campaign.touched))
    return f"{counted(len(campaign.fights) - prepared, 'fight')} played, {prepared} prepared · {when}"


class CampaignList(ManagedList):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        *,
        open_: Callable[[str], None],
        new: Callable[[], None],
        open_file: Callable[[], None],
        set_removed: Callable[..., None],
    ) -> None:
        self._session = session
        self._stored: dict[str, Stored] = {}
        tasks = [
            Task("New…", "Ctrl+N", lambda _: new(), lambda _: True, closes=True),
            Task("From a file…", "Ctrl+O", lambda _: open_file(), lambda _: True, closes=True),
            Task("Rename…", "Ctrl+E", self._rename),
            Task("Remove", "Backspace", partial(set_removed, removed=True), self._is_kept),
            Task("Restore", "Ctrl+Z", partial(set_removed, removed=False), self._is_removed),
            Task("Delete for good…", "Ctrl+Backspace", self._delete, self._is_removed),
        ]
        about = "Each comes back as you left it. One that you remove stays at the end until you delete it."
        main = Task("Open", "", open_, self._is_kept, closes=True)
        super().__init__(parent, "Your campaigns", about, self._read, tasks, main)

    def _read(self) -> dict[str, str]:
        stored = sorted(self._session.campaigns.all(), key=lambda each: each.campaign.removed)
        self._stored = {each.folder: each for each in stored}
        lines = {}
        for folder, campaign, game in stored:
            if (open_ := self._session.campaign) and self._is_open(folder):
                campaign = open_.campaign
            state = " · removed" if campaign.removed else " · open now" if self._is_open(folder) else ""
            lines[folder] = f"{campaign.name}{state}\n    {game} · {progress_of(campaign)}"
        return lines

    def _is_open(self, folder: str) -> bool:
        return self._session.campaign is not None and self._session.campaign.folder_name == folder

    def _is_removed(self, folder: str | None) -> bool:
        return folder is not None and self._stored[folder].campaign.removed

    def _is_kept(self, folder: str | None) -> bool:
        return folder is not None and not self._is_removed(folder)

    def _rename(self, folder: str) -> None:
        def rename(name: str) -> None:
            if self._is_open(folder):
                with self._session.changing_campaign() as campaign:
                    campaign.rename(name)
            else:
                self._session.campaigns.rename(folder, name)
            self.refresh()

        name_dialog(self, "Rename the campaign", self._stored[folder].campaign.name, rename, "Rename")

    def _delete(self, folder: str) -> None:
        delete = partial(self.attempt, partial(self._session.campaigns.delete, folder))
        text = f"{self._stored[folder].campaign.name}, its party and all its fights will be gone for good."
        box = widgets.ask(self, "Delete this campaign?", text, {"Delete": delete, "Keep": None})
        box.setDefaultButton(box.findChildren(QPushButton)[-1])
