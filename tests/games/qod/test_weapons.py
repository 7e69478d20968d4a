import pytest

from tests.rules.helpers import resolve, result


def swing(face, *, choices=None, options=None, defender=None, rolls=None, **weapon):
    """Against AC 13/17. A full hit deals 7 + 4."""
    return resolve(
        system="qod",
        attack={
            "kind": "weapon",
            "weapon_die": "2d6",
            "damage_bonus": 4,
            "damage_type": "slashing",
            **weapon,
        },
        defender={"glance_ac": 13, "hit_ac": 17, **(defender or {})},
        choices=choices or {},
        options=options or {},
        rolls={"attack": face, "damage": 7, **(rolls or {})},
    )


MISS, GLANCE, HIT = ("miss", 0), ("glance", 5), ("hit", 11)


@pytest.mark.parametrize(("face", "expected"), [(12, MISS), (13, GLANCE), (16, GLANCE), (17, HIT)])
def test_the_two_armour_classes(face, expected):
    assert result(swing(face)) == expected


@pytest.mark.parametrize(("face", "expected"), [(12, MISS), (13, HIT)])
def test_without_armour_there_is_no_glance(face, expected):
    assert result(swing(face, defender={"hit_ac": 13})) == expected


@pytest.mark.parametrize(("face", "expected"), [(10, MISS), (11, GLANCE), (14, GLANCE), (15, HIT)])
def test_the_bonus_and_the_modifier_join_the_total(face, expected):
    assert result(swing(face, bonus=5, choices={"modifier": -3})) == expected


@pytest.mark.parametrize(("face", "expected"), [(14, MISS), (15, GLANCE), (18, GLANCE), (19, HIT)])
def test_the_defence_modifier_raises_both_armour_classes(face, expected):
    assert result(swing(face, choices={"defense_modifier": 2})) == expected


def test_a_natural_one_or_twenty_is_nothing_special():
    assert result(swing(1, bonus=16)) == HIT
    assert result(swing(20, bonus=-8)) == MISS
    assert (result(swing(20)), swing(20)["critical"]) == (HIT, False)


@pytest.mark.parametrize(("face", "arn", "expected"), [(12, 20, MISS), (13, 3, GLANCE), (13, 4, HIT)])
def test_armor_negation_lifts_a_glance_and_never_a_miss(face, arn, expected):
    assert result(swing(face, arn=arn)) == expected


@pytest.mark.parametrize(
    ("advantage", "disadvantage", "face", "expected"),
    [
        (1, 0, 10, MISS),
        (1, 0, 11, HIT),
        (3, 1, 8, MISS),
        (3, 1, 9, HIT),
        (2, 2, 12, MISS),
        (2, 2, 13, GLANCE),
        (0, 1, 14, MISS),
        (0, 1, 15, GLANCE),
        (1, 2, 18, GLANCE),
        (1, 2, 19, HIT),
    ],
)
def test_each_advantage_is_worth_two_and_a_surplus_lifts_a_glance(advantage, disadvantage, face, expected):
    assert result(swing(face, choices={"advantage": advantage, "disadvantage": disadvantage})) == expected


@pytest.mark.parametrize(("die", "times", "faces"), [("1d6", 2, [6] * 2), ("2d6", 2, [6] * 4)])
def test_weapon_dice_multiply_the_dice_and_not_the_bonus(die, times, faces):
    assert swing(17, weapon_die=die, weapon_dice=times, rolls={"damage": faces})["damage"] == sum(faces) + 4


def test_no_weapon_dice_leave_the_bonus():
    assert swing(17, weapon_dice=0)["damage"] == 4


def test_a_glance_halves_dice_and_bonus_together():
    assert swing(13, damage_bonus=3)["damage"] == 5


def test_a_penalty_takes_damage_no_lower_than_zero():
    assert result(swing(17, damage_bonus=-9)) == ("hit", 0)


@pytest.mark.parametrize(
    ("kind", "glance"),
    [("fire", 11), ("bleed", 11), ("bludgeoning", 8), ("chopping", 8), ("piercing", 8), ("slashing", 8)],
)
def test_a_glance_halves_extra_damage_only_if_it_is_physical(kind, glance):
    extra = [{"damage": "1d6", "type": kind}]
    dealt = [swing(face, extra=extra, rolls={"extra_1": 6})["damage"] for face in (12, 13, 17)]
    assert dealt == [0, glance, 17]


def test_extra_damage_meets_the_protection_of_its_own_type():
    extra = [{"damage": "6", "type": "fire"}]
    assert swing(17, extra=extra, defender={"reduction": {"fire": 10, "slashing": 1}})["damage"] == 10


@pytest.mark.parametrize(
    ("face", "d100", "critical", "damage"),
    [(17, 10, True, 16), (17, 11, False, 11), (13, 10, True, 10), (13, 11, False, 5), (12, 1, False, 0)],
)
def test_a_d100_within_the_critical_chance_adds_critical_damage(face, d100, critical, damage):
    reply = swing(face, crit_chance=10, crit_damage="1d8", rolls={"critical": d100, "crit_damage": 5})
    assert (reply["critical"], reply["damage"]) == (critical, damage)


@pytest.mark.parametrize(("option", "glance"), [("full", 10), ("halved", 8)])
def test_critical_damage_on_a_glance_is_added_after_or_before_the_halving(option, glance):
    options = {"critical_on_glance": option}
    dealt = [swing(face, crit_chance=100, crit_damage="5", options=options)["damage"] for face in (13, 17)]
    assert dealt == [glance, 16]


def test_critical_damage_has_the_weapons_type_and_comes_before_protection():
    assert (
        swing(17, crit_chance=100, crit_damage="5", defender={"resistance": {"slashing": 50}})["damage"] == 8
    )


@pytest.mark.parametrize(("face", "expected"), [(13, MISS), (14, HIT)])
def test_there_is_no_glance_against_another_defence(face, expected):
    assert result(swing(face, defense="Reflex", arn=5, defender={"defenses": {"Reflex": 14}})) == expected


def test_a_weapon_strikes_critically_against_another_defence():
    reply = swing(14, defense="Touch", crit_chance=100, crit_damage="5", defender={"defenses": {"Touch": 14}})
    assert (reply["critical"], reply["damage"]) == (True, 16)


def test_a_glance_halves_the_weapon_and_extra_damage_of_its_own_type_together():
    assert result(swing(13, extra=[{"damage": "3", "type": "slashing"}])) == ("glance", (11 + 3) // 2)


def test_a_weapons_penalty_counts_against_its_critical_damage():
    weak = {"weapon_die": "1d4", "damage_bonus": -3, "crit_chance": 100, "crit_damage": "5"}
    assert result(swing(17, rolls={"damage": 1}, **weak)) == ("hit", 1 - 3 + 5)
