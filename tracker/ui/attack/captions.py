"""What the attack dialog calls itself, its button, its costs, and each roll and result."""

from collections import Counter
from collections.abc import Iterable, Sequence

from tracker.model import plans, prices
from tracker.model.encounter import Encounter
from tracker.model.logging_referee import Overrulable, Question, RollQuestion
from tracker.model.plans import Plan, Spot
from tracker.rules import points
from tracker.rules.attack import Attack
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.referee import Path
from tracker.rules.resource import Cost
from tracker.words import counted


def cut_short(name: str, most: int = 28) -> str:
    return name if len(name) <= most else f"{name[: most - 1]}…"


def is_hostile_attack(ability: object) -> bool:
    return isinstance(ability, Attack) and not ability.is_friendly


def title(encounter: Encounter, plan: Plan) -> str:
    user, ability, waiting = plan.user, plan.ability, plans.resolved_by(encounter, plan)
    if plan.riposte:
        return "Riposte"
    if waiting and waiting.due:
        return f"{user}'s {ability} is due"
    if waiting:
        return f"Who is in {user}'s {ability}?" if ability.targets == "area" else f"{user} may use {ability}"
    if plans.begins_casting(encounter, plan):
        return f"{user} begins {ability}"
    return f"{user} attacks with {ability}" if is_hostile_attack(ability) else f"{user} uses {ability}"


def button(encounter: Encounter, plan: Plan, *, complete: bool) -> str:
    if plans.begins_casting(encounter, plan):
        return "Begin casting"
    if complete and not plan.targets:
        return "Nobody is in it"
    verb = "apply" if is_hostile_attack(plan.ability) else f"use {cut_short(plan.ability.name, 20)}"
    if (waiting := plans.resolved_by(encounter, plan)) and (waiting.due or plan.ability.targets == "area"):
        verb = "resolve it"
    return verb[0].upper() + verb[1:] if complete else f"Roll the rest and {verb}"


def costs(game: Game, payer: Combatant, owed: Iterable[Cost]) -> str:
    """Such as “2 AP (5 left), 1 use (3 left)”."""
    totals: Counter[points.Pool | str] = Counter()
    for cost in owed:
        totals[points.find(game, payer, cost.points) or cost.points] += cost.amount
    said = []
    for pool, amount in (+totals).items():
        if isinstance(pool, str):
            said.append(f"{amount} {pool} (it has none)")
        else:
            what = counted(amount, "use") if pool.key.startswith(points.USES) else f"{amount} {pool.short}"
            said.append(f"{what} ({pool.left} left)")
    return ", ".join(said)


def price(encounter: Encounter, plan: Plan) -> str:
    """With the options that are ticked."""
    user, ability, waiting = plan.user, plan.ability, plans.resolved_by(encounter, plan)
    if waiting and waiting.due and not (isinstance(ability, Attack) and ability.paid_after_roll):
        return "It was paid for as the casting began."
    text = costs(encounter.game, user, prices.of_plan(encounter, plan))
    return f"Costs {text}." if text and user.id else ""


def _name(encounter: Encounter, who: int) -> str:
    found = encounter.find(who)
    return found.name if found else "a newcomer"


def _source(encounter: Encounter, during: str, path: Path | None) -> str:
    if path and path[0] == "trigger" and isinstance(bearer := path[1], int):
        return f"{_name(encounter, bearer)}'s {during}"
    return during


def _is_part_of_a_check(question: Question, asked: Sequence[Question]) -> bool:
    """Whether its step has a check by the user. If that is opposed, both may roll the same skill."""
    return any(each.key.name == "check" and each.key.path == question.key.path for each in asked)


def before_question(encounter: Encounter, plan: Plan, asked: Sequence[Question], question: Question) -> str:
    """What tells a roll or choice from the others, such as “Claw 2 of 3 on Ogre · ”."""
    if question.key.path is None:
        by = getattr(question, "by", None)
        return f"{by} · " if by else ""
    source, on = _source(encounter, question.during, question.key.path), question.on
    if source and source != plan.ability.name:
        return f"{source} on {_name(encounter, on)} · " if on else f"{source} · "
    if isinstance(question, RollQuestion) and _is_part_of_a_check(question, asked):
        if on and on != question.by.id and plan.targets != (on,):
            return f"{question.by} on {_name(encounter, on)} · "
        return f"{question.by} · "
    return f"{_name(encounter, on)} · " if on and plan.targets != (on,) else ""


def results(encounter: Encounter, found: Sequence[Overrulable]) -> dict[Spot, str]:
    """No two are called alike."""
    names: dict[Spot, str] = {}
    seen: Counter[str] = Counter()
    for each in found:
        source = _source(encounter, each.during, each.path) or each.label
        name = f"{source} on {_name(encounter, each.target)}"
        if "success" in each.rulings or not each.rulings:
            name += f": {each.label}"
        seen[name] += 1
        names[Spot(each.target, each.path)] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return names
