"""A save or opposed check that a step calls for."""

from typing import Literal

from msgspec.structs import replace

from tracker.model import effects, plans, prices
from tracker.model.run import Run
from tracker.rules import points
from tracker.rules.combatant import Combatant
from tracker.rules.damage import share_of
from tracker.rules.effective import effective
from tracker.rules.referee import Referee
from tracker.rules.resolution import Ticked, make_check, save_for
from tracker.rules.vocabulary import Damage, Give, Save
from tracker.schema.fields import MAX_NUMBER
from tracker.words import same_word

_Outcome = Literal["success", "failure", "unchallenged"]
"""The last is a success with no roll, because the opponent failed its own."""


def settle(run: Run, step: Save, target: Combatant) -> tuple[bool, Ticked | None]:
    """Roll and log it. Returns whether it succeeded, and the option that made it do so."""
    draft, referee = run.draft, run.draft.referee
    if ruling := run.turn_to(target.id, step.skill, ("failure", "success")).ruling:
        referee.note("The GM rules it a {}.", ruling)
    outcome: str = ruling or referee.stage(_rolled, run, step, target)
    option = _last_resort(run, step, target) if outcome == "failure" and not ruling else None
    success = outcome != "failure" or option is not None
    result = "succeeds at" if success else "fails"
    if step.by_user and not step.opposed:
        referee.announce("{} {}|: {}", run.user, f"{result} a check", step.skill, target)
    elif outcome == "unchallenged":
        referee.saved(target.id, step.skill, success)
        template = "{} fails a check against {}|: {} for {}"
        referee.announce(template, _opponent(run, target), target, step.opposed, run.name)
    else:
        referee.saved(target.id, step.skill, success)
        remark = f" ({option})" if option else ""
        referee.announce(
            "{} {}|: {} against {}", target, f"{result} a save{remark}", step.skill, run.name, run.user
        )
    effects.use_up(draft)
    return success, option


def _last_resort(run: Run, step: Save, target: Combatant) -> Ticked | None:
    """An option that is ticked on a failed save. It is paid for here."""
    game = run.draft.game
    if run.ability and target.id != run.plan.user.id and not step.by_user:
        ticked = plans.ticked_by(game, target, run.ability, run.plan, "save")
        if not ticked and (option := run.draft.referee.last_resort(target, run.ability)):
            ticked = [Ticked(option, 1)]
        if ticked:
            run.draft.put(points.pay(game, target, prices.of_options(ticked[:1])))
            return ticked[0]
    return None


def _opponent(run: Run, target: Combatant) -> Combatant:
    """Where an effect's own bearer must save, that is whoever gave it."""
    giver = run.effect.source if run.effect and target.id == run.plan.user.id else None
    return run.draft.combatants.get(giver or 0, run.user)


def _target(run: Run, step: Save) -> int | None:
    if step.target is None or not step.target_share:
        return step.target
    return max(step.target, min(share_of(run.draft.game, run.amount, step.target_share), MAX_NUMBER))


def _rolled(run: Run, step: Save, target: Combatant, referee: Referee) -> _Outcome:
    """An opposed check goes as an attack does against a reaction: the user must succeed, and beat it."""
    game = run.draft.game
    if step.by_user and not step.opposed:
        ours = run.user_against(target)
        check = save_for(game, ours, step.skill, step.modifier, _target(run, step))
        return "success" if make_check(game, ours, check, "check", referee, run.names).success else "failure"
    to_beat = run.rank if same_word(step.opposed, "attack") else ()
    opponent = _opponent(run, target)
    if step.opposed and not same_word(step.opposed, "attack"):
        ours = effective(game, opponent, target, run.ability, run.options)
        check = replace(save_for(game, ours, step.opposed), opposed=True)
        referee.note("{} rolls first.", opponent)
        if not (effort := make_check(game, ours, check, "check", referee, run.names)).success:
            referee.note("{} need not roll.", target)
            return "unchallenged"
        referee.note("{} rolls to beat that.", target)
        to_beat = effort.rank
    theirs = effective(game, target, opponent, run.ability)
    against = [each.effect.name for each in step.on_failure if isinstance(each, Give) and each.to == "target"]
    against += [each.type for each in step.on_failure if isinstance(each, Damage) and each.type]
    check = save_for(game, theirs, step.skill, step.modifier, _target(run, step))
    check = replace(
        check, opposed=bool(to_beat), against=tuple(against), is_first=target.id != run.plan.user.id
    )
    result = make_check(game, theirs, check, "save", referee, run.names or (run.name,), to_beat)
    return "success" if result.success and result.rank >= to_beat else "failure"
