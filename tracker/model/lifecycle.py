"""The course of a fight: its start, its options, its end, and going back to the start."""

from collections.abc import Collection

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model import effects, initiative, roster, timers, turns
from tracker.model.draft import Draft
from tracker.model.encounter import NOT_STARTED, Departed
from tracker.model.summary import summarise
from tracker.rules.attack import Options
from tracker.rules.combatant import Combatant
from tracker.rules.effects import SURPRISED, Condition, Timer
from tracker.schema.fields import Name, differences
from tracker.schema.plain import from_plain, to_plain
from tracker.words import counted


def start(draft: Draft, ambushers: Collection[int] = ()) -> None:
    """Roll any missing initiative and begin. With `ambushers`, only they act in the first round."""
    if draft.running:
        raise Refusal("The fight has already started.")
    if not draft.combatants:
        raise Refusal("Add a combatant first.")
    draft.amend(opening=tuple(draft.combatants.values()), began_at=len(draft.rest.log))
    draft.amend(surprise=bool(ambushers), ambushers=tuple(sorted(ambushers)))
    unseen = draft.ambush_is_unseen
    missing = [each for each in draft.combatants.values() if each.initiative is None]
    if missing:
        initiative.seat(draft, *initiative.rolled(draft, missing))
    turns.begin_round(draft, 1)
    for combatant in list(draft.combatants.values()):
        surprised = bool(ambushers) and combatant.id not in ambushers
        due = draft.order.first_due(combatant, 1 + surprised)
        if combatant.conditions:
            due = draft.order.postponed(due, effects.setback(draft.game, combatant))
        if surprised:
            others = [each for each in combatant.conditions if each.name != SURPRISED]
            off_guard = Condition(SURPRISED, lasts="rounds", timer=Timer("moment", None, (2, 1)))
            combatant = draft.game.surprised(replace(combatant, conditions=(*others, off_guard)))
            draft.referee.announce("|{} is surprised" if unseen else "{} is surprised", combatant)
        draft.put(replace(combatant, due=due))
    turns.advance(draft)


def finish(draft: Draft) -> None:
    """Wounds and lasting effects stay. Initiative and timed conditions go."""
    if not draft.running:
        raise Refusal("No fight is running.")
    summary = summarise(draft.snapshot())
    timers.end_all(draft)
    for line in summary.lines:
        draft.referee.note("{}", line)
    seen = max(1, summary.rounds - draft.ambush_is_unseen)
    draft.referee.annotate(kind="round", public=f"The fight ends after {counted(seen, 'round')}")
    draft.referee.announce("The fight ends after {}", counted(summary.rounds, "round"))
    draft.arrange([roster.at_rest(draft.game, each) for each in draft.combatants.values()])
    _stop_clock(draft)


def reset(draft: Draft) -> None:
    opening = draft.rest.opening
    if not opening:
        raise Refusal("No fight has been started, so there is no start to go back to.")
    kept = {each.id for each in opening}
    latest = {each.id: each for each in draft.snapshot().everyone()}
    joined = [roster.departure(draft.game, each) for each in draft.combatants.values() if each.id not in kept]
    draft.amend(
        departed=(*[each for each in draft.rest.departed if each.id not in kept], *joined), opening=()
    )
    draft.arrange(_as_secret(each, latest.get(each.id, each)) for each in opening)
    _stop_clock(draft)
    draft.referee.annotate(kind="round", round=0)
    draft.referee.announce("The fight is reset to its start")


def _as_secret(combatant: Combatant, latest: Combatant | Departed) -> Combatant:
    """Going back must not show the players what has been hidden or disguised since."""
    return replace(
        combatant,
        hidden=combatant.hidden or latest.hidden,
        public_name=latest.public_name or combatant.public_name,
    )


def _stop_clock(draft: Draft) -> None:
    draft.now, draft.active, draft.power, draft.castings = NOT_STARTED, None, None, ()
    draft.amend(surprise=False, ambushers=())


def set_options(draft: Draft, options: Options, title: str | None = None) -> None:
    if title is not None and title != draft.rest.title:
        draft.amend(title=from_plain(title, Name))
        draft.referee.announce("|The encounter is renamed {}", title)
    options = from_plain(to_plain(options), draft.game.options_type)
    for difference in differences(draft.options, options):
        draft.referee.announce("|Options: {}", difference)
    draft.options, order = options, draft.game.order(options)
    if order is not draft.order:
        was_timeline, draft.order = draft.order.timeline, order
        if order.timeline != was_timeline:  # Otherwise both rank alike, and an order set by hand stays.
            initiative.sort(draft)
        _change_order(draft)


def _change_order(draft: Draft) -> None:
    """The active combatant keeps the turn, and whoever has acted this round does not act in it again."""
    if not draft.running:
        return
    round_ = draft.now[0]
    draft.now = (round_, 1)
    for each in list(draft.combatants.values()):
        acting = each.id == draft.active and not draft.power
        due = draft.order.first_due(each, round_ + ((each.due or draft.now)[0] > round_))
        draft.put(replace(each, due=draft.now if acting else due))
    draft.castings = tuple(replace(casting, due=draft.now) for casting in draft.castings)
    timers.follow_new_order(draft)
