import pytest

from tests.games.ettes.cast import fight


def test_large_text_leaves_the_window_its_width_and_says_whose_turn_it_is(gm):
    gm.open_sample("qod").press(*["Ctrl+="] * 5, "Ctrl+Shift+T", "Ctrl+R")
    turn = gm.window.header.turn
    assert (gm.window.width(), turn.text()) == (1280, "Corvin's turn")
    assert turn.width() >= turn.fontMetrics().horizontalAdvance(turn.text())
    assert {"RT", "Tide"} <= set(gm.words.splitlines())
    gm.press("Ctrl+0")
    assert {"Round 1, segment 1", "Recovery Time", "Tide of Battle"} <= set(gm.words.splitlines())


@pytest.mark.parametrize(("who", "words"), [("t", "Every foe is down"), ("h", "The whole party is down")])
def test_it_says_when_a_side_is_down_until_the_fight_is_ended(gm, who, words):
    call = gm.sit_at(fight("", "", "Flood (foes)\nEvent: First round 9")).window.header.waiting
    gm.command(f"{who} -99")
    assert call.text() == ""
    gm.command(f"{who} -1")
    assert call.text() == f"{words}. Ctrl+Shift+E ends the fight"
    gm.press("Ctrl+Shift+E")
    assert call.text() == ""
