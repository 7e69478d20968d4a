"""Abilities that do more than one plain attack."""

import pytest

from tests.abilities.scene import SWORD, action, borne, damage, fight, give, gives, hit, stat, whole_log
from tests.rules.helpers import left, said
from tracker.errors import Refusal
from tracker.model import interpreter, plans, roster
from tracker.model.actions import perform
from tracker.model.logging_referee import LoggingReferee, RollQuestion
from tracker.model.plans import Spot
from tracker.rules.resolution import Overrule

GALE = {
    **{"kind": "spell", "name": "Gale", "targets": "area", "damage": "2d6", "mana_cost": 2},
    "on_hit": [{"kind": "save", "skill": "Athletics", "on_failure": [gives("Prone")]}],
}
FLURRY = action("Flurry", {"kind": "use", "ability": "Sword", "times": 3})


def played(table, plan, answers=None):
    """The referee that saw it through."""
    referee = LoggingReferee(table.random, answers)
    table.encounter = perform(table.encounter, lambda draft: interpreter.use(draft, plan), referee)
    return referee


def rolls(referee):
    return [each.key.name for each in referee.questions if isinstance(each, RollQuestion)]


def athletes(*abilities):
    table = fight(
        *abilities, h={"stats": {"spellcasting": 200, "critical_range": 0, "mana": 6}}, others="U V"
    )
    for name in "TUV":
        table.do(roster.edit, table[name].id, stats=table.game.stats_type(athletics=50))
    return table


def test_a_bleed_on_a_critical():
    axe = SWORD | {"name": "Axe", "on_critical": [gives("bleed", persistent="1d6")]}
    table = fight(axe)
    assert (hit(table, "Axe"), borne(table, "T")) == (16, [])
    assert (hit(table, "Axe", attack=3), borne(table, "T")) == (36, ["bleed 1d6"])


def test_healing_half_of_what_is_dealt():
    drain = SWORD | {"name": "Drain", "on_hit": [{"kind": "heal", "to": "self", "share": 50}]}
    table = fight(drain, h={"hp": 50, "max_hp": 100}, t={"stats": {"armor": 3}})
    assert (hit(table, "Drain"), table["H"].hp) == (13, 57)


def test_an_area_has_one_check_one_damage_roll_and_a_save_for_each():
    table = athletes(GALE)
    assert rolls(played(table, table.plan("H", "T", "U", "V"))) == [
        "attack",
        "damage",
        "save",
        "save",
        "save",
    ]
    assert len({table[name].hp for name in "TUV"} - {100}) == 1
    assert (left(table, "H", "AP"), left(table, "H", "mana")) == (3, 4)


def test_only_those_who_fail_the_save_fall():
    table = athletes(GALE)
    table.attack("H", "T", "U", "V", attack=60, save=[51, 50, 90])
    assert [borne(table, name) for name in "TUV"] == [["Prone"], [], ["Prone"]]


def test_half_on_a_successful_save_is_half_of_the_same_roll():
    save = {"kind": "save", "skill": "Athletics"}
    save |= {"on_failure": [damage("4d6", "fire")], "on_success": [damage("4d6", "fire", half=True)]}
    table = athletes(action("Breath", save, targets="area"))
    table.attack("H", "T", "U", "V", save=[90, 40, 90], damage=[15, 4, 4])
    assert [100 - table[name].hp for name in "TUV"] == [15, 8, 15]


def test_three_attacks_each_with_its_own_dice_and_target():
    table = fight(FLURRY, others="U")
    t, u = (str(table[name].id) for name in "TU")
    table.attack("H", "T", attack=[60, 90, 60], damage=[9, 2], choose_target=[t, t, u])
    assert (table["T"].hp, table["U"].hp, left(table, "H", "AP")) == (84, 91, 5)


def test_each_attack_and_save_can_be_overruled_on_its_own():
    table = fight(FLURRY)
    start = table.encounter
    spots = [Spot(each.target, each.path) for each in played(table, table.plan("H", "T")).overrulable]
    table.encounter = start
    rulings = [Overrule("hit", 1), Overrule("miss"), Overrule("hit", 10)]
    played(table, table.plan("H", "T", overrules=dict(zip(spots, rulings, strict=True))))
    assert table["T"].hp == 89


def test_an_ability_for_an_ally():
    bless = action("Bless", gives("Blessed", {"amount": 10}), targets="ally")
    table = fight(bless, others="Ally")
    for _ in range(2):
        plan = table.plan("H", using="Bless")
        assert plan.targets == (table["Ally"].id,)
        assert played(table, plan).questions == []
    log = whole_log(table)
    assert log.count("H blesses Ally") == 2
    assert "hits" not in log and "misses" not in log
    assert plans.likely_target(table.encounter, table["H"], table["H"].abilities[1]) == table["T"]


def sustained():
    def spell(name):
        steps = [gives(name, stat("Armour", 1))]
        return {"kind": "spell", "name": name, "targets": "ally", "sustained": True, "on_hit": steps}

    table = fight(spell("Ward"), spell("Haste"), t={"stats": {"melee": 75}}, others="Ann Abe")
    table.attack("H", "Ann", "Abe", using="Ward", attack=60)
    assert (borne(table, "Ann"), borne(table, "Abe")) == (["Ward"], ["Ward"])
    return table


def test_another_sustained_spell_ends_the_first():
    table = sustained()
    table.attack("H", "Abe", using="Haste", attack=60)
    assert (borne(table, "Ann"), borne(table, "Abe")) == ([], ["Haste"])


