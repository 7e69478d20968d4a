from msgspec.structs import replace

from tests.abilities.scene import fight, hit
from tracker.games.ettes.attack import Spell
from tracker.model.teaching import points_lacking, teach
from tracker.rules.ability import Action, Option
from tracker.rules.modifier import Modifier
from tracker.rules.resource import Cost
from tracker.rules.vocabulary import Effect, Trigger


def keen(amount):
    return Effect(name="Keen", modifiers=(Modifier(on="damage", amount=amount),))


def test_a_trait_takes_the_place_of_its_like():
    table = fight()
    for amount in (2, 2, 3):
        table.do(teach, [table["H"].id], keen(amount))
    assert (hit(table), table["H"].effects) == (19, ())


def test_a_trait_does_not_claim_to_end():
    table = fight()
    table.do(teach, [table["H"].id], replace(keen(2), lasts="rounds", rounds=3, uses=1, save="Willpower"))
    assert table["H"].traits == (keen(2),)


def test_what_it_has_is_not_doubled_and_a_namesake_that_differs_is_numbered():
    table, rage, lunge = fight(), Action(name="Rage", limit=3), Option(name="Lunge")
    for thing in 2 * (
        rage,
        replace(rage, limit=1),
        replace(rage, name="rage"),
        lunge,
        replace(lunge, most=2),
    ):
        table.do(teach, [table["H"].id], thing)
    assert list(map(str, table["H"].abilities)) == ["Sword", "Bow", "Rage", "Rage 2", "rage 3"]
    assert list(map(str, table["H"].options)) == ["Lunge", "Lunge 2"]


def test_points_are_lacking_if_it_never_has_any_and_not_if_they_are_spent():
    table = fight(h={"counters": [{"name": "Arrows", "value": 0}], "stats": {"mana": 3}})
    costs = (Cost("arrows"), Cost("AP", 99), Cost("Ki"), Cost("Ki"), Cost("Grit", 0))

    def lacking(name, thing):
        return points_lacking(table.game, table[name], thing)

    assert lacking("H", Spell(mana_cost=2, costs=costs)) == lacking("H", Option(costs=costs)) == ["Ki"]
    assert lacking("T", Spell(mana_cost=2, costs=costs)) == ["mana", "arrows", "Ki"]
    assert lacking("T", Spell(mana_cost=0)) == []
    assert lacking("H", Effect(triggers=(Trigger(costs=costs),))) == ["Ki"]
