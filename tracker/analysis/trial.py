"""One use of an ability on a draft that is thrown away, and what it does to one combatant."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tracker.model import interpreter
from tracker.model.draft import Draft
from tracker.model.encounter import Encounter
from tracker.model.plans import Plan
from tracker.rules import points
from tracker.rules.attack import Outcome
from tracker.rules.combatant import Combatant
from tracker.rules.referee import REACTION, Offer, Referee
from tracker.rules.vocabulary import Effect


class Question(NamedTuple):
    """What would this plan do to `whom`?"""

    encounter: Encounter
    plan: Plan
    whom: int
    chosen: Mapping[str, str] = {}
    """The GM's choices for it, by name."""


class Record(NamedTuple):
    """What has happened to it so far that its state does not show."""

    damage: int = 0
    healing: int = 0
    saves: frozenset[tuple[str, bool]] = frozenset()


class Result(NamedTuple):
    outcome: Outcome | None
    critical: bool
    record: Record
    temporary: int
    dropped: bool
    effects: frozenset[Effect]


class Trial(Referee):
    """It listens and chooses. A subclass rolls."""

    draft: Draft
    record: Record

    def __init__(self, question: Question) -> None:
        self.question = question
        self._before = question.encounter[question.whom]

    def run(self) -> Result:
        encounter, plan, whom, _ = self.question
        self.draft, self.record, self.used = Draft(encounter, self), Record(), ()
        strikes = interpreter.use(self.draft, plan)
        interpreter.settle(self.draft)
        verdict, before, after = strikes[0].verdict if strikes else None, self._before, self.draft[whom]
        return Result(
            verdict.outcome if verdict else None,
            bool(verdict and verdict.critical),
            self.record,
            max(0, after.temp_hp - before.temp_hp),
            encounter.game.is_down(after) and not encounter.game.is_down(before),
            self._gained(after) if after.effects is not before.effects else frozenset(),
        )

    def _gained(self, after: Combatant) -> frozenset[Effect]:
        """Not one that it had and has used, nor those by which the tracker keeps count."""
        had = [replace(each, uses=None, targets=()) for each in self._before.effects]
        counting = (
            self.question.encounter.game.sustaining,
            points.not_ready(self.question.plan.ability.name),
        )
        return frozenset(
            replace(each, timer=None, source=None, mark=None, location="", save_tried=False, abilities=())
            for each in after.effects
            if each.name not in counting and replace(each, uses=None, targets=()) not in had
        )

    def annotate(self, **details: object) -> None:
        if details.get("target") == self.question.whom:
            damage, healing, record = details.get("damage", 0), details.get("healing", 0), self.record
            assert isinstance(damage, int) and isinstance(healing, int)
            self.record = Record(record.damage + damage, record.healing + healing, record.saves)

    def saved(self, who: int, skill: str, success: bool) -> None:
        if who == self.question.whom:
            self.record = self.record._replace(saves=self.record.saves | {(skill, success)})

    def choose(self, name: str, label: str, offers: Sequence[Offer], suggested: Offer) -> Offer:
        """Against any later attack it reacts as chosen only while it can pay."""
        key = self.question.chosen.get(name) if self.target == self.question.whom else None
        chosen = next((offer for offer in offers if offer.key == key), suggested) if key else suggested
        if name == REACTION and self.path and chosen is not suggested and chosen.cost:
            game, defender = self.draft.game, self.draft[self.question.whom]
            left = points.left(game, defender, game.attack_types[0].reaction_points)
            return suggested if chosen.cost > left or game.is_down(defender) else chosen
        return chosen
