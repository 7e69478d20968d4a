"""What waits in the encounter for the GM: a casting, a riposte, or a trigger that asks first."""

from msgspec.structs import replace

from tracker.model import effects, plans
from tracker.model.draft import Draft, Firing
from tracker.model.encounter import Waiting
from tracker.model.plans import Plan
from tracker.model.run import Run
from tracker.rules.ability import Action
from tracker.rules.combatant import Combatant
from tracker.rules.vocabulary import Step


def begin_casting(draft: Draft, plan: Plan, targets: tuple[int, ...]) -> None:
    user, ability = plan.user, plan.ability
    due = draft.order.casting_due(draft[user.id], draft.now, ability.casting_segments)
    assert due
    ticked = {each.option.name: each.times for each in plans.ticked_by(draft.game, user, ability, plan)}
    draft.wait_for(why="casting", who=user.id, ability=ability, targets=targets, due=due, ticked=ticked)
    order = draft.order
    when = f"round {due[0]}, {order.step_name} {due[1]}" if order.step_name else f"round {due[0]}"
    draft.referee.announce("{} begins a {}|: {}, due in {}", user, order.casting_name, ability, when)


def offer_riposte(draft: Draft, defender: Combatant, attacker: Combatant) -> None:
    draft.referee.announce("{} may riposte against {}", defender, attacker)
    if (
        attacker.id
        and not draft.game.is_down(defender)
        and (weapon := plans.usual_attack(defender, riposte=True))
    ):
        draft.wait_for(why="riposte", who=defender.id, ability=weapon, targets=(attacker.id,))


def offer_trigger(draft: Draft, firing: Firing, steps: tuple[Step, ...], targets: tuple[int, ...]) -> None:
    """It waits in the encounter as an ability, for the GM to use or let go."""
    bearer, effect, trigger = draft[firing.bearer], firing.effect, firing.trigger
    action = Action(
        name=effect.name,
        targets="area" if trigger.area else "self" if targets == (bearer.id,) else "enemy",
        description=effect.description,
        costs=trigger.costs,
        steps=steps,
    )
    draft.wait_for(
        why="trigger",
        who=bearer.id,
        ability=action,
        targets=targets,
        effect=effect,
        amount=firing.amount,
        rank=tuple(map(int, firing.rank)),
        location=firing.location,
    )
    draft.referee.announce("|{}'s {} is ready", bearer, effect.name)


def take_up(run: Run, waiting: Waiting, targets: tuple[int, ...]) -> Run:
    draft = run.draft
    draft.stop_waiting(waiting)
    if waiting.due and draft.order.timeline:
        draft.power = "resolved"
    elif waiting.due:  # It was the caster's own action, which is now used.
        draft.power = None
        draft.put(replace(run.user, attacked=True))
    if waiting.effect and (borne := effects.borne_like(run.user, waiting.effect)):
        if waiting.ability.targets == "area":
            effects.update(draft, waiting.who, replace(borne, targets=targets))
        draft.referee.used += ((waiting.who, borne.name),)
    elif waiting.effect and waiting.ability.targets == "area":
        traits = [
            replace(each, targets=targets) if each == waiting.effect else each for each in run.user.traits
        ]
        draft.put(replace(run.user, traits=tuple(traits)))
    struck = tuple((who, waiting.location) for who in waiting.targets if waiting.location)
    return replace(run, effect=waiting.effect, amount=waiting.amount, rank=waiting.rank, struck=struck)
