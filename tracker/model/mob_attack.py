"""Several members of a mob use one ability in one action, each with its own target, dice and costs."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model import cautions, effects, groups, harm, plans, prices
from tracker.model.actions import use_ability
from tracker.model.draft import Draft
from tracker.model.encounter import Encounter
from tracker.model.logging_referee import LoggingReferee, Question
from tracker.model.plans import Plan
from tracker.rules.ability import Ability
from tracker.rules.combatant import Combatant
from tracker.rules.referee import Path, Unanswered
from tracker.rules.resolution import Strike
from tracker.words import listed

_OUTCOMES = {"hit": "Hit", "glance": "Glancing hit", "avoided": "Stopped", "miss": "Miss"}
_SHARED = ("enemy", "self")
_MOST_NAMED = 6


class MobAttack(NamedTuple):
    ability: str
    """By name. One who has no such ability uses its usual attack."""
    targets: Mapping[int, int | None]
    """By the id of each member, in the order in which they act. None for one who holds back."""


class Outcome(NamedTuple):
    """Of one member's part."""

    target: int | None
    words: str
    strikes: Sequence[Strike] = ()
    damage: int = 0


class Foreseen(NamedTuple):
    outcome: Outcome | None
    """None while one of its rolls is lacking."""
    questions: Sequence[Question]
    working: list[str]


def path_of(who: int) -> Path:
    """Under which a member's rolls are kept."""
    return ("member", who)


def can_be_shared(encounter: Encounter, member: Combatant, ability: Ability) -> bool:
    """Not one for an area or an ally, whose targets are each user's own affair, nor one that it lacks."""
    return (
        ability.targets in _SHARED and plans.ability_named(encounter.game, member, ability.name) is not None
    )


def shared_abilities(members: Sequence[Combatant]) -> list[Ability]:
    """One of each name."""
    found: dict[str, Ability] = {}
    for member in members:
        for ability in member.abilities:
            if ability.targets in _SHARED:
                found.setdefault(ability.name.casefold(), ability)
    return list(found.values())


def ability_of(state: plans.State, member: Combatant, name: str) -> Ability | None:
    return plans.ability_named(state.game, member, name) or plans.usual_attack(member)


def enemies(encounter: Encounter, member: Combatant) -> list[Combatant]:
    """Those whom it would attack unbidden: neutrals and the hidden only if there is nobody else."""
    others = [each for each in encounter.listed() if each.side != member.side and not each.schedule]
    standing = [each for each in others if not encounter.game.is_down(each)]
    return [each for each in standing if each.side != "neutral" and not each.hidden] or standing


def spread(
    encounter: Encounter, members: Sequence[Combatant], over: Sequence[Combatant], ability: str = ""
) -> dict[int, int | None]:
    """As evenly as can be, each keeping its last target where that allows.

    One who cannot act or pay holds back, unless that is true of them all.
    """
    targets: dict[int, int | None] = dict.fromkeys(each.id for each in members)
    over = [each for each in over if not each.schedule]
    able = [each for each in members if _is_able(encounter, each, ability)] or list(members)
    load = Counter({each.id: 0 for each in over})
    share, extra = divmod(len(able), max(1, len(over)))
    free = []
    for each in able:
        last = each.last_target or 0
        if bound := plans.bound_to_attack(encounter, each):
            targets[each.id] = bound.id
        elif last in load and load[last] < share + (extra > 0):
            extra -= load[last] == share
            targets[each.id] = last
            load[last] += 1
        else:
            free.append(each)
    for each in free if load else ():
        targets[each.id] = fewest = min(load, key=load.__getitem__)
        load[fewest] += 1
    return targets


def _is_able(encounter: Encounter, member: Combatant, name: str) -> bool:
    if effects.cannot_act(encounter.game, member) or not (ability := ability_of(encounter, member, name)):
        return False
    return not prices.shortfalls(encounter, member, ability)


def carry_out(draft: Draft, attack: MobAttack) -> str:
    """Returns the outcome in one line, which is also logged."""
    title, before = _title(draft, attack), harm.reserves(draft, draft.combatants)
    line = _in_short(draft, before, title, list(_one_by_one(draft, attack)))
    draft.referee.announce("|{}", line)
    return line


