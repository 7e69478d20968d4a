"""The small forms of play: a check, a condition in full, and the encounter's options."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.model import checks, effects, lifecycle
from tracker.notation import shorthand
from tracker.rules.combatant import Combatant
from tracker.rules.effective import effective
from tracker.rules.vocabulary import Effect
from tracker.schema.fields import words
from tracker.ui import widgets
from tracker.ui.forms.dialog import FormDialog
from tracker.ui.forms.form import Form, follow_duration
from tracker.ui.session import Session
from tracker.words import listed, look_up


def check_dialog(parent: QWidget, session: Session, combatant: Combatant) -> None:
    game = session.encounter.game
    skills = game.skills(effective(game, combatant))
    form = Form(game.check_type, live=True, columns=1)
    known = widgets.Combo("Skill", {name: f"{name} {score}" for name, score in skills.items()})

    def take_skill(name: str) -> None:
        if (score := look_up(skills, name)) is not None:
            form.show_value(replace(form.value, name=name, score=score))
            for field, value in (("name", name), ("score", score)):
                if not form.editors[field].hasFocus():
                    form.editors[field].show_value(value, discard=True)

    def use() -> None:
        check = partial(checks.make_check, who=combatant.id, check=form.valid_value())
        session.attempt(
            "Check",
            check,
            lambda _: session.say(session.encounter.log[-1].in_full()),
            by_hand=typed.isChecked(),
        )

    typed = QCheckBox("&Type the roll from real dice")
    form.show_value(game.check_type())
    take_skill(next(iter(skills), ""))
    known.activated.connect(lambda: take_skill(known.chosen))
    form.editors["name"].edited.connect(take_skill)
    widgets.pop_up(FormDialog(parent, f"Check: {combatant}", known, form, typed, None, use=use, ok="Roll"))
    known.setFocus()


def condition_dialog(parent: QWidget, session: Session, targets: Sequence[Combatant]) -> None:
    encounter = session.encounter
    form = Form(Effect, {"condition_names": lambda: shorthand.condition_names(encounter)}, live=True)
    form.show_value(Effect(name="Prone"))
    follow_duration(form)
    whose = widgets.Combo(
        "Whose turn", {None: "The bearer's own", **{each.id: each.name for each in encounter.listed()}}
    )
    timing = widgets.holding(widgets.row(widgets.label("Whose next turn"), whose, grow=whose))
    timing.setEnabled(False)
    form.edited.connect(lambda: timing.setEnabled(form.value.lasts in ("start", "end")))

    def use() -> None:
        condition, ids = form.valid_value(), [each.id for each in targets]
        session.attempt(
            condition.name, partial(effects.give, ids=ids, effect=condition, turn_of=whose.chosen)
        )

    widgets.pop_up(
        FormDialog(parent, f"Condition: {listed(targets[:5])}", form, timing, None, use=use, ok="Give")
    )
    form.focus()


class _Title(Struct, frozen=True):
    title: Annotated[str, words("Encounter's name", required=True)]


def options_dialog(parent: QWidget, session: Session) -> None:
    encounter = session.encounter
    title = Form(_Title, live=True)
    title.show_value(_Title(encounter.title))
    form = Form(encounter.game.options_type, live=True, columns=1)
    form.show_value(encounter.options)

    def use() -> None:
        session.attempt(
            "Options",
            partial(lifecycle.set_options, options=form.valid_value(), title=title.valid_value().title),
        )

    dialog = FormDialog(parent, f"Options: {encounter.game.name}", title, form, None, use=use, ems=40)
    form.edited.connect(dialog.grow_to_fit)
    widgets.pop_up(dialog)
    title.focus()
