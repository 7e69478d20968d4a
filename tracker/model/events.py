"""Events, and the triggers that they set off. They are queued here, and the interpreter runs them."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from tracker.model.draft import Draft, Firing
from tracker.rules.ability import is_called
from tracker.rules.checks import Rank
from tracker.rules.combatant import Combatant
from tracker.rules.effective import Effective, effective, holds, ignored_by
from tracker.rules.game import Game
from tracker.rules.makeup import makeup, triggers_of
from tracker.rules.resolution import Strike
from tracker.rules.vocabulary import Effect, End, Event, Remind, Step, Summon, Trigger, Use
from tracker.words import word_key

BEARERS_OWN: tuple[Event, ...] = (
    *("fight_starts", "fight_ends", "round_starts", "gained", "ends", "uses"),
    *("turn_starts", "turn_ends", "action_starts", "is_healed", "giver_stops"),
)
"""The events in whose triggers the target is the bearer."""


_OF_ATTACKING = frozenset(("attacks", "hits", "misses", "critically_hits"))
_OF_BEING_ATTACKED = frozenset(("is_hit", "is_missed", "is_critically_hit", "defends", "stops_attack"))
OF_AN_ATTACK = _OF_ATTACKING | _OF_BEING_ATTACKED | {"ally_critically_hits"}
OF_HARM = frozenset(("drops", "ally_drops", "giver_stops", "kills"))


class About(Struct, frozen=True, gc=False):
    """What the triggers of an event know of it."""

    names: Sequence[str] = ()
    """Of the ability, and of any defence."""
    amount: int = 0
    rank: Rank = ()
    location: str = ""
    view: Effective | None = None
    """Of the bearer, with the options that it has ticked."""


_NOTHING = About()


def happen(
    draft: Draft,
    event: Event,
    bearer: Combatant,
    other: Combatant | None = None,
    about: About = _NOTHING,
    parting: Sequence[Effect] = (),
) -> None:
    """`parting` effects have just ended, and still have their say."""
    if event in draft.in_play and bearer.id:
        triggers: Sequence[tuple[Trigger, Effect]] = makeup(draft.game, bearer).triggers.get(event, ())
        if parting:
            triggers = [*triggers, *_triggers_on(draft.game, event, parting)]
        if triggers:
            _set_off(draft, bearer, triggers, other, about, parting)


def _triggers_on(game: Game, event: Event, effects: Iterable[Effect]) -> list[tuple[Trigger, Effect]]:
    return [(each, effect) for effect in effects for each in triggers_of(game, effect) if each.on == event]


def _set_off(
    draft: Draft,
    bearer: Combatant,
    triggers: Iterable[tuple[Trigger, Effect]],
    other: Combatant | None,
    about: About = _NOTHING,
    parting: Sequence[Effect] = (),
) -> None:
    game = draft.game
    for trigger, effect in triggers:
        if (
            is_called(trigger.using, about.names)
            and holds(game, trigger, effect, bearer, other)
            and not _ignores(draft, about.view or bearer, effect, about.names)
        ):
            last, whom = trigger.on == "drops" or effect in parting, other.id if other else None
            facts = (about.amount, about.rank, draft.depth, last, about.location)
            draft.firings.append(Firing(bearer.id, effect, trigger, whom, *facts))


def _ignores(draft: Draft, bearer: Effective | Combatant, effect: Effect, names: Sequence[str]) -> bool:
    if isinstance(bearer, Combatant):
        if "ignores" not in draft.in_play:
            return False
        bearer = effective(draft.game, bearer)
    return bool(bearer.modifiers) and word_key(effect.name) in ignored_by(bearer.modifiers, names)


def happen_to_all(
    draft: Draft, event: Event, combatants: Iterable[Combatant], other: Combatant | None = None
) -> None:
    """To those who are on their feet."""
    for each in combatants if event in draft.in_play else ():
        if not draft.game.is_down(each):
            happen(draft, event, each, other)


def _allies(draft: Draft, combatant: Combatant) -> Iterator[Combatant]:
    return (
        each for each in draft.combatants.values() if each.side == combatant.side and each.id != combatant.id
    )


def after_harm(
    draft: Draft, before: Combatant, after: Combatant, by: Combatant | None = None, about: About = _NOTHING
) -> None:
    """If it has dropped. `about` is as the one who dropped it sees that."""
    if draft.game.is_down(after) and not draft.game.is_down(before):
        happen(draft, "drops", before, by, About(about.names))
        happen_to_all(draft, "ally_drops", _allies(draft, after), after)
        giver_stops(draft, after)
        if by:
            happen(draft, "kills", by, after, about)


def giver_stops(draft: Draft, giver: Combatant) -> None:
    """It has dropped, or can no longer act."""
    for bearer in draft.combatants.values() if "giver_stops" in draft.in_play else ():
        if given := [each for each in bearer.effects if each.source == giver.id]:
            _set_off(draft, bearer, _triggers_on(draft.game, "giver_stops", given), giver)


def after_attack(draft: Draft, user: Combatant, target: Combatant, strike: Strike) -> None:
    """`target` is whom it landed on, or else its defender."""
    bout, verdict, game = strike.bout, strike.verdict, draft.game
    amount = strike.amount or 0
    if not _OF_ATTACKING.isdisjoint(makeup(game, user).triggers):
        about = About(bout.names, amount, verdict.rank, strike.location, bout.attacker)
        happen(draft, "attacks", user, target, about)
        happen(draft, "hits" if verdict.landed else "misses", user, target, about)
        if verdict.critical:
            happen(draft, "critically_hits", user, target, about)
    if not _OF_BEING_ATTACKED.isdisjoint(makeup(game, target).triggers):
        view = bout.defender if target.id == bout.defender.combatant.id else None
        about = About(bout.names + verdict.defense, amount, verdict.rank, "", view)
        happen(draft, "is_hit" if verdict.landed else "is_missed", target, user, about)
        if verdict.critical:
            happen(draft, "is_critically_hit", target, user, about)
        if verdict.defended:
            happen(draft, "defends", target, user, about)
        if verdict.outcome == "avoided" or verdict.struck not in (0, user.id):
            happen(draft, "stops_attack", target, user, about)
    if verdict.critical and user.id:
        happen_to_all(draft, "ally_critically_hits", _allies(draft, user), target)


def possible_steps(
    game: Game, bearer: Combatant, trigger: Trigger, *, has_target: bool
) -> tuple[Step, ...] | None:
    """None if it has steps and none of them can happen. The fallen use no ability, except as they drop."""
    steps = trigger.steps
    if not has_target:
        steps = tuple(
            each for each in steps if each.to != "target" or isinstance(each, End | Remind | Summon | Use)
        )
    if trigger.on != "drops" and game.is_down(bearer):
        steps = tuple(each for each in steps if not isinstance(each, Use))
    return steps if steps or not trigger.steps else None
