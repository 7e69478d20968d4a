"""Real dice from several rollers, asked for together so that they can come in any order."""

from collections.abc import Sequence
from contextlib import suppress

from tracker.errors import Refusal
from tracker.model.actions import Action, perform
from tracker.model.encounter import Encounter
from tracker.model.logging_referee import LoggingReferee, Question, RollQuestion
from tracker.rules.referee import REACTION, Unanswered

MOST_AT_ONCE = 40
"""Empty fields to show. Making hundreds would be slow."""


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


def still_to_come(
    encounter: Encounter, action: Action, asked: Sequence[Question], referee: LoggingReferee
) -> list[RollQuestion]:
    """Others' rolls that can be taken already, though the rules have stopped at the last of `asked`."""
    known = {each.key for each in asked}
    return [
        each
        for each in asked_by(encounter, action, referee)
        if each.key not in known and each.key.target and each.key.name != REACTION  # That is chosen first.
    ]


def roll_the_rest(encounter: Encounter, action: Action, referee: LoggingReferee) -> None:
    """In one run, adding them to the referee's answers."""
    referee.asks_for = lambda _: False
    with suppress(Unanswered):  # Something typed does not fit the dice that have come up since.
        perform(encounter, action, referee)
