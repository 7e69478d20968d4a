"""What an ability would do with the answers given so far: the real action, on a copy that is thrown away."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.identity import new_among
from tracker.model import cautions, interpreter
from tracker.model.actions import perform
from tracker.model.draft import Draft
from tracker.model.encounter import Encounter
from tracker.model.log import Entry
from tracker.model.logging_referee import ChoiceQuestion, LoggingReferee, RollQuestion
from tracker.model.plans import Plan
from tracker.rules import hitpoints
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.referee import Unanswered

_LONGEST_LINE = 110
_REMARKS = re.compile(r" \(([^()]*)\)(?=:|$)")


class Preview(NamedTuple):
    complete: bool
    """None of the ability's own rolls is lacking. One that its wounds call for may still be."""
    working: list[str]
    """One step a line, without the last results if `in_short` and `besides` tell them in full."""
    results: list[str]
    """The lines that it would log."""
    warnings: list[str]
    in_short: str
    """The one result that matters most, or else what changes for each combatant."""
    besides: str = ""
    """That result's remarks, and the other results."""


def preview(encounter: Encounter, plan: Plan, referee: LoggingReferee) -> Preview:
    warnings, complete, drafts = cautions.against(encounter, plan), True, []

    def use(draft: Draft) -> None:
        drafts.append(draft)
        interpreter.use(draft, plan)

    try:
        perform(encounter, use, referee)
    except Unanswered:
        lacking = next(each for each in reversed(referee.questions) if isinstance(each, RollQuestion))
        complete = lacking.key.path is None
    except Refusal as refusal:
        return Preview(False, [], [], [str(refusal)], "")
    working = [line for entry in referee.entries for line in (*entry.working, f"{entry.text}.")]
    working += referee.take_working()
    results = [entry.text for entry in referee.entries]
    warnings += _against_defences(encounter, plan, referee)
    if told := _headline(referee.entries):
        sentences = {f"{each}." for each in results}
        while working and working[-1] in sentences:
            working.pop()
        return Preview(complete, working, results, warnings, *told)
    return Preview(complete, working, results, warnings, _in_short(results, encounter, drafts[0]))


def _headline(entries: Sequence[Entry]) -> tuple[str, str] | None:
    """The one line of damage or healing, or else the one that was rolled for, or the first; and the rest.

    None if that is too long.
    """
    rolled = [each for each in entries if each.working]
    chief = [each for each in entries if each.damage or each.healing]
    chief = chief or (rolled if len(rolled) == 1 else list(entries[:1]))
    if len(chief) != 1 or len(text := chief[0].text) > _LONGEST_LINE:
        return None
    rest = [each.text for each in entries if each is not chief[0]]
    besides = " · ".join((*_REMARKS.findall(text), *rest))
    return (_REMARKS.sub("", text), besides) if len(besides) <= 1.5 * _LONGEST_LINE else None


def _in_short(results: list[str], before: Encounter, after: Draft) -> str:
    if len(text := "; ".join(results)) <= _LONGEST_LINE:
        return text
    changes = [
        f"{each}: {change}"
        for each in new_among(tuple(after.combatants.values()), before.combatants)
        if (change := _change(before.game, was, each) if (was := before.find(each.id)) else "joins")
    ]
    first, *others = changes or results
    while others and len(first) + len(others[0]) < _LONGEST_LINE:
        first += f"; {others.pop(0)}"
    first = first if len(first) <= _LONGEST_LINE + 2 else f"{first[:_LONGEST_LINE]}…"
    return f"{first}; and {len(others)} more" if others else first


def _change(game: Game, before: Combatant, after: Combatant) -> str:
    def words(combatant: Combatant) -> list[str]:
        return [*game.status(combatant), *map(str, combatant.effects)]

    old, new = words(before), words(after)
    said = [hitpoints.change(replace(before, temp_hp=after.temp_hp), after)] * (before.hp != after.hp)
    said += [f"{after.temp_hp} temporary"] * (before.temp_hp != after.temp_hp)
    said += [word for word in new if word not in old]
    said += [f"no longer {word}" for word in old if word not in new and not game.is_down(after)]
    return ", ".join(said)


def _against_defences(encounter: Encounter, plan: Plan, referee: LoggingReferee) -> list[str]:
    chosen = [
        each
        for each in referee.questions
        if isinstance(each, ChoiceQuestion) and (each.chosen.cost or each.chosen.caution)
    ]
    return [
        caution
        for each in chosen
        if (defender := encounter.find(each.key.target))
        for caution in cautions.against_defense(encounter, plan, defender, each.chosen)
    ]
