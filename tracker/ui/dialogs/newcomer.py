"""Adding a combatant by hand."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Annotated

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from tracker.dice.notation import Dice
from tracker.errors import Refusal
from tracker.model import roster
from tracker.model.encounter import MAX_COMBATANTS
from tracker.rules.combatant import Combatant, Side
from tracker.rules.game import Game
from tracker.schema.fields import label, number, words
from tracker.ui import theme, widgets
from tracker.ui.forms.dialog import FormDialog
from tracker.ui.forms.form import Form


class _Newcomer(Struct, frozen=True):
    name: Annotated[str, words("Name")] = ""
    hp: Annotated[Dice, label("Hitpoints", hint="A number, or dice to roll for each")] | None = None
    side: Annotated[Side, label("Side")] = "foes"
    count: Annotated[int, number("How many", low=1, high=MAX_COMBATANTS)] = 1
    initiative: Annotated[int, number("Initiative", hint="Empty to roll it")] | None = None
    hidden: Annotated[bool, label("Hidden from the players")] = False


def newcomer_dialog(
    parent: QWidget, game: Game, random: Random, bring_in: Callable[[Sequence[Combatant]], None]
) -> None:
    form = Form(_Newcomer, titles={"initiative": game.initiative_name}, columns=1, live=True)
    form.show_value(_Newcomer())

    def use() -> None:
        new: _Newcomer = form.valid_value()
        if not new.name or new.hp is None or new.hp.maximum < 1:
            form.focus("hp" if new.name else "name")
            raise Refusal("It needs at least 1 hitpoint." if new.name else "It needs a name.")
        model = game.recruit(new.name, 1, new.side, initiative=new.initiative, hidden=new.hidden)
        bring_in([roster.with_rolled_hitpoints(model, new.hp, random) for _ in range(new.count)])

    hint = widgets.label(
        "Stats and abilities can be filled in afterwards, beside the list.", role=theme.MUTED, wrap=True
    )
    widgets.pop_up(FormDialog(parent, "Add a combatant", form, hint, None, use=use, ok="Add"))
    form.focus()
