"""The one interpreter of abilities and triggers, for play, the odds and the forecast."""

from collections.abc import Sequence
from functools import partial
from itertools import filterfalse

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model import (
    costs,
    effects,
    events,
    harm,
    headlines,
    plans,
    recipients,
    saves,
    steps,
    sustaining,
    waiting,
)
from tracker.model.draft import Draft, Firing
from tracker.model.encounter import Waiting
from tracker.model.plans import Plan
from tracker.model.run import Run, Struck
from tracker.rules import points
from tracker.rules.ability import Ability, Action
from tracker.rules.attack import RIPOSTE, Attack
from tracker.rules.combatant import Combatant
from tracker.rules.damage import joins_the_blow
from tracker.rules.makeup import borne_by
from tracker.rules.resolution import Strike, Ticked
from tracker.rules.vocabulary import (
    Damage,
    End,
    Give,
    Heal,
    Points,
    Remind,
    Save,
    Step,
    Summon,
    Temporary,
    Use,
    deals_damage,
)
from tracker.words import Later

MAX_DEPTH = 8
"""Of triggers that set each other off, and of abilities that use each other."""
MAX_STEPS = 10_000
"""In one use of an ability, or in all that one event sets off."""


def use(draft: Draft, plan: Plan) -> list[Strike]:
    """Pay for an ability and carry it out, or begin to cast it. Returns its own attacks."""
    ability, user, awaited = plan.ability, plan.user.id, plans.resolved_by(draft, plan)
    targets = (user,) if ability.targets == "self" and user else plan.targets
    if not (targets or (ability.targets == "area" and not isinstance(ability, Attack))):
        raise Refusal("Choose a target.")
    for who in targets:
        if draft[who].schedule and who != user:
            raise Refusal(f"{draft[who]} is an event, so nothing can be used on it.")
    if user and not (awaited and awaited.due):
        costs.pay(draft, plan, targets[0] if targets else None, in_turn=not (awaited or plan.riposte))
    if ability.casting_segments and plans.begins_casting(draft, plan):
        waiting.begin_casting(draft, plan, targets)
        return []
    run = Run(draft, plan, plan.path, ability)
    if awaited:
        run = waiting.take_up(run, awaited, targets)
    draft.overrules = plan.overrules
    draft.declaring, draft.steps_taken, draft.referee.shared = True, 0, {} if len(targets) > 1 else None
    strikes = _perform(run, ability, targets)
    if isinstance(ability, Attack) and ability.paid_after_roll and user:
        costs.pay_by_roll(draft, plan, ability, strikes[0].verdict)
    if not (awaited and awaited.effect):
        if "uses" in draft.in_play:
            events.happen(draft, "uses", plan.user, None, events.About(ability.names))
        settle(draft)
    draft.declaring = False
    draft.referee.leave_ability()
    return strikes


def let_go(draft: Draft, waiting: Waiting) -> None:
    """Nothing comes of it."""
    user = draft[waiting.who]
    draft.stop_waiting(waiting)
    if waiting.due:
        draft.power = draft.power and "resolved"
        draft.referee.announce(
            "{}'s {} comes to nothing|: {}", user, draft.order.casting_name, waiting.ability
        )
    else:
        draft.referee.announce(
            "|{} lets {} go", user, "the riposte" if waiting.why == "riposte" else waiting.ability
        )


def _perform(run: Run, ability: Ability, targets: Sequence[int]) -> list[Strike]:
    """However many it falls on, it is one use of each of its user's effects."""
    draft, who = run.draft, run.plan.user.id
    if len(targets) < 2 and who not in draft.area_users:
        return _carry_out(run, ability, targets)
    outer = draft.area_users
    draft.area_users = outer | {who} if len(targets) > 1 else outer - {who}
    strikes = _carry_out(run, ability, targets)
    draft.area_users -= {who}
    settle(draft)
    draft.area_users = outer
    return strikes


