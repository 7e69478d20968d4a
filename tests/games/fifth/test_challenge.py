import pytest

from tests.written import Written


def rating(levels, *foes):
    party = [f"P{place} (party)\nHitpoints 9. Level {level}" for place, level in enumerate(levels)]
    table = Written(
        "5e", *party, *(f"F{place} (foes)\nHitpoints 9. {each}" for place, each in enumerate(foes))
    )
    return table.game.rating(table.encounter.combatants)


def test_the_xp_is_added_up_and_shared():
    assert rating((3, 3, 3, 3), "Challenge 2", "CR 1/4", "Challenge 1/4") == (
        "550 XP (137 each for 4 characters). Highest challenge: 2. "
        "Difficulty: low (low up to 600, moderate up to 900, high up to 1,600)."
    )


@pytest.mark.parametrize(("challenge", "difficulty"), [("1/4", "low"), ("1/2", "high"), ("1", "above high")])
def test_the_difficulty_is_the_first_budget_that_it_fits(challenge, difficulty):
    assert f"Difficulty: {difficulty} (" in rating((1,), f"Challenge {challenge}")


def test_challenge_0_is_worth_10_only_with_an_attack():
    assert rating((), "Challenge 0", "Challenge 0\nMelee Bite: 1 piercing").startswith("10 XP.")


def test_it_says_what_it_does_not_know():
    assert rating(("none",), "Challenge 30", "") == (
        "155,000 XP. Highest challenge: 30. "
        "F1 has no challenge. P0 has no level, so the difficulty is not known."
    )
    assert rating((1,), "") == "No foe has a challenge, so there is no XP to count."
