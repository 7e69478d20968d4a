"""The GM's own games: setting one up, and keeping, changing, sharing and deleting the set-ups."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from tracker.errors import Refusal, quoted
from tracker.rules.game import Game
from tracker.storage import setups
from tracker.ui import widgets
from tracker.ui.commands import Handlers
from tracker.ui.handlers.file_dialogs import FileDialogs
from tracker.ui.handlers.filing import Filing
from tracker.ui.handlers.handler import Handler
from tracker.ui.session import Session
from tracker.words import same_word

_GAMES = f"Games (*{setups.SUFFIX})"


class SettingUp(Handler):
    def __init__(
        self,
        session: Session,
        parent: QWidget,
        files: FileDialogs,
        filing: Filing,
        *,
        key: Callable[[str], str],
    ) -> None:
        super().__init__(session)
        self.parent = parent
        self.files = files
        self.filing = filing
        self.key = key
        filing.other_files[setups.SUFFIX] = self.import_from

    def commands(self) -> Handlers:
        return {"own_games": self.own_games}

    def own_games(self, chosen: Game | None = None) -> None:
        from tracker.ui.dialogs.picker import Picker

        games = {game: game.name for game in self.session.setups.all()}
        about = (
            "A change here is for new encounters. Each one that you have made keeps its own copy."
            if games
            else "There are none yet. Set one up, or open a game's file that you were given."
        )
        about = " ".join([about, *self.session.setups.faults[:3]])
        picker = Picker(
            self.parent, "Your own games", about, games, self.filing.begin_empty, ok="New encounter"
        )
        picker.list.setCurrentRow(list(games).index(chosen) if chosen in games else 0)

        def with_chosen(task: Callable[[Game], object]) -> None:
            game = list(games)[picker.list.currentRow()]
            picker.reject()
            task(game)

        def set_up() -> None:
            picker.reject()
            self.set_up(then=self.own_games)

        tasks: dict[str, Callable[[Game], object]] = {
            "&Delete…": self._delete,
            "E&xport…": self._export,
            "&Edit…": self._edit,
        }
        for text, task in tasks.items() if games else ():
            picker.add_button(text, partial(with_chosen, task))
        picker.add_button("&Set up a game…", set_up)
        widgets.pop_up(picker)

    def set_up(self, then: Callable[[Game], object] | None = None) -> None:
        """A new one, and then an encounter of it, unless something else is to follow."""
        blank = next(game for game in self.session.games.values() if game.scores_field)
        self._edit(blank, then or self.filing.begin_empty)

    def _edit(self, old: Game, then: Callable[[Game], object] | None = None) -> None:
        from tracker.ui.dialogs.setup import setup_dialog

        def keep(new: Game) -> None:
            renamed = not same_word(new.own_name, old.own_name)
            if renamed and self.session.setups.named(new.own_name):
                raise Refusal(f"You have a game called {quoted(new.own_name)} already. Choose another name.")
            self.session.setups.save(new)
            if renamed and old.own_name:
                self.session.library.follow_renaming(old, new)
                self.session.setups.delete(old.own_name)
            self._changed(f"Saved {new.name}.")

        setup_dialog(self.parent, old, keep, then or self.own_games)

    def _export(self, game: Game) -> None:
        def write(path: Path) -> None:
            setups.write_file(path, game)
            self.session.say(f"Wrote {game.name} to {path.name}.")

        self.files.choose_file("Export a game", _GAMES, write, save_as=game.name + setups.SUFFIX)

    def _delete(self, game: Game) -> None:
        def delete() -> None:
            self.session.setups.delete(game.own_name)
            self._changed(f"Deleted {game.name}.")
            self.own_games()

        text = (
            f"{game.name} will no longer be offered. Its encounters and its library entries are not touched."
        )
        answers = {
            "Delete": partial(self.files.telling_why, "Delete", delete),
            "Keep": partial(self.own_games, game),
        }
        widgets.ask(self.parent, "Delete this game?", text, answers)

    def import_from(self, path: Path) -> None:
        game = setups.read_file(path, self.session.games)

        def keep() -> None:
            self.session.setups.save(game)
            self._changed(f"{game.name} is among your games. {self.key('new')} begins an encounter of it.")

        mine = self.session.setups.named(game.own_name)
        if mine and mine.usual_options() != game.usual_options():
            text = f"You have {mine.name} already, and the one in {path.name} is set up differently."
            answers = {"Replace mine": partial(self.files.telling_why, "Open", keep), "Keep mine": None}
            widgets.ask(self.parent, "Replace your game?", text, answers)
        else:
            keep()

    def _changed(self, message: str) -> None:
        if self.session.document is None:
            self.filing.show_welcome()
        self.session.say(message)