def _carry_out(run: Run, ability: Ability, targets: Sequence[int]) -> list[Strike]:
    draft, user = run.draft, run.user
    ticked = plans.ticked_by(draft.game, user, ability, run.plan)
    if ticked or ability.steps:
        run = replace(run, options=tuple(each.as_effect for each in ticked), mark=next(iter(targets), None))
    if ability.sustained and user.id and not run.sustained:
        run = replace(run, sustained=sustaining.make_room(draft, user.id, ability.name))
    if not isinstance(ability, Attack):
        _act(run, ability, targets, ticked)
        return []
    if ability.steps:
        _run(run.within("first"), ability.steps, targets)
    strikes, unpaid = [], ticked
    for who in targets:
        strikes.append(strike := _strike(run, ability, who, ticked, unpaid))
        if unpaid:
            unpaid = [each for each in unpaid if not each.is_taken(strike.verdict)]
    return strikes


def _act(run: Run, action: Ability, targets: Sequence[int], ticked: Sequence[Ticked]) -> None:
    """An option's damage joins the action's own, wherever among its saves that is."""
    draft, has_damage = run.draft, deals_damage(action.steps)
    remarks = Later(headlines.in_brackets, *ticked)
    headlines.announce_use(run, action, [draft[who] for who in targets], remarks)
    costs.pay_after_roll(draft, run.user, ticked)
    joining = tuple(each.damage_as_effect for each in ticked if has_damage)
    _run(replace(run.within("steps"), options=run.options + joining), action.steps, targets)
    _run_options(replace(run, boosted=not action.steps), ticked, targets, without_blow=has_damage)


def _run_options(run: Run, ticked: Sequence[Ticked], targets: Sequence[int], *, without_blow: bool) -> None:
    """Each has a path of its own, so that ticking another leaves its dice where they are."""
    for each in ticked:
        todo = [step for step in each.steps if not (without_blow and joins_the_blow(step))]
        _run(run.within("option", each.option.name), todo, targets)


def _strike(run: Run, attack: Attack, who: int, ticked: Sequence[Ticked], unpaid: Sequence[Ticked]) -> Strike:
    """An option that is ticked after the roll is paid for once, however many targets there are."""
    draft, plan, defender = run.draft, run.plan, run.draft[who]
    overrule = run.turn_to(who, attack.name, attack.rulings)
    strike = (draft.strike or plans.strike)(draft, plan, run.user, attack, defender, overrule)
    verdict, attacker = strike.verdict, strike.bout.attacker
    taken: Sequence[Ticked] = ()
    defences: Sequence[Ticked] = ()
    if plan.ticked:
        taken = [each for each in ticked if each.is_taken(verdict)]
        defences = plans.ticked_by(draft.game, defender, attack, plan, "defense")
        defences = [each for each in defences if each.is_taken(verdict)]
    if verdict.reaction_cost or verdict.owed or defences:
        costs.pay_for_defense(draft, strike.bout, verdict, defences)
    if attacker.modifiers:
        for compulsion in attacker.on("must_attack"):
            attacker.use(compulsion, draft.referee)
    if taken:
        costs.pay_after_roll(draft, run.user, [each for each in unpaid if each in taken])
    start = draft.next_line
    headlines.apply(run, strike, (*taken, *defences))
    if verdict.struck and verdict.landed:
        who = verdict.struck
    if not (events.OF_AN_ATTACK.isdisjoint(draft.in_play) or attack.is_friendly):
        events.after_attack(draft, run.user, draft[who], strike)
    if draft.referee.used:
        effects.use_up(draft)
    outcome = attack.steps_after(verdict) + strike.follows
    if outcome or verdict.follow_ups or ticked or defences:
        _follow(run, strike, who, outcome, ticked, defences)
    settle(draft)
    if draft.recorder:
        draft.recorder.link_attack(start)
    return strike


def _follow(
    run: Run,
    strike: Strike,
    who: int,
    outcome: tuple[Step, ...],
    ticked: Sequence[Ticked],
    defences: Sequence[Ticked],
) -> None:
    """All that comes of an attack on `who`, beside its own damage."""
    draft, attack, verdict = run.draft, strike.bout.attack, strike.verdict
    then = replace(
        run.within("then"),
        mark=who,
        amount=strike.amount or 0,
        struck=((who, strike.location),),
        rank=verdict.rank,
        boosted=strike.amount is None,
    )
    for name in verdict.follow_ups:
        outcome += attack.follow_ups.get(name, ())
    _run(then, outcome if attack.is_friendly else list(filterfalse(joins_the_blow, outcome)), (who,))
    if not verdict.landed:
        for each in defences:
            _answer_with(run, each, draft[who])
    elif ticked:
        _run_options(then, ticked, (who,), without_blow=not attack.is_friendly)
    if RIPOSTE in verdict.follow_ups:
        waiting.offer_riposte(draft, draft[who], run.user)


