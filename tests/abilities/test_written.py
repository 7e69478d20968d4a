"""The rarer parts of the vocabulary, each written as text and played."""

import pytest

from tests.games.ettes.cast import HIT, T_HITS, fight
from tests.written import Written
from tracker.errors import Refusal

SWORD = f"h uses sword on t with {HIT}"
OTHER = "U\nHitpoints 50. Armour 1."


@pytest.mark.parametrize(
    ("h", "t", "dealt"),
    [
        ("", "Effect Exposed: +4 damage taken", 20),
        ("Trait Flame: +2 fire damage", "Effect Exposed: +4 damage taken", 22),
        ("", "Effect Dry: +4 fire damage taken", 16),
        ("Trait Flame: +2 fire damage", "Effect Dry: +4 fire damage taken", 22),
        ("Effect Numb: its damage is halved", "Armour 1.", 7),
        ("Effect Mighty: its damage is 150%", "", 24),
        ("Effect Keen 3: +2 damage per value", "", 22),
        ("Trait Bully: +2 damage against a target with any condition", "", 16),
        ("Trait Bully: +2 damage against a target with any condition", "Effects: Slowed", 18),
        ("Trait Bully: +2 damage against a target without Slowed", "Effects: Slowed", 16),
        ("Trait Bully: +2 damage unless Slowed", "", 18),
        ("Effect Sharp: +2 success levels on its attacks", "", 18),
        ("Effect Jinxed: -1 success level on its rolls", "", 0),
        ("Effect Doomed: an automatic failure on its attacks", "", 0),
        ("Effects: Blind\nTrait Echoes: ignores Blind", "", 16),
    ],
)
def test_what_changes_a_plain_hit(h, t, dealt):
    assert fight(h, t).lost(SWORD).get("T", 0) == dealt


def test_against_a_target_at_half_hitpoints():
    table = fight("Trait Finisher: +5 damage against a target at half hitpoints or less")
    table.enter("t -34")
    assert [table.lost(SWORD)["T"] for _ in range(2)] == [16, 21]


def test_an_effect_that_adds_up():
    table = fight(
        "Trait Tally: on a hit, Roused (+2 damage per value) until the fight ends adding up to itself"
    )
    assert [table.lost(SWORD)["T"] for _ in range(3)] == [16, 18, 20]


def test_an_option_raises_the_value_and_rounds_of_what_is_given():
    table = fight(
        "Action Ward: self; Warded 1 (+1 Armour per value) for 2 rounds\n"
        "Option Stronger: only with Ward, up to 3 times; +1 to the value of its effects, +1 round of duration"
    )
    table.enter("h uses ward with stronger x2")
    assert [(each.value, each.rounds) for each in table["H"].effects] == [(3, 4)]
    assert table.lost(f"t uses club with {T_HITS}, reaction=none") == {"H": 6}


def test_a_cost_changes_for_as_many_uses_as_it_lasts():
    table = fight("Effect Quick: -1 AP cost with weapon; for 1 use")
    table.enter("h uses move", SWORD, SWORD)
    assert table.left("H", "AP") == 1


def test_a_defences_cost_changes():
    table = fight("Trait Nimble: -1 RP cost with dodge")
    table.enter(f"t uses club with {T_HITS}, dodge=20", f"t uses club with {T_HITS}, parry=20")
    assert table.left("H", "RP") == 1


def test_an_option_may_be_limited():
    table = fight("Option Sneak: once per round; +3 damage")
    table.enter(f"{SWORD}, sneak")
    assert table.warnings(f"{SWORD}, sneak") == ["H does not have enough uses of Sneak."]
    table.to_turn_of("H")
    assert table.warnings(f"{SWORD}, sneak") == []


def test_an_option_forbids_one_defence():
    table = fight("Option Seek: allows no dodge")
    with pytest.raises(Refusal, match="dodge"):
        table.enter("h uses sword with seek, attack=60, dodge=6")
    assert table.lost("h uses sword with seek, attack=60, parry=6") == {}


@pytest.mark.parametrize(("whom", "lost"), [("", {"U": 7}), (", other=v", {"V": 8})])
def test_a_step_falls_on_someone_else(whom, lost):
    table = fight(
        "Option Cleave: half the amount as weapon damage to someone else", "", OTHER, "V\nHitpoints 9."
    )
    assert table.lost(f"{SWORD}, cleave{whom}") == {"T": 16, **lost}


