"""Stat blocks as a page: for the library's preview and for printing."""

from collections.abc import Collection
from html import escape
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QLocale, QMarginsF
from PySide6.QtGui import QFont, QPageLayout, QPageSize, QPdfWriter, QTextDocument

from tracker.model.encounter import Encounter
from tracker.notation import sentences
from tracker.rules import hitpoints
from tracker.rules.ability import Ability
from tracker.rules.attack import Options
from tracker.rules.combatant import Combatant
from tracker.rules.formats import BY_HAND
from tracker.rules.game import Game
from tracker.rules.vocabulary import Effect
from tracker.schema.field_text import write_field
from tracker.schema.fields import labelled_fields
from tracker.storage.library_entry import LibraryEntry
from tracker.ui import wording


def _line(heading: str, text: str) -> str:
    text = escape(text).replace("\n", "<br>").replace(BY_HAND, f"<b><u>{wording.BY_HAND_MARK}</u></b> ")
    return f"<p style='margin: 2px 0'><b>{escape(heading)}</b> {text}</p>" if text else ""


def _filled_fields(block: Struct, leaving_out: Collection[str] = ()) -> dict[str, list[str]]:
    """By group, leaving out whatever is nothing."""
    groups: dict[str, list[str]] = {}
    for field in labelled_fields(type(block)):
        value = getattr(block, field.name)
        if not value or field.name in leaving_out:
            continue
        if isinstance(value, tuple):
            value = tuple(map(str, value))
        shown = "" if value is True else field.choices.get(write_field(value), write_field(value))
        groups.setdefault(field.group, []).append(f"{field.label} {shown}".strip())
    return groups


def _ability_html(game: Game, ability: Ability, user: Combatant | None, options: Options | None) -> str:
    """Its sentence, and then the figures that the sentence leaves out."""
    said = {"name", "description", "verb", "targets", "limit", "refill", "recharge", "wait", "sustained"}
    said |= {field.name for field in labelled_fields(type(ability)) if field.item_types}
    figures = " · ".join(part for group in _filled_fields(ability, said).values() for part in group)
    does = wording.what_it_does(game, ability, user, options)
    return _line(
        f"{ability.name} ({ability.title.lower()}).", "\n".join(filter(None, (does, figures))) or " "
    )


def thing_html(game: Game, thing: Any, owner: Combatant | None = None, options: Options | None = None) -> str:
    """An ability, an option or an effect."""
    if isinstance(thing, Ability):
        return _ability_html(game, thing, owner, options)
    kind = "trait" if owner and isinstance(thing, Effect) else thing.title.lower()
    does = wording.what_it_does(game, thing, owner, options)
    if isinstance(thing, Effect):
        bare = replace(thing, name="It", value=None, persistent=None, modifiers=(), triggers=())
        if ending := sentences.effect_in_words(bare).removeprefix("It").strip(" ,"):
            does += f" {wording.capitalised(ending)}."
    return _line(f"{thing} ({kind}).", does or " ")


def combatant_html(game: Game, combatant: Combatant, options: Options) -> str:
    parts = [
        f"<h3 style='margin: 0'>{escape(combatant.name)}</h3>",
        _line(hitpoints.title(combatant), f"{hitpoints.in_figures(combatant)} ({combatant.side})"),
        _line("Locations", " · ".join(map(str, combatant.locations))),
        *(_line(group, " · ".join(fields)) for group, fields in _filled_fields(combatant.stats).items()),
    ]
    features = (*combatant.abilities, *combatant.options, *combatant.traits)
    parts += [thing_html(game, each, combatant, options) for each in features]
    borne = (*game.status(combatant), *combatant.effects)
    parts += [
        _line(
            "Points",
            " · ".join(wording.in_words(game, combatant, each, options) for each in combatant.resources),
        ),
        _line("Changed", " · ".join(wording.changed_stats(game, combatant))),
        _line("Now", " · ".join(map(str, borne))),
        _line("Notes", combatant.notes),
    ]
    return "".join(parts)


def entry_html(game: Game, entry: LibraryEntry) -> str:
    if entry.combatant:
        dice = _line("Hitpoint dice", str(entry.hit_dice) if entry.hit_dice else "")
        return combatant_html(game, entry.combatant, game.options_type()) + dice
    return "".join(thing_html(game, each) for each in (entry.feature, *entry.options))


def stat_blocks_html(encounter: Encounter) -> str:
    everyone = encounter.party_first()
    blocks = "".join(
        f"<tr><td>{combatant_html(encounter.game, each, encounter.options)}</td></tr>" for each in everyone
    )
    table = (
        f"<table width='100%' border='1' cellpadding='6' style='border-collapse: collapse'>{blocks}</table>"
    )
    return f"<h1>{escape(encounter.title)}</h1><p>{escape(encounter.game.name)}</p>{table}"


def stat_blocks_pdf(encounter: Encounter) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(encounter.title)
    letter = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(0, 0, 0, 0), QPageLayout.Unit.Millimeter)  # The document adds its own.
    document = QTextDocument()
    document.setDefaultFont(QFont(document.defaultFont().family(), 9))
    document.setHtml(f"<body style='color: black'>{stat_blocks_html(encounter)}</body>")
    document.print_(writer)
    return bytes(buffer.data().data())
