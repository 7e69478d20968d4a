"""A campaign that is being played: its open encounter, and taking the party from one to the next.

The party is read from the open encounter while that holds it, so an action writes only its own journal.
A move first writes the journal that it goes to, and then the index, which alone says that it has happened.
"""

import time
from collections.abc import Callable, Collection
from contextlib import closing, suppress
from functools import partial
from random import Random
from typing import Literal

from msgspec.structs import replace

from tracker.errors import Refusal, quoted
from tracker.model import lifecycle, party, recap, roster
from tracker.model.actions import Action, perform
from tracker.model.campaign import BETWEEN_FIGHTS, MAX_ENCOUNTERS, Campaign, listing_of
from tracker.model.encounter import Encounter
from tracker.model.logging_referee import LoggingReferee
from tracker.schema.fields import Name
from tracker.schema.plain import from_plain
from tracker.storage import database, disk
from tracker.storage.campaign_file import Whole
from tracker.storage.campaign_folder import CampaignFolder
from tracker.storage.database import Damaged
from tracker.storage.document import Document


def _after(encounter: Encounter, action: Action) -> Encounter:
    return perform(encounter, action, LoggingReferee(Random()))


def with_party(encounter: Encounter, source: Encounter, key: int) -> Encounter:
    arrive = partial(party.arrive, source=source, to_fight=key != BETWEEN_FIGHTS)
    return _after(encounter, arrive)


def _record(document: Document, label: str, encounter: Encounter) -> None:
    """For a step that the index will rely on."""
    document.record(label, encounter)
    _check_written(document)


def _has_been_fought(document: Document) -> bool:
    """Even if the whole fight has been undone: an arrival would drop the steps that redo has."""
    return bool(document.encounter.opening or document.history.steps[-1].encounter.opening)


def _check_written(document: Document) -> None:
    if document.trouble:
        raise Refusal(f"The campaign cannot be written: {document.trouble}.")


