"""Stat blocks as a page: for the library's preview and for printing."""

from html import escape

from msgspec import Struct
from PySide6.QtCore import QBuffer, QLocale, QMarginsF
from PySide6.QtGui import QFont, QPageLayout, QPageSize, QPdfWriter, QTextDocument

from tracker.model.encounter import Encounter
from tracker.notation import sentences
from tracker.rules import hitpoints
from tracker.rules.ability import Ability
from tracker.rules.attack import Options
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.schema.field_text import write_field
from tracker.schema.fields import labelled_fields
from tracker.storage.library_entry import LibraryEntry
from tracker.ui import wording


def _line(heading: str, text: str) -> str:
    text = escape(text).replace("\n", "<br>")
    return f"<p style='margin: 2px 0'><b>{escape(heading)}</b> {text}</p>" if text else ""


def _filled_fields(block: Struct) -> dict[str, list[str]]:
    """By group, leaving out whatever is nothing."""
    groups: dict[str, list[str]] = {}
    for field in labelled_fields(type(block)):
        value = getattr(block, field.name)
        if not value or field.name == "name":
            continue
        if isinstance(value, tuple):
            value = tuple(wording.item_in_words(each) for each in value)
        shown = "" if value is True else field.choices.get(write_field(value), write_field(value))
        groups.setdefault(field.group, []).append(f"{field.label} {shown}".strip())
    return groups


def _attack_html(attack: Ability) -> str:
    groups = _filled_fields(attack)
    parts = [part for name in sorted(groups, key=lambda name: name in ("", "More")) for part in groups[name]]
    return _line(f"{attack.name} ({attack.title.lower()}).", " · ".join(parts))


def combatant_html(game: Game, combatant: Combatant, options: Options) -> str:
    parts = [
        f"<h3 style='margin: 0'>{escape(combatant.name)}</h3>",
        _line("Hitpoints", f"{hitpoints.in_figures(combatant)} ({combatant.side})"),
        _line("Locations", " · ".join(map(str, combatant.locations))),
        *(_line(group, " · ".join(fields)) for group, fields in _filled_fields(combatant.stats).items()),
    ]
    for attack in combatant.abilities:
        parts += [
            _attack_html(attack),
            _line("→", sentences.ability_in_words(game, combatant, attack, options)),
        ]
    borne = (*game.status(combatant), *combatant.effects)
    parts += [
        _line("Points", " · ".join(f"{each} {each.maximum}" for each in combatant.resources)),
        _line("Now", " · ".join(map(str, borne))),
        _line("Notes", combatant.notes),
    ]
    return "".join(parts)


def entry_html(game: Game, entry: LibraryEntry) -> str:
    if entry.combatant:
        dice = _line("Hitpoint dice", str(entry.hit_dice) if entry.hit_dice else "")
        return combatant_html(game, entry.combatant, game.options_type()) + dice
    return _attack_html(entry.attack) if entry.attack else ""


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
