"""The card's sentences."""

from functools import lru_cache

from msgspec import Struct

from tracker.notation.stat_text import lexicon
from tracker.notation.stat_text.phrases import Unsaid
from tracker.notation.stat_text.step_writer import StepWriter, joined
from tracker.rules.ability import Ability, Option
from tracker.rules.attack import Attack
from tracker.rules.combatant import Combatant
from tracker.rules.formats import BY_HAND, by_hand_in
from tracker.rules.game import Game
from tracker.rules.vocabulary import Effect
from tracker.schema.fields import defaults_of, fields_of
from tracker.ui import wording
from tracker.ui.card.layout import Words

_LONGEST = 600
_SIDES = {"party": "Party", "foes": "Foe", "neutral": "Neutral"}


def cut_short(text: str, most: int = _LONGEST) -> str:
    """The editors have the whole of it."""
    return text if len(text) <= most else f"{text[:most].rstrip()}…"


@lru_cache(maxsize=512)
def beyond_figures(ability: Ability) -> str:
    """What an ability does, without its chance, damage, time and cost."""
    unsaid = Unsaid(ability, "sentence")
    kind = ability.damage_type if isinstance(ability, Attack) and not ability.is_friendly else ""
    terms = (
        kind,
        ability.miss_damage if isinstance(ability, Attack) else "",
        ability.reach,
        *unsaid.all(lexicon.PIERCING),
        *unsaid.all(lexicon.LIMITS),
        *unsaid.all(lexicon.TARGETS),
    )
    outcomes = StepWriter("sentence", ability.name).outcomes(ability)
    does = wording.unquoting_by_hand(joined("; ", joined(", ", *terms), *outcomes))
    return cut_short(joined("; ", does, ability.description))


@lru_cache(maxsize=512)
def what_it_does(game: Game, thing: Ability | Effect | Option) -> str:
    """Whoever has it."""
    if isinstance(thing, Attack):  # Its figures depend on its user.
        return beyond_figures(thing)
    return cut_short(wording.what_it_does(game, thing))


@lru_cache(maxsize=512)
def _is_partly_by_hand(thing: Ability | Effect | Option) -> bool:
    return next(by_hand_in(thing), None) is not None


def marked(text: str, ink: str = "ink", of: Ability | Effect | Option | None = None) -> list[Words]:
    """With what is to be done by hand standing out. The mark is there even if `text` stops short of it."""
    first, *parts = text.split(BY_HAND)
    found = [Words(first, "small", ink)]
    for part in parts:
        found += [Words(wording.BY_HAND_MARK, "small bold", "turn"), Words(part, "small")]
    if of and not parts and _is_partly_by_hand(of):
        found.append(Words(f"{wording.BY_HAND_MARK.rstrip(':')}, in part or whole.", "small bold", "turn"))
    return found


def effect_title(effect: Effect) -> str:
    return f"{'Persistent ' * bool(effect.persistent)}{effect}"


def what_it_is(combatant: Combatant) -> list[str]:
    """Its side, and the choices at the head of its stats that set it apart, such as a tier or a size."""
    if combatant.schedule:
        return ["Event"]
    stats, usual = combatant.stats, type(combatant.stats)()
    kinds = [
        field.choices[value]
        for field in fields_of(stats)
        if field.choices
        and not field.group
        and (value := getattr(stats, field.name)) != getattr(usual, field.name)
    ]
    return [_SIDES[combatant.side], *kinds]


def plain_stats(stats: Struct) -> list[str]:
    """Those that no roll or defence on the card would show, if they are set."""
    usual = defaults_of(type(stats))
    return [
        f"{field.label} {getattr(stats, field.name)}"
        for field in fields_of(stats)
        if field.extra("on_card") and getattr(stats, field.name) != usual[field.name]
    ]