def foresee(
    encounter: Encounter, attack: MobAttack, referee: LoggingReferee
) -> tuple[dict[int, Foreseen], str]:
    """Each member's part, as far as the answers go, and the outcome in one line once they go all the way."""
    draft = Draft(encounter, referee)
    title, before, parts = (
        _title(draft, attack),
        harm.reserves(draft, draft.combatants),
        _one_by_one(draft, attack),
    )
    seen: dict[int, Foreseen] = {}
    for who in attack.targets:
        asked, logged, outcome = len(referee.questions), len(referee.entries), None
        with suppress(Unanswered):
            outcome = next(parts)
        working = [step for entry in referee.entries[logged:] for step in (*entry.working, f"{entry.text}.")]
        seen[who] = Foreseen(outcome, referee.questions[asked:], [*working, *referee.take_working()])
        if outcome is None:
            return seen, ""
    return seen, _in_short(draft, before, title, [each.outcome for each in seen.values() if each.outcome])


def warnings(encounter: Encounter, attack: MobAttack) -> Iterator[str]:
    for who, target in attack.targets.items():
        if target and (ability := ability_of(encounter, encounter[who], attack.ability)):
            yield from cautions.against(encounter, _plan(encounter, encounter[who], ability, target))


def _plan(state: plans.State, member: Combatant, ability: Ability, target: int) -> Plan:
    return replace(Plan(member, ability, (target,), state.game.choices_type()), path=path_of(member.id))


def _one_by_one(draft: Draft, attack: MobAttack) -> Iterator[Outcome]:
    """One whose target falls before its blow turns to another of the mob's targets."""
    is_down = draft.game.is_down
    aimed_at = [who for who in dict.fromkeys(attack.targets.values()) if who]
    stood = [who for who in aimed_at if not is_down(draft[who])]
    for who, target in attack.targets.items():
        member = draft[who]
        if target is None:
            yield Outcome(None, "Holds back")
        elif (ability := ability_of(draft, member, attack.ability)) is None:
            yield Outcome(None, "Has no attack")
        elif is_down(member):
            yield Outcome(None, "Is down")
        elif target in stood and is_down(draft[target]):
            other = next((each for each in stood if not is_down(draft[each])), None)
            yield _use(draft, member, ability, other) if other else Outcome(None, "Has no target left")
        else:
            yield _use(draft, member, ability, target)


def _use(draft: Draft, member: Combatant, ability: Ability, target: int) -> Outcome:
    before = harm.reserves(draft, [target])
    strikes = use_ability(draft, _plan(draft, member, ability, target))
    damage = harm.lost_since(draft, before)[target]
    if not strikes:
        words = f"{damage} damage" if damage else f"Uses {ability}"
    else:
        verdict = strikes[0].verdict
        words = (
            "Critical hit" if verdict.critical and verdict.outcome == "hit" else _OUTCOMES[verdict.outcome]
        )
        if strikes[0].amount is not None and (verdict.landed or strikes[0].amount):
            words += f" for {strikes[0].amount}" + f", {strikes[0].location}" * bool(strikes[0].location)
    return Outcome(member.id if ability.targets == "self" else target, words, strikes, damage)


def _title(draft: Draft, attack: MobAttack) -> str:
    if not (members := [draft[who] for who, target in attack.targets.items() if target]):
        raise Refusal("Nobody has a target.")
    return groups.title(members)


def _in_short(draft: Draft, before: Mapping[int, int], title: str, outcomes: Sequence[Outcome]) -> str:
    """Such as “Goblin ×6: 4 of 6 hit. Brakka takes 12 and Maren takes 5”."""
    strikes = [strike for each in outcomes for strike in each.strikes]
    hits, acted = sum(each.verdict.landed for each in strikes), sum(bool(each.target) for each in outcomes)
    line = f"{title}: {hits} of {len(strikes)} hit" if strikes else f"{title}: {acted} act"
    harmed = [
        f"{draft[who]} takes {lost}" + " (down)" * draft.game.is_down(draft[who])
        for who, lost in harm.lost_since(draft, before).items()
        if lost
    ]
    more = [f"{len(harmed) - _MOST_NAMED} more are hurt"] * (len(harmed) > _MOST_NAMED)
    return f"{line}. {listed([*harmed[:_MOST_NAMED], *more])}" if harmed else line