class OpenCampaign:
    def __init__(self, folder: CampaignFolder, notice: Callable[[str], object]) -> None:
        self.folder, self._notice = folder, notice
        self._campaign, self._party = folder.read()
        self.document = self._resume(self._campaign.open)

    @property
    def campaign(self) -> Campaign:
        return self._campaign.showing(self._campaign.open, self.document.encounter)

    @property
    def name(self) -> str:
        return self._campaign.name

    @property
    def key(self) -> int:
        """That of the open encounter."""
        return self._campaign.open

    @property
    def is_between_fights(self) -> bool:
        return self._campaign.open == BETWEEN_FIGHTS

    @property
    def has_the_party(self) -> bool:
        """Whether what is done to the party in the open encounter lasts."""
        return self._campaign.is_held_by(self.document.encounter)

    @property
    def has_been_fought(self) -> bool:
        return _has_been_fought(self.document)

    @property
    def party(self) -> Encounter:
        """The members and the house rules, as they are now."""
        return party.only_the_party(self.document.encounter) if self.has_the_party else self._party

    def with_its_members(self, after: Encounter) -> Encounter:
        return self._campaign.with_its_members(self.document.encounter, after)

    def check_written(self) -> None:
        """Before leaving the open encounter: what its journal has missed is nowhere else."""
        self.document.secure()
        _check_written(self.document)

    @property
    def folder_name(self) -> str:
        return self.folder.path.name

    def close(self) -> None:
        """The journal has everything. The index is written for the list of campaigns."""
        with suppress(Refusal):
            self._write(self.campaign)
        self.document.close()
        self.folder.close()

    def _write(self, campaign: Campaign) -> None:
        members = self.party
        self.folder.write(campaign, members)
        self._campaign, self._party = campaign, members

    def _resume(self, key: int) -> Document:
        title, path = self._campaign[key].title, self.folder.journal_path(key)
        try:
            return self.folder.resume(key)
        except Damaged as damage:
            fate = database.set_aside(path) if disk.exists(path) else ""
            self._notice(
                f"The journal of {quoted(title)} is damaged ({damage}), so it begins again "
                f"with the party as it was last written. {fate}".strip()
            )
        except Refusal as refusal:
            raise Refusal(f"Cannot open {quoted(title)}: {refusal}.") from None
        encounter = with_party(Encounter.new(self._party.game, title), self._party, key)
        return self.folder.begin(key, replace(encounter, arrivals=self._campaign.arrivals))

    # Moving

    def go_to(self, key: int) -> None:
        """The party comes along, except out of a running fight or into one that it has moved on from."""
        if key != self._campaign.open:
            self._move(key, self._resume(key))

    def _move(self, key: int, document: Document) -> None:
        campaign, members = self.campaign, self.party
        if self.has_the_party and self.document.encounter.opening:
            campaign = replace(campaign, last_fight=campaign.open)
        try:
            self.check_written()
            if _has_been_fought(document):
                holds = key == campaign.last_fight and party.has_the_same_party(document.encounter, members)
            else:
                holds = campaign.unfinished is None
                self._bring(document, key, members, to_stay=holds)
            if holds:
                campaign = campaign.held_by(key, document.encounter)
            campaign = campaign.with_listing(listing_of(key, document.encounter))
            self._write(replace(campaign, open=key))
        except Refusal:
            document.close()
            raise
        self.document.close()
        self.document = document

    def _bring(self, document: Document, key: int, members: Encounter, *, to_stay: bool) -> None:
        here = document.encounter
        has_newcomers = to_stay and party.enrolled(here) is not here
        has_the_dead = key != BETWEEN_FIGHTS and any(
            each.dead and here.is_member(each.id) for each in here.combatants
        )
        if has_newcomers or has_the_dead or not party.has_the_same_party(here, members):
            after = with_party(here, members, key)
            _record(document, "Bring the party", party.enrolled(after) if to_stay else after)

    def bring_the_party(self) -> None:
        """To the open encounter, in which no fight is running, even out of one that is."""
        if self.document.encounter.round:
            raise Refusal("This fight is running, so the party cannot be brought into it.")
        if not self.has_the_party:
            self._hold(with_party(self.document.encounter, self._party, self._campaign.open))

    def _hold(self, encounter: Encounter) -> None:
        _record(self.document, "Bring the party", party.enrolled(encounter))
        self._write(self.campaign.held_by(self._campaign.open, encounter))

    def take_from_here(self, members: Collection[str]) -> None:
        """They become as the open encounter has them, in a step between fights that can be undone."""
        if (busy := self.campaign.unfinished) and busy.key != self._campaign.open:
            raise Refusal(f"The party is in the middle of {quoted(busy.title)}. End that fight first.")
        source = self.document.encounter
        chosen = {member: each for member, each in party.party_in(source).items() if member in members}
        self.go_to(BETWEEN_FIGHTS)
        self.bring_the_party()
        before = self.document.encounter
        after = _after(before, partial(party.take, party=chosen, source=source.title))
        if len(after.log) > len(before.log):
            _record(self.document, "Take the party", after)

    def go_on_from_here(self) -> None:
        """The open fight, which is running, is the party's again."""
        key = self._campaign.open
        self.take_from_here(party.party_in(self.document.encounter).keys())
        self.go_to(key)
        if not self.has_the_party:
            self._hold(_after(self.document.encounter, partial(party.go_on, source=self._party)))

    # The list of fights

    def add(self, encounter: Encounter) -> None:
        """One from outside, or a new one. It is opened."""
        members, campaign = self.party, self._campaign
        if (encounter.game.id, encounter.game.own_name) != (members.game.id, members.game.own_name):
            raise Refusal(f"{encounter.title} is for {encounter.game.name}, and {self.name} is not.")
        if len(campaign.encounters) >= MAX_ENCOUNTERS:
            raise Refusal(f"A campaign holds at most {MAX_ENCOUNTERS:,} encounters.")
        taken = {each.key for each in campaign.encounters}
        key = next(key for key in range(MAX_ENCOUNTERS + 1) if key not in taken)
        encounter = party.recognised(encounter, party.party_in(members))
        if not encounter.opening:
            encounter = with_party(encounter, members, key)
        elif not members.combatants:
            encounter = party.enrolled(encounter)
        self._move(key, self.folder.begin(key, encounter))

    def blank(self, title: str) -> Encounter:
        members = self.party
        return replace(Encounter.new(members.game, from_plain(title, Name)), options=members.options)

    def add_those_here(self, title: str) -> None:
        """Whoever is with the party between fights, and is not of it, goes to a fight of their own."""
        here = self.document.encounter
        others = [each for each in here.listed() if not here.is_member(each.id)]
        fight = _after(self.blank(title), partial(roster.add, recruits=others))
        self.add(replace(fight, guests=tuple(each.id for each in fight.combatants if each.side == "party")))
        with closing(self._resume(BETWEEN_FIGHTS)) as between:
            ids = [each.id for each in others]
            between.record("Remove", _after(between.encounter, partial(roster.remove, ids=ids)))

    def rename(self, name: str) -> None:
        self._write(replace(self.campaign, name=from_plain(name, Name)))

    def rename_fight(self, key: int, title: str) -> None:
        document = self.document if key == self._campaign.open else self._resume(key)
        try:
            if title != (before := document.encounter).title:
                rename = partial(lifecycle.set_options, options=before.options, title=title)
                _record(document, "Rename", _after(before, rename))
            self._write(self.campaign.showing(key, document.encounter))
        finally:
            if document is not self.document:
                document.close()

    def move_fight(self, key: int, by: Literal[-1, 1]) -> None:
        self._write(self.campaign.with_moved(key, by))

    def set_removed(self, key: int, *, removed: bool) -> None:
        """Its journal stays, so that it can be restored."""
        if removed and key == self._campaign.open:
            self.go_to(BETWEEN_FIGHTS)
        self._write(self.campaign.with_listing(replace(self._campaign[key], removed=removed)))
        if removed and key == self._campaign.holder and not self.document.encounter.opening:
            self.bring_the_party()

    # As a whole

    def _encounter(self, key: int) -> Encounter:
        return self.document.encounter if key == self._campaign.open else self.folder.encounter(key)

    def whole(self) -> Whole:
        """For another laptop. It has no undo, and no removed fights."""
        campaign, contents = self.campaign, {}
        kept = tuple(each for each in campaign.encounters if not each.removed)
        for each in kept:
            try:
                contents[each.key] = self._encounter(each.key)
            except Refusal as refusal:
                raise Refusal(f"The journal of {quoted(each.title)} cannot be read: {refusal}.") from None
        if campaign.holder not in contents:
            contents[BETWEEN_FIGHTS] = with_party(contents[BETWEEN_FIGHTS], self.party, BETWEEN_FIGHTS)
            campaign = campaign.held_by(BETWEEN_FIGHTS, contents[BETWEEN_FIGHTS])
        last = campaign.last_fight if campaign.last_fight in contents else BETWEEN_FIGHTS
        return Whole(
            replace(campaign, encounters=kept, last_fight=last, removed=False, touched=round(time.time(), 3)),
            self.party,
            contents,
        )

    def recap(self) -> recap.Recap:
        fights, unread = [], []
        for each in self.campaign.fights:
            try:
                fights += recap.fights_in(self._encounter(each.key)) if each.stage != "prepared" else []
            except Refusal:
                unread.append(each.title)
        members = self.party
        careers = recap.careers(fights, party.party_in(members))
        return recap.Recap(self.name, members.game.name, careers, fights, unread)
