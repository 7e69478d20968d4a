"""What must hold whatever is done at the window.

MONKEY_STEPS=3000 MONKEY_SEEDS=1-10 runs it at length. MONKEY_SEEDS takes one seed, or a range.
"""

import os
import shutil
from collections import Counter
from contextlib import closing
from hashlib import sha256
from random import Random
from string import digits
from typing import NamedTuple

import pytest
from msgspec.structs import replace
from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from tests.ui.gm import Gm
from tests.ui.monkey import Monkey
from tracker.analysis.forecast import Forecaster
from tracker.games.catalogue import GAMES
from tracker.model import groups, party, players, roster
from tracker.model.actions import perform
from tracker.model.encounter import Encounter
from tracker.model.logging_referee import LoggingReferee
from tracker.model.naming import split_number
from tracker.rules.referee import Unanswered
from tracker.rules.vocabulary import BaseStep, Effect
from tracker.storage import encounter_file
from tracker.storage.campaign_store import CampaignStore
from tracker.storage.journal_store import JournalStore
from tracker.ui.forms.form import Form

STEPS = int(os.environ.get("MONKEY_STEPS", "250"))
BY_CHANCE = (
    *("Next turn", "Attack", "Damage", "undos"),
    *("views with someone hidden", "looks at the players' window"),
)
_ENDS = [int(each) for each in os.environ.get("MONKEY_SEEDS", "1").split("-")]
SEEDS = range(_ENDS[0], _ENDS[-1] + 1)


class Screen(NamedTuple):
    heading: tuple[str, str]
    rows: list[str]
    encounter: Encounter
    digest: str
    """Of the encounter as it was then, in case an action changes in place what undo shares."""


def screen_of(window):
    encounter, order = window.session.encounter, window.order
    assert order.listed == [each[0] for each in groups.rows(encounter.listed())], "The list is stale."
    assert window.log.view.log == encounter.log, "The log is stale."
    return Screen(
        (window.header.clock.text(), window.header.turn.text()),
        [order.row_text(row) for row in range(order.rows.rowCount())],
        encounter,
        sha256(encounter_file.encode(encounter)).hexdigest(),
    )


def without_the_hidden(encounter):
    """What they sustain on others is there to be seen, so it must outlast them."""
    hidden = [each.id for each in encounter.combatants if each.hidden]

    def kept(effect):
        return replace(effect, sustained=False, abilities=()) if effect.source in hidden else effect

    everyone = [replace(each, effects=tuple(map(kept, each.effects))) for each in encounter.combatants]
    encounter = replace(encounter, combatants=tuple(everyone))
    referee = LoggingReferee(Random(0), declared="ask", asks_for=lambda _: True)
    return perform(encounter, lambda fight: roster.remove(fight, hidden), referee) if hidden else encounter


