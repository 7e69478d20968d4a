"""Fifth edition at 0 hitpoints."""

from typing import Literal

from msgspec.structs import replace

from tracker.games.fifth.checks import d20
from tracker.games.fifth.conditions import CONCENTRATING
from tracker.games.fifth.stats import Creature, State, Stats
from tracker.rules.effective import Effective
from tracker.rules.needs import at_least
from tracker.rules.referee import Referee
from tracker.rules.rolls import RollModifiers
from tracker.words import counted

_ENOUGH, _DC = 3, 10
_STABLE = State(successes=_ENOUGH)


def makes_saves(creature: Creature) -> bool:
    return creature.side == "party" or creature.stats.death_saves


def is_dying(creature: Creature) -> bool:
    return creature.at_zero and not creature.dead and makes_saves(creature) and not is_stable(creature)


def is_stable(creature: Creature) -> bool:
    return creature.state.successes >= _ENOUGH


def _tally(state: State) -> str:
    return f"{counted(state.successes, 'success', 'successes')}, {counted(state.failures, 'failure')}"


def _dies(creature: Creature, referee: Referee) -> Creature:
    referee.announce("{} dies", creature)
    return replace(creature, dead=True)


def _counted(creature: Creature, what: str, state: State, referee: Referee) -> Creature:
    secret = "|" * (creature.side != "party")  # A foe's tally is the GM's.
    referee.announce(f"{{}} {{}}{secret}: {{}}", creature, what, _tally(state))
    if state.failures >= _ENOUGH:
        return _dies(replace(creature, state=state), referee)
    creature = replace(creature, state=state)
    return _made_stable(creature, referee) if state.successes >= _ENOUGH else creature


def _failing(state: State, failures: int) -> State:
    return replace(state, failures=min(_ENOUGH, state.failures + failures))


def is_massive(creature: Creature, hp: int, amount: int) -> bool:
    return makes_saves(creature) and amount - hp >= creature.max_hp


def at_zero(before: Creature, after: Creature, amount: int, referee: Referee, *, critical: bool) -> Creature:
    if not makes_saves(after):
        return _dies(after, referee)
    if is_massive(after, before.hp, amount):
        referee.note("{} damage past 0 reaches its maximum, {}.", amount - before.hp, after.max_hp)
        return _dies(after, referee)
    if before.hp > 0:
        referee.announce("{} falls Unconscious", after)
        # At once, or the damage would first call for a save to keep it up.
        return replace(
            after, state=State(), effects=tuple(e for e in after.effects if e.name != CONCENTRATING)
        )
    what = "fails two death saves from the critical hit" if critical else "fails a death save from the damage"
    return _counted(
        after, what, _failing(State() if is_stable(after) else after.state, 1 + critical), referee
    )


def death_save(view: Effective[Stats], referee: Referee) -> Creature:
    creature, state = view.combatant, view.combatant.state
    modifiers = RollModifiers("death_save", view, referee).own("saves", "death").resisting(("Dying",))
    modifiers.explain()
    dice, bonus = d20(modifiers), modifiers.total

    def grade(total: int) -> Literal["wakes", "fumbles"] | bool:
        return "wakes" if total - bonus == 20 else "fumbles" if total - bonus == 1 else total >= _DC

    result: str | bool = modifiers.result == "success"
    if modifiers.result == "rolled":
        referee.needs("death_save", at_least, _DC, dice, bonus)
        roll = referee.check("death_save", "Death save", dice, creature, grade, bonus)
        referee.note("Death save: {}.", roll)
        result = grade(roll.total)
    if result == "wakes":
        referee.annotate(target=creature.id, healing=1)
        referee.announce("{} wakes with 1 hitpoint", creature)
        return replace(creature, hp=1, state=State())
    if result is True:
        return _counted(
            creature, "makes a death save", replace(state, successes=state.successes + 1), referee
        )
    what = "fails a death save, twice over" if result else "fails a death save"
    return _counted(creature, what, _failing(state, 2 if result else 1), referee)


def _made_stable(creature: Creature, referee: Referee) -> Creature:
    referee.announce("{} is Stable", creature)
    return replace(creature, state=_STABLE)


def stabilised(creature: Creature, referee: Referee) -> Creature:
    return _made_stable(creature, referee) if is_dying(creature) else creature


def dying_again(creature: Creature, referee: Referee) -> Creature:
    if not (creature.at_zero and is_stable(creature)):
        return creature
    referee.announce("{} is Dying", creature)
    return replace(creature, state=State())


def status(creature: Creature) -> list[str]:
    if is_dying(creature):
        return ["Dying", _tally(creature.state)]
    return ["Stable" if makes_saves(creature) and creature.at_zero else "Down"]
