"""An ability or the like as the rows of an outline: itself, and each cost, step, modifier and trigger."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tracker.dice.notation import parse_dice
from tracker.rules import shapes
from tracker.rules.modifier import Modifier
from tracker.rules.resource import Cost, Resource
from tracker.rules.vocabulary import Amount, BaseStep, Effect, Give, Points, Save, Summon
from tracker.schema.fields import Field, fields_of, values_of
from tracker.schema.paths import Path, part_at
from tracker.ui import wording
from tracker.ui.forms import names
from tracker.ui.forms.context import Context


class Row(NamedTuple):
    path: Path
    text: str
    warnings: tuple[str, ...]
    rows: tuple["Row", ...]

    def flattened(self) -> Iterator["Row"]:
        yield self
        for row in self.rows:
            yield from row.flattened()


def blocks_of(whole: Any, path: Path) -> list[Path]:
    """A step that gives an effect shares its row with that effect."""
    return [path, (*path, "effect")] if isinstance(part_at(whole, path), Give) else [path]


def holder_of(whole: Any, path: Path) -> Path:
    """The block to which something is added while this row is selected: its own, or the one that holds it."""
    own = blocks_of(whole, path)[-1]
    has_lists = any(field.item_types for field in fields_of(part_at(whole, own)))
    return own if has_lists else path[:-2]


def context_at(context: Context, path: Path) -> Context:
    """`context` is the outermost block's."""
    place = set(context.place)
    if isinstance(context.whole, Effect):
        place.add("effect")
    if "effect" in path:
        place |= {"effect", "given"}
    return context.but(place=frozenset(place))


def lists_of(context: Context, path: Path) -> list[Field]:
    block, features = part_at(context.whole, path), context_at(context, path).features
    return [
        field
        for field in fields_of(block)
        if field.item_types and (getattr(block, field.name) or field.applies(values_of(block), features))
    ]


def outline(context: Context, path: Path = (), heading: str = "") -> Row:
    whole = context.whole
    blocks = blocks_of(whole, path)
    lists = lists_of(context, blocks[-1])
    has_outcomes = sum(issubclass(field.item_types[0], BaseStep) for field in lists) > 1
    rows = [
        outline(context, (*blocks[-1], field.name, place), _heading(field, has_outcomes))
        for field in lists
        for place in range(len(part_at(whole, (*blocks[-1], field.name))))
    ]
    warnings = [text for each in blocks for text in names.warnings(context, part_at(whole, each))]
    text = (
        wording.in_words(context.game, context.owner, part_at(whole, path), context.options)
        if path
        else whole.name
    )
    return Row(path, heading + text if heading else wording.capitalised(text), tuple(warnings), tuple(rows))


def sentence(context: Context, thing: Any) -> str:
    """With its name."""
    text = wording.in_words(context.game, context.owner, thing, context.options)
    if isinstance(thing, Effect | Resource):
        return wording.capitalised(text)
    return f"{thing.name}: {text or 'it does nothing yet'}"


def _heading(field: Field, has_outcomes: bool) -> str:
    is_outcome = has_outcomes and field.name != "steps" and issubclass(field.item_types[0], BaseStep)
    return f"{field.label}: " if is_outcome or field.item_types == (Cost,) else ""


def new_part(context: Context, kind: type) -> Any:
    """One that already means something in this game."""
    points = shapes.usual_points(context.game, context.owner)
    if kind is Cost and points:
        return Cost(points)
    if kind is Points and points:
        return Points(name=points)
    if kind is Save:
        return Save(skill=shapes.usual_save(context.game, context.owner))
    if kind is Summon and (creatures := names.suggested(context, "creature_names")):
        return Summon(name=creatures[0])
    if kind is Modifier:
        return Modifier(on="damage", amount=1)
    return kind(dice=parse_dice("1d6")) if issubclass(kind, Amount) else kind()
