import pytest

from tracker.errors import Refusal
from tracker.rules.ability import Action, is_called
from tracker.rules.modifier import Modifier
from tracker.rules.reading import check_nesting
from tracker.schema.plain import from_plain


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"on": "stat", "amount": 2}, "name which"),
        ({"on": "stat", "name": "Armour", "dice": "1d4"}, "dice cannot be added"),
        ({"on": "damage", "edge": "advantage"}, "only a roll has Advantage"),
        ({"on": "damage", "limit": 3}, "only a stat or points have a limit"),
        ({"when": "target_has"}, "name the condition"),
        ({"on": "__import__('os')"}, "no such choice"),
    ],
)
def test_a_modifier_that_could_mean_nothing_is_refused(fields, cause):
    with pytest.raises(Refusal, match=cause):
        from_plain(fields, Modifier)


def test_steps_nest_through_saves_and_the_triggers_of_effects():
    step = {"kind": "damage", "dice": "1d6"}
    for _ in range(3):
        give = {"kind": "give", "effect": {"triggers": [{"steps": [step]}]}}
        step = {"kind": "save", "on_failure": [give]}
    six_deep, seven_deep = from_plain({"kind": "action", "steps": [give, step]}, Action).steps
    check_nesting("Curse", [six_deep])
    with pytest.raises(Refusal, match="more than 6 deep"):
        check_nesting("Curse", [seven_deep])


@pytest.mark.parametrize(("using", "fits"), [("", True), ("SWORD", True), ("melee", True), ("word", False)])
def test_a_weapon_is_named_by_whole_words(using, fits):
    assert is_called(using, ("Toll sword", "Melee")) == fits
