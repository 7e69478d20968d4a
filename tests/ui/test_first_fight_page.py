"""docs/first-fight.md, followed to the letter."""

from tracker.resources import MANUAL


def test_the_first_fight_goes_as_the_manual_says(gm, launch):
    gm.open_sample("ettes")
    gm.press("Ctrl+R")
    assert gm.active == "Maren"
    gm.press("A")
    gm.type("30\n\n80\n9\n")
    result = "Maren hits Bandit 1 for 16: 35 → 19"  # 9, +7 for her skill, +1 for a hard success, -1 armour.
    assert result in gm.words and result in (MANUAL / "first-fight.md").read_text("utf-8")
    assert gm["Bandit 1"].hp == 35
    gm.press("Ctrl+Return", "N")
    assert (gm["Bandit 1"].hp, gm.active) == (19, "Bandit 1")
    gm.press("A", "Ctrl+Return", "Down", "D")
    gm.type("12\n")
    gm.press("C")
    gm.type("prone 3r\n")
    assert "Tollo takes 12 damage" in gm.log and "Tollo gains Prone for 3 rounds" in gm.log
    gm.press("Ctrl+Z")
    assert not gm.conditions("Tollo")
    left = gm.encounter
    gm.session.close()
    assert launch().encounter == left
