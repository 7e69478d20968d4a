"""Abilities, effects and options in the library, at the window."""

import json

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.storage.test_library_features import ZAP, ZEAL, ZING, own
from tests.table import Table, abc
from tests.ui.gm import settle
from tracker.rules.resource import Cost
from tracker.schema.plain import to_plain


def keep(gm, *features):
    for each in features:
        gm.session.keep(each)
    settle()


def test_keeping_says_so_and_asks_only_about_a_namesake_that_differs(gm):
    said = []
    gm.sit_at(abc("ettes")).session.said.connect(lambda text, _: said.append(text))
    keep(gm, ZAP, ZEAL, ZING, replace(ZEAL, source=2))
    assert said == [
        *(f"Added {name} to the library." for name in ("Zap", "Zeal", "Zing")),
        "The library has Zeal already.",
    ]
    keep(gm, replace(ZEAL, rounds=5))
    gm.click("Keep both")
    assert own(gm.session.library) == [ZAP, ZEAL, replace(ZEAL, name="Zeal (2)", rounds=5), ZING]


def test_one_search_finds_an_ability_an_option_or_an_effect_and_gives_it(gm):
    keep(gm.sit_at(abc("ettes")), ZAP, ZEAL, ZING)
    for name in ("zap", "zing", "zeal"):
        gm.press("Shift+L")
        gm.type(f"{name}\n")
    assert (gm["A"].abilities, gm["A"].options, gm["A"].traits) == ((ZAP,), (ZING,), ())
    assert [(each.name, each.timer.moment[0]) for each in gm["A"].effects] == [("Zeal", 4)]
    gm.press("Ctrl+Z")
    assert (gm["A"].effects, gm["A"].options, gm["B"].options) == ((), (ZING,), ())


def test_an_effect_is_given_to_several_as_a_trait_in_one_step(gm, qtbot):
    keep(gm.sit_at(abc("ettes")), ZEAL)
    for row, said in (("B", "Gave Zeal to A and B."), ("C", "Gave Zeal to C. A and B have it already.")):
        gm.click_row(row, Qt.KeyboardModifier.ControlModifier)
        gm.press("Shift+L")
        gm.type("zeal")
        gm.press("Alt+T")
        # A button's key presses it for a moment.
        qtbot.waitUntil(lambda said=said: gm.window.status.text() == said)
    gm.press("Ctrl+Z")
    assert [(len(gm[name].traits), gm[name].effects) for name in "ABC"] == [(1, ()), (1, ()), (0, ())]


def test_an_effect_timed_by_its_giver_waits_for_whoever_is_acting(gm):
    keep(gm.sit_at(abc("ettes")), replace(ZEAL, lasts="start", timed_by="source"))
    gm.click_row("C")
    gm.press("Shift+L")
    gm.type("zeal\n")
    gm.press("N", "N")
    assert (gm.active, gm.conditions("C")) == ("C", ["Zeal"])
    gm.press("N")
    assert gm.conditions("C") == []


def test_points_that_the_receiver_lacks_are_named_before_and_after(gm):
    keep(gm.sit_at(abc("ettes")), replace(ZAP, costs=(Cost("AP"), Cost("<b>Ki"))))
    gm.press("Shift+L")
    gm.type("zap")
    assert "⚠ A has no <b>Ki, which Zap costs." in gm.words
    gm.press("Return")
    assert gm.window.status.text() == "⚠ Gave Zap to A. A has no <b>Ki, which Zap costs."
    assert [each.name for each in gm["A"].abilities] == ["Zap"]


def test_with_nobody_selected_nothing_is_given(gm):
    gm.sit_at(Table("ettes")).press("L", "Ctrl+Shift+Tab", "Ctrl+Shift+Tab", "Return")
    assert (gm.front.kind, "Select a combatant" in gm.words) == ("effect", True)


