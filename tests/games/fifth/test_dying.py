import pytest

from tests.games.fifth.cast import fight
from tracker.games.fifth.stats import State


def fallen(h="", *others):
    """H is Dying, and it is T's turn."""
    table = fight(h, "", *others)
    table.next()
    table.enter("h -30")
    return table


def after_saves(*faces):
    table = fallen()
    for face in faces:
        table.next(2, death_save=face)
    return table


def status(table, name="H"):
    return table.game.status(table[name])[:1]


def test_a_monster_dies_at_0_unless_it_makes_death_saves():
    for stats, fate in (("", "Dead"), ("Makes death saves", "Dying")):
        table = fight(t=stats)
        table.enter("t -100")
        assert status(table, "T") == [fate]


@pytest.mark.parametrize(("damage", "fate"), [(30, "Dying"), (59, "Dying"), (60, "Dead")])
def test_a_character_dies_if_what_is_left_over_reaches_its_maximum(damage, fate):
    table = fight()
    table.enter(f"h -{damage}")
    assert status(table) == [fate]


@pytest.mark.parametrize(
    ("faces", "state", "fate"),
    [
        ((10,), State(1, 0), "Dying"),
        ((9,), State(0, 1), "Dying"),
        ((1,), State(0, 2), "Dying"),
        ((10, 2, 19, 9, 10), State(3, 0), "Stable"),
        ((10, 9, 1), State(1, 3), "Dead"),
    ],
)
def test_death_saves(faces, state, fate):
    table = after_saves(*faces)
    assert (table["H"].state, status(table)) == (state, [fate])


def test_a_20_wakes_it_in_time_to_act():
    table = after_saves(5)
    table.next(death_save=20)
    assert (table.active, table["H"].hp, table["H"].state) == ("H", 1, State())


def test_a_bonus_to_saves_helps_but_makes_no_20():
    table = fallen("Trait Luck: +1 on its saves")
    table.next(2, death_save=9)
    table.next(2, death_save=19)
    assert (table["H"].hp, table["H"].state) == (0, State(2, 0))


def test_the_stable_are_skipped():
    table = after_saves(10, 10, 10)
    table.next()
    assert table.active == "T"


@pytest.mark.parametrize(
    ("line", "failures", "fate"), [("h -1", 1, "Dying"), ("h -29", 1, "Dying"), ("h -30", 0, "Dead")]
)
def test_damage_at_0(line, failures, fate):
    table = fallen()
    table.enter(line)
    assert (table["H"].state.failures, status(table)) == (failures, [fate])


def test_a_melee_hit_on_the_fallen_has_advantage_is_critical_and_is_two_failures():
    table = fallen()
    log = table.enter("t uses club on h with attack=15")
    assert "2d20kh1" in log and "critically" in log
    assert table["H"].state == State(0, 2)


def test_the_fallen_fail_dexterity_saves():
    table = fallen("", "U (foes)\nHitpoints 5\nAction Oil: DEX DC 2 or 3 fire")
    table.enter("u uses oil on h")
    assert table["H"].state == State(0, 1)


def test_damage_makes_the_stable_start_again():
    table = after_saves(10, 9, 10, 10)
    table.enter("h -1")
    assert (table["H"].state, status(table)) == (State(0, 1), ["Dying"])


def test_any_healing_wakes_it_and_clears_the_count_but_it_is_prone():
    table = after_saves(10, 1)
    table.enter("h +1")
    assert (table["H"].state, status(table), table.conditions("H")) == (State(), [], ["Prone"])


def test_temporary_hitpoints_wake_nobody():
    table = fallen()
    table.enter("h temp 5", "h -5")
    assert (table["H"].state, status(table)) == (State(), ["Dying"])


@pytest.mark.parametrize(("face", "fate"), [(9, "Dying"), (10, "Stable")])
def test_medicine_stabilises_at_dc_10(face, fate):
    table = fallen("", "A (party)\nHitpoints 9")
    table.attack("A", "H", using="Stabilise", check=face)
    assert status(table) == [fate]