class Watcher:
    """Looks on after every input. A state is a fight's journal and a revision in it."""

    def __init__(self, exceptions, scratch):
        self.counts = Counter()
        self._exceptions, self._scratch = exceptions, scratch
        self._screens, self._came_from = {}, {}
        self._window, self._state, self._last_revision, self._status = None, None, 0, ""
        self._campaign = None

    def __call__(self, monkey):
        for _, exception, _ in self._exceptions:
            raise exception
        window, fight = monkey.window, monkey.session.document
        state = fight and (fight.journal_path, fight.history.present.revision)
        relaunched = self._window not in (None, window)
        if relaunched and self._state:
            assert state == self._state, "The program did not start where it was left."
            self.counts["relaunches"] += 1
        if fight and (state != self._state or relaunched):
            self._check_screen(window, state)
            self._check_players_view(fight.encounter)
        if fight:
            self._check_saved_file(window, fight)
            self._check_players_window(window)
            self._last_revision = fight.history.last_revision
        self._check_party(
            monkey.session.campaign, has_moved=bool(state and self._state and state[0] != self._state[0])
        )
        self._window, self._state = window, state

    def _check_party(self, campaign, *, has_moved):
        """No member changes as the GM goes about, or works where the party is not, unless it is asked for."""
        before = self._campaign
        self._campaign = campaign and (
            campaign.folder.path,
            campaign.has_the_party,
            party.party_in(campaign.party),
        )
        if not (before and campaign and before[0] == campaign.folder.path):
            return
        (_, was_here, members), (_, is_here, now) = before, self._campaign
        # The summary's buttons move and then rest.
        asked = campaign.document.history.undo_label in ("Take the party", "Rest", "Start the fight")
        if (has_moved and not asked) or not (was_here or is_here):
            assert members == {member: now.get(member) for member in members}, "The party was overwritten."
            self.counts["moves" if has_moved else "inputs away from the party"] += 1

    def _check_screen(self, window, state):
        screen = screen_of(window)
        if state in self._screens:
            assert screen == self._screens[state], "Undo, redo or recovery did not give back the screen."
            return
        self._screens[state] = screen
        saved = encounter_file.decode(encounter_file.encode(screen.encounter))
        assert saved == screen.encounter, "A save would not give back what is on screen."
        if self._state and state == (self._state[0], self._last_revision + 1):
            # More typing in one note adds no line to the log, and joins the step before it.
            if len(screen.encounter.log) != len(self._screens[self._state].encounter.log):
                self._came_from[state] = self._state
            elif self._state in self._came_from:
                self._came_from[state] = self._came_from[self._state]
            self.counts["changes"] += 1
            self.counts[window.session.document.history.undo_label] += 1

    def check_undo(self, monkey):
        state = self._state
        if state in self._came_from and monkey.gm.list_has_keys and "undo" in monkey.enabled():
            monkey.choose_from_menu("undo")
            assert self._state == self._came_from[state], "Undo did not go back one change."
            monkey.choose_from_menu("redo")
            assert self._state == state, "Redo did not bring the change back."
            self.counts["undos"] += 1

    def check_recovery(self, session):
        """From what a crash would leave: the files as they are, while they are still open."""
        if (fight := session.document) is None:
            return
        assert not fight.trouble
        recovered = self._recovered_campaign(session.campaign) if session.campaign else self._recovered(fight)
        shutil.rmtree(self._scratch)
        assert recovered.history.present == fight.history.present, "A crash would not give back the screen."
        steps = fight.history.steps
        assert recovered.history.steps[-len(steps) :] == steps, "A crash would spoil undo."
        assert (recovered.path, recovered.unsaved) == (fight.path, fight.unsaved)

    def _recovered_campaign(self, campaign):
        folder = campaign.folder.path
        shutil.copytree(folder, self._scratch / folder.name, ignore=shutil.ignore_patterns("lock.*"))
        with closing(CampaignStore(self._scratch, GAMES, pytest.fail).open(folder.name)) as recovered:
            assert recovered.campaign.encounters == campaign.campaign.encounters, (
                "A crash would lose a fight."
            )
            assert party.has_the_same_party(recovered.party, campaign.party), (
                "A crash would change the party."
            )
            return recovered.document

    def _recovered(self, fight):
        folder = self._scratch / fight.journal_path.parent.name
        folder.mkdir(parents=True)
        for path in fight.journal_path.parent.glob(f"{fight.journal_path.name}*"):
            shutil.copy(path, folder)
        recovered = JournalStore(self._scratch).resume_latest()
        assert recovered, "A crash would lose the fight."
        recovered.close()
        return recovered

    def _check_saved_file(self, window, fight):
        status = window.status.text()
        if status != self._status and status.startswith(f"Saved {fight.path}"):
            assert encounter_file.load(fight.path) == fight.encounter, "The file is not what is on screen."
            self.counts["saves"] += 1
        self._status = status

    def _check_players_view(self, encounter):
        """With everything switched on, and with a face for everyone."""
        pictured = [replace(each, portrait=f"Face{each.id:04}") for each in encounter.combatants]
        encounter = replace(encounter, combatants=tuple(pictured))
        view, seen = players.view(encounter), [each for each in encounter.combatants if not each.hidden]
        try:
            assert view == players.view(without_the_hidden(encounter)), "The hidden leave a trace."
        except Unanswered:  # The same fight without them hangs on a roll, so there is no one view of it.
            known = {split_number(each.public_name or each.name)[0] for each in seen}
            assert {split_number(row.name)[0] for row in view.rows} <= known, "A hidden name shows."
        faces = {each.portrait for each in seen if not each.public_name}
        assert {row.portrait for row in view.rows} <= {"", *faces}, "A hidden or disguised face shows."
        for row in (row for row in view.rows if row.side != "party"):
            assert not (row.points or row.status or set(row.health) & set(digits)), "A foe's numbers show."
        assert len(view.rows) == len(seen), "The players see too many, or too few."
        self.counts["views with someone hidden"] += len(seen) < len(encounter.combatants)

    def _check_players_window(self, window):
        if (shown := window.viewing.players) and shown.isVisible():
            session = window.session
            fresh = players.view(session.encounter, session.settings.players_see)
            if session.campaign and session.campaign.is_between_fights:
                fresh = fresh._replace(clock="Between fights")
            assert shown.view == fresh, "The players' window is stale."
            self.counts["looks at the players' window"] += 1


def print_unless_routine(_kind, _context, message):
    """Offscreen says this of every dialog, which would bury the report of a failure."""
    if not message.startswith("This plugin does not support"):
        print(message)


