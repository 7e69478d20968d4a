"""What the GM lets the players' window show, beyond the order, health and conditions."""

from typing import Annotated

from tracker.schema.fields import Block, label


class Shown(Block, kw_only=True, frozen=True):
    points: Annotated[bool, label("The party's points, such as AP, mana and Flow")] = True
    uses: Annotated[bool, label("The uses left of the party's abilities")] = True
    temporary: Annotated[bool, label("The party's temporary hitpoints")] = True
    wounds: Annotated[bool, label("Wounds, injuries and the dying tally")] = True
    timeline: Annotated[bool, label("Who comes when on a timeline, and who is casting")] = True
    balance: Annotated[bool, label("The Tide of Battle")] = True
    result: Annotated[bool, label("The last result")] = True
    portraits: Annotated[bool, label("Portraits")] = True
    timer: Annotated[bool, label("The turn timer, while it is on")] = True


EVERYTHING = Shown()
