"""What each kind of combatant in a forecast would rather do, from best to worst."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tracker.analysis.odds import Odds, mean_of
from tracker.analysis.remembering import Memory
from tracker.analysis.worth import HORIZON, TARGET, USER, Pair, Ticks, stat_block
from tracker.model import plans, prices
from tracker.model.encounter import Encounter
from tracker.rules.ability import Ability, Option, TickedOn
from tracker.rules.attack import Attack
from tracker.rules.combatant import Combatant
from tracker.rules.common import common_to
from tracker.rules.game import Game
from tracker.rules.referee import Offer
from tracker.rules.resolution import Ticked
from tracker.rules.resource import Cost
from tracker.rules.vocabulary import (
    Effect,
    Give,
    Heal,
    Step,
    Summon,
    Temporary,
    Use,
    deals_damage,
    steps_of,
    steps_within,
)

AREA = 3
"""How many an area catches, unless the GM says otherwise."""

Kind = int
"""Stands for all who have one stat block and side."""
Purpose = Literal["harm", "heal", "buff", "summon"]
Library = Callable[[str], Combatant | None]


class Tick(NamedTuple):
    option: Option
    times: int
    repeats: int = 1
    """How often it is paid for, as it is ticked on each repeat."""

    @property
    def costs(self) -> tuple[Cost, ...]:
        return tuple(prices.of_options([Ticked(self.option, self.times * self.repeats)]))


class Move(NamedTuple):
    ability: Ability
    place: int
    """Among its user's abilities."""
    purpose: Purpose
    worth: float
    """In hitpoints, for each target."""
    time: int
    is_free: bool
    """It costs no action points, in a game that has them."""
    costs_within: tuple[Cost, ...] = ()
    """Of the abilities that it uses."""
    ticks: tuple[Tick, ...] = ()
    """The options that make it worth more, the best first."""
    gives: tuple[str, ...] = ()
    """It is worth less on a target that has these effects already."""
    in_turn: bool = True
    """False for one that is for between turns, or that is a reaction."""


class Defence(NamedTuple):
    answers: list[Offer]
    ticks: tuple[Tick, ...]


class _Help(NamedTuple):
    healing: float
    other: float
    """The worth of all else."""
    gives: tuple[str, ...]


def _may_help(ability: Ability) -> bool:
    """An area does not say whom it is for."""
    if ability.targets != "area" or isinstance(ability, Attack) or deals_damage(ability.steps):
        return ability.is_friendly
    return any(isinstance(step, Heal | Temporary | Give) and step.to == "target" for step in ability.steps)


def in_words(area: int) -> str:
    return (
        "Each does what is worth the most hitpoints for the time it takes, of what it can pay for: an "
        f"attack, an area on up to {area}, healing for one at half or less, or a buff or summons once. It "
        "saves nothing for later, defends as well as it can, and takes any riposte or optional trigger."
    )


def summons_among(steps: Iterable[Step]) -> Iterator[Summon]:
    for step in steps:
        yield from [step] if isinstance(step, Summon) else summons_among(steps_within(step))


def summonable(encounter: Encounter, library: Library) -> dict[str, Combatant]:
    """All that anyone could call up, looked up now because a worker has no library."""
    found: dict[str, Combatant] = {}
    everyone = list(encounter.combatants)
    asked: set[str] = set()
    for each in everyone:
        steps = [step for ability in each.abilities for step in ability.every_step]
        steps += [step for option in each.options for step in option.steps]
        steps += [step for effect in (*each.traits, *each.effects) for step in steps_of(effect)]
        for name in sorted({step.name for step in summons_among(steps)} - asked):
            asked.add(name)
            if creature := library(name):
                found[name] = creature
                everyone.append(creature)
    return found


