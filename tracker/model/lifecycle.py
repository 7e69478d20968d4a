"""The course of a fight: its start, its options, its end, rests, and going back to the start."""

from collections.abc import Collection

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model import effects, events, initiative, interpreter, roster, timers, turns
from tracker.model.draft import Draft
from tracker.model.encounter import NOT_STARTED, Departed
from tracker.model.summary import as_fought, summarise
from tracker.rules import hitpoints, points
from tracker.rules.attack import Options
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.resource import Refill
from tracker.rules.vocabulary import SURPRISED, Effect, Timer
from tracker.schema.fields import Name, differences
from tracker.schema.plain import from_plain, to_plain
from tracker.words import counted


def start(draft: Draft, ambushers: Collection[int] = ()) -> None:
    """Roll any missing initiative and begin. With `ambushers`, only they act in the first round."""
    if draft.running:
        raise Refusal("The fight has already started.")
    if all(each.schedule for each in draft.combatants.values()):
        raise Refusal("Add a combatant first.")
    draft.amend(opening=tuple(draft.combatants.values()), began_at=len(draft.rest.log))
    draft.amend(surprise=bool(ambushers), ambushers=tuple(sorted(ambushers)))
    unseen = draft.ambush_is_unseen
    missing = [each for each in draft.combatants.values() if each.initiative is None]
    if missing:
        initiative.seat(draft, *initiative.rolled(draft, missing))
    turns.begin_round(draft, 1)
    for combatant in list(draft.combatants.values()):
        surprised = bool(ambushers) and combatant.id not in ambushers and not combatant.schedule
        if surprised and (cause := effects.immunity(draft.game, combatant, Effect(name=SURPRISED))):
            draft.referee.announce("|{} is not surprised ({})", combatant, cause)
            surprised = False
        due = draft.order.first_due(combatant, 1 + surprised)
        if combatant.effects:
            due = draft.order.postponed(due, effects.setback(draft.game, combatant))
        if surprised:
            combatant = _off_guard(draft.game, combatant)
            draft.referee.announce("|{} is surprised" if unseen else "{} is surprised", combatant)
        draft.put(replace(combatant, due=due))
    roster.enter_the_fight(draft, list(draft.combatants))
    interpreter.settle(draft)
    turns.advance(draft)


def _off_guard(game: Game, combatant: Combatant) -> Combatant:
    """It has none of the points that a turn or a round would bring."""
    for pool in points.pools(game, combatant):
        if pool.is_the_games and pool.resource.refill in ("turn", "round"):
            combatant = replace(combatant, spent={**combatant.spent, pool.key: pool.resource.maximum})
    others = [each for each in combatant.effects if each.name != SURPRISED]
    return replace(
        combatant,
        effects=(*others, Effect(name=SURPRISED, lasts="rounds", timer=Timer("moment", None, (2, 1)))),
    )


def finish(draft: Draft) -> None:
    """Wounds and lasting effects stay. Initiative and timed conditions go."""
    if not draft.running:
        raise Refusal("No fight is running.")
    draft.waiting = ()
    draft.amend(reminders=())
    events.happen_to_all(draft, "fight_ends", draft.combatants.values())
    interpreter.settle(draft)
    summary = summarise(draft.snapshot())
    draft.amend(fought=(*draft.rest.fought, as_fought(draft.snapshot(), summary.rounds)))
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
    draft.amend(
        benched=tuple(each for each in draft.rest.benched if each.id not in kept),
        fought=tuple(each for each in draft.rest.fought if each.began_at != draft.rest.began_at),
    )
    draft.arrange(_as_secret(each, latest.get(each.id, each)) for each in opening)
    draft.waiting = ()
    draft.amend(reminders=())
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
    draft.now, draft.active, draft.power = NOT_STARTED, None, None
    draft.waiting = tuple(each for each in draft.waiting if not each.due)
    draft.amend(surprise=False, ambushers=())


def rest(draft: Draft, *, long: bool) -> None:
    """The party rests, by the game's rules, and with it those who sit this one out."""
    benched = [draft.put(each).id for each in draft.rest.benched if draft.rest.is_member(each.id)]
    party = [
        each.id
        for each in draft.combatants.values()
        if (each.side == "party" or draft.rest.is_member(each.id)) and not each.dead
    ]
    if not party:
        raise Refusal("Nobody here is in the party, so there is nobody to rest.")
    draft.referee.announce("The party takes a {} rest", "long" if long else "short")
    _rest(draft, party, long=long)
    if benched:
        interpreter.settle(draft)
        rested = {who: roster.at_rest(draft.game, draft.combatants.pop(who)) for who in benched}
        draft.amend(benched=tuple(rested.get(each.id, each) for each in draft.rest.benched))
        draft.waiting = tuple(each for each in draft.waiting if each.who not in benched)


def _rest(draft: Draft, party: list[int], *, long: bool) -> None:
    game = draft.game
    rests: tuple[Refill, ...] = ("short_rest", "long_rest") if long else ("short_rest",)
    for who in party:
        for effect in draft[who].effects:
            if effect.lasts in rests:
                effects.remove(draft, who, effect)
        before = draft[who]
        after = game.rest(
            points.refill(game, before, "turn", "any_turn", "round", "fight", "recharge", *rests),
            draft.referee,
            long=long,
        )
        after = draft.put(game.after_healing(after) if after.hp > before.hp else after)
        if long and after.temp_hp:
            after = draft.put(replace(after, temp_hp=0))
            draft.referee.announce("|{}'s temporary hitpoints end", after)
        gains = [f"hitpoints {hitpoints.change(before, after)}"] * (after.hp != before.hp) + [
            f"{new.short} {old.left} → {new.left}"
            for old, new in zip(points.pools(game, before), points.pools(game, after), strict=True)
            if new.left != old.left
        ]
        if gains:
            draft.referee.annotate(target=who, healing=after.hp - before.hp)
            draft.referee.announce("|{} rests: {}", after, ", ".join(gains))


def set_options(draft: Draft, options: Options, title: str | None = None) -> None:
    if title is not None and title != draft.rest.title:
        draft.amend(title=from_plain(title, Name))
        draft.referee.announce("|The encounter is renamed {}", title)
    options = from_plain(to_plain(options), draft.game.options_type)
    for difference in differences(draft.options, options):
        draft.referee.announce("|Options: {}", difference)
    draft.options = draft.referee.options = options
    draft.game = draft.game.set_up(options)
    order = draft.game.order(options)
    before, draft.order = draft.order, order
    if type(order) is not type(before):
        if order.timeline != before.timeline:  # Otherwise both rank alike, and an order set by hand stays.
            initiative.sort(draft)
        _change_order(draft)
    elif order.rank(1) != before.rank(1):
        initiative.sort(draft)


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
    draft.waiting = (
        *(each for each in draft.waiting if not each.due),
        *(replace(each, due=draft.now) for each in draft.castings),
    )
    timers.follow_new_order(draft)
