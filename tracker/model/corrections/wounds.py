"""The difference that a corrected line makes to one combatant's hitpoints, and what comes of that."""

from msgspec.structs import replace

from tracker.model import events, harm
from tracker.model.corrections import aftermath, lines
from tracker.model.corrections.request import Correcting
from tracker.model.corrections.trace import Step, Trace, maximum_at, trace
from tracker.model.log import Log
from tracker.model.log_events import Adjusted, Damaged
from tracker.model.recorder import hp_at
from tracker.rules import hitpoints
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.locations import find_location
from tracker.schema.fields import MAX_NUMBER
from tracker.words import counted


def _with_hp(combatant: Combatant, location: str, hp: int) -> Combatant:
    change, bare = hp - hp_at(combatant, location), replace(combatant, temp_hp=0)
    after = (hitpoints.healed if change > 0 else hitpoints.damaged)(bare, abs(change), location)
    return replace(after, temp_hp=combatant.temp_hp)


def _by_hitpoints_alone(game: Game, combatant: Combatant) -> Combatant:
    return replace(combatant, down=False, dead=False, state=game.state_type())


def _grade(game: Game, combatant: Combatant, location: str, hp: int) -> list[str]:
    """What the game calls one who has those hitpoints there, and no other hurt. Empty if it is of no note."""
    whole = hitpoints.with_body(combatant, [replace(each, hp=each.max_hp) for each in combatant.locations])
    return game.status(_by_hitpoints_alone(game, _with_hp(whole, location, hp)))


def _kills(game: Game, combatant: Combatant, step: Step) -> bool:
    return bool(step.felt) and game.kills_outright(combatant, step.was, step.felt)


def _outcome(game: Game, combatant: Combatant, step: Step | None) -> tuple[list[str], ...]:
    """As much of a step as the rules care about: where damage left it, or what healing raised it from."""
    if step is None or not (step.felt or step.now > step.was):
        return ()
    if _kills(game, combatant, step):
        return (["Dead"],)
    was, now = (_grade(game, combatant, step.location, hp) for hp in (step.was, step.now))
    return (now,) * bool(now) if step.felt else (was, now) * bool(was)


def apply_difference(work: Correcting, who: int, line: int, earlier: Log) -> None:
    """`earlier` is the log as it was before the line was corrected."""
    if (combatant := work.draft.combatants.get(who)) is None:
        work.limit(f"{work.name(who)} has left, so only the log and the summary change for it.")
        return
    start = lines.in_force_from(earlier, min([line, *earlier.corrected]))
    old, new = trace(earlier, combatant, start), trace(work.log, combatant, start)
    temp = new.temp_owed - old.temp_owed
    changed = [each for each in sorted(old.steps | new.steps) if old.steps.get(each) != new.steps.get(each)]
    places = [each.steps[at].location for at in changed for each in (old, new) if at in each.steps]
    usual = [combatant.locations[0].name if combatant.locations else ""]
    for location in dict.fromkeys(places) or usual:
        if find_location(combatant.locations, location) if location else not combatant.locations:
            _adjust(work, who, line, location, _at(old, location), _at(new, location), temp)
            temp = 0
        else:
            work.limit(f"{combatant}'s body has been changed since, so set its hitpoints by hand.")


def _at(whole: Trace, location: str) -> Trace:
    return whole._replace(
        steps={line: step for line, step in whole.steps.items() if step.location == location}
    )


