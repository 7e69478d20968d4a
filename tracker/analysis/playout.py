"""One fight, played to its end by the same actions that the window uses."""

from collections.abc import Callable
from operator import attrgetter
from typing import Literal

from tracker.analysis.random_referee import RandomReferee
from tracker.analysis.tactics import Tactics
from tracker.model import attacks, lifecycle, turns
from tracker.model.attacks import Plan
from tracker.model.draft import Draft
from tracker.model.encounter import Encounter
from tracker.rules.attack import RIPOSTE, Attack
from tracker.rules.combatant import Combatant
from tracker.rules.referee import Offer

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
        for combatant in [each for each in draft.combatants.values() if each.delaying]:
            turns.step_in(draft, combatant.id)
        while party and foes and draft.active is not None and draft.now[0] <= last_round:
            if is_cancelled():
                raise Cancelled
            actor = draft.combatants[draft.active]
            if draft.power == "due":
                self._release(actor)
            elif self._count(actor) and actor.side in ENEMY and self._may_attack(actor):
                self._act(actor)
            if party and foes:
                ticks = draft.combatants[actor.id].persistent
                turns.end_action(draft)
                if ticks:
                    self._count(draft.combatants[actor.id])
                if party and foes:
                    turns.advance(draft)
        result: Result = "draw" if bool(party) == bool(foes) else "party" if party else "foes"
        return result, min(draft.now[0], last_round)

    def _may_attack(self, actor: Combatant) -> bool:
        """Without action points, an action is one attack, which may have been made before the forecast."""
        return not self.draft.power and bool(self._game.action_pool or not actor.attacked)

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

    def _act(self, actor: Combatant) -> None:
        game, enemies, pool = self._game, self._standing[ENEMY[actor.side]], self._game.action_pool
        while enemies and self._attack(actor, self._target(enemies)) and pool:
            before, actor = actor, self.draft.combatants[actor.id]
            # An attack that costs nothing is made once.
            if game.left(actor, pool) == game.left(before, pool) or game.is_down(actor):
                return

    def _attack(self, actor: Combatant, target: int, riposte: bool = False) -> bool:
        for attack, answers in self._tactics.options(actor.id, target, riposte):
            if not attacks.shortfalls(self.draft, actor, attack, riposte):
                self._strike(actor, attack, answers, target, riposte)
                return True
        return False

    def _strike(
        self, actor: Combatant, attack: Attack, answers: list[Offer], target: int, riposte: bool
    ) -> None:
        draft, game = self.draft, self._game
        if answers:
            left = game.left(draft.combatants[target], game.reaction_pool)
            for answer in answers:
                if answer.cost <= left:
                    self._referee.reaction = answer.key
                    break
        for strike in attacks.attack(draft, Plan(actor, attack, (target,), self._choices, riposte)):
            self.attacks += 1
            defender = draft.combatants[target]
            stands = self._count(defender) if strike.amount else True
            if stands and not riposte and RIPOSTE in strike.verdict.follow_ups:
                self._attack(defender, actor.id, riposte=True)

    def _release(self, caster: Combatant) -> None:
        """A power comes due. If its target has fallen meanwhile, it takes another."""
        draft = self.draft
        casting, enemies = draft.castings[0], self._standing[ENEMY.get(caster.side, "neutral")]
        if casting.attack.is_healing or caster.side not in ENEMY:
            return
        target = next((who for who in casting.targets if who in enemies), None) or self._target(enemies)
        self._strike(caster, casting.attack, [], target, riposte=False)
