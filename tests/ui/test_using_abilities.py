"""Abilities, options and overrules in the attack dialog. The plain hit, 60 and then 9, deals 16."""

import re
from random import Random

import pytest
from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QPushButton

from tests.abilities.scene import action, damage, effect, fight, gives, stat, trigger
from tests.table import Table, abc
from tests.ui.gm import settle
from tracker.model import roster
from tracker.rules import points

RAGE = action(
    "Rage",
    {"kind": "temporary", "dice": "20"},
    gives("Raging", {"on": "damage", "amount": 4, "using": "melee"}, lasts="fight"),
    targets="self",
    limit=3,
    costs=[{"points": "AP", "amount": 1}],
    description="It sees red.",
)
BLESS = action("Bless", gives("Blessed", stat("melee", 10)), targets="ally")
MEND = action("Mend", {"kind": "heal", "dice": "2d4"}, targets="ally")
PRONE_UNLESS = {"kind": "save", "skill": "Athletics", "on_failure": [gives("Prone")]}
GALE = {"kind": "spell", "name": "Gale", "targets": "area", "damage": "2d6", "on_hit": [PRONE_UNLESS]}
FLURRY = action("Flurry", {"kind": "use", "ability": "Sword", "times": 3})
GRIT = {"counters": [{"name": "Grit", "maximum": 6}]}
NO_REACTIONS = {"traits": [effect("Slow", stat("RP", 0, limit=0))]}


def option(name, *modifiers, cost=2, **fields):
    return {
        "name": name,
        "modifiers": list(modifiers),
        "costs": [{"points": "Grit", "amount": cost}],
        **fields,
    }


HEAVY = option("Heavy Blow", {"on": "weapon_dice", "amount": 1})


def opened(gm, *abilities, options=(), t=None, **rest):
    gm.sit_at(fight(*abilities, h={**GRIT, "options": list(options)}, t=t, **rest)).press("A")
    return gm.window.playing.attack_dialog


def left(gm, name, what):
    return points.left(gm.encounter.game, gm[name], what)


def rows(dialog):
    return [row.label.text() for row in dialog.questions.rows]


def fields(gm):
    found = (*gm.front.findChildren(QComboBox), *gm.front.findChildren(QLineEdit))
    return {each.accessibleName() for each in found if each.isVisible()}


def results(gm):
    combo = gm.find("Result to overrule")
    return [combo.itemText(row) for row in range(combo.count())]


def test_rage_is_three_keys_and_shows_nothing_of_an_attack(gm):
    sword = {"kind": "melee", "name": "Axe", "weapon_die": "d8"}
    dialog = opened(gm, sword, RAGE)
    gm.press("Alt+2")
    assert dialog.windowTitle() == "H uses Rage" and dialog.apply.text().startswith("Use Rage")
    assert fields(gm) == {"Attacker", "Attack", "Overruled amount"}
    assert "Costs 1 AP (5 left), 1 use (3 left)." in gm.words and "It sees red." in gm.words
    gm.press("Return")
    assert (gm.keys_pressed, left(gm, "H", "AP"), left(gm, "H", "Rage"), gm["H"].temp_hp) == (3, 4, 2, 20)
    gm.type("a60\n9\n\n")
    assert gm["T"].hp == 80


def test_changing_the_ability_picks_a_fitting_target(gm):
    dialog = opened(gm, RAGE, BLESS, GALE, others="Ally")
    ids = {name: (gm[name].id,) for name in ("H", "T", "Ally")}
    for key, name in [("Alt+4", "T"), ("Alt+2", "Ally"), ("Alt+1", "H"), ("Alt+3", "T"), ("Alt+2", "Ally")]:
        gm.press(key)
        assert dialog.plan().targets == ids[name], key


def test_an_ability_for_an_ally_opens_on_one_every_time(gm):
    opened(gm, BLESS, others="Ally")
    for _ in range(2):
        assert fields(gm) == {"Attacker", "Attack", "Target"}
        gm.press("Return")
        gm.click_row("T")
        gm.press("A")
    assert gm.log.count("H blesses Ally") == 2 and gm.conditions("T") == []


