"""The recovery journal of one fight.

Each step stores what differs from the step before: results, never actions, so a mended rule cannot
change an old fight. A fight has a file of its own, so damage to one loses no other.
"""

import os
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.games.catalogue import Games, game_named
from tracker.identity import differing_places, new_among
from tracker.model.encounter import Encounter, EncounterData
from tracker.model.history import UNDO_STEPS, History, Step
from tracker.model.log import Entry, Log
from tracker.model.validation import typed_for, validate_encounter
from tracker.rules.combatant import Combatant
from tracker.storage import database, json_file
from tracker.storage.database import Damaged, refusing
from tracker.storage.encounter_file import stored_fields
from tracker.storage.journal_upgrade import upgrade_journal

_SCHEMA = """
    CREATE TABLE cover (only INTEGER PRIMARY KEY, json BLOB NOT NULL);
    CREATE TABLE steps (
        revision INTEGER PRIMARY KEY, label TEXT NOT NULL, log_length INTEGER NOT NULL,
        outline BLOB NOT NULL, scene BLOB NOT NULL);
    CREATE TABLE log (position INTEGER PRIMARY KEY, json BLOB NOT NULL)
"""
_TRIM_EVERY = 100


class JournalHeader(Struct, frozen=True):
    """What is known of a fight without reading its steps."""

    system: str
    title: str
    clock: str
    touched: float
    revision: int
    last_revision: int
    saved_revision: int | None
    path: bytes | None
    """Bytes, because a path need not be valid Unicode."""
    digest: str | None

    @property
    def file(self) -> Path | None:
        return Path(os.fsdecode(self.path)) if self.path else None

    @property
    def unsaved(self) -> bool:
        return self.revision != self.saved_revision


class _Outline(Struct, omit_defaults=True):
    fields: list[str]
    """Those of the stored scene that count. Its `combatants` are only the ones that changed."""
    order: list[int] | None = None


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._db = database.connect(path, _SCHEMA, upgrade_journal, exclusive=True)
        self._identity = database.identity(path)

    @property
    def in_place(self) -> bool:
        """False once the file has been deleted, after which nothing written would be found again."""
        return database.identity(self.path) == self._identity

    def close(self) -> None:
        self._db.close()

    def write_all(self, history: History, header: JournalHeader) -> None:
        with refusing(), self._db:
            self._db.execute("DELETE FROM steps")
            self._db.execute("DELETE FROM log")
            before = None
            for step in history.steps:
                self._put_step(before, step)
                before = step.encounter
            self._put_log(history.steps[-1].encounter.log, 0)
            self._put_header(header)

    def append(self, history: History, header: JournalHeader) -> None:
        """Store the newest step, in place of any that had been undone."""
        previous, step = history.steps[-2:]
        with refusing(), self._db:
            self._db.execute("DELETE FROM steps WHERE revision > ?", (previous.revision,))
            self._db.execute("DELETE FROM log WHERE position >= ?", (len(previous.encounter.log),))
            self._put_step(previous.encounter, step)
            self._put_log(step.encounter.log, len(previous.encounter.log))
            if len(history.steps) > UNDO_STEPS and step.revision % _TRIM_EVERY == 0:
                self._db.execute("DELETE FROM steps WHERE revision <= ?", (history.steps[0].revision,))
                self._put_step(None, history.steps[0])
            self._put_header(header)

    def write_header(self, header: JournalHeader) -> None:
        with refusing(), self._db:
            self._put_header(header)

    def _put_header(self, header: JournalHeader) -> None:
        self._db.execute("INSERT OR REPLACE INTO cover VALUES (1, ?)", (json_file.encode(header),))

    def _put_log(self, log: Log, start: int) -> None:
        rows = enumerate(map(json_file.encode, log.since(start)), start)
        self._db.executemany("INSERT INTO log VALUES (?, ?)", rows)

    def _put_step(self, before: Encounter | None, step: Step) -> None:
        after = step.encounter
        fields = stored_fields(after)
        del fields["combatants"]
        if before:
            fields = {name: value for name, value in fields.items() if value is not getattr(before, name)}
        old, new = before.combatants if before else (), after.combatants
        in_order = len(old) == len(new) and all(old[at].id == new[at].id for at in differing_places(new, old))
        outline = _Outline(list(fields), None if in_order else [each.id for each in new])
        changed = new_among(new, old)
        data = json_file.encode({"options": {}} | fields | {"combatants": changed})
        row = (step.revision, step.label, len(after.log), json_file.encode(outline), data)
        self._db.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?)", row)

    def header(self) -> JournalHeader | None:
        """None if the program died before anything was written."""
        with refusing():
            row = self._db.execute("SELECT json FROM cover").fetchone()
        try:
            return json_file.decode(row[0], JournalHeader) if row else None
        except (Refusal, TypeError) as fault:
            raise Damaged(str(fault)) from None

    def history(self, header: JournalHeader, games: Games) -> History:
        encounter = Encounter.new(game_named(header.system, games))
        with refusing():
            log = self._db.execute("SELECT json FROM log ORDER BY position").fetchall()
            rows = self._db.execute("SELECT * FROM steps ORDER BY revision").fetchall()
        try:
            entries = json_file.decode(b"[%b]" % b",".join([row[0] for row in log]), list[Entry])
            steps = _replay(encounter, rows, entries)
            place = [step.revision for step in steps].index(header.revision)
            validate_encounter(steps[place].encounter)
        except (Refusal, KeyError, TypeError, ValueError) as fault:
            raise Damaged(f"its steps do not fit together: {fault}") from None
        return History(steps, place, header.last_revision)


def _replay(encounter: Encounter, rows: list[Any], entries: list[Entry]) -> list[Step]:
    data_type = typed_for(EncounterData, encounter.game)
    known: dict[int, Combatant] = {}
    order: list[int] = []
    steps = []
    for revision, label, log_length, outline_json, data_json in rows:
        if not len(encounter.log) <= log_length <= len(entries):
            raise ValueError("part of the log is missing")
        outline, data = json_file.decode(outline_json, _Outline), json_file.decode(data_json, data_type)
        known.update((each.id, each) for each in data.combatants)
        order = order if outline.order is None else outline.order
        encounter = replace(
            encounter,
            **{name: value for name, value in stored_fields(data).items() if name in outline.fields},
            combatants=tuple(map(known.__getitem__, order)),
            log=encounter.log.extended(entries[len(encounter.log) : log_length]),
        )
        steps.append(Step(revision, label, encounter))
    return steps
