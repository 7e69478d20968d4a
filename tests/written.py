"""A fight written as stat blocks and played by typed lines, as a GM would."""

from msgspec.structs import replace

from tests.notation.typing_at import enter, lost, read
from tests.table import Table
from tracker.model import roster
from tracker.notation.stat_text import read_combatants
from tracker.rules import points


class Written(Table):
    """They act in the order in which they are written."""

    def __init__(self, system, *blocks, start=True, **options):
        super().__init__(system, **options)
        for place, each in enumerate(read_combatants(self.game, "\n\n".join(blocks))):
            number = 1 + place if self.encounter.order.timeline else 30 - place
            self.do(roster.add, [replace(each, initiative=number)])
        if start:
            self.start()

    def enter(self, *lines):
        """Returns what they logged."""
        return "\n".join(enter(self, line) for line in lines)

    def lost(self, line):
        return lost(self, line)

    def warnings(self, line):
        return list(read(self, line).warnings)

    def left(self, name, *pools):
        found = [points.left(self.game, self[name], each) for each in pools]
        return found if len(found) > 1 else found[0]

    def to_turn_of(self, name, **dice):
        self.next(**dice)
        while self.active != name:
            self.next(**dice)
