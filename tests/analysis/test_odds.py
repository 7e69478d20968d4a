from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from tests.table import Table
from tracker.analysis.odds import OddsOf
from tracker.dice.distribution import TooLarge
from tracker.dice.rolling import from_faces
from tracker.model import plans
from tracker.rules.hitpoints import damaged
from tracker.rules.referee import Referee
from tracker.rules.resolution import resolve


class Lacking(Exception):
    pass


class Faces(Referee):
    """Knows nothing of grades or sums: it reads out the faces that it is given."""

    def __init__(self, thrown, reaction):
        self.thrown, self.reaction = list(thrown), reaction

    def roll(self, name, label, dice, by, bonus=0):
        if dice.terms and not self.thrown:
            raise Lacking(dice)
        return from_faces(dice, self.thrown.pop(0) if dice.terms else (), bonus)

    def choose(self, name, label, offers, suggested):
        return next((offer for offer in offers if offer.key == self.reaction), suggested)


def every_throw(game, bout, reaction, thrown=(), out_of=1):
    try:
        yield resolve(game, bout, Faces(thrown, reaction)), out_of
    except Lacking as lacking:
        throws = list(product(*(range(1, abs(sides) + 1) for sides in lacking.args[0].signed_sides)))
        for faces in throws:
            yield from every_throw(game, bout, reaction, (*thrown, faces), out_of * len(throws))


def brute_force(game, bout, reaction):
    counts = Counter(
        (strike.verdict.outcome, strike.verdict.critical, strike.amount or 0, strike.location, out_of)
        for strike, out_of in every_throw(game, bout, reaction)
    )
    outcomes, damage, critical, drop = Counter(), Counter(), 0, 0
    for (outcome, is_critical, amount, location, out_of), count in counts.items():
        chance = Fraction(count, out_of)
        outcomes[outcome] += chance
        damage[amount] += chance
        critical += chance * is_critical
        after = damaged(bout.defender.combatant, amount, location)
        # In RuneQuest a serious wound calls for Resilience, which at 0% succeeds only on 01-05.
        faints = Fraction(95, 100) * any(place.vital and place.hp < 0 for place in after.locations)
        drop += chance * (1 if game.is_down(after) else faints)
    return dict(outcomes), critical, dict(damage), drop


def bout_of(system, attack, attacker=None, defender=None, choices=None, **options):
    table = Table(system, **options)
    table.add("A", stats=attacker or {}, side="party")
    table.add("B", **{"hp": 6, **(defender or {})})
    return table.game, plans.bouts(table.encounter, table.plan("A", "B", using=attack, choices=choices))[0]


