"""What each step does by itself. Running the steps that one holds is the interpreter's work."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from tracker.dice.notation import MAX_FLAT, NO_DICE, Dice
from tracker.model import effects, harm, plans, roster
from tracker.model.draft import Draft
from tracker.model.harm import Cause
from tracker.model.plans import Plan, Spot
from tracker.rules import damage as damaging
from tracker.rules import points
from tracker.rules.ability import Ability
from tracker.rules.attack import Part
from tracker.rules.checks import Rank
from tracker.rules.combatant import Combatant
from tracker.rules.damage import DamageRoll
from tracker.rules.effective import effective
from tracker.rules.referee import Offer, Path, Referee
from tracker.rules.resolution import AS_ROLLED, Overrule, locate, locate_healing, make_check, save_for
from tracker.rules.vocabulary import (
    SUSTAINING,
    Amount,
    Damage,
    Effect,
    End,
    Give,
    Heal,
    Points,
    Remind,
    Save,
    Step,
    Summon,
    Temporary,
    find_effect,
)
from tracker.words import listed, same_word

MAX_SUMMONED = 100
"""By one ability, with all that it sets off."""
_REMINDERS_SHOWN = 20

Struck = tuple[tuple[int, str], ...]
"""Who has been struck, and in which location. What follows a blow goes to the same place."""


class Run(Struct, frozen=True, gc=False):
    """What the steps of an ability or a trigger know of how they came about."""

    draft: Draft
    plan: Plan
    """As the GM declared it; for a trigger, one made up of its bearer."""
    path: Path | None
    """None where the GM has declared nothing, as at the end of a turn."""
    ability: Ability | None = None
    effect: Effect | None = None
    """The one whose trigger this is."""
    options: tuple[Effect, ...] = ()
    mark: int | None = None
    amount: int = 0
    """What was just dealt, or rolled for an ally."""
    struck: Struck = ()
    rank: Rank = ()
    sustained: bool = False
    boosted: bool = True
    """False once the user's modifiers have added to an amount, so that they do not add to its riders too."""

    @property
    def user(self) -> Combatant:
        return self.draft.combatants.get(self.plan.user.id, self.plan.user)

    @property
    def name(self) -> str:
        return self.effect.name if self.effect else self.ability.name if self.ability else ""

    @property
    def names(self) -> Sequence[str]:
        return self.ability.names if self.ability else ()

    def location_on(self, who: int) -> str:
        return next((location for each, location in self.struck if each == who), "")

    def within(self, *place: int | str) -> "Run":
        return self if self.path is None else replace(self, path=(*self.path, *place))

    def turn_to(self, who: int, label: object = "", rulings: Sequence[str] = ()) -> Overrule:
        """The questions that follow are about `who`. With a label, the GM may overrule their result."""
        referee = self.draft.referee
        referee.path, referee.target, referee.during = self.path, who, self.name
        if self.path is None or not label:
            return AS_ROLLED
        referee.may_overrule(label, rulings)
        return self.plan.overrules.get(Spot(who, self.path), AS_ROLLED) if self.plan.overrules else AS_ROLLED

    def cause(self, who: int) -> Cause:
        return Cause(None if who == self.plan.user.id else self.user, self.names, self.rank)


def _dice(run: Run, step: Amount) -> Dice:
    dice = step.dice or NO_DICE
    terms, flat = dice.terms, dice.flat
    if step.of_value and run.effect:
        value = run.effect.persistent or Dice((), run.effect.value or 0)
        terms, flat = terms + value.terms, flat + value.flat
    if step.share:
        flat += min(damaging.share_of(run.draft.game, run.amount, step.share), MAX_FLAT)
    return dice if (terms, flat) == (dice.terms, dice.flat) else Dice(terms, flat)


def _roll_for(run: Run, who: int, parts: Sequence[Part], *, harmless: bool, ignored: int = 0) -> DamageRoll:
    """The user's modifiers add to its abilities, but not to what its effects do."""
    game, user, target = run.draft.game, run.user, run.draft[who]

    def halve(kind: str, amount: int, referee: object) -> int:
        half = damaging.share_of(game, max(0, amount), 50)
        run.draft.referee.note("Half is {}.", half)
        return half

    dealer = effective(game, user, target, run.ability, run.options)
    scale = halve if any(part.scaled for part in parts) else None
    roll = DamageRoll(
        dealer, effective(game, target, user, run.ability), parts, scale, run.names, ignored, harmless
    )
    boosts = dealer.modifiers and run.boosted and run.effect is None and (harmless or who != user.id)
    return damaging.boosted(game, roll, run.draft.referee) if boosts else roll


