"""A seeded monkey at the main window. It knows no dialog by name: it uses whatever it finds in front."""

import re
import shutil
import threading
from functools import cache, partial
from random import Random

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPlainTextEdit,
    QScrollArea,
    QScrollBar,
    QWidget,
)

from tests.table import abc
from tests.ui.gm import settle
from tracker.exchange.sheets.export import roster_csv
from tracker.games.catalogue import GAMES
from tracker.resources import MANUAL
from tracker.storage import encounter_file
from tracker.storage.encounter_file import sample_path
from tracker.ui.commands import COMMANDS

# Left to an even draw, a fight would be reset or abandoned long before anyone fell.
PLAY = {"next_turn": 12, "attack": 8, "damage": 4, "condition": 4, "hide": 3, "heal": 2, "delay": 1}
PLAY |= {"step_in": 1, "end_effect": 1, "undo": 1, "save": 1, "fold": 3, "correct": 4}
IN_A_CAMPAIGN = {
    "next_fight": 4,
    "between_fights": 3,
    "fights": 6,
    "finish": 3,
    "start": 3,
    "undo": 4,
    "redo": 1,
}
IN_A_CAMPAIGN |= {
    "damage": 5,
    "rest_long": 1,
    "sit_out": 2,
    "bring_back": 2,
    "membership": 1,
    "take_party": 3,
}
IN_A_CAMPAIGN |= {"bring_party": 1, "remove": 1, "recap": 1, "export_campaign": 1, "open": 1, "quit": 1}
IN_A_CAMPAIGN |= {"campaigns": 1, "options": 1, "duplicate": 1, "reset": 1, "new_fight": 1}
CROWD = 24
NUMBERS = ("0", "1", "2", "3", "5", "8", "12", "20", "45", "-1", "+2")
WORDS = ("1d6", "2d4+1", "d%", "=7", "fire", "head", "prone", "Goblin", "Goblin 2", "a")
NONSENSE = (
    *("", " ", "-", "*", "1.5", "1e9", "999999", "-999999", "9" * 25, "0d0", "1d", "d1-d1", "99999d99999"),
    *("{0}", "{", "%s", "a|b", "<b>Orc", "R&D", "[*]", "a, b,", "'\"\\", "Éowyn", "ß", "²", "٣", "龍", "🐉"),
    "long " * 30,
)
KEYS = (
    *("Up", "Down", "Left", "Right", "Home", "End", "PgUp", "PgDown", "Shift+Up", "Shift+Down", "Ctrl+Space"),
    *("Tab", "Tab", "Shift+Tab", "Space", "Return", "Ctrl+Return", "Esc", "Backspace", "Del", "F2", "F4"),
    *("Ctrl+A", "Ctrl+C", "Ctrl+V", "Ctrl+Z", "1", "7", "-"),
)
LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT, CTRL = (Qt.KeyboardModifier[each + "Modifier"] for each in ("No", "Shift", "Control"))


def samples():
    return [sample_path(game) for game in GAMES.values() if sample_path(game).exists()]


@cache
def shorthand_examples():
    """The manual's command lines, with `@` wherever they name someone from a sample."""
    section = (
        (MANUAL / "keys.md").read_text("utf-8").partition("## The command line")[2].partition("\n## ")[0]
    )
    lines = re.findall(r"(?m)^\| `(.+?)` \|", section)
    cast = [each.name.casefold() for path in samples() for each in encounter_file.load(path).combatants]
    openers = {re.match(r"[a-z]*", line)[0] for line in lines}
    names = "|".join(word for word in openers if word and any(word in name for name in cast))
    assert names, "The manual's examples name nobody from the samples."
    return [re.sub(rf"\b({names})\d*\b", "@", line) for line in lines]


def controls(window):
    """Whatever takes the keys or a click. Not scroll bars, which come and go as the odds arrive."""
    return [
        each
        for each in window.findChildren(QWidget)
        if each.isVisible()
        and each.isEnabled()
        and each.window() is window.window()
        and (each.focusPolicy() & Qt.FocusPolicy.StrongFocus or isinstance(each, QAbstractButton))
        and not isinstance(each, QScrollBar)
        and not isinstance(each.parent(), QAbstractItemView)
    ]


def describe(widget):
    caption = widget.text() if isinstance(widget, QAbstractButton) else ""
    return f"{type(widget).__name__} {widget.accessibleName() or caption!r}"