def test_a_spell_that_nobody_can_react_to_asks_nothing_of_a_defence(gm):
    opened(gm, GALE)
    assert fields(gm) & {"Attack modifier", "Defence modifier", "React with"} == {"Attack modifier"}


def test_a_spell_for_an_ally_has_no_defence_and_is_not_ruled_a_hit(gm):
    opened(gm, {**BLESS, "kind": "spell", "steps": [], "on_hit": BLESS["steps"]}, others="Ally")
    assert not fields(gm) & {"Defence modifier", "React with", "Overruled amount"}
    gm.choose("Outcome", "It fails")
    gm.press("Ctrl+Return")
    assert "H fails" in gm.log and "miss" not in gm.log and gm.conditions("Ally") == []


def test_an_area_is_ticked_by_keyboard_and_each_save_is_rolled_or_ruled(gm):
    dialog = opened(gm, GALE, t={"stats": {"athletics": 50}}, others="Ulf Vey")
    gm.type("u v 60\n7\n10\n")
    assert rows(dialog) == [
        *("Spellcasting: 1d100", "Damage: 2d6+7"),
        *("T · Athletics: 1d100", "Ulf · Athletics: 1d100", "Vey · Athletics: 1d100"),
    ]
    assert gm.find("Result to overrule").currentText() == "Gale on Ulf: Athletics"
    gm.choose("Outcome", "Success")
    gm.type("\n90\n\n")
    assert [(gm[name].hp, gm.conditions(name)) for name in ("T", "Ulf", "Vey")] == [
        *((86, []), (86, []), (86, ["Prone"]))
    ]


def test_all_enemies_are_one_key(gm):
    dialog = opened(gm, GALE, others="Ally Ulf")
    gm.press("Alt+E")
    assert dialog.plan().targets == (gm["T"].id, gm["Ulf"].id)


def test_any_targets_attack_is_overruled_before_the_dice(gm):
    opened(gm, {**GALE, "on_hit": []}, others="Ulf")
    gm.press("Alt+E")
    gm.choose("Result to overrule", "Gale on Ulf")
    gm.choose("Outcome", "Miss")
    gm.type("\n60\n7\n\n")
    assert [gm[name].hp for name in ("T", "Ulf")] == [86, 100]


def test_an_option_changes_the_dice_and_the_odds_and_is_paid_for(gm, qtbot):
    dialog = opened(gm, options=[HEAVY])
    assert "2 Grit (6 left)" in gm.words
    qtbot.waitUntil(lambda: bool(dialog.odds.found))
    plain = [each.text() for each in dialog.odds.findChildren(QLabel)]
    gm.press("Ctrl+1")
    qtbot.waitUntil(lambda: bool(dialog.odds.found))
    assert [each.text() for each in dialog.odds.findChildren(QLabel)] != plain
    gm.type("60\n20")
    assert rows(dialog)[-1] == "Damage: 3d8+7"
    gm.press("Ctrl+Return")
    assert (gm["T"].hp, left(gm, "H", "Grit")) == (73, 4)
    gm.press("A")
    assert not gm.find("Heavy Blow").isChecked()
    gm.press("Ctrl+1")
    gm.type("90\n\n")
    assert (gm["T"].hp, left(gm, "H", "Grit")) == (73, 2)


def test_an_option_is_counted_up_to_its_most(gm):
    opened(gm, options=[option("Surge", {"on": "damage", "amount": 5}, cost=1, most=3)])
    gm.type("60\n9")
    for dealt in (21, 26, 31, 16, 21):
        gm.press("Ctrl+1")
        assert f"T for {dealt}:" in gm.words
    gm.choose("Times: Surge", "×3")
    gm.press("Ctrl+Return")
    assert (gm["T"].hp, left(gm, "H", "Grit")) == (69, 3)


def test_a_die_added_after_the_roll_joins_those_on_the_table(gm):
    opened(gm, options=[{**HEAVY, "after_roll": True}])
    assert "after the roll" in gm.words
    gm.type("60\n16")
    gm.press("Ctrl+1")
    assert "16 was for 2d8" in gm.words
    gm.press("Ctrl+1")
    assert "T for 23:" in gm.words
    gm.press("Ctrl+1", "Ctrl+Return")
    assert 16 + 1 + 7 <= 100 - gm["T"].hp <= 16 + 8 + 7


