import pytest

from tests.rules.helpers import persistent, status
from tests.table import Table, abc
from tracker.model import roster

SWORD = {"kind": "melee", "skill": 60, "damage": "3"}
LIMBS = ["right leg", "left leg", "right arm", "left arm"]
VITALS = ["abdomen", "chest", "head"]


def humanoid(con=10, siz=10, actions=1):
    """B has a body, by default with a base of 4, and acts after A."""
    table = abc("mrq", "AB", stats={"con": con, "siz": siz, "resilience": 50, "combat_actions": actions})
    table.do(roster.edit, table["B"].id, locations=table.game.anatomy.standard(table["B"].stats))
    return table


def hitpoints(table):
    return {place.name: place.hp for place in table["B"].locations}


def lost(table):
    return {place.name: place.max_hp - place.hp for place in table["B"].locations if place.hp < place.max_hp}


@pytest.mark.parametrize(
    ("con", "siz", "base", "arm"), [(10, 10, 4, 3), (10, 11, 5, 4), (13, 12, 5, 4), (2, 3, 1, 1)]
)
def test_a_humanoids_hitpoints(con, siz, base, arm):
    assert hitpoints(humanoid(con, siz)) == {
        **dict.fromkeys(["right leg", "left leg", "head"], base),
        **dict.fromkeys(["right arm", "left arm"], arm),
        "abdomen": base + 1,
        "chest": base + 2,
    }


@pytest.mark.parametrize(
    ("faces", "place"),
    [
        ((1, 2, 3), "right leg"),
        ((4, 5, 6), "left leg"),
        ((7, 8, 9), "abdomen"),
        ((10, 11, 12), "chest"),
        ((13, 14, 15), "right arm"),
        ((16, 17, 18), "left arm"),
        ((19, 20), "head"),
    ],
)
def test_a_d20_chooses_the_location(faces, place):
    for face in faces:
        table = humanoid()
        table.attack("A", "B", using=SWORD, attack=40, location=face)
        assert lost(table) == {place: 3}


def test_the_gm_may_choose_the_location():
    table = humanoid()
    table.attack("A", "B", using=SWORD, aim="head", attack=40, location=1)
    assert lost(table) == {"head": 3}


@pytest.mark.parametrize(("face", "wounds"), [(12, {"coils": 1}), (13, {"head": 3})])
def test_another_body_has_its_own_table_and_each_location_its_own_armour(face, wounds):
    table = Table("mrq")
    table.add("A")
    body = [{"name": "coils", "up_to": 12, "armor": 2}, {"name": "head", "up_to": 20}]
    table.add("B", locations=body, stats={"armor": 9})
    table.attack("A", "B", using=SWORD, attack=40, location=face)
    assert lost(table) == wounds


@pytest.mark.parametrize("place", LIMBS + VITALS)
def test_wounds_are_minor_at_zero_serious_below_and_major_below_minus_the_maximum(place):
    table = humanoid()
    full = hitpoints(table)[place]
    down = ["Down"] if place in VITALS else ["Dies in 20 rounds"]
    for damage, hp, words in [
        (full - 1, 1, []),
        (1, 0, [f"{place} minor"]),
        (1, -1, [f"{place} serious"]),
        (full - 1, -full, [f"{place} serious"]),
        (1, -full - 1, [*down, f"{place} major"]),
    ]:
        table.type(f"B -{damage} {place}", resilience=1)
        assert (hitpoints(table)[place], status(table, "B")) == (hp, words)


@pytest.mark.parametrize(
    ("line", "useless"),
    [("-4 left leg", False), ("-5 left leg", True), ("-9 left leg", True), ("-5 head", False)],
)
def test_a_limb_below_zero_is_useless(line, useless):
    assert ("useless" in " ".join(humanoid().type(f"B {line}"))) == useless


@pytest.mark.parametrize("place", VITALS)
@pytest.mark.parametrize(("roll", "unconscious"), [(50, False), (51, True)])
def test_a_serious_wound_to_a_vital_location_calls_for_resilience_each_round(place, roll, unconscious):
    table = humanoid()
    table.type(f"B -7 {place}", resilience=1)
    table.next(2, resilience=50)
    assert status(table, "B") == [f"{place} serious"]
    table.next(resilience=roll)
    assert ("Unconscious" in status(table, "B")) == unconscious


def test_resilience_is_rolled_once_a_round_however_many_actions():
    table = humanoid(actions=2)
    table.type("B -5 head", resilience=1)
    table.next(resilience=50)
    table.next(2, resilience=100)
    assert (table.active, status(table, "B")) == ("B", ["head serious"])


def test_a_major_wound_to_a_vital_location_ends_its_turns():
    table = humanoid()
    table.type("B -9 head")
    table.next()
    assert (table.active, table.encounter.round) == ("A", 2)


def test_the_unconscious_are_skipped_and_wake_once_every_vital_wound_is_back_at_one():
    table = humanoid()
    table.type("B -6 head", resilience=1)
    table.type("B -7 chest", resilience=1)
    table.next(resilience=51)
    table.next(2)
    assert table.active == "A"
    table.type("B +2 chest")
    table.type("B +2 head")
    assert "Unconscious" in status(table, "B")
    table.type("B +1 head")
    assert "Unconscious" not in status(table, "B")


def test_healing_goes_to_the_chosen_location_or_the_worst_wound_and_stops_at_its_maximum():
    table = humanoid()
    for line in ("-2 chest", "-5 left arm", "+1", "+9 chest"):
        table.type(f"B {line}")
    assert lost(table) == {"left arm": 4}


def test_persistent_damage_stays_at_the_location_struck():
    table = humanoid()
    barbed = SWORD | {"on_hit": [{"kind": "persistent", "amount": "1"}]}
    table.attack("A", "B", using=barbed, attack=40, location=11)
    table.next(4, location=1)
    assert (persistent(table, "B"), lost(table)) == (["bleed 1 (chest)"], {"chest": 5})


def test_a_minor_creature_has_one_pool_and_is_down_at_zero():
    table = abc("mrq", hp=3)
    table.attack("A", "B", using=SWORD, attack=40)
    assert (table["B"].hp, status(table, "B")) == (0, ["Down"])


def test_a_locations_armour_does_not_reduce_persistent_damage():
    table = abc("mrq", "B", locations=[{"name": "shell", "armor": 9}])
    table.type("B bleed 3 shell")
    table.next()
    assert lost(table) == {"shell": 3}


def test_regeneration_goes_to_the_worst_wound():
    table = humanoid()
    for line in ("-1 chest", "-5 left arm", "regeneration 2"):
        table.type(f"B {line}")
    table.next()
    assert lost(table) == {"chest": 1, "left arm": 3}


def test_the_unconscious_bleed_once_a_round():
    table = humanoid(actions=3)
    table.type("B -5 head", resilience=1)
    table.type("B bleed 1 chest")
    table.next(resilience=51)
    while table.encounter.round < 3:
        table.next()
    assert lost(table) == {"head": 5, "chest": 2}


def test_removing_a_location_announces_no_old_wound():
    table = humanoid()
    table.type("B -5 left leg")
    body = tuple(place for place in table["B"].locations if place.name != "right leg")
    (line,) = table.do(roster.edit, table["B"].id, locations=body)
    assert "wound" not in line
