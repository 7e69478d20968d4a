"""The command line: shorthand for combatants, `add`, `roll`, `note`, and any menu command by name."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tracker.errors import Refusal, quoted
from tracker.notation import shorthand
from tracker.notation.abbreviations import Ambiguous, matching, split_subject
from tracker.storage.library import EntrySummary, count_and_query, search
from tracker.ui.commands import COMMANDS, Handlers
from tracker.ui.handlers.handler import Handler
from tracker.ui.handlers.preparing import Preparing
from tracker.ui.handlers.prompting import Prompting, completions, note_command, roll_command
from tracker.ui.panels.order_list import OrderList
from tracker.ui.panels.prompt_bar import Completion, Prompt, PromptBar, Proposal, Shares
from tracker.ui.session import Session
from tracker.words import as_typed

_HINT = "og -12   ·   maren +2d4   ·   gob2 prone 3r   ·   add 4 goblin   ·   roll 3d6   ·   any menu command"


class CommandLine(Handler):
    def __init__(
        self,
        session: Session,
        order: OrderList,
        prompt: PromptBar,
        prompting: Prompting,
        preparing: Preparing,
        *,
        is_enabled: Callable[[str], bool],
        run: Callable[[str], None],
    ) -> None:
        super().__init__(session)
        self.order = order
        self.prompt = prompt
        self.prompting = prompting
        self.preparing = preparing
        self.is_enabled = is_enabled
        self.run = run
        self._summaries: list[EntrySummary] | None = None

    def commands(self) -> Handlers:
        return {"command_line": self.command_line}

    def command_line(self) -> None:
        self._summaries = None
        self.prompt.ask(Prompt("Command", _HINT, self._read, self._complete))

    def _menu(self) -> dict[str, str]:
        return {each.name: each.id for each in COMMANDS.values() if self.is_enabled(each.id)}

    def _creatures(self, query: str) -> list[EntrySummary]:
        if self._summaries is None:
            self._summaries = self.session.library.summaries(self.encounter.game, "creature")
        return search(self._summaries, query)

    def _read(self, line: str, shares: Shares) -> Proposal:
        text, menu, propose = line.strip(), self._menu(), self.prompting.proposal
        if not text:
            raise Refusal("Start with a combatant's name or a command's. Esc cancels.")
        verb, _, rest = text.partition(" ")
        commands = matching(text, menu)
        exact = [name for name in commands if name.casefold() == text.casefold()]
        if rest and not exact:
            if verb.casefold() == "roll" and not commands:
                return propose(roll_command(rest))
            if verb.casefold() == "note" and not commands:
                return propose(note_command(rest))
            if verb.casefold() == "add" and (not commands or self._creatures(rest)):
                return self._adding(rest)
            if verb.casefold() in shorthand.VERBS:
                targets, amount = split_subject(self.encounter, rest)
                if targets:
                    return propose(shorthand.command_for(self.encounter, targets, f"{verb} {amount}"))
        targets, rest = split_subject(self.encounter, text) if not exact else ([], "")
        if targets and rest and not commands:
            return propose(shorthand.command_for(self.encounter, targets, rest))
        named = [each.name for each in targets if not rest]
        if named and (not commands or as_typed(named[0]) == as_typed(text)):
            return Proposal(
                f"Select {', '.join(named[:8])}",
                partial(self.order.select, [each.id for each in targets]),
            )
        if len(named + commands) > 1:
            raise Ambiguous(text, named + commands)
        if not commands:
            raise Refusal(f"No combatant or command is called {quoted(verb)}.")
        return Proposal(commands[0], partial(self.run, menu[commands[0]]))

    def _adding(self, text: str) -> Proposal:
        count, query = count_and_query(text)
        found = self._creatures(query)
        close = (
            [summary for summary in found if summary.name.casefold() == query.casefold()][-1:]
            or [summary for summary in found if summary.folded_name == as_typed(query)][-1:]
            or [summary for summary in found if summary.folded_name.startswith(as_typed(query))]
            or found
        )
        if not close:
            raise Refusal(f"The library has no creature like {quoted(query)}.")
        if len(close) > 1:
            raise Ambiguous(query, [summary.name for summary in close])
        recruits = self.session.library[close[0].id].recruits(1 if count is None else count)
        return Proposal(f"Add {len(recruits)} × {close[0].name}", partial(self.preparing.bring_in, recruits))

    def _complete(self, line: str) -> list[Completion]:
        encounter = self.encounter
        with suppress(Refusal):
            if adding := re.fullmatch(r"(?i)(add (?:\d+ )?)(\D.*)", line):
                summaries = self._creatures(adding[2])[:50]
                return [
                    Completion(summary.name, adding[1] + summary.name) for summary in summaries
                ] or completions("", line, self._menu())
        if not line.strip():
            return []
        if found := completions("", line, [each.name for each in encounter.listed()]) + completions(
            "", line, self._menu()
        ):
            return found
        with suppress(Refusal):
            targets, rest = split_subject(encounter, line)
            if targets and rest and line.endswith(rest):
                head = line.removesuffix(rest)
                if rest.startswith("-"):
                    return completions(f"{head}-", rest[1:], shorthand.borne_names(targets))
                return completions(head, rest, shorthand.effect_names(encounter))
        return []
