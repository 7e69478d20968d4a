"""What a forecast left out of its encounter. The runs say what was played, and the tactics why not."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from tracker.analysis.choosing import ENEMY
from tracker.analysis.playout import ways_out_of_turn
from tracker.analysis.tactics import Kind, Tactics, options_worth_judging
from tracker.analysis.tally import Tally
from tracker.analysis.work import Cancelled
from tracker.model import plans, prices
from tracker.model.encounter import Encounter
from tracker.model.naming import split_number
from tracker.rules import points
from tracker.rules.ability import Ability, Option
from tracker.rules.combatant import Combatant
from tracker.rules.common import common_to, not_replaced
from tracker.rules.formats import BY_HAND, by_hand_in
from tracker.rules.game import Game
from tracker.rules.makeup import NOT_READY, definition, modifiers_of, triggers_of
from tracker.rules.resource import Cost, Refill
from tracker.rules.vocabulary import Effect, Remind, Step, Summon, Use, steps_within

WHY = {
    "stands_by": "Neutrals and events stand by",
    "by_hand": "Parts marked “By hand” are not played",
    "reminder": "Reminders do nothing",
    "summons": "Summons need a creature from the library",
    "needs_cause": "Reactions need a cause that only you can see",
    "circumstance": "Options that depend on where everyone stands",
    "cannot_pay": "Too few uses or points are left",
    "no_worth": "The tactics see no gain in hitpoints",
    "never_chosen": "Never chosen, as something else was better or the moment never came",
    "never_fired": "Triggers that never ran",
    "only_words": "Traits and effects with no rules of their own",
    "common": "Not used, of what the game gives everyone",
}
_ALWAYS = "Movement, range, cover and morale are never played."

Part = Ability | Option | Effect


class Omission(NamedTuple):
    why: str
    """A key of WHY."""
    combatant: str
    """Without its number. Empty for what the game gives everyone."""
    name: str
    """Empty for the whole combatant."""


def left_out(
    encounter: Encounter, tactics: Tactics, tally: Tally, is_cancelled: Callable[[], bool]
) -> list[Omission]:
    """Namesakes count as one, so that what any goblin used was played."""
    game, found = encounter.game, []
    namesakes: dict[tuple[str, str], list[Combatant]] = {}
    for each in encounter.party_first():
        if not each.dead:
            namesakes.setdefault((split_number(each.name)[0], each.side), []).append(each)
    kinds = {
        side: sorted({tactics.opening_kinds[each.id] for each in encounter.combatants if each.side == side})
        for side in ENEMY
    }
    common: dict[str, bool] = {}
    for (name, side), members in namesakes.items():
        ids = {each.id for each in members}
        played = {what for who, what in tally.played if who in ids}
        ticked = {what for who, what in tally.ticked if who in ids}
        if side not in ENEMY and not played:
            found.append(Omission("stands_by", name, ""))
            continue
        unlike = {
            (tactics.opening_kinds[each.id], repr((each.effects, each.notes))): each for each in members
        }
        for member in unlike.values():
            if is_cancelled():
                raise Cancelled
            review = _Review(encounter, tactics, kinds, member, members, played, ticked)
            found += [Omission(why, name, what) for why, what in review.unplayed()]
            found += [Omission(why, name, what) for why, what in _cannot_run(game, tactics, member)]
            for what, was_played in review.common() if side in ENEMY else ():
                common[what] = was_played or common.get(what, False)
    for name, creature in tactics.creatures.items():
        found += [Omission(why, name, what) for why, what in _cannot_run(game, tactics, creature)]
    found += [Omission("common", "", what) for what, was_played in common.items() if not was_played]
    # One that was never used because it cannot be run needs no second reason.
    explained = {each[1:] for each in found if each.why in ("by_hand", "reminder", "summons")}
    kept = [each for each in found if each.why not in ("no_worth", "only_words") or each[1:] not in explained]
    return sorted(dict.fromkeys(kept), key=lambda each: list(WHY).index(each.why))


def in_words(omissions: Sequence[Omission]) -> list[str]:
    """A line for each reason."""
    grouped: dict[str, dict[str, list[str]]] = {}
    for why, combatant, name in omissions:
        grouped.setdefault(why, {}).setdefault(combatant, []).append(name)

    def phrase(combatant: str, names: list[str]) -> str:
        text = ", ".join(filter(None, names))
        return f"{combatant}'s {text}" if combatant and text else combatant or text

    lines = [
        f"{WHY[why]}: {'; '.join(phrase(*each) for each in whose.items())}." for why, whose in grouped.items()
    ]
    return [*lines, _ALWAYS]


def _steps(game: Game, part: Part) -> Iterator[Step]:
    """All that it holds, however deep."""

    def within(steps: Iterable[Step]) -> Iterator[Step]:
        for step in steps:
            yield step
            yield from within(steps_within(step))

    if isinstance(part, Effect):
        return within(step for trigger in triggers_of(game, part) for step in trigger.steps)
    return within(part.every_step if isinstance(part, Ability) else part.steps)


def _cannot_run(game: Game, tactics: Tactics, owner: Combatant) -> Iterator[tuple[str, str]]:
    """Whether or not the rest of each is played."""
    parts: tuple[Part, ...] = (*owner.abilities, *owner.options, *owner.traits, *owner.effects)
    for part in parts:
        if any(by_hand_in(part)):
            yield "by_hand", part.name
        for step in _steps(game, part):
            if isinstance(step, Remind) and BY_HAND not in step.text:
                yield "reminder", part.name
            elif isinstance(step, Summon) and step.name not in tactics.creatures:
                yield "summons", part.name
    for effect in (*owner.traits, *owner.effects):
        has_rules = definition(game, effect) or modifiers_of(game, effect) or effect.triggers
        if not (has_rules or effect.name.endswith(NOT_READY)):
            yield "only_words", effect.name
    if BY_HAND in owner.notes:
        yield "by_hand", "notes"


class _Review:
    """Of one combatant, given what it and its namesakes played."""

    def __init__(
        self,
        encounter: Encounter,
        tactics: Tactics,
        kinds: dict[str, list[Kind]],
        owner: Combatant,
        namesakes: list[Combatant],
        played: set[str],
        ticked: set[str],
    ) -> None:
        self._encounter, self._game, self._tactics, self._kinds = encounter, encounter.game, tactics, kinds
        self._owner, self._namesakes, self._fired, self._ticked = owner, namesakes, played, ticked
        # What was played may have used other abilities.
        parts: list[Part] = [
            each for each in (*owner.abilities, *owner.traits, *owner.effects) if each.name in played
        ]
        parts += [each for each in owner.options if each.name in ticked]
        for part in parts:
            for step in _steps(self._game, part):
                if (
                    isinstance(step, Use)
                    and (used := plans.used_by(self._game, owner, step))
                    and used not in parts
                ):
                    parts.append(used)
        self._used = {each.name for each in parts if isinstance(each, Ability)}

    def unplayed(self) -> Iterator[tuple[str, str]]:
        owner = self._owner
        for ability in owner.abilities:
            if ability.name not in self._used:
                yield self._why_unused(ability), ability.name
        for option in owner.options:
            if option.name not in self._ticked:
                yield self._why_unticked(option), option.name
        for effect in (*owner.traits, *owner.effects):
            if effect.triggers and effect.name not in self._fired:
                yield "never_fired", effect.name

    def common(self) -> Iterator[tuple[str, bool]]:
        """What the game gives it, less options that it could never tick, and whether it was played."""
        game, owner = self._game, self._owner
        common = common_to(game, owner)
        for ability in not_replaced(common.abilities, owner.abilities):
            yield ability.name, ability.name in self._used
        fitting = {
            each.name for ability in owner.abilities for each in plans.options_for(game, owner, ability)
        }
        for option in not_replaced(common.options, owner.options):
            has_points = all(
                (pool := points.find(game, owner, cost.points)) and pool.maximum for cost in option.costs
            )
            if has_points and (option.on != "attack" or option.name in fitting):
                yield option.name, option.name in self._ticked

    @cached_property
    def _moves(self) -> set[str]:
        """The names of all that the tactics would ever have it do."""
        tactics, side = self._tactics, self._owner.side
        kind, moves = tactics.opening_kinds[self._owner.id], []
        for enemy in self._kinds[ENEMY[side]]:
            moves += tactics.attacks(kind, enemy, 1)
            for ally in self._kinds[side] if kind in tactics.helpers else ():
                moves += tactics.helps(kind, ally, enemy)
        return {move.ability.name for move in moves}

    def _why_unused(self, ability: Ability) -> str:
        if self._owner.side not in ENEMY:
            return "stands_by"
        if not ability.between_turns and prices.is_for_others_turns(self._game, self._owner, ability):
            return "needs_cause"
        if self._is_beyond_its_means(prices.of_ability(self._encounter, self._owner, ability)):
            return "cannot_pay"
        return "never_chosen" if ability.name in self._moves else "no_worth"

    def _why_unticked(self, option: Option) -> str:
        if option.out_of_turn and option not in ways_out_of_turn(self._game, self._owner):
            return "needs_cause"
        if self._is_beyond_its_means(prices.own_costs(option)):
            return "cannot_pay"
        return "circumstance" if self._is_a_circumstance(option) else "never_chosen"

    def _is_a_circumstance(self, option: Option) -> bool:
        game, owner = self._game, self._owner
        fitting = [each for each in owner.abilities if option in plans.options_for(game, owner, each)]
        judged = {each.name for ability in fitting for each in options_worth_judging(game, owner, ability)}
        return bool(fitting) and not option.out_of_turn and option.name not in judged

    def _is_beyond_its_means(self, costs: Sequence[Cost]) -> bool:
        """Even once all that a fight brings back has come back."""
        game = self._game
        refills: list[Refill] = ["turn", "any_turn", "round", "recharge"]
        if not self._encounter.round:
            refills.append("fight")
        rested = (points.refill(game, replace(each, effects=()), *refills) for each in self._namesakes)
        lasting = [
            cost
            for cost in costs
            if (pool := points.find(game, self._owner, cost.points)) and pool.resource.start is None
        ]
        return all(points.shortfalls(game, each, lasting) for each in rested)
