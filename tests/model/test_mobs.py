"""A folded group takes one turn, in which each member fares as it would singly."""

import io
import json
from random import Random

import pytest
from msgspec.structs import replace

from tests.table import Table, abc
from tests.written import Written
from tracker.analysis.forecast import forecast
from tracker.cli.main import run
from tracker.dice.notation import parse_dice
from tracker.errors import Refusal
from tracker.model import checks, effects, groups, initiative, mob_attack, mobs, players, roster, turns
from tracker.model.logging_referee import LoggingReferee
from tracker.model.mob_attack import MobAttack
from tracker.rules.vocabulary import Effect, Heal, Trigger
from tracker.storage import encounter_file

MENDS = Trigger(on="turn_starts", steps=(Heal(dice=parse_dice("d4")),))


def ids(table, names):
    return [table[name].id for name in names]


def acting(table):
    return "".join(each.name for each in groups.acting(table.encounter))


def turns_taken(table, count):
    taken = []
    for _ in range(count):
        taken.append(acting(table))
        table.next()
    return taken


@pytest.fixture
def table(system):
    """A, the mob of B, C and D, and then E. Each of the mob bleeds 1 a turn."""
    table = abc(system, "ABCDE")
    table.do(mobs.fold, ids(table, "BCD"))
    table.do(effects.give, ids(table, "BCD"), Effect(name="bleed", persistent=parse_dice("1"), save=""))
    return table


def ticks(table, name):
    return sum(each.target == table[name].id and each.damage > 0 for each in table.encounter.log)


def test_one_next_turn_starts_and_ends_the_turn_of_all(table):
    assert turns_taken(table, 4) == ["A", "BCD", "E", "A"]
    assert acting(table) == "BCD"
    assert [each.name for each in turns.upcoming(table.encounter)] == ["E", "A"]
    table.reopen()
    assert turns_taken(table, 2) == ["BCD", "E"]


def test_unfolding_in_mid_turn_leaves_each_the_rest_of_its_turn(table):
    table.next()
    table.do(mobs.unfold, ids(table, "C"))
    assert turns_taken(table, 4) == ["B", "C", "D", "E"]
    assert [ticks(table, name) for name in "BCD"] == [1, 1, 1]


def test_folding_in_mid_turn_takes_in_only_those_who_have_not_acted(table):
    table.do(mobs.unfold, ids(table, "B"))
    table.next(2)
    table.do(mobs.fold, ids(table, "B"))
    assert turns_taken(table, 2) == ["CD", "E"]
    assert [ticks(table, name) for name in "BCD"] == [1, 1, 1]
    assert turns_taken(table, 2) == ["A", "BCD"]


def test_the_turn_outlasts_the_member_who_led_it(table):
    table.next()
    table.do(roster.remove, ids(table, "B"))
    assert turns_taken(table, 2) == ["CD", "E"]
    assert [ticks(table, name) for name in "CD"] == [1, 1]


def test_a_mob_delays_and_steps_in_as_one(table):
    table.next()
    table.do(turns.delay)
    assert acting(table) == "E"
    table.do(turns.step_in, table["C"].id)
    assert turns_taken(table, 2) == ["BCD", "E"]
    assert [ticks(table, name) for name in "BCD"] == [1, 1, 1]


def test_a_mob_carries_on_after_someone_steps_in(table):
    table.do(turns.delay)
    table.do(turns.step_in, table["A"].id)
    assert turns_taken(table, 3) == ["A", "BCD", "E"]
    assert [ticks(table, name) for name in "BCD"] == [1, 1, 1]


def test_a_copy_joins_the_mob_and_a_leaver_is_unfolded(table):
    table.do(roster.duplicate, ids(table, "B"))
    table.do(initiative.form_group, ids(table, "C"), "")
    rows = [[each.name for each in row] for row in groups.rows(table.encounter.combatants)]
    assert ["B", "D", "B 2"] in rows
    assert not table["C"].folded


def test_a_lone_row_is_folded_with_its_namesakes(system):
    table = Table(system)
    table.add("Goblin", count=3)
    table.add("Ogre")
    assert table.do(mobs.fold, ids(table, ["Goblin 2"]))[-1] == "Goblin ×3 is folded into one row"
    with pytest.raises(Refusal, match="no namesakes"):
        table.do(mobs.fold, ids(table, ["Ogre"]))


def test_in_passes_each_acts_as_often_as_it_has_combat_actions():
    table = Table("mrq", strike_rank="once")
    for place, (name, actions) in enumerate({"A": 2, "B": 1, "C": 3, "D": 2}.items()):
        table.add(name, initiative=20 - place, stats={"combat_actions": actions})
    table.do(mobs.fold, ids(table, "BCD"))
    table.start()
    assert turns_taken(table, 7) == ["A", "BCD", "A", "CD", "C", "A", "BCD"]


