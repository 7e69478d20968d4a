"""What each condition does by the book, and how a repeat has less effect."""

import pytest

from tests.games.ettes.cast import HIT, T_HITS, fight
from tracker.errors import Refusal
from tracker.model import lifecycle

TWICE = "attack=60, attack again=90, damage=9, reaction=none"


@pytest.mark.parametrize(
    ("name", "ap", "prone"),
    [("paralyzed", 0, True), ("asleep", 0, True), ("stunned", 5, False), ("restrained", 5, False)],
)
def test_points_are_lost_and_flow_does_not_return_with_the_end_of_it(name, ap, prone):
    table = fight("Flow.")
    table.enter(f"h {name}")
    assert (table.left("H", "AP", "RP", "FP"), table["H"].has("Prone")) == ([ap, 0, 0], prone)
    table.enter(f"h uses bow with {HIT}", f"h -{name}")
    assert table.left("H", "RP", "FP") == [0, 0]


@pytest.mark.parametrize(("roll", "freed"), [(62, True), (63, False)])
def test_the_restrained_try_their_better_skill_once_a_round(roll, freed):
    table = fight()
    table.enter("h restrained")
    table.next(clear=roll)
    assert table["H"].has("Restrained") != freed


@pytest.mark.parametrize(("defence", "lost"), [("dodge", {"H": 9}), ("parry", {})])
def test_prone_hinders_agility_and_no_other_reaction(defence, lost):
    table = fight()
    table.enter("h prone")
    assert table.lost(f"t uses club with {T_HITS}, attack again=45, {defence}=20, reaction again=90") == lost


def test_the_blind_are_at_minus_50_to_attack_and_react():
    def blind():
        table = fight()
        table.enter("h blind")
        return table

    assert [bool(blind().lost(f"h uses sword with attack={roll}, reaction=none")) for roll in (25, 26)] == [
        True,
        False,
    ]
    assert [bool(blind().lost(f"t uses club with {T_HITS}, parry={roll}")) for roll in (25, 26)] == [
        False,
        True,
    ]


@pytest.mark.parametrize(("roll", "notices"), [(20, True), (21, False)])
def test_the_deafened_are_at_minus_50_to_notice(roll, notices):
    table = fight("Other skills: Perception 70", "Action Sneak: Perception or 1 damage")
    table.enter("h deafened")
    assert bool(table.lost(f"t uses sneak with save={roll}")) != notices


def test_only_one_who_has_found_the_invisible_reacts_and_at_disadvantage():
    table = fight()
    table.enter("h invisible")
    with pytest.raises(Refusal, match="dodge"):
        table.enter("h uses sword with attack=60, dodge=6")
    assert table.warnings("t uses club") == ["H is Invisible, and T is not Aware."]
    table.enter("t aware")
    assert table.lost("h uses sword with attack=60, damage=9, dodge=6, reaction again=90") == {"T": 16}


@pytest.mark.parametrize(
    ("line", "ends"), [("sword", True), ("bolt", True), ("mend", True), ("shove", True), ("move", False)]
)
def test_invisibility_ends_after_a_hostile_act_or_a_spell(line, ends):
    table = fight("Spell Mend: ally; 1d4; heals the amount")
    table.enter("h invisible", f"h uses {line}")
    assert table["H"].has("Invisible") != ends


def test_a_spell_of_invisibility_does_not_end_itself():
    table = fight("Spell Fade: self; Invisible")
    table.enter("h uses fade with attack=60")
    assert table.conditions("H") == ["Invisible"]


def test_the_slowed_pay_two_to_move_and_cannot_step():
    table = fight()
    table.enter("h slowed", "h uses move")
    assert (table.left("H", "AP"), table.warnings("h uses step")) == (3, ["H is Slowed, and cannot Step."])


def test_the_frightened_have_disadvantage_against_the_source_alone():
    table = fight("", "Action Roar: Frightened", "U\nHitpoints 99.")
    table.enter("t uses roar on h")
    assert [table.lost(f"h uses sword on {name} with {TWICE}") for name in "tu"] == [{}, {"U": 16}]


def test_the_charmed_spare_the_source_until_it_attacks_them():
    table = fight("", "Action Smile: Charmed")
    table.enter("t uses smile")
    assert table.warnings("h uses sword on t") == ["H is Charmed by T."]
    table.enter("t uses club with attack=90")
    assert table.conditions("H") == []


def test_the_confused_remind_the_gm_on_their_turn():
    table = fight()
    table.enter("t confused")
    table.next()
    assert table.encounter.reminders == ("T, Confused: it attacks its last attacker, or the nearest",)


def test_a_repeat_is_resisted_with_advantage_and_lasts_half_as_long_and_then_does_nothing():
    table = fight("Action Flash: Endurance or Blind for 3 rounds")

    def flash(first, second):
        said = table.enter(f"h uses flash with save={first}, save again={second}")
        rounds = [each.rounds for each in table["T"].effects]
        if rounds:
            table.enter("t -blind")
        return rounds, "immune" in said

    found = [flash(90, 10), flash(90, 10), flash(90, 90), flash(90, 90)]
    assert found == [([3], False), ([], False), ([2], False), ([], True)]
    table.do(lifecycle.finish)
    table.start()
    assert flash(90, 10) == ([3], False)


def test_only_a_repeat_is_shaken_off_with_advantage():
    table, cleared = fight(t="Willpower 50."), []
    for _ in range(2):
        table.enter("t frightened")
        table.to_turn_of("T")
        table.next(clear=90, clear_again=10)
        cleared.append(not table["T"].effects)
        if not cleared[-1]:
            table.enter("t -frightened")
    assert cleared == [False, True]


def test_the_gm_imposes_it_whole_however_often():
    table = fight()
    table.enter(*["t blind 4r", "t -blind"] * 2, "t blind 4r")
    assert table["T"].effects[0].rounds == 4


def test_what_it_has_suffered_outlasts_dying_and_a_save():
    table = fight()
    table.enter("h prone", "h -100", "h +5")
    table.reopen()
    assert table["H"].state.suffered == ("Prone",)


def test_one_who_is_immune_to_surprise_acts_in_the_first_round():
    table = fight("Trait Wary: immune to Surprised", start=False)
    table.do(lifecycle.start, [table["T"].id])
    assert (table.active, table.encounter.round, table.left("H", "AP")) == ("H", 1, 5)


def test_a_sleeper_falls_however_often_it_has_been_prone():
    table = fight()
    table.enter(*["t prone", "t -prone"] * 2, "t asleep")
    assert table.conditions("T") == ["Asleep", "Prone"]
