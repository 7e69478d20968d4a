"""A campaign, through the window."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QPushButton

from tests.model.test_party import heroes
from tests.ui.gm import settle
from tracker.games.catalogue import GAMES
from tracker.model import lifecycle, roster
from tracker.model.players import public_log
from tracker.storage import encounter_file

END, NEXT, BETWEEN, START, FIGHTS = "Ctrl+Shift+E", "Ctrl+Shift+N", "Ctrl+Shift+P", "Ctrl+R", "Ctrl+G"
LONG_REST, CAMPAIGNS = "Ctrl+Shift+L", "Ctrl+Shift+G"


def name_it(gm, name):
    gm.fill("Name", name + "\n")


def begin(gm, system="ettes", name="Saga", table=None):
    """A and B, at 20 hitpoints, are about to fight C at the ford. An ogre waits in the cave."""
    table = table or heroes(system)
    table.do(lifecycle.set_options, table.encounter.options, title="Ford")
    gm.sit_at(table).command("new campaign")
    name_it(gm, name)
    gm.command("prepare a new fight")
    name_it(gm, "Cave")
    gm.press("J")
    gm.type("Ogre\t30\n")
    go_to(gm, "Ford")
    return gm


def choose(gm, start):
    lines = lines_of(gm)
    gm.press("Home", *["Down"] * next(row for row, line in enumerate(lines) if line.startswith(start)))


def lines_of(gm):
    return [gm.front.list.item(row).text().partition("\n")[0] for row in range(gm.front.list.count())]


def go_to(gm, title):
    gm.press(FIGHTS)
    choose(gm, title)
    gm.press("Return")


def fight(gm, *lines):
    gm.press(START)
    for line in lines:
        gm.command(line)
    gm.press(END, "Esc")


def restart(gm, launch):
    gm.press("Ctrl+Q")
    return launch()


def party_of(gm):
    return {each.name: each.hp for each in gm.session.campaign.party.combatants}


@pytest.fixture
def saga(gm):
    return begin(gm)


# What a long rest makes of 12 out of 20, by each game's page of the manual.
RESTED = {"qod": 20, "ettes": 14, "mrq": 13, "5e": 20, "any": 12}


def test_two_fights_and_a_rest_with_a_restart_between(launch, system):
    gm = begin(launch(), system)
    fight(gm, "a -8", "a cursed", "b dazzled 3r", "c -25")
    gm = restart(gm, launch)
    assert (gm.window.windowTitle(), gm["A"].hp) == ("Ford – Saga – Combat Tracker", 12)
    gm.click("Between fights")
    gm.click("Long rest")
    gm.click_row("B")
    gm.press("E")
    gm.type("Bea\n")
    gm = restart(gm, launch)
    gm.click("Next: Cave")
    assert (sorted(gm.names), gm["A"].hp) == (["A", "Bea", "Ogre"], RESTED[system])
    assert (gm.conditions("A"), gm.conditions("Bea")) == (["Cursed"], [])
    fight(gm, "bea -3", "a -1")
    gm.command("recap")
    assert party_of(gm) == {"A": RESTED[system] - 1, "Bea": 17}
    recap = " ".join(gm.front.text.toPlainText().split())
    assert "2 fights so far" in recap and "1. Ford 1 round. C fell." in recap
    assert "A 2 0 9 0 0" in recap and "Bea 2 0 3 0 0 17/20" in recap


@pytest.mark.parametrize("by", ["keys", "mouse"])
def test_from_one_fight_through_a_rest_into_the_next_in_four_inputs(gm, system, by):
    begin(gm, system).press(START)
    gm.command("a -8")
    if by == "keys":
        gm.press(END, LONG_REST, NEXT, START)
    else:
        gm.window.menus.actions["finish"].trigger()
        settle()
        for button in ("Long rest", "Next: Cave", "Start"):
            gm.click(button)
    assert (gm.encounter.title, gm.encounter.round, gm["A"].hp) == ("Cave", 1, RESTED[system])
    assert gm.list_has_keys


def test_an_ettes_rest_is_by_the_book_for_the_whole_sample_party(gm):
    gm.open_sample("ettes").command("new campaign")
    name_it(gm, "Saga")
    members = [each for each in gm.encounter.combatants if each.side == "party"]
    gm.press(START)
    for each in members:
        gm.session.attempt(
            "Edit", lambda draft, who=each.id: roster.edit(draft, who, hp=1, spent={"mana": 1})
        )
    gm.press(END, "Ctrl+Shift+H")
    spent = [each.name for each in gm.encounter.combatants if each.spent]
    gm.press(LONG_REST)
    assert party_of(gm) == {each.name: 1 + (each.max_hp + 9) // 10 for each in members}
    assert spent and not any(each.spent for each in gm.encounter.combatants)


def test_a_wound_to_a_limb_goes_on_to_the_next_fight(gm):
    gm.open_sample("mrq").command("new campaign")
    name_it(gm, "Saga")
    hero = next(each for each in gm.encounter.combatants if each.side == "party")
    fight(gm, f"{hero.name} -2 left leg")
    gm.press(NEXT, "Return")
    lost = {
        each.name.casefold(): each.max_hp - each.hp
        for each in gm[hero.name].locations
        if each.hp < each.max_hp
    }
    assert (gm.encounter.title, lost) == ("Fight 2", {"left leg": 2})


def test_a_member_sits_one_out(saga):
    saga.click_row("B")
    saga.press("O")
    assert "B" not in saga.names and saga.window.campaign_bar.note.text() == "Sitting out: B"
    saga.press("Shift+O")
    assert saga.selected == ["B"]
    saga.press("O")
    fight(saga, "a -1")
    saga.press(NEXT)
    assert sorted(saga.names) == ["A", "B", "Ogre"]


def test_an_ally_joins_unless_made_a_guest(saga):
    saga.click_row("B")
    saga.press("Ctrl+D")
    assert saga.window.status.text() == "Now in the campaign's party: B 2."
    saga.command("make a guest")
    saga.press(BETWEEN, "J")
    saga.type("Dara\t9\n")
    assert party_of(saga) == {"A": 20, "B": 20, "Dara": 9}


def test_an_old_fight_says_that_it_changes_nothing_and_offers_its_party(saga):
    fight(saga, "a -8")
    saga.press(NEXT)
    fight(saga, "a -2", "b -5")
    assert "moved on" not in saga.words
    go_to(saga, "Ford")
    assert "The party has moved on since this fight" in saga.words
    saga.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Shift+Z")
    assert party_of(saga) == {"A": 10, "B": 15}
    saga.click("Take the party from here")
    members = saga.find("Members")
    assert [members.item(row).text() for row in range(2)] == ["A: 10/20 → 12/20", "B: 15/20 → 20/20"]
    saga.press("Space", "Return")
    assert party_of(saga) == {"A": 10, "B": 20}
    assert "Ford" in saga.log and not any("Ford" in line.text for line in public_log(saga.encounter))
    saga.press("Ctrl+Z")
    assert party_of(saga) == {"A": 10, "B": 15}


def test_starting_another_fight_takes_the_party_out_of_one_that_was_never_ended(saga):
    saga.press(START)
    saga.command("a -8")
    saga.press(NEXT)
    assert "This fight is not over" in saga.window.status.text()
    go_to(saga, "Cave")
    assert "The party is in the middle of Ford" in saga.words and saga.find("Back to Ford")
    fight(saga, "a -1")
    assert party_of(saga)["A"] == 11


def test_whoever_turns_up_between_fights_gets_a_fight_of_their_own(saga):
    saga.press(BETWEEN, START)
    assert (saga.encounter.title, saga.encounter.round) == ("Ford", 0)
    saga.press(BETWEEN)
    saga.command("add 2 goblin")
    saga.press(START)
    assert (saga.encounter.title, saga.encounter.round, len(saga.names)) == ("Fight 3", 1, 4)
    saga.press(END, "Esc", BETWEEN)
    assert sorted(saga.names) == ["A", "B"]


def test_a_new_fight_has_the_house_rules(gm):
    table = heroes("qod")
    table.do(lifecycle.set_options, replace(table.encounter.options, critical_on_glance="halved"))
    begin(gm, table=table).press("Ctrl+N", "Return", "Return")
    assert (gm.encounter.title, gm.encounter.options.critical_on_glance) == ("Fight 3", "halved")


def test_fights_are_renamed_moved_removed_and_restored_by_keys(saga):
    saga.press(FIGHTS, "Ctrl+E")
    name_it(saga, "R&D <b>")
    saga.press("Alt+Down")
    assert lines_of(saga) == ["Between fights", "Cave · prepared", "R&D <b> · prepared · open now"]
    saga.press("Backspace")
    assert lines_of(saga) == ["Between fights · open now", "Cave · prepared", "R&D <b> · removed"]
    saga.press("Ctrl+Z", "Return")
    assert (saga.encounter.title, saga.list_has_keys) == ("R&D <b>", True)


def test_the_kept_party_begins_a_campaign_and_still_works_on_its_own(gm):
    table = heroes()
    table.type("A -5")
    gm.sit_at(table).command("keep this party")
    gm.command("new campaign")
    gm.choose("Begin with", "The kept party: A and B")
    name_it(gm, "Saga")
    gm.command("a -5")
    assert party_of(gm) == {"A": 10, "B": 20}
    gm.press("P")
    assert "here already" in gm.window.status.text()
    for key, hitpoints in (("P", 20), ("Shift+P", 15)):
        gm.window.filing.begin_empty(GAMES["ettes"])
        gm.press(key)
        assert (gm["A"].hp, gm.session.campaign, gm.encounter.members) == (hitpoints, None, {})
    assert not gm.window.campaign_bar.isVisible()


def test_a_lone_encounter_joins_and_a_fight_leaves_as_a_copy(launch, tmp_path):
    gm = begin(launch())
    fight(gm, "a -8")
    gm.press("Ctrl+S")
    assert "saved as you play" in gm.window.status.text()
    gm.press("Ctrl+Shift+S")
    gm.choose_file(tmp_path / "ford.encounter")
    assert encounter_file.load(tmp_path / "ford.encounter").members == {}
    gm = restart(gm.sit_at(heroes()), launch)
    assert gm.session.campaign is None
    gm.command("add this encounter")
    gm.press("Return")
    assert (gm.session.campaign.name, sorted(gm.names), gm["A"].hp) == ("Saga", ["A", "B", "C"], 12)
    gm.press(FIGHTS, "Ctrl+O")
    gm.choose_file(tmp_path / "ford.encounter")
    assert len(gm.session.campaign.campaign.fights) == 4


def test_the_first_screen_leads_back_to_campaigns_and_fits(gm):
    for number in range(5):
        gm.session.setups.save(
            GAMES["any"].set_up(replace(GAMES["any"].usual_options(), name=f"{number}" * 60))
        )
        gm.command("new campaign") if number else gm.click("New campaign")
        name_it(gm, f"{number} " + "W" * 60)
    gm.command("close the campaign")
    buttons = [each for each in gm.window.findChildren(QPushButton) if each.isVisible()]
    assert QApplication.focusWidget().accessibleName() == "Open the sample: Quest of Destiny"
    assert gm.window.size().toTuple() == (1280, 720)
    assert all(each.width() >= each.sizeHint().width() for each in buttons)
    gm.click("Campaign: 3 " + "W" * 60)
    assert gm.session.campaign.name.startswith("3 ")


def test_a_campaign_is_renamed_removed_restored_and_deleted(saga, home):
    saga.press(CAMPAIGNS, "Ctrl+E")
    name_it(saga, "Epic")
    assert "Epic" in saga.window.windowTitle()
    saga.press("Backspace")
    assert (lines_of(saga), saga.session.document) == (["Epic · removed"], None)
    saga.press("Ctrl+Z", "Return")
    assert (saga.encounter.title, saga.list_has_keys) == ("Ford", True)
    saga.press(CAMPAIGNS, "Backspace", "Ctrl+Backspace", "Return")
    assert lines_of(saga) == ["Epic · removed"]
    saga.press("Ctrl+Backspace")
    saga.click("Delete")
    assert lines_of(saga) == [] and not list(home.rglob("campaigns/*"))


def test_a_file_goes_to_another_laptop_and_comes_back_without_overwriting(launch, tmp_path, monkeypatch):
    path, gm = tmp_path / "saga.campaign", begin(launch())
    fight(gm, "a -8")
    gm.command("export the campaign")
    gm.choose_file(path)
    gm.command("a -1")
    for answer, hitpoints, names in (
        ("Cancel", 11, ["Saga"]),
        ("Keep both", 12, ["Saga", "Saga (copy)"]),
        ("Replace mine", 12, ["Saga", "Saga", "Saga (copy)"]),
    ):
        gm.press("Ctrl+O")
        gm.choose_file(path)
        gm.click(answer)
        assert (gm["A"].hp, sorted(each.campaign.name for each in gm.session.campaigns.all())) == (
            hitpoints,
            names,
        )
    assert len(gm.session.stored_campaigns()) == 2
    monkeypatch.setenv("COMBAT_TRACKER_HOME", str(tmp_path / "other"))
    other = launch(path)
    other.press(NEXT)
    assert (other.encounter.title, other["A"].hp) == ("Cave", 12)


def test_the_recap_is_exported(saga, tmp_path):
    fight(saga, "a -8")
    for name, heading in (("recap.md", "# Saga"), ("recap.txt", "Saga")):
        saga.command("recap")
        saga.press("Ctrl+S")
        saga.choose_file(tmp_path / name)
        assert (tmp_path / name).read_text("utf-8").splitlines()[0] == heading


def test_a_second_window_is_told_that_the_campaign_is_in_use(launch):
    first, second = begin(launch()), launch()
    assert second.session.document is None and "another Combat Tracker is using it" in second.words
    first.window.close()
    second.click("Campaign: Saga")
    assert second.encounter.title == "Ford"


def test_the_players_are_told_that_a_fight_is_over_and_that_they_are_between_fights(gm):
    begin(gm).press("F9")
    theirs = gm.window.viewing.players
    clocks = [theirs.view.clock]
    for keys in ((START, END, "Esc"), (BETWEEN,)):
        gm.window.activateWindow()
        settle()
        gm.press(*keys)
        clocks.append(theirs.view.clock)
    assert clocks == ["Not started", "Fight over", "Between fights"]
