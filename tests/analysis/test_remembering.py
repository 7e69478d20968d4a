from random import Random

import pytest

from tracker.analysis.playout import Playout
from tracker.analysis.tactics import Tactics
from tracker.games.catalogue import GAMES
from tracker.storage import encounter_file


def ends(encounter, tactics, fights):
    random = Random(3)
    for _ in range(fights):
        playout = Playout(encounter, tactics, "spread", random)
        yield playout.play(), playout.draft.combatants


@pytest.mark.parametrize("system", GAMES)
def test_remembered_attacks_leave_everyone_as_the_rules_do(system):
    encounter = encounter_file.load(encounter_file.sample_path(GAMES[system]))
    tactics = Tactics(encounter, {})
    remembered = list(ends(encounter, tactics, 25))
    assert any(trees for _, trees in tactics.memory.bouts.values())
    tactics.memory = None
    assert list(ends(encounter, tactics, 25)) == remembered
