"""An encounter while an action is changing it."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping
from itertools import chain
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model.encounter import Encounter, Waiting, are_all_hidden, castings_among
from tracker.model.in_play import words_of, words_of_all
from tracker.model.recorder import Recorder
from tracker.rules.checks import Rank
from tracker.rules.combatant import Combatant
from tracker.rules.effective import effective, holds
from tracker.rules.hitpoints import with_maximum_changed
from tracker.rules.makeup import makeup, triggers_of
from tracker.rules.referee import Referee
from tracker.rules.resolution import Overrule, Strike
from tracker.rules.vocabulary import Effect, Event, Trigger

_MAXIMUM = frozenset(("max_hp", "max_hp_percent"))


class Firing(Struct, frozen=True, gc=False):
    """A trigger that an event has set off, and that the interpreter has yet to run."""

    bearer: int
    effect: Effect
    trigger: Trigger
    other: int | None
    amount: int
    rank: Rank
    depth: int
    parting: bool
    """It runs though its effect has just ended."""
    location: str = ""
    """Where its bearer has struck the other."""


def _is_as_good(other: Effect, effect: Effect, trigger: Trigger) -> bool:
    """If so, one that takes the other's place is neither gained nor lost, as far as this trigger goes."""
    return (
        other.is_like(effect) and other.source == effect.source and (other.value or 1) >= trigger.from_value
    )


class Draft:
    """A working copy of an encounter. An action changes it freely; if the action fails, it is thrown away."""

    def __init__(self, encounter: Encounter, referee: Referee, recorder: Recorder | None = None) -> None:
        self.referee, self.recorder = referee, recorder
        self.game = encounter.game
        self.options = referee.options = encounter.options
        self.order = encounter.order
        self.now = encounter.now
        self.active = encounter.active
        self.power = encounter.power
        self.waiting = encounter.waiting
        self.combatants = {combatant.id: combatant for combatant in encounter.combatants}
        self.rest = encounter
        """Holds the fields that rarely change. Those copied above are stale in it."""
        self.in_play = set(words_of_all(self.game, encounter.combatants))
        """The `Makeup.words` of all who are or were here. What is not among them need not be looked for."""

        # The interpreter's work in hand, none of which outlasts the action.
        self.firings: deque[Firing] = deque()
        self.fired: Counter[tuple[int, str]] = Counter()
        self.uncounted: Counter[int] = Counter()
        """Damage to those who have no hitpoints to take it from."""
        self.sustainers: set[int] = set()
        """Those who may have stopped sustaining, or have nothing left to sustain."""
        self.area_users: frozenset[int] = frozenset()
        """Those who are using an ability on several targets. Their effects are used up only at its end."""
        self.depth = self.steps_taken = self.summoned = 0
        self.declaring = False
        self.strike: Callable[..., Strike] | None = None
        """A forecast's quicker way to what `plans.strike` gives."""
        self.overrules: Mapping[Any, Overrule] = {}
        """Of the plan that is being carried out, for the triggers that it sets off."""

    @property
    def running(self) -> bool:
        return self.now[0] > 0

    @property
    def next_line(self) -> int:
        """Of the log, if one is kept."""
        return self.recorder.next_line if self.recorder else 0

    @property
    def castings(self) -> list[Waiting]:
        return castings_among(self.waiting)

    @property
    def ambush_is_unseen(self) -> bool:
        """If so, the players know of no surprise round, and count the rounds from the next."""
        return are_all_hidden(self.rest.ambushers, chain(self.combatants.values(), self.rest.departed))

    def __getitem__(self, who: int) -> Combatant:
        try:
            return self.combatants[who]
        except KeyError:
            raise Refusal("That combatant is no longer in the encounter.") from None

    def put(self, combatant: Combatant) -> Combatant:
        """Effects end in many ways, and what follows from any of them follows here."""
        if combatant.id:  # A trap or hazard has no id and no place.
            if combatant.dead and combatant.effects:
                combatant = replace(combatant, effects=())
            old = self.combatants.get(combatant.id)
            if (
                old is None
                or old.effects is not combatant.effects
                or old.traits is not combatant.traits
                or old.stats is not combatant.stats
            ):
                combatant = self._remade(old, combatant)
            self.combatants[combatant.id] = combatant
        return combatant

    def _remade(self, old: Combatant | None, new: Combatant) -> Combatant:
        words = makeup(self.game, new).words
        self.in_play |= words_of(self.game, new) if old is None or old.stats is not new.stats else words
        if new.max_hp_change or not _MAXIMUM.isdisjoint(words):
            new = with_maximum_changed(new, effective(self.game, new).change_in_max_hp)
        if old:
            self.check_sustaining(old)
            if "ends" in self.in_play:
                self._queue("ends", old, new)
            if "gained" in words:
                self._queue("gained", new, old)
        return new

    def _queue(self, event: Event, having: Combatant, lacking: Combatant) -> None:
        for effect in having.effects:
            for trigger in triggers_of(self.game, effect):
                if (
                    trigger.on == event
                    and not any(_is_as_good(each, effect, trigger) for each in lacking.effects)
                    and holds(self.game, trigger, effect, having, None)
                ):
                    self.firings.append(
                        Firing(having.id, effect, trigger, None, 0, (), self.depth, event == "ends")
                    )

    def check_sustaining(self, before: Combatant) -> None:
        for effect in before.effects:
            if effect.name == self.game.sustaining:
                self.sustainers.add(before.id)
            elif effect.sustained and effect.source:
                self.sustainers.add(effect.source)

    def wait_for(self, **fields: Any) -> None:
        self.waiting += (Waiting(id=max((each.id for each in self.waiting), default=0) + 1, **fields),)

    def stop_waiting(self, waiting: Waiting) -> None:
        self.waiting = tuple(each for each in self.waiting if each.id != waiting.id)

    def arrange(self, combatants: Iterable[Combatant]) -> None:
        before, self.combatants = self.combatants, {combatant.id: combatant for combatant in combatants}
        for who, new in self.combatants.items():
            if (old := before.get(who)) is None or (old.effects, old.traits, old.stats) != (
                new.effects,
                new.traits,
                new.stats,
            ):
                self.in_play |= words_of(self.game, new)

    def amend(self, **fields: Any) -> None:
        self.rest = replace(self.rest, **fields)

    def snapshot(self) -> Encounter:
        return replace(
            self.rest,
            options=self.options,
            now=self.now,
            active=self.active,
            power=self.power,
            waiting=self.waiting,
            combatants=tuple(self.combatants.values()),
        )
