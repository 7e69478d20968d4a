"""What follows `with`: options to tick, real dice, the defence, and the game's own choices."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from tracker.errors import Refusal, quoted
from tracker.model import plans, prices
from tracker.model.encounter import Encounter
from tracker.model.plans import Plan
from tracker.notation.abbreviations import in_full, one_of
from tracker.notation.shorthand.amounts import whole_number
from tracker.notation.shorthand.possible_rolls import PossibleRolls
from tracker.notation.shorthand.typed_rolls import TypedRolls
from tracker.rules.ability import Option
from tracker.rules.combatant import Combatant
from tracker.rules.referee import OUTCOME, REACTION
from tracker.schema.fields import Field, labelled_fields
from tracker.schema.plain import from_plain, to_plain
from tracker.words import counted, listed

AT_ONCE = "at once"
Offered = dict[str, list[tuple[Combatant, Option]]]


def split_at_commas(text: str, names: Sequence[str]) -> list[str]:
    """A comma within one of `names` is kept."""
    pieces, found = text.split(","), []
    with_commas = [name for name in names if "," in name]
    most = max((name.count(",") + 1 for name in with_commas), default=1)
    at = 0
    while at < len(pieces):
        joined = (",".join(pieces[at : at + count]) for count in range(most, 1, -1))
        piece = next((each for each in joined if in_full(each, with_commas)), pieces[at])
        found.append(piece.strip())
        at += piece.count(",") + 1
    return list(filter(None, found))


def options_offered(encounter: Encounter, plan: Plan) -> Offered:
    """By name, with who may tick each: the user, or every defender that has it."""
    found: Offered = {}
    for ability in plans.abilities_used(encounter.game, plan.user, plan.ability):
        takers = [(plan.user, each) for each in plans.options_for(encounter.game, plan.user, ability)]
        for target in (encounter[who] for who in plan.targets):
            takers += [(target, each) for each in plans.options_against(encounter.game, target, ability)]
        for taker in takers:
            if taker not in found.setdefault(taker[1].name, []):
                found[taker[1].name].append(taker)
    return found


def read_with(encounter: Encounter, plan: Plan, text: str) -> tuple[Plan, TypedRolls, list[str]]:
    """The plan as the text changes it, its dice, and the options that it ticks in words."""
    offered, said, rolls = options_offered(encounter, plan), [], []
    ticked: dict[tuple[int, str], int] = {}
    plain = TypedRolls(PossibleRolls(encounter, plan))
    for item in split_at_commas(text, list(offered)):
        name, equals, value = (each.strip() for each in item.partition("="))
        is_option = bool(in_full(item, offered))
        if not is_option and equals and (field := _choice_named(plan, name)):
            plan = replace(plan, choices=_with_choice(plan.choices, field, value))
        elif not is_option and equals:
            rolls.append((name, value))
        elif not is_option and plain.is_reaction(item):
            rolls.append((REACTION, item))
        elif not is_option and all(plain.is_outcome(each.strip()) for each in item.split("/")):
            rolls.append((OUTCOME, item))
        elif not is_option and item.casefold() == AT_ONCE:
            plan = replace(plan, at_once=True)
        else:
            said.append(_tick(plan, offered, item, ticked, plain.names))
    plan = replace(plan, ticked={**plan.ticked, **ticked})
    timed = prices.with_usual_timing(encounter, plan)
    plan, said = timed, said + [name for _, name in timed.ticked.keys() - plan.ticked.keys()]
    typed = TypedRolls(PossibleRolls(encounter, plan))  # Options may bring rolls of their own.
    for name, value in rolls:
        typed.add(name, value)
    if typed.possible.is_left_to_gm:
        said.append("/".join(typed.choices.get(OUTCOME, ())) or "hit (or type “with miss”)")
    return plan, typed, said


def _tick(
    plan: Plan, offered: Offered, item: str, ticked: dict[tuple[int, str], int], rolls: Sequence[str]
) -> str:
    repeated = (
        None if in_full(item, offered) else re.fullmatch(r"(?i)(.*?\S)(?: x| ?[×*]) ?([0-9]{1,6})", item)
    )
    typed, times = (repeated[1], int(repeated[2])) if repeated else (item, 1)
    unfit = [each for each in plan.user.options if each.name not in offered]
    if not in_full(typed, offered) and (names := in_full(typed, (each.name for each in unfit))):
        raise Refusal(f"{names[0]} cannot be ticked on {plan.ability}.")
    if (name := one_of(typed, offered)) is None:
        known = [*list(offered)[:12], *(f"{each}=" for each in rolls[:6])]
        hint = f"Use {listed(known, 'or')}" if known else "It has none."
        raise Refusal(f"{quoted(typed)} is no option for {plan.ability}. {hint}")
    takers = [each for each in offered[name] if each[1].on == "attack"] or offered[name]
    for taker, option in takers:
        ticked[taker.id, name] = ticked.get((taker.id, name), 0) + times
        if not 1 <= ticked[taker.id, name] <= option.most:
            most = "once" if option.most == 1 else f"1 to {counted(option.most, 'time')}"
            raise Refusal(f"{name} can be taken {most}.")
    return name if times == 1 else f"{name} ×{times}"


def _choice_named(plan: Plan, typed: str) -> Field | None:
    name = "_".join(typed.casefold().replace("defence", "defense").split())
    choices_type: Any = type(plan.choices)
    return next((field for field in labelled_fields(choices_type) if field.name == name), None)


def _with_choice(choices: Any, field: Field, typed: str) -> Any:
    value: int | str | None
    if not field.choices:
        value = whole_number(typed)
    elif (value := one_of(typed, field.choices)) is None:
        raise Refusal(f"{field.name}: {quoted(typed)} is not {listed(list(field.choices), 'or')}.")
    return from_plain(to_plain(choices) | {field.name: value}, type(choices))
