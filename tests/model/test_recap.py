"""What a campaign's fights came to."""

import pytest

from tests.model.test_party import heroes, members
from tracker.model import lifecycle, recap, roster
from tracker.model.corrections.action import correct
from tracker.model.corrections.request import Correction


@pytest.mark.parametrize("rested", [False, True])
def test_the_recap_keeps_who_fell_through_a_rest_and_follows_a_late_correction(rested):
    table = heroes()
    table.start()
    blow = len(table.encounter.log)
    table.type("B -25")
    table.type("C -4")
    table.do(lifecycle.finish)
    if rested:
        table.do(lifecycle.rest, long=True)

    def parts():
        (fight,) = recap.fights_in(table.encounter)
        return {each.name: (each.taken, each.healed, each.fell) for each in fight.parts}

    assert parts() == {"A": (0, 0, ""), "B": (25, 0, "Dying"), "C": (4, 0, "")}
    table.do(correct, Correction(line=blow, amount=5))
    assert parts()["B"] == (5, 0, "")
    table.do(lifecycle.reset)
    assert recap.fights_in(table.encounter) == []


def test_careers_add_up_each_fight_under_the_present_name():
    table = heroes()
    for damage in (3, 4):
        table.start()
        table.type(f"A -{damage}")
        table.do(lifecycle.finish)
    table.do(roster.edit, table["A"].id, name="Ada")
    first, second = recap.careers(recap.fights_in(table.encounter), members(table))
    assert first == recap.Career("Ada", fights=2, dealt=0, taken=7, healed=0, falls=0, now="13/20")
    assert (second.name, second.fights) == ("B", 2)
