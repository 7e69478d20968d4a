"""How two states of a campaign's party differ, in words."""

from tracker.model.party import Party
from tracker.rules import hitpoints, points
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game


def _state(game: Game, member: Combatant) -> str:
    spent = [f"{pool.short} {pool.left}" for pool in points.pools(game, member) if pool.left != pool.maximum]
    health = "dead" if member.dead else hitpoints.in_figures(member)
    return ", ".join([health, *spent, *(each.name for each in member.effects)])


def _change(game: Game, now: Combatant | None, then: Combatant) -> str:
    if now is None:
        return f"{then}: not in the party now, and would return at {_state(game, then)}"
    name = now.name if now.name == then.name else f"{now} (here {then})"
    before, after = _state(game, now), _state(game, then)
    return f"{name}: {before} → {after}" if before != after else f"{name}: {after}, with other differences"


def what_would_change(game: Game, now: Party, then: Party) -> dict[str, str]:
    """By member, if it became as it was `then`."""
    return {who: _change(game, now.get(who), each) for who, each in then.items() if now.get(who) != each}
