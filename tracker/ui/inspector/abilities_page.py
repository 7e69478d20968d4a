"""All that a combatant can do and is: its abilities, options, traits and points of its own."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model.teaching import with_options
from tracker.rules import points, shapes
from tracker.rules.ability import Ability, Option
from tracker.rules.combatant import Combatant
from tracker.rules.common import not_replaced
from tracker.rules.game import Game
from tracker.rules.reading import checked
from tracker.rules.vocabulary import Effect
from tracker.schema.fields import MAX_NAME
from tracker.schema.paths import blocks_within, moved
from tracker.ui import theme, widgets, wording
from tracker.ui.forms import from_library, item_keys, names
from tracker.ui.forms.outline_editor import edit_in_outline
from tracker.ui.inspector.card_list import Card, CardList
from tracker.ui.inspector.pages import Page
from tracker.ui.session import Session
from tracker.words import same_word


class _Section(NamedTuple):
    heading: str
    noun: str
    shapes: Callable[[Game, Combatant], Mapping[str, Any]]
    in_library: type | None = None
    spent_as: str = ""


_SECTIONS = {
    "abilities": _Section("Abilities", "Ability", shapes.abilities, Ability, points.USES),
    "options": _Section("Options", "Option", shapes.options, Option),
    "traits": _Section("Traits", "Trait", shapes.traits, Effect),
    "resources": _Section("Points of its own", "Points", shapes.resources, spent_as=points.OWN),
}


class AbilitiesPage(Page):
    def __init__(self, game: Game, session: Session | None = None, *, live: bool = False) -> None:
        super().__init__(game, session, live=live)
        self._shown_with: object = None
        self.list = CardList("Abilities")
        self.list.currentRowChanged.connect(self._show_buttons)
        self.list.doubleClicked.connect(self._edit)
        keys = item_keys.ItemKeys(self.list)
        self.add = keys.button("New ▾", item_keys.NEW, self._offer_shapes)
        self._changers = [
            keys.button("Edit…", item_keys.EDIT, self._edit),
            keys.button("Duplicate", item_keys.DUPLICATE, self._duplicate),
            keys.button("Remove", item_keys.REMOVE, self._remove),
        ]
        self._up = keys.button("↑", item_keys.UP, partial(self._move, -1), "Move up")
        self._down = keys.button("↓", item_keys.DOWN, partial(self._move, 1), "Move down")
        self._keep = widgets.button("To library", self._to_library)
        self._empty = widgets.label(
            "Nothing yet. New offers attacks, buffs, heals, areas, options, traits and points to start from.",
            role=theme.MUTED,
            wrap=True,
        )
        edit, duplicate, remove = self._changers
        rows = widgets.row(self.add, edit, duplicate), widgets.row(remove, self._keep, self._up, self._down)
        self.setLayout(widgets.column(self._empty, self.list, *rows, margin=8, grow=self.list))
        self._keep.setVisible(session is not None)

    def show_combatant(self, combatant: Combatant, *, discard: bool = False) -> None:
        if combatant is not self.combatant or discard or self._shown_with != self.context.options:
            self.combatant, self._shown_with = combatant, self.context.options
            self.list.show_cards(list(self._cards()))
            self._empty.setVisible(not self.list.cards)
            self._show_buttons()

    def _cards(self) -> Iterator[Card]:
        context, combatant = self.context, self.combatant
        pools = {pool.key: pool for pool in points.pools(self.game, combatant)}
        for field, section in _SECTIONS.items():
            if getattr(combatant, field):
                yield Card(None, section.heading)
            for place, thing in enumerate(getattr(combatant, field)):
                pool = pools.get(section.spent_as + thing.name) if section.spent_as else None
                lines = [wording.what_it_does(self.game, thing, combatant, context.options)]
                lines += dict.fromkeys(
                    f"⚠ {text}"
                    for _, block in blocks_within(thing)
                    for text in names.warnings(context, block)
                )
                remark = (
                    f"{pool.left} of {pool.maximum} left"
                    if pool
                    else thing.title
                    if field == "abilities"
                    else ""
                )
                yield Card((field, place), thing.name, remark, "\n".join(filter(None, lines)))

    def _selected(self) -> tuple[str, tuple[Any, ...], int]:
        field, place = self.list.key
        return field, getattr(self.combatant, field), place

    def _show_buttons(self) -> None:
        field, things, place = self._selected() if self.list.key else ("", (), 0)
        for button in self._changers:
            button.setEnabled(bool(things))
        self._up.setEnabled(place > 0)
        self._down.setEnabled(place < len(things) - 1)
        self._keep.setEnabled(bool(things) and _SECTIONS[field].in_library is not None)

    def _put(self, field: str, things: tuple[Any, ...], place: int, **also: Any) -> None:
        """Raises a Refusal if the combatant could not have them."""
        checked(self.game, replace(self.combatant, **{field: things}))
        self.edited.emit({field: things, **also})
        self.list.select((field, place))
        self.list.setFocus()

    def _offer_shapes(self) -> None:
        menus: dict[str, Any] = {}
        for field, section in _SECTIONS.items():
            offers = section.shapes(self.game, self.combatant)
            menus[section.noun] = {text: partial(self._add, field, shape) for text, shape in offers.items()}
            if self.session and section.in_library:
                menus[section.noun]["From the library…"] = partial(
                    self._from_library, field, section.in_library
                )
        common = self.game.common(self.combatant.stats)
        if copies := {
            each.name: partial(self._add, field, each)
            for field in ("abilities", "options", "traits")
            for each in not_replaced(getattr(common, field), getattr(self.combatant, field))
        }:
            menus["Its own version of"] = copies
        widgets.drop_menu(self.add, {**menus.pop("Ability"), "": None, **menus})

    def _with_new_name(self, field: str, thing: Any) -> Any:
        """Uses are counted and options are ticked by name, so no two should share one."""
        taken = [each.name for each in getattr(self.combatant, field)]
        numbered = (
            f"{thing.name[: MAX_NAME - 6]} {number}" if number > 1 else thing.name for number in count(1)
        )
        return replace(
            thing, name=next(name for name in numbered if not any(same_word(name, each) for each in taken))
        )

    def _append(self, field: str, thing: Any, **also: Any) -> None:
        things = getattr(self.combatant, field)
        self._put(field, (*things, thing), len(things), **also)

    def _add(self, field: str, shape: Any) -> None:
        title = f"New {_SECTIONS[field].noun.lower()} for {self.combatant}"
        thing = self._with_new_name(field, shape)
        edit_in_outline(
            self, title, self.context, thing, partial(self._append, field), trait=field == "traits"
        )

    def _from_library(self, field: str, kind: type) -> None:
        def take(thing: Any) -> None:
            brought = from_library.options_with(self.context, thing)
            also = {"options": with_options(self.combatant.options, brought)} if brought else {}
            self._telling_why(lambda: self._append(field, self._with_new_name(field, thing), **also))

        self._telling_why(lambda: from_library.choose(self, self.context, kind, take))

    def _edit(self) -> None:
        if not self.list.key:
            return
        field, things, place = self._selected()

        def keep(thing: Any) -> None:
            prefix, spent = _SECTIONS[field].spent_as, dict(self.combatant.spent)
            if prefix and prefix + things[place].name in spent:  # A new name does not refill it.
                spent[prefix + thing.name] = spent.pop(prefix + things[place].name)
            self._put(field, (*things[:place], thing, *things[place + 1 :]), place, spent=spent)

        title = f"{self.combatant}: {things[place].name}"
        edit_in_outline(self, title, self.context, things[place], keep, trait=field == "traits")

    def _duplicate(self) -> None:
        field, things, place = self._selected()
        copy = self._with_new_name(field, things[place])
        self._telling_why(
            lambda: self._put(field, (*things[: place + 1], copy, *things[place + 1 :]), place + 1)
        )

    def _remove(self) -> None:
        field, things, place = self._selected()
        self._telling_why(lambda: self._put(field, (*things[:place], *things[place + 1 :]), place))

    def _move(self, by: int) -> None:
        field, things, place = self._selected()
        self._telling_why(lambda: self._put(field, moved(things, place, place + by), place + by))

    def _to_library(self) -> None:
        _, things, place = self._selected()
        if self.session:
            self.session.keep(things[place])

    def _telling_why(self, action: Callable[[], object]) -> None:
        try:
            action()
        except Refusal as refusal:
            if self.session and not self.live:
                self.session.refuse(refusal)
            else:  # A dialog covers the status line.
                widgets.tell(self, "Abilities", str(refusal))

    def focus(self) -> None:
        (self.list if self.list.cards else self.add).setFocus()
