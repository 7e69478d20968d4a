"""Giving combatants an ability, an option or an effect from the library, and saying how that went."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from tracker.errors import Refusal
from tracker.model import effects, teaching
from tracker.rules.ability import Ability, Option
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.vocabulary import Effect
from tracker.storage.library_entry import Feature
from tracker.ui.session import Session
from tracker.words import listed

_NAMES_SHOWN = 3


def _who(combatants: Sequence[Combatant]) -> str:
    return listed(combatants) if len(combatants) <= _NAMES_SHOWN else f"{len(combatants)} combatants"


def _who_has(combatants: Sequence[Combatant]) -> str:
    return f"{_who(combatants)} {'has' if len(combatants) == 1 else 'have'}"


def lacking_in_words(game: Game, receivers: Sequence[Combatant], feature: Feature) -> str:
    without = defaultdict(list)
    for each in receivers:
        for name in teaching.points_lacking(game, each, feature):
            without[name].append(each)
    return " ".join(
        f"{_who_has(who)} no {name}, which {feature.name} costs." for name, who in without.items()
    )


def give(
    session: Session,
    receivers: Sequence[Combatant],
    feature: Feature,
    *,
    as_trait: bool,
    options: Sequence[Option] = (),
) -> None:
    """`options` come with an ability. Raises a Refusal if it cannot be done."""
    if not receivers:
        raise Refusal("Select a combatant in the list first.")
    encounter, ids = session.encounter, [each.id for each in receivers]

    def tell(given: list[int] | None) -> None:
        """The log speaks for an effect that is borne, which may not have taken."""
        new = [each for each in receivers if each.id in (given or ())]
        old = [] if given is None else [each for each in receivers if each.id not in given]
        lacking = lacking_in_words(encounter.game, receivers, feature)
        said = (
            new and f"Gave {feature.name} to {_who(new)}.",
            old and f"{_who_has(old)} it already.",
            lacking,
        )
        session.said.emit(" ".join(each for each in said if each and isinstance(each, str)), bool(lacking))

    if isinstance(feature, Effect) and not as_trait:
        giver = encounter.active if feature.timed_by == "source" else None
        session.attempt("Give an effect", partial(effects.give, ids=ids, effect=feature, turn_of=giver), tell)
    else:
        what = "an ability" if isinstance(feature, Ability) else "a trait" if as_trait else "an option"
        session.attempt(
            f"Give {what}", partial(teaching.teach, ids=ids, thing=feature, options=options), tell
        )
