"""Choosing an ability, an option or an effect from the library."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tracker.errors import Refusal
from tracker.rules.ability import Ability, Option
from tracker.rules.vocabulary import Effect, find_effect
from tracker.ui import widgets
from tracker.ui.dialogs.picker import Picker
from tracker.ui.forms import outline
from tracker.ui.forms.context import Context
from tracker.words import same_word

_NOUNS: dict[type, str] = {Ability: "abilities", Option: "options", Effect: "effects"}


def library_kind(thing: object) -> type | None:
    return next((kind for kind in _NOUNS if isinstance(thing, kind)), None)


def namesake(context: Context, effect: Effect) -> Effect | None:
    with suppress(Refusal):  # A library that cannot be opened says so where it is asked for.
        return (
            find_effect(context.session.library.effects(context.game), effect.name)
            if context.session
            else None
        )
    return None


def options_with(context: Context, thing: object) -> tuple[Option, ...]:
    """Those that come with one of the library's abilities."""
    with suppress(Refusal):
        kept = context.session.library.abilities_with_options(context.game) if context.session else []
        return next((options for ability, options in kept if ability == thing), ())
    return ()


def choose(
    parent: QWidget, context: Context, kind: type, then: Callable[[Any], object], name: str = ""
) -> None:
    """Raises a Refusal if there is none to choose. It opens on the one of this `name`."""
    assert context.session is not None
    game, library = context.game, context.session.library
    kept: Sequence[Any] = (
        library.abilities(game)
        if kind is Ability
        else library.options(game)
        if kind is Option
        else library.effects(game)
    )
    if not kept:
        raise Refusal(f"The library has no {_NOUNS[kind]} for this game yet. “To library” saves one.")
    lines = {place: outline.sentence(context, each) for place, each in enumerate(kept)}
    about = f"The library's {_NOUNS[kind]} for {game.name}."
    picker = Picker(parent, "From the library", about, lines, lambda place: then(kept[place]), ok="Take")
    picker.list.setCurrentRow(
        next((place for place, each in enumerate(kept) if same_word(each.name, name)), 0)
    )
    picker.list.setTextElideMode(Qt.TextElideMode.ElideRight)
    widgets.pop_up(picker)