def _answer_with(run: Run, defence: Ticked, defender: Combatant) -> None:
    """The steps of an option on a defence or a save, whose target is the attacker."""
    attacker, plan = run.plan.user.id, replace(run.plan, user=defender, ticked={})
    answer = Run(
        run.draft,
        plan,
        run.within("defence", defender.id, defence.option.name).path,
        effect=defence.as_effect,
    )
    _run(replace(answer, mark=attacker), defence.steps, (attacker,) if attacker else ())


# Steps


class _SoFar(Struct, frozen=True, gc=False):
    amount: int
    struck: Struck
    blows: int


_Group = tuple[int, Step, list[Damage]]
"""A step and its place. If it is damage, also all that are one blow with it."""


def _run(run: Run, todo: Sequence[Step], targets: Sequence[int]) -> None:
    """Damage steps in a row, to the same target, are one blow."""
    groups: list[_Group] = []
    last = None
    for place, step in enumerate(todo):
        blow = (step.to, step.everywhere) if isinstance(step, Damage) else None
        if not (blow and blow == last):
            groups.append((place, step, []))
        if isinstance(step, Damage):
            groups[-1][2].append(step)
        last = blow
    if groups:
        run.draft.referee.fold(partial(_run_group, run, targets), groups, _SoFar(run.amount, run.struck, 0))


def _run_group(run: Run, targets: Sequence[int], so_far: _SoFar, group: _Group) -> _SoFar | None:
    amount, struck, blows = so_far.amount, so_far.struck, so_far.blows
    place, step, blow = group
    if not _may_go_on(run):
        return None
    if amount != run.amount or struck != run.struck:
        run = replace(run, amount=amount, struck=struck)
    draft, whom = (
        run.draft,
        recipients.of_step(run.within(place) if step.to == "other" else run, step, targets),
    )
    if isinstance(step, Damage):
        # By count and not by place, so that a failed and a successful save share one roll.
        blows, dealt = blows + 1, {}
        for who in whom:
            dealt[who], location = steps.damage(run.within("damage", blows), blow, who)
            if location:
                struck += ((who, location),)
        if step.to == "target" and not step.share:
            amount = sum(dealt.values())
    elif isinstance(step, Use) or (isinstance(step, Save) and deals_damage((step,))):
        before = harm.reserves(draft, draft.combatants.keys() - {run.plan.user.id})
        _take(run.within(place), step, whom)
        amount = sum(harm.lost_since(draft, before).values())
    else:
        _take(run.within(place), step, whom)
    settle(draft)
    return _SoFar(amount, struck, blows)


def _take(run: Run, step: Step, whom: Sequence[int]) -> None:
    if isinstance(step, Use):
        _use_another(run, step, whom)
    elif isinstance(step, Summon):
        steps.summon(run, step)
    else:
        for who in whom:
            match step:
                case Save():
                    _save(run, step, who)
                case Heal():
                    steps.heal(run, step, who)
                case Temporary():
                    steps.temporary(run, step, who)
                case Give():
                    steps.give(run, step, who)
                case End():
                    steps.end(run, step, who)
                case Points():
                    steps.change_points(run, step, who)
                case Remind():
                    steps.remind(run, step, who)


def _may_go_on(run: Run) -> bool:
    draft = run.draft
    draft.steps_taken += 1
    if draft.steps_taken > MAX_STEPS and draft.declaring:
        raise Refusal(f"That would take more than {MAX_STEPS:,} steps.")
    if draft.steps_taken == MAX_STEPS + 1:
        draft.referee.announce("|{} stops here: triggers take at most {} steps", run.name, f"{MAX_STEPS:,}")
    return draft.steps_taken <= MAX_STEPS


def _is_too_deep(draft: Draft, depth: int, name: str, user: Combatant) -> bool:
    if depth >= MAX_DEPTH:
        template = "|{}'s {} stops here: triggers and abilities set each other off at most {} deep"
        draft.referee.announce(template, user, name, MAX_DEPTH)
    return depth >= MAX_DEPTH


