"""How two states of a campaign's party differ, in words."""

from msgspec.structs import replace

from tracker.model.party import Party
from tracker.rules import hitpoints, points
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game


def _state(game: Game, member: Combatant) -> list[str]:
    health = "dead" if member.dead else hitpoints.in_figures(member)
    pools = [f"{pool.short} {pool.left}" for pool in points.shown(game, member)]
    return [member.name, health, *pools, *(each.name for each in member.effects)]


def _only_in(state: list[str], other: list[str]) -> str:
    return ", ".join(each for each in state if each not in other) or "none"


def _change(game: Game, now: Combatant | None, then: Combatant) -> str:
    if now is None:
        return f"{then}: has left the party, and would return"
    before, after = _state(game, now), _state(game, then)
    if sorted(before) == sorted(after):
        return f"{now}: other stats, abilities or notes"
    return f"{now}: {_only_in(before, after)} → {_only_in(after, before)}"


def what_would_change(game: Game, now: Party, then: Party) -> dict[str, str]:
    """By member, if it became as it was `then`. The ability that it used last is not worth a line."""
    return {
        who: _change(game, now.get(who), each)
        for who, each in then.items()
        if who not in now or now[who] != replace(each, last_attack=now[who].last_attack)
    }
