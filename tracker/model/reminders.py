"""What the GM is shown until the turn passes."""

from collections.abc import Iterator

from tracker.identity import by_identity
from tracker.model import groups, plans, prices
from tracker.model.draft import Draft
from tracker.model.encounter import Encounter
from tracker.model.log import Log
from tracker.rules.ability import Ability
from tracker.rules.attack import Options
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game

_MOST_SHOWN = 20


def show(draft: Draft, text: str, about: Combatant) -> None:
    """The log keeps it as a note, which the players never see."""
    draft.referee.annotate(kind="note")
    draft.referee.announce("|{}", text, about)
    if text not in draft.rest.reminders and len(draft.rest.reminders) < _MOST_SHOWN:
        draft.amend(reminders=(*draft.rest.reminders, text))


def open_between_turns(encounter: Encounter) -> Iterator[tuple[Combatant, list[Ability]]]:
    """Who could pay for which abilities that are meant for the end of another's turn. An event has none."""
    game = encounter.game
    if not any(kind.between_turns for kind in game.action_types):
        return
    if (active := encounter.find(encounter.active)) is None or active.schedule:
        return
    found = 0
    for user in encounter.combatants:
        abilities = [each for each in user.abilities if each.between_turns]
        if not abilities or game.is_down(user) or groups.is_acting(encounter, user):
            continue
        if paid_for := [each for each in abilities if _can_pay(game, encounter.options, user, each)]:
            yield user, paid_for
        if (found := found + 1) == _MOST_SHOWN:
            return


@by_identity(256)
def _can_pay(game: Game, options: Options, user: Combatant, ability: Ability) -> bool:
    """In any turn but its own, so nothing else about the fight matters."""
    encounter = Encounter(game=game, options=options, now=(1, 1), log=Log())
    plan = prices.with_usual_timing(encounter, plans.Plan(user, ability, (), encounter.game.choices_type()))
    return not prices.shortfalls(encounter, user, ability, prices.of_plan(encounter, plan))