@pytest.mark.parametrize(("check", "kept"), [(10, ["Ward"]), (90, [])])
def test_damage_calls_for_a_check_to_keep_sustaining(check, kept):
    table = sustained()
    table.attack("T", "H", attack=60, save=check)
    assert (borne(table, "Ann"), borne(table, "Abe")) == (kept, kept)


@pytest.mark.parametrize("line", ["H -100", "H dead", "H -sustaining"])
def test_a_caster_that_drops_or_stops_sustains_nothing(line):
    table = sustained()
    table.type(line, save=1)
    assert (borne(table, "Ann"), borne(table, "Abe")) == ([], [])


def test_a_caster_that_is_removed_sustains_nothing():
    table = sustained()
    table.do(roster.remove, [table["H"].id])
    assert (borne(table, "Ann"), borne(table, "Abe")) == ([], [])


def test_persistent_damage_for_two_rounds_with_no_check():
    table = fight(t={"stats": {"agility": 200}})
    give(table, "T", {"name": "fire", "persistent": "3", "lasts": "rounds", "rounds": 2, "no_save": True})
    table.next(10)
    assert (table["T"].hp, borne(table, "T")) == (94, [])


def test_a_recharge_roll_is_made_as_the_turn_starts():
    table = fight(action("Breath", damage("3"), limit=1, refill="recharge"))
    table.attack("H", "T")
    table.next(2, recharge=4)
    assert left(table, "H", "Breath") == 0
    table.next(2, recharge=5)
    assert left(table, "H", "Breath") == 1


def test_points_gained_and_lost_stay_within_their_bounds():
    steps = [{"kind": "points", "name": "RP", "amount": -5}, {"kind": "points", "to": "self", "amount": 9}]
    table = fight(action("Sap", *steps, costs=[{"points": "AP", "amount": 2}]))
    table.attack("H", "T")
    assert (left(table, "T", "RP"), left(table, "H", "AP")) == (0, 5)


def test_a_summons_joins_its_summoners_side():
    table = fight(action("Call", {"kind": "summon", "name": "Wolf", "count": 2}, targets="self"))
    assert said(table.attack("H"), "the library has no Wolf")
    referee = LoggingReferee(table.random, library=lambda name: table.game.recruit(name, 9))
    table.encounter = perform(table.encounter, lambda draft: interpreter.use(draft, table.plan("H")), referee)
    assert [(table[name].side, bool(table[name].due)) for name in ("Wolf 1", "Wolf 2")] == [
        ("party", True)
    ] * 2
    assert table.encounter.guests == (table["Wolf 1"].id, table["Wolf 2"].id)


def test_an_ability_that_uses_itself_stops_at_the_stated_depth():
    table = fight(action("Again", damage("1", "fire"), {"kind": "use", "ability": "Again"}))
    assert said(table.attack("H", "T"), "at most 8 deep")
    assert table["T"].hp == 100 - (1 + 8)


def test_an_ability_of_too_many_steps_is_refused_whole():
    table = fight(action("Again", {"kind": "use", "ability": "Again", "times": 20}))
    before = table.encounter
    with pytest.raises(Refusal, match="more than 10,000 steps"):
        table.attack("H", "T")
    assert table.encounter is before


def test_steps_that_are_nested_too_deep_are_refused():
    step = damage("1")
    for _ in range(5):
        step = {"kind": "save", "on_failure": [step]}
    assert fight(action("Deep", step))["H"].abilities[0].name == "Deep"
    with pytest.raises(Refusal, match="more than 6 deep"):
        fight(action("Deep", {"kind": "save", "on_failure": [step]}))


def test_an_option_is_paid_for_on_each_of_several_attacks():
    option = {"name": "Heavy", "costs": [{"points": "FP"}], "modifiers": [{"on": "damage", "amount": 1}]}
    table = fight(FLURRY, h={"options": [option], "counters": [{"name": "FP", "maximum": 5}]})
    table.attack("H", "T", attack=[60] * 3, damage=[9] * 3, ticking={("H", "Heavy"): 1})
    assert (table["T"].hp, left(table, "H", "FP")) == (100 - 3 * 17, 2)


def test_ticking_another_option_leaves_the_first_ones_dice_where_they_are():
    options = [
        {"name": name, "steps": [{"kind": "save", "skill": name}]} for name in ("Agility", "Athletics")
    ]

    def saves(*names):
        table = fight(h={"options": options})
        ruled = {Spot(table["T"].id): Overrule("hit")}
        plan = table.plan("H", "T", ticked={(table["H"].id, name): 1 for name in names}, overrules=ruled)
        return {each.label: each.path for each in played(table, plan).overrulable}

    assert saves("Athletics")["Athletics"] == saves("Agility", "Athletics")["Athletics"]


def test_no_more_than_a_hundred_are_summoned_at_once():
    call = action("Call", {"kind": "summon", "count": 20}, targets="self")
    table = fight(action("Horde", {"kind": "use", "ability": "Call", "times": 20}), call)
    referee = LoggingReferee(table.random, library=lambda name: table.game.recruit(name, 9))
    after = perform(table.encounter, lambda draft: interpreter.use(draft, table.plan("H")), referee)
    assert (len(after.combatants), after.log[-1].text) == (102, "H summons no more: at most 100 come at once")


def test_plain_healing_is_one_line_of_the_log():
    mend = {"kind": "spell", "name": "Mend", "damage": "1d8", "heals": True}
    table = fight(mend, h={"hp": 50, "max_hp": 100})
    (line,) = table.attack("H", attack=60, damage=4)
    assert line.startswith("H heals 11 (Mend): 50 → 61") and "Healing: d8 4 (typed) + 7" in line
