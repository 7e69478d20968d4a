"""A combatant's state in words, for rows, tooltips and screen readers."""

from functools import partial
from typing import Literal, NamedTuple

from tracker.model import roster, timers
from tracker.model.actions import Action
from tracker.model.encounter import Encounter
from tracker.rules import hitpoints
from tracker.rules.combatant import Combatant
from tracker.rules.effects import Condition, Persistent, describe
from tracker.rules.game import Game


class Tag(NamedTuple):
    text: str
    kind: Literal["wound", "persistent", "condition", "table"]


class Gauge(NamedTuple):
    """A pool or a counter."""

    label: str
    short: str
    left: int
    maximum: int
    who: int
    key: str | int
    """A pool's key, or a counter's place."""

    def adjusted(self, by: int) -> Action:
        if isinstance(self.key, str):
            return partial(roster.adjust_pool, who=self.who, key=self.key, by=by)
        return partial(roster.adjust_counter, who=self.who, index=self.key, by=by)


def gauges(game: Game, combatant: Combatant) -> list[Gauge]:
    found = []
    for pool in game.pools:
        left, maximum = game.left(combatant, pool.key), game.maximum(combatant, pool.key)
        if pool.per_round or maximum or left:
            found.append(Gauge(pool.label.capitalize(), pool.short, left, maximum, combatant.id, pool.key))
    for index, counter in enumerate(combatant.counters):
        found.append(Gauge(counter.name, counter.name, counter.value, counter.maximum, combatant.id, index))
    return found


def tags(encounter: Encounter, combatant: Combatant) -> list[Tag]:
    found = [Tag(text, "wound") for text in encounter.game.status(combatant)]
    found += [Tag("Hidden", "table")] * combatant.hidden + [Tag("Delaying", "table")] * combatant.delaying
    found += [Tag(str(damage), "persistent") for damage in combatant.persistent]
    for condition in combatant.conditions:
        left = timers.time_left(encounter, combatant, condition, brief=True)
        found.append(Tag(f"{condition} ({left})" if left else str(condition), "condition"))
    found += [
        Tag(f"Casting {each.attack}", "table") for each in encounter.castings if each.caster == combatant.id
    ]
    if combatant.public_name:
        found.append(Tag(f"seen as {combatant.public_name}", "table"))
    if combatant.group:
        found.append(Tag(f"group: {combatant.group}", "table"))
    return found


def item_in_words(item: object) -> str:
    """One of a stat block's list: an effect, a counter, a parrying weapon."""
    return describe(item) if isinstance(item, Condition | Persistent) else str(item)


def place(encounter: Encounter, combatant: Combatant) -> str:
    """The number at the head of a row. On a running timeline it is the round and segment of the next turn."""
    if encounter.order.timeline and combatant.due:
        return "–" if combatant.dead else "{}.{}".format(*combatant.due)
    return "–" if combatant.initiative is None else str(combatant.initiative)


def spoken(encounter: Encounter, combatant: Combatant) -> str:
    due = combatant.due if encounter.order.timeline and not combatant.dead else None
    parts = [
        f"{combatant.name} ({combatant.side}){', acting now' if combatant.id == encounter.active else ''}",
        f"Next turn: {encounter.clock(due)}"
        if due
        else f"{encounter.game.initiative_name} {place(encounter, combatant)}",
        f"Hitpoints {hitpoints.in_figures(combatant)}",
        *(f"{gauge.label} {gauge.left} of {gauge.maximum}" for gauge in gauges(encounter.game, combatant)),
        *(tag.text for tag in tags(encounter, combatant)),
    ]
    return "\n".join(parts)
