"""The small forms of play: a check, a condition in full, and the encounter's options."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.errors import Refusal
from tracker.model import checks, effects, lifecycle
from tracker.rules.combatant import Combatant
from tracker.rules.effective import effective
from tracker.rules.game import USUAL_SAVE
from tracker.rules.vocabulary import Effect
from tracker.schema.fields import words
from tracker.ui import widgets
from tracker.ui.forms.context import Context
from tracker.ui.forms.dialog import FormDialog
from tracker.ui.forms.form import Form
from tracker.ui.forms.outline_editor import OutlineEditor
from tracker.ui.session import Session
from tracker.words import listed, look_up


def check_dialog(
    parent: QWidget,
    session: Session,
    combatant: Combatant,
    ending: Effect | None = None,
    *,
    skill: str = "",
    by_hand: bool = False,
) -> None:
    """It opens on the save that would end the effect `ending`, if one is given."""
    game = session.encounter.game
    skills = game.skills(effective(game, combatant))
    endable = checks.saves_to_end(game, combatant)
    saves = [replace(each, target=USUAL_SAVE) if each.target is None else each for _, each in endable]
    offered = [*saves, *(game.check_type(name=name, score=score) for name, score in skills.items())]
    form = Form(game.check_type, live=True, columns=1)
    known = widgets.Combo(
        "Skill",
        {
            place: f"End {check.ends}: {check.name} {check.score}"
            if check.ends
            else f"{check.name} {check.score}"
            for place, check in enumerate(offered)
        },
    )

    def take_offer() -> None:
        check, typed_in = offered[known.chosen], form.value
        kept = {"modifier": typed_in.modifier, "edge": typed_in.edge}
        if not (check.ends or typed_in.ends):  # One skill for another: all else that was typed stays.
            check = replace(typed_in, name=check.name, score=check.score)
        form.show_value(replace(check, **kept), discard=True)

    def take_skill(name: str) -> None:
        if (score := look_up(skills, name)) is not None:
            form.show_value(replace(form.value, score=score))
            form.editors["score"].show_value(score, discard=True)

    def use() -> None:
        check = partial(checks.make_check, who=combatant.id, check=form.valid_value())
        session.attempt(
            "Check",
            check,
            lambda _: session.say(session.encounter.log[-1].in_full()),
            by_hand=typed.isChecked(),
        )

    typed = QCheckBox("&Type the roll from real dice")
    typed.setChecked(by_hand)
    form.show_value(game.check_type())
    # Where the end of each turn rolls the saves anyway, the GM has more likely come for something else.
    usual = len(saves) if game.check_type.retry_is_free else 0
    usual = len(saves) + list(skills).index(skill) if skill in skills else usual
    known.choose(next((place for place, (effect, _) in enumerate(endable) if effect is ending), usual))
    if offered:
        take_offer()
    known.activated.connect(take_offer)
    form.editors["name"].edited.connect(take_skill)
    widgets.pop_up(FormDialog(parent, f"Check: {combatant}", known, form, typed, None, use=use, ok="Roll"))
    known.setFocus()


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

    def use() -> None:
        session.attempt(
            "Options",
            partial(lifecycle.set_options, options=form.valid_value(), title=title.valid_value().title),
        )

    dialog = FormDialog(parent, f"Options: {encounter.game.name}", title, form, None, use=use, ems=40)
    form.edited.connect(dialog.grow_to_fit)
    widgets.pop_up(dialog)
    title.focus()