def test_the_players_see_a_mob_as_if_its_hidden_member_were_not_there(system):
    def seen(names):
        table = abc(system, "ABCDE", start=False)
        table.do(mobs.fold, ids(table, "BCD"))
        table.do(roster.edit, table["B"].id, hidden=True)
        table.do(roster.remove, [] if "B" in names else ids(table, "B"))
        table.start()
        views = []
        for _ in range(5):
            views.append(players.view(table.encounter))
            table.next()
        return views, [each.text for each in players.public_log(table.encounter)]

    assert seen("BCD") == seen("CD")


@pytest.mark.parametrize("rolls_first", ["", "B", "C"])
def test_during_a_hidden_turn_the_players_see_all_of_the_next_mob_acting(system, rolls_first):
    table = abc(system, "ABCDE")
    table.do(mobs.fold, ids(table, "BCD"))
    table.do(roster.edit, table["A"].id, hidden=True)
    for name in rolls_first:
        table.do(effects.give, ids(table, name), Effect(name="Mending", triggers=(MENDS,)))
    assert [row.name for row in players.view(table.encounter).rows if row.turn == "Now"] == list("BCD")


@pytest.mark.parametrize("seed", range(12))
def test_however_it_is_folded_each_fares_as_in_a_group_that_never_is(system, seed):
    """After each whole round, with timers, persistent damage and one who cannot act."""
    random, tables = Random(seed), [abc(system, "ABCDE") for _ in range(2)]
    given = [
        (random.choice("ABCDE"), random.choice("ABCDE"), effect)
        for effect in (
            Effect(name="bleed", persistent=parse_dice("1"), save=""),
            Effect(name="Regeneration", value=1, lasts="rounds", rounds=2),
            *(Effect(name=f"Mark {lasts}", lasts=lasts) for lasts in ("start", "end", "rounds")),
            Effect(name="Paralyzed", lasts="end"),
        )
    ]
    for table in tables:
        table.do(initiative.form_group, ids(table, "BCD"), "mob")
        for bearer, timed_by, effect in given:
            table.do(effects.give, ids(table, bearer), effect, table[timed_by].id)
    plain, folding = tables
    for round_ in range(2, 5):
        while folding.encounter.round < round_:
            for _ in range(random.randrange(3)):
                folding.do(mobs.unfold if folding["B"].folded else mobs.fold, ids(folding, "B"))
            folding.random.seed(0)
            folding.next()
        while plain.encounter.round < round_:
            plain.random.seed(0)
            plain.next()
        folding.do(mobs.unfold, ids(folding, "B"))
        if plain.active == "A":  # Otherwise the mob has begun its turn, and the group has not.
            assert [replace(each, placed=False) for each in folding.encounter.combatants] == [
                replace(each, placed=False) for each in plain.encounter.combatants
            ]
        assert folding.active == plain.active


# One attack by all

HEROES = [f"{name} (party)\nHitpoints 100. Journeyman. Agility 40." for name in ("H", "I")]
HITS = {"attack": [45] * 3, "choose_reaction": "none"}


def goblins(extra="", heroes=HEROES):
    """X, Y and Z have the turn. A plain hit deals 5 and a d6."""
    blocks = [f"{name} (foes)\nHitpoints 20. Melee 50, Agility 40.\nMelee Club: d6{extra}" for name in "XYZ"]
    table = Written("ettes", *blocks, *heroes)
    table.do(mobs.fold, ids(table, "XYZ"))
    return table


def attack(table, targets, ability="Club"):
    aims = {table[who].id: table[whom].id for who, whom in zip("XYZ", targets, strict=True)}
    return MobAttack(ability, aims)


def test_each_attacks_with_its_own_dice_and_points():
    table = goblins()
    before = table.left("X", "AP")
    dice = {**HITS, "attack": [45, 80, 45], "damage": [1, 6]}
    lines = table.do(mob_attack.carry_out, attack(table, "HHI"), dice=dice)
    assert lines[-1] == "X ×3: 2 of 3 hit. H takes 6 and I takes 11"
    assert [table.left(name, "AP") for name in "XYZ"] == [before - 2] * 3
    assert (table.active, acting(table)) == ("X", "XYZ")


