"""A referee that runs the rules of an attack only for dice that it has not seen.

The rules of one attack are a function of their dice. So each run of them is kept as a path in a tree, whose
forks are its rolls, and the next attack like it only throws the dice and follows. The same seed gives the
same fight with or without this, which a test checks.
"""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Sequence
from random import Random
from typing import Any, TypeVar

from tracker.analysis.branching import graded
from tracker.analysis.random_referee import RandomReferee
from tracker.dice.notation import Dice
from tracker.dice.rolling import Roll
from tracker.model import plans
from tracker.model.draft import Draft
from tracker.model.plans import Plan
from tracker.rules.attack import Attack, Bout
from tracker.rules.combatant import Combatant
from tracker.rules.makeup import makeup
from tracker.rules.referee import REACTION, Grade, Offer, Referee
from tracker.rules.resolution import Overrule, Strike, resolve

T = TypeVar("T")
_MOST_BOUTS = 20_000
_UNSEEN = object()


class _Fork:
    __slots__ = ("bonus", "dice", "firsts", "ways")

    def __init__(self, dice: Dice, bonus: int, grade: Grade | None) -> None:
        self.dice, self.bonus = dice, bonus
        self.firsts = [first for first, _ in graded(dice, bonus, grade)] if grade else None
        """The least total of each run of totals that have one grade."""
        self.ways: dict[int, Any] = {}
        """What each run, or else each total, leads to: another fork or a result."""


class Memory:
    """Of one forecast, for all its fights."""

    def __init__(self) -> None:
        self.bouts: dict[Hashable, tuple[Bout, dict[Hashable, Any] | None]] = {}
        """Each with the trees of its rules, or None if it cannot be remembered."""
        self.choices: dict[Hashable, Any] = {}
        """What a combatant can afford, by its points and what it means to do."""

    def __reduce__(self) -> tuple[type["Memory"], tuple[()]]:
        """Its keys are ids, which mean nothing in a worker."""
        return Memory, ()


class _Recorder(Referee):
    """It gives the totals that were thrown already, then throws more, and adds their forks to the tree."""

    def __init__(
        self, referee: "RememberingReferee", thrown: list[int], trees: dict[Any, Any], key: Hashable
    ) -> None:
        self._referee, self._thrown = referee, thrown[::-1]
        self.ways, self.way = trees, key
        """Where what comes next belongs."""
        self.is_repeatable = True

    def roll(self, name: str, label: str, dice: Dice, by: Combatant, bonus: int = 0) -> Roll:
        return self._throw(dice, bonus, None)

    def check(self, name: str, label: str, dice: Dice, by: Combatant, grade: Grade, bonus: int = 0) -> Roll:
        return self._throw(dice, bonus, grade)

    def _throw(self, dice: Dice, bonus: int, grade: Grade | None) -> Roll:
        if not dice.terms:
            return Roll(dice, bonus, dice.flat + bonus)
        if (fork := self.ways.get(self.way)) is None:
            fork = self.ways[self.way] = _Fork(dice, bonus, grade)
        total = self._thrown.pop() if self._thrown else self._referee.total(dice) + bonus
        self.ways, self.way = fork.ways, bisect_right(fork.firsts, total) if fork.firsts else total
        return Roll(dice, bonus, total)

    def choose(self, name: str, label: str, offers: Sequence[Offer], suggested: Offer) -> Offer:
        chosen = self._referee.choose(name, label, offers, suggested)
        # The reaction that is suggested hangs on the defender's points and wounds.
        self.is_repeatable &= name != REACTION or chosen.key == self._referee.reaction()
        return chosen


class RememberingReferee(RandomReferee):
    def __init__(self, random: Random, memory: Memory | None) -> None:
        super().__init__(random)
        self._memory = memory
        self._trees: dict[Hashable, Any] | None = None
        """Of the bout that is being resolved."""
        self._key: Hashable = None
        self.attacks = 0

    def reaction(self) -> str:
        """The key of the answer that the present target will give, if that is settled."""
        return ""

    def strike(
        self,
        draft: Draft,
        plan: Plan,
        user: Combatant,
        attack: Attack,
        defender: Combatant,
        overrule: Overrule,
    ) -> Strike:
        """In place of `plans.strike`."""
        strike = resolve(draft.game, self._bout(draft, plan, user, attack, defender), self, overrule)
        self._trees = None
        self.attacks += 1
        return strike

    def _bout(self, draft: Draft, plan: Plan, user: Combatant, attack: Attack, defender: Combatant) -> Bout:
        game, memory = draft.game, self._memory
        ours, theirs = makeup(game, user).bearing, makeup(game, defender).bearing
        if memory is None or ours is None or theirs is None or self.shared is not None:
            return plans.bout_with(draft, plan, user, attack, defender)
        ticked = plan.ticked and frozenset(plan.ticked.items())
        circumstances = (plan.riposte, ticked or None, self.reaction(), game.is_down(defender))
        key = self._key = (user.id, ours, id(attack), defender.id, theirs, circumstances)
        if (known := memory.bouts.get(key)) is None:
            if len(memory.bouts) > _MOST_BOUTS:
                memory.bouts.clear()
            bout = plans.bout_with(draft, plan, user, attack, defender)
            options = plans.ticked_by(game, user, attack, plan) + plans.ticked_by(
                game, defender, attack, plan, "defense"
            )
            is_steady = all(modifier.is_steady for each in options for modifier in each.option.modifiers)
            known = memory.bouts[key] = bout, {} if is_steady and not attack.is_aimed(bout) else None
        elif known[1] is None:
            return plans.bout_with(draft, plan, user, attack, defender)
        self._trees = known[1]
        return known[0]

    def recall(self, rule: Callable[..., T], *arguments: object) -> T:
        if (trees := self._trees) is None:
            return rule(*arguments, self)
        key, thrown = (rule, *map(id, arguments)), []
        found: Any = trees.get(key, _UNSEEN)
        while type(found) is _Fork:
            total = self.total(found.dice) + found.bonus
            thrown.append(total)
            found = found.ways.get(bisect_right(found.firsts, total) if found.firsts else total, _UNSEEN)
        if found is _UNSEEN:
            recorder = _Recorder(self, thrown, trees, key)
            found = rule(*arguments, recorder)
            recorder.ways[recorder.way] = found
            if not recorder.is_repeatable and self._memory:
                self._memory.bouts[self._key] = self._memory.bouts[self._key][0], None
        result: T = found
        return result

    stage = recall
