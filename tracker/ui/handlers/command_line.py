"""The command line: shorthand for combatants, `add`, `roll`, `note`, and any menu command by name."""

from collections.abc import Callable
from functools import partial

from tracker.errors import Refusal
from tracker.notation.shorthand.completion import Completion, complete_line
from tracker.notation.shorthand.lines import read_line
from tracker.notation.shorthand.parsed import Addition, LibraryLookup, MenuCommand, Selection
from tracker.ui.commands import COMMANDS, Handlers
from tracker.ui.handlers.handler import Handler
from tracker.ui.handlers.preparing import Preparing
from tracker.ui.handlers.prompting import Prompting
from tracker.ui.keyboard.greyed_commands import not_possible
from tracker.ui.panels.order_list import OrderList
from tracker.ui.panels.prompt_bar import Prompt, PromptBar, Proposal, Shares
from tracker.ui.session import Session

_HINT = "og -12   ·   gob2 prone 3r   ·   maren uses sword on og   ·   add 4 goblin   ·   any menu command"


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

    def commands(self) -> Handlers:
        return {"command_line": self.command_line}

    def command_line(self) -> None:
        library = self.prompting.library_lookup()
        self.prompt.ask(
            Prompt("Command", _HINT, partial(self._read, library), partial(self._complete, library))
        )

    def _menu(self) -> dict[str, str]:
        return {each.name: each.id for each in COMMANDS.values() if self.is_enabled(each.id)}

    def _read(self, library: LibraryLookup, line: str, shares: Shares) -> Proposal:
        parsed = read_line(self.encounter, line, library, self._menu())
        if isinstance(parsed, MenuCommand):
            if not self.is_enabled(parsed.id):
                raise Refusal(not_possible(parsed.id))
            return Proposal(COMMANDS[parsed.id].name, partial(self.run, parsed.id))
        if isinstance(parsed, Selection):
            names = ", ".join(each.name for each in parsed.combatants[:8])
            return Proposal(
                f"Select {names}", partial(self.order.select, [each.id for each in parsed.combatants])
            )
        if isinstance(parsed, Addition):
            preview = f"Add {len(parsed.recruits)} × {parsed.recruits[0]}"
            return Proposal(preview, partial(self.preparing.bring_in, parsed.recruits))
        return self.prompting.proposal(parsed)

    def _complete(self, library: LibraryLookup, line: str) -> list[Completion]:
        return complete_line(self.encounter, line, library, self._menu())