def test_a_defender_reacts_for_as_long_as_it_can_pay():
    table = goblins()
    assert table.left("H", "RP") == 2
    referee = LoggingReferee(Random(1))
    seen, _ = mob_attack.foresee(table.encounter, attack(table, "HHH"), referee)
    paths = [{question.key.path[:2] for question in each.questions} for each in seen.values()]
    assert paths == [{mob_attack.path_of(who)} for who in ids(table, "XYZ")]
    dice = {**HITS, "choose_reaction": ["dodge", "dodge", "none"], "dodge": [90, 90]}
    table.do(mob_attack.carry_out, attack(table, "HHH"), dice=dice)
    assert table.left("H", "RP") == 0


def test_one_whose_target_has_fallen_turns_to_another():
    table = goblins(heroes=["H (neutral)\nHitpoints 3.", HEROES[1]])
    table.do(mob_attack.carry_out, attack(table, "HHI"), dice={**HITS, "damage": [1, 1, 1]})
    assert table["I"].hp == 88


def test_targets_are_spread_evenly_and_kept_from_the_last_attack():
    table = goblins()

    def spread():
        members = [table[name] for name in "XYZ"]
        aims = mob_attack.spread(table.encounter, members, mob_attack.enemies(table.encounter, members[0]))
        return "".join(table.encounter[who].name if who else "-" for who in aims.values())

    assert spread() == "HIH"
    table.do(mob_attack.carry_out, attack(table, "III"))
    table.to_turn_of("X")
    assert spread() == "IIH"
    table.enter("x paralyzed")
    assert spread() == "-IH"


def test_what_a_member_gives_itself_is_timed_by_its_own_turn():
    table = goblins("\nAction Mend: self; Regeneration 1 for 2 rounds")
    table.enter("z -10", "z uses mend")
    assert table["Z"].effects[0].timer.turn_of == table["Z"].id
    assert table.warnings("y uses club on h") == []
    assert (table.active, acting(table)) == ("X", "XYZ")


def test_an_ability_that_ends_the_turn_ends_only_its_users():
    table = goblins("\nAction Flee: self; ends its turn")
    table.enter("x uses flee")
    assert acting(table) == "YZ"
    table.enter("z uses flee", "y uses flee")
    assert acting(table) == "H"


def test_each_checks_with_its_own_score():
    table = goblins()
    check = table.game.check_type(name="Agility")
    table.enter("y nimble agility+20")
    lines = table.do(checks.check_each, ids(table, "XYZ"), check, dice={"check": [50, 50, 30]})
    assert lines[-1] == "Agility: 2 of 3 succeed. X fails"


def test_a_save_to_end_an_effect_is_made_only_by_its_bearers():
    table = abc("qod")
    table.do(effects.give, ids(table, "BC"), Effect(name="Held", save="Will", save_target=12))
    ((_, save),) = checks.saves_to_end(table.game, table["B"])
    lines = table.do(checks.check_each, ids(table, "ABC"), save, dice={"check": [12, 11]})
    assert lines[-1] == "Will to end Held: 1 of 2 succeed. C fails"
    assert [table[name].has("Held") for name in "BC"] == [False, True]


# Outside the window


def test_the_forecast_plays_a_mob_as_it_plays_the_group():
    def tally(table):
        *_, last = forecast(table.encounter, 40, 7, "spread", 1)
        return last

    table = goblins()
    folded = tally(table)
    table.do(mobs.unfold, ids(table, "X"))
    assert folded == tally(table)
    assert folded.wins["foes"] == 40


def test_play_and_show_take_the_members_singly(tmp_path, monkeypatch, capsys):
    file = tmp_path / "mob.encounter"
    file.write_bytes(encounter_file.encode(goblins().encounter))
    lines = b"y uses club on h with attack=45, damage=1, reaction=none\nnext\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(lines))))
    assert run(["play", str(file), "-o", str(file)]) == 0
    capsys.readouterr()
    assert run(["show", str(file), "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert [(each["name"], each["hp"]) for each in shown["combatants"]] == [
        *[(name, 20) for name in "XYZ"],
        *[("H", 94), ("I", 100)],
    ]
    assert shown["active"] == "H"


def test_a_spell_that_comes_due_costs_the_rest_of_the_mob_nothing():
    casters = [
        f"{name}\nHitpoints 9. Combat Actions 2.\nAction Chant: self; Casting Time 2; heals 1"
        for name in "XY"
    ]
    table = Written("mrq", *casters, "Z (party)\nHitpoints 9. Combat Actions 2.", strike_rank="once")
    table.do(mobs.fold, ids(table, "XY"))
    table.enter("y uses chant")
    table.next(2)
    assert (table.encounter.now, acting(table)) == ((1, 2), "X")
    table.next()
    assert (table.active, table.encounter.power) == ("Y", "due")
    table.take_up()
    table.next()
    assert (table.encounter.now, acting(table)) == ((1, 2), "Z")
