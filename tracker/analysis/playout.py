"""One fight, played to its end by the same actions that the window uses."""

from collections.abc import Callable
from random import Random
from typing import Literal

from msgspec.structs import replace

from tracker.analysis.choosing import ENEMY, Chooser, Targeting
from tracker.analysis.tactics import Tactics
from tracker.analysis.work import Cancelled
from tracker.model import checks, effects, interpreter, lifecycle, plans, prices, turns
from tracker.model.encounter import Encounter, Waiting
from tracker.model.plans import Plan
from tracker.rules import points
from tracker.rules.ability import Option
from tracker.rules.combatant import Combatant
from tracker.rules.common import not_replaced
from tracker.rules.game import Game

Result = Literal["party", "foes", "draw"]
LONGEST_FIGHT = 100
MOST_USES = 100
"""In one turn, for one whose abilities give back their action points."""
MOST_ANSWERS = 3
"""How often what waits may lead to more that waits, before that is let go."""


def ways_out_of_turn(game: Game, combatant: Combatant) -> list[Option]:
    """Those that it has afresh each round. A reaction needs a cause, which only a map would give."""
    reactions = game.attack_types[0].reaction_points

    def is_renewed(option: Option) -> bool:
        pools = [points.find(game, combatant, cost.points) for cost in prices.own_costs(option)]
        return bool(pools) and all(
            pool and pool.key != reactions and pool.resource.refill in ("round", "turn", "any_turn")
            for pool in pools
        )

    common = [each for each in game.common(combatant.stats).options if each.out_of_turn]
    options = (*combatant.options, *not_replaced(common, combatant.options))
    return [each for each in options if each.out_of_turn and is_renewed(each)]


