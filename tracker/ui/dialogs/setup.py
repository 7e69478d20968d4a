"""The form in which the GM sets up a game."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tracker.errors import Refusal
from tracker.rules.game import Game
from tracker.schema.fields import fields_of
from tracker.ui import theme, widgets
from tracker.ui.forms.dialog import FormDialog
from tracker.ui.forms.form import Form


def named_set_up(game: Game, form: Form) -> Game:
    """What a form of the game's options holds, fit to be saved."""
    game = game.set_up(form.valid_value())
    if not game.own_name:
        form.focus("name")
        raise Refusal("To be saved, the game needs a name.")
    return game


def setup_dialog(
    parent: QWidget, game: Game, keep: Callable[[Game], object], then: Callable[[Game], object]
) -> None:
    """`keep` may refuse. `then` follows once the dialog has closed."""
    # The choice of turn order is a house rule for one encounter.
    fields = [field.name for field in fields_of(game.usual_options()) if field.name != "turns"]
    form = Form(game.options_type, only=fields, live=True, columns=1)
    form.show_value(game.usual_options())
    hint = widgets.label(
        "Only the name is needed. Put commas between stats, and between conditions.",
        role=theme.MUTED,
        wrap=True,
    )
    title = f"Set up {game.own_name or 'a game'}"
    dialog = FormDialog(
        parent, title, form, hint, None, use=lambda: keep(named_set_up(game, form)), ok="Save", ems=36
    )
    widgets.pop_up(dialog)
    dialog.accepted.connect(lambda: then(game.set_up(form.value)))
    form.focus("name")
