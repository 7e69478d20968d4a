"""A combatant's state in words, for rows, tooltips and screen readers."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from tracker.identity import by_identity
from tracker.model import effects, groups, roster, timers
from tracker.model.actions import Action
from tracker.model.encounter import Encounter
from tracker.notation import sentences
from tracker.rules import hitpoints, points
from tracker.rules.ability import Ability, Option
from tracker.rules.attack import Options
from tracker.rules.combatant import Combatant
from tracker.rules.defenses import Defense
from tracker.rules.effective import Active, effective, stat_places
from tracker.rules.formats import BY_HAND
from tracker.rules.game import Game
from tracker.rules.makeup import definition, ending_save, triggers_of
from tracker.rules.modifier import Modifier
from tracker.rules.resource import Resource
from tracker.rules.vocabulary import Effect, End, Step, Trigger
from tracker.schema.fields import fields_of
from tracker.words import counted, listed, look_up

BY_HAND_MARK = f"⚠ {BY_HAND.strip()}"
_REMINDER_BY_HAND = re.compile(f"reminds “({BY_HAND}.*?)”")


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


def gauges(game: Game, combatant: Combatant, *, for_a_row: bool = False) -> Sequence[Gauge]:
    return _gauges(game, combatant, for_a_row)


@by_identity(256)
def _gauges(game: Game, combatant: Combatant, for_a_row: bool) -> Sequence[Gauge]:
    return [
        Gauge(capitalised(pool.resource.name), pool.short, pool.left, pool.maximum, combatant.id, pool.key)
        for pool in points.shown(game, combatant)
        if not (for_a_row and pool.is_the_games and pool.resource.name in game.card_points)
    ]


def hitpoints_in_figures(game: Game, combatant: Combatant) -> str:
    """With a mark if the game needs hitpoints and it has none."""
    figures = hitpoints.in_figures(combatant)
    if combatant.max_hp or not game.needs_hitpoints:
        return figures
    return f"HP? {figures}" if combatant.temp_hp else "HP?"


def hitpoints_in_words(game: Game, combatant: Combatant) -> str:
    if combatant.max_hp:
        return f"{hitpoints.title(combatant)} {hitpoints.in_figures(combatant)}"
    said = "Hitpoints still to fill in" if game.needs_hitpoints else "No hitpoints"
    return f"{said}, {combatant.temp_hp} temporary" if combatant.temp_hp else said


def tags(encounter: Encounter, combatant: Combatant) -> list[Tag]:
    found = [Tag(text, "wound") for text in encounter.game.status(combatant)]
    found += [Tag("Hidden", "table")] * combatant.hidden + [Tag("Delaying", "table")] * combatant.delaying
    for effect in sorted(combatant.effects, key=lambda each: not each.persistent):
        found.append(_effect_tag(effect, timers.time_left(encounter, combatant, effect, brief=True)))
    found += [
        Tag(f"Casting {each.ability}", "table") for each in encounter.castings if each.who == combatant.id
    ]
    if combatant.public_name:
        found.append(Tag(f"seen as {combatant.public_name}", "table"))
    if combatant.group:
        found.append(Tag(f"group: {combatant.group}", "table"))
    return found


def _effect_tag(effect: Effect, time_left: str) -> Tag:
    """A secret one is drawn like Hidden, which the players do not see either."""
    sustains = effect.description.split() if effect.abilities and not effect.sustained else []
    remarks = ", ".join(filter(None, ("secret" * effect.secret, time_left)))
    text = " ".join([str(effect), *sustains, *[f"({remarks})"] * bool(remarks)])
    return Tag(text, "table" if effect.secret else "persistent" if effect.persistent else "condition")


def defenses(encounter: Encounter, combatant: Combatant) -> tuple[Defense, ...]:
    """What its traits do, such as the weight of its armour, is usual for it, and so is no `change`."""
    return () if combatant.schedule else _defenses(encounter.game, encounter.options, combatant)


@by_identity(256)
def _defenses(game: Game, options: Options, combatant: Combatant) -> tuple[Defense, ...]:
    now = usual = game.defenses(effective(game, combatant), options)
    if combatant.effects:
        usual = game.defenses(effective(game, replace(combatant, effects=())), options)
    changes = {each.key: each.change for each in usual}
    return tuple(each._replace(change=each.change - changes.get(each.key, 0)) for each in now)


def tag_tip(encounter: Encounter, bearer: Combatant, tag: Tag) -> str:
    for effect in bearer.effects:
        if _effect_tag(effect, timers.time_left(encounter, bearer, effect, brief=True)) == tag:
            return effect_tip(encounter, bearer, effect)
    return tag.text


def effect_tip(encounter: Encounter, bearer: Combatant, effect: Effect) -> str:
    """Its name, what it does and how it ends, a line each."""
    does = what_it_does(encounter.game, effect) or "What it does is left to the GM."
    title = f"{'Persistent ' * bool(effect.persistent)}{effect}{' (secret)' * effect.secret}"
    return f"{title}\n{does}\n{how_it_ends(encounter, bearer, effect)}"


def how_it_ends(encounter: Encounter, bearer: Combatant, effect: Effect) -> str:
    source, save = encounter.find(effect.source), ending_save(encounter.game, effect)
    left, price = timers.time_left(encounter, bearer, effect), effects.remedy(encounter.game, effect)
    if left == "until removed" and _ends_itself(encounter.game, effect):
        left = "it ends by itself"
    parts = [
        *[f"from {source}"] * bool(source),
        *[left] * (left != "until removed" or not (save or effect.uses or price)),
        *[f"{counted(effect.uses or 0, 'use')} left"] * bool(effect.uses),
        *[f"a save with {save} ends it"] * bool(save),
        *([f"it can be ended for {listed(price)}"] if price else []),
    ]
    return f"{capitalised('; '.join(parts))}."


def _ends_itself(game: Game, effect: Effect) -> bool:
    steps = (step for trigger in triggers_of(game, effect) for step in trigger.steps)
    return any(isinstance(step, End) and not step.name for step in steps)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def in_words(game: Game, owner: Combatant, thing: object, options: object) -> str:
    """What any part of a stat block does. Only an effect and a resource say their own name."""
    match thing:
        case Ability():
            return sentences.ability_in_words(game, owner, thing, options)
        case Option():
            return sentences.option_in_words(thing)
        case Effect():
            return sentences.effect_in_words(thing)
        case Resource():
            return sentences.resource_in_words(thing)
        case Modifier():
            return sentences.modifier_in_words(thing)
        case Trigger():
            return sentences.trigger_in_words(thing)
    return sentences.step_in_words(thing) if isinstance(thing, Step) else str(thing)


def what_it_does(game: Game, thing: Any, owner: Combatant | None = None, options: object = None) -> str:
    """To go beneath the name of an ability, an option, an effect or a resource. It has its description."""
    about = [getattr(thing, "description", "")]
    if isinstance(thing, Effect):
        known = definition(game, thing)
        about.insert(0, known.description if known else "")
        parts = [
            *map(sentences.modifier_in_words, thing.modifiers),
            *map(sentences.trigger_in_words, thing.triggers),
        ]
        does = "; ".join(parts)
    elif isinstance(thing, Resource):
        does = f"full at {sentences.resource_in_words(thing).removeprefix(f'{thing.name} ')}"
    else:
        does = in_words(game, owner or game.recruit("It", 1), thing, options or game.options_type())
    return " ".join(filter(None, (does and f"{capitalised(unquoting_by_hand(does))}.", *about)))


def unquoting_by_hand(sentence: str, instead: str = "") -> str:
    """A reminder of what is to be done by hand reads better without “reminds” and its quotation marks."""
    return _REMINDER_BY_HAND.sub(lambda found: instead or found[1].rstrip("."), sentence)


def changed_stats(game: Game, combatant: Combatant) -> list[str]:
    """Each stat that its traits and effects have changed, such as “Armour 5 (3, +2 Ward)”."""
    view = effective(game, combatant)
    causes: dict[tuple[str, int, int], list[Active]] = {}
    if on_maximum := view.on("max_hp"):
        causes["Maximum hitpoints", combatant.max_hp, combatant.max_hp - combatant.max_hp_change] = on_maximum
    labels = {field.name: field.label for field in fields_of(combatant.stats)}
    for each in view.on("stat"):
        places = stat_places(game, combatant.stats, each.modifier.name)
        for name, entry in places:
            now, own = getattr(view.stats, name), getattr(combatant.stats, name)
            if entry:
                now, own = look_up(now, entry) or 0, look_up(own, entry) or 0
            causes.setdefault((entry or labels[name], now, own), []).append(each)
        if not places and (pool := points.find(game, combatant, each.modifier.name)):
            causes.setdefault(
                (capitalised(pool.resource.name), pool.maximum, pool.resource.maximum), []
            ).append(each)
    # With hit locations it is their values that change, and its own is not used.
    by_location = game.anatomy.single_pool_stats if game.anatomy and combatant.locations else ()
    lines = []
    for (name, now, own), changes in causes.items():
        why = ", ".join(map(_cause, changes))
        if now != own and name in map(labels.get, by_location):
            lines.append(f"{name} {now - own:+} at every location ({why})")
        elif now != own:
            lines.append(f"{name} {now} ({own}, {why})")
    return lines


def _cause(active: Active) -> str:
    limit = active.modifier.limit
    changes = [f"{active.amount:+}"] * bool(active.amount) + [f"at most {limit}"] * (limit is not None)
    return f"{' and '.join(changes)} {active.effect.name}".strip()


def place(encounter: Encounter, combatant: Combatant) -> str:
    """The number at the head of a row. On a running timeline it is the round and segment of the next turn."""
    if encounter.order.timeline and combatant.due:
        return "–" if combatant.dead else "{}.{}".format(*combatant.due)
    return "–" if combatant.initiative is None else str(combatant.initiative)


def spoken(encounter: Encounter, combatant: Combatant) -> str:
    due = combatant.due if encounter.order.timeline and not combatant.dead else None
    is_acting = combatant.id == encounter.active or groups.is_acting(encounter, combatant)
    parts = [
        f"{combatant.name} ({combatant.side}){', acting now' if is_acting else ''}",
        f"Next turn: {encounter.clock(due)}"
        if due
        else f"{encounter.game.initiative_name} {place(encounter, combatant)}",
        f"Comes {combatant.schedule}. {combatant.schedule.text}".strip()
        if combatant.schedule
        else hitpoints_in_words(encounter.game, combatant),
        *(f"{gauge.label} {gauge.left} of {gauge.maximum}" for gauge in gauges(encounter.game, combatant)),
        *filter(None, [", ".join(f"{each.name} {each.figure}" for each in defenses(encounter, combatant))]),
        *changed_stats(encounter.game, combatant),
        *(tag.text for tag in tags(encounter, combatant)),
    ]
    return "\n".join(parts)
