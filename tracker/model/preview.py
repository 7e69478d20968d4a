"""What an attack would do with the answers given so far. Nothing is changed."""

from typing import NamedTuple

from tracker.errors import Refusal
from tracker.model import attacks
from tracker.model.attacks import Plan
from tracker.model.encounter import Encounter
from tracker.model.logging_referee import LoggingReferee, RollQuestion
from tracker.rules import hitpoints
from tracker.rules.attack import Strike
from tracker.rules.effects import describe
from tracker.rules.game import Game
from tracker.rules.resolution import Unanswered


class Preview(NamedTuple):
    complete: bool
    working: list[str]
    results: list[str]
    warnings: list[str]
    lacking: RollQuestion | None = None


def preview(encounter: Encounter, plan: Plan, referee: LoggingReferee) -> Preview:
    game, warnings = encounter.game, attacks.warnings(encounter, plan)
    if not plan.targets:
        return Preview(False, [], [], ["Choose a target."])
    if attacks.begins_casting(encounter, plan):
        due = encounter.order.postponed(encounter.now, plan.attack.casting_segments)
        return Preview(True, [], [f"It comes up in {encounter.clock(due).lower()}"], warnings)
    working: list[str] = []
    results: list[str] = []
    for bout in attacks.bouts(encounter, plan):
        heading = f"{bout.defender}: " if len(plan.targets) > 1 else ""
        try:
            strike = attacks.resolve_bout(game, bout, plan, referee)
        except Unanswered:
            steps = " ".join(referee.take_working())
            lacking = next(
                each
                for each in reversed(referee.questions)
                if isinstance(each, RollQuestion) and not each.roll
            )
            return Preview(
                False, [*working, heading + steps] if steps else working, results, warnings, lacking
            )
        except Refusal as refusal:
            return Preview(False, working, results, [str(refusal)])
        results.append(_result(game, strike))
        working.append(heading + " ".join((*referee.take_working(), f"{results[-1]}.")))
        if (cost := strike.verdict.reaction_cost) and cost > game.left(bout.defender, game.reaction_pool):
            warnings.append(f"{bout.defender} has too few {game.pool(game.reaction_pool).label}.")
    return Preview(True, working, results, warnings)


def _result(game: Game, strike: Strike) -> str:
    """Such as “Hit for 11: Ogre 40 → 29”."""
    verdict, attack, target = strike.verdict, strike.bout.attack, strike.bout.defender
    outcome = f"critical {verdict.outcome}" if verdict.critical else verdict.outcome
    if verdict.blow is None and not strike.amount:
        parts = [
            f"{outcome.capitalize()}: {target} {'takes no damage' if verdict.landed else 'is untouched'}"
        ]
    else:
        after = (hitpoints.healed if attack.is_healing else hitpoints.damaged)(
            target, strike.amount, strike.location
        )
        what = "Heals" if attack.is_healing else f"{outcome.capitalize()} for"
        whose = f"{target}'s" if strike.location or target.name[-1].isdigit() else target.name
        parts = [f"{what} {strike.amount}: {whose} {hitpoints.change(target, after, strike.location)}"]
        parts += ["down"] * (game.is_down(after) and not game.is_down(target))
    parts += map(describe, attack.on_hit if verdict.landed else attack.miss_effects)
    return ", ".join([*parts, *(name.replace("_", " ") for name in verdict.follow_ups)])
