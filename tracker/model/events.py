"""Events, and the triggers that they set off. They are queued here, and the interpreter runs them."""

from collections.abc import Iterable, Sequence

from tracker.model.draft import Draft, Firing
from tracker.rules.ability import is_called
from tracker.rules.checks import Rank
from tracker.rules.combatant import Combatant
from tracker.rules.effective import holds, triggers_of
from tracker.rules.game import Game
from tracker.rules.resolution import Strike
from tracker.rules.vocabulary import Effect, End, Event, Remind, Step, Summon, Trigger, Use

BEARERS_OWN: tuple[Event, ...] = (
    *("fight_starts", "fight_ends", "round_starts"),
    *("turn_starts", "turn_ends", "action_starts", "is_healed"),
)
"""The events in whose triggers the target is the bearer."""


def happen(
    draft: Draft,
    event: Event,
    bearer: Combatant,
    other: Combatant | None = None,
    names: Sequence[str] = (),
    amount: int = 0,
    rank: Rank = (),
    location: str = "",
    parting: Sequence[Effect] = (),
) -> None:
    """`names` are those of the ability. `parting` effects have just ended, and still have their say."""
    if not bearer.id or not (bearer.effects or bearer.traits or parting):
        return
    for effect in (*bearer.traits, *bearer.effects, *parting):
        for trigger in triggers_of(draft.game, effect):
            if (
                trigger.on == event
                and is_called(trigger.using, names)
                and holds(trigger, effect, bearer, other)
            ):
                last = event == "drops" or effect in parting
                firing = Firing(
                    bearer.id,
                    effect,
                    trigger,
                    other.id if other else None,
                    amount,
                    rank,
                    draft.depth,
                    last,
                    location,
                )
                draft.firings.append(firing)


def happen_to_all(
    draft: Draft, event: Event, combatants: Iterable[Combatant], other: Combatant | None = None
) -> None:
    """To those who are on their feet."""
    for each in combatants:
        if (each.effects or each.traits) and not draft.game.is_down(each):
            happen(draft, event, each, other)


def after_harm(
    draft: Draft, before: Combatant, after: Combatant, by: Combatant | None = None, names: Sequence[str] = ()
) -> None:
    """If it has dropped."""
    if draft.game.is_down(after) and not draft.game.is_down(before):
        happen(draft, "drops", before, by, names)
        allies = (each for each in draft.combatants.values() if each.side == after.side)
        happen_to_all(draft, "ally_drops", allies, after)
        if by:
            happen(draft, "kills", by, after, names)


def after_attack(draft: Draft, user: Combatant, target: Combatant, strike: Strike) -> None:
    if not (user.effects or user.traits or target.effects or target.traits):
        return
    verdict = strike.verdict
    about = (strike.bout.attack.names, strike.amount or 0, verdict.rank)
    happen(draft, "attacks", user, target, *about, strike.location)
    happen(draft, "hits" if verdict.landed else "misses", user, target, *about, strike.location)
    if verdict.critical:
        happen(draft, "critically_hits", user, target, *about, strike.location)
    happen(draft, "is_hit" if verdict.landed else "is_missed", target, user, *about)
    if verdict.defended:
        happen(draft, "defends", target, user, *about)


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
