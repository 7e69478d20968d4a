"""Every way in which an ability can go, with equal states merged between its steps."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import astuple

from tracker.analysis.branching import Branches, Explorer, as_branches
from tracker.analysis.trial import Question, Result, Trial
from tracker.analysis.work import Budget
from tracker.dice.notation import Dice
from tracker.dice.rolling import Roll
from tracker.rules.combatant import Combatant

Item = TypeVar("Item")
Carried = TypeVar("Carried", bound=Hashable)


class _State:
    """A trial in mid-ability. Two are equal if nothing that is still to come can tell them apart."""

    __slots__ = ("_combatants", "_hash", "_key", "_rest")

    def __init__(self, trial: "ExactTrial") -> None:
        draft = trial.draft
        self._combatants = dict(draft.combatants)
        self._rest = (draft.waiting, draft.rest, draft.steps_taken, trial.path, trial.target)
        changes = [
            _changes(each, old)
            for each in draft.combatants.values()
            if each is not (old := trial.opening[each.id])
        ]
        self._key = (
            trial.record,
            trial.used,
            tuple(draft.firings),
            frozenset(draft.sustainers),
            frozenset(changes),
        )
        self._hash = hash(self._key)

    def restore(self, trial: "ExactTrial") -> None:
        draft = trial.draft
        draft.combatants = dict(self._combatants)
        draft.waiting, draft.rest, draft.steps_taken, trial.path, trial.target = self._rest
        trial.record, trial.used, firings, sustainers, _ = self._key
        draft.firings.clear()
        draft.firings.extend(firings)
        draft.sustainers = set(sustainers)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _State) and self._key == other._key


def _changes(new: Combatant, old: Combatant) -> Hashable:
    """Only what differs, because a whole stat block is slow to hash, and its dicts cannot be."""
    return new.id, *[
        (place, frozenset(value.items()) if isinstance(value, dict) else value)
        for place, (value, was) in enumerate(zip(astuple(new), astuple(old), strict=True))
        if value is not was and value != was
    ]


class ExactTrial(Trial, Explorer):
    def __init__(self, question: Question, budget: Budget) -> None:
        Trial.__init__(self, question)
        Explorer.__init__(self, budget, question.chosen)
        self.opening = {each.id: each for each in question.encounter.combatants}
        self._cost_of_a_run = 5 + len(self.opening) // 20

    def results(self) -> dict[Result, Fraction]:
        return self.chances(self.run, self._cost_of_a_run)

    def roll(self, name: str, label: str, dice: Dice, by: Combatant, bonus: int = 0) -> Roll:
        if self.path is None:  # What a wound calls for, such as an Injury Check, decides none of the odds.
            return Roll(dice, bonus, dice.maximum + bonus)
        return super().roll(name, label, dice, by, bonus)

    def fold(
        self, step: Callable[[Carried, Item], Carried | None], items: Sequence[Item], carried: Carried
    ) -> None:
        if len(items) < 2:
            super().fold(step, items, carried)
        else:
            self.fork(partial(self._endings, step, items, carried)).restore(self)

    def _endings(
        self, step: Callable[[Any, Item], Hashable], items: Sequence[Item], first: object
    ) -> Branches:
        def take(state: _State, carried: object, item: Item, is_last: bool) -> tuple[_State, Hashable]:
            state.restore(self)
            passed_on = step(carried, item)
            return _State(self), None if is_last else passed_on

        going: dict[tuple[_State, object], Fraction] = {(_State(self), first): Fraction(1)}
        ended: dict[_State, Fraction] = {}
        for number, item in enumerate(items, start=1):
            starts, going, left = going, {}, self.budget.left
            for done, ((state, carried), chance) in enumerate(starts.items(), start=1):
                rule = partial(take, state, carried, item, number == len(items))
                for (after, passed_on), share in self.chances(rule, self._cost_of_a_run).items():
                    if passed_on is None:
                        ended[after] = ended.get(after, 0) + chance * share
                    else:
                        going[after, passed_on] = going.get((after, passed_on), 0) + chance * share
                if done > 2:  # Enough to judge the rest by.
                    self.budget.expect((left - self.budget.left) * (len(starts) - done) // done)
        return as_branches(ended)