class Playout:
    def __init__(self, encounter: Encounter, tactics: Tactics, targeting: Targeting, random: Random) -> None:
        self._chooser = Chooser(encounter, tactics, targeting, random)
        self.draft = self._chooser.draft
        self.played, self.ticked = self._chooser.played, self._chooser.ticked
        self._before_turns: list[tuple[int, Option]] = []
        self._after_turns: list[tuple[int, Option]] = []
        """Those that are had once for each other creature's turn, as legendary actions are."""
        for each in encounter.combatants:
            for option in ways_out_of_turn(encounter.game, each) if each.side in ENEMY else ():
                (self._after_turns if option.refill == "any_turn" else self._before_turns).append(
                    (each.id, option)
                )

    @property
    def attacks(self) -> int:
        return self._chooser.attacks

    def play(self, is_cancelled: Callable[[], bool] = lambda: False) -> tuple[Result, int]:
        """Who won, and in which round. One fight can take minutes, so any turn may be the last."""
        draft, chooser = self.draft, self._chooser
        party, foes = chooser.standing["party"], chooser.standing["foes"]
        last_round = max(1, draft.now[0]) + LONGEST_FIGHT - 1
        if not draft.running:
            lifecycle.start(draft)
        elif draft.active is None:
            turns.advance(draft)
        interpreter.settle(draft)
        chooser.recount()
        for combatant in [each for each in draft.combatants.values() if each.delaying]:
            turns.step_in(draft, combatant.id)
        while party and foes and draft.active is not None and draft.now[0] <= last_round:
            if is_cancelled():
                raise Cancelled
            if draft.waiting:
                self._take_what_waits()
            if self._before_turns:
                self._act_out_of_turn(self._before_turns)
            actor = draft.combatants[draft.active]
            if chooser.count(actor) and actor.side in ENEMY and self._may_act(actor):
                self._act(actor)
            if self._after_turns and not actor.schedule:
                self._act_out_of_turn(self._after_turns)
            if party and foes:
                if actor.effects and not (draft.power or draft.game.check_type.retry_is_free):
                    self._try_saves(actor.id)
                turns.end_action(draft)
                chooser.recount()
                if party and foes:
                    turns.advance(draft)
                    chooser.recount()
        result: Result = "draw" if bool(party) == bool(foes) else "party" if party else "foes"
        return result, min(draft.now[0], last_round)

    def _may_act(self, actor: Combatant) -> bool:
        """Without action points, an action is one ability, which may have been used before the forecast."""
        if effects.cannot_act(self.draft.game, actor):
            return False
        return not self.draft.power and bool(self.draft.order.action_points or not actor.attacked)

    def _act(self, actor: Combatant) -> None:
        draft, enemies, barred = self.draft, self._chooser.standing[ENEMY[actor.side]], set[int]()
        for _ in range(MOST_USES if draft.order.action_points else 1):
            if not enemies or (plan := self._chooser.action(actor, barred)) is None:
                return
            self._use(plan)
            if draft.waiting:
                self._take_what_waits()
            if draft.game.is_down(actor := draft.combatants[actor.id]):
                return

    def _act_out_of_turn(self, ways: list[tuple[int, Option]]) -> None:
        draft, done = self.draft, {self.draft.active}
        for who, option in ways:
            user = draft.combatants[who]
            if (
                who not in done
                and self._chooser.count(user)
                and (plan := self._chooser.out_of_turn(user, option))
            ):
                done.add(who)
                self._use(plan)
                if draft.waiting:
                    self._take_what_waits()

    def _try_saves(self, who: int) -> None:
        """As many as its points pay for, or one if it pays in time. It keeps what its allies gave it."""
        draft, game = self.draft, self.draft.game
        for _ in range(MOST_USES):
            actor = draft.combatants[who]
            saves = [
                check
                for effect, check in checks.saves_to_end(game, actor)
                if not (giver := draft.combatants.get(effect.source or 0)) or giver.side != actor.side
            ]
            if game.is_down(actor) or not saves or points.shortfalls(game, actor, saves[0].price):
                return
            checks.make_check(draft, who, saves[0])
            if draft.combatants[who].spent == actor.spent:
                return

    def _use(self, plan: Plan) -> None:
        self._chooser.side_using = plan.user.side
        self.played.add((plan.user.id, plan.ability.name))
        if plan.ticked:
            self.ticked.update(plan.ticked)
        interpreter.use(self.draft, plan)
        interpreter.settle(self.draft)
        self._chooser.recount()

    def _take_what_waits(self) -> None:
        draft = self.draft
        for answers in range(MOST_ANSWERS):
            for waiting in plans.due_now(draft):
                user = draft[waiting.who]
                if waiting.why == "casting":
                    self._cast(user, waiting)
                elif waiting.why == "trigger":
                    self._take_trigger(user, waiting)
                elif not answers:  # A riposte is not riposted.
                    self._riposte(user, waiting)
                if not waiting.due and waiting in draft.waiting:
                    draft.stop_waiting(waiting)
            if all(each.due for each in draft.waiting):
                return
        draft.waiting = tuple(each for each in draft.waiting if each.due)

    def _riposte(self, user: Combatant, waiting: Waiting) -> None:
        self.draft.stop_waiting(waiting)
        if self._chooser.count(user) and (plan := self._chooser.riposte(user, waiting.targets[0])):
            self._use(plan)

    def _take_trigger(self, user: Combatant, waiting: Waiting) -> None:
        plan = plans.plan_for_waiting(self.draft, waiting)
        if user.side not in ENEMY or prices.shortfalls(self.draft, user, plan.ability):
            return
        if plan.ability.targets == "area":
            plan = replace(plan, targets=self._chooser.area_of_trigger(user, plan.ability))
        if plan.targets:
            self._use(plan)

    def _cast(self, user: Combatant, waiting: Waiting) -> None:
        """If its enemies have fallen meanwhile, it takes another."""
        plan = plans.plan_for_waiting(self.draft, waiting)
        for_allies = plan.ability.is_friendly or (
            plan.ability.targets == "area" and {self.draft[who].side for who in plan.targets} == {user.side}
        )
        if not for_allies:
            enemies = self._chooser.standing[ENEMY[user.side]] if user.side in ENEMY else []
            left = tuple(who for who in plan.targets if who in enemies)
            plan = replace(plan, targets=left or ((self._chooser.pick(enemies),) if enemies else ()))
        if plan.targets:
            self._use(plan)
