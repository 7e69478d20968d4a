"""Filling an encounter: by hand, by the game's tables, from the library, or from the party."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import asdict
from PySide6.QtWidgets import QApplication, QWidget

from tracker.errors import Refusal, quoted
from tracker.model import roster
from tracker.rules.builders import Builder, Built
from tracker.rules.combatant import Combatant, Side
from tracker.storage import encounter_file, library_entry
from tracker.storage.library_entry import Kind, LibraryEntry, new_entry
from tracker.ui import widgets
from tracker.ui.commands import Handlers
from tracker.ui.dialogs.library_merge import put_in_library
from tracker.ui.handlers.file_dialogs import ENCOUNTERS, FileDialogs
from tracker.ui.handlers.filing import Filing
from tracker.ui.handlers.handler import RowHandler
from tracker.ui.panels.order_list import OrderList
from tracker.ui.session import Session
from tracker.words import counted, listed

_LIBRARIES = "Libraries (*.json)"
_Builder = TypeVar("_Builder", bound=Builder[Any])


class Preparing(RowHandler):
    def __init__(
        self,
        session: Session,
        parent: QWidget,
        order: OrderList,
        files: FileDialogs,
        filing: Filing,
        *,
        key: Callable[[str], str],
    ) -> None:
        super().__init__(session, order)
        self.parent = parent
        self.files = files
        self.filing = filing
        self.key = key
        session.keeping.connect(self._keep)

    def commands(self) -> Handlers:
        return {
            "add": self.add,
            "build_enemy": self.build_enemy,
            "build_character": self.build_character,
            "level_and_gear": self.level_and_gear,
            "library": self.library,
            "library_attacks": self.library_attacks,
            "save_to_library": self.save_to_library,
            "keep_party": self.keep_party,
            "add_party": self.add_party,
            "add_wounded_party": self.add_wounded_party,
            "reinforce": self.reinforce,
            "export_library": self.export_library,
        }

    def bring_in(self, recruits: Sequence[Combatant], label: str = "Add") -> None:
        """Raises a Refusal if they cannot join."""
        self.session.attempt(label, partial(roster.add, recruits=recruits), self.order.select)

    def bring_in_new(self, recruits: Sequence[Combatant], label: str = "Add") -> None:
        """For those who have just been made, and not kept from before."""
        self.bring_in([self.encounter.game.builders.as_new(each) for each in recruits], label)

    def add(self) -> None:
        from tracker.ui.dialogs.newcomer import newcomer_dialog

        campaign = self.session.campaign
        side: Side = "party" if campaign and campaign.is_between_fights else "foes"
        newcomer_dialog(self.parent, self.encounter.game, self.session.random, self.bring_in_new, side)

    def build_enemy(self) -> None:
        blank = self.encounter.game.recruit("Enemy", 1)
        self._build_new("Make an enemy", self._offered(self.encounter.game.builders.enemy), blank, "creature")

    def build_character(self) -> None:
        game = self.encounter.game
        blank = game.builders.as_new(game.recruit("Character", 1, "party"))
        self._build_new("Make a character", self._offered(game.builders.character), blank, "member")

    def _offered(self, builder: _Builder | None) -> _Builder:
        if builder is None:
            raise Refusal(
                f"The tracker has no tables for that in {self.encounter.game.name}. "
                "Add or edit the combatant by hand, or use the library."
            )
        return builder

    def _build_new(self, title: str, builder: Builder[Any], blank: Combatant, kind: Kind) -> None:
        from tracker.ui.dialogs.builder import BuilderDialog, Use

        game = self.encounter.game

        def entry(built: Built) -> LibraryEntry:
            return new_entry(game, kind, built.combatant, built.hit_dice)

        uses: dict[str, Use] = {
            "Add to the &library": lambda built: put_in_library(self.parent, self.session, [entry(built)]),
            "Add to the encounter": lambda built: self.bring_in(
                entry(built).recruits(built.copies, self.session.random)
            ),
        }
        answers = builder.start([each for each in self.encounter.combatants if each.side == "party"])
        widgets.pop_up(BuilderDialog(self.parent, title, game, builder, answers, blank, uses))

    def level_and_gear(self) -> None:
        from tracker.ui.dialogs.builder import BuilderDialog

        game, character = self.encounter.game, self.current
        builder = self._offered(game.builders.character)

        def apply(built: Built) -> None:
            old, new = asdict(character), asdict(built.combatant)
            changes = {name: value for name, value in new.items() if value != old[name]}
            self.session.attempt("Level and gear", partial(roster.edit, who=character.id, **changes))

        title, answers = f"{character.name}: level and gear", builder.read(character)
        widgets.pop_up(BuilderDialog(self.parent, title, game, builder, answers, character, {"Apply": apply}))

    def library(self) -> None:
        self._open_library("creature")

    def library_attacks(self) -> None:
        self._open_library("attack")

    def _open_library(self, kind: Kind) -> None:
        from tracker.ui.dialogs.library import LibraryDialog

        widgets.pop_up(LibraryDialog(self.parent, self.session, kind, self.selected, self.bring_in))

    def save_to_library(self) -> None:
        game = self.encounter.game
        creatures = {
            repr(creature): creature for creature in map(partial(roster.as_creature, game), self.selected)
        }
        entries = [new_entry(game, "creature", each) for each in creatures.values()]
        put_in_library(self.parent, self.session, entries)

    def _keep(self, entry: LibraryEntry) -> None:
        try:
            put_in_library(QApplication.activeModalWidget() or self.parent, self.session, [entry])
        except Refusal as refusal:
            self.session.refuse(refusal)

    def keep_party(self) -> None:
        members = sorted(
            (each for each in self.encounter.combatants if each.side == "party"), key=lambda each: each.id
        )
        if not members:
            raise Refusal("Nobody here is in the party. Set a combatant's Side to Party first.")
        self.session.library.keep_party(self.encounter.game, members)
        self.session.say(f"Kept {listed(members)}. {self.key('add_party')} adds them to a fight.")

    def _absent_party(self) -> list[Combatant]:
        party = self.session.library.party(self.encounter.game)
        if not party:
            raise Refusal(
                "No party is kept for this game yet. Add its members, then Prepare → Keep this party."
            )
        if not (absent := roster.absent(self.encounter, party)):
            raise Refusal("The whole party is here already.")
        return absent

    def add_party(self) -> None:
        rested = [
            roster.unharmed(self.encounter.game, each) for each in self._absent_party() if not each.dead
        ]
        self.bring_in(rested, "Add the party")

    def add_wounded_party(self) -> None:
        self.bring_in(self._absent_party(), "Add the party")

    def reinforce(self) -> None:
        self.files.choose_file("Add reinforcements", ENCOUNTERS, self.reinforce_from)

    def reinforce_from(self, path: Path) -> None:
        other, game = encounter_file.load(path, self.session.games), self.encounter.game
        if other.game.id != game.id:
            raise Refusal(f"{path.name} is for {other.game.name}, and this fight is {game.name}.")
        absent = roster.absent(self.encounter, other.combatants)
        arriving = [each for each in other.listed() if each.side != "party" or each in absent]
        self.bring_in(arriving, "Reinforcements")

    def take_library(self, contents: library_entry.Contents, parent: QWidget) -> None:
        entries, unknown = contents
        self.session.library.carry_along(unknown)
        systems = sorted({library_entry.row_of(each)[0] for each in unknown})
        named = listed(list(map(quoted, systems[:3])))
        count = counted(len(unknown), "entry", "entries")
        remark = f"It also keeps {count} for games that it does not know, such as {named}."
        put_in_library(parent, self.session, entries, remark if unknown else "")

    def export_library(self) -> None:
        def write(path: Path) -> None:
            count, damaged = self.session.library.export_file(path)
            self.session.say(f"Wrote {counted(count, 'entry', 'entries')} to {path.name}.")
            if damaged:
                self.session.noticed.emit(
                    f"These could not be read, and were not exported: {listed(damaged[:20])}."
                )

        self.files.choose_file("Export the library", _LIBRARIES, write, save_as="library.json")
