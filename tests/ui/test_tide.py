"""Tide of Battle, where the header shows it."""

from tests.table import abc

FOR_PARTY, FOR_FOES = (f"Tide of Battle: one towards the {side}" for side in ("party", "foes"))


def shown(gm):
    return gm.window.header.balance.standing.text()


def test_each_click_shifts_it_by_one_and_is_one_undo_step(gm):
    gm.sit_at(abc("qod"))
    assert ("Tide of Battle" in gm.words, shown(gm)) == (True, "even")
    seen = []
    for button in (FOR_PARTY, FOR_FOES, FOR_FOES):
        gm.click(button)
        seen.append(shown(gm))
    assert (gm.encounter.options.tide, gm.encounter.options.tide_side) == (1, "foes")
    for _ in range(2):
        gm.press("Ctrl+Z")
        seen.append(shown(gm))
    assert seen == ["party +1", "even", "foes +1", "even", "party +1"]
    assert gm.list_has_keys


def test_each_side_has_a_key(gm):
    gm.sit_at(abc("qod"))
    gm.press("]", "]", "[")
    assert shown(gm) == "foes +1"


def test_its_buttons_stay_under_the_pointer(gm):
    gm.sit_at(abc("qod"))
    button = gm.find(FOR_PARTY)
    places = set()
    for _ in range(11):
        places.add(button.mapToGlobal(button.rect().center()).toTuple())
        gm.click(FOR_PARTY)
    assert len(places) == 1


def test_another_game_shows_its_name_instead(gm):
    gm.sit_at(abc("ettes"))
    assert ("Ettes Eternal" in gm.words, gm.window.header.balance.isVisible()) == (True, False)
    assert not gm.window.menus.is_enabled("favor_party")