def test_ending_an_effect_offers_the_one_that_an_enemy_gave():
    table = fight(
        "Action Cleanse: self; ends an effect\nAction Brace: self; Braced until the fight ends",
        "Action Trip: Prone",
    )
    table.enter("t uses trip", "h uses brace", "h uses cleanse")
    assert table.conditions("H") == ["Braced"]


@pytest.mark.parametrize("ending", ["h -raging", "next"])
def test_an_effect_acts_as_it_is_gained_and_lost(ending):
    raging = "Raging (when it gains this, 1 damage; when it loses this, Slowed)"
    table = fight(f"Action Rage: self; {raging} until this turn ends")
    assert table.lost("h uses rage") == {"H": 1}
    table.next() if ending == "next" else table.enter(ending)
    assert table.conditions("H") == ["Slowed"]


def test_a_critical_is_felt_by_its_target_and_by_allies():
    ally = "A (party)\nHitpoints 9.\nPoints Zeal: 5, starts at 0\n"
    ally += "Trait Cheer: when an ally hits critically, gains 1 Zeal for itself"
    table = fight("", "Trait Spite: when it is hit critically, 3 damage", ally)
    assert (table.lost(SWORD), table.left("A", "Zeal")) == ({"T": 16}, 0)
    assert (table.lost(SWORD.replace("=60", "=2")), table.left("A", "Zeal")) == ({"H": 3, "T": 36}, 1)


@pytest.mark.parametrize(
    ("defence", "lost"), [("parry=20", {"T": 2}), ("dodge=20", {}), ("parry=90", {"H": 9})]
)
def test_a_trigger_for_stopping_an_attack_with_one_defence(defence, lost):
    table = fight("Trait Bind: when it stops an attack with parry, 2 damage")
    assert table.lost(f"t uses club with {T_HITS}, {defence}") == lost


@pytest.mark.parametrize(("action", "resisted"), [("daze", True), ("trip", False)])
def test_advantage_to_resist_one_effect(action, resisted):
    table = fight(
        "Action Daze: Endurance or Stunned\nAction Trip: Endurance or Prone",
        "Trait Rune: Advantage on saves to resist Stunned",
    )
    table.enter(f"h uses {action} with save=90, save again=10")
    assert (not table["T"].effects) == resisted


def test_an_attack_as_an_ally_drops_is_on_an_enemy():
    ally = "A (party)\nHitpoints 9."
    table = fight("Trait Avenge: when an ally drops, attacks", "", ally)
    assert "H misses T" in (said := table.enter("a -9")) or "hits T" in said or "stopped by T" in said


def test_one_who_cannot_act_is_passed_over_while_its_timers_and_damage_run():
    table = fight("", "Effect Frozen: cannot act; for 2 rounds\nEffect persistent 3 poison: with no check")
    assert "T cannot act (Frozen)." in table.warnings("t uses move")
    table.next()
    assert (table.active, table.encounter.round, table["T"].hp) == ("H", 2, 97)
    table.next(2)
    assert (table.active, table.encounter.round) == ("T", 3)


def test_the_turn_stays_with_one_who_cannot_act_if_nobody_can():
    table = Written("ettes", *(f"{name}\nHitpoints 5.\nEffect Frozen: cannot act" for name in "AB"))
    table.next()
    assert (table.active, table.encounter.round) == ("B", 1)


@pytest.mark.parametrize(("hurt", "dealt"), [(50, 16), (51, 20)])
def test_below_half_hitpoints(hurt, dealt):
    table = fight("Trait Last Stand: +4 damage below half hitpoints")
    table.enter(f"h -{hurt}")
    assert table.lost(SWORD) == {"T": dealt}


def test_effects_take_no_armour_below_none():
    assert fight("", "Armour 1.\nEffect Corroded: -3 Armour").lost(SWORD) == {"T": 16}


def test_the_type_of_damage_changes():
    assert fight("Effect Rime: its damage is ice", "Trait Fur: resists 5 ice").lost(SWORD) == {"T": 11}


def test_a_dearer_defence_is_not_suggested_to_one_who_cannot_pay():
    table = fight("Option Tricky: +1 to the cost of dodge against it")
    table.enter("h uses bow with tricky, attack=50, dodge=90")
    assert table.left("T", "RP") == 0
    table.enter("t rp +1")
    assert table.lost("h uses bow with tricky, attack=50, damage=9, reaction=6") == {"T": 15}
    assert table.warnings("h uses bow with tricky, dodge=6")[-1] == "T does not have enough reaction points."