@pytest.mark.parametrize("typed", ["9", "2 1 3 4"])
def test_dice_that_drop_some_take_the_kept_sum_or_every_face(gm, typed):
    opened(gm, action("Blast", damage("4d6dl1")))
    gm.type(f"{typed}\n\n")
    assert gm["T"].hp == 91


@pytest.mark.parametrize(("ticks", "typed"), [(1, "20"), (0, "=16")])
def test_dice_that_no_longer_fit_are_not_rolled_over(gm, ticks, typed):
    dialog = opened(gm, options=[HEAVY])
    gm.press(*["Ctrl+1"] * ticks)
    gm.type(f"60\n{typed}")
    gm.press("Ctrl+1", "Ctrl+Return")
    assert gm.front is dialog and f"{typed} was for {2 + ticks}d8" in gm.words
    gm.type("9\n\n")
    assert gm["T"].hp == 84


@pytest.mark.parametrize("how", ["key", "click"])
def test_after_a_tick_what_is_typed_goes_to_the_roll_that_changed(gm, how):
    opened(gm, options=[HEAVY], t={"traits": [trigger("Thorns", "is_hit", damage("1d6"))]})
    gm.type("60\n9\n")
    gm.press("Ctrl+1") if how == "key" else gm.click("Heavy Blow")
    gm.type("20\n4\n\n")
    assert (gm["T"].hp, gm["H"].hp) == (73, 96) and "overruled" not in gm.log


def test_a_roll_that_a_wound_calls_for_can_be_rubbed_out_and_typed(gm):
    table = abc("qod", "AB", hp=20, attacks=[{"kind": "magic", "name": "Bolt", "damage": "20"}], side="party")
    gm.sit_at(table).type("a19")
    row = gm.front.questions.rows[-1]
    assert row.question.key.path is None and row.field.text()
    row.field.setFocus()
    gm.press("Ctrl+A", "Backspace")
    assert row.field.text() == ""
    gm.type("20\n\n")
    assert "B passes an Injury Check" in gm.log


def test_an_options_die_stays_its_own_when_another_is_ticked(gm):
    fire, cold = (option(kind, {"on": "damage", "name": kind, "dice": "1d6"}) for kind in ("Fire", "Cold"))
    dialog = opened(gm, options=[fire, cold])
    gm.press("Ctrl+2")
    gm.type("60\n9\n6")
    gm.press("Ctrl+1")
    assert (rows(dialog)[-1], dialog.questions.rows[-1].field.text()) == ("Fire: 1d6", "")
    gm.type("1")
    assert [row.field.text() for row in dialog.questions.rows[-2:]] == ["1", "6"]


def test_an_options_save_stays_its_own_when_another_is_ticked(gm):
    daze = {**PRONE_UNLESS, "on_failure": [gives("Winded")]}
    opened(
        gm,
        options=[option("Wind", steps=[daze]), option("Trip", steps=[PRONE_UNLESS])],
        t={"stats": {"athletics": 50}, **NO_REACTIONS},
    )
    gm.press("Ctrl+2")
    gm.type("60\n9\n90")
    gm.press("Ctrl+1")
    gm.type("10\n\n")
    assert gm.conditions("T") == ["Prone"]


def test_a_finished_total_says_that_a_later_tick_does_not_change_it(gm):
    opened(gm, options=[option("Surge", {"on": "damage", "amount": 5})])
    gm.type("60\n=16")
    gm.press("Ctrl+1")
    assert "=16 stands as typed: retype it if Surge changes it" in gm.words
    gm.press("Backspace", "Backspace")
    gm.type("21")
    assert "stands as typed" not in gm.words and "T for 21:" in gm.words


def test_the_defender_ticks_and_pays_for_its_own_option(gm):
    opened(gm, t={**GRIT, "options": [option("Brace", stat("armor", 3), on="defense")]}, others="Ulf")
    gm.click("T: Brace")
    gm.choose("Target", "Ulf")
    with pytest.raises(LookupError):
        gm.find("T: Brace")
    gm.choose("Target", "T")
    gm.type("\n60\n9\n\n")
    assert (gm["T"].hp, left(gm, "T", "Grit"), left(gm, "H", "Grit")) == (87, 4, 6)


