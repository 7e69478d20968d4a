from tests.abilities.scene import action
from tests.analysis.test_tactics import blow, fight
from tracker.storage.library_entry import LibraryEntry


def test_the_forecast_summons_from_the_library(gm, qtbot):
    table = fight(action("Call", {"kind": "summon", "name": "hero"}))
    ally = LibraryEntry(system="qod", kind="creature", combatant=fight(blow(60), initiative=1)["Hero"])
    gm.sit_at(table).session.library.add([ally])
    gm.press("F")
    qtbot.waitUntil(lambda: "Party 100.0%" in gm.words, timeout=30_000)
    assert "ends in round 1.0" in gm.words
    gm.press("Esc")
