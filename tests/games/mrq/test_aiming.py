from tests.written import Written


def test_a_precise_attack_is_offered_the_weakest_vital_location_and_never_rolls_for_one():
    table = Written("mrq", "A\nHitpoints 9.\nMelee Axe: 1d6, Skill 90%", "B\nCON 10, SIZ 10.\nBody: humanoid")
    table.enter("a uses axe with precise location, attack=50, damage=2, reaction=none, location=1")
    assert [(place.name, place.hp) for place in table["B"].locations if place.hp < place.max_hp] == [
        ("head", 2)
    ]
