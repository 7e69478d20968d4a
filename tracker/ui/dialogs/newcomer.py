"""Adding a combatant by hand."""

from collections.abc import Callable, Sequence
from typing import Annotated

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from tracker.errors import Refusal
from tracker.model.encounter import MAX_COMBATANTS
from tracker.rules.combatant import Combatant, Side
from tracker.rules.fields import label, number, words
from tracker.rules.game import Game
from tracker.ui import plain, theme
from tracker.ui.forms.dialog import FormDialog
from tracker.ui.forms.form import Form


class _Newcomer(Struct, frozen=True):
    name: Annotated[str, words("Name")] = ""
    hp: Annotated[int, number("Hitpoints", low=1)] | None = None
    side: Annotated[Side, label("Side")] = "foes"
    count: Annotated[int, number("How many", low=1, high=MAX_COMBATANTS)] = 1
    initiative: Annotated[int, number("Initiative", hint="Empty to roll it")] | None = None
    hidden: Annotated[bool, label("Hidden from the players")] = False


def newcomer_dialog(parent: QWidget, game: Game, bring_in: Callable[[Sequence[Combatant]], None]) -> None:
    form = Form(_Newcomer, titles={"initiative": game.initiative_name}, columns=1, live=True)
    form.show_value(_Newcomer())

    def use() -> None:
        new: _Newcomer = form.sound_value()
        if not new.name or new.hp is None:
            form.take_keys("hp" if new.name else "name")
            raise Refusal("It needs hitpoints." if new.name else "It needs a name.")
        bring_in(
            [game.recruit(new.name, new.hp, new.side, initiative=new.initiative, hidden=new.hidden)]
            * new.count
        )

    hint = plain.label(
        "Stats and attacks can be filled in afterwards, beside the list.", role=theme.MUTED, wrap=True
    )
    plain.pop_up(FormDialog(parent, "Add a combatant", form, hint, None, use=use, ok="Add"))
    form.take_keys()
