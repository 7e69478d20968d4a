"""The shapes that New offers must work as they stand, in every game."""

from tests.table import abc
from tracker.model import roster
from tracker.rules import points, shapes
from tracker.rules.ability import Action


def armed(system):
    table = abc(system, hp=200)
    sword = next(iter(shapes.abilities(table.game, table["A"]).values()))
    table.do(roster.edit, table["A"].id, abilities=(sword,))
    return table


def test_every_ability_can_be_used_and_does_something(system):
    for title in shapes.abilities(armed(system).game, armed(system)["A"]):
        table = armed(system)
        ability = shapes.abilities(table.game, table["A"])[title]
        table.do(roster.edit, table["A"].id, abilities=(*table["A"].abilities, ability))
        log = table.attack("A", "A" if ability.targets == "self" else "B", using=ability.name)
        assert any(ability.name in line for line in log), (title, log)
        assert ability.every_step or not isinstance(ability, Action) or "empty" in title


def test_there_is_a_plain_attack_of_each_kind(system):
    table = abc(system)
    offered = shapes.abilities(table.game, table["A"]).values()
    assert {type(each) for each in offered} == {*table.game.attack_types, *table.game.action_types, Action}


def test_every_option_trait_and_kind_of_points_can_be_had_and_saved(system):
    table = armed(system)
    made = {
        field: tuple(offer(table.game, table["A"]).values())
        for field, offer in (
            ("options", shapes.options),
            ("traits", shapes.traits),
            ("resources", shapes.resources),
        )
    }
    table.do(roster.edit, table["A"].id, **made)
    table.reopen()
    assert {field: getattr(table["A"], field) for field in made} == made
    assert all(
        points.find(table.game, table["A"], cost.points) for each in made["options"] for cost in each.costs
    )


def test_shapes_speak_each_games_language():
    def trip(system):
        table = abc(system)
        ability = shapes.abilities(table.game, table["A"])["Save or suffer"]
        return ability.steps[0].skill, [str(each) for each in ability.costs], ability.recovery

    assert trip("ettes") == ("Endurance", ["1 AP"], None)
    assert trip("qod") == ("Resilience", [], 5)
    assert trip("mrq") == ("Resilience", [], None)


def test_a_cloud_falls_on_whoever_is_named_as_its_makers_turn_starts():
    table = armed("ettes")
    cloud = shapes.abilities(table.game, table["A"])["A cloud that lasts some rounds"]
    table.do(roster.edit, table["A"].id, abilities=(cloud,))
    table.attack("A", "A")
    table.next(3)
    table.take_up("B", damage=7)
    assert [table[name].hp for name in "ABC"] == [200, 193, 200]
    table.next(6)
    assert table.conditions("A") == []