class Tactics:
    """Judged once from the stat blocks, so that no run depends on the runs before it."""

    def __init__(self, encounter: Encounter, creatures: Mapping[str, Combatant], area: int = AREA) -> None:
        self.creatures, self.area = creatures, area
        self._setting = replace(Encounter.new(encounter.game), options=encounter.options)
        self._blocks: list[Combatant] = []
        self._kinds: dict[str, Kind] = {}
        self._pairs: dict[tuple[Kind, Kind], Pair] = {}
        self._attacks: dict[tuple[Kind, Kind, int], list[Move]] = {}
        self._harms: dict[tuple[Kind, Kind], list[Move]] = {}
        self._helps: dict[tuple[Kind, Kind, Kind], list[Move]] = {}
        self._defences: dict[tuple[Kind, Kind, int, bool], Defence] = {}
        self._gains: dict[tuple[Kind, Kind, Effect], float] = {}
        self._friendly: dict[tuple[Kind, Kind, Ability], bool] = {}
        self._help_odds: dict[tuple[object, ...], Odds | None] = {}
        self.helpers: set[Kind] = set()
        """The kinds that have anything for an ally or themselves."""
        self._take_up(encounter)

    def _take_up(self, encounter: Encounter) -> None:
        """All that hangs on who is in the encounter, and not on stat blocks alone."""
        self.memory: Memory | None = Memory()
        """None to run the rules afresh for every attack."""
        self.opening_kinds = {each.id: self.kind_of(each) for each in encounter.combatants}

    def for_another(self, encounter: Encounter, area: int | None = None) -> "Tactics":
        """For an encounter with the same options. The two share what either judges."""
        other = copy(self)
        other.area = area or self.area
        other._take_up(encounter)
        return other

    def kind_of(self, combatant: Combatant) -> Kind:
        block = stat_block(self._setting, combatant)
        kind = self._kinds.setdefault(repr(block), len(self._blocks))
        if kind == len(self._blocks):
            self._blocks.append(block)
            if any(map(_may_help, block.abilities)):
                self.helpers.add(kind)
        return kind

    def _pair(self, user: Kind, target: Kind) -> Pair:
        if (key := (user, target)) not in self._pairs:
            self._pairs[key] = Pair(self._setting, self._blocks[user], self._blocks[target])
        return self._pairs[key]

    def attacks(self, user: Kind, target: Kind, enemies: int) -> list[Move]:
        """All that it can do to an enemy, when there are so many."""
        key = user, target, min(enemies, self.area)
        if (moves := self._attacks.get(key)) is None:
            if key[:2] not in self._harms:
                self._harms[key[:2]] = list(self._judge_harms(user, target))
            moves = self._attacks[key] = sorted(self._harms[key[:2]], key=lambda move: -rate(move, key[2]))
        return moves

    def _judge_harms(self, user: Kind, target: Kind) -> Iterator[Move]:
        pair = self._pair(user, target)

        def harm(ability: Ability, ticked: Ticks, *, conditions: bool = True) -> tuple[float, list[str]]:
            if (odds := pair.odds(pair.plan(ability, ticked))) is None:
                return 0, []
            losses = {
                effect: -float(chance) * self._gain(target, user, effect)
                for effect, chance in odds.effects.items()
                if conditions or effect.persistent
            }
            gives = [effect.name for effect, loss in losses.items() if loss > 0 and not effect.persistent]
            return float(odds.mean - mean_of(odds.healing)) + sum(losses.values()), gives

        for ability in pair.user.abilities:
            if summoned := self._summoned(ability, user, target):
                yield _move(pair, ability, "summon", summoned)
            if ability.is_friendly and not any(isinstance(step, Use) for step in ability.every_step):
                continue
            worth, gives = harm(ability, {})
            if worth > 0:
                move = _move(pair, ability, "harm", worth, lambda ability, ticked: harm(ability, ticked)[0])
                yield move._replace(gives=tuple(gives))
                if gives and (bare := harm(ability, {}, conditions=False)[0]) > 0:
                    yield move._replace(worth=bare)

    def _summoned(self, ability: Ability, user: Kind, target: Kind) -> float:
        worth = 0.0
        for step in summons_among(ability.every_step):
            if creature := self.creatures.get(step.name):
                kind = self.kind_of(replace(creature, side=self._blocks[user].side))
                worth += self._pair(kind, target).damage_a_round()[0] * step.count * HORIZON
        return worth

    def _gain(self, bearer: Kind, enemy: Kind, effect: Effect) -> float:
        if (key := (bearer, enemy, effect)) not in self._gains:
            self._gains[key] = self._pair(bearer, enemy).gain(effect)
        return self._gains[key]

    def helps(self, user: Kind, ally: Kind, enemy: Kind) -> list[Move]:
        """All that it can do for an ally who is fighting that enemy."""
        if (key := (user, ally, enemy)) not in self._helps:
            self._helps[key] = list(self._judge_helps(user, ally, enemy))
        return self._helps[key]

    def _judge_helps(self, user: Kind, ally: Kind, enemy: Kind) -> Iterator[Move]:
        pair = self._pair(user, ally)

        def healed(ability: Ability, ticked: Ticks) -> float:
            return self._help(pair, ability, ticked, ally, enemy).healing

        def buffed(ability: Ability, ticked: Ticks) -> float:
            return self._help(pair, ability, ticked, ally, enemy).other

        for ability in pair.user.abilities:
            if _may_help(ability) and (ability.targets != "self" or user == ally):
                healing, other, gives = self._help(pair, ability, {}, ally, enemy)
                if healing > 0:
                    yield _move(pair, ability, "heal", healing, healed)
                if other > 0:
                    yield _move(pair, ability, "buff", other, buffed)._replace(gives=gives)

    def _help(self, pair: Pair, ability: Ability, ticked: Ticks, ally: Kind, enemy: Kind) -> _Help:
        if (key := (pair, ability, *ticked.items())) not in self._help_odds:  # The same for every enemy.
            whom = USER if ability.targets == "self" else TARGET
            self._help_odds[key] = pair.odds(pair.plan(ability, ticked), whom=whom)
        if (odds := self._help_odds[key]) is None:
            return _Help(0, 0, ())
        lasting = sum(float(chance) * self._gain(ally, enemy, each) for each, chance in odds.effects.items())
        temporary = mean_of(odds.temporary)
        gives = () if temporary else tuple(each.name for each in odds.effects if not each.stacks)
        return _Help(float(mean_of(odds.healing)), lasting + float(temporary - odds.mean), gives)

    def is_for_allies(self, user: Kind, enemy: Kind, ability: Ability) -> bool:
        """Of an area trigger, which does not say."""
        if (key := (user, enemy, ability)) not in self._friendly:
            healing, other, _ = self._help(self._pair(user, user), ability, {}, user, enemy)
            self._friendly[key] = healing + other > 0
        return self._friendly[key]

    def defence(self, attacker: Kind, defender: Kind, move: Move, riposte: bool) -> Defence:
        key = attacker, defender, move.place, riposte
        if key not in self._defences:
            self._defences[key] = _judge_defence(self._pair(attacker, defender), move.ability, riposte)
        return self._defences[key]


