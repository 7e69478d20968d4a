"""Bringing what an earlier release stored up to date, as plain data, before it is decoded.

Every store shares one version, and these migrations. docs/architecture.md says how to add one.
"""

from tracker.errors import Refusal
from tracker.storage.migrations.m001_ambushers import Ambushers
from tracker.storage.migrations.m002_placed_by_hand import PlacedByHand
from tracker.storage.migrations.m003_base_names import BaseNames
from tracker.storage.migrations.m004_effects import Effects
from tracker.storage.migrations.m005_abilities import Abilities
from tracker.storage.migrations.m006_resources import Resources
from tracker.storage.migrations.m007_timeline import Timeline
from tracker.storage.migrations.migration import Migration

VERSION = 2
MIGRATIONS: tuple[Migration, ...] = (
    Ambushers(),
    PlacedByHand(),
    BaseNames(),
    Effects(),
    Abilities(),
    Resources(),
    Timeline(),
)


class TooNew(Refusal):
    """A store of a later release. It is not damaged, and must be left as it is."""

    def __init__(self, version: int) -> None:
        self.version = version
        super().__init__(
            f"it is from a newer Combat Tracker (version {version}; this one reads up to {VERSION})"
        )
