"""Steps that an event sets off."""

import pytest
from msgspec.structs import replace

from tests.abilities.scene import action, borne, damage, effect, fight, give, gives, hit, trigger
from tests.rules.helpers import left, said
from tracker.model import interpreter, lifecycle, plans, players, roster

THORNS = trigger("Thorns", "is_hit", damage("2"), using="melee")
REMINDER = {"kind": "remind", "text": "Check for the secret door"}
GAIN = {"kind": "points", "to": "self", "name": "FP"}
FLOW = [{"name": "FP", "maximum": 9, "start": 0}]


def players_log(table):
    return "\n".join(entry.in_full() for entry in players.public_log(table.encounter))


def test_thorns_on_both_sides_stop_after_one_answer():
    table = fight(h={"traits": [THORNS]}, t={"traits": [THORNS]})
    assert (hit(table), table["H"].hp) == (16, 98)
    assert (hit(table, "Bow"), hit(table, attack=90), table["H"].hp) == (16, 0, 98)


def test_a_cloud_asks_who_is_in_it_three_times():
    cloud = trigger("Cloud", "turn_starts", damage("2d6", "poison"), area=True)
    spell = action(
        "Cloud", gives("Cloud", lasts="rounds", rounds=3, triggers=cloud["triggers"]), targets="self"
    )
    table = fight(spell, others="U")
    table.attack("H")
    table.next(3)
    table.take_up("T", "U", damage=7)
    table.next(3)
    assert table.encounter.waiting[0].targets == (table["T"].id, table["U"].id)
    table.take_up("U", damage=3)
    table.next(3)
    table.reopen()
    table.take_up(damage=2)
    assert (table["T"].hp, table["U"].hp) == (93, 88)
    table.next(3)
    assert (table.encounter.waiting, borne(table, "H")) == ((), [])


def test_a_reminder_is_in_sight_for_its_turn_and_never_for_the_players():
    table = fight(t={"traits": [trigger("Wary", "turn_starts", REMINDER)]})
    assert table.encounter.reminders == ()
    table.next()
    assert said(table.encounter.reminders, REMINDER["text"])
    assert "secret" not in players_log(table) + str(players.view(table.encounter))
    assert "Wary" not in players_log(table) + str(players.view(table.encounter))
    table.next()
    assert table.encounter.reminders == ()


@pytest.mark.parametrize(
    "step",
    [
        damage("3", "fire"),
        {"kind": "heal", "dice": "3"},
        {"kind": "temporary", "dice": "3"},
        gives("Prone"),
        {"kind": "save", "skill": "Agility", "on_failure": [damage("3")]},
        {"kind": "use"},
        REMINDER | {"aloud": True},
    ],
    ids=lambda step: step["kind"],
)
def test_a_hidden_bearers_trigger_leaves_no_trace_of_it(step):
    lurker = {
        "hidden": True,
        "traits": [trigger("Vengeance", "ally_drops", {"kind": "use", "ability": "Spite"})],
    }
    table = fight(h={"hp": 50, "max_hp": 100}, t={"hp": 1})
    claws = {"kind": "melee", "name": "Claws", "weapon_die": "3"}
    table.add("Lurker", attacks=[action("Spite", step), claws], **lurker)
    assert said(table.attack("H", "T", attack=60), "Lurker uses Spite")
    seen = players_log(table) + str(players.view(table.encounter))
    assert not [word for word in ("Lurker", "Vengeance", "Spite", "Claws") if word in seen]


def test_two_effects_that_heal_whenever_the_other_does_stop_and_say_so():
    echoes = [trigger(name, "is_healed", {"kind": "heal", "dice": "1"}) for name in ("Echo", "Answer")]
    table = fight(h={"hp": 1, "max_hp": 100_000, "traits": echoes})
    assert said(table.type("H +1"), "at most 8 deep")
    assert table["H"].hp == 1 + 1 + sum(2**depth for depth in range(1, 9))