def rate(move: Move, crowd: int = 1) -> float:
    """`crowd` is how many an area would catch."""
    caught = crowd if move.ability.targets == "area" and move.purpose != "summon" else 1
    return move.worth * caught / move.time


def _move(
    pair: Pair,
    ability: Ability,
    purpose: Purpose,
    worth: float,
    worth_with: Callable[[Ability, Ticks], float] | None = None,
) -> Move:
    user, time, repeated = pair.user, pair.time(ability), _repeated(pair.game, pair.user, ability)
    repeats: Counter[Option] = Counter()
    for used in repeated:
        repeats.update(options_worth_judging(pair.game, user, used))
    better: dict[Tick, float] = {}
    for option, count in (
        {**repeats, **dict.fromkeys(options_worth_judging(pair.game, user, ability), 1)}
    ).items():
        rates = {
            tick: worth_with(ability, {(USER, option.name): tick.times}) / pair.time(ability, tick.costs)
            for tick in dict.fromkeys((Tick(option, 1, count), Tick(option, option.most, count)))
            if worth_with
        }
        if rates and rates[best := max(rates, key=rates.__getitem__)] > worth / time:
            better[best] = rates[best]
    within = tuple(cost for used in repeated for cost in prices.own_costs(used))
    ticks = tuple(sorted(better, key=lambda tick: -better[tick]))
    place, in_turn = user.abilities.index(ability), not prices.is_for_others_turns(pair.game, user, ability)
    return Move(ability, place, purpose, worth, time, pair.is_free(ability), within, ticks, in_turn=in_turn)


def options_worth_judging(
    game: Game, owner: Combatant, ability: Ability, on: TickedOn = "attack"
) -> list[Option]:
    """One that everyone has for nothing is a circumstance, such as ganging up, and a forecast has no map."""
    everyones, found = {each.name for each in common_to(game, owner).options}, []
    for each in plans.options_for(game, owner, ability, on):
        if each.out_of_turn:
            continue
        if prices.own_costs(each) or each.name not in everyones:
            found.append(each)
        elif on == "attack" and (most := _times_priced(game, owner, ability, each)):
            found.append(replace(each, most=most))
    return found


def _times_priced(game: Game, owner: Combatant, ability: Ability, option: Option) -> int:
    """How often it can be ticked while the game's price still changes, as it does for a higher spell slot."""
    price = [game.price(owner, ability, {option.name: times}) for times in range(option.most + 1)]
    return price.index(price[-1])


def _repeated(game: Game, user: Combatant, ability: Ability) -> list[Ability]:
    """Those that it is sure to use, once for each time."""
    return [
        used
        for step in ability.steps
        if isinstance(step, Use)
        if (used := plans.used_by(game, user, step))
        for _ in range(step.times)
    ]


def _judge_defence(pair: Pair, attack: Ability, riposte: bool) -> Defence:
    plan = pair.plan(attack, riposte=riposte)
    harm = pair.let_through(plan)
    # Between equals a riposte is worth its price; nothing else is.
    answers = sorted(harm, key=lambda offer: (harm[offer], offer.cost > 0, -offer.cost))
    options, best = (
        options_worth_judging(pair.game, pair.target, attack, "defense"),
        answers[0].key if answers else None,
    )
    usual = pair.damage(plan, best) if options else 0
    ticks = [
        Tick(option, option.most)
        for option in options
        if (damage := pair.damage(replace(plan, ticked={(TARGET, option.name): option.most}), best)) < usual
        or (damage == usual and option.steps)
    ]
    return Defence(answers, tuple(ticks))
