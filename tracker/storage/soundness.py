"""Faults in a stored encounter that its types cannot rule out: the parts must agree with each other."""

from msgspec.structs import replace

from tracker.errors import Refusal, quoted
from tracker.model.encounter import NOT_STARTED, Encounter
from tracker.rules.combatant import Combatant
from tracker.rules.effects import Moment
from tracker.rules.fields import MAX_NUMBER
from tracker.rules.reading import sound

_LAST_ROUND = 10**9
# Beyond any wait that play can cause, and near enough that the clock gets there at once.
_LONGEST_WAIT = 20_000


def sound_encounter(encounter: Encounter) -> Encounter:
    ids = {each.id for each in encounter.combatants}
    running = encounter.now != NOT_STARTED
    if running and not (1 <= encounter.now[0] <= _LAST_ROUND and 1 <= encounter.now[1] <= _LAST_ROUND):
        raise Refusal(f"`now` is {list(encounter.now)}, but rounds and their steps count from 1")
    if encounter.active is not None and (encounter.active not in ids or not running):
        raise Refusal(
            f"`active` is {encounter.active}, which is not the id of a combatant in a running fight"
        )
    for casting in encounter.castings:
        if casting.caster not in ids or not running or not _is_near(casting.due, encounter.now):
            raise Refusal(
                f"`castings` has {quoted(casting.attack.name)} with an impossible `caster` or `due`"
            )
    if encounter.power and encounter.active is None:
        raise Refusal("`power` is set, but no combatant is active")
    if encounter.power == "due" and encounter.active not in [each.caster for each in encounter.castings[:1]]:
        raise Refusal("`power` is “due”, but the first of `castings` is not the active combatant's")
    if encounter.began_at > len(encounter.log):
        raise Refusal("`began_at` is past the end of the log")
    everyone = [*ids, *(each.id for each in encounter.opening), *(each.id for each in encounter.departed)]
    return replace(
        encounter,
        combatants=_sound_roster(encounter, encounter.combatants, encounter.now),
        opening=_sound_roster(encounter, encounter.opening, NOT_STARTED),
        next_id=max(1, encounter.next_id, *(who + 1 for who in everyone)),
    )


def _is_near(moment: Moment, now: Moment) -> bool:
    return 1 <= moment[0] <= now[0] + _LONGEST_WAIT and 1 <= moment[1] <= _LONGEST_WAIT


def _sound_roster(encounter: Encounter, roster: tuple[Combatant, ...], now: Moment) -> tuple[Combatant, ...]:
    ids = {each.id for each in roster}
    seen: set[int] = set()
    result = []
    for combatant in roster:
        try:
            if not 1 <= combatant.id <= _LAST_ROUND or combatant.id in seen:
                raise Refusal(f"`id` is {combatant.id}, but each combatant needs its own, from 1")
            seen.add(combatant.id)
            _check_times(combatant, ids, now)
            result.append(sound(encounter.game, combatant))
        except Refusal as refusal:
            raise Refusal(f"{quoted(combatant.name)}: {refusal}") from None
    return tuple(result)


def _check_times(combatant: Combatant, ids: set[int], now: Moment) -> None:
    if now == NOT_STARTED:
        if combatant.due is not None or combatant.mid_turn or combatant.delaying:
            raise Refusal("`due`, `mid_turn` or `delaying` is set, but the fight has not started")
    elif combatant.due is None or not _is_near(combatant.due, now):
        raise Refusal("`due` is not a moment of this fight")
    if any(abs(points) > 2 * MAX_NUMBER for points in combatant.spent.values()):
        raise Refusal("`spent` holds an impossible number")
    for condition in combatant.conditions:
        timer = condition.timer
        if timer and timer.turn_of not in ids and (timer.turn_of is not None or timer.ends != "moment"):
            raise Refusal(
                f"the `timer` of {quoted(condition.name)} waits for the turn of nobody in the encounter"
            )
