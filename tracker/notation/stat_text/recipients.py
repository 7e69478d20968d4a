"""When a step must say whom it falls on, because the usual target is unlikely to be the one meant."""

from itertools import pairwise
from typing import NamedTuple

from tracker.model.events import BEARERS_OWN
from tracker.notation.stat_text.tokens import Line
from tracker.rules.ability import Ability, Option
from tracker.rules.game import REGENERATION
from tracker.rules.modifier import TAKE_NO_AMOUNT, Modifier
from tracker.rules.vocabulary import Damage, Effect, Event, Give, Heal, Points, Save, Step, Temporary


class Target(NamedTuple):
    """Whom a list of steps falls on, unless a step says otherwise."""

    words: str
    may_be_helped: bool = False
    is_friend: bool = False
    is_attacker: bool = False
    has_dropped: bool = False
    in_trigger: bool = False


ANYONE = Target("the target", may_be_helped=True)
ENEMY = Target("an enemy")
_FRIEND = Target("a friend", may_be_helped=True, is_friend=True)
_ATTACKER = Target("the attacker", is_attacker=True)


def target_of(thing: Ability | Option) -> Target:
    if isinstance(thing, Option):
        return ENEMY if thing.on == "attack" else _ATTACKER
    return _FRIEND if thing.is_friendly else ENEMY if thing.targets == "enemy" else ANYONE


def target_after(event: Event) -> Target:
    if event in BEARERS_OWN:
        return ANYONE
    if event == "ally_critically_hits":
        return ENEMY._replace(in_trigger=True)
    if event in ("kills", "ally_drops"):
        return Target("the one who dropped", has_dropped=True, in_trigger=True)
    attacking = event in ("attacks", "hits", "critically_hits", "misses")
    return (ENEMY if attacking else _ATTACKER)._replace(in_trigger=True)


def target_on_failure(save: Save, outer: Target) -> Target:
    """Whoever fails is the subject of what follows, so “or loses 1 AP” is plain even in a trigger."""
    return outer._replace(in_trigger=False) if save.to == "target" and not save.by_user else ANYONE


_WORSE_WHEN_HIGHER = ("attacks_against", "defenses_against", "damage_taken", "cost", "delay")
_NEVER_A_BONUS = (
    *("no_turn", "must_attack", "ignores", "damage_percent", "damage_type"),
    *("max_hp_percent", "critical_against", "double_damage", "no_healing"),
)


def _is_a_bonus(modifier: Modifier) -> bool:
    if modifier.on in _NEVER_A_BONUS:
        return False
    if modifier.on in TAKE_NO_AMOUNT:
        return True
    signs = {modifier.amount > 0} if modifier.amount else set()
    if modifier.dice:
        signs.add(not str(modifier.dice).startswith("-"))
    if modifier.edge != "none":
        signs.add(modifier.edge == "advantage")
    if modifier.levels or modifier.result != "rolled":
        signs.add(modifier.levels > 0 or modifier.result == "success")
    return modifier.limit is None and signs == {modifier.on not in _WORSE_WHEN_HIGHER}


def _only_helps(effect: Effect) -> bool:
    if effect.persistent or effect.triggers:
        return False
    return all(map(_is_a_bonus, effect.modifiers)) if effect.modifiers else effect.is_like(REGENERATION)


def must_name_recipient(step: Step, target: Target) -> bool:
    if step.to != "target" or target.may_be_helped:
        return False
    if isinstance(step, Points):
        return step.amount > 0 or target.in_trigger
    if isinstance(step, Give):
        return target.has_dropped or _only_helps(step.effect)
    return isinstance(step, Heal | Temporary)


class ReadStep(NamedTuple):
    """A step and its tokens. Those of a save stop at its “or”."""

    step: Step
    first: int
    end: int
    names_recipient: bool
    after_save: bool = False

    def check(self, line: Line, target: Target) -> None:
        step, place = self.step, (self.first, self.end)
        target = target._replace(in_trigger=False) if self.after_save else target
        words = _outside_brackets(line, *place)
        if ("the", "attacker") in pairwise(words) and not target.is_attacker:
            raise line.fault("nobody is attacking it here", "Write “itself” or “the target”.", *place)
        if target.is_friend and isinstance(step, Damage) and not step.type and "damage" not in words:
            hint = "Write “heals 2d6”, or “2d6 damage” if that is meant."
            raise line.fault("this would damage a friend", hint, *place)
        if self.names_recipient:
            return
        if must_name_recipient(step, target) or (target.in_trigger and words[0] == "takes"):
            hint = "End it with “to itself”, or with “to the target” if that is meant."
            if target == ENEMY:
                hint += " An ability for a friend says “self” or “ally”."
            raise line.fault(f"this would fall on {target.words}", hint, *place)


def _outside_brackets(line: Line, first: int, end: int) -> list[str]:
    depth, words = 0, []
    for token in line.tokens[first:end]:
        depth += (token.key == "(") - (token.key == ")")
        if not depth:
            words.append(token.key)
    return words
