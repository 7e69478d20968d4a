"""The referee of one forecast fight: it rolls, knows who is standing, and chooses for everyone."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from operator import attrgetter
from random import Random
from typing import Literal, TypeVar

from msgspec.structs import replace

from tracker.analysis.remembering import RememberingReferee
from tracker.analysis.tactics import Kind, Move, Tactics, Tick, rate
from tracker.model import plans, prices
from tracker.model.draft import Draft
from tracker.model.encounter import Encounter
from tracker.model.plans import Plan
from tracker.rules import hitpoints, points
from tracker.rules.ability import Ability, Option
from tracker.rules.attack import Attack
from tracker.rules.combatant import Combatant
from tracker.rules.makeup import NOT_READY, makeup
from tracker.rules.referee import REACTION, Offer
from tracker.rules.resolution import Ticked
from tracker.rules.resource import Cost

Targeting = Literal["spread", "focus"]
ENEMY = {"party": "foes", "foes": "party"}
MOST_SUMMONED = 40
"""In one fight."""
_BEFORE_ALL_ELSE = 10**12
_MOST_CHOICES = 50_000
T = TypeVar("T")
TickedBy = dict[tuple[int, str], int]
_hitpoints = attrgetter("hp")


class Chooser(RememberingReferee):
    def __init__(self, encounter: Encounter, tactics: Tactics, targeting: Targeting, random: Random) -> None:
        super().__init__(random, tactics.memory)
        self.draft = Draft(encounter, self)
        self.draft.strike = self.strike
        self.side_using = ""
        """The side of the one whose ability is being used."""
        self.standing: dict[str, list[int]] = {"party": [], "foes": [], "neutral": []}
        self.played: set[tuple[int, str]] = set()
        self.ticked: set[tuple[int, str]] = set()
        """The abilities and the options that have been played: by whom, and their names."""
        self._game, self._tactics, self._focus = encounter.game, tactics, targeting == "focus"
        self._choices = encounter.game.choices_type()
        self._kinds = dict(tactics.opening_kinds)
        self._touched: set[int] = set()
        self._once: set[tuple[int, int, int]] = set()
        """Buffs and summons that have been used: by whom, the ability's place, and on whom."""
        self._reaction: tuple[int, str] = (0, "")
        """The next defender, and its answer."""
        for combatant in encounter.combatants:
            self.count(combatant)

    # As a referee

    def annotate(self, **details: object) -> None:
        if isinstance(target := details.get("target"), int):
            self._touched.add(target)

    def reaction(self) -> str:
        return self._reaction[1] if not self.path and self.target == self._reaction[0] else ""

    def choose(self, name: str, label: str, offers: Sequence[Offer], suggested: Offer) -> Offer:
        if name == REACTION and not self.path and self.target == self._reaction[0]:
            for offer in offers:
                if offer.key == self._reaction[1]:
                    return offer
        elif name == "target":  # Of a repeat, which is not wasted on the fallen.
            self.recount()
            usual = self.draft[int(suggested.key)]
            others = self.standing[usual.side]
            if others and usual.id not in others and usual.side != self.side_using:
                key = str(self.pick(others))
                return next(offer for offer in offers if offer.key == key)
        return suggested

    def last_resort(self, target: Combatant, ability: Ability) -> Option | None:
        for option in plans.options_for(self._game, target, ability, "save"):
            if not (
                self._game.is_down(target) or points.shortfalls(self._game, target, prices.own_costs(option))
            ):
                self.ticked.add((target.id, option.name))
                return option
        return None

    def creature(self, name: str) -> Combatant | None:
        summoned = len(self.draft.combatants) - len(self._tactics.opening_kinds)
        return self._tactics.creatures.get(name) if summoned < MOST_SUMMONED else None

    # Who is standing

    def count(self, combatant: Combatant) -> bool:
        """Keep the lists of those standing up to date, and say whether this one is."""
        side, stands = self.standing[combatant.side], not self._game.is_down(combatant)
        if stands != (combatant.id in side):
            (side.append if stands else side.remove)(combatant.id)
        return stands

    def recount(self) -> None:
        """A trigger may have felled, raised or summoned anyone."""
        everyone = self.draft.combatants
        if len(everyone) != len(self._kinds):
            for who in sorted(everyone.keys() - self._kinds.keys()):
                self._kinds[who] = self._tactics.kind_of(everyone[who])
                self.count(everyone[who])
        while self._touched:
            self.count(everyone[self._touched.pop()])

    def pick(self, among: Sequence[int]) -> int:
        if self._focus:
            return min([self.draft.combatants[who] for who in among], key=_hitpoints).id
        return among[int(self.random() * len(among))]

    def area_around(self, first: int, among: Sequence[int]) -> tuple[int, ...]:
        caught = [first]
        while len(caught) < self._tactics.area and (others := [who for who in among if who not in caught]):
            caught.append(self.pick(others))
        return tuple(caught)

    def _allies_around(self, user: Combatant, move: Move, first: int) -> tuple[int, ...]:
        """Healing falls on the worst hurt."""
        everyone = self.draft.combatants
        if move.purpose == "heal":
            allies = [each for each in everyone.values() if each.side == user.side and not each.dead]
            others = [each.id for each in sorted(allies, key=hitpoints.health) if each.id != first]
            return (first, *others[: self._tactics.area - 1])
        caught = self.area_around(first, self.standing[user.side])
        self._once.update((user.id, move.place, who) for who in caught)
        return caught

    def area_of_trigger(self, user: Combatant, ability: Ability) -> tuple[int, ...]:
        if not (enemies := self.standing[ENEMY[user.side]]):
            return ()
        first = self.pick(enemies)
        if self._tactics.is_for_allies(self._kinds[user.id], self._kinds[first], ability):
            return self.area_around(user.id, self.standing[user.side])
        return self.area_around(first, enemies)

    # What to do

    def action(self, user: Combatant, barred: set[int]) -> Plan | None:
        """The best that it can pay for. The place of an ability that takes no time is added to `barred`."""
        enemies = self.standing[ENEMY[user.side]]
        target, kind = self.pick(enemies), self._kinds[user.id]
        best, best_rate, crowd = None, 0.0, min(len(enemies), self._tactics.area)
        for move in self._tactics.attacks(kind, self._kinds[target], len(enemies)):
            if move.place not in barred and move.in_turn and self._suits(user, move, target):
                best, best_rate = move, rate(move, crowd)
                break
        if kind in self._tactics.helpers:
            for helps, move, ally in self._helps(user, self._kinds[target]):
                if (
                    helps > best_rate
                    and move.place not in barred
                    and move.in_turn
                    and self._suits(user, move, ally)
                ):
                    best, best_rate, target = move, helps, ally
        if best is None:
            return None
        if best.is_free:
            barred.add(best.place)
        if best.purpose in ("buff", "summon"):
            self._once.add((user.id, best.place, target if best.purpose == "buff" else 0))
        if best.ability.targets != "area":
            return self._plan(user, best, (target,))
        if best.purpose in ("heal", "buff"):
            return self._plan(user, best, self._allies_around(user, best, target))
        return self._plan(user, best, self.area_around(target, enemies))

    def out_of_turn(self, user: Combatant, option: Option) -> Plan | None:
        """It takes no time, so the most harm is best."""
        enemies, costs = self.standing[ENEMY[user.side]], prices.own_costs(option)
        if not enemies or points.shortfalls(self._game, user, costs):
            return None
        target = self.pick(enemies)
        moves = self._tactics.attacks(self._kinds[user.id], self._kinds[target], len(enemies))
        crowd = min(len(enemies), self._tactics.area)
        for move in sorted(moves, key=lambda move: -rate(move, crowd) * move.time):
            fits = move.purpose == "harm" and option in plans.options_for(self._game, user, move.ability)
            if fits and self._suits(user, move, target, ticked=[Ticked(option)]):
                whom = self.area_around(target, enemies) if move.ability.targets == "area" else (target,)
                plan = self._plan(user, move._replace(ticks=()), whom)
                return replace(plan, ticked={**plan.ticked, (user.id, option.name): 1})
        return None

    def riposte(self, user: Combatant, target: int) -> Plan | None:
        for move in self._tactics.attacks(self._kinds[user.id], self._kinds[target], 1):
            ripostes = isinstance(move.ability, Attack) and move.ability.ripostes and move.purpose == "harm"
            if ripostes and self._suits(user, move, target, riposte=True):
                return self._plan(user, move, (target,), riposte=True)
        return None

    def _helps(self, user: Combatant, enemy: int) -> Iterator[tuple[float, Move, int]]:
        """Each with its rate. Raising the fallen comes before all else."""
        kind, standing = self._kinds[user.id], self.standing[user.side]
        for ally in self.draft.combatants.values():
            if ally.side != user.side or ally.dead:
                continue
            for move in self._tactics.helps(kind, self._kinds[ally.id], enemy):
                if move.ability.targets == "self" and ally.id != user.id:
                    continue
                if ally.id not in standing:
                    if move.purpose == "heal":
                        yield rate(move) + _BEFORE_ALL_ELSE, move, ally.id
                elif move.purpose == "buff":
                    yield rate(move, min(len(standing), self._tactics.area)), move, ally.id
                elif hitpoints.health(ally) <= 0.5:
                    yield min(move.worth, ally.max_hp - ally.hp) / move.time, move, ally.id

    def _suits(
        self,
        user: Combatant,
        move: Move,
        target: int,
        *,
        riposte: bool = False,
        ticked: Sequence[Ticked] = (),
    ) -> bool:
        if move.purpose == "summon":
            if (user.id, move.place, 0) in self._once or user.id not in self._tactics.opening_kinds:
                return False
        elif move.purpose == "buff" and (user.id, move.place, target) in self._once:
            return False
        if move.gives and all(map(self.draft.combatants[target].has, move.gives)):
            return False
        if move.ability.sustained and user.has(self._game.sustaining):
            return False
        if ticked:
            return self._can_pay(user, move, riposte, ticked)
        return self._by_points(Chooser._can_pay, user, move, riposte)

    def _by_points(self, choice: Callable[..., T], payer: Combatant, move: Move, detail: Hashable) -> T:
        """A choice that hangs only on the payer's points is made once for each state of them."""
        made = makeup(self._game, payer)
        if self._memory is None or made.bearing is None or NOT_READY in made.words:
            return choice(self, payer, move, detail)
        key, choices = (
            (choice, payer.id, made.bearing, id(move), detail, *payer.spent.items()),
            self._memory.choices,
        )
        if (known := choices.get(key)) is None:
            if len(choices) > _MOST_CHOICES:
                choices.clear()
            # It is kept with its move, so that no other can have that id.
            known = choices[key] = choice(self, payer, move, detail), move
        result: T = known[0]
        return result

    def _can_pay(self, user: Combatant, move: Move, riposte: bool, ticked: Sequence[Ticked] = ()) -> bool:
        owed = prices.of_ability(self.draft, user, move.ability, riposte, ticked) + move.costs_within
        if not prices.shortfalls(self.draft, user, move.ability, owed):
            return True
        # An option may change what it is paid in, as a higher spell slot does.
        may_change = move.ticks and not (ticked or prices.shortfalls(self.draft, user, move.ability, ()))
        return bool(may_change and self._ticks(user, move, riposte))

    def _plan(self, user: Combatant, move: Move, targets: tuple[int, ...], *, riposte: bool = False) -> Plan:
        ability = move.ability
        ticked = self._by_points(Chooser._ticks, user, move, riposte) if move.ticks else {}
        self._reaction = (0, "")
        if isinstance(ability, Attack) and not ability.is_friendly:
            defender, attacker = self.draft.combatants[targets[0]], (self._kinds[user.id], riposte)
            self._reaction, defences = self._by_points(Chooser._defence, defender, move, attacker)
            if defences:
                ticked = ticked | defences
        return Plan(user, ability, targets, self._choices, riposte, ticked=ticked)

    def _ticks(self, user: Combatant, move: Move, riposte: bool) -> TickedBy:
        def price(taken: Sequence[Ticked]) -> Sequence[Cost]:
            return prices.of_ability(self.draft, user, move.ability, riposte, taken) + move.costs_within

        return self._afforded(user, move.ticks, price)

    def _defence(
        self, defender: Combatant, move: Move, attacker: tuple[Kind, bool]
    ) -> tuple[tuple[int, str], TickedBy]:
        """Its reaction and its options. `attacker` is its kind, and whether it ripostes."""
        assert isinstance(move.ability, Attack)
        answers, ticks = self._tactics.defence(attacker[0], self._kinds[defender.id], move, attacker[1])
        paid_in = move.ability.reaction_points
        left = points.left(self._game, defender, paid_in) if answers else 0
        answer = next((each for each in answers if each.cost <= left), None)
        price = [Cost(paid_in, answer.cost)] if answer else []
        ticked = self._afforded(defender, ticks, lambda _: price) if answer is None or answer.cost else {}
        return (defender.id, answer.key if answer else ""), ticked

    def _afforded(
        self, payer: Combatant, ticks: Sequence[Tick], price: Callable[[Sequence[Ticked]], Sequence[Cost]]
    ) -> TickedBy:
        """`price` is that of what they are ticked on, which they may change."""
        taken: list[Ticked] = []
        owed: list[Cost] = []
        for tick in ticks:
            for times in range(tick.times, 0, -1):
                costs = [*owed, *tick._replace(times=times).costs]
                more = [*taken, Ticked(tick.option, times)]
                if not points.shortfalls(self._game, payer, [*price(more), *costs]):
                    taken, owed = more, costs
                    break
        return {(payer.id, each.option.name): each.times for each in taken}