def test_each_repeat_has_its_dice_its_target_and_its_overrule_in_one_step(gm):
    dialog = opened(gm, FLURRY, others="Ulf")
    before = gm.encounter
    gm.type("60\n9\n60\n10")
    gm.choose("Sword 2 of 3 on", "Ulf")
    assert "Sword 2 of 3 on Ulf · Damage: 2d8+7" in rows(dialog)
    assert results(gm) == ["Sword 1 of 3 on T", "Sword 2 of 3 on Ulf", "Sword 3 of 3 on T"]
    gm.choose("Outcome", "Hit")
    gm.fill("Overruled amount", "5")
    assert dialog.outcome.text() == "T: 100 → 79; Ulf: 100 → 83"
    gm.press("Ctrl+Return")
    assert [gm[name].hp for name in ("T", "Ulf")] == [79, 83]
    gm.press("Ctrl+Z")
    assert gm.encounter == before


def test_an_option_is_offered_for_the_attacks_that_an_ability_makes(gm):
    opened(gm, FLURRY, options=[option("Surge", {"on": "damage", "amount": 5}, cost=1)])
    gm.press("Ctrl+1")
    gm.type("60\n9\n60\n9\n90\n\n")
    assert (gm["T"].hp, left(gm, "H", "Grit")) == (58, 3)


@pytest.mark.parametrize(("overruled", "hp"), [("", 96), ("1", 99)])
def test_a_trigger_that_a_hit_sets_off_takes_real_dice_or_an_overrule(gm, overruled, hp):
    dialog = opened(gm, t={"traits": [trigger("Thorns", "is_hit", damage("1d6"))]})
    gm.type("60\n9\n4")
    assert rows(dialog)[-1] == "T's Thorns on H · Damage: 1d6"
    assert results(gm) == ["Sword on T", "T's Thorns on H: Damage"]
    gm.fill("Overruled amount", overruled)
    gm.press("Ctrl+Return")
    assert (gm["H"].hp, gm["T"].hp) == (hp, 84)


def test_healing_is_overruled_and_a_wrong_amount_is_not_applied(gm):
    table = fight(MEND, others="Ally")
    table.type("Ally -30")
    gm.sit_at(table).press("A")
    assert "Outcome" not in fields(gm)
    gm.fill("Overruled amount", "1x")
    gm.press("Ctrl+Return")
    assert "⚠ Overruled amount" in gm.words and gm["Ally"].hp == 70
    gm.press("Backspace")
    gm.type("2\n\n")
    assert gm["Ally"].hp == 82


def applied_as_previewed(gm):
    dialog, before = gm.front, len(gm.encounter.log)
    promised, result = (
        dialog.working.toPlainText().splitlines(),
        f"{dialog.outcome.text()} {dialog.besides.text()}",
    )
    gm.press("Ctrl+Return")
    logged = [line for each in gm.encounter.log.since(before) for line in (*each.working, f"{each.text}.")]
    assert promised == logged[: len(promised)]
    assert set(re.findall(r"\w+", " ".join(logged[len(promised) :]))) <= set(re.findall(r"\w+", result))
    return "\n".join(logged)


def test_the_preview_does_not_promise_to_heal_the_dead(gm):
    table = fight(MEND, others="Ally")
    table.type("Ally -30")
    table.do(roster.edit, table["Ally"].id, dead=True)
    gm.sit_at(table).click_row("Ally")
    gm.type("a5")
    assert "healing does nothing" in gm.words and "→" not in gm.words
    applied_as_previewed(gm)
    assert gm["Ally"].hp == 70


@pytest.mark.parametrize(("hp", "bleeds"), [(16, False), (100, True)])
def test_the_preview_does_not_promise_a_bleed_to_one_who_drops(gm, hp, bleeds):
    saw = {"kind": "melee", "name": "Saw", "weapon_die": "d8", "on_hit": [gives("bleed", persistent="2")]}
    opened(gm, saw, t={"hp": hp})
    gm.type("60\n9")
    assert ("bleed" in applied_as_previewed(gm)) == bleeds == gm["T"].has("bleed")


