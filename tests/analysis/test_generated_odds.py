"""The odds of generated abilities against brute force."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.analysis.brute_force import TooMany, as_facts, brute_force
from tests.table import Table
from tracker.analysis.ability_odds import by_reaction, question_for
from tracker.analysis.forecast import forecast
from tracker.model import plans

one_of, maybe = lambda *values: st.sampled_from(values), st.booleans()
DICE, TYPES = one_of("1d2", "2", "1d3", "1d2-1", "2d2"), one_of("", "fire", "slashing")
TARGETS = {
    "qod": {
        **{"glance_ac": 8, "hit_ac": 14, "defenses": {"Reflex": 9}, "skills": {"Will": 2}},
        **{"resistance": {"fire": 50}, "reduction": {"slashing": 1}},
    },
    "ettes": {"agility": 40, "melee": 30, "armor": 1, "reaction_points": 1, "skills": {"Will": 45}},
    "mrq": {"dodge": 40, "parry": 50, "parry_ap": 1, "armor": 1, "reactions": 1, "skills": {"Will": 45}},
    "5e": {"armor_class": 12, "skills": {"Will": 2}, "resistant": ["fire"], "vulnerable": ["slashing"]},
    "any": {"scores": {"Guard": 3, "Will": 2}},
}
USERS = {
    "qod": {},
    "ettes": {"melee": 19, "spellcasting": 18},
    "mrq": {"damage_modifier": "1"},
    "5e": {},
    "any": {"scores": {"Guard": 2}},
}
ATTACKS = {
    "qod": one_of(
        {"kind": "weapon", "weapon_die": "1d2"},
        {"kind": "weapon", "weapon_die": "3", "crit_chance": 10, "crit_damage": "1d2"},
        {"kind": "magic", "damage": "1d3", "miss_percent": 50},
    ),
    "ettes": one_of({"kind": "melee", "weapon_die": "1d2"}, {"kind": "spell", "damage": "2"}),
    "mrq": one_of(
        {"kind": "melee", "skill": 60, "damage": "1d2"}, {"kind": "spell", "skill": 70, "damage": "2"}
    ),
    "5e": one_of({"kind": "melee", "damage": "1d2"}, {"kind": "spell_attack", "damage": "2", "bonus": 3}),
    "any": one_of(
        {"kind": "attack", "roll": "d4", "stat": "Guard", "damage": "1d2"},
        {
            "kind": "attack",
            "roll": "d6",
            "stat": "Guard",
            "needs": "at-most",
            "own_stat": True,
            "damage": "2",
        },
    ),
}
BODY = [{"name": "tail", "up_to": 7}, {"name": "head", "hp": 1, "max_hp": 1, "armor": 1, "vital": True}]


def record(**fields):
    return st.fixed_dictionaries(
        {
            name: each if isinstance(each, st.SearchStrategy) else st.just(each)
            for name, each in fields.items()
        }
    )


def some(strategy, most, least=0):
    return st.lists(strategy, min_size=least, max_size=most)


BOOSTS = st.one_of(
    record(on="damage", amount=one_of(-1, 2), name=TYPES, when=one_of("always", "bloodied")),
    record(on="damage", dice="1d2", name=TYPES),
    record(on=one_of("attacks", "weapon_dice", "armor_ignored"), amount=1),
    record(on="attacks", edge="advantage"),
    record(on="critical", when="target_has", condition="Marked"),
)
WARDS = st.one_of(
    record(on="resistance", name=TYPES, amount=one_of(1, 2), when=one_of("always", "bloodied")),
    record(on="stat", name="armor", amount=2),
    record(on="immunity", name=one_of("fire", "Marked")),
    record(on=one_of("attacks_against", "checks", "defenses"), amount=-5),
)
DAMAGE = record(kind="damage", dice=DICE, type=TYPES, half=one_of(False, False, True), past_armor=maybe)
SIMPLE = st.one_of(
    DAMAGE,
    record(kind="damage", share=one_of(50, 100), everywhere=maybe),
    record(kind="give", effect=record(name="Marked", modifiers=some(WARDS, 1))),
    record(kind="give", effect=record(name="bleed", persistent="2")),
    record(kind="give", to="self", effect=record(name="Keen", uses=1, modifiers=some(BOOSTS, 1, 1))),
    record(kind=one_of("heal", "temporary"), dice=DICE, to=one_of("target", "self")),
)
SAVE = record(
    kind="save",
    skill="Will",
    opposed=one_of("", "", "attack", "Melee"),
    on_failure=some(SIMPLE, 2, 1),
    on_success=some(DAMAGE, 1),
)
STEPS = st.one_of(SIMPLE, SAVE)
REPEAT = record(kind="use", ability="Blow", times=one_of(2, 2, 3))


def effects(name, modifiers, *events):
    trigger = record(on=one_of(*events), once_a_round=maybe, steps=some(SIMPLE, 1, 1))
    return some(
        record(name=name, uses=one_of(None, 1), modifiers=some(modifiers, 2), triggers=some(trigger, 1)), 1
    )


@st.composite
def fights(draw, system, shape):
    blow = {"name": "Blow", "damage_type": draw(TYPES), **draw(ATTACKS[system])}
    if shape == "blow":
        blow |= draw(record(on_hit=some(record(kind="damage", dice=DICE, type=TYPES), 3)))
    elif shape == "riders":
        blow |= draw(record(on_hit=some(STEPS, 2), on_critical=some(SIMPLE, 1), on_miss=some(DAMAGE, 1)))
    steps = (
        some(STEPS, 3, 1)
        if shape == "steps"
        else st.tuples(some(SIMPLE, 1), REPEAT).map(lambda p: [*p[0], p[1]])
    )
    action = {"kind": "action", "name": "Feat", "steps": draw(steps)}
    option = draw(record(name="More", most=2, modifiers=some(BOOSTS, 1), steps=some(DAMAGE, 1)))
    table, body = Table(system), {"locations": BODY} if system == "mrq" and draw(maybe) else {}
    ours = draw(effects("Edge", BOOSTS, "hits", "misses", "kills", "is_damaged"))
    theirs = draw(effects("Ward", WARDS, "is_hit", "is_damaged", "defends"))
    table.add(
        "A", 6, side="party", stats=USERS[system], attacks=[blow, action], options=[option], conditions=ours
    )
    table.add("B", draw(one_of(3, 5, 9)), max_hp=9, stats=TARGETS[system], conditions=theirs, **body)
    ticked = {(table["A"].id, "More"): draw(one_of(0, 1, 2))}
    using = "Blow" if shape in ("blow", "riders") else "Feat"
    return table.encounter, table.plan("A", "B", using=using, ticked=ticked)


def agree(data, system, shape, *, most, runs):
    encounter, plan = data.draw(fights(system, shape))
    offered = [each.key for bout in plans.bouts(encounter, plan) for each in bout.attack.reactions(bout)]
    reaction = data.draw(one_of(*offered or ("none", None)))
    try:
        expected = brute_force(encounter, plan, reaction, most, runs)
    except TooMany:
        assume(False)
    found = by_reaction(question_for(encounter, plan, {"reaction": reaction} if reaction else {}))
    (odds,) = [each for offer, each in found.items() if offer is None or offer.key == reaction]
    assume(not odds.samples)
    assert as_facts(odds) == expected


@pytest.mark.parametrize("shape", ["blow", "riders", "steps", "repeats"])
@settings(max_examples=12)
@given(data=st.data())
def test_the_odds_equal_a_count_over_every_face_of_the_damage_and_grade_of_the_checks(system, shape, data):
    agree(data, system, shape, most=700, runs=True)


@pytest.mark.parametrize("shape", ["riders", "steps"])
@settings(max_examples=5)
@given(data=st.data())
def test_the_odds_equal_a_count_over_every_face(system, shape, data):
    agree(data, system, shape, most=1000, runs=False)


@settings(max_examples=6)
@given(data=st.data(), shape=one_of("riders", "steps", "repeats"))
def test_a_forecast_of_them_ends_and_is_the_same_for_a_seed(system, data, shape):
    encounter, plan = data.draw(fights(system, shape))
    foe = replace(encounter[plan.targets[0]], abilities=plan.user.abilities, options=plan.user.options)
    encounter = replace(encounter, combatants=(plan.user, foe))
    (one,), (other,) = (forecast(encounter, 2, 5) for _ in range(2))
    assert one == other and one.wins.total() == 2
