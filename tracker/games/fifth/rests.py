"""What a rest heals in fifth edition, and its Hit Dice."""

from msgspec.structs import replace

from tracker.dice.notation import Dice, Term
from tracker.games.fifth import dying
from tracker.games.fifth.checks import modifier
from tracker.games.fifth.conditions import EXHAUSTION, FALLS_PRONE
from tracker.games.fifth.points import HIT_DICE
from tracker.games.fifth.stats import Creature, Stats
from tracker.rules import hitpoints, points
from tracker.rules.effective import effective
from tracker.rules.makeup import GameTerms
from tracker.rules.referee import Referee
from tracker.rules.vocabulary import find_effect


def hit_die(stats: Stats, spent: int = 0) -> Dice:
    """The next to be spent, with its CON. The largest go first."""
    assert stats.rest_dice
    sides = sorted(stats.rest_dice.signed_sides, reverse=True)
    return Dice((Term(1, 1, sides[min(max(0, spent), len(sides) - 1)]),), modifier(stats, "CON"))


def rest(game: GameTerms, creature: Creature, referee: Referee, *, long: bool) -> Creature:
    if dying.is_dying(creature):
        referee.announce("|{} is still Dying, so the rest heals nothing. Stabilise it first", creature)
        return creature
    if creature.at_zero:
        creature = hitpoints.healed(creature, 1)
    if prone := find_effect(creature.effects, FALLS_PRONE.effect.name):
        creature = replace(creature, effects=tuple(each for each in creature.effects if each is not prone))
        referee.announce("{} stands up", creature)
    if long:
        return _long_rest(game, creature, referee)
    return _spend_hit_dice(game, creature, referee) if referee.options.hit_dice == "spent" else creature


def _spend_hit_dice(game: GameTerms, creature: Creature, referee: Referee) -> Creature:
    """One at a time, while an average roll would not be wasted."""
    while creature.stats.rest_dice and (pool := points.find(game, creature, HIT_DICE)) and pool.left:
        die = hit_die(effective(game, creature).stats, pool.maximum - pool.left)
        if not 0 < die.average <= creature.max_hp - creature.hp:
            break
        roll = referee.roll("hit_die", "Hit Die", die, creature)
        referee.note("Hit Die: {}.", roll)
        creature = points.with_left(hitpoints.healed(creature, max(0, roll.total)), pool, pool.left - 1)
    return creature


def _long_rest(game: GameTerms, creature: Creature, referee: Referee) -> Creature:
    if pool := points.find(game, creature, HIT_DICE):
        creature = points.with_left(creature, pool, min(pool.maximum, pool.left + max(1, pool.maximum // 2)))
    if (worn := find_effect(creature.effects, EXHAUSTION)) is not None:
        level = (worn.value or 1) - 1
        lessened = [replace(each, value=level) if each is worn else each for each in creature.effects]
        creature = replace(creature, effects=tuple(e for e in lessened if level > 0 or not e.is_like(worn)))
        creature = hitpoints.with_maximum_changed(creature, effective(game, creature).change_in_max_hp)
        referee.announce("{}'s Exhaustion {}", creature, f"falls to {level}" if level > 0 else "ends")
    return hitpoints.healed(creature, creature.max_hp)
