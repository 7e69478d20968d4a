"""The small forms of a campaign: a name, a new campaign, and taking the party from an old fight."""

from collections.abc import Callable, Mapping
from typing import Annotated

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QLineEdit, QListWidget, QListWidgetItem, QWidget

from tracker.errors import Refusal
from tracker.rules.game import Game
from tracker.schema.fields import MAX_NAME, words
from tracker.ui import theme, widgets
from tracker.ui.forms.dialog import FormDialog
from tracker.ui.forms.form import Form


class _Named(Struct, frozen=True):
    name: Annotated[str, words("Name", required=True)]


def name_dialog(parent: QWidget, title: str, name: str, use: Callable[[str], object], ok: str) -> None:
    form = Form(_Named, live=True, columns=1)
    form.show_value(_Named(name))
    widgets.pop_up(FormDialog(parent, title, form, None, use=lambda: use(form.valid_value().name), ok=ok))
    form.focus()


def new_campaign_dialog(
    parent: QWidget,
    games: list[Game],
    game: Game,
    beginnings: Callable[[Game], Mapping[str, str]],
    use: Callable[[str, Game, str], object],
) -> None:
    """`beginnings` gives what a campaign of a game could begin with."""
    name = QLineEdit("My campaign", maxLength=MAX_NAME)
    name.setAccessibleName("Name")
    which, beginning = widgets.Combo("Game", {each: each.name for each in games}), widgets.Combo("Begin with")
    which.choose(game)
    which.currentIndexChanged.connect(lambda: beginning.offer(beginnings(which.chosen)))
    beginning.offer(beginnings(game))
    choices = QFormLayout()
    choices.addRow("Name", name)
    choices.addRow("Game", which)
    choices.addRow("Begin with", beginning)
    about = "A campaign carries its party and its house rules from one fight to the next."

    def begin() -> None:
        if not name.text().strip():
            raise Refusal("It needs a name.")
        use(name.text().strip(), which.chosen, beginning.chosen)

    hint = widgets.label(about, role=theme.MUTED, wrap=True)
    widgets.pop_up(FormDialog(parent, "New campaign", choices, hint, None, use=begin, ok="Begin", ems=34))
    name.selectAll()
    name.setFocus()


def take_party_dialog(
    parent: QWidget, about: str, lines: Mapping[str, str], use: Callable[[list[str]], object], *, all_: bool
) -> None:
    """`lines` is by member. With `all_` there is no choosing among them."""
    members = QListWidget()
    members.setAccessibleName("Members")
    members.setSpacing(3)
    members.setWordWrap(True)
    for line in lines.values():
        item = QListWidgetItem(line, members)
        if not all_:
            item.setCheckState(Qt.CheckState.Checked)
    members.setCurrentRow(0)

    def take() -> None:
        states = (members.item(row).checkState() for row in range(len(lines)))
        chosen = [
            who for who, state in zip(lines, states, strict=True) if all_ or state == Qt.CheckState.Checked
        ]
        if not (chosen or all_):
            raise Refusal("Tick at least one member.")
        use(chosen)

    parts = widgets.label(about, wrap=True), members
    widgets.pop_up(FormDialog(parent, "Take the party from this fight", *parts, use=take, ok="Take", ems=40))
    members.setFocus()