def test_a_number_in_a_name_is_no_count(gm):
    keep(gm.sit_at(abc("ettes")), replace(ZAP, name="7 winds"), replace(ZAP, name="3 winds"))
    gm.press("Shift+L")
    gm.type("7 winds\n")
    assert [each.name for each in gm["A"].abilities] == ["7 winds"]


@pytest.mark.parametrize(
    ("feature", "sentence"), [(ZAP, "2 AP"), (ZEAL, "+2 damage"), (ZING, "+5")], ids=lambda each: str(each)
)
def test_each_is_previewed_edited_deleted_and_brought_back(gm, feature, sentence):
    keep(gm.sit_at(abc("ettes")), feature)
    gm.press("Shift+L")
    gm.type(feature.name)
    assert sentence in gm.find("Stat block").toPlainText()
    gm.click("Edit")
    gm.fill("Name", f"{feature.name} <i>")
    gm.click("Keep")
    assert f"{feature.name} <i>" in gm.find("Stat block").toPlainText()
    gm.click("Delete")
    assert own(gm.session.library) == []
    gm.click("Show deleted")
    gm.click("Bring back")
    assert own(gm.session.library) == [replace(feature, name=f"{feature.name} <i>")]


@pytest.mark.parametrize("tabs", [0, 1, 2])
def test_a_new_one_starts_from_a_shape_and_gets_a_name_of_its_own(gm, system, tabs):
    gm.sit_at(abc(system)).press("Shift+L", *["Ctrl+Tab"] * tabs)
    library = gm.front
    for shape in (0, 1, 0):
        gm.click("New")
        menu = QApplication.activePopupWidget()
        menu.actions()[shape].trigger()
        menu.close()
        settle()
        gm.fill("Name", "Zork")
        gm.click("Keep")
    assert [each.name for each in own(gm.session.library, gm.encounter.game)] == ["Zork", "Zork (2)"]
    assert (library.list.summary.name, library.message.text()) == ("Zork", "The library had Zork already.")


def test_an_attack_is_previewed_in_the_hands_of_its_receiver(gm):
    gm.sit_at(abc("ettes", ["R&D"], stats={"ranged": 67})).press("Shift+L")
    gm.type("yew")
    assert "Ranged 67" in gm.find("Stat block").toPlainText()
    assert gm.front.use.text() == "Give to R&&D"


def test_a_library_file_is_imported_and_what_is_of_no_known_game_is_named(gm, tmp_path):
    entries = [
        {"system": "ettes", "kind": "effect", "effect": to_plain(ZEAL)},
        {"system": "etes", "kind": "option", "option": {}},
    ]
    path = tmp_path / "friend.json"
    path.write_text(json.dumps({"format": "combat-tracker-library", "version": 2, "entries": entries}))
    gm.sit_at(abc("ettes")).command("import a library")
    gm.choose_file(path)
    assert own(gm.session.library) == [ZEAL]
    assert "1 entry for games that it does not know, such as “etes”" in gm.window.status.text()


def test_a_namesake_is_asked_about_over_an_open_editor_which_stays(gm):
    keep(gm.sit_at(abc("ettes")), ZEAL)
    gm.press("Shift+L")
    gm.type("zeal")
    gm.click("Edit")
    editor = gm.front
    keep(gm, replace(ZEAL, rounds=7))
    gm.click("Update")
    assert (gm.front, [each.rounds for each in own(gm.session.library)]) == (editor, [7])


def test_an_entry_is_not_renamed_to_a_name_in_use_nor_offered_to_the_library_it_is_in(gm):
    keep(gm.sit_at(abc("ettes")), ZAP, replace(ZAP, name="Zot"))
    gm.press("Shift+L")
    gm.type("zot")
    gm.click("Edit")
    with pytest.raises(LookupError):
        gm.find("To library")
    gm.fill("Name", "zap\n")
    assert "The library has “zap” already." in gm.words
    gm.fill("Name", "ZOT\n")
    assert sorted(each.name for each in own(gm.session.library)) == ["ZOT", "Zap"]
