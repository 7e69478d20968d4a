"""The commands that ask for one line of text."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.errors import Refusal
from tracker.model import effects, initiative, turns
from tracker.model.actions import perform
from tracker.model.encounter import Encounter
from tracker.model.harm import Share
from tracker.model.naming import split_number
from tracker.notation.shorthand import amounts, conditions
from tracker.notation.shorthand.completion import Completion, complete_effect, completions
from tracker.notation.shorthand.lines import note_command, roll_command
from tracker.notation.shorthand.parsed import ParsedCommand
from tracker.rules.combatant import Combatant
from tracker.rules.referee import Unanswered
from tracker.storage.library_lookup import StoredLookup
from tracker.ui.commands import Handlers
from tracker.ui.condition_menu import DURATIONS, ConditionMenu
from tracker.ui.handlers.handler import RowHandler
from tracker.ui.panels.keypad import DICE, DIGITS, Lists
from tracker.ui.panels.order_list import OrderList
from tracker.ui.panels.prompt_bar import Prompt, PromptBar, Proposal, Shares
from tracker.ui.session import Session
from tracker.words import listed

_LINES_FORESEEN = 3


class Prompting(RowHandler):
    def __init__(self, session: Session, order: OrderList, prompt: PromptBar) -> None:
        super().__init__(session, order)
        self.prompt = prompt
        order.picked.connect(self._follow_selection)

    def _follow_selection(self) -> None:
        """Only when the GM goes to the list. A new turn also selects a row, but is no new target."""
        if self.order.hasFocus() and (selected := self.order.selected()):
            self.prompt.turn_to(selected)

    def commands(self) -> Handlers:
        return {
            "damage": self.damage,
            "heal": self.heal,
            "temporary": self.temporary,
            "condition": self.condition,
            "end_effect": self.end_effect,
            "initiative": self.initiative,
            "group": self.group,
            "recovery": self.recovery,
            "roll": self.roll,
            "note": self.note,
        }

    def library_lookup(self) -> StoredLookup:
        return StoredLookup(lambda: self.session.library, self.encounter.game)

    def proposal(self, command: ParsedCommand) -> Proposal:
        first_new = len(self.encounter.log)

        def done(_: object) -> None:
            log = self.encounter.log
            blows = [each for each in log.since(first_new) if each.damage or each.healing]
            self.session.say(blows[-1].text if blows and command.is_ability else log[-1].text if log else "")

        preview = f"{command.preview}\n{self._outcome(command)}" if command.is_ability else command.preview
        attempt = partial(self.session.attempt, command.label, command.action, done)
        return Proposal(preview, attempt, command.warnings)

    def _outcome(self, command: ParsedCommand) -> str:
        """What it would log, as far as the typed dice go."""
        referee, rest = self.session.referee({}, by_hand=True), []
        try:
            perform(self.encounter, command.action, referee)
        except Unanswered:
            rest = [f"To be rolled: {referee.questions[-1].label}"]
        lines = [entry.text for entry in referee.entries]
        more = [f"And {len(lines) - _LINES_FORESEEN} more"] * (len(lines) > _LINES_FORESEEN)
        return ". ".join([*lines[:_LINES_FORESEEN], *more, *rest])

    def _ask(
        self,
        title: str,
        hint: str,
        read: Callable[[str], ParsedCommand],
        names: Sequence[str] = (),
        text: str = "",
        keys: str = "",
    ) -> None:
        prompt = Prompt(
            title,
            hint,
            lambda typed, _: self.proposal(read(typed)),
            lambda typed: completions("", typed, names),
            keys=keys,
            lists={"Which": list(dict.fromkeys(names))},
        )
        self.prompt.ask(prompt, text)
        self.prompt.field.selectAll()

    def _ask_amount(
        self,
        title: str,
        hint: str,
        read: Callable[[Encounter, Shares, str], ParsedCommand],
        lists: Lists,
        again: Callable[[str], None],
        text: str = "",
        first: Sequence[str] = (),
    ) -> None:
        """Tab completes the words of `lists`, beginning with `first`."""
        words = list(dict.fromkeys([*first, *(word for each in lists.values() for word in each)]))

        def complete(typed: str) -> list[Completion]:
            head, space, last = typed.rpartition(" ")
            return completions(head + space, last, words) if space and last.isalpha() else []

        def propose(typed: str, shares: Shares) -> Proposal:
            return self.proposal(read(self.encounter, shares, typed))

        prompt = Prompt(
            title, hint, propose, complete, self.selected, keys=DICE, lists=lists, ask_again=again
        )
        self.prompt.ask(prompt, text)

    def damage(self, text: str = "") -> None:
        types, places = self.encounter.game.damage_types, amounts.location_names(self.selected)
        examples = [
            "12",
            "2d6+1",
            *[f"7 {kind}" for kind in types[:1]],
            *[f"5 {place}" for place in places[-1:]],
        ]
        lists = {"Type": [*types, *amounts.other_damage_types(self.encounter)], "Location": places}
        self._ask_amount(
            "Damage",
            "   ".join(examples),
            amounts.damage_command,
            lists,
            self.damage,
            text,
            first=[*types, *places],
        )

    def damage_to(self, location: str) -> None:
        self.damage(f" {location}")

    def heal(self, text: str = "") -> None:
        places = amounts.location_names(self.selected)
        self._ask_amount(
            "Heal",
            "   ".join(["8", "2d4", *[f"3 {place}" for place in places[-1:]]]),
            amounts.healing_command,
            {"Location": places},
            self.heal,
            text,
        )

    def temporary(self, text: str = "") -> None:
        self._ask_amount(
            "Temporary hitpoints", "5   1d8", amounts.temporary_command, {}, self.temporary, text
        )

    def condition(self, text: str = "") -> None:
        library = self.library_lookup()

        def propose(typed: str, shares: Shares) -> Proposal:
            targets = amounts.sharers(self.encounter, shares)
            return self.proposal(conditions.effect_command(self.encounter, targets, typed, library))

        hint = "prone 3r   ·   bleed 1d4   ·   blind end (of its next turn)   ·   warded armour+3 2r"
        complete = partial(complete_effect, self.encounter, "", library=library)
        lists = {"Lasts": [typed for _, typed in DURATIONS.values() if typed]}
        shares: tuple[Share, ...] = ("full", "none")
        self.prompt.ask(
            Prompt("Condition", hint, propose, complete, self.selected, shares, DICE, lists, self.condition),
            text,
        )
        self.prompt.field.end(False)

    def offer_conditions(self, below: QWidget) -> None:
        menu = ConditionMenu(
            below, self.session, self.selected, self.library_lookup().effects(), self.condition
        )
        menu.popup(below.mapToGlobal(below.rect().bottomLeft()))

    def _still_here(self, targets: Sequence[Combatant]) -> list[Combatant]:
        return [self.encounter[each.id] for each in targets]

    def end_effect(self) -> None:
        targets = self.selected
        if not (borne := conditions.borne_names(targets)):
            raise Refusal("There is no effect to end.")
        prices = (effects.remedy(self.encounter.game, effect) for each in targets for effect in each.effects)
        price = next(filter(None, prices), None)
        hint = f"Its name. Add “pay” to spend {listed(price)}" if price else "Its name"
        self._ask(
            "End",
            hint,
            lambda text: conditions.ending_command(self.encounter, self._still_here(targets), text),
            borne,
        )

    def initiative(self) -> None:
        read = partial(amounts.initiative_command, self.encounter, self.selected)
        self._ask(self.encounter.game.initiative_name, "A number, or nothing to roll it", read, keys=DIGITS)

    def group(self) -> None:
        current = self.current
        ids = [current.id, *(each.id for each in self.order.selected(fallen=True) if each is not current)]

        def read(text: str) -> ParsedCommand:
            name = text.strip()
            preview = (
                f"The selected join {name}, and share its initiative"
                if name
                else "The selected leave their group"
            )
            return ParsedCommand("Group", preview, partial(initiative.form_group, ids=ids, name=name))

        self._ask(
            "Group",
            "A name, or nothing to leave the group",
            read,
            text=current.group or split_number(current.name)[0],
        )

    def recovery(self) -> None:
        active = self.encounter.find(self.encounter.active)
        if active is None or self.encounter.power:
            raise Refusal("It is nobody's turn.")

        def read(text: str) -> ParsedCommand:
            segments = amounts.whole_number(text)
            action = partial(turns.set_recovery, who=active.id, segments=segments)
            return ParsedCommand(
                "Recovery Time", f"{active} waits {segments} segments after this turn", action
            )

        self._ask("Recovery Time", "Segments", read, text=str(self.encounter.order.wait(active)), keys=DIGITS)

    def roll(self) -> None:
        self._ask("Roll", "3d6   d%   2d8+1d4-1", roll_command, keys=DICE)

    def note(self) -> None:
        self._ask("Note", "", note_command)
