"""The odds of a whole ability against its first target: exact if that is quick, and else an estimate."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import Any

from msgspec.structs import replace

from tracker.analysis.exact_trial import ExactTrial
from tracker.analysis.odds import Odds, OddsOf
from tracker.analysis.random_referee import RandomReferee
from tracker.analysis.trial import Question, Result, Trial
from tracker.analysis.work import Budget, Cancelled
from tracker.dice.distribution import TooLarge
from tracker.errors import Refusal
from tracker.model import plans
from tracker.model.encounter import Encounter
from tracker.model.plans import Plan
from tracker.rules.attack import OUTCOMES, Attack, Bout
from tracker.rules.damage import joins_the_blow
from tracker.rules.game import Game
from tracker.rules.makeup import borne_by, triggers_of
from tracker.rules.referee import REACTION, Offer
from tracker.rules.vocabulary import Damage, Points, Remind, Step, Use, steps_within, with_outcomes

EXACT_WORK = 60_000
"""In the units of a `Budget`, for all of the defender's choices together."""
SAMPLES = 2000
_BETWEEN_ABILITIES = (
    "fight_starts",
    "fight_ends",
    "round_starts",
    "turn_starts",
    "turn_ends",
    "action_starts",
)
_STEPS_A_SAMPLE = 5
"""An ability that takes more is tried fewer times."""


def question_for(encounter: Encounter, plan: Plan, chosen: Mapping[str, str]) -> Question:
    """Before any die or overrule, and after any casting. Only repeats are shared out among the targets."""
    targets = (plan.user.id,) if plan.ability.targets == "self" and plan.user.id else plan.targets
    if not targets:
        raise Refusal("Choose a target.")
    kept = targets if any(map(_repeats, plan.ability.every_step)) else targets[:1]
    return Question(encounter, replace(plan, targets=kept, at_once=True, overrules={}), targets[0], chosen)


def _repeats(step: Step) -> bool:
    return isinstance(step, Use) or any(map(_repeats, steps_within(step)))


def by_reaction(
    question: Question, is_cancelled: Callable[[], bool] = lambda: False
) -> dict[Offer | None, Odds]:
    """For each answer that the target has to the ability's own attack. All are exact, or none is."""
    bout = _first_bout(question)
    asked: dict[Offer | None, Question] = {
        offer: question._replace(chosen={**question.chosen, REACTION: offer.key})
        for offer in (bout.attack.reactions(bout) if bout else ())
    } or {None: question}
    with suppress(TooLarge):
        if bout and is_one_blow(question, bout):
            return OddsOf(question.encounter.game, bout, question.chosen).by_reaction()
        budget = Budget(EXACT_WORK, is_cancelled)
        found = {}
        for offer, each in asked.items():
            left = budget.left
            found[offer] = exact(each, budget)
            budget.expect((left - budget.left) * (len(asked) - len(found)))
        return found
    return {offer: estimate(each, SAMPLES, is_cancelled) for offer, each in asked.items()}


def _first_bout(question: Question) -> Bout | None:
    encounter, plan, whom, _ = question
    if isinstance(plan.ability, Attack):
        return plans.bout_with(encounter, plan, plan.user, plan.ability, encounter[whom])
    return None


def is_one_blow(question: Question, bout: Bout, *, damage_only: bool = False) -> bool:
    """Whether nothing can happen to the target but the attack's own damage, which is far quicker to count.

    With `damage_only`, what follows the blow is of no interest unless it deals more.
    """

    def matters(step: Step) -> bool:
        return not damage_only or any(isinstance(each, Damage | Use) for each in with_outcomes([step]))

    encounter, plan, whom, _ = question
    attack, parties = bout.attack, (plan.user.id, whom)
    if attack.is_friendly or attack.steps or attack.sustained or plan.user.id == whom:
        return False
    if bout.defender.on("reflects"):
        return False
    if not all(map(joins_the_blow, filter(matters, (*attack.every_step, *bout.if_it_lands)))):
        return False
    if any(each.steps for each in plans.ticked_by(encounter.game, encounter[whom], attack, plan, "defense")):
        return False
    follow_ups = [step for steps in attack.follow_ups.values() for step in steps if matters(step)]
    return all(isinstance(step, Remind) or step.to == "self" for step in follow_ups) and not any(
        trigger.on not in _BETWEEN_ABILITIES if bearer.id in parties else trigger.on.startswith("ally_")
        for bearer in encounter.combatants
        for effect in borne_by(encounter.game, bearer)
        for trigger in triggers_of(encounter.game, effect)
        if not (trigger.optional or all(isinstance(step, Points) for step in trigger.steps))
    )


def exact(question: Question, budget: Budget) -> Odds:
    if len(question.plan.targets) > 1 and not _takes_targets_singly(question.encounter.game, question.plan):
        raise TooLarge("rolls that several targets share are too many for exact odds")
    return _summed_up(ExactTrial(question, budget).results())


def _takes_targets_singly(game: Game, plan: Plan) -> bool:
    def is_single(step: Step) -> bool:
        if isinstance(step, Use):
            used = plans.used_by(game, plan.user, step)
            return used is None or used.targets != "area"
        return step.to != "target"

    ticked = [step for each in plans.ticked_by(game, plan.user, plan.ability, plan) for step in each.steps]
    return not isinstance(plan.ability, Attack) and all(map(is_single, (*plan.ability.steps, *ticked)))


class _RandomTrial(Trial, RandomReferee):
    def __init__(self, question: Question) -> None:
        Trial.__init__(self, question)
        RandomReferee.__init__(self, Random("odds"))


def estimate(question: Question, samples: int, is_cancelled: Callable[[], bool] = lambda: False) -> Odds:
    """The same question always gets the same one."""
    trial, tries, steps = _RandomTrial(question), 0, 0
    counts: dict[Result, int] = defaultdict(int)
    while tries < samples and steps < samples * _STEPS_A_SAMPLE:
        if is_cancelled():
            raise Cancelled
        counts[trial.run()] += 1
        tries, steps = tries + 1, steps + trial.draft.steps_taken
    shares = {result: Fraction(count, tries) for result, count in counts.items()}
    return _summed_up(shares)._replace(samples=tries)


def _summed_up(results: Mapping[Result, Fraction]) -> Odds:
    def chances(values: Callable[[Result], Any]) -> dict[Any, Fraction]:
        found: dict[Any, Fraction] = defaultdict(Fraction)
        for result, chance in results.items():
            for value in values(result):
                found[value] += chance
        return dict(found)

    def amounts(amount: Callable[[Result], int]) -> dict[int, Fraction]:
        return dict(sorted(chances(lambda result: [amount(result)]).items()))

    outcomes = chances(lambda result: [result.outcome])
    made = chances(lambda result: {skill for skill, _ in result.record.saves})
    failed = chances(lambda result: [skill for skill, success in result.record.saves if not success])
    effects = chances(lambda result: result.effects)
    return Odds(
        {outcome: outcomes.get(outcome, Fraction()) for outcome in OUTCOMES},
        amounts(lambda result: result.critical).get(True, Fraction()),
        amounts(lambda result: result.record.damage),
        amounts(lambda result: result.dropped).get(True, Fraction()),
        amounts(lambda result: result.record.healing),
        amounts(lambda result: result.temporary),
        {skill: 1 - failed.get(skill, 0) / made[skill] for skill in sorted(made)},
        {effect: effects[effect] for effect in sorted(effects, key=repr)},
    )