@pytest.fixture
def launch(qtbot, qapp, monkeypatch):
    """The monkey leaves each window before it starts the next, so only the last is left to close."""
    qapp.setStyle("Fusion")
    tallies = Forecaster.tallies
    monkeypatch.setattr(Forecaster, "tallies", lambda self, _runs, _seed, *rest: tallies(self, 1, 1, *rest))
    monkeypatch.setattr("tracker.ui.dialogs.forecast_work.USUAL_MARGIN", 0.8)
    # Letters typed at a list count as one word if they come quickly, which would depend on the machine.
    interval = QApplication.keyboardInputInterval()
    QApplication.setKeyboardInputInterval(10**9)
    handler = qInstallMessageHandler(print_unless_routine)
    started = []

    def start():
        started[:] = [Gm()]
        return started[0]

    yield start
    while popup := QApplication.activePopupWidget():
        popup.close()
    for gm in started:
        gm.leave()
    QApplication.setKeyboardInputInterval(interval)
    qInstallMessageHandler(handler)


@pytest.mark.no_qt_log
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", GAMES)
def test_monkey(qtbot, launch, tmp_path, system, seed):
    with qtbot.capture_exceptions() as exceptions:
        watcher = Watcher(exceptions, tmp_path / "crash")
        monkey = Monkey(launch, GAMES[system], seed, tmp_path / "files", watcher)
        steps_done = 0
        try:
            monkey.begin_afresh()
            applicable = set(monkey.enabled())
            while steps_done < STEPS:
                monkey.step()
                if steps_done % 5 == 4:
                    watcher.check_recovery(monkey.session)
                    watcher.check_undo(monkey)
                steps_done += 1
            # There is so much to do that chance alone may not reach it all in a short run.
            while steps_done < 4 * STEPS and (
                applicable - monkey.reached or not all(watcher.counts[each] for each in BY_CHANCE)
            ):
                monkey.step()
                steps_done += 1
            # The monkey may have cancelled its only save, or been held back from its only quit.
            for name, count in (("save", "saves"), ("quit", "relaunches")) * 5:
                if not watcher.counts[count]:
                    monkey.begin_afresh()
                    monkey.see_through(name)
        except Exception as error:
            again = f"MONKEY_SEEDS={seed} MONKEY_STEPS={STEPS} pytest tests/ui/test_monkey.py -k {system}"
            error.add_note("\n".join([f"At step {steps_done + 1} of {again}, after:", *monkey.inputs[-40:]]))
            raise
    counts = watcher.counts
    print(len(monkey.inputs), "inputs:", dict(counts))
    assert applicable - monkey.reached == set()
    assert counts["changes"] >= STEPS // 4
    assert [each for each in (*BY_CHANCE, "saves", "relaunches") if not counts[each]] == []


@pytest.mark.no_qt_log
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", GAMES)
def test_monkey_at_the_forms(qtbot, launch, tmp_path, system, seed):
    """It stays on the tabs of abilities and effects."""
    seen = set()

    def watch(monkey):
        watcher(monkey)
        seen.update(type(form.value) for form in monkey.front.findChildren(Form) if form.isVisible())

    with qtbot.capture_exceptions() as exceptions:
        watcher = Watcher(exceptions, tmp_path / "crash")
        monkey = Monkey(launch, GAMES[system], seed, tmp_path / "files", watch)
        try:
            monkey.begin_afresh()
            for step in range(STEPS // 5):
                monkey.use_the_inspector(2 if step % 4 == 3 else 1)
            watcher.check_recovery(monkey.session)
        except Exception as error:
            error.add_note("\n".join(["After:", *monkey.inputs[-40:]]))
            raise
    print(len(monkey.inputs), "inputs:", dict(watcher.counts), sorted(each.__name__ for each in seen))
    assert watcher.counts["Edit"] and Effect in seen and any(issubclass(each, BaseStep) for each in seen)


@pytest.mark.no_qt_log
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", GAMES)
def test_monkey_in_a_campaign(qtbot, launch, tmp_path, system, seed):
    with qtbot.capture_exceptions() as exceptions:
        watcher = Watcher(exceptions, tmp_path / "crash")
        monkey = Monkey(launch, GAMES[system], seed, tmp_path / "files", watcher)
        try:
            for step in range(STEPS // 2):
                monkey.campaign_step()
                if step % 5 == 4:
                    watcher.check_recovery(monkey.session)
                    watcher.check_undo(monkey)
        except Exception as error:
            error.add_note("\n".join(["After:", *monkey.inputs[-40:]]))
            raise
    print(len(monkey.inputs), "inputs:", dict(watcher.counts))
    assert watcher.counts["moves"] and watcher.counts["changes"] >= STEPS // 25
