"""Whom a step falls on."""

from collections.abc import Sequence

from tracker.model import plans
from tracker.model.draft import Draft
from tracker.model.run import Run
from tracker.rules.ability import Ability
from tracker.rules.combatant import Combatant
from tracker.rules.referee import OTHER, TARGET, Offer
from tracker.rules.vocabulary import End, Heal, Remind, Step, Temporary

_NOBODY = Offer("0", "Nobody")


def of_step(run: Run, step: Step, targets: Sequence[int]) -> list[int]:
    if step.to == "target":
        ids: Sequence[int | None] = targets or ([run.plan.user.id] if isinstance(step, End | Remind) else [])
    elif step.to == "other":
        ids = [_someone_else(run, step, targets)]
    else:
        ids = [run.effect.source if step.to == "source" and run.effect else run.plan.user.id]
    return [who for who in ids if who and who in run.draft.combatants]


def _someone_else(run: Run, step: Step, targets: Sequence[int]) -> int:
    """The GM picks. The first who stands on the fitting side is offered."""
    draft, user = run.draft, run.user
    others = [
        each
        for each in draft.combatants.values()
        if each.id != user.id and each.id not in targets and not each.schedule
    ]
    helps = isinstance(step, Heal | Temporary) or bool(run.ability and run.ability.is_friendly)
    fitting = (
        each for each in others if (each.side == user.side if helps else _is_a_threat(draft, user, each))
    )
    usual = next((_offer(each) for each in fitting if not each.dead and not each.hidden), _NOBODY)
    draft.referee.path, draft.referee.target, draft.referee.during = run.path, None, run.name
    return int(draft.referee.choose(OTHER, "Someone else", [_NOBODY, *map(_offer, others)], usual).key)


def _offer(combatant: Combatant) -> Offer:
    return Offer(str(combatant.id), combatant.name)


def _is_a_threat(draft: Draft, user: Combatant, other: Combatant) -> bool:
    return other.side != user.side and not draft.game.is_down(other)


def of_repeat(run: Run, ability: Ability, targets: Sequence[int], repeat: int, times: int) -> Sequence[int]:
    """Repeats go round the targets that still stand, and the GM may send each elsewhere."""
    draft, user = run.draft, run.user
    if ability.targets == "self":
        return (user.id,) if user.id else ()
    fitting = [who for who in targets if ability.is_friendly or who != user.id]
    if ability.targets == "area" and fitting:
        return fitting
    if not ability.is_friendly:
        standing = [who for who in fitting if not draft.game.is_down(draft[who])]
        fitting = standing if standing or run.effect else fitting  # Only the GM aims at the fallen.
    usual = draft[fitting[repeat % len(fitting)]] if fitting else plans.likely_target(draft, user, ability)
    if usual is None or not (fitting or ability.is_friendly or _is_a_threat(draft, user, usual)):
        return ()
    offers = [_offer(each) for each in draft.combatants.values() if not each.schedule]
    draft.referee.path, draft.referee.target = run.path, None
    label = f"{ability} {repeat + 1} of {times} on" if times > 1 else f"{ability} on"
    return (int(draft.referee.choose(TARGET, label, offers, _offer(usual)).key),)
