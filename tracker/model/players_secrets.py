"""The fight as it would be without what is kept from the players."""

from random import Random

from msgspec.structs import replace

from tracker.model import roster, turns
from tracker.model.draft import Draft
from tracker.model.encounter import Encounter
from tracker.model.logging_referee import LoggingReferee
from tracker.rules import points
from tracker.rules.combatant import Combatant
from tracker.rules.vocabulary import SURPRISED


def past_hidden_turns(encounter: Encounter) -> Encounter:
    """During a hidden turn: the fight as it would stand without the hidden, short of any new roll."""
    active = encounter.find(encounter.active)
    if not (active and active.hidden):
        return encounter
    referee = LoggingReferee(Random(0), declared="ask", asks_for=lambda _: True)
    draft = Draft(encounter, referee)
    roster.remove(draft, [each.id for each in encounter.combatants if each.hidden])
    draft.sustainers.clear()  # What the hidden sustain on others is there to be seen.
    turns.advance_without_dice(draft)
    return replace(draft.snapshot(), log=encounter.log.extended(referee.entries))


def without_secrets(encounter: Encounter) -> Encounter:
    """So that no figure that is worked out from it can owe anything to what is hidden."""
    seen = {each.id: _as_known(each) for each in encounter.combatants if not each.hidden}
    if 0 < encounter.round <= 2 and encounter.ambush_is_unseen:
        seen = {who: _unsurprised(encounter, each) for who, each in seen.items()}
    hidden = [roster.departure(encounter.game, each) for each in encounter.combatants if each.hidden]
    return replace(
        encounter,
        combatants=tuple(seen.values()),
        departed=(*encounter.departed, *hidden),
        waiting=tuple(each for each in encounter.waiting if each.who in seen),
    )


def _as_known(combatant: Combatant) -> Combatant:
    """One of the party without its secret effects and traits, but for those that time its own abilities."""
    if combatant.side != "party" or not any(each.secret for each in (*combatant.effects, *combatant.traits)):
        return combatant
    waits = {points.not_ready(each.name) for each in combatant.abilities}
    return replace(
        combatant,
        effects=tuple(each for each in combatant.effects if not each.secret or each.name in waits),
        traits=tuple(each for each in combatant.traits if not each.secret),
    )


def _unsurprised(encounter: Encounter, combatant: Combatant) -> Combatant:
    """The surprised have no points until their first turn, which would tell of an unseen ambush."""
    if combatant.mid_turn or combatant.due != encounter.order.first_due(combatant, 2):
        return combatant
    effects = tuple(each for each in combatant.effects if each.name != SURPRISED)
    return points.refill(encounter.game, replace(combatant, effects=effects), "turn", "round")
