"""Abilities and the library's effects, from the keyboard."""

from tests.abilities.scene import action, effect, fight, gives, stat
from tests.games.ettes import cast
from tests.notation.test_uses import FLOW, option
from tracker.notation.shorthand.menu_phrases import PHRASES, command_phrased
from tracker.rules.reading import ability_type
from tracker.rules.vocabulary import Effect
from tracker.schema.plain import from_plain
from tracker.storage.library_entry import entry_for
from tracker.ui.commands import COMMANDS


def keep(gm, plain, kind):
    gm.session.library.add([entry_for(gm.encounter.game, from_plain(plain, kind))])


def test_an_ability_is_completed_previewed_and_undone_in_one_step(gm):
    options = [option("Power Strike", {"on": "damage", "amount": 5})]
    gm.sit_at(fight(h={"options": options, "counters": FLOW})).press("Ctrl+K")
    for typed in ("h uses swo", "on t with pow"):
        gm.type(typed)
        gm.press("Tab")
    gm.type(", attack=60, none")
    assert "H uses Sword on T, with Power Strike" in gm.words and "To be rolled: Damage" in gm.words
    gm.type(", damage=19")
    assert "2 to 16, not 19" in gm.words
    gm.press("Backspace", "Backspace")
    gm.type("9")
    assert "H hits T for 21" in gm.words and gm["T"].hp == 100
    gm.press("Return")
    assert (gm["T"].hp, gm.list_has_keys) == (79, True)
    gm.command("undo")
    assert (gm["T"].hp, gm["H"].spent) == (100, {})


def test_a_warning_is_shown_before_enter(gm):
    gm.sit_at(fight()).press("Ctrl+K")
    gm.type("t uses move")
    assert "It is not T's turn." in gm.words


def test_the_partys_own_dice_are_asked_for_only_where_the_line_lacks_them(gm):
    gm.sit_at(fight()).session.change_settings(players_roll=True)
    gm.command("h uses sword with damage=9, reaction=none")
    gm.type("60\n")
    assert gm["T"].hp == 84


def test_the_librarys_effects_and_abilities_complete(gm):
    gm.sit_at(fight())
    keep(gm, effect("Zinc Skin", stat("Armour", 3), lasts="fight"), Effect)
    keep(gm, action("Zap", gives("Stunned")), ability_type(gm.encounter.game))
    gm.type("czin")
    gm.press("Tab")
    gm.type("2r\n")
    (skin,) = gm["H"].effects
    assert (skin.name, skin.lasts, skin.modifiers[0].amount) == ("Zinc Skin", "rounds", 3)
    gm.press("Ctrl+K")
    gm.type("h uses za")
    gm.press("Tab", "Return")
    assert gm.conditions("T") == ["Stunned"]


def test_ending_sustaining_ends_what_it_sustains(gm):
    gm.sit_at(fight(action("Bless", gives("Blessed"), targets="ally", sustained=True), others="Ann"))
    gm.command("h uses bless")
    assert (gm.conditions("H"), gm.conditions("Ann")) == (["Sustaining"], ["Blessed"])
    gm.type("x\n")
    assert (gm.conditions("H"), gm.conditions("Ann")) == ([], [])


def test_the_short_phrases_run_the_menus_commands(gm):
    assert [command_phrased(COMMANDS[name].name) for name in PHRASES] == list(PHRASES)
    gm.sit_at(fight(start=False))
    for line in ("start", "next", "rest long"):
        gm.command(line)
    assert (gm.active, "takes a long rest" in gm.log) == ("T", True)


def test_the_status_line_tells_an_abilitys_blow_and_not_what_it_earned(gm):
    gm.sit_at(cast.fight("Flow.")).command(f"h uses sword with {cast.HIT}")
    assert "flow points" in gm.encounter.log[-1].text
    assert "H hits T for 16 (Sword, normal success): 100 → 84" in gm.words
