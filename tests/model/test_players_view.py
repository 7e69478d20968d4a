import pytest
from msgspec.structs import replace

from tests.table import abc
from tracker.model import balance, effects, lifecycle, players, roster
from tracker.model.corrections.action import correct
from tracker.model.corrections.request import Correction
from tracker.model.players_choices import EVERYTHING, Shown
from tracker.rules import points
from tracker.rules.ability import Action
from tracker.rules.modifier import Modifier
from tracker.rules.schedule import Schedule
from tracker.rules.vocabulary import Effect


@pytest.mark.parametrize(("side", "health"), [("party", "17/20"), ("foes", "Hurt"), ("neutral", "Hurt")])
def test_the_players_see_only_the_partys_hitpoints_in_figures(system, side, health):
    table = abc(system, "A", side=side)
    table.type("A -3")
    assert [row.health for row in players.view(table.encounter).rows] == [health]


def rows(table, shown=EVERYTHING):
    return {row.name: row for row in players.view(table.encounter, shown).rows}


def result(table):
    return players.view(table.encounter).result


def timeline(table):
    return {
        step.heading: [mark.text for mark in step.marks] for step in players.view(table.encounter).timeline
    }


def equipped(system, **fields):
    """A is of the party, B a foe and C neutral. Each has arrows, a limited ability and a portrait."""
    table = abc(system, temp_hp=5, counters=[{"name": "Arrows", "maximum": 12}], **fields)
    roar = Action(name="Roar", limit=3, wait=2)
    for name, side in (("A", "party"), ("B", "foes"), ("C", "neutral")):
        table.do(roster.edit, table[name].id, side=side, abilities=(roar,), portrait=f"face{name}===")
    return table


def casting(table, who, segments):
    table.do(
        roster.edit, table[who].id, abilities=(Action(name="Doom", targets="self", casting_time=segments),)
    )
    table.attack(who, who)


def test_only_the_party_has_its_points_and_temporary_hitpoints_shown(system):
    table = equipped(system)
    table.type("A arrows -2")
    seen = rows(table)
    assert (seen["A"].health, seen["A"].points[-2:]) == ("20/20 +5", ("Arrows 10/12", "Roar 3/3"))
    assert [(seen[name].health, seen[name].points) for name in "BC"] == [("Unhurt", ())] * 2


def test_action_points_and_flow_follow_what_is_spent():
    table = abc("ettes", side="party", stats={"action_points": 5, "mana": 8, "flow": True, "melee": 40})
    table.type("A ap -2")
    assert {
        "AP 3/5",
        "Mana 8/8",
    } <= set(rows(table)["A"].points)


def test_an_ability_that_must_wait_has_no_uses_for_now():
    table = equipped("ettes")
    table.attack("A", "B")
    assert "Roar 0" in rows(table)["A"].points


@pytest.mark.parametrize("kept_as", ["effects", "traits"])
@pytest.mark.parametrize(("secret", "shown"), [(True, "AP 5/5"), (False, "AP 3/3")])
def test_a_secret_effect_does_not_show_in_the_points(kept_as, secret, shown):
    table = abc("ettes", side="party", stats={"action_points": 5})
    curse = Effect(name="Curse", secret=secret, modifiers=(Modifier(on="stat", name="AP", amount=-2),))
    table.do(roster.edit, table["A"].id, **{kept_as: (curse,)})
    assert points.left(table.game, table["A"], "AP") == 3
    assert shown in rows(table)["A"].points


def test_a_disguise_covers_the_portrait_and_the_abilities(system):
    table = equipped(system)
    assert [row.portrait for row in rows(table).values()] == ["faceA===", "faceB===", "faceC==="]
    for name, disguise in (("A", "Monk"), ("B", "Beggar")):
        table.do(roster.edit, table[name].id, public_name=disguise)
    seen = repr(players.view(table.encounter))
    assert [word for word in ("faceA", "faceB", "faceC", "Roar", "Arrows") if word in seen] == ["faceC"]


