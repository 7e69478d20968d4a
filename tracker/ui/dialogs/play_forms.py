"""The small forms of play: a check, a condition in full, and the encounter's options."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.model import course, effects, table_talk
from tracker.notation import shorthand
from tracker.rules.combatant import Combatant
from tracker.rules.effects import Condition
from tracker.schema.fields import words
from tracker.ui import plain
from tracker.ui.desk import Desk
from tracker.ui.forms.dialog import FormDialog
from tracker.ui.forms.form import Form
from tracker.ui.forms.lists import follow_duration
from tracker.words import listed, look_up


def check_dialog(parent: QWidget, desk: Desk, combatant: Combatant) -> None:
    game = desk.encounter.game
    skills = game.skills(combatant)
    form = Form(game.check_type, live=True, columns=1)
    known = plain.Combo("Skill", {name: f"{name} {score}" for name, score in skills.items()})

    def take_skill(name: str) -> None:
        if (score := look_up(skills, name)) is not None:
            form.show_value(replace(form.value, name=name, score=score))
            for field, value in (("name", name), ("score", score)):
                if not form.editors[field].hasFocus():
                    form.editors[field].show_value(value, discard=True)

    def use() -> None:
        check = partial(table_talk.make_check, who=combatant.id, check=form.sound_value())
        desk.attempt(
            "Check", check, lambda _: desk.say(desk.encounter.log[-1].in_full()), by_hand=typed.isChecked()
        )

    typed = QCheckBox("&Type the roll from real dice")
    form.show_value(game.check_type())
    take_skill(next(iter(skills), ""))
    known.activated.connect(lambda: take_skill(known.chosen))
    form.editors["name"].edited.connect(take_skill)
    plain.pop_up(FormDialog(parent, f"Check: {combatant}", known, form, typed, None, use=use, ok="Roll"))
    known.setFocus()


def condition_dialog(parent: QWidget, desk: Desk, targets: Sequence[Combatant]) -> None:
    encounter = desk.encounter
    form = Form(Condition, {"condition_names": lambda: shorthand.condition_names(encounter)}, live=True)
    form.show_value(Condition())
    follow_duration(form)
    whose = plain.Combo(
        "Whose turn", {None: "The bearer's own", **{each.id: each.name for each in encounter.listed()}}
    )
    timing = plain.holding(plain.row(plain.label("Whose next turn"), whose, grow=whose))
    timing.setEnabled(False)
    form.edited.connect(lambda: timing.setEnabled(form.value.lasts in ("start", "end")))

    def use() -> None:
        condition, ids = form.sound_value(), [each.id for each in targets]
        desk.attempt(condition.name, partial(effects.give, ids=ids, effect=condition, turn_of=whose.chosen))

    plain.pop_up(
        FormDialog(parent, f"Condition: {listed(targets[:5])}", form, timing, None, use=use, ok="Give")
    )
    form.take_keys()


class _Title(Struct, frozen=True):
    title: Annotated[str, words("Encounter's name", required=True)]


def options_dialog(parent: QWidget, desk: Desk) -> None:
    encounter = desk.encounter
    title = Form(_Title, live=True)
    title.show_value(_Title(encounter.title))
    form = Form(encounter.game.options_type, live=True, columns=1)
    form.show_value(encounter.options)

    def use() -> None:
        desk.attempt(
            "Options",
            partial(course.set_options, options=form.sound_value(), title=title.sound_value().title),
        )

    dialog = FormDialog(parent, f"Options: {encounter.game.name}", title, form, None, use=use, ems=40)
    form.edited.connect(dialog.grow_to_fit)
    plain.pop_up(dialog)
    title.take_keys()
