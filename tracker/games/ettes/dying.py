"""Ettes Eternal at 0 hitpoints."""

from typing import Any

from msgspec.structs import replace

from tracker.games.ettes.checks import CRITICAL, IN_WORDS, NORMAL, check, is_player
from tracker.games.ettes.stats import State, Stats
from tracker.rules.combatant import Combatant
from tracker.rules.effective import Effective
from tracker.rules.referee import Referee
from tracker.rules.rolls import RollModifiers
from tracker.words import counted

Character = Combatant[Stats, Any, State]
_TO_STABILISE = 3


def makes_checks(character: Character) -> bool:
    return character.side != "foes" or is_player(character) or character.stats.dying_checks


def is_dying(character: Character) -> bool:
    if not character.at_zero or character.dead:
        return False
    return makes_checks(character) and character.state.successes < _TO_STABILISE


def afresh(state: State) -> State:
    return State(suffered=state.suffered, checked=state.checked)


def at_zero(before: Character, after: Character, referee: Referee) -> Character:
    if before.hp > 0:
        referee.announce("{} is Dying" if makes_checks(after) else "{} drops", after)
        return replace(after, effects=(), state=afresh(after.state))
    state = after.state
    if not makes_checks(after) or not state.successes:
        return after
    if state.successes >= _TO_STABILISE:
        referee.announce("{} is Dying again, and starts its checks over", after)
        return replace(after, state=afresh(state))
    referee.announce("{} loses a success and gets one more turn", after)
    return replace(
        after, state=replace(state, successes=state.successes - 1, checks_left=state.checks_left + 1)
    )


def struggle(view: Effective[Stats], referee: Referee) -> Character:
    """The Endurance check of a Dying character's turn."""
    character = view.combatant
    state = character.state
    if state.checked or not state.checks_left:
        return character
    modifiers = RollModifiers("dying", view, referee).own("checks", "Endurance").resisting(("Dying",))
    level = check("Dying check", view.stats.endurance, character.stats.endurance, modifiers)
    gained = 2 if level == CRITICAL else int(level >= NORMAL)
    state = State(min(_TO_STABILISE, state.successes + gained), state.checks_left - 1, state.suffered, True)
    if state.successes >= _TO_STABILISE:
        referee.announce("{} is stable", character)
    else:
        headline = "{} makes a Dying check" + "|" * (character.side != "party")  # A foe's tally is the GM's.
        referee.announce(headline + ": {}, {} of 3", character, IN_WORDS[level], state.successes)
    return replace(character, state=state)


def stabilised(character: Character, referee: Referee) -> Character:
    if not is_dying(character):
        return character
    referee.announce("{} is Stable", character)
    return replace(character, state=replace(character.state, successes=_TO_STABILISE))


def dying_again(character: Character, referee: Referee) -> Character:
    if not character.at_zero or not makes_checks(character) or is_dying(character):
        return character
    referee.announce("{} is Dying", character)
    return replace(character, state=afresh(character.state))


def status(character: Character) -> list[str]:
    if character.dead or not character.at_zero:
        return ["Dead"] if character.dead else ["Down"] * character.down
    if not is_dying(character):
        return ["Stable" if makes_checks(character) else "Down"]
    state = character.state
    return ["Dying", f"{state.successes} of 3, {counted(state.checks_left, 'check')} left"]
