"""All that fifth edition can read."""

from tracker.games.fifth.reading.monster_files import DatabaseMonsters, ImprovedInitiative
from tracker.rules.formats import Format

FORMATS: tuple[Format, ...] = (DatabaseMonsters(), ImprovedInitiative())
