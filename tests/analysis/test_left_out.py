import pytest

from tests.written import Written
from tracker.analysis.forecast import Forecaster
from tracker.analysis.left_out import Omission, in_words

HERO = "H (party)\nHitpoints 50. Melee 90.\nMelee Axe: 1d12"
FOE = "T\nHitpoints 60. Melee 60. Reaction points 0.\nMelee Club: 1d4"


def omissions(*lines, others=(FOE,), **named):
    table = Written("ettes", "\n".join([HERO, *lines]), *others, start=False)
    forecaster = Forecaster(table.encounter, cores=1, **named)
    *_, tally = forecaster.tallies(10, 1)
    return forecaster.left_out(tally)


def own(found):
    return [each for each in found if each.why != "common"]


def test_nothing_that_was_played_is_named():
    played = (
        "Action Rage: 1 AP, once per fight; self; 20 temporary hitpoints",
        "Option Smite: once per round; +5 damage",
        "Trait Barbs: on a hit, 1 damage",
        "Trait Scales: +1 Armour",
    )
    assert own(omissions(*played)) == []


@pytest.mark.parametrize(
    ("line", "why", "name"),
    [
        ("Melee Spoon: 1d2", "never_chosen", "Spoon"),
        ("Action Shake off: 1 AP; self; ends Prone", "no_worth", "Shake off"),
        ("Action Blast: 1 AP, 9 mana; 50 fire", "cannot_pay", "Blast"),
        ("Option Surge: 9 mana; +5 damage", "cannot_pay", "Surge"),
        ("Option Ganging up: +30 on its attacks", "circumstance", "Ganging up"),
        ("Action Call: 1 AP; summons 2 Wolf", "summons", "Call"),
        ('Action Shout: 1 AP; reminds "They may flee."', "reminder", "Shout"),
        ("Trait Avenger: when an ally drops, +5 damage for 1 round to itself", "never_fired", "Avenger"),
        ('Trait Keen nose: "It smells fear."', "only_words", "Keen nose"),
        ("Notes: By hand: it flies.", "by_hand", "notes"),
    ],
)
def test_each_is_named_with_its_reason(line, why, name):
    assert own(omissions(line)) == [Omission(why, "H", name)]


def test_what_is_left_out_follows_the_encounter():
    burst = "Action Burst: 2 AP; area; 9 fire"
    crowd = [FOE.replace("T\n", f"T {number}\n", 1).replace("60.", "9.", 1) for number in range(1, 4)]
    assert Omission("never_chosen", "H", "Burst") in omissions(burst)
    assert Omission("never_chosen", "H", "Burst") not in omissions(burst, others=crowd)
    assert Omission("never_chosen", "H", "Burst") in omissions(burst, others=crowd, area=1)


def test_an_ability_that_another_uses_was_played():
    assert own(omissions("Action Flurry: 2 AP; uses Axe twice")) == []


def test_a_neutral_stands_by():
    assert own(omissions(others=(FOE, "Cow (neutral)\nHitpoints 9"))) == [Omission("stands_by", "Cow", "")]


def test_of_what_the_game_gives_only_what_someone_has_is_named():
    names = {each.name for each in omissions()}
    assert "Shove" in names and not names & {"Legendary Resistance", "Flow State"}
    names = {each.name for each in omissions("Flow. Legendary Resistances 1.")}
    assert {"Legendary Resistance", "Flow State"} <= names and "Power Strike" not in names


def test_each_reason_is_one_line():
    found = [
        Omission("no_worth", "H", "Hide"),
        Omission("no_worth", "H", "Pray"),
        Omission("no_worth", "T", "Hop"),
    ]
    assert in_words(found) == [
        "The tactics see no gain in hitpoints: H's Hide, Pray; T's Hop.",
        "Movement, range, cover and morale are never played.",
    ]