def _adjust(work: Correcting, who: int, line: int, location: str, old: Trace, new: Trace, temp: int) -> None:
    draft, game, before = work.draft, work.draft.game, work.draft[who]
    was = hp_at(before, location)
    after = _with_hp(
        before, location, min(was + new.owed[location] - old.owed[location], maximum_at(before, location))
    )
    after = draft.put(replace(after, temp_hp=min(max(0, before.temp_hp + temp), MAX_NUMBER)))
    now = hp_at(after, location)
    differing = [
        each
        for each in sorted(old.steps | new.steps)
        if old.steps.get(each) != new.steps.get(each)
        and _outcome(game, before, old.steps.get(each)) != _outcome(game, before, new.steps.get(each))
    ]
    undone = [each for each in differing if _outcome(game, before, old.steps.get(each))]
    arisen = [
        each for each in differing if _outcome(game, before, new.steps.get(each)) and new.steps[each].felt
    ]
    grade_was, grade = (_grade(game, before, location, hp) for hp in (was, now))
    _take_back(
        work, who, line, undone, changed=grade != grade_was, no_better=bool(grade) and grade == grade_was
    )
    if now > was:
        draft.put(game.after_healing(draft[who]))

    # Healing that is struck out leaves it as it was before, which calls for no new roll.
    relapse = now < was and any(not old.steps[each].felt for each in undone)
    by_the_rules = bool(grade) and bool(arisen or (now < was and grade != grade_was and not relapse))
    cause = arisen[-1] if arisen else line
    if not (by_the_rules or now != was or after.temp_hp != before.temp_hp):
        work.report.changes.append(
            f"{before}'s hitpoints stay as they are"
            if before.max_hp
            else f"{before} has no hitpoints to change"
        )
    else:
        work.report.changes.append(f"{before}: {hitpoints.change(before, after, location)}")
        draft.referee.annotate(follows=cause)
        draft.referee.announce(
            "|Corrected hitpoints of {}: {}", before, hitpoints.change(before, after, location)
        )
        work.recorder.record_change(Adjusted, 0, location, before, after)
    if by_the_rules and not draft[who].dead:
        step = new.steps[arisen[-1]] if arisen else Step(location, was, now, was - now)
        from_now = step._replace(was=was if now <= was else max(step.was, now + 1))
        as_then = before.dead or _kills(game, before, step) != _kills(game, before, from_now)
        _by_the_rules(work, who, step if as_then and now <= was else from_now, cause)
        result = "Dead" if draft[who].dead else grade[-1] if location else grade[0]
        work.report.changes.append(f"{result}, by the game's rules")
    elif arisen and not grade:
        work.limit(f"{before} would have been worse off until it was healed; that is not played out.")
    if game.is_down(before) and not game.is_down(draft[who]):
        _name_lost_turns(work, who, undone[0] if undone else line)
    elif game.is_down(draft[who]) and not game.is_down(before):
        if not by_the_rules:
            draft.referee.announce("{} is {} again", before, game.status(draft[who])[0])
        if any(
            each.source == who or (each.kind == "turn" and who in each.who) for each in work.log.since(line)
        ):
            work.limit(f"What {before} has done since stands.")


def _take_back(
    work: Correcting, who: int, line: int, undone: list[int], *, changed: bool, no_better: bool
) -> None:
    """The aftermath of the `undone` lines, and of any fall that an earlier correction put down to them."""
    draft, game, log = work.draft, work.draft.game, work.log
    causes = {*undone, *[line] * changed}
    adjustments = [
        later
        for later, entry in enumerate(log.since(line), line)
        if isinstance(entry.event, Adjusted) and entry.target == who and entry.follows in causes
    ]
    undone = [each for each in sorted(undone + adjustments) if each not in log.taken_back]
    alone = _by_hitpoints_alone(game, draft[who])
    if draft[who].dead:
        death, dying = _line_of_death(log, who), game.has_check_due(alone)
        stands = changed and not (game.is_down(alone) or dying)
        if (stands and death is None) or ((stands or dying) and death in undone):
            aftermath.revive(work, line, who)
        elif dying and undone:
            work.limit(f"{draft[who]}'s death stands. If this would have spared it, untick Dead.")
    for each in reversed(undone):
        aftermath.take_back(work, each, who, no_better=no_better)
        work.falls_undone[each] = game.is_down(alone) or draft[who].dead
        if log[each].event is None and log[each].damage and not no_better:
            work.limit("Release 1.0 kept no record of injuries or lost effects: check those by hand.")


def _line_of_death(log: Log, who: int) -> int | None:
    """If it died of a blow, at once."""
    for line in reversed(range(len(log))):
        entry = log[line]
        if entry.target == who and entry.aftermath and entry.aftermath.died and line not in log.taken_back:
            return line
    return None


def _by_the_rules(work: Correcting, who: int, step: Step, line: int) -> None:
    """Only what the fall sets off: the blow itself has had its triggers."""
    draft, hurt = work.draft, work.draft[who]
    before = _with_hp(hurt, step.location, step.was)
    after = harm.suffer(draft, before, hurt, step.felt)
    blow = work.log[line]
    names = blow.event.using if isinstance(blow.event, Damaged) else ()
    events.after_harm(draft, before, after, draft.combatants.get(blow.source), events.About(names))


def _name_lost_turns(work: Correcting, who: int, fall: int) -> None:
    draft, later = work.draft, work.log.since(fall)
    combatant = draft[who]
    if not (combatant.due and later[0].round):
        return
    own = [each.round for each in later if each.kind == "turn" and who in each.who]
    had_acted = any(
        each.kind == "turn" and who in each.who and each.round == later[0].round
        for each in work.log.since(draft.rest.began_at)[: max(0, fall - draft.rest.began_at)]
    )
    passed = range(later[0].round + had_acted, min(combatant.due[0], draft.now[0] + 1))
    if lost := len(own[: -1 if draft.active == who else None]) + sum(each not in own for each in passed):
        work.limit(f"{combatant} lost {counted(lost, 'turn')} while it was down, which cannot be given back.")
