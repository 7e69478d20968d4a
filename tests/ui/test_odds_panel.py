import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QLabel

from tests.abilities.scene import action, damage, gives
from tests.analysis.test_ability_odds import JAB, save, table_with
from tracker.ui.attack.odds_panel import OddsPanel


@pytest.fixture
def panel(gm, qtbot):
    qtbot.addWidget(panel := OddsPanel(gm.session))
    panel.more.set_open(True)
    panel.show()
    yield panel
    panel.stop()


@pytest.fixture
def shown(panel, qtbot):
    def ask(table, **plan):
        panel.ask(table.encounter, table.plan("A", "B", **plan), {})
        qtbot.waitUntil(lambda: bool(panel.found) or "No odds" in panel.message.text(), timeout=30_000)
        return [
            each.text() for each in panel.findChildren(QLabel) if each.isVisible() and each is not panel.line
        ]

    return ask


def test_an_action_shows_its_save_and_effects_as_plain_text(shown, panel):
    texts = shown(table_with(action("Gale", save([damage("8"), gives("<b>Asleep")], [damage("4")]))))
    assert sorted(texts) == ["50%", "6.0", "Drops", "Mean", "Saves with Will 50%\nGets <b>Asleep 50%"]
    assert (
        panel.line.text()
        == "Odds against B: mean damage 6.0 · drops 50% · saves with Will 50% · gets <b>Asleep 50%"
    )


def test_the_odds_follow_a_ticked_option(shown):
    table = table_with(JAB, a={"options": [{"name": "Hard", "steps": [damage("2")]}]})
    assert "2.0" in shown(table)
    assert "3.0" in shown(table, ticked={(table["A"].id, "Hard"): 1})


def test_healing_is_charted(shown, panel):
    texts = shown(
        table_with(action("Mend", {"kind": "heal", "dice": "1d2"}, targets="ally"), b={"max_hp": 20})
    )
    assert sorted(texts) == ["1.5", "Mean healing"] and panel.chart.shares == {1: 0.5, 2: 0.5}
    assert panel.switch.text() == "Show the odds for B"


def test_an_estimate_says_so_and_the_next_exact_odds_do_not(shown):
    assert "An estimate from 2,000 tries" in " ".join(shown(table_with(action("Storm", damage("100d100")))))
    assert "estimate" not in " ".join(shown(table_with(JAB)))


def test_nothing_to_tell_and_no_target(shown, panel):
    table = table_with(action("Shout", {"kind": "remind"}))
    assert shown(table) == ["No damage, healing, save or effect."] and not panel.chart.isVisible()
    panel.ask(table.encounter, replace(table.plan("A", "B"), targets=()), {})
    assert not panel.found and panel.switch.text() == "Show the odds"
