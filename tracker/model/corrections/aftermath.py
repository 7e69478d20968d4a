"""Taking back what the game's rules made of a line: a death, an injury, a wound, effects lost by falling."""

from typing import Any

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model import effects
from tracker.model.corrections import lines
from tracker.model.corrections.request import Correcting
from tracker.model.log_events import Aftermath
from tracker.model.recorder import as_stored
from tracker.rules.combatant import Combatant
from tracker.rules.vocabulary import Effect, Timer
from tracker.schema.fields import differences
from tracker.schema.plain import from_plain
from tracker.words import listed


def _name_of(item: object) -> object:
    return item.get("name") if isinstance(item, dict) else item


def _undone(present: Any, was: Any, now: Any) -> Any:
    """One field of a game's state, keeping whatever else has happened to it since."""
    if all(type(each) is int for each in (present, was, now)):
        return max(0, present + was - now)
    if present == now or not all(isinstance(each, list) for each in (present, was, now)):
        return was if present == now else present
    kept, lost = list(present), list(was)
    for item in now:
        if item in lost:
            lost.remove(item)
        elif alike := [each for each in kept if _name_of(each) == _name_of(item)]:
            kept.remove(alike[-1])
    return kept + [item for item in lost if _name_of(item) not in map(_name_of, kept)]


def state_without(combatant: Combatant, aftermath: Aftermath, *, counts_only: bool = False) -> Any:
    stored = as_stored(combatant.state)
    for name, was in aftermath.state_was.items():
        if name in stored and (type(was) is int or not counts_only):
            stored[name] = _undone(stored[name], was, aftermath.state_now.get(name))
    try:
        return from_plain(stored, type(combatant.state))
    except Refusal:  # A count has since gone as far as it can.
        return combatant.state


def revive(work: Correcting, line: int, who: int) -> None:
    if work.accepts((line, "death"), f"{work.draft[who]}'s death"):
        work.report.changes.append(f"{work.draft[who]} lives")
        work.draft.referee.announce(
            "{} is alive after all", work.draft.put(replace(work.draft[who], dead=False))
        )


def take_back(work: Correcting, line: int, who: int, *, no_better: bool) -> None:
    """With `no_better`, other wounds leave it as badly off, so only what is counted comes back."""
    draft, log = work.draft, work.log
    aftermath, before = log[line].aftermath or Aftermath(), draft[who]
    texts = [entry.text for _, entry in lines.followers(log, line) if entry.link == "rules"]
    said = listed([*texts[:1], *(text.removeprefix(f"{before} ") for text in texts[1:])])
    state = state_without(before, aftermath, counts_only=no_better)
    undone = listed(list(differences(before.state, state)))
    if before.dead and aftermath.died:
        return
    if undone and not work.accepts((line, "state"), said or f"{before}: {undone}"):
        said = undone = ""
    if undone:
        draft.put(replace(before, state=state))
        draft.referee.note("{}.", undone)
    if undone or (said and not no_better):
        draft.referee.annotate(takes_back=line)
        draft.referee.announce("|Taken back: {}", said or f"{before}, {undone}", before)
    if aftermath.died or not draft.game.is_down(draft[who]):  # One who died has been revived by now.
        lost = [each for each in aftermath.effects_lost if can_come_back(work, line, who, each)]
        if lost and work.accepts((line, "effects"), f"{before}'s loss of {listed(lost)}"):
            for effect in lost:
                give_back(work, line, who, effect)


def _turns_awaited(work: Correcting, line: int, timer: Timer) -> list[bool]:
    """For each turn that has begun since the line, whether it is one that the timer waits for."""
    return [each.who[:1] == (timer.turn_of,) for each in work.log.since(line) if each.kind == "turn"]


def has_run_out(work: Correcting, line: int, effect: Effect) -> bool:
    """Whether its time, as it stood at `line`, would be over by now."""
    draft, timer, later = work.draft, effect.timer, work.log.since(line)
    if timer is None:
        return False
    if later[0].round and not (draft.running and all(each.round for each in later)):
        return True  # That fight has ended.
    if timer.turn_of is not None and timer.turn_of not in draft.combatants:
        return True
    if timer.ends == "moment":
        places = list(draft.combatants)
        awaited = timer.turn_of and draft.active and places.index(draft.active) < places.index(timer.turn_of)
        return timer.moment < draft.now or (timer.moment == draft.now and not awaited)
    turns = _turns_awaited(work, line, timer)
    if timer.ends == "end":
        return bool(turns) if timer.armed else any(turns[:-1])
    return timer.ends == "start" and any(turns)


def can_come_back(work: Correcting, line: int, who: int, effect: Effect) -> bool:
    bearer = work.draft.combatants.get(who)
    if bearer is None or bearer.dead or effects.borne_like(bearer, effect):
        return False
    if has_run_out(work, line, effect):
        work.limit(f"{bearer}'s {effect.name} would have run out by now, so it does not come back.")
        return False
    return True


def give_back(work: Correcting, line: int, who: int, effect: Effect) -> None:
    """As it was at `line`, with the time that has passed since."""
    draft, timer = work.draft, effect.timer
    if timer and timer.ends == "end" and any(_turns_awaited(work, line, timer)):
        effect = replace(effect, timer=replace(timer, armed=True))
    with work.without_triggers():
        effects.put_on(draft, who, effect)
    if effect.name == draft.game.sustaining or (effect.sustained and effect.source):
        draft.sustainers.add(who if effect.name == draft.game.sustaining else effect.source or 0)
    draft.referee.announce("|" * effect.secret + "{} has {} again", draft[who], effect.name)
