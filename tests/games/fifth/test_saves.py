import pytest

from tests.games.fifth.cast import fight
from tracker.games.fifth.checks import Check, score
from tracker.games.fifth.stats import Stats
from tracker.model import checks

BLAST = "Spell Blast: area; DEX DC 14 or 8d6 fire else half"
U = "U (foes)\nHitpoints 100\nSaving throws: Dexterity 6"
WARD = "\n".join(f"Spell {name}: concentration; ally; +2 AC for 10 rounds" for name in ("Ward", "Boon"))


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("DEX", ("DEX save", 2)),
        ("wisdom", ("WIS save", 4)),
        ("STR save", ("STR save", -2)),
        ("Stealth", ("Stealth", 7)),
        ("Acrobatics", ("Acrobatics", 2)),
        ("Perception", ("Perception", 0)),
        ("STR check", ("STR check", -2)),
    ],
)
def test_a_bonus_is_the_listed_one_or_else_the_modifier(name, found):
    assert score(Stats(strength=7, dexterity=15, saves={"WIS": 4}, skills={"Stealth": 7}), name) == found


def test_damage_is_rolled_once_and_a_success_takes_half_rounded_down():
    table = fight(BLAST, "", U)
    assert table.lost("h uses blast on t, u with save=8, damage=27") == {"T": 27, "U": 13}


def test_a_save_succeeds_on_meeting_the_dc():
    table = fight("Spell Spark: DEX DC 14 or 10 fire")
    assert [table.lost(f"h uses spark on t with save={face}") for face in (12, 13)] == [{"T": 10}, {}]


def test_1_and_20_are_nothing_special_on_a_save():
    table = fight("Action Easy: DEX DC 2 or 10 fire\nAction Hard: DEX DC 22 or 10 fire")
    assert table.lost("h uses easy on t with save=1") == {}
    assert table.lost("h uses hard on t with save=20") == {"T": 10}


def test_resistance_comes_after_the_half():
    table = fight(BLAST, "Resistant to: fire")
    assert table.lost("h uses blast on t with save=20, damage=27") == {"T": 6}


def test_advantage_against_spells_alone():
    table = fight(
        f"{BLAST}\nAction Oil: DEX DC 14 or 5 fire", "Trait Warded: Advantage on its saves with spell"
    )
    assert "2d20kh1" in table.enter("h uses blast on t")
    assert "2d20" not in table.enter("h uses oil on t")


def test_a_bonus_to_saves_is_none_to_ability_checks():
    table = fight("Effect Blessed: +10 on its saves")
    log = [
        table.do(checks.make_check, 1, Check(name=name), dice={"check": 5})[0] for name in ("WIS", "Insight")
    ]
    assert "rolls WIS: 15" in log[0] and "rolls Insight: 5" in log[1]


def test_a_save_is_repeated_as_each_turn_ends():
    table = fight("Action Glare: Frightened until it saves with WIS against 12")
    table.enter("h uses glare on t")
    table.next(2, clear=13)  # WIS 7 is -2.
    assert table.conditions("T") == ["Frightened"]
    table.next(2, clear=14)
    assert table.conditions("T") == []


@pytest.mark.parametrize(("face", "damage", "left"), [(1, 13, 1), (20, 13, 2)])
def test_legendary_resistance_is_spent_only_on_a_failure(face, damage, left):
    table = fight(BLAST, "Legendary Resistances 2")
    assert table.lost(f"h uses blast on t with legendary resistance, save={face}, damage=27") == {"T": damage}
    assert table.left("T", "LR") == left


@pytest.mark.parametrize(("damage", "least_face"), [(1, 9), (21, 9), (22, 10), (29, 13)])
def test_concentration_is_kept_on_a_con_save_against_10_or_half_the_damage(damage, least_face):
    for face, kept in ((least_face, ["Concentrating", "Ward"]), (least_face - 1, [])):
        table = fight(WARD)
        table.enter("h uses ward on h")
        table.type(f"h -{damage}", save=face)
        assert table.conditions("H") == kept


def test_one_spell_at_a_time():
    table = fight(WARD)
    table.enter("h uses ward on h", "h uses boon on h")
    assert table.conditions("H") == ["Concentrating", "Boon"]


@pytest.mark.parametrize("line", ["h incapacitated", "h stunned", "h paralyzed", "h -30"])
def test_being_incapacitated_ends_concentration_with_no_save(line):
    table = fight(WARD, "", "A (party)\nHitpoints 9")
    table.enter("h uses ward on a")
    assert "CON" not in table.enter(line)
    assert table.conditions("A") == [] and not table["H"].has("Concentrating")


def test_a_players_own_spell_is_marked_by_hand():
    table = fight()
    table.enter("h conc")
    assert "Concentrating ends on H" in "\n".join(table.type("h -5", save=1))
