"""A GM at the window. Keys go to whichever window and widget has them, as they would from a keyboard."""

from random import Random

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QLineEdit, QWidget

from tracker.games.catalogue import GAMES
from tracker.ui.window import MainWindow


def settle():
    for _ in range(3):
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


class Gm:
    def __init__(self, file=None, games=GAMES):
        self.keys_pressed = 0
        self.window = MainWindow(games)
        self.session = self.window.session
        self.session.random = Random(1)
        self.window.filing.start_up(file)
        self.window.resize(1280, 720)
        self.window.show()
        self.window.activateWindow()
        settle()

    def leave(self):
        for widget in QApplication.topLevelWidgets():
            if widget.isModal() and widget.isVisible():
                widget.done(0)
        self.window.viewing.close_other_windows()
        self.session.close()
        self.window.deleteLater()
        settle()

    def sit_at(self, table):
        """Carry on in the window with a fight that was set up without one."""
        self.session.take_up(self.session.journals.begin(table.encounter))
        settle()
        return self

    def open_sample(self, system):
        self.click(f"Open the sample: {GAMES[system].name}")
        return self

    # Input

    def press(self, *chords):
        for chord in chords:
            keys = QKeySequence(chord)[0]
            QTest.keyClick(QGuiApplication.focusWindow(), keys.key(), keys.keyboardModifiers())
            self.keys_pressed += 1
            settle()

    def type(self, text):
        for letter in text:
            if letter == "\n":
                self.press("Return")
            else:
                QTest.keyClick(QGuiApplication.focusWindow(), letter)
                self.keys_pressed += 1
                settle()

    def command(self, line):
        self.press("Ctrl+K")
        self.type(line + "\n")

    def find(self, name):
        """The widget in front with this accessible name, or the button whose caption starts so."""
        for widget in self.front.findChildren(QWidget):
            caption = widget.text().replace("&", "") if isinstance(widget, QAbstractButton) else ""
            if widget.isVisible() and (widget.accessibleName() == name or caption.startswith(name)):
                return widget
        raise LookupError(f"{name!r} is not in {self.front.windowTitle()!r}")

    def click(self, name):
        button = self.find(name)
        QTest.mouseClick(button, Qt.MouseButton.LeftButton, pos=QPoint(9, button.height() // 2))
        settle()

    def click_row(self, name, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.mouseClick(self.window.order.viewport(), Qt.MouseButton.LeftButton, modifier, self.spot(name))
        settle()

    def spot(self, name):
        order = self.window.order
        return order.visualRect(order.rows.index(self.names.index(name))).topLeft() + QPoint(90, 12)

    def go_to(self, name):
        """As a click would, which also closes any list of completions."""
        if popup := QApplication.activePopupWidget():
            popup.close()
        self.front.window().windowHandle().requestActivate()  # Offscreen, a closed list keeps the keys.
        settle()
        widget = self.find(name)
        widget.setFocus()
        return widget

    def fill(self, name, text):
        field = self.go_to(name)
        field.selectAll()
        self.type(text)

    def choose(self, name, start):
        """Arrow through a list of choices to the one that starts so."""
        combo = self.go_to(name)
        wanted = combo.findText(start, Qt.MatchFlag.MatchStartsWith)
        assert wanted >= 0, [combo.itemText(row) for row in range(combo.count())]
        steps = wanted - combo.currentIndex()
        self.press(*["Down"] * steps, *["Up"] * -steps)

    def pick(self, *starts):
        """Arrow through the open menu, and its submenus, to the entries that start so."""
        for start in starts:
            menu = QApplication.activePopupWidget()
            texts = [each.text() for each in menu.actions()]
            assert any(text.startswith(start) for text in texts), texts
            while not (menu.activeAction() and menu.activeAction().text().startswith(start)):
                QTest.keyClick(menu, Qt.Key.Key_Down)
            QTest.keyClick(menu, Qt.Key.Key_Return)
            settle()

    def choose_file(self, path):
        assert isinstance(self.front, QFileDialog)
        self.front.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        self.front.accept()
        settle()

    # What is on show

    @property
    def front(self):
        return QApplication.activeModalWidget() or self.window.playing.open_dialog or self.window

    @property
    def words(self):
        return "\n".join(each.text() for each in self.front.findChildren(QLabel) if each.isVisible())

    @property
    def encounter(self):
        return self.session.encounter

    def __getitem__(self, name):
        (found,) = (each for each in self.encounter.combatants if each.name == name)
        return found

    @property
    def names(self):
        return [each.name for each in self.window.order.listed]

    @property
    def selected(self):
        return [each.name for each in self.window.order.selected()]

    @property
    def active(self):
        return self.encounter[self.encounter.active].name

    @property
    def log(self):
        view = self.window.log.view
        return view.text_of(range(len(view.shown)))

    @property
    def list_has_keys(self):
        return QApplication.focusWidget() is self.window.order

    def conditions(self, name):
        return [str(each) for each in self[name].effects if not each.persistent]
