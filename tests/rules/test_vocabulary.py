import pytest

from tracker.errors import Refusal
from tracker.rules.ability import Action, is_called
from tracker.rules.modifier import Modifier
from tracker.rules.vocabulary import nesting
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
    burning = {"name": "Burning", "triggers": [{"steps": [{"kind": "damage", "dice": "1d6"}]}]}
    save = {"kind": "save", "on_failure": [{"kind": "give", "effect": burning}]}
    assert nesting(from_plain({"kind": "action", "steps": [save]}, Action).steps) == 3


@pytest.mark.parametrize(("using", "fits"), [("", True), ("SWORD", True), ("melee", True), ("word", False)])
def test_a_weapon_is_named_by_whole_words(using, fits):
    assert is_called(using, ("Toll sword", "Melee")) == fits
