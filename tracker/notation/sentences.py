"""What an ability, an effect or a part of one does, in the words of a stat block but without its quotes.

None starts with a capital of its own or ends with a full stop, and none includes a description.
"""

from tracker.notation.stat_text import lexicon
from tracker.notation.stat_text.phrases import Unsaid
from tracker.notation.stat_text.step_writer import StepWriter, joined
from tracker.rules.ability import Ability, Option
from tracker.rules.attack import Attack
from tracker.rules.combatant import Combatant
from tracker.rules.effective import effective
from tracker.rules.game import Game
from tracker.rules.modifier import Modifier
from tracker.rules.resource import Resource
from tracker.rules.vocabulary import Effect, Step, Trigger

_WRITER = StepWriter("sentence")


def modifier_in_words(modifier: Modifier) -> str:
    """Such as “+4 melee damage”."""
    return _WRITER.modifier(modifier)


def step_in_words(step: Step) -> str:
    """Such as “Athletics or Prone”."""
    return _WRITER.step(step)


def trigger_in_words(trigger: Trigger) -> str:
    """Such as “on a critical, persistent 1d6 bleed”."""
    return _WRITER.trigger(trigger)


def effect_in_words(effect: Effect) -> str:
    """With its name: “Warded (+2 Armour) for 3 rounds”."""
    return _WRITER.effect(effect)


def option_in_words(option: Option) -> str:
    """Without its name: “2 FP; +5 damage”."""
    return _WRITER.option(option)


def resource_in_words(resource: Resource) -> str:
    """With its name: “Arrows 20, refills at a long rest”."""
    return f"{resource.name} {_WRITER.resource(resource)}"


def _times(ability: Ability) -> list[str]:
    times = {"Casting Time": ability.casting_segments, "Recovery Time": ability.recovery_time}
    return [f"{name} {each}" for name, each in times.items() if each]


def ability_in_words(game: Game, user: Combatant, ability: Ability, options: object) -> str:
    """Without its name, or the price that the game puts on every attack of its kind."""
    writer, unsaid = StepWriter("sentence", ability.name), Unsaid(ability, "sentence")
    roll = ability.summary(effective(game, user), options) if isinstance(ability, Attack) else ""
    terms = (
        *writer.costs(ability.costs),
        *_times(ability),
        *unsaid.all(lexicon.LIMITS),
        *unsaid.all(lexicon.TARGETS),
    )
    return joined(
        "; ", joined(", ", roll, *unsaid.all(lexicon.PIERCING)), ", ".join(terms), *writer.outcomes(ability)
    )
