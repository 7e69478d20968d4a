from tests.abilities.scene import action
from tests.analysis.test_tactics import blow, fight
from tests.written import Written
from tracker.storage.library_entry import LibraryEntry
from tracker.ui.figures import Figures


def test_the_forecast_summons_from_the_library(gm, qtbot):
    table = fight(action("Call", {"kind": "summon", "name": "hero"}))
    ally = LibraryEntry(system="qod", kind="creature", combatant=fight(blow(60), initiative=1)["Hero"])
    gm.sit_at(table).session.library.add([ally])
    gm.press("F")
    qtbot.waitUntil(lambda: "Party 100.0%" in gm.words, timeout=30_000)
    assert "ends in round 1.0" in gm.words
    gm.press("Esc")


def test_an_event_is_not_among_those_who_may_be_down(gm, qtbot):
    table = Written(
        "5e",
        "P (party)\nHitpoints 9\nMelee Fist: 5",
        "Rat\nHitpoints 2\nMelee Bite: 1",
        "Lair\nEvent: What happens Tremors",
    )
    gm.sit_at(table).press("F")
    down = gm.window.findChild(Figures)
    qtbot.waitUntil(lambda: down.model().rowCount() > 0, timeout=30_000)
    assert [down.model().index(row, 0).data() for row in range(down.model().rowCount())] == ["P", "Rat"]
    gm.press("Esc")
