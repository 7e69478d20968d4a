"""This user's campaigns, each in a folder of its own."""

import secrets
import shutil
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.games.catalogue import Games
from tracker.model import party
from tracker.model.campaign import BETWEEN_FIGHTS, Campaign, listing_of
from tracker.model.encounter import Encounter
from tracker.schema.fields import MAX_NAME, Name
from tracker.schema.plain import from_plain
from tracker.storage import disk
from tracker.storage.campaign_file import Whole
from tracker.storage.campaign_folder import INDEX, CampaignFolder, read_index
from tracker.storage.open_campaign import OpenCampaign

_COPY = " (copy)"


class Stored(NamedTuple):
    folder: str
    campaign: Campaign
    game: str


def new_campaign(name: str, source: Encounter, *, as_first_fight: bool = False) -> Whole:
    """Its game, party and house rules are those of `source`."""
    source = party.enrolled(party.on_its_own(source))
    members = party.only_the_party(source)
    contents = {BETWEEN_FIGHTS: replace(members, title="Between fights")}
    if as_first_fight:
        contents[1] = source
    campaign = Campaign(
        id=secrets.token_hex(8),
        name=from_plain(name, Name),
        encounters=tuple(listing_of(key, each) for key, each in contents.items()),
        open=max(contents),
        holder=max(contents),
    )
    return Whole(campaign, members, contents)


def as_a_copy(whole: Whole) -> Whole:
    """A campaign of its own, which no later file of the original is taken for."""
    name = whole.campaign.name[: MAX_NAME - len(_COPY)] + _COPY
    return whole._replace(campaign=replace(whole.campaign, id=secrets.token_hex(8), name=name))


class CampaignStore:
    def __init__(self, folder: Path, games: Games, notice: Callable[[str], object]) -> None:
        self._folder, self._games, self._notice = folder, games, notice

    def all(self) -> list[Stored]:
        """The latest played first. One that cannot be read is reported, and left alone."""
        found = []
        for index in self._indexes():
            try:
                file = read_index(index.parent)
                found.append(Stored(index.parent.name, file.campaign, file.game))
            except Refusal as refusal:
                self._notice(f"The campaign in {index.parent} cannot be read, and is left alone: {refusal}.")
        return sorted(found, key=lambda each: -each.campaign.touched)

    def _indexes(self) -> list[Path]:
        with suppress(OSError):
            return list(self._folder.glob(f"*/{INDEX}"))
        return []

    def _locked(self, folder: str) -> CampaignFolder:
        try:
            if not folder.isalnum() or not disk.exists(self._folder / folder / INDEX):
                raise Refusal("it is no longer there")
            read_index(self._folder / folder)  # First, so that a later release's is not touched.
            return CampaignFolder(self._folder / folder, self._games)
        except Refusal as refusal:
            raise Refusal(f"Cannot open the campaign: {refusal}.") from None

    def open(self, folder: str) -> OpenCampaign:
        locked = self._locked(folder)
        try:
            return OpenCampaign(locked, self._notice)
        except Refusal as refusal:
            locked.close()
            raise Refusal(f"Cannot open the campaign: {str(refusal).rstrip('.')}.") from None

    def add(self, whole: Whole) -> str:
        """Returns its folder. The index is written last, so a kill leaves all of a campaign or none."""
        path = self._folder / secrets.token_hex(8)
        try:
            with closing(CampaignFolder(path, self._games)) as folder:
                for key, encounter in whole.contents.items():
                    folder.begin(key, encounter).close()
                folder.write(replace(whole.campaign, removed=False), whole.party)
        except Refusal:
            shutil.rmtree(path, ignore_errors=True)
            raise
        return path.name

    def set_removed(self, folder: str, *, removed: bool) -> None:
        self._amend(folder, removed=removed)

    def _amend(self, folder: str, **fields: object) -> None:
        with closing(self._locked(folder)) as locked:
            campaign, members = locked.read()
            locked.write(replace(campaign, **fields), members)

    def rename(self, folder: str, name: str) -> None:
        self._amend(folder, name=from_plain(name, Name))

    def delete(self, folder: str) -> None:
        with closing(self._locked(folder)) as locked:
            try:
                (locked.path / INDEX).unlink()
            except OSError as error:
                raise Refusal(f"Cannot delete the campaign: {disk.why(error)}.") from None
        shutil.rmtree(locked.path, ignore_errors=True)
