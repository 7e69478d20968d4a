"""A campaign's party within one encounter."""

import pytest
from msgspec.structs import replace

from tests.table import Table, abc
from tracker.errors import Refusal
from tracker.model import lifecycle, party, roster


def heroes(system="ettes"):
    """A and B are members, and C is their foe."""
    table = abc(system, start=False)
    for name in "AB":
        table.do(roster.edit, table[name].id, side="party")
    table.encounter = party.enrolled(table.encounter)
    return table


def members(table):
    return party.party_in(table.encounter)


def named(table):
    return {each.name: each for each in members(table).values()}


def arrival(source, table=None, *, to_fight=True):
    table = table or Table(source.game.id)
    table.do(party.arrive, source.encounter, to_fight=to_fight)
    table.reopen()
    return table


def test_what_lasts_arrives_and_what_belongs_to_the_fight_does_not(system):
    first = heroes(system)
    first.start()
    for line in ("A -5", "A Cursed", "A Dazzled 3r", "C -3"):
        first.type(line)
    second = arrival(first)
    assert sorted(second.names) == ["A", "B"]
    assert (second["A"].hp, second.conditions("A")) == (15, ["Cursed"])
    assert (second["A"].initiative, second["A"].due, second["A"].effects[0].source) == (None, None, None)
    assert members(second) == members(first)


def test_a_member_is_known_by_its_id_and_a_copy_is_someone_else():
    first = heroes()
    second = arrival(first)
    first.do(roster.edit, first["A"].id, name="B", hp=7)
    first.do(roster.duplicate, [first["C"].id, 2])
    first.encounter = party.enrolled(first.encounter)
    assert len(set(first.encounter.members.values())) == 3
    arrival(first, second)
    assert sorted((each.name, each.hp) for each in second.encounter.combatants) == [
        ("B", 7),
        ("B", 20),
        ("B 2", 20),
    ]


def test_a_charmed_member_comes_back_to_the_party_and_a_guest_stays_behind():
    table = heroes()
    table.do(roster.edit, table["A"].id, side="foes")
    table.do(party.make_guests, [table["B"].id])
    table.do(roster.duplicate, [table["B"].id])
    table.encounter = party.enrolled(table.encounter)
    assert [(each.name, each.side) for each in members(table).values()] == [("A", "party")]
    table.do(party.make_members, [table["B"].id, table["C"].id])
    assert list(named(table)) == ["A", "B", "C"]


def test_one_who_sits_out_rests_and_goes_on_sitting_out():
    first = heroes("qod")
    first.type("A -5")
    second = arrival(first)
    second.do(party.sit_out, [second["A"].id])
    first.type("A -5")
    arrival(first, second)
    assert (second.names, named(second)["A"].hp) == (["B"], 10)
    second.start()
    second.do(lifecycle.rest, long=True)
    assert (second.names, named(second)["A"].hp) == (["B"], 20)
    second.do(party.bring_back, [second.encounter.benched[0].id])
    assert second["A"].due and not second.encounter.benched and not second.encounter.departed
    second.type("A -2")
    second.do(lifecycle.reset)
    assert (sorted(second.names), second["A"].hp) == (["A", "B"], 20)
    with pytest.raises(Refusal, match="C is not one"):
        first.do(party.sit_out, [first["C"].id])


def test_the_dead_sit_out_until_they_are_raised():
    first = heroes()
    first.do(roster.edit, first["A"].id, dead=True)
    second = arrival(first)
    assert (second.names, named(second)["A"].dead) == (["B"], True)
    assert arrival(first, to_fight=False)["A"].dead
    first.do(roster.edit, first["A"].id, dead=False)
    assert sorted(arrival(first, second).names) == ["A", "B"]


def test_the_house_rules_arrive_and_the_tide_stays():
    first, second = heroes("qod"), Table("qod", tide=2, tide_side="foes")
    first.do(lifecycle.set_options, replace(first.encounter.options, critical_on_glance="halved", tide=5))
    options = arrival(first, second).encounter.options
    assert (options.critical_on_glance, options.tide, options.tide_side) == ("halved", 2, "foes")


@pytest.mark.parametrize(("running", "expected"), [(True, ["A", "B"]), (False, ["B", "C"])])
def test_a_change_of_side_changes_the_party_only_outside_a_fight(running, expected):
    table = heroes()
    if running:
        table.start()
    before = table.encounter
    table.do(roster.edit, table["A"].id, side="foes")
    table.do(roster.edit, table["C"].id, side="party")
    table.encounter = party.enrolled(party.following_sides(before, table.encounter))
    assert list(named(table)) == expected


def test_an_encounter_from_outside_has_its_namesakes_replaced_and_keeps_its_allies():
    first, outside = heroes(), heroes()
    first.type("A -5")
    outside.do(roster.edit, outside["B"].id, name="Guide")
    outside.encounter = party.recognised(outside.encounter, members(first))
    arrival(first, outside)
    assert (sorted(outside.names), outside["A"].hp) == (["A", "B", "C", "Guide"], 15)
    assert members(outside) == members(first)