def damage(run: Run, blow: Sequence[Damage], who: int) -> tuple[int, str]:
    """The steps are one blow. Returns what it dealt, and where if that is one location."""
    draft, game, referee = run.draft, run.draft.game, run.draft.referee
    target, ticking = draft[who], run.effect if run.effect and run.effect.persistent else None
    parts = [damaging.part_for(game, step, number, _dice(run, step)) for number, step in enumerate(blow)]
    if ticking:
        parts[0] = replace(parts[0], name="persistent", label=f"Persistent {ticking.name}", remark="")
    overrule = run.turn_to(who, "Damage")
    roll = _roll_for(run, who, parts, harmless=False, ignored=max(step.armor_ignored for step in blow))
    if blow[0].everywhere and target.locations:
        places = [place.name for place in target.locations]
    else:
        struck = effects.own_place(target, ticking.location if ticking else run.location_on(who))
        places = [struck or locate(target, harm.THE_GM if ticking else run.user, referee)]
    rolled = referee.stage(damaging.rolled, game, roll) if overrule.amount is None else (0, overrule.amount)
    kinds = listed(list(dict.fromkeys(step.type for step in blow if step.type)))
    what = f"persistent {kinds}" if ticking else f"{kinds} damage".strip()
    remark = "" if ticking else f" ({run.name}{', overruled by the GM' * (overrule.amount is not None)})"
    if ticking and ticking.secret:
        what, remark = "damage", f" ({what})"
    dealt = 0
    for place in places:
        amount = damaging.suffered(game, roll, *rolled, place, referee)
        cause, dealt = run.cause(who)._replace(same_blow=dealt > 0), dealt + amount
        harm.wound(draft, who, amount, place, "{} takes {} {}|{}", target, amount, what, remark, cause=cause)
    return dealt, places[0] if len(places) == 1 else ""


def _amount(run: Run, step: Amount, who: int, name: str, label: str) -> int:
    """Of healing or temporary hitpoints."""
    draft, dice = run.draft, _dice(run, step)
    overruled = run.turn_to(who, label if step.dice or step.of_value else "").amount
    if overruled is not None:
        draft.referee.note("The GM sets the amount to {}.", overruled)
        return overruled
    if isinstance(step, Heal) and not step.share:  # What it is a share of has had its modifiers.
        roll = _roll_for(run, who, [Part(name, label, "", dice, scaled=False)], harmless=True)
        return draft.referee.stage(damaging.dealt, draft.game, roll, "")
    result = draft.referee.roll_for_all(name, label, dice, run.user)
    if dice.terms:
        draft.referee.note("{}: {}.", label, result)
    elif step.share and step.share != 100:
        draft.referee.note("{}% of {} makes {}.", step.share, run.amount, result.total)
    return max(0, result.total)


def heal(run: Run, step: Heal, who: int) -> None:
    draft, target, user = run.draft, run.draft[who], run.user
    if not _dice(run, step) or (run.effect and target.hp >= target.max_hp):
        return  # Or regeneration would fill the log with nothing.
    amount = _amount(run, step, who, "healing", "Healing")
    place = locate_healing(target, draft.referee)
    if who == user.id:
        harm.mend(draft, who, amount, place, "{} heals {}| ({})", target, amount, run.name)
    else:
        values = (user, target, amount, run.name)
        harm.mend(draft, who, amount, place, "{} heals {} for {}| ({})", *values, cause=run.cause(who))


def temporary(run: Run, step: Temporary, who: int) -> None:
    harm.give_temporary(run.draft, who, _amount(run, step, who, "temporary", "Temporary hitpoints"), run.user)


def give(run: Run, step: Give, who: int) -> None:
    draft, user, target = run.draft, run.user, run.draft[who]
    if target.dead or _has_just_fallen(run, target) or (run.sustained and draft.game.is_down(user)):
        return
    if cause := effects.immunity(draft.game, target, step.effect):
        template = "|{} is immune to {} ({})" if step.effect.secret else "{} is immune to {}| ({})"
        draft.referee.announce(template, target, step.effect.name, cause, user)
        return
    run.turn_to(who)
    if run.sustained:
        draft.sustainers.add(user.id)
        if not find_effect(user.effects, SUSTAINING):
            hold = Effect(name=SUSTAINING, description=run.name, lasts="fight", source=user.id)
            effects.inflict(draft, user.id, hold)
    mark = run.mark if who == user.id else None
    location = run.location_on(who)
    effect = replace(
        step.effect, source=user.id or None, mark=mark, sustained=run.sustained, location=location
    )
    if who == user.id and any(trigger.area for trigger in effect.triggers):
        effect = replace(effect, targets=tuple(each for each in run.plan.targets if each != who))
    effects.inflict(draft, who, effect, user)