def test_the_dying_tally_is_the_partys_alone():
    table = abc("ettes", "XAB", stats={"dying_checks": True})
    table.do(roster.edit, table["A"].id, side="party")
    table.type("A -20")
    table.type("B -20")
    table.next(2, dying=100)
    seen = rows(table)
    left = table["A"].state.checks_left
    assert (seen["A"].health, seen["A"].status) == ("Dying", (f"0 of 3, {left} checks left",))
    assert (seen["B"].health, seen["B"].status) == ("Dying", ())
    assert result(table)[1:] == ("A makes a Dying check: critical failure, 0 of 3", "B makes a Dying check")


def test_injuries_stay_in_sight_after_healing():
    table = abc("qod", side="party")
    table.type("A -20", injury=5)
    assert (rows(table)["A"].health, rows(table)["A"].status) == ("Disabled", ("severe injury",))
    table.type("A +4")
    assert (rows(table)["A"].health, rows(table)["A"].status) == ("4/20", ("severe injury",))


def test_the_timeline_has_each_turn_to_come_and_the_partys_next_after_this():
    table = equipped("qod")
    assert timeline(table) == {
        "Segment 2": ["A"],
        "Segment 4": ["B"],
        "Segment 6": ["C"],
        "Round 2: 2": ["(A)"],
    }
    assert [row.due for row in rows(table).values()] == ["", "1.4", "1.6"]
    table.next()
    assert timeline(table) == {"Segment 4": ["B"], "Segment 6": ["C"], "Round 2: 2": ["A"]}


def test_there_is_no_timeline_in_rounds_or_before_the_fight():
    for table in (abc("ettes"), abc("mrq"), abc("qod", start=False)):
        assert (timeline(table), rows(table)["B"].due) == ({}, "")


def test_the_partys_casting_has_its_name_and_its_segment():
    table = equipped("qod")
    casting(table, "A", 3)
    assert (timeline(table)["Segment 5"], rows(table)["A"].effects) == (["✦ Doom"], ("Casting Doom",))
    while not table.encounter.power:
        table.next()
    assert next(iter(timeline(table).items())) == ("Segment 5", ["✦ Doom"])


def test_a_foes_casting_has_neither():
    table = abc("qod")
    casting(table, "A", 3)
    assert ("Segment 5" in timeline(table), rows(table)["A"].effects) == (False, ("Casting",))
    while not table.encounter.power:
        assert "Doom" not in repr(players.view(table.encounter))
        table.next()
    assert timeline(table)["Segment 5"] == ["A"]
    assert "Doom" not in repr(players.view(table.encounter))


def test_a_hidden_casting_leaves_no_trace():
    table, without = abc("qod", side="party"), abc("qod", side="party")
    table.do(roster.edit, table["A"].id, hidden=True)
    without.do(roster.edit, without["A"].id, hidden=True)
    without.do(roster.remove, [without["A"].id])
    casting(table, "A", 3)
    assert players.view(table.encounter) == players.view(without.encounter)
    while not table.encounter.power:
        table.next()
    without.next()
    assert players.view(table.encounter) == players.view(without.encounter)


def test_a_hidden_member_does_not_set_the_next_turn_of_its_group():
    table = abc("qod", side="party")
    expected = timeline(table)["Round 2: 2"]
    combatants = [
        replace(each, group="" if each.name == "B" else "Pair") for each in table.encounter.combatants
    ]
    table.encounter = replace(
        table.encounter, combatants=(*combatants[:2], replace(combatants[2], hidden=True))
    )
    assert timeline(table) == {"Segment 2": ["A"], "Segment 4": ["B"], "Round 2: 2": expected}


def test_the_tide_is_shown_in_the_game_that_has_one():
    table = abc("qod")
    table.do(balance.shift, "foes")
    assert players.view(table.encounter).balance == ("Tide of Battle", "foes", 1)
    assert players.view(abc("ettes").encounter).balance is None