@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_pressed_apply_does_what_the_preview_says(gm, seed):
    trip = option("Trip", steps=[PRONE_UNLESS, damage("1d4", "fire")], after_roll=True, most=2)
    traits = [
        trigger("Thorns", "is_hit", damage("1d6")),
        trigger("Spite", "is_hit", PRONE_UNLESS, optional=True),
    ]
    t = {
        **GRIT,
        "traits": traits,
        "stats": {"melee": 50},
        "options": [option("Brace", stat("armor", 3), on="defense")],
    }
    dialog = opened(gm, FLURRY, GALE, MEND, RAGE, options=[HEAVY, trip], t=t, others="Ally Ulf")
    keys = [
        *(f"Alt+{n}" for n in "12345EIN"),
        *(f"Ctrl+{n}" for n in "123"),
        *"1379",
        "Tab",
        "Down",
        "Backspace",
    ]
    random, applied = Random(seed), 0
    for _ in range(60):
        if gm.front is not dialog:
            gm.press("A")
        gm.press(random.choice(keys))
        if not isinstance(dialog.focusWidget(), QPushButton):
            gm.press("Return")
        if (
            not dialog.apply.text().startswith("Roll")
            and not dialog.overrules.fault
            and dialog.circumstances.is_sound()
        ):
            applied_as_previewed(gm)
            applied += 1
    assert applied


def test_tab_goes_from_the_targets_through_the_options_and_dice_to_the_button(gm):
    dialog = opened(gm, GALE, options=[option("Surge", {"on": "damage", "amount": 5}, most=3)])
    stops = []
    while dialog.focusWidget() is not dialog.apply and len(stops) < 40:
        gm.press("Tab")
        stops.append(dialog.focusWidget())
    wanted = [
        gm.find(name) for name in ("Surge", "Times: Surge", "Attack modifier", "Spellcasting", "Outcome")
    ]
    assert [each for each in stops if each in wanted] == wanted and stops[-1] is dialog.apply


def test_adjusting_knows_the_users_own_points(gm):
    dialog = opened(gm, {**MEND, "costs": [{"points": "Grit", "amount": 1}]})
    gm.press("Alt+J")
    assert gm.front is not dialog and "Grit" in gm.words and "Nobody here has" not in gm.words


def test_the_working_names_what_changed_a_number(gm):
    dialog = opened(
        gm,
        options=[option("Surge", {"on": "damage", "amount": 5})],
        t={"traits": [effect("Ward", stat("armor", 2))]},
    )
    gm.press("Ctrl+1")
    gm.type("60\n9")
    assert all(word in dialog.working.toPlainText() for word in ("+5 damage (Surge)", "Ward"))
    assert "for 19" in dialog.outcome.text()


def test_five_options_three_targets_and_a_table_fit_a_laptop(gm):
    table = Table("mrq", strike_rank="once")
    options = [option(f"Option {each}", {"on": "damage", "amount": 1}, most=2) for each in "ABCDE"]
    axe = {"kind": "melee", "name": "Axe", "skill": 60, "damage": "1d8", "description": "It is heavy."}
    table.add("Maren", side="party", initiative=30, attacks=[axe], options=options, **GRIT)
    table.add("Troll", count=3, initiative=5, stats={"parry": 50})
    table.start()
    gm.sit_at(table).press("Down", "Shift+Down", "Shift+Down", "A")
    gm.type("30\n30\n7\n30\n30\n30\n30\n")
    settle()
    dialog = gm.front
    assert len(dialog.plan().targets) == 3 and gm.window.size().toTuple() == (1280, 720)
    assert not dialog.focusWidget().visibleRegion().isEmpty() and not dialog.apply.visibleRegion().isEmpty()
    gm.press("Alt+P")
    assert not dialog.odds.table.visibleRegion().isEmpty()
    dialog.area.verticalScrollBar().setValue(0)
    assert not any(gm.find(f"Option {each}").visibleRegion().isEmpty() for each in "ABCDE")
