"""Quest of Destiny's monsters and powers, played in the window with the sample."""

import pytest

from tracker.rules import points


@pytest.fixture
def weir(gm):
    gm.open_sample("qod").press("Ctrl+R")
    return gm


def left(gm, name, pool):
    return points.left(gm.encounter.game, gm[name], pool)


def test_a_simple_monster_fails_its_first_save_and_may_pay_for_one_at_plus_five(weir):
    weir.command("boghound1 netted until save resilience 6")
    weir.press("N", "K", "Return")
    assert (weir.conditions("Bog hound 1"), left(weir, "Bog hound 1", "AP")) == (["Netted"], 2)
    weir.press("K")
    weir.click("At +5")
    weir.click("Roll")
    assert (weir.conditions("Bog hound 1"), left(weir, "Bog hound 1", "AP")) == ([], 0)


def test_the_dialog_ticks_the_automatic_action_in_anothers_turn(weir):
    weir.press("A")
    weir.choose("Attacker", "The great bell")
    weir.choose("Attack", "Toll")
    assert "It is not" not in weir.words
    weir.press("Ctrl+Return")
    assert (weir.active, left(weir, "The great bell", "Auto")) == ("Corvin", 0)


@pytest.mark.parametrize(("name", "cost"), [("Ysolde", "1 Energy"), ("The great bell", "1 Short Rest")])
def test_one_click_gives_a_power_a_cost_in_what_its_user_spends(weir, name, cost):
    weir.click_row(name)
    weir.press("F6", "Right")
    for button in ("Edit…", "+ Cost", "OK"):
        weir.click(button)
    assert [str(each) for each in weir[name].abilities[0].costs] == [cost]
