"""How few keys each task takes, with the row selected; the command line; rebinding."""

import pytest

from tests.table import abc
from tracker.ui import commands


def test_the_next_turn_takes_one_key(gm, system):
    gm.sit_at(abc(system)).press("N")
    assert (gm.active, gm.keys_pressed) == ("B", 1)


def test_twelve_damage_takes_four_keys(gm, system):
    gm.sit_at(abc(system)).type("d12\n")
    assert (gm["A"].hp, gm.keys_pressed, gm.list_has_keys) == (8, 4, True)


def test_a_condition_for_three_rounds_takes_seven_keys(gm, system):
    gm.sit_at(abc(system)).type("cpr")
    gm.press("Tab")
    gm.type("3r\n")
    assert (gm.conditions("A"), gm.keys_pressed) == (["Prone"], 7)
    assert "Prone (3r)" in gm.window.order.row_text(0)


def test_a_whole_attack_takes_two_keys(gm, system):
    gm.open_sample(system).window.run("start")
    attacker = gm.active
    gm.press("A", "Ctrl+Return")
    assert gm.keys_pressed == 2
    assert gm.encounter[gm[attacker].last_target].side == "foes"
    assert gm.session.document.history.undo_label == "Attack"


def test_four_goblins_take_seven_keys(gm, system):
    gm.sit_at(abc(system)).type("l4 gob\n")
    assert (sorted(gm.names)[3:], gm.keys_pressed) == ([f"Goblin {n}" for n in (1, 2, 3, 4)], 7)


@pytest.mark.parametrize("line", ["b -5", "b dmg 5", "damage b 5", "B −2d1+3"])
def test_the_command_line_previews_and_hands_the_keys_back(gm, line):
    gm.sit_at(abc("ettes")).press("Ctrl+K")
    gm.window.prompt.field.insert(line)
    assert "damage, past any armour" in gm.window.prompt.preview.text() and gm["B"].hp == 20
    gm.press("Return")
    assert (gm["B"].hp, gm.list_has_keys) == (15, True)


def test_an_ambiguous_name_lists_the_candidates_and_does_nothing(gm):
    gm.sit_at(abc("ettes"))
    gm.command("add 2 goblin")
    before = gm.encounter
    gm.command("gob -3")
    assert "Goblin 1" in gm.words and "Goblin 2" in gm.words
    assert gm.encounter is before


def test_a_rebound_key_works_and_is_remembered_and_a_clash_is_refused(launch):
    gm = launch().sit_at(abc("ettes"))
    gm.press("F1")
    gm.type("next turn\n")
    gm.press("D")
    assert "already “Damage”" in gm.words
    gm.click("Change key")
    gm.press("Z", "Esc", "N")
    assert gm.active == "A"
    gm.press("Ctrl+Q")
    gm = launch()
    gm.press("Z")
    assert gm.active == "B"


def test_no_two_commands_share_a_key():
    assert commands.bindings({}) == {
        name: commands.portable(each.key) for name, each in commands.COMMANDS.items()
    }


def test_letters_typed_in_an_editor_are_not_commands(gm):
    gm.sit_at(abc("ettes")).type("enad\n")
    assert (gm.active, gm.list_has_keys) == ("nad", True)
