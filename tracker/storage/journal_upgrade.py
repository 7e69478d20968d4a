"""Upgrading a journal with all its undo.

A step holds only what changed, so each is made whole, migrated as any encounter is, and cut down again.
"""

import sqlite3
from collections.abc import Iterator

from tracker.errors import Refusal
from tracker.storage.database import Damaged
from tracker.storage.json_file import decode_plain, encode
from tracker.storage.migrations.migration import Plain
from tracker.storage.migrations.upgrade import Upgrade


def upgrade_journal(db: sqlite3.Connection, upgrade: Upgrade) -> None:
    row = db.execute("SELECT json FROM cover").fetchone()
    if row is None:
        return
    try:
        header = decode_plain(row[0])
        before: Plain = {"combatants": []}
        for revision, whole in _whole_steps(db):
            after = upgrade.encounter(whole, header["system"])
            db.execute(
                "UPDATE steps SET outline = ?, scene = ? WHERE revision = ?",
                (*map(encode, _difference(before, after)), revision),
            )
            before = after
        entries = [
            (encode(upgrade.log_entry(decode_plain(entry))), position)
            for position, entry in db.execute("SELECT position, json FROM log").fetchall()
        ]
    except (Refusal, AttributeError, KeyError, TypeError) as fault:
        raise Damaged(f"its steps do not fit together: {fault}") from None
    db.executemany("UPDATE log SET json = ? WHERE position = ?", entries)
    db.execute("UPDATE cover SET json = ?", (encode(upgrade.journal_header(header)),))


def _whole_steps(db: sqlite3.Connection) -> Iterator[tuple[int, Plain]]:
    fields: Plain = {}
    known: dict[int, Plain] = {}
    order: list[int] = []
    for revision, *row in db.execute("SELECT revision, outline, scene FROM steps ORDER BY 1").fetchall():
        outline, changed = map(decode_plain, row)
        fields |= {name: changed[name] for name in outline["fields"]}
        known |= {each["id"]: each for each in changed["combatants"]}
        order = outline.get("order", order)
        yield revision, fields | {"combatants": [known[who] for who in order]}


def _difference(before: Plain, after: Plain) -> tuple[Plain, Plain]:
    fields = {name: value for name, value in after.items() if name not in before or before[name] != value}
    fields.pop("combatants", None)
    old = {each["id"]: each for each in before["combatants"]}
    order = [each["id"] for each in after["combatants"]]
    outline = {"fields": list(fields)} | ({} if order == list(old) else {"order": order})
    changed = [each for each in after["combatants"] if old.get(each["id"]) != each]
    return outline, {"options": {}} | fields | {"combatants": changed}
