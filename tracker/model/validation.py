"""Faults in an encounter that would keep it from being stored and opened again."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from msgspec.structs import replace

from tracker.errors import Refusal, quoted
from tracker.identity import new_among
from tracker.model.encounter import NOT_STARTED, Encounter, EncounterData
from tracker.model.log import Entry
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.reading import ability_type, check_nesting, checked, validate
from tracker.rules.vocabulary import Moment, steps_of
from tracker.schema.fields import MAX_NUMBER
from tracker.schema.plain import from_plain, to_plain

_LAST_ROUND = 10**9
# Beyond any wait that play can cause, and near enough that the clock gets there at once.
_LONGEST_WAIT = 20_000


@cache
def typed_for(generic: Any, game: Game) -> Any:
    """EncounterData or a subclass, with this game's stat blocks."""
    return generic[game.stats_type, ability_type(game), game.state_type, game.options_type]


def validate_encounter(encounter: Encounter) -> Encounter:
    """One that was just decoded: its types are right, and its parts must agree with each other."""
    ids, opening_ids = ({each.id for each in roster} for roster in (encounter.combatants, encounter.opening))
    _check_turn(encounter, ids)
    everyone = [*ids, *opening_ids, *(each.id for each in encounter.departed), *encounter.members]
    return replace(
        encounter,
        combatants=_valid_roster(encounter.game, encounter.combatants, ids, encounter.now),
        opening=_valid_roster(encounter.game, encounter.opening, opening_ids, NOT_STARTED),
        benched=_valid_roster(encounter.game, encounter.benched, (), NOT_STARTED),
        next_id=max(1, encounter.next_id, *(who + 1 for who in everyone)),
    )


def validate_change(before: Encounter, after: Encounter) -> None:
    """Refuse `after` unless it could be stored. Only what is new in it is read."""
    game, ids = after.game, after.places
    changed = new_among(after.combatants, before.combatants)
    fields = {
        name: getattr(after, name)
        for name in EncounterData.__struct_fields__
        if name != "combatants" and getattr(after, name) is not getattr(before, name)
    }
    if "departed" in fields:
        fields["departed"] = new_among(after.departed, before.departed)
    try:
        _valid_roster(game, changed, ids, after.now, decoding=True)
        if "departed" in fields or bool(after.round) != bool(before.round):
            # Those who were left alone may now be waiting for a turn that will never come.
            _valid_roster(game, after.combatants, ids, after.now)
        _check_turn(after, ids)
        from_plain(to_plain({"options": {}} | fields), typed_for(EncounterData, game))
        from_plain(to_plain(after.log.since(len(before.log))), list[Entry])
    except Refusal as refusal:
        raise Refusal(f"The encounter could not be saved after that, so it is not done: {refusal}.") from None


def _check_turn(encounter: Encounter, ids: Collection[int]) -> None:
    running = encounter.now != NOT_STARTED
    if running and not (1 <= encounter.now[0] <= _LAST_ROUND and 1 <= encounter.now[1] <= _LAST_ROUND):
        raise Refusal(f"`now` is {list(encounter.now)}, but rounds and their steps count from 1")
    if encounter.active is not None and (encounter.active not in ids or not running):
        raise Refusal(
            f"`active` is {encounter.active}, which is not the id of a combatant in a running fight"
        )
    for each in encounter.waiting:
        timely = running and _is_near(each.due, encounter.now) if each.due else each.why != "casting"
        if each.who not in ids or not timely:
            raise Refusal(f"`waiting` has {quoted(each.ability.name)} with an impossible `who` or `due`")
        check_nesting(each.ability.name, each.ability.every_step)
        if each.effect:
            check_nesting(each.effect.name, steps_of(each.effect))
    if len({each.id for each in encounter.waiting}) < len(encounter.waiting):
        raise Refusal("two of `waiting` have the same `id`")
    if encounter.power and encounter.active is None:
        raise Refusal("`power` is set, but no combatant is active")
    if encounter.power == "due" and encounter.active not in [each.who for each in encounter.castings[:1]]:
        raise Refusal("`power` is “due”, but the first casting of `waiting` is not the active combatant's")
    if encounter.began_at > len(encounter.log):
        raise Refusal("`began_at` is past the end of the log")
    if not all(each.began_at <= each.ended_at <= len(encounter.log) for each in encounter.fought):
        raise Refusal("one of `fought` is not a part of the log")
    if any(each.id in ids or each.id not in encounter.members for each in encounter.benched):
        raise Refusal("one of `benched` is in the fight, or is not among `members`")
    if len(set(encounter.members.values())) < len(encounter.members):
        raise Refusal("two of `members` have the same id")


def _is_near(moment: Moment, now: Moment) -> bool:
    return 1 <= moment[0] <= now[0] + _LONGEST_WAIT and 1 <= moment[1] <= _LONGEST_WAIT


def _valid_roster(
    game: Game, roster: Sequence[Combatant], ids: Collection[int], now: Moment, *, decoding: bool = False
) -> tuple[Combatant, ...]:
    seen: set[int] = set()
    result = []
    for combatant in roster:
        try:
            if not 1 <= combatant.id <= _LAST_ROUND or combatant.id in seen:
                raise Refusal(f"`id` is {combatant.id}, but each combatant needs its own, from 1")
            seen.add(combatant.id)
            _check_times(combatant, ids, now)
            result.append((checked if decoding else validate)(game, combatant))
        except Refusal as refusal:
            raise Refusal(f"{quoted(combatant.name)}: {refusal}") from None
    return tuple(result)


def _check_times(combatant: Combatant, ids: Collection[int], now: Moment) -> None:
    if now == NOT_STARTED:
        if combatant.due is not None or combatant.mid_turn or combatant.delaying:
            raise Refusal("`due`, `mid_turn` or `delaying` is set, but the fight has not started")
    elif combatant.due is None or not _is_near(combatant.due, now):
        raise Refusal("`due` is not a moment of this fight")
    if any(abs(points) > 2 * MAX_NUMBER for points in combatant.spent.values()):
        raise Refusal("`spent` holds an impossible number")
    for effect in combatant.effects:
        timer = effect.timer
        if (
            timer
            and timer.turn_of not in ids
            and (timer.turn_of is not None or timer.ends in ("start", "end"))
        ):
            raise Refusal(
                f"the `timer` of {quoted(effect.name)} waits for the turn of nobody in the encounter"
            )