def test_a_reflected_spell_falls_whole_on_its_caster():
    table = fight("Spell Sear: 1d6; Prone", "Option Mirror: on its defence, once per day; reflects attacks")
    assert table.lost("h uses sear with mirror, attack=60, damage=3") == {"H": 10}
    assert (table.conditions("H"), table.conditions("T"), table.left("T", "Mirror")) == (["Prone"], [], 0)


def test_one_who_must_attack_the_giver():
    table = fight("", "", "U\nHitpoints 50.\nAction Taunt: Taunted (must attack the giver) for 1 round")
    table.enter("u uses taunt on h")
    assert table.warnings(SWORD) == ["H must attack U."]
    assert table.lost(f"h uses sword with {HIT}") == {"U": 16}


def test_a_criticals_effect_takes_the_place_of_the_hits():
    table = fight(
        "Spell Crush: persistent 4 bleed for 2 rounds; on a critical, persistent 4 bleed for 4 rounds"
    )
    table.enter("h uses crush with attack=3")
    assert [each.rounds for each in table["T"].effects] == [4]


def test_one_who_sustains_two_lets_the_oldest_go():
    spells = [f"Action {name}: sustained; gives {name}ed" for name in ("Hex", "Mark", "Doom")]
    table, seen = fight("\n".join([*spells, "Trait Threads: sustains 1 more"])), []
    for line in ("h uses hex", "h uses mark", "h uses doom", "t -marked", "h uses hex", "h -sustaining"):
        table.enter(line)
        seen.append(" ".join(table.conditions("T")))
    assert seen == ["Hexed", "Hexed Marked", "Marked Doomed", "Doomed", "Doomed Hexed", ""]


def test_what_is_not_sustained_outlasts_the_rest():
    table = fight("Action Curse: sustained; gives Cursed, Prone not sustained")
    table.enter("h uses curse", "h -sustaining")
    assert table.conditions("T") == ["Prone"]


@pytest.mark.parametrize(("check", "prone"), [(70, True), (71, False)])
def test_an_effects_giver_opposes_its_bearer(check, prone):
    vines = "Vines (when it uses an ability with Move, Athletics vs Spellcasting or Prone)"
    table = fight(f"Action Snare: {vines} for 2 rounds")
    table.enter("h uses snare", f"t uses move with check={check}, save=90")
    assert table["T"].has("Prone") == prone


@pytest.mark.parametrize(("ability", "lost"), [("jab", {"T": 5}), ("prod", {})])
def test_a_modifier_on_saves_against_a_kind_of_ability(ability, lost):
    abilities = "Spell Jab: Unerring; Endurance or 5 damage\nAction Prod: Endurance or 5 damage"
    table = fight(abilities, "Effect Unlucky: Disadvantage on its checks with spell")
    assert table.lost(f"h uses {ability} with save=10, save again=90") == lost


def test_a_saves_success_may_be_in_brackets():
    table = fight("Action Hex: Endurance or Blind else (Prone, 2 damage)")
    assert (table.lost("h uses hex with save=10"), table.conditions("T")) == ({"T": 2}, ["Prone"])


def test_one_who_sustains_two_may_sustain_the_same_twice():
    table = fight("Action Sap: sustained; gives Sapped\nTrait Threads: sustains 1 more", "", OTHER)
    table.enter("h uses sap on t", "h uses sap on u")
    assert (table.conditions("T"), table.conditions("U")) == (["Sapped"], ["Sapped"])


def test_an_attack_is_a_use_of_having_to_attack():
    table = fight("", "Action Taunt: Taunted (must attack the giver) for 1 use")
    table.enter("t uses taunt", SWORD)
    assert table.conditions("H") == []


@pytest.mark.parametrize("limit", ["against the giver", "with Snare"])
def test_a_triggers_save_meets_modifiers_that_hold_against_its_effect(limit):
    snare = f"Snare (Disadvantage on its checks {limit}; when it uses an ability, Endurance or Prone)"
    table = fight(f"Action Snare: {snare} for 2 rounds")
    table.enter("h uses snare", "t uses move with save=10, save again=90")
    assert table["T"].has("Prone")
