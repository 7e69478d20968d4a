"""The manual's page on file formats says what the types do."""

import json
import re
from typing import get_args

from tracker.games.catalogue import GAMES
from tracker.model.campaign import Listing
from tracker.model.encounter import EncounterData, Fought, Waiting
from tracker.resources import MANUAL
from tracker.rules.ability import Action, Option
from tracker.rules.modifier import Modifier
from tracker.rules.resource import Cost, Resource
from tracker.rules.vocabulary import Effect, Step, Trigger
from tracker.schema.plain import from_plain
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.library_entry import LibraryEntry, read_file

PAGE = (MANUAL / "file-format.md").read_text("utf-8")


def test_its_examples_can_be_read(tmp_path):
    ability, library = re.findall(r"(?s)```json\n(.*?)```", PAGE)
    assert from_plain(json.loads(ability), Action).steps[1].effect.modifiers[0].amount == 4
    (tmp_path / "library.json").write_text(library)
    assert [each.name for each in read_file(tmp_path / "library.json", GAMES).entries] == ["Oakhide"]


def test_it_names_every_field_of_the_blocks_that_all_games_share():
    blocks = (EncounterData, Waiting, LibraryEntry, Action, Option, Effect, Modifier, Trigger, Cost, Resource)
    blocks += (CampaignFile, Listing, Fought)
    fields = {name for block in (*blocks, *get_args(Step)) for name in block.__struct_encode_fields__}
    assert fields - set(re.findall(r"`(\w+)`", PAGE)) == set()
