"""Writing a combatant as a stat block."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from tracker.notation.stat_text import lexicon
from tracker.notation.stat_text.block_reader import pool_named
from tracker.notation.stat_text.heads import head_of, part_type
from tracker.notation.stat_text.labels import defaults_of, fields_of, labels_of, lists_of, write_words
from tracker.notation.stat_text.line_reader import LineReader
from tracker.notation.stat_text.phrases import Style, Unsaid, write_name
from tracker.notation.stat_text.step_writer import StepWriter, joined
from tracker.notation.stat_text.terms import Terms, ability_labels, stat_labels
from tracker.notation.stat_text.tokens import Line, TextFault, folded, in_quotes
from tracker.rules import points
from tracker.rules.ability import Ability, Option
from tracker.rules.attack import Attack
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.locations import Location
from tracker.rules.resource import Resource
from tracker.rules.schedule import Schedule
from tracker.rules.vocabulary import OF_ONE_FIGHT, Damage, Effect

_WIDTH = 100
"""Of a line of stats."""


def write_combatant(game: Game, combatant: Combatant) -> str:
    """With no line break at its end."""
    return "\n".join(_Writer(game, combatant).lines())


def write_combatants(game: Game, combatants: Iterable[Combatant]) -> str:
    return "\n".join(f"{write_combatant(game, each)}\n" for each in combatants)


def as_written(effect: Effect) -> Effect:
    return replace(effect, **{name: defaults_of(Effect)[name] for name in OF_ONE_FIGHT})


def _title(name: str, style: Style) -> str:
    return write_words(name) if style == "natural" else in_quotes(name)


def _score(name: str, number: int) -> str:
    """A figure that ends the name could be added to the number."""
    return f"{in_quotes(name) if name[-1].isdecimal() else write_words(name)} {number}"


def _hitpoints(left: int, full: int, own: int) -> str:
    if not full:
        return "Hitpoints none"
    return f"Hitpoints {own}" if left == full else f"Hitpoints {left}/{own}"


class _Writer:
    def __init__(self, game: Game, combatant: Combatant) -> None:
        self._game, self._combatant = game, combatant
        self._terms = Terms(
            game, combatant.stats, combatant.resources, map(str, (*combatant.abilities, *combatant.options))
        )

    def lines(self) -> Iterator[str]:
        combatant = self._combatant
        yield f"{write_words(combatant.name)} ({combatant.side})"
        if combatant.schedule:
            yield self._line(Schedule.title, combatant.schedule, self._part)
        yield from self._stats()
        yield from self._lists(combatant.stats)
        yield from self._lists(combatant.state)
        for keyword, parts, write in (
            ("Location", combatant.locations, self._part),
            ("Points", combatant.resources, self._resource),
            ("", combatant.abilities, self._ability),
            ("Option", combatant.options, self._option),
            ("Trait", map(as_written, combatant.traits), self._effect),
            ("Effect", map(as_written, combatant.effects), self._effect),
        ):
            yield from (self._line(keyword or each.title, each, write) for each in parts)
        yield from self._left()
        for note in combatant.notes.split("\n") if combatant.notes else ():
            plain = (
                note.isprintable() and note == note.strip() and not note.startswith(('"', "“", "*", "_", "`"))
            )
            yield f"Notes: {note if plain else in_quotes(note)}".rstrip()

    def _line(self, keyword: str, part: Any, write: Callable[[Any, Style], tuple[str, str]]) -> str:
        """A name may be any word, even one of ours. So the natural line stands only if it reads back."""

        def in_style(style: Style) -> str:
            name, body = write(part, style)
            return joined(": ", joined(" ", keyword, name), body)

        line = Line(1, in_style("natural"))
        with suppress(TextFault):
            head = head_of(self._game, line)
            if head and head.keyword.words == keyword and LineReader(line, self._terms, head).read() == part:
                return line.source
        return in_style("exact")

    def _stats(self) -> Iterator[str]:
        combatant, labels = self._combatant, stat_labels(self._game)
        own = combatant.max_hp - combatant.max_hp_change
        groups = (
            []
            if combatant.locations
            or combatant.schedule
            or not (own or combatant.max_hp or self._game.needs_hitpoints)
            else [_hitpoints(combatant.hp, combatant.max_hp, own)]
        )
        for block in (combatant.stats, combatant.state, combatant):
            names = Unsaid(
                block, "natural", *("name", "side", "hp", "max_hp", "notes") * (block is combatant)
            ).names
            fields = [fields_of(type(block))[name] for name in names]
            for _, grouped in groupby(fields, lambda field: field.group):
                groups.append(
                    ", ".join(labels.write(block, each.name, lone_choices=True) for each in grouped)
                )
        line = ""
        for group in groups:
            if line and len(line) + len(group) > _WIDTH:
                yield line
                line = ""
            line = joined(" ", line, f"{group}.")
        yield from filter(None, [line])

    def _lists(self, block: Any) -> Iterator[str]:
        for field in lists_of(type(block)):
            items = getattr(block, field.name)
            if part := part_type(field):
                yield from (self._line(part.title, each, self._part) for each in items)
            elif isinstance(items, dict) and items:
                scores = ", ".join(_score(*each) for each in items.items())
                yield f"{field.label}: {scores}"
            elif items:
                yield f"{field.label}: {', '.join(map(write_words, items))}"

    def _left(self) -> Iterator[str]:
        game, combatant, left = self._game, self._combatant, {}
        for pool in points.pools(game, replace(combatant, spent={})):
            usual = pool.maximum - pool.left
            if (spent := combatant.spent.get(pool.key, usual)) != usual and pool.key not in left:
                found = pool_named(game, combatant, pool.short)
                name = pool.short if found and found.key == pool.key else pool.key
                found = pool_named(game, combatant, name)
                left[pool.key] = _score(name, (found or pool).maximum - spent)
        if left:
            yield f"Left: {', '.join(left.values())}"

    def _steps(self, style: Style, owner: str = "") -> StepWriter:
        return StepWriter(style, owner, self._terms)

    def _part(self, part: Any, style: Style) -> tuple[str, str]:
        unsaid, items = Unsaid(part, style, "name"), []
        if isinstance(part, Location):
            items.append(_hitpoints(unsaid.take("hp"), unsaid.take("max_hp"), part.max_hp))
        items += [labels_of(type(part)).write(part, name) for name in unsaid.names]
        return _title(part.name, style) if hasattr(part, "name") else "", ", ".join(items)

    def _resource(self, resource: Resource, style: Style) -> tuple[str, str]:
        return _title(resource.name, style), self._steps(style).resource(resource)

    def _option(self, option: Option, style: Style) -> tuple[str, str]:
        return _title(option.name, style), self._steps(style).option(option, self._terms.points)

    def _effect(self, effect: Effect, style: Style) -> tuple[str, str]:
        name, body, ending = self._steps(style).effect_parts(effect)
        return name, joined(
            "; ", body, ending.replace(lexicon.REMEDY, "ends on paying", ending.startswith(lexicon.REMEDY))
        )

    def _ability(self, ability: Ability, style: Style) -> tuple[str, str]:
        kind, terms, steps = type(ability), self._terms, self._steps(style, ability.name)
        unsaid, labels = Unsaid(ability, style, "name"), ability_labels(self._game, kind)
        roll = []
        if (
            isinstance(ability, Attack)
            and ability.dice_field in fields_of(kind)
            and {ability.dice_field, "damage_type"}.intersection(unsaid.names)
        ):
            dice = unsaid.take(ability.dice_field)
            own = steps.step(Damage(dice=dice, type=unsaid.take("damage_type")))
            is_plain = dice.terms and folded(ability.damage_type) in ("", *terms.damage_types)
            roll.append(own.removesuffix(" damage") if is_plain and style == "natural" else own)
        roll += unsaid.all(lexicon.PIERCING)
        costs = [
            f"{unsaid.take(name)} {write_name(each.short or each.name, style)}"
            for name, each in terms.price_fields(kind).items()
            if name in unsaid.names
        ]
        for cost in ability.costs:
            extra = terms.price_field(kind, cost.points)
            costs += [f"plus {steps.cost(cost)}"] if extra else steps.costs([cost], terms.points)
        for name in unsaid.names:
            if (kind, name) in labels.written:
                unsaid.take(name)
                roll.append(labels.write(ability, name))
        clauses = (
            ", ".join((*costs, *unsaid.all(lexicon.LIMITS))),
            ", ".join((*unsaid.all(lexicon.TARGETS), *unsaid.all(lexicon.REMARKS))),
            ", ".join(roll),
            *steps.outcomes(ability),
            in_quotes(unsaid.take("description")) if ability.description else "",
        )
        return _title(ability.name, style), joined("; ", *clauses, *unsaid.rest())
