"""An attack from the first roll to the damage, in the stages that every game shares."""

from msgspec import Struct

from tracker.rules.attack import Bout, Damage, Outcome, Ruling, Strike, Verdict
from tracker.rules.game import Game
from tracker.rules.hitpoints import place_healed, place_struck
from tracker.rules.referee import Offer, Referee


class Unanswered(Exception):
    """A referee has no answer yet. Its owner gets one and runs the rules again from the start."""


class Overrule(Struct, frozen=True):
    """The GM's last word on one target."""

    ruling: Ruling | None = None
    amount: int | None = None


AS_ROLLED = Overrule()
_BY_THE_RULES = Offer("", "Rolled")
_WORST_WOUND = Offer("", "The worst wound")


def resolve(game: Game, bout: Bout, referee: Referee, overrule: Overrule = AS_ROLLED) -> Strike:
    if overrule.ruling is None:
        verdict = game.contest(bout, referee)
    else:
        verdict = _overruled(game, bout, overrule.ruling, referee)
    amount, location = 0, ""
    if bout.defender.locations and (verdict.landed or verdict.blow is not None or overrule.amount):
        location = locate(bout, referee)
    if overrule.amount is not None:
        amount = overrule.amount
        referee.note("The GM sets the amount to {}.", amount)
    elif verdict.blow is not None:
        amount = suffered(game, bout, game.damage(bout, verdict.blow, referee), location, referee)
    return Strike(bout, verdict, amount, location, overrule is not AS_ROLLED and overrule != AS_ROLLED)


def locate(bout: Bout, referee: Referee) -> str:
    target, healing = bout.defender, bout.attack.is_healing
    usual = _WORST_WOUND if healing else _BY_THE_RULES
    offers = [usual, *[Offer(place.name, place.name) for place in target.locations]]
    chosen = referee.choose("aim", "Location", offers, usual).key
    return place_healed(target, chosen) if healing else place_struck(target, chosen, bout.attacker, referee)


def suffered(game: Game, bout: Bout, damage: Damage, location: str, referee: Referee) -> int:
    """Each type meets the target's protection on its own, and none goes below 0."""
    total = 0
    for kind, amount in damage:
        if amount > 0 and not bout.attack.is_healing:
            amount = game.protect(bout.defender, kind, amount, location, referee)
        if amount > 0:
            total += amount
    return total


def _overruled(game: Game, bout: Bout, ruling: Ruling, referee: Referee) -> Verdict:
    try:
        rolled: Verdict | None = game.contest(bout, referee)
    except Unanswered:
        rolled = None  # The GM need not roll for what is already decided.
    referee.note("The GM rules it a {}.", ruling)
    outcome: Outcome = "hit" if ruling == "critical" else ruling
    blow = game.blow_for(bout, ruling, rolled)
    return Verdict(outcome, blow, ruling == "critical", reaction_cost=rolled.reaction_cost if rolled else 0)
