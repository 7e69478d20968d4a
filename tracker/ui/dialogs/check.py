"""The dialog for a check or save, by one combatant or by several."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.errors import Refusal
from tracker.model import checks
from tracker.rules.checks import Check
from tracker.rules.combatant import Combatant
from tracker.rules.effective import effective
from tracker.rules.game import USUAL_SAVE, Game
from tracker.rules.vocabulary import Effect
from tracker.schema.fields import labelled_fields
from tracker.ui import theme, widgets
from tracker.ui.forms.dialog import FormDialog
from tracker.ui.forms.form import Form
from tracker.ui.session import Session
from tracker.words import listed, look_up

_MOST_NAMED = 8


def _offers(game: Game, rollers: Sequence[Combatant]) -> list[tuple[str, Check]]:
    """The saves that would end an effect, and then the skills, each in words with the rollers' scores."""
    found: dict[object, list[Check]] = {}
    for place, roller in enumerate(rollers):
        for number, (effect, save) in enumerate(checks.saves_to_end(game, roller)):
            key = effect.name.casefold() if len(rollers) > 1 else (place, number)
            found.setdefault(("save", key), []).append(
                replace(save, target=USUAL_SAVE) if save.target is None else save
            )
    for roller in rollers:
        for name, score in game.skills(effective(game, roller)).items():
            found.setdefault(name.casefold(), []).append(game.check_type(name=name, score=score))
    return [(_in_words(alike), alike[0]) for alike in found.values()]


def _in_words(alike: Sequence[Check]) -> str:
    first, low, high = alike[0], min(each.score for each in alike), max(each.score for each in alike)
    text = f"{first.name} {low}" if low == high else f"{first.name} {low} to {high}"
    return f"End {first.ends}: {text}" if first.ends else text


def check_dialog(
    parent: QWidget,
    session: Session,
    rollers: Sequence[Combatant],
    ending: Effect | None = None,
    *,
    skill: str = "",
    by_hand: bool = False,
) -> None:
    """It opens on the save that would end the effect `ending`, or on `skill`, if either is given."""
    if not (rollers := [each for each in rollers if not each.schedule]):
        raise Refusal("An event makes no checks.")
    game, several = session.encounter.game, len(rollers) > 1
    offers = _offers(game, rollers)
    offered = [check for _, check in offers]
    known = widgets.Combo("Skill", dict(enumerate(text for text, _ in offers)))
    fields = [each.name for each in labelled_fields(game.check_type) if not several or each.name != "score"]
    form = Form(game.check_type, only=fields, live=True, columns=1)
    typed = QCheckBox(f"&Type the {'rolls' if several else 'roll'} from real dice")
    typed.setChecked(by_hand)

    def take_offer() -> None:
        check, typed_in = offered[known.chosen], form.value
        kept = {"modifier": typed_in.modifier, "edge": typed_in.edge}
        if not (check.ends or typed_in.ends):  # One skill for another: all else that was typed stays.
            check = replace(typed_in, name=check.name, score=check.score)
        form.show_value(replace(check, **kept), discard=True)

    def take_skill(name: str) -> None:
        view = effective(game, rollers[0])
        # The GM may have typed a score for a skill that is not known.
        if (score := game.score(view, name)[1]) or look_up(game.skills(view), name) is not None:
            form.show_value(replace(form.value, score=score))
            form.editors["score"].show_value(score, discard=True)

    def use() -> None:
        if several:
            action = partial(checks.check_each, ids=[each.id for each in rollers], check=form.valid_value())
            session.attempt("Check", action, session.say, by_hand=typed.isChecked())
        else:
            session.attempt(
                "Check",
                partial(checks.make_check, who=rollers[0].id, check=form.valid_value()),
                lambda _: session.say(session.encounter.log[-1].in_full()),
                by_hand=typed.isChecked(),
            )

    form.show_value(game.check_type())
    known.choose(_first_offer(game, rollers[0], offered, ending, skill))
    if offered:
        take_offer()
    known.activated.connect(take_offer)
    parts: list[QWidget] = [known, form, typed]
    if several:
        names = listed([*rollers[:_MOST_NAMED], *["the rest"] * (len(rollers) > _MOST_NAMED)])
        parts.insert(0, widgets.label(f"{names}, each with its own score.", role=theme.MUTED, wrap=True))
    else:
        form.editors["name"].edited.connect(take_skill)
    title = f"Check: {len(rollers)} combatants" if several else f"Check: {rollers[0]}"
    widgets.pop_up(FormDialog(parent, title, *parts, None, use=use, ok="Roll"))
    known.setFocus()


def _first_offer(
    game: Game, roller: Combatant, offered: Sequence[Check], ending: Effect | None, skill: str
) -> int:
    if ending in (endable := [effect for effect, _ in checks.saves_to_end(game, roller)]):
        return endable.index(ending)
    skills = {check.name: place for place, check in enumerate(offered) if not check.ends}
    # Where the end of each turn rolls the saves anyway, the GM has more likely come for something else.
    return skills.get(skill, min(skills.values(), default=0) if game.check_type.retry_is_free else 0)
