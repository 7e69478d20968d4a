"""Where the campaign stands, and the ways on from here. It gives its room to a fight that is running."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from tracker.model.encounter import Encounter
from tracker.ui import commands, theme, widgets
from tracker.ui.attack.captions import cut_short
from tracker.ui.session import Session
from tracker.words import listed

if TYPE_CHECKING:
    from tracker.storage.open_campaign import OpenCampaign

_BUTTONS = {
    "take_party": "Take the party from here…",
    "bring_party": "Bring the party here",
    "bring_back": "Bring back",
    "rest_short": "Short rest",
    "rest_long": "Long rest",
    "between_fights": "Between fights",
    "fights": "Fights…",
    "next_fight": "Next fight",
}


def _why_nothing_lasts(campaign: "OpenCampaign") -> str:
    if busy := campaign.campaign.unfinished:
        where = f"The party is in the middle of {cut_short(busy.title)}"
    elif campaign.has_been_fought:
        where = "The party has moved on since this fight"
    else:
        where = "This is the party as it was earlier"
    return f"⚠ {where}, so changes to it or to the house rules here do not carry on."


def _who_is_apart(here: Encounter) -> str:
    groups = {
        "Sitting out": [each for each in here.benched if here.is_member(each.id) and not each.dead],
        "Dead": [each for each in here.benched if here.is_member(each.id) and each.dead],
        "Left the party": [each for each in here.benched if not here.is_member(each.id)],
        "Guests": [each for each in here.combatants if each.side == "party" and each.id in here.guests],
    }
    return " · ".join(f"{what}: {listed(who)}" for what, who in groups.items() if who)


def _offered(campaign: "OpenCampaign") -> set[str]:
    here = campaign.document.encounter
    offered = {"fights", "next_fight"} | (set() if campaign.is_between_fights else {"between_fights"})
    if not campaign.has_the_party:
        return offered | {"take_party" if campaign.has_been_fought else "bring_party"}
    if here.round:
        offered = set()
    elif campaign.is_between_fights or here.opening:
        offered |= {"rest_short", "rest_long"}
    return offered | ({"bring_back"} if here.benched else set())


def _way_on(campaign: "OpenCampaign") -> str:
    if busy := campaign.campaign.unfinished:
        return f"Back to {cut_short(busy.title)}"
    following = campaign.campaign.next_fight
    return f"Next: {cut_short(following.title)}" if following else "New fight…"


class CampaignBar(QWidget):
    def __init__(self, session: Session, run: Callable[[str], None]) -> None:
        super().__init__()
        self._session = session
        self.name = widgets.label(bold=True)
        self.note = widgets.OneLine(role=theme.MUTED)
        self.warning = widgets.label(role=theme.ALARM, bold=True, wrap=True)
        self.buttons = {name: widgets.button(text, partial(run, name)) for name, text in _BUTTONS.items()}
        for name, button in self.buttons.items():
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Each is a command, and the list keeps the keys.
            button.setAccessibleName(_BUTTONS[name])
        self._line = widgets.row(self.name, self.note, *self.buttons.values(), grow=self.note)
        self.setLayout(widgets.column(self._line, self.warning))
        self.setMinimumWidth(300)  # Otherwise large text widens the window past the screen.

    def refresh(self) -> None:
        campaign = self._session.campaign
        offered = _offered(campaign) if campaign else set()
        self.setVisible(bool(offered))
        if not (campaign and offered):
            return
        self.name.setText(cut_short(campaign.name))
        self.note.setText(_who_is_apart(self._session.encounter))
        self.note.setToolTip(widgets.tip(self.note.text()))
        widgets.show_text(self.warning, "" if campaign.has_the_party else _why_nothing_lasts(campaign))
        keys = commands.bindings(self._session.settings.keys)
        for name, button in self.buttons.items():
            button.setVisible(name in offered)
            button.setToolTip(widgets.tip(f"{commands.COMMANDS[name].name}  {commands.native(keys[name])}"))
        self._fit()

    def _fit(self) -> None:
        """As room runs short, the next fight and the campaign lose their names."""
        if campaign := self._session.campaign:
            way_on = self.buttons["next_fight"]
            way_on.setText(widgets.caption(_way_on(campaign)))
            parts = [self.name, *(each for each in self.buttons.values() if not each.isHidden())]
            fits = sum(each.sizeHint().width() + self._line.spacing() for each in parts) <= self.width()
            self.name.setVisible(fits)
            if not fits:
                way_on.setText(_BUTTONS["next_fight"])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