def test_an_optional_trigger_waits_and_costs_nothing_until_it_is_taken():
    rebuke = trigger("Rebuke", "is_hit", damage("5", "fire"), optional=True, costs=[{"points": "RP"}])
    table = fight(t={"traits": [rebuke]})
    hit(table)
    table.do(interpreter.let_go, table.encounter.waiting[0])
    assert (table["H"].hp, left(table, "T", "RP"), table.encounter.waiting) == (100, 2, ())
    for _ in range(2):
        hit(table)
        table.take_up()
    hit(table)
    assert (table["H"].hp, left(table, "T", "RP"), table.encounter.waiting) == (90, 0, ())


def test_once_a_round():
    table = fight(h={"counters": FLOW, "traits": [trigger("Flow", "hits", GAIN, once_a_round=True)]})
    hit(table), hit(table)
    assert left(table, "H", "FP") == 1
    table.next(2)
    hit(table)
    assert left(table, "H", "FP") == 2


@pytest.mark.parametrize(
    ("bearer", "event", "times"),
    [
        *[("H", event, 1) for event in ("fight_starts", "fight_ends", "misses", "critically_hits", "kills")],
        *[("H", event, 2) for event in ("round_starts", "turn_starts", "action_starts", "hits")],
        *[("H", "turn_ends", 1), ("H", "attacks", 3), ("H", "is_hit", 0), ("H", "ally_drops", 0)],
        *[("T", event, 1) for event in ("is_missed", "defends", "is_healed", "drops")],
        *[("T", "is_hit", 2), ("T", "is_damaged", 2), ("T", "fight_ends", 0), ("U", "ally_drops", 1)],
    ],
)
def test_each_event(bearer, event, times):
    table = fight(t={"hp": 30, "stats": {"dying_checks": True}}, others="U", start=False)
    table.add("Model", traits=[trigger("Count", event, REMINDER)])
    table.do(roster.edit, table[bearer].id, traits=table["Model"].traits)
    table.do(roster.remove, [table["Model"].id])
    table.start()
    hit(table, attack=90)
    hit(table, react="dodge", reaction=99)
    table.type("T +1")
    table.next(3)
    hit(table, attack=3)
    table.do(lifecycle.finish)
    assert sum(REMINDER["text"] in entry.text for entry in table.encounter.log) == times


def test_a_trigger_uses_up_an_effect_that_lasts_for_so_many_uses():
    table = fight()
    give(table, "T", THORNS | {"uses": 2})
    hit(table), hit(table), hit(table)
    assert (table["H"].hp, borne(table, "T")) == (96, [])


def test_a_cloud_with_nobody_in_it_is_remembered_so():
    table = fight(h={"traits": [trigger("Cloud", "turn_starts", damage("3", "poison"), area=True)]})
    table.take_up("T")
    table.next(2)
    plan = plans.plan_for_waiting(table.encounter, table.encounter.waiting[0])
    assert plan.targets == (table["T"].id,)
    assert table.do(interpreter.use, replace(plan, targets=())) == ["H's Cloud falls on nobody"]
    table.next(2)
    assert (table.encounter.waiting[0].targets, table["H"].hp, table["T"].hp) == ((), 100, 97)


def test_a_secret_effect_is_not_named_to_the_players_whatever_it_does():
    curse = trigger("Curse", "turn_starts", gives("Doom", secret=True), optional=True) | {"secret": True}
    table = fight(h={"traits": [effect("Pure", {"on": "immunity", "name": "Doom"})]}, start=False)
    give(table, "H", curse)
    give(table, "H", {"name": "venom", "persistent": "2", "secret": True})
    table.start()
    table.take_up()
    table.next()
    assert table["H"].hp == 98
    assert not [word for word in ("Curse", "Doom", "venom") if word in players_log(table)]


def test_a_cloud_first_offers_those_on_whom_it_was_cast():
    cloud = trigger("Cloud", "turn_starts", damage("3", "poison"), area=True)
    table = fight(
        action("Cloud", gives("Cloud", to="self", triggers=cloud["triggers"]), targets="area"), others="U"
    )
    table.attack("H", "T", "U")
    table.next(3)
    assert table.encounter.waiting[0].targets == (table["T"].id, table["U"].id)
