"""All that fifth edition can read."""

from tracker.games.fifth.reading.layout import PastedBlocks
from tracker.games.fifth.reading.monster_files import DatabaseMonsters, ImprovedInitiative
from tracker.games.fifth.reading.spell_files import DatabaseSpells
from tracker.rules.formats import Format

FORMATS: tuple[Format, ...] = (PastedBlocks(), DatabaseMonsters(), DatabaseSpells(), ImprovedInitiative())
