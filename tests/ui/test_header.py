def test_large_text_leaves_the_window_its_width_and_says_whose_turn_it_is(gm):
    gm.open_sample("qod").press(*["Ctrl+="] * 5, "Ctrl+Shift+T", "Ctrl+R")
    turn = gm.window.header.turn
    assert (gm.window.width(), turn.text()) == (1280, "Corvin's turn")
    assert turn.width() >= turn.fontMetrics().horizontalAdvance(turn.text())
    assert {"RT", "Tide"} <= set(gm.words.splitlines())
    gm.press("Ctrl+0")
    assert {"Round 1, segment 1", "Recovery Time", "Tide of Battle"} <= set(gm.words.splitlines())
