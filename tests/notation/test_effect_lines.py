"""Effects that change a stat, their ends, the library's effects, and typed damage."""

import pytest

from tests.abilities.scene import borne, effect, fight, hit, stat
from tests.notation.typing_at import Holding, enter, lost, read
from tests.rules.helpers import left
from tests.table import abc
from tracker.errors import Refusal
from tracker.rules import points
from tracker.rules.effective import effective
from tracker.schema.fields import labelled_fields


@pytest.mark.parametrize(
    ("line", "dealt"),
    [
        ("t warded armour+3 2r", 13),
        ("t warded ARMOR+3", 13),
        ("t armour+3 2r", 13),
        ("t stone skin 2r armour+5 armour−1", 12),
        ("t warded resist+2", 14),
        ("t warded fire resist+2", 16),
        ("h raging damage+4", 20),
        ("h raging damage+2d1+1", 19),
        ("h raging melee damage+4", 20),
        ("h aiming bow damage+4", 16),
        ("h burning fire damage+3", 19),
        ("h raging +4 melee damage 2r", 20),
        ("t warded +3 armour", 13),
        ("h weak damage-6", 10),
        ("h clumsy melee-20", 0),
        ("h clumsy sword-20", 0),
    ],
)
def test_what_an_effect_changes(line, dealt):
    table = fight()
    enter(table, line)
    assert hit(table) == dealt


def test_every_number_of_every_game_by_its_label_and_by_its_file_name(system):
    numbers = [each for each in labelled_fields(abc(system).game.stats_type) if each.type is int]
    for field in numbers:
        for name in (field.label, field.name):
            table = abc(system, stats={field.name: 4})
            enter(table, f"a well warded {name}+3 2r")
            assert borne(table, "A") == ["Well warded"], name
            pool = points.find(table.game, table["A"], field.name)
            stats = effective(table.game, table["A"]).stats
            assert (pool.maximum if pool else getattr(stats, field.name)) == 7, name


def test_named_scores_and_a_word_for_two_stats():
    table = abc("qod", stats={"glance_ac": 10, "hit_ac": 14, "defenses": {"Reflex": 12}})
    enter(table, "a warded armour+3 reflex+2")
    stats = effective(table.game, table["A"]).stats
    assert (stats.glance_ac, stats.hit_ac, stats.defenses) == (13, 17, {"Reflex": 14})


@pytest.mark.parametrize("name", ["max hp", "max_hp", "maximum hitpoints", "hp"])
def test_maximum_hitpoints(name):
    table = fight(h={"hp": 35, "max_hp": 40})
    enter(table, f"h drained {name}-10 until a long rest")
    assert (borne(table, "H"), table["H"].hp, table["H"].max_hp) == (["Drained"], 30, 30)


@pytest.mark.parametrize("change", ["max hp-10", "critical range+5", "armour+3"])
def test_a_change_with_no_name_is_named_after_itself(change):
    table = fight()
    enter(table, f"t {change} 2r")
    assert [name.casefold().replace(" ", "") for name in borne(table, "T")] == [change.replace(" ", "")]


def test_points_are_limited_by_an_effect_and_spent_without_one():
    table = fight()
    enter(table, "t slowed ap-1 end")
    enter(table, "h ap-2")
    table.next()
    assert (left(table, "T", "AP"), left(table, "H", "AP"), borne(table, "H")) == (4, 3, [])


@pytest.mark.parametrize(
    ("ending", "fields"),
    [
        ("for 3 rounds", {"lasts": "rounds", "rounds": 3}),
        ("until the fight ends", {"lasts": "fight"}),
        ("until end of fight", {"lasts": "fight"}),
        ("until rest", {"lasts": "short_rest"}),
        ("until long rest", {"lasts": "long_rest"}),
        ("2 uses", {"uses": 2, "value": None}),
        ("1u 3r", {"uses": 1, "rounds": 3}),
        ("until save will 2r", {"save": "Willpower", "rounds": 2}),
        ("until h", {"lasts": "start", "timed_by": "source"}),
    ],
)
@pytest.mark.parametrize("changes", ["", "armour+3"])
def test_how_it_ends(ending, fields, changes):
    table = fight()
    enter(table, f"t warded {changes} {ending}")
    (warded,) = table["T"].effects
    assert {name: getattr(warded, name) for name in ("name", *fields)} == {"name": "Warded", **fields}


def test_a_save_against_a_number():
    table = abc("qod")
    enter(table, "a nimble reflex+2 until save 12")
    assert (table["A"].effects[0].save, table["A"].effects[0].save_target) == ("Save", 12)


def test_persistent_damage_may_have_an_end():
    table = fight()
    enter(table, "t fire 1d4 + 1 2r")
    assert (str(table["T"].effects[0]), table["T"].effects[0].rounds) == ("fire 1d4+1", 2)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("t warded armuor+3", "“armuor” is nothing that an effect can change"),
        ("t warded armour+1d4", "dice cannot be added"),
        ("t warded armour+3x", "expected"),
        ("t warded until save", "Name the save's skill"),
        ("t warded 0 uses", "least allowed is 1"),
        ("t warded until zed", "“zed” is not"),
    ],
)
def test_refusals(line, cause):
    with pytest.raises(Refusal, match=cause):
        enter(fight(), line)


def test_the_librarys_effects_come_whole_unless_the_line_says_otherwise():
    ward = effect(
        "Ward of 3 Stones",
        {"on": "stat", "name": "Armour", "amount": 1, "per_value": True},
        value=3,
        lasts="rounds",
        rounds=9,
    )
    for line, dealt, rounds in (
        ("t ward", 13, 9),
        ("t ward of 3 stones", 13, 9),
        ("t ward of 3 stones 5 2r", 11, 2),
    ):
        table = fight()
        enter(table, line, Holding(table, [ward]))
        assert (hit(table), table["T"].effects[0].rounds) == (dealt, rounds)


def test_the_library_changes_no_line_that_is_complete_without_it():
    table = fight()
    library = Holding(
        table, [effect("Raging", stat("Armour", 9)), effect("Protected"), effect("Blessed More")]
    )
    for line in ("h raging damage+4", "h pro", "h blessed +2 adv", "h rag 1d6"):
        assert read(table, line, library).preview == read(table, line).preview


def test_a_typed_damage_type_meets_resistance_and_immunity(system):
    hide = effect(
        "Hide", {"on": "resistance", "name": "fire", "amount": 5}, {"on": "immunity", "name": "Void"}
    )
    table = abc(system, traits=[hide])
    assert [lost(table, f"b -7 {kind}").get("B", 0) for kind in ("fire", "void", "cold")] == [2, 0, 7]
