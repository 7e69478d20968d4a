"""A fight played by lines of the shorthand, with nobody there to answer questions."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model import initiative, interpreter, lifecycle, plans, prices, roster, turns
from tracker.model.actions import Action, for_each, perform
from tracker.model.encounter import Encounter, Waiting
from tracker.model.history import History
from tracker.model.logging_referee import LoggingReferee
from tracker.notation.shorthand.lines import read_line
from tracker.notation.shorthand.parsed import Addition, MenuCommand, ParsedCommand, ParsedLine, Selection
from tracker.rules.combatant import Combatant
from tracker.storage.library import Library
from tracker.storage.library_lookup import StoredLookup

MAX_TAKEN_UP = 100
"""Of waiting triggers after one line. Two that ask first could set each other off for ever."""

_FIGHT_COMMANDS: dict[str, tuple[str, Action]] = {
    "start": ("Start the fight", lifecycle.start),
    "next_turn": ("Next turn", turns.next_turn),
    "delay": ("Delay", turns.delay),
    "reroll": ("Roll initiative", lambda draft: initiative.roll_again(draft, list(draft.combatants))),
    "finish": ("End the fight", lifecycle.finish),
    "reset": ("Reset", lifecycle.reset),
    "rest_short": ("Rest", partial(lifecycle.rest, long=False)),
    "rest_long": ("Rest", partial(lifecycle.rest, long=True)),
}


class Played(NamedTuple):
    said: list[str]
    warnings: list[str]


class Player:
    """A trigger that asks the GM waits for one line, which may use it with its own targets and dice.

    After that it is taken up as suggested, in the undo step of the line that set it off.
    """

    def __init__(self, encounter: Encounter, random: Random, library: Callable[[], Library]) -> None:
        self._history, self._random, self._library = History.starting_at(encounter), random, library
        self._lookup = StoredLookup(library, encounter.game)
        self._selected: list[int] = []

    @property
    def encounter(self) -> Encounter:
        return self._history.present.encounter

    def play(self, line: str) -> Played:
        """A Refusal leaves all as it was, even the dice to come."""
        dice = self._random.getstate()
        try:
            return self._play(line)
        except Refusal:
            self._random.setstate(dice)
            raise

    def finish(self) -> list[str]:
        before = self.encounter
        self._amend(self._with_triggers_taken_up(before))
        return self._logged_since(before)

    def _play(self, line: str) -> Played:
        before = settled = self.encounter
        try:
            parsed: ParsedLine | Refusal = read_line(before, line, self._lookup, {})
        except Refusal as refusal:
            parsed = refusal
        if isinstance(parsed, MenuCommand) and parsed.id in ("undo", "redo"):
            undoing = parsed.id == "undo"
            said = f"Undid: {self._history.undo()}" if undoing else f"Redid: {self._history.redo()}"
            return Played([said], [])
        if _first_trigger(before) and not (isinstance(parsed, ParsedCommand) and parsed.resolves is not None):
            settled = self._with_triggers_taken_up(before)
            try:
                parsed = read_line(settled, line, self._lookup, {})
            except Refusal as refusal:
                parsed = parsed if isinstance(parsed, Refusal) else refusal
        if isinstance(parsed, Refusal):
            raise parsed
        if isinstance(parsed, Selection):
            self._selected = [each.id for each in parsed.combatants]
            self._amend(settled)
            return Played(self._logged_since(before), [])
        command = self._command(settled, parsed)
        after = self._perform(settled, command.action)
        self._amend(settled)
        if len(after.log) > len(settled.log):  # Every change is logged.
            self._history.record(command.label, after)
        return Played(self._logged_since(before), list(command.warnings))

    def _perform(self, encounter: Encounter, action: Action) -> Encounter:
        def creature(name: str) -> Combatant | None:
            return self._library().creature_named(encounter.game, name)

        return perform(encounter, action, LoggingReferee(self._random, library=creature))

    def _logged_since(self, before: Encounter) -> list[str]:
        return [entry.in_full() for entry in self.encounter.log.since(len(before.log))]

    def _amend(self, settled: Encounter) -> None:
        if settled is not self.encounter:
            label = self._history.undo_label
            self._history.record(label or "Trigger", settled, merging=label is not None)

    def _with_triggers_taken_up(self, encounter: Encounter) -> Encounter:
        taken = 0
        while waiting := _first_trigger(encounter):
            taken += 1
            if taken <= MAX_TAKEN_UP:
                with suppress(Refusal):  # It has nobody to fall on, or goes past a limit.
                    plan = _as_suggested(encounter, waiting)
                    if not prices.shortfalls(encounter, plan.user, plan.ability):
                        encounter = self._perform(encounter, partial(interpreter.use, plan=plan))
                        continue
            encounter = self._perform(encounter, partial(interpreter.let_go, waiting=waiting))
        return encounter

    def _command(self, encounter: Encounter, parsed: ParsedCommand | Addition | MenuCommand) -> ParsedCommand:
        if isinstance(parsed, ParsedCommand):
            return parsed
        if isinstance(parsed, Addition):
            return ParsedCommand("Add", "", partial(roster.add, recruits=parsed.recruits))
        selected = [each for each in encounter.listed() if each.id in self._selected]
        label, action = _FIGHT_COMMANDS.get(parsed.id) or _row_command(encounter, parsed.id, selected)
        return ParsedCommand(label, "", action)


def _first_trigger(encounter: Encounter) -> Waiting | None:
    return next((each for each in plans.due_now(encounter) if each.why == "trigger"), None)


def _as_suggested(encounter: Encounter, waiting: Waiting) -> plans.Plan:
    plan = plans.plan_for_waiting(encounter, waiting)
    likely = None if plan.targets else plans.likely_target(encounter, plan.user, plan.ability)
    return replace(plan, targets=(likely.id,)) if likely else plan


def _row_command(encounter: Encounter, command: str, selected: list[Combatant]) -> tuple[str, Action]:
    if command == "step_in":
        if not (delaying := [each for each in encounter.combatants if each.delaying]):
            raise Refusal("Nobody is delaying.")
        selected = delaying if len(delaying) == 1 else selected
    if not selected:
        raise Refusal("Select a combatant first, with a line that holds only its name.")
    first, ids = selected[0], [each.id for each in selected]
    if command in ("move_up", "move_down"):
        rows, down = encounter.listed(), command == "move_down"
        if not 0 <= (row := rows.index(first) + (1 if down else -1)) < len(rows):
            raise Refusal(f"{first} is already {'last' if down else 'first'}.")
        return "Move", partial(initiative.move, who=first.id, neighbour=rows[row].id, after=down)
    commands: dict[str, tuple[str, Action]] = {
        "step_in": ("Step in", partial(turns.step_in, who=first.id)),
        "hide": ("Hide or reveal", for_each(ids, roster.edit, hidden=not first.hidden)),
        "kill": ("Mark dead or alive", for_each(ids, roster.edit, dead=not first.dead)),
        "duplicate": ("Duplicate", partial(roster.duplicate, ids=ids)),
        "remove": ("Remove", partial(roster.remove, ids=ids)),
    }
    return commands[command]