SWORD = {
    **{"kind": "weapon", "bonus": 3, "weapon_die": "1d3", "weapon_dice": 2, "damage_bonus": 1, "arn": 1},
    **{"crit_chance": 15, "crit_damage": "1d2", "damage_type": "slashing"},
}
MAIL = {
    "stats": {
        "glance_ac": 13,
        "hit_ac": 17,
        "defenses": {"Reflex": 14},
        "resistance": {"fire": 50},
        "reduction": {"all": 1},
    }
}
FLAME = {"kind": "magic", "damage": "2d4", "damage_bonus": 1, "miss_percent": 50, "damage_type": "fire"}
FENCER = {"tier": "expert", "melee": 62, "ranged": 110, "spellcasting": 31, "critical_range": 8}
GUARD = {"hp": 12, "stats": {"melee": 62, "agility": 41, "endurance": 70, "shield": True, "armor": 2}}
AXE = {"kind": "melee", "skill": 65, "damage": "1d3"}
THANE = {"hp": 3, "stats": {"dodge": 40, "parry": 55, "parry_ap": 1, "armor": 1}}
BODY = [{"name": "tail", "up_to": 7}, {"name": "head", "hp": 1, "max_hp": 1, "armor": 1, "vital": True}]
CASES = {
    "qod weapon": (bout_of("qod", SWORD, None, MAIL), "none"),
    "qod halved": (bout_of("qod", SWORD, None, MAIL, critical_on_glance="halved"), "none"),
    "qod advantage and tide": (
        bout_of("qod", SWORD, None, MAIL, {"advantage": 1}, tide=2, tide_side="foes"),
        "none",
    ),
    "qod extra": (
        bout_of("qod", {**SWORD, "crit_chance": 0, "extra": [{"damage": "1d4"}]}, None, MAIL),
        "none",
    ),
    "qod magic": (bout_of("qod", FLAME, None, MAIL), "none"),
    **{
        f"ettes {reaction}": (
            bout_of("ettes", {"kind": "melee", "weapon_die": "1d2"}, FENCER, GUARD),
            reaction,
        )
        for reaction in ("none", "dodge", "parry", "block", "riposte")
    },
    "ettes printings": (
        bout_of(
            "ettes",
            {"kind": "ranged", "weapon_die": "1d3"},
            FENCER,
            GUARD,
            tier_dice="1-2-3-4-5",
            level_bonus="2-4",
        ),
        "none",
    ),
    "ettes advantage": (
        bout_of("ettes", {"kind": "spell", "damage": "1d2"}, FENCER, GUARD, {"edge": "advantage"}),
        "",
    ),
    "ettes automatic against disadvantage": (
        bout_of(
            "ettes",
            {"kind": "melee", "weapon_die": "3"},
            FENCER,
            GUARD,
            {"automatic": "hard", "defense_edge": "disadvantage"},
        ),
        "parry",
    ),
    **{
        f"mrq {table} {reaction}": (
            bout_of("mrq", AXE, {"damage_modifier": "1"}, THANE, table=table),
            reaction,
        )
        for table in ("detailed", "simple", "simple-strict")
        for reaction in ("dodge", "parry")
    },
    "mrq locations": (bout_of("mrq", AXE, {"damage_modifier": "1d3-1d2"}, {"locations": BODY}), "none"),
    "mrq advantage": (
        bout_of("mrq", AXE, None, {**THANE, "conditions": [{"edge_against": "advantage"}]}),
        "none",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_odds_equal_a_count_over_every_face(case):
    (game, bout), reaction = CASES[case]
    odds = OddsOf(game, bout).against(reaction)
    possible = {outcome: chance for outcome, chance in odds.outcomes.items() if chance}
    assert (possible, odds.critical, odds.damage, odds.drop) == brute_force(game, bout, reaction)
    assert sum(odds.damage.values()) == 1


def test_odds_worked_out_on_paper():
    # With +3 against 13/17 and ArN 1: 1 to 9 miss, 10 to 12 glance, 13 to 20 hit.
    odds = OddsOf(*bout_of("qod", SWORD, None, MAIL)).against("none")
    assert odds.outcomes == {
        "miss": Fraction(9, 20),
        "glance": Fraction(3, 20),
        "hit": Fraction(8, 20),
        "avoided": 0,
    }
    assert odds.critical == Fraction(11, 20) * Fraction(15, 100)


def test_a_house_table_changes_the_odds():
    from tracker.games.mrq.tables import printed_tables

    game, bout = bout_of("mrq", AXE, None, THANE)
    parry, dodge = printed_tables("simple")
    hopeless = replace(dodge, cells=(("crit",) * 3,) * 3)
    odds = OddsOf(
        game, replace(bout, options=replace(bout.options, house_tables=(parry, hopeless)))
    ).by_reaction()
    assert {offer.key: each.critical for offer, each in odds.items()} == {
        "none": Fraction(6, 100),
        "dodge": 1,
        "parry": Fraction(27, 1000),  # A critical (6 in 100) that meets a failed parry (45 in 100).
    }


@pytest.mark.parametrize(
    "weapon", [{"weapon_die": "100d100"}, {"weapon_die": "1d1000", "crit_damage": "1d1000"}]
)
def test_dice_too_large_say_so(weapon):
    with pytest.raises(TooLarge, match="too large"):
        OddsOf(*bout_of("qod", {**SWORD, "weapon_dice": 1, **weapon})).against("none")
