"""A combatant's state in words, for rows, tooltips and screen readers."""

from functools import partial
from typing import Literal, NamedTuple

from tracker.model import roster, timers
from tracker.model.actions import Action
from tracker.model.encounter import Encounter
from tracker.notation import sentences
from tracker.rules import hitpoints, points
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.modifier import Modifier
from tracker.rules.vocabulary import Step


class Tag(NamedTuple):
    text: str
    kind: Literal["wound", "persistent", "condition", "table"]


class Gauge(NamedTuple):
    """Points, as a row shows them."""

    label: str
    short: str
    left: int
    maximum: int
    who: int
    key: str

    def adjusted(self, by: int) -> Action:
        return partial(roster.adjust_points, who=self.who, key=self.key, by=by)


def gauges(game: Game, combatant: Combatant) -> list[Gauge]:
    return [
        Gauge(name[0].upper() + name[1:], pool.short, pool.left, pool.maximum, combatant.id, pool.key)
        for pool in points.shown(game, combatant)
        for name in [pool.resource.name]
    ]


def tags(encounter: Encounter, combatant: Combatant) -> list[Tag]:
    found = [Tag(text, "wound") for text in encounter.game.status(combatant)]
    found += [Tag("Hidden", "table")] * combatant.hidden + [Tag("Delaying", "table")] * combatant.delaying
    for effect in sorted(combatant.effects, key=lambda each: not each.persistent):
        left = timers.time_left(encounter, combatant, effect, brief=True)
        found.append(
            Tag(
                f"{effect} ({left})" if left else str(effect),
                "persistent" if effect.persistent else "condition",
            )
        )
    found += [
        Tag(f"Casting {each.ability}", "table") for each in encounter.castings if each.who == combatant.id
    ]
    if combatant.public_name:
        found.append(Tag(f"seen as {combatant.public_name}", "table"))
    if combatant.group:
        found.append(Tag(f"group: {combatant.group}", "table"))
    return found


def item_in_words(item: object) -> str:
    """One of a stat block's list: a step, a modifier, a parrying weapon."""
    if isinstance(item, Modifier):
        return sentences.modifier_in_words(item)
    return sentences.step_in_words(item) if isinstance(item, Step) else str(item)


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
