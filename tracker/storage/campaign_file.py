"""The `*.campaign` file. A campaign's own folder has the same, without the encounters."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import asdict

from tracker.errors import Refusal, quoted
from tracker.games.catalogue import Games
from tracker.model.campaign import BETWEEN_FIGHTS, Campaign, Key
from tracker.model.encounter import Encounter
from tracker.schema.fields import Name
from tracker.storage import disk, encounter_file, json_file

FORMAT = "combat-tracker-campaign"


class CampaignFile(Campaign, kw_only=True, frozen=True):
    """Each encounter in it is a whole encounter file, and is checked and migrated as one."""

    format: Literal["combat-tracker-campaign"]
    version: int
    game: Name
    party: msgspec.Raw
    contents: dict[Key, msgspec.Raw] = {}

    @property
    def campaign(self) -> Campaign:
        return Campaign(**{name: getattr(self, name) for name in Campaign.__struct_fields__})


class Whole(NamedTuple):
    campaign: Campaign
    party: Encounter
    contents: Mapping[int, Encounter]


def encode(whole: Whole) -> bytes:
    contents = {key: msgspec.Raw(encounter_file.encode(each)) for key, each in whole.contents.items()}
    rest = {"party": msgspec.Raw(encounter_file.encode(whole.party)), "contents": contents}
    head = json_file.header(FORMAT) | {"game": whole.party.game.name}
    return json_file.encode(head | asdict(whole.campaign) | rest, indent=True)


def outline(data: bytes) -> CampaignFile:
    """With no encounter decoded yet."""
    data = json_file.as_utf8(data)
    json_file.check_header(data, FORMAT, "a Combat Tracker campaign")
    file = json_file.decode(data, CampaignFile)
    keys = {each.key for each in file.encounters}
    if len(keys) < len(file.encounters):
        raise Refusal("two of `encounters` have the same `key`")
    if BETWEEN_FIGHTS not in keys or file[BETWEEN_FIGHTS].removed:
        raise Refusal(f"`encounters` lacks the one between fights, whose `key` is {BETWEEN_FIGHTS}")
    for field in ("open", "holder", "last_fight"):
        if getattr(file, field) not in keys:
            raise Refusal(f"`{field}` is not the `key` of any of `encounters`")
    return file


def _encounter(data: msgspec.Raw, what: str, games: Games) -> Encounter:
    try:
        return encounter_file.decode(bytes(data), games)
    except Refusal as refusal:
        raise Refusal(f"in {what}, {refusal}") from None


def party_of(file: CampaignFile, games: Games) -> Encounter:
    return _encounter(file.party, "`party`", games)


def decode(data: bytes, games: Games) -> Whole:
    file = outline(data)
    campaign, party, contents = file.campaign, party_of(file, games), {}
    if strays := file.contents.keys() - {each.key for each in file.encounters}:
        raise Refusal(f"`contents` has {min(strays)}, which is not the `key` of any of `encounters`")
    for each in file.encounters:
        if each.key not in file.contents:
            raise Refusal(f"`contents` lacks {quoted(each.title)}")
        encounter = contents[each.key] = _encounter(file.contents[each.key], quoted(each.title), games)
        if encounter.game.id != party.game.id:
            raise Refusal(f"{quoted(each.title)} is for {encounter.game.name}, and the party is not")
        campaign = campaign.showing(each.key, encounter)
    if campaign[BETWEEN_FIGHTS].stage != "prepared":
        raise Refusal("a fight has been started in the encounter between fights")
    return Whole(campaign, party, contents)


def load(path: Path, games: Games) -> Whole:
    try:
        return decode(disk.read_bytes(path, json_file.MAX_BYTES), games)
    except Refusal as refusal:
        raise Refusal(f"Cannot open {path.name or path}: {refusal}.") from None


def save(whole: Whole, path: Path) -> None:
    data, game = encode(whole), whole.party.game
    try:
        if len(data) > json_file.MAX_BYTES:
            raise Refusal(f"it is larger than {json_file.MAX_BYTES // disk.MEGABYTE} MB")
        decode(data, {game.id: game})
    except Refusal as refusal:
        raise Refusal(f"Cannot save {path.name}, because it could not be opened again: {refusal}.") from None
    disk.write_safely(path, data)
