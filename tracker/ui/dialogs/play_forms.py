"""The small forms of play: a condition in full, and the encounter's options."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.errors import Refusal
from tracker.model import effects, lifecycle
from tracker.rules.combatant import Combatant
from tracker.rules.vocabulary import Effect
from tracker.schema.fields import words
from tracker.ui import widgets
from tracker.ui.dialogs.setup import named_set_up
from tracker.ui.forms.context import Context
from tracker.ui.forms.dialog import FormDialog
from tracker.ui.forms.form import Form
from tracker.ui.forms.outline_editor import OutlineEditor
from tracker.ui.session import Session
from tracker.words import listed


def condition_dialog(parent: QWidget, session: Session, targets: Sequence[Combatant]) -> None:
    encounter = session.encounter
    editor, first = OutlineEditor(Context.of(session, targets[0] if targets else None)), Effect(name="Prone")
    editor.show_value(first)
    giver = widgets.Combo("Given by", {None: "Nobody", **{each.id: each.name for each in encounter.listed()}})
    giver.setMinimumContentsLength(20)

    def offer_a_giver(effect: Effect) -> None:
        if effect.timed_by == "source" and giver.chosen is None:
            giver.choose(encounter.active)

    def use() -> None:
        effect, ids = replace(editor.valid_value(), source=giver.chosen), [each.id for each in targets]
        if effect.timed_by == "source" and giver.chosen is None:
            giver.setFocus()
            raise Refusal("It is timed by the giver's turn, so choose who gave it.")
        session.attempt(effect.name, partial(effects.give, ids=ids, effect=effect))

    editor.edited.connect(offer_a_giver)
    parts = editor, widgets.row(None, widgets.label("Given by"), giver)
    dialog = FormDialog(
        parent,
        f"Effect: {listed(targets[:5])}",
        *parts,
        use=use,
        ok="Give",
        has_work=lambda: bool(editor.value.modifiers or editor.value.triggers),
    )
    widgets.pop_up(dialog)
    editor.focus()


class _Title(Struct, frozen=True):
    title: Annotated[str, words("Encounter's name", required=True)]


def options_dialog(parent: QWidget, session: Session) -> None:
    encounter = session.encounter
    title = Form(_Title, live=True)
    title.show_value(_Title(encounter.title))
    form = Form(encounter.game.options_type, live=True, columns=1)
    form.show_value(encounter.options)

    saving = QCheckBox("Also &save the set-up for new encounters, in place of any of this name")

    def use() -> None:
        change = partial(lifecycle.set_options, options=form.valid_value(), title=title.valid_value().title)
        if saving.isChecked():
            session.setups.save(named_set_up(encounter.game, form))
        session.attempt("Options", change)
        if saving.isChecked():
            session.say(f"{session.encounter.game.name} is among your games.")

    parts = [title, form, *[saving] * bool(encounter.game.scores_field)]
    dialog = FormDialog(parent, f"Options: {encounter.game.name}", *parts, None, use=use, ems=40)
    form.edited.connect(dialog.grow_to_fit)
    widgets.pop_up(dialog)
    title.focus()
