import pytest

from tests.rules.helpers import resolve
from tests.table import Table
from tracker.errors import Refusal

# Against a skill of 60 or 61.
ROLLS = {"critical failure": 97, "failure": 80, "normal": 50, "hard": 25, "major": 10, "critical": 3}
LEVELS = list(ROLLS)


def attack(roll, reaction, answer, defender, *, kind="melee", attacker=None, **choices):
    return resolve(
        system="ettes",
        attack={"kind": kind, "damage" if kind == "spell" else "weapon_die": "4"},
        attacker={"melee": 60, "ranged": 60, "spellcasting": 60, **(attacker or {})},
        defender=defender,
        choices={"reaction": reaction, **choices},
        rolls={"attack": roll, "reaction": answer, "reaction_again": 10},
    )


@pytest.mark.parametrize(
    ("kind", "skill"), [("melee", "melee"), ("ranged", "ranged"), ("spell", "spellcasting")]
)
def test_each_kind_of_attack_has_its_skill(kind, skill):
    attacker = {skill: 40, "agility": 90}
    outcomes = [attack(roll, "none", 1, {}, kind=kind, attacker=attacker)["outcome"] for roll in (40, 41)]
    assert outcomes == ["hit", "miss"]


@pytest.mark.parametrize("roll", [61, 95])
def test_a_failed_attack_ends_before_any_reaction(roll):
    reply = attack(roll, "dodge", 100, {"agility": 60})
    assert (reply["outcome"], reply["damage"], reply["rolls"]) == ("miss", 0, {"attack": roll})


@pytest.mark.parametrize(
    ("kind", "reaction", "skills"),
    [
        ("melee", "dodge", {"agility": 45, "athletics": 20}),
        ("melee", "dodge", {"agility": 20, "athletics": 45}),
        ("ranged", "dodge", {"agility": 45, "athletics": 20}),
        ("melee", "parry", {"melee": 45}),
        ("melee", "riposte", {"melee": 45}),
        ("melee", "block", {"endurance": 45}),
        ("ranged", "block", {"endurance": 45}),
    ],
)
def test_each_reaction_has_its_skill(kind, reaction, skills):
    defender = dict.fromkeys(("melee", "agility", "athletics", "endurance"), 90) | skills | {"shield": True}
    replies = [attack(30, reaction, answer, defender, kind=kind, attacker={kind: 40}) for answer in (45, 46)]
    assert [reply["outcome"] for reply in replies] == ["avoided", "hit"]


@pytest.mark.parametrize(
    ("kind", "reaction"), [("ranged", "parry"), ("ranged", "riposte"), ("melee", "block")]
)
def test_a_parry_needs_a_melee_attack_and_a_block_a_shield(kind, reaction):
    with pytest.raises(Refusal, match=f"cannot {reaction}"):
        attack(50, reaction, 10, {"melee": 60, "endurance": 60}, kind=kind)


@pytest.mark.parametrize("reaction", ["dodge", "parry", "block"])
def test_there_is_no_reaction_to_a_spell(reaction):
    reply = attack(
        50, reaction, 1, {"agility": 90, "melee": 90, "endurance": 90, "shield": True}, kind="spell"
    )
    assert (reply["outcome"], reply["rolls"]) == ("hit", {"attack": 50})


@pytest.mark.parametrize("answer", LEVELS)
@pytest.mark.parametrize("level", LEVELS[2:])
def test_the_higher_level_wins_and_a_defender_who_wins_takes_nothing(level, answer):
    reply = attack(ROLLS[level], "dodge", ROLLS[answer], {"agility": 61})
    lands = LEVELS.index(level) > LEVELS.index(answer)
    assert (reply["outcome"], reply["damage"] > 0) == ("hit" if lands else "avoided", lands)
    assert reply["critical"] == (lands and level == "critical")
    assert reply["effects"] == (["reaction_refunded"] if answer == "critical" != level else [])


@pytest.mark.parametrize(
    ("attacker", "defender", "choices", "outcome"),
    [
        ({}, {"agility": 59, "player": True}, {}, "hit"),
        ({"player": True}, {"agility": 61}, {}, "avoided"),
        ({}, {"agility": 61}, {"modifier": 20}, "avoided"),
        ({}, {"agility": 59}, {"defense_modifier": 20}, "hit"),
        ({"player": True}, {"agility": 60}, {}, "hit"),
        ({}, {"agility": 60, "player": True}, {}, "avoided"),
        ({"player": True}, {"agility": 60, "player": True}, {}, "avoided"),
        ({}, {"agility": 60}, {}, "avoided"),
    ],
)
def test_ties_go_to_the_unmodified_skill_then_the_player_then_the_defender(
    attacker, defender, choices, outcome
):
    assert attack(50, "dodge", 50, defender, attacker=attacker, **choices)["outcome"] == outcome


def test_anyone_in_the_party_wins_ties_as_a_players_character():
    table = Table("ettes")
    table.add("A", side="party", stats={"melee": 60})
    table.add("B", stats={"melee": 60})
    table.attack("A", "B", using={"kind": "melee", "weapon_die": "4"}, react="parry", attack=50, reaction=50)
    assert table["B"].hp == 10


@pytest.mark.parametrize(
    ("choices", "outcome"),
    [({}, "hit"), ({"defense_modifier": 9}, "avoided"), ({"defense_edge": "advantage"}, "avoided")],
)
def test_a_reaction_takes_a_modifier_and_advantage(choices, outcome):
    assert attack(50, "dodge", 70, {"agility": 61}, **choices)["outcome"] == outcome


def test_an_automatic_success_can_still_be_beaten():
    replies = [attack(1, "dodge", answer, {"agility": 50}, automatic="hard") for answer in (13, 14)]
    assert [reply["outcome"] for reply in replies] == ["avoided", "hit"]
