"""What an ability would do with the answers given so far: the real action, on a copy that is thrown away."""

from functools import partial
from typing import NamedTuple

from tracker.errors import Refusal
from tracker.model import interpreter, plans
from tracker.model.actions import perform
from tracker.model.encounter import Encounter
from tracker.model.logging_referee import ChoiceQuestion, LoggingReferee, RollQuestion
from tracker.model.plans import Plan
from tracker.rules import points
from tracker.rules.attack import Attack
from tracker.rules.referee import Unanswered
from tracker.rules.resource import Cost


class Preview(NamedTuple):
    complete: bool
    """None of the ability's own rolls is lacking. One that its wounds call for may still be."""
    working: list[str]
    results: list[str]
    """The lines that it would log."""
    warnings: list[str]


def preview(encounter: Encounter, plan: Plan, referee: LoggingReferee) -> Preview:
    warnings, complete = plans.warnings(encounter, plan), True
    try:
        perform(encounter, partial(interpreter.use, plan=plan), referee)
    except Unanswered:
        lacking = next(each for each in reversed(referee.questions) if isinstance(each, RollQuestion))
        complete = lacking.key.path is None
    except Refusal as refusal:
        warnings, complete = [str(refusal)], False
    working = [" ".join((*entry.working, f"{entry.text}.")) for entry in referee.entries]
    working += filter(None, [" ".join(referee.take_working())])
    return Preview(
        complete,
        working,
        [entry.text for entry in referee.entries],
        warnings + _unaffordable(encounter, plan, referee),
    )


def _unaffordable(encounter: Encounter, plan: Plan, referee: LoggingReferee) -> list[str]:
    """The defences that the GM has chosen without the points for them."""
    game, found = encounter.game, []
    name = (plan.ability if isinstance(plan.ability, Attack) else game.attack_types[0]).reaction_points
    defenders = {each.id: each for each in encounter.combatants}
    for each in referee.questions:
        if (
            isinstance(each, ChoiceQuestion)
            and each.chosen.cost
            and (defender := defenders.get(each.key.target or 0))
        ):
            found += [
                f"{defender} has too few {what}."
                for what in points.shortfalls(game, defender, [Cost(name, each.chosen.cost)])
            ]
    return found