def test_the_last_result_comes_with_the_two_lines_before_it():
    table = abc("ettes")
    assert result(table) == ()
    table.type("B -3")
    table.next()
    assert result(table) == ("B takes 3 damage",)
    table.type("C -20")
    assert result(table) == ("B takes 3 damage", "C takes 20 damage", "C drops")
    for amount in (1, 2):
        table.type(f"A -{amount}")
    assert result(table) == ("C drops", "A takes 1 damage", "A takes 2 damage")


def test_the_last_result_lapses_after_the_next_round_and_with_the_fight():
    table = abc("ettes")
    table.type("B -3")
    table.next(5)
    assert result(table) == ("B takes 3 damage",)
    table.next()
    assert result(table) == ()
    table.type("B -3")
    table.do(lifecycle.finish)
    assert result(table) == ()
    table.start()
    assert result(table) == ()


def test_the_last_result_passes_over_all_that_is_the_gms(system):
    table = equipped(system)
    table.type("A -1")
    table.do(roster.edit, table["C"].id, hidden=True)
    table.do(roster.edit, table["B"].id, notes="A traitor")
    table.do(effects.inflict, table["A"].id, Effect(name="Curse", secret=True))
    table.type("C -9")
    table.type("B arrows -1")
    table.attack("B", "A")
    assert result(table) == ("A takes 1 damage",)


def test_each_choice_takes_away_its_own_part_and_no_other():
    table = equipped("qod")
    table.type("A -25", injury=5)
    table.type("A +9")
    table.do(roster.edit, table["A"].id, temp_hp=5)

    def parts(shown):
        view, seen = players.view(table.encounter, shown), rows(table, shown)
        found = {
            "points": "Arrows 12/12" in seen["A"].points,
            "uses": "Roar 3/3" in seen["A"].points,
            "temporary": "+5" in seen["A"].health,
            "wounds": seen["A"].status,
            "timeline": view.timeline or seen["B"].due,
            "balance": view.balance,
            "result": view.result,
            "portraits": seen["B"].portrait,
        }
        return {name for name, is_there in found.items() if not is_there}

    assert parts(EVERYTHING) == set()
    for name in set(Shown.__struct_fields__) - {"timer"}:
        assert parts(replace(EVERYTHING, **{name: False})) == {name}


def test_an_event_shows_only_its_name_and_only_once_it_is_revealed(system):
    table, without = abc(system), abc(system)
    schedule = Schedule(text="The beams crack.")
    table.do(roster.add, [table.game.recruit("Fire", 1, initiative=3, schedule=schedule, hidden=True)])
    assert players.view(table.encounter) == players.view(without.encounter)
    table.do(roster.edit, table["Fire"].id, hidden=False)
    while table.active != "Fire":
        table.next()
    fire = rows(table)["Fire"]
    assert (fire.turn, fire.health, fire.points, fire.down) == ("Now", "", (), False)
    assert table.encounter.reminders and "beams" not in repr(players.view(table.encounter))


def test_namesakes_in_one_segment_are_counted():
    table = abc("qod", "A", start=False)
    table.add("Goblin", count=4, initiative=5)
    table.do(roster.edit, table["Goblin 2"].id, hidden=True)
    table.start()
    assert timeline(table)["Segment 5"] == ["Goblin ×3"]


def test_the_last_result_is_the_truth_after_a_correction():
    table = abc("ettes")
    table.type("C -1")
    table.type("B -20")
    line = len(table.encounter.log) - 2
    table.do(correct, Correction(line, amount=2))
    assert result(table)[:2] == ("C takes 1 damage", "Correction: B takes 2 damage")
    assert "B drops" not in result(table)
    table.do(correct, Correction(line, struck=True))
    assert not any("B takes" in each for each in result(table))
    assert "[struck out] B takes 20 damage" in [each.text for each in players.public_log(table.encounter)]


def test_a_correction_does_not_tell_of_a_line_that_they_never_saw():
    table = abc("ettes")
    table.do(roster.edit, table["B"].id, hidden=True)
    table.type("B -5")
    table.do(correct, Correction(len(table.encounter.log) - 1, target=table["C"].id))
    assert result(table) == ("C takes 5 damage",)