class Monkey:
    def __init__(self, launch, game, seed, folder, watch):
        """It keeps its files in `folder`, and calls `watch` after every input."""
        self.game, self.random = game, Random(f"{game.id} {seed}")
        self.inputs, self.reached, self.launches = [], set(), 0
        self._launch, self._folder, self._watch = launch, folder, watch
        folder.mkdir()
        for path in samples():
            shutil.copy(path, folder)
            (folder / f"{path.stem}.csv").write_bytes(roster_csv(encounter_file.load(path)))
        (folder / "noise.encounter").write_bytes(self.random.randbytes(200))
        QGuiApplication.clipboard().clear()
        self._start_program()

    def _start_program(self):
        self.gm = self._launch()
        self.window, self.session = self.gm.window, self.gm.session
        self.launches += 1
        self.session.random = Random(self.random.random())
        self.session.remember(folder=str(self._folder), players_roll=self._chance(0.5))
        for name, action in self.window.menus.actions.items():
            action.triggered.connect(partial(lambda name, *_: self.reached.add(name), name))

    @property
    def front(self):
        return (
            QApplication.activePopupWidget()
            or QApplication.activeModalWidget()
            or self.window.playing.open_dialog
            or QApplication.activeWindow()
            or self.window
        )

    def enabled(self):
        return [name for name in COMMANDS if self.window.menus.actions[name].isEnabled()]

    def _chance(self, share):
        return self.random.random() < share

    # Moves

    def step(self):
        """One move, and whatever it takes to get back to the main window."""
        moves = {
            self._play: 8,
            self._any_command: 10 if set(self.enabled()) - self.reached else 2,
            self._shorthand: 3,
            self._select: 2,
            self._rummage: 3,
            self._any_key: 1,
            self.use_the_inspector: 2,
        }
        encounter = self.session.encounter
        astray = encounter.game is not self.game or len(encounter.combatants) < 2
        if len(encounter.combatants) > CROWD or (astray and self._chance(0.4)):
            self.begin_afresh()
        else:
            self.random.choices(list(moves), list(moves.values()))[0]()
        self._come_back()

    def begin_afresh(self):
        self.inputs.append("begin afresh")
        if sample_path(self.game).exists():
            self.window.filing.begin_sample(self.game)
        else:
            self.gm.sit_at(abc(self.game.id, start=False))
        self._after_input()

    def campaign_step(self):
        """Left to chance it would seldom stay in a campaign for two fights."""
        if self.session.campaign is None:
            self.begin_afresh()
            self.see_through("join_campaign")
        elif not self.session.encounter.combatants or self._chance(0.15):
            self.step()
        else:
            self.command(self.random.choices(list(IN_A_CAMPAIGN), list(IN_A_CAMPAIGN.values()))[0])
            self._come_back()

    def see_through(self, name):
        """A command from its menu, and whatever it takes to get back to the main window."""
        self.choose_from_menu(name)
        self._come_back()

    def _play(self):
        if not self.session.encounter.round and self._chance(0.7):
            self.command(self.random.choice(["start", "surprise"]))
        else:
            self.command(self.random.choices(list(PLAY), list(PLAY.values()))[0])

    def _any_command(self):
        enabled = self.enabled()
        self.command(self.random.choice([name for name in enabled if name not in self.reached] or enabled))

    def command(self, name):
        """By its key, its button, its name on the command line, or its menu."""
        menus = self.window.menus
        self.inputs.append(f"-- {name}")
        if name == "paste_cells":
            sheet = self.random.choice(sorted(self._folder.glob("*.csv")))
            QGuiApplication.clipboard().setText(sheet.read_text("utf-8-sig", "replace"))
        if menus.keys[name] and self.gm.list_has_keys and self._chance(0.7):
            self.press(menus.keys[name])
        elif name in menus.buttons and menus.buttons[name].isVisible() and self._chance(0.5):
            self._click(menus.buttons[name])
        elif name in self.reached and self._chance(0.3):
            self._command_line(COMMANDS[name].name)
        else:
            self.choose_from_menu(name)
        self._answer_prompt()
        self._answer_correction()

    def _answer_correction(self):
        bar = self.window.log.correction
        for _ in range(3):
            if self.front is not self.window or not bar.isVisible():
                return
            for _ in range(self.random.randint(0, 3)):
                self.press(self.random.choice(["Up", "Up", "Down", "Tab", "Space", "Del"]))
            self._fiddle(bar) if self._chance(0.3) else self.type(self.random.choice(NUMBERS))
            self.press("Return")
        self.press("Esc")

    def choose_from_menu(self, name):
        self.inputs.append(f"menu {name}")
        self.window.menus.actions[name].trigger()
        self._after_input()

    def _command_line(self, line):
        self.choose_from_menu("command_line")
        if self.window.prompt.isVisible():
            self.type(line)
            self.press("Return")

    def _shorthand(self):
        self._command_line(self._example())
        self._answer_prompt()

    def _answer_prompt(self):
        prompt = self.window.prompt
        for _ in range(3):
            if self.front is not self.window or not prompt.isVisible():
                return
            hints = re.split(r"\s{2,}·?\s*", prompt.field.placeholderText())
            self._click(prompt.field)
            self.press("Ctrl+A")
            self.type(self.random.choice(hints) if self._chance(0.6) else self._text())
            while self._chance(0.2):
                self.press(self.random.choice(["Tab", "Down", "Space"]))
            self.press("Return")
        # Now and then it stays open, to go stale under the moves that follow.
        if self._chance(0.7):
            self.press("Esc")

    def _select(self):
        self._click(self.window.order, self.random.choice([PLAIN, PLAIN, SHIFT, CTRL]))

    def _any_key(self):
        letter = self.random.choice("abcdefghijklmnopqrstuvwxyz")
        self.press(self.random.choice(KEYS) if self._chance(0.7) else letter)

    def _rummage(self):
        """Several things running, so that it gets to the far side of a tab."""
        for _ in range(self.random.randint(1, 6)):
            self._fiddle()

    def use_the_inspector(self, tab=None):
        """Left to chance it would seldom get to the far side of one tab's buttons and menus."""
        inspector = self.window.inspector.editors
        if self.front is self.window:
            self.window.inspector.show_editors()
        if self.front is self.window and inspector.tabs.isVisible():
            self.inputs.append("-- the inspector")
            inspector.tabs.setCurrentIndex(
                self.random.randrange(inspector.tabs.count()) if tab is None else tab
            )
            self._after_input()
            self._fiddle(inspector.page)
            self._come_back(self.random.choice([2, 10, 25]))

    def _fiddle(self, within=None):
        front = within or self.front
        if isinstance(front, QFileDialog) or not (found := controls(front)):
            return
        widget = self.random.choice(found)
        if isinstance(widget, QLineEdit | QPlainTextEdit):
            self._fill(widget)
        elif isinstance(widget, QComboBox):
            self._click(widget)
            self._pick_from_popup()
        elif isinstance(widget, QAbstractItemView):
            self._use_list(widget)
        else:
            self._click(widget)

    def _fill(self, field):
        numeric = isinstance(field, QLineEdit) and field.text().lstrip("+-").isdigit()
        self._click(field)
        if self._chance(0.85):
            self.press("Ctrl+A")
        self.type(self.random.choice(NUMBERS) if numeric and self._chance(0.6) else self._text())
        if self._chance(0.6):
            self.press(self.random.choice(["Tab", "Return"]))

    def _use_list(self, view):
        way = self.random.choice(["click", "click", "keys", "double", "right", "drag"])
        if way == "drag":
            self._drag(view)
        elif way == "double":
            self._click(view, how=QTest.mouseDClick)
        else:
            self._click(view, button=RIGHT if way == "right" else LEFT)
        if way in ("keys", "double"):
            self._any_key()
            self.type(self.random.choice(NUMBERS))

    def _pick_from_popup(self):
        if popup := QApplication.activePopupWidget():
            depth = len(popup.actions()) if isinstance(popup, QMenu) else 5
            for _ in range(self.random.randint(0, depth)):
                self.press(self.random.choice(["Down", "Down", "Up"]))
            self.press("Return" if self._chance(0.8) else "Esc")

    def _come_back(self, patience=None):
        """Play with what is in front, then try to accept it, then try to be rid of it."""
        patience = patience or self.random.choice([0, 0, 2, 5, 10, 25])
        for tries in range(patience + 200):
            front = self.front
            if not self.window.isVisible():
                self._start_again()
            elif front is self.window:
                return
            elif isinstance(front, QFileDialog):
                self._choose_file(front)
            elif front is QApplication.activePopupWidget():
                self._pick_from_popup()
            elif tries < patience and not front.isWindow() and self._chance(0.25):
                self._select() if self._chance(0.7) else self._fiddle(self.window)
            elif tries < patience:
                self._fiddle() if self._chance(0.8) else self._any_key()
            elif tries < patience + 2:
                self.press("Return" if tries > patience else "Ctrl+Return")
            elif not isinstance(front, QMessageBox) and self._chance(0.8):
                self.press("Esc")
            elif buttons := [each for each in controls(front) if isinstance(each, QAbstractButton)]:
                self._click(self.random.choice(buttons))
        raise AssertionError(f"There is no way out of {self.front.windowTitle()!r}.")

    def _start_again(self):
        self.inputs.append("launch again")
        self.gm.leave()
        self._start_program()
        self._after_input()

    def _choose_file(self, dialog):
        """The only input that a file dialog ever gets, so that nothing outside the folder is touched."""
        files = sorted(each for each in self._folder.iterdir() if each.is_file())
        kinds = re.findall(r"\*(\.\w+)", dialog.nameFilters()[0])
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            path = self._folder / f"written {len(files)}{kinds[0]}"
        else:
            fitting = [each for each in files if each.suffix in kinds]
            own = [each for each in fitting if each.stem == self.game.id]
            path = self.random.choice(self.random.choice([own, fitting, fitting, files]) or files)
        if self._chance(0.1):
            self.inputs.append("cancel the file dialog")
            dialog.reject()
        else:
            self.inputs.append(f"choose the file {path.name!r}")
            self.gm.choose_file(path)
        self._after_input()

    # What it types

    def _name(self):
        names = [each.name for each in self.session.encounter.combatants] or ["nobody"]
        name = self.random.choice(names)
        return name if self._chance(0.7) else name[:3].lower()

    def _example(self):
        words = self.random.choice(shorthand_examples()).split()
        if self._chance(0.25):
            words[self.random.randrange(len(words))] = self.random.choice(NUMBERS + WORDS + NONSENSE)
        return re.sub("@", lambda _: self._name(), " ".join(words))

    def _text(self):
        if self._chance(0.1):
            return self._name()
        if self._chance(0.1):
            return self._example().partition(" ")[2]
        return self.random.choice(self.random.choice([NUMBERS, WORDS, NONSENSE]))

    # Input. It goes in by the window, as a keyboard's and a mouse's would.

    def _takes_input(self):
        """Any key or click may have opened a file dialog, or quit."""
        return self.window.isVisible() and not isinstance(QApplication.activeModalWidget(), QFileDialog)

    @property
    def _keys_window(self):
        """Offscreen, no window has the keys just after a submenu closes."""
        return QGuiApplication.focusWindow() or self.front.window().windowHandle()

    def press(self, chord):
        if self._takes_input():
            self.inputs.append(f"press {chord}")
            keys = QKeySequence(chord)[0]
            QTest.keyClick(self._keys_window, keys.key(), keys.keyboardModifiers())
            self._after_input()

    def type(self, text):
        self.inputs.append(f"type {text!r}")
        field = QApplication.focusWidget()
        for letter in text:
            if not self._takes_input() or field is None or QApplication.focusWidget() is not field:
                break
            if letter.isascii() and letter.isprintable():
                QTest.keyClick(self._keys_window, letter)
            else:  # QTest aborts on most other characters.
                QApplication.sendEvent(field, QKeyEvent(QEvent.Type.KeyPress, 0, PLAIN, letter))
        self._after_input()

    def _spot(self, widget):
        """Somewhere on it, in its window's terms, once it has been scrolled into sight."""
        for area in widget.window().findChildren(QScrollArea):
            if area.widget() and area.widget().isAncestorOf(widget):
                area.ensureWidgetVisible(widget)
        across, down = self.random.random(), self.random.random()
        if isinstance(widget, QAbstractButton):  # A check box is wider than what can be clicked.
            point = QPoint(9, widget.height() // 2)
        else:
            widget = widget.viewport() if isinstance(widget, QAbstractItemView) else widget
            point = QPoint(int(across * widget.width()), int(down * widget.height()))
        return widget.mapTo(widget.window(), point)

    def _click(self, widget, held=PLAIN, button=LEFT, how=QTest.mouseClick):
        if self._takes_input():
            spot = self._spot(widget)
            self.inputs.append(
                f"{how.__name__} {button.name} {held.name} {describe(widget)} {spot.toTuple()}"
            )
            how(widget.window().windowHandle(), button, held, spot)
            self._after_input()

    def _drag(self, widget):
        start, end, window = self._spot(widget), self._spot(widget), widget.window().windowHandle()
        self.inputs.append(f"drag in {describe(widget)} {start.toTuple()} {end.toTuple()}")
        QTest.mousePress(window, LEFT, PLAIN, start)
        QTest.mouseMove(window, end)
        QTest.mouseRelease(window, LEFT, PLAIN, end)
        self._after_input()

    def _after_input(self):
        for thread in threading.enumerate():  # Or what comes next would depend on the machine's speed.
            if thread is not threading.current_thread() and not thread.daemon:
                thread.join()
        settle()
        # Offscreen there is no window manager, to pass the keys on or to keep them from the players' window.
        if self.window.isVisible() and QApplication.activeWindow() in (None, self.window.viewing.players):
            (QApplication.activeModalWidget() or self.window).activateWindow()
            settle()
        self._watch(self)
