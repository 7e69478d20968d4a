"""The course of a fight: its start, its options, its end, and going back to the start."""

from collections.abc import Collection

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model import effects, initiative, roster, timers, turns
from tracker.model.encounter import NOT_STARTED, Departed
from tracker.model.fight import Fight
from tracker.model.summary import summarise
from tracker.rules.attack import Options
from tracker.rules.combatant import Combatant
from tracker.rules.effects import SURPRISED, Condition, Timer
from tracker.schema.fields import Name, differences
from tracker.schema.plain import from_plain, to_plain
from tracker.words import counted


def start(fight: Fight, ambushers: Collection[int] = ()) -> None:
    """Roll any missing initiative and begin. With `ambushers`, only they act in the first round."""
    if fight.running:
        raise Refusal("The fight has already started.")
    if not fight.combatants:
        raise Refusal("Add a combatant first.")
    fight.amend(opening=tuple(fight.combatants.values()), began_at=len(fight.rest.log))
    fight.amend(surprise=bool(ambushers), ambushers=tuple(sorted(ambushers)))
    unseen = fight.ambush_is_unseen
    missing = [each for each in fight.combatants.values() if each.initiative is None]
    if missing:
        initiative.seat(fight, *initiative.rolled(fight, missing))
    turns.begin_round(fight, 1)
    for combatant in list(fight.combatants.values()):
        surprised = bool(ambushers) and combatant.id not in ambushers
        due = fight.order.first_due(combatant, 1 + surprised)
        if combatant.conditions:
            due = fight.order.postponed(due, effects.setback(fight.game, combatant))
        if surprised:
            others = [each for each in combatant.conditions if each.name != SURPRISED]
            off_guard = Condition(SURPRISED, lasts="rounds", timer=Timer("moment", None, (2, 1)))
            combatant = fight.game.surprised(replace(combatant, conditions=(*others, off_guard)))
            fight.referee.announce("|{} is surprised" if unseen else "{} is surprised", combatant)
        fight.put(replace(combatant, due=due))
    turns.advance(fight)


def finish(fight: Fight) -> None:
    """Wounds and lasting effects stay. Initiative and timed conditions go."""
    if not fight.running:
        raise Refusal("No fight is running.")
    summary = summarise(fight.snapshot())
    timers.end_all(fight)
    for line in summary.lines:
        fight.referee.note("{}", line)
    seen = max(1, summary.rounds - fight.ambush_is_unseen)
    fight.referee.file_as(kind="round", public=f"The fight ends after {counted(seen, 'round')}")
    fight.referee.announce("The fight ends after {}", counted(summary.rounds, "round"))
    fight.arrange([roster.at_rest(fight.game, each) for each in fight.combatants.values()])
    _stop_clock(fight)


def reset(fight: Fight) -> None:
    opening = fight.rest.opening
    if not opening:
        raise Refusal("No fight has been started, so there is no start to go back to.")
    kept = {each.id for each in opening}
    latest = {each.id: each for each in fight.snapshot().everyone()}
    joined = [roster.departure(fight.game, each) for each in fight.combatants.values() if each.id not in kept]
    fight.amend(
        departed=(*[each for each in fight.rest.departed if each.id not in kept], *joined), opening=()
    )
    fight.arrange(_as_secret(each, latest.get(each.id, each)) for each in opening)
    _stop_clock(fight)
    fight.referee.file_as(kind="round", round=0)
    fight.referee.announce("The fight is reset to its start")


def _as_secret(combatant: Combatant, latest: Combatant | Departed) -> Combatant:
    """Going back must not show the players what has been hidden or disguised since."""
    return replace(
        combatant,
        hidden=combatant.hidden or latest.hidden,
        public_name=latest.public_name or combatant.public_name,
    )


def _stop_clock(fight: Fight) -> None:
    fight.now, fight.active, fight.power, fight.castings = NOT_STARTED, None, None, ()
    fight.amend(surprise=False, ambushers=())


def set_options(fight: Fight, options: Options, title: str | None = None) -> None:
    if title is not None and title != fight.rest.title:
        fight.amend(title=from_plain(title, Name))
        fight.referee.announce("|The encounter is renamed {}", title)
    options = from_plain(to_plain(options), fight.game.options_type)
    for difference in differences(fight.options, options):
        fight.referee.announce("|Options: {}", difference)
    fight.options, order = options, fight.game.order(options)
    if order is not fight.order:
        was_timeline, fight.order = fight.order.timeline, order
        if order.timeline != was_timeline:  # Otherwise both rank alike, and an order set by hand stays.
            initiative.sort(fight)
        _change_order(fight)


def _change_order(fight: Fight) -> None:
    """The active combatant keeps the turn, and whoever has acted this round does not act in it again."""
    if not fight.running:
        return
    round_ = fight.now[0]
    fight.now = (round_, 1)
    for each in list(fight.combatants.values()):
        acting = each.id == fight.active and not fight.power
        due = fight.order.first_due(each, round_ + ((each.due or fight.now)[0] > round_))
        fight.put(replace(each, due=fight.now if acting else due))
    fight.castings = tuple(replace(casting, due=fight.now) for casting in fight.castings)
    timers.follow_new_order(fight)