def _save(run: Run, step: Save, who: int) -> None:
    draft, target = run.draft, run.draft[who]
    if target.dead or steps.is_beyond(run, step, target):
        return
    success, option = saves.settle(run, step, target)
    if option:
        _answer_with(run, option, draft[who])
    then = replace(run, mark=who, failed_save=not success) if who != run.plan.user.id else run
    _run(then, step.on_success if success else step.on_failure, (who,))


def _use_another(run: Run, step: Use, targets: Sequence[int]) -> None:
    draft, user = run.draft, run.user
    ability = plans.used_by(draft.game, user, step)
    if ability is None:
        draft.referee.announce("|{} has no {} for {} to use", user, step.ability or "attack", run.name)
        return
    if _is_too_deep(draft, draft.depth, run.name, user):
        return

    def once(_: bool, repeat: int) -> bool | None:
        # Within an area, what each target's outcome leads to has dice of its own.
        inner = run.within(repeat, *targets[: draft.referee.shared is not None])
        whom = recipients.of_repeat(inner, ability, targets, repeat, step.times)
        if not (whom and _may_go_on(run)) or (draft.game.is_down(run.user) and not draft.game.is_down(user)):
            return None
        costs.pay_within(draft, run.plan, run.user, ability)
        plan = replace(run.plan, riposte=False)
        _perform(Run(draft, plan, inner.path, ability, sustained=run.sustained), ability, whom)
        return True

    draft.depth += 1
    draft.referee.fold(once, range(step.times), True)
    draft.depth -= 1


# Triggers


def settle(draft: Draft) -> None:
    """Run the triggers that have been set off, and all that those set off in turn."""
    if not (draft.firings or draft.sustainers or draft.referee.used):
        return
    if not (draft.declaring or draft.depth):
        draft.steps_taken = 0
    if draft.referee.used:
        effects.use_up(draft)
    if draft.sustainers:
        sustaining.end_unsustained(draft)
    firings, depth = list(draft.firings), draft.depth
    draft.firings.clear()
    for firing in firings:
        draft.depth, start = firing.depth + 1, draft.next_line
        _fire(draft, firing)
        if draft.recorder:
            draft.recorder.link_trigger(
                start, firing.trigger.on, firing.effect.name, firing.bearer, firing.other
            )
    draft.depth = depth


def _fire(draft: Draft, firing: Firing) -> None:
    bearer, effect, trigger = draft.combatants.get(firing.bearer), firing.effect, firing.trigger
    if bearer is None or draft.steps_taken > MAX_STEPS:
        return
    if not firing.parting and (
        bearer.dead or not (effect in borne_by(draft.game, bearer) or effects.borne_like(bearer, effect))
    ):
        return
    once = f"{points.ONCE}{effect.name}:{trigger.on}" if trigger.once_a_round else ""
    if once in bearer.spent or (trigger.costs and points.shortfalls(draft.game, bearer, trigger.costs)):
        return
    targets = (bearer.id,) if trigger.on in events.BEARERS_OWN else (firing.other,) if firing.other else ()
    todo = events.possible_steps(draft.game, bearer, trigger, has_target=bool(targets) or trigger.area)
    if todo is None or _is_too_deep(draft, firing.depth, effect.name, bearer):
        return
    if once:
        bearer = draft.put(replace(bearer, spent={**bearer.spent, once: 1}))
    if trigger.optional or trigger.area:
        waiting.offer_trigger(
            draft, firing, todo, effect.targets if trigger.area else targets or (bearer.id,)
        )
        return
    if trigger.costs:
        bearer = draft.put(points.pay(draft.game, bearer, trigger.costs))
    if effect.uses:
        draft.referee.used += ((bearer.id, effect.name),)
    count = draft.fired[bearer.id, effect.name] = draft.fired.get((bearer.id, effect.name), 0) + 1
    path = ("trigger", bearer.id, effect.name, count) if draft.declaring else None
    plan = Plan(bearer, _NO_ABILITY, targets, draft.game.choices_type(), overrules=draft.overrules)
    run = Run(draft, plan, path, None, effect, mark=firing.other, amount=firing.amount, rank=firing.rank)
    _run(
        replace(run, struck=((firing.other or 0, firing.location),)) if firing.location else run,
        todo,
        targets,
    )
    draft.referee.during = ""


_NO_ABILITY = Action()
