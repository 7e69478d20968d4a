"""One fight, played to its end by the same actions that the window uses."""

from collections.abc import Callable
from operator import attrgetter
from typing import Literal

from msgspec.structs import replace

from tracker.analysis.random_referee import RandomReferee
from tracker.analysis.tactics import Tactics
from tracker.model import interpreter, lifecycle, plans, turns
from tracker.model.draft import Draft
from tracker.model.encounter import Encounter
from tracker.model.plans import Plan
from tracker.rules import points
from tracker.rules.combatant import Combatant

Targeting = Literal["spread", "focus"]
Result = Literal["party", "foes", "draw"]
LONGEST_FIGHT = 100
ENEMY = {"party": "foes", "foes": "party"}
_hitpoints = attrgetter("hp")


class Cancelled(Exception):
    pass


class Playout:
    def __init__(
        self, encounter: Encounter, tactics: Tactics, targeting: Targeting, referee: RandomReferee
    ) -> None:
        self.draft = Draft(encounter, referee)
        self.attacks = 0
        self._game, self._tactics, self._referee = encounter.game, tactics, referee
        self._focus = targeting == "focus"
        referee.touched.clear()
        self._choices = encounter.game.choices_type()
        self._standing: dict[str, list[int]] = {"party": [], "foes": [], "neutral": []}
        for combatant in encounter.combatants:
            self._count(combatant)

    def play(self, is_cancelled: Callable[[], bool] = lambda: False) -> tuple[Result, int]:
        """Who won, and in which round. One fight can take minutes, so any turn may be the last."""
        draft, party, foes = self.draft, self._standing["party"], self._standing["foes"]
        last_round = max(1, draft.now[0]) + LONGEST_FIGHT - 1
        if not draft.running:
            lifecycle.start(draft)
        elif draft.active is None:
            turns.advance(draft)
        self._count_the_hurt()
        for combatant in [each for each in draft.combatants.values() if each.delaying]:
            turns.step_in(draft, combatant.id)
        while party and foes and draft.active is not None and draft.now[0] <= last_round:
            if is_cancelled():
                raise Cancelled
            actor = draft.combatants[draft.active]
            self._take_what_waits()
            if self._count(draft[actor.id]) and actor.side in ENEMY and self._may_attack(actor):
                self._act(draft[actor.id])
            if party and foes:
                turns.end_action(draft)
                self._count_the_hurt()
                if party and foes:
                    turns.advance(draft)
                    self._count_the_hurt()
        result: Result = "draw" if bool(party) == bool(foes) else "party" if party else "foes"
        return result, min(draft.now[0], last_round)

    def _may_attack(self, actor: Combatant) -> bool:
        """Without action points, an action is one attack, which may have been made before the forecast."""
        return not self.draft.power and bool(self.draft.order.action_points or not actor.attacked)

    def _count(self, combatant: Combatant) -> bool:
        """Keep the lists of those standing up to date, and say whether this one is."""
        side, stands = self._standing[combatant.side], not self._game.is_down(combatant)
        if stands != (combatant.id in side):
            (side.append if stands else side.remove)(combatant.id)
        return stands

    def _target(self, enemies: list[int]) -> int:
        if self._focus:
            return min([self.draft.combatants[who] for who in enemies], key=_hitpoints).id
        return enemies[int(self._referee.random() * len(enemies))]

    def _count_the_hurt(self) -> None:
        """A trigger may have felled or raised anyone."""
        while self._referee.touched:
            self._count(self.draft[self._referee.touched.pop()])

    def _act(self, actor: Combatant) -> None:
        game, enemies, name = self._game, self._standing[ENEMY[actor.side]], self.draft.order.action_points
        while enemies and self._attack(actor, self._target(enemies)):
            self._take_what_waits()
            before, actor = actor, self.draft.combatants[actor.id]
            # An attack that costs nothing is made once.
            if not name or actor.spent.get(name) == before.spent.get(name) or game.is_down(actor):
                return

    def _attack(self, actor: Combatant, target: int, riposte: bool = False) -> bool:
        for attack, answers in self._tactics.options(actor.id, target, riposte):
            if not plans.shortfalls(self.draft, actor, attack, riposte):
                if answers:
                    left = points.left(self._game, self.draft.combatants[target], attack.reaction_points)
                    self._referee.reaction = next(each.key for each in answers if each.cost <= left)
                self._use(Plan(actor, attack, (target,), self._choices, riposte))
                return True
        return False

    def _use(self, plan: Plan) -> None:
        self.attacks += len(interpreter.use(self.draft, plan))
        self._count_the_hurt()

    def _take_what_waits(self) -> None:
        """Only what waits already: a riposte that is riposted, or a trigger that asks again, is let go."""
        draft = self.draft
        for waiting in plans.due_now(draft) if draft.waiting else ():
            plan, user = plans.plan_for_waiting(draft, waiting), draft[waiting.who]
            enemies = self._standing[ENEMY.get(user.side, "neutral")]
            if waiting.why == "riposte":
                draft.stop_waiting(waiting)
                if plan.targets and not self._game.is_down(user):
                    self._attack(user, plan.targets[0], riposte=True)
            elif not waiting.due:
                if plan.targets:
                    self._use(plan)
            elif enemies and user.side in ENEMY and not plan.ability.is_friendly:
                # If its target has fallen meanwhile, a power takes another.
                target = next((who for who in plan.targets if who in enemies), None) or self._target(enemies)
                self._use(replace(plan, targets=(target,)))
        if draft.waiting:
            draft.waiting = tuple(each for each in draft.waiting if each.due)
