"""What an ability is worth to a forecast's combatant, in hitpoints. The odds of the real rules decide."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from itertools import count

from msgspec.structs import replace

from tracker.analysis import ability_odds
from tracker.analysis.odds import Odds, OddsOf
from tracker.analysis.trial import Question
from tracker.analysis.work import Budget
from tracker.dice.distribution import TooLarge
from tracker.dice.notation import NO_DICE
from tracker.errors import Refusal
from tracker.model import effects, plans
from tracker.model.encounter import Encounter
from tracker.model.plans import Plan
from tracker.rules import points
from tracker.rules.ability import Ability
from tracker.rules.attack import Attack, suggest_reaction
from tracker.rules.combatant import Combatant
from tracker.rules.hitpoints import with_body
from tracker.rules.makeup import ending_save, triggers_of
from tracker.rules.referee import NO_REACTION, REACTION, Offer
from tracker.rules.resource import Cost
from tracker.rules.vocabulary import Amount, Damage, Effect, Heal, Save, Step

HORIZON = 3
"""The most rounds of a lasting effect or a summoned creature that count."""
USER, TARGET = 1, 2
"""The ids of the two in any judgement."""
_EXACT_WORK, _SAMPLES = 1500, 200
_AMPLE = 10_000
_EACH_ROUND = ("round_starts", "turn_starts", "turn_ends")

Ticks = Mapping[tuple[int, str], int]


def stat_block(encounter: Encounter, combatant: Combatant) -> Combatant:
    """Without conditions or spent points, and with hitpoints to spare for any damage or healing."""
    kept = ("stats", "abilities", "options", "traits", "resources")
    plain = encounter.game.recruit(
        "Someone",
        _AMPLE,
        combatant.side,
        max_hp=_AMPLE * 3 // 2,
        **{name: getattr(combatant, name) for name in kept},
    )
    body = [replace(place, hp=plain.hp, max_hp=plain.max_hp) for place in combatant.locations]
    return with_body(plain, body)


class Pair:
    """One stat block that uses its abilities on another."""

    def __init__(self, encounter: Encounter, user: Combatant, target: Combatant) -> None:
        self.user, self.target = replace(user, id=USER), replace(target, id=TARGET)
        alone = Encounter.new(encounter.game)
        self._encounter = replace(alone, options=encounter.options, combatants=(self.user, self.target))
        self.game, self._order = encounter.game, encounter.order

    def plan(self, ability: Ability, ticked: Ticks | None = None, *, riposte: bool = False) -> Plan:
        choices = self.game.choices_type()
        return Plan(self.user, ability, (TARGET,), choices, riposte, at_once=True, ticked=ticked or {})

    def odds(
        self,
        plan: Plan,
        reaction: str | None = NO_REACTION.key,
        whom: int = TARGET,
        *,
        damage_only: bool = False,
    ) -> Odds | None:
        """None if the ability is refused. Without a `reaction`, the target takes the suggested one."""
        question = Question(self._encounter, plan, whom, {REACTION: reaction} if reaction else {})
        try:
            with suppress(TooLarge):
                for bout in plans.bouts(self._encounter, plan):
                    if ability_odds.is_one_blow(question, bout, damage_only=damage_only):
                        key = reaction or suggest_reaction(bout, bout.attack.reactions(bout)).key
                        return OddsOf(self.game, bout).against(key)
                return ability_odds.exact(question, Budget(_EXACT_WORK))
            return ability_odds.estimate(question, _SAMPLES)
        except Refusal:
            return None

    def damage(self, plan: Plan, reaction: str | None = NO_REACTION.key) -> float:
        odds = self.odds(plan, reaction, damage_only=True)
        return float(odds.mean) if odds else 0

    def let_through(self, plan: Plan) -> dict[Offer, float]:
        """The mean damage of the attack's own blow, against each reaction."""
        if (bout := next(iter(plans.bouts(self._encounter, plan)), None)) is None:
            return {}
        offers, odds = bout.attack.reactions(bout), OddsOf(self.game, bout)
        try:
            return {offer: float(odds.against(offer.key).mean) for offer in offers}
        except TooLarge:
            return {offer: self.damage(plan, offer.key) for offer in offers}

    def _action_cost(self, ability: Ability, more: tuple[Cost, ...] = ()) -> int:
        """In action points, if the game has them."""
        name = self._order.action_points
        return sum(
            cost.amount
            for cost in (*self.game.price(self.user, ability, {}), *ability.costs, *more)
            if (pool := points.find(self.game, self.user, cost.points)) and pool.key == name
        )

    def is_free(self, ability: Ability) -> bool:
        return bool(self._order.action_points) and not self._action_cost(ability)

    def time(self, ability: Ability, more: tuple[Cost, ...] = ()) -> int:
        """In segments or action points, or else 1."""
        if self._order.timeline:
            after = self._order.having_taken(self.user, ability.recovery_time, ability.casting_segments)
            return self._order.wait(replace(after, attacked=True))
        return self._action_cost(ability, more) or 1

    def _uses_a_round(self, ability: Ability) -> float:
        order, user = self._order, self.user
        if order.action_points:
            left = points.left(self.game, user, order.action_points)
            return left // cost if (cost := self._action_cost(ability)) else 1
        if order.timeline:
            segments = next(number for number in count(1) if order.postponed((1, 1), number)[0] > 1)
            return (segments - effects.setback(self.game, user)) / self.time(ability)
        now, actions = (1, 1), 0
        while now[0] == 1 and order.has_action(user):
            user, now, _ = order.after_action(user, now)
            actions += 1
        return actions

    def damage_a_round(self) -> tuple[float, float]:
        """The mean damage in a round of its best attack that is free to repeat, and how many those are."""
        if effects.cannot_act(self.game, self.user):
            return 0, 1
        attacks = [each for each in self.user.abilities if isinstance(each, Attack) and not each.is_friendly]
        return max(
            (
                (self.damage(self.plan(attack), None) * (uses := self._uses_a_round(attack)), uses)
                for attack in [each for each in attacks if not each.uses] or attacks
            ),
            default=(0, 1),
        )

    def _lead(self, bearer: Combatant) -> tuple[float, float]:
        """Of `bearer`, in the user's place: what it deals in a round less what it takes, and its attacks."""
        dealt, attacks = Pair(self._encounter, bearer, self.target).damage_a_round()
        return dealt - Pair(self._encounter, self.target, bearer).damage_a_round()[0], attacks

    @cached_property
    def _usual_lead(self) -> tuple[float, float]:
        return self._lead(self.user)

    def gain(self, effect: Effect) -> float:
        """What the user gains by bearing an effect while it fights the target. A harmful one is negative."""
        if effect.persistent:
            return -float(effect.persistent.average)
        without, attacks = self._usual_lead
        each_round = (
            self._lead(replace(self.user, effects=(replace(effect, source=TARGET, mark=TARGET),)))[0]
            - without
        )
        for trigger in triggers_of(self.game, effect):
            if trigger.on in _EACH_ROUND:
                each_round += sum(_mending(step, effect, on_enemies=trigger.area) for step in trigger.steps)
        delay = effects.setback(self.game, replace(self.user, effects=(effect,)))
        brief = delay or effect.lasts in ("start", "end") or ending_save(self.game, effect)
        rounds: float = 1 if brief else min(effect.rounds, HORIZON) if effect.lasts == "rounds" else HORIZON
        return each_round * min(rounds, effect.uses / max(1, attacks) if effect.uses else rounds)


def _mending(step: Step, effect: Effect, *, on_enemies: bool) -> float:
    """What a step that comes each round is worth to the effect's bearer. A save is taken as even odds."""
    if isinstance(step, Save):
        outcomes = (*step.on_failure, *step.on_success)
        return sum(_mending(each, effect, on_enemies=on_enemies) for each in outcomes) / 2
    if not isinstance(step, Amount):
        return 0
    amount = float((step.dice or NO_DICE).average) + (effect.value or 0) * step.of_value
    if isinstance(step, Damage):
        return amount if on_enemies and step.to == "target" else -amount
    return amount if isinstance(step, Heal) else 0
