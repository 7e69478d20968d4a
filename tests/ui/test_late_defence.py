"""RuneQuest's attack dialog when the defence is declared after the roll."""

from tests.games.mrq.helpers import duel


def test_the_keys_go_from_a_successful_attack_to_the_choice_of_defence(gm):
    gm.sit_at(duel(b={"dodge": 50}, bodies=False, defence_declared="after"))
    gm.press("A")
    assert gm.front.focusWidget().accessibleName() == "Attack"
    gm.type("40\n")
    assert gm.front.focusWidget().accessibleName() == "Defence"
    gm.type("90\n")
    gm.press("Ctrl+Return")
    assert [each.hp for each in gm.encounter.combatants] == [40, 37]
