"""A campaign that is played without a window."""

from random import Random

from tests.model.test_party import heroes
from tracker.games.catalogue import GAMES
from tracker.model import lifecycle, party, roster
from tracker.model.actions import perform
from tracker.model.logging_referee import LoggingReferee
from tracker.notation import shorthand
from tracker.storage.campaign_store import CampaignStore, new_campaign

FORD, CAVE = 1, 2


def store_in(folder, notices=None):
    def unexpected(notice):
        raise AssertionError(notice)

    return CampaignStore(folder / "campaigns", GAMES, unexpected if notices is None else notices.append)


def do(campaign, action, *arguments, **named):
    referee = LoggingReferee(Random(1))
    after = perform(campaign.document.encounter, lambda draft: action(draft, *arguments, **named), referee)
    campaign.document.record("Step", campaign.with_its_members(after))


def find(campaign, name):
    return next(each for each in campaign.document.encounter.combatants if each.name == name)


def say(campaign, name, words):
    do(campaign, shorthand.command_for(campaign.document.encounter, [find(campaign, name)], words).action)


def fight(campaign, name, words):
    do(campaign, lifecycle.start)
    say(campaign, name, words)
    do(campaign, lifecycle.finish)


def hitpoints(campaign):
    return {each.name: each.hp for each in party.party_in(campaign.party).values()}


def begin(store, system="ettes"):
    """A and B, at 20 hitpoints, are about to fight C at the ford. An ogre waits in the cave."""
    campaign = store.open(store.add(new_campaign("Saga", heroes(system).encounter, as_first_fight=True)))
    campaign.rename_fight(FORD, "Ford")
    campaign.add(campaign.blank("Cave"))
    do(campaign, roster.add, [GAMES[system].recruit("Ogre", 30)])
    campaign.go_to(FORD)
    return campaign
