"""Real dice for what falls due outside an ability, asked for together so that they can come in any order."""

from contextlib import suppress

from tracker.errors import Refusal
from tracker.model.actions import Action, perform
from tracker.model.encounter import Encounter
from tracker.model.logging_referee import LoggingReferee, RollQuestion
from tracker.rules.referee import Unanswered


def asked_by(encounter: Encounter, action: Action, referee: LoggingReferee) -> list[RollQuestion]:
    """In one run: the rolls up to the first that is lacking, and everyone else's of that kind."""
    referee.looks_ahead = True
    try:
        perform(encounter, action, referee)
    except Unanswered:
        pass
    except Refusal:
        if not referee.lacking:  # Or else it may come of a die that was only supposed.
            raise
    return [each for each in referee.questions if isinstance(each, RollQuestion) and not each.needless]


def roll_the_rest(encounter: Encounter, action: Action, referee: LoggingReferee) -> None:
    """In one run, adding them to the referee's answers."""
    referee.asks_for = lambda _: False
    with suppress(Unanswered):  # Something typed does not fit the dice that have come up since.
        perform(encounter, action, referee)
