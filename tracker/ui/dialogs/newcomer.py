"""Adding a combatant by hand."""

from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import Annotated, Any

from msgspec import Meta, Struct, defstruct
from msgspec.structs import fields, replace
from PySide6.QtWidgets import QWidget

from tracker.dice.notation import Dice, parse_dice
from tracker.errors import Refusal
from tracker.model import roster
from tracker.model.encounter import MAX_COMBATANTS
from tracker.rules.combatant import Combatant, Side
from tracker.rules.game import Game
from tracker.rules.hitpoints import with_body
from tracker.rules.locations import Anatomy
from tracker.schema.fields import defaults_of, label, labelled_fields, number, words
from tracker.ui import theme, widgets
from tracker.ui.forms import named_stats
from tracker.ui.forms.dialog import FormDialog
from tracker.ui.forms.form import Form
from tracker.words import listed


class _Newcomer(Struct, frozen=True):
    name: Annotated[str, words("Name")] = ""
    hp: Annotated[Dice, label("Hitpoints", hint="A number, or dice to roll for each")] | None = None
    side: Annotated[Side, label("Side")] = "foes"
    count: Annotated[int, number("How many", low=1, high=MAX_COMBATANTS)] = 1
    initiative: Annotated[int, number("Initiative", hint="Empty to roll it")] | None = None
    hidden: Annotated[bool, label("Hidden from the players")] = False


_USUAL_FIELDS = [(each.name, each.type, each.default) for each in fields(_Newcomer)]


class _TemplateNames:
    """Holds whatever names a template, however it is shortened."""

    def __init__(self, anatomy: Anatomy) -> None:
        self._anatomy = anatomy

    def __contains__(self, text: str) -> bool:
        return self._anatomy.template_named(text) is not None


def _template_stats(anatomy: Anatomy) -> tuple[str, ...]:
    return (*anatomy.made_from, anatomy.armor_stat)


def _asking_for(game: Game, stats: Sequence[str], **extra: Any) -> list[tuple[str, Any, Any]]:
    annotated: Any = Annotated
    stats_type: type[Struct] = game.stats_type
    metas = {field.name: field.meta for field in labelled_fields(stats_type)}
    asked = {
        name: Meta(title=(own := metas[name]).title, ge=own.ge, le=own.le, extra=extra) for name in stats
    }
    return [(name, annotated[int, meta], defaults_of(stats_type)[name]) for name, meta in asked.items()]


@cache
def _newcomer_with_a_body(game: Game) -> type[Struct]:
    """One field takes a template or hitpoints, so that a pool costs no more keys than in any other game."""
    anatomy = game.anatomy
    assert anatomy
    annotated: Any = Annotated
    body = words("Body", hint="A template, or hitpoints for one pool", suggest=tuple(anatomy.templates))
    asked = _asking_for(game, _template_stats(anatomy), when={"body": _TemplateNames(anatomy)})
    name, _, *rest = _USUAL_FIELDS
    usual = next(iter(anatomy.templates))
    return defstruct("Newcomer", [name, ("body", annotated[str, body], usual), *asked, *rest], frozen=True)


@cache
def _newcomer_with_stats(game: Game) -> type[Struct]:
    name, hp, *rest = _USUAL_FIELDS
    asked, named = _asking_for(game, game.asked_stats), named_stats.fields(game, "Stats")
    return defstruct("Newcomer", [name, hp, *asked, *rest, *named], frozen=True)


def _pool(new: Any, anatomy: Anatomy | None) -> Dice:
    try:
        dice = new.hp if anatomy is None else parse_dice(new.body)
    except Refusal:
        assert anatomy
        templates = listed(list(anatomy.templates), "or")
        raise Refusal(f"Its body can be {templates}. For one pool, give a number or dice.") from None
    if dice is None or dice.maximum < 1:
        raise Refusal("It needs at least 1 hitpoint.")
    return dice


def newcomer_dialog(
    parent: QWidget,
    game: Game,
    random: Random,
    bring_in: Callable[[Sequence[Combatant]], None],
    side: Side = "foes",
) -> None:
    anatomy = game.anatomy
    block: Any = _newcomer_with_a_body(game) if anatomy else _newcomer_with_stats(game)
    titles = {"initiative": game.initiative_name, "body": "Body or hitpoints"}
    form = Form(block, titles=titles, columns=1, live=True)
    form.show_value(block(side=side))
    if not game.needs_hitpoints:
        form.editors["hp"].setPlaceholderText("A number or dice. Empty for none")

    def use() -> None:
        new = form.valid_value()
        if not new.name:
            form.focus("name")
            raise Refusal("It needs a name.")
        if anatomy and new == block(name=new.name, side=side) and form.focusWidget() is form.editors["name"]:
            form.focus("body")  # As in other games, Enter after the name leads on to the hitpoints.
            raise Refusal("It needs a body, or at least 1 hitpoint. Enter takes this one.")
        model = game.recruit(new.name, 1, new.side, initiative=new.initiative, hidden=new.hidden)
        model = replace(
            model, stats=replace(model.stats, **{name: getattr(new, name) for name in game.asked_stats})
        )
        if game.scores_field:
            model = replace(model, stats=named_stats.gathered(game, new))
        if not (game.needs_hitpoints or anatomy or new.hp):
            bring_in([replace(model, hp=0, max_hp=0)] * new.count)
            return
        if anatomy and (template := anatomy.template_named(new.body)):
            stats = replace(model.stats, **{name: getattr(new, name) for name in _template_stats(anatomy)})
            bring_in([with_body(replace(model, stats=stats), anatomy.templates[template](stats))] * new.count)
            return
        try:
            dice = _pool(new, anatomy)
        except Refusal:
            form.focus("body" if anatomy else "hp")
            raise
        bring_in([roster.with_rolled_hitpoints(model, dice, random) for _ in range(new.count)])

    hint = widgets.label(
        "Stats and abilities can be filled in afterwards, beside the list.", role=theme.MUTED, wrap=True
    )
    widgets.pop_up(FormDialog(parent, "Add a combatant", form, hint, None, use=use, ok="Add"))
    form.focus()