def _has_just_fallen(run: Run, target: Combatant) -> bool:
    """Where falling ends effects, the blow that drops someone leaves none. Its side's triggers may."""
    game = run.draft.game
    if not (game.falling_ends_effects and game.is_down(target)) or (
        run.effect and target.side == run.user.side
    ):
        return False
    before = run.draft.rest.find(target.id)
    return before is None or not game.is_down(before)


def is_beyond(run: Run, save: Save, target: Combatant) -> bool:
    """Whether nothing hangs on its save, as all that could follow is an effect that would not take."""
    outcomes = (*save.on_failure, *save.on_success)
    return _has_just_fallen(run, target) and all(
        isinstance(each, Give) and each.to == "target" for each in outcomes
    )


def end(run: Run, step: End, who: int) -> None:
    draft = run.draft
    if step.name:
        effect = find_effect(draft[who].effects, step.name)
    else:  # The one whose trigger this is, whoever the target may be.
        who = run.plan.user.id
        effect = effects.borne_like(draft[who], run.effect) if run.effect else None
    if effect:
        effects.remove(draft, who, effect)


def change_points(run: Run, step: Points, who: int) -> None:
    draft, target = run.draft, run.draft[who]
    if (pool := points.find(draft.game, target, step.name)) is None:
        draft.referee.announce("|{} has no points called {} ({})", target, step.name, run.name)
        return
    left = max(0, min(pool.left + step.amount, max(pool.left, pool.maximum)))
    if left != pool.left:
        draft.put(points.with_left(target, pool, left))
        draft.referee.announce("|{}'s {}: {} → {} ({})", target, pool.resource, pool.left, left, run.name)


def summon(run: Run, step: Summon) -> None:
    draft, user = run.draft, run.user
    if (creature := draft.referee.creature(step.name)) is None:
        draft.referee.announce("|{} summons nothing: the library has no {}", user, step.name)
        return
    draft.summoned += step.count
    if draft.summoned > MAX_SUMMONED:
        draft.referee.announce("|{} summons no more: at most {} come at once", user, MAX_SUMMONED)
        return
    draft.referee.path = None  # Their initiative is no roll of the ability's.
    roster.add(draft, [replace(creature, side=user.side, hidden=user.hidden)] * step.count)


def remind(run: Run, step: Remind, who: int) -> None:
    draft, target = run.draft, run.draft[who]
    if step.aloud:
        draft.referee.announce("{} {}", target, step.text, run.user)
        return
    text = f"{target}, {run.name}: {step.text}"
    draft.referee.annotate(kind="note")
    draft.referee.announce("|{}", text, target)
    if text not in draft.rest.reminders and len(draft.rest.reminders) < _REMINDERS_SHOWN:
        draft.amend(reminders=(*draft.rest.reminders, text))


def recipients(run: Run, step: Step, targets: Sequence[int]) -> list[int]:
    if step.to == "target":
        ids: Sequence[int | None] = targets or ([run.plan.user.id] if isinstance(step, End | Remind) else [])
    else:
        ids = [run.effect.source if step.to == "source" and run.effect else run.plan.user.id]
    return [who for who in ids if who and who in run.draft.combatants]


def saves(run: Run, step: Save, target: Combatant, referee: Referee) -> bool:
    """An opposed check goes as an attack does against a reaction: the user must succeed, and beat it."""
    game, user = run.draft.game, run.user
    to_beat = run.rank if same_word(step.opposed, "attack") else ()
    if step.opposed and not same_word(step.opposed, "attack"):
        ours = effective(game, user, target, run.ability, run.options)
        effort = make_check(
            game, ours, replace(save_for(game, ours, step.opposed), opposed=True), "check", referee
        )
        if not effort.success:
            return True
        to_beat = effort.rank
    theirs = effective(game, target, user, run.ability)
    check = replace(save_for(game, theirs, step.skill, step.modifier, step.target), opposed=bool(to_beat))
    result = make_check(game, theirs, check, "save", referee)
    return result.success and result.rank >= to_beat


def _is_a_threat(draft: Draft, user: Combatant, other: Combatant) -> bool:
    return other.side != user.side and not draft.game.is_down(other)


def targets_of_repeat(
    run: Run, ability: Ability, targets: Sequence[int], repeat: int, times: int
) -> Sequence[int]:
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
    offers = [Offer(str(each.id), each.name) for each in draft.combatants.values()]
    draft.referee.path, draft.referee.target = run.path, None
    label = f"{ability} {repeat + 1} of {times} on" if times > 1 else f"{ability} on"
    return (int(draft.referee.choose("target", label, offers, Offer(str(usual.id), usual.name)).key),)
