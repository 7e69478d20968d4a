"""What an encounter lacks for a forecast."""

from collections.abc import Iterable, Iterator, Sequence

from tracker.analysis.choosing import ENEMY
from tracker.errors import Refusal
from tracker.model.encounter import Encounter
from tracker.rules.attack import Attack
from tracker.rules.combatant import Combatant
from tracker.rules.resolution import bout_between
from tracker.rules.vocabulary import Summon
from tracker.words import listed

_MOST_NAMED = 6
_SIDES = {"party": "the party has", "foes": "the foes have"}


class Lacking(Refusal):
    HEADING = "A forecast cannot run yet:"

    def __init__(self, lacks: Sequence[str]) -> None:
        super().__init__(f"{self.HEADING} {'; '.join(lacks)}.")
        self.lacks = lacks


def check_ready(encounter: Encounter) -> None:
    """The Refusal names all that is lacking."""
    if not ENEMY.keys() <= {each.side for each in encounter.combatants}:
        raise Refusal("A forecast needs someone in the party and someone among the foes.")
    fighters = [each for each in encounter.party_first() if each.side in ENEMY and not each.dead]
    standing = [each for each in fighters if not encounter.game.is_down(each)]
    lacks = []
    if without := [each.name for each in standing if not each.max_hp]:
        lacks.append(f"{listed(_some(without))} {'has' if len(without) == 1 else 'have'} no hitpoints")
    lacks += _some(_left_to_gm(encounter, standing))
    if lacks or not encounter.game.forecasts_the_unarmed:
        for side, have in _SIDES.items():
            members = [each for each in fighters if each.side == side]
            lacks += [f"{have} no attacks"] * (bool(members) and not any(map(_is_armed, members)))
    if lacks:
        raise Lacking(lacks)


def _some(items: Iterable[str]) -> list[str]:
    found = list(dict.fromkeys(items))
    return found if len(found) <= _MOST_NAMED else [*found[:_MOST_NAMED], f"{len(found) - _MOST_NAMED} more"]


def _is_armed(combatant: Combatant) -> bool:
    return any(
        (isinstance(each, Attack) and not each.is_friendly)
        or (each.steps and not each.is_friendly)
        or any(isinstance(step, Summon) for step in each.steps)
        for each in combatant.abilities
    )


def _left_to_gm(encounter: Encounter, standing: Sequence[Combatant]) -> Iterator[str]:
    """Each attack that only the GM could say the result of, against any of those it might fall on."""
    game = encounter.game
    if not any(kind.may_be_left_to_gm for kind in game.attack_types):
        return
    kinds = {
        (each.base_name or each.name, each.side, repr((each.stats, each.abilities))): each
        for each in reversed(standing)
    }
    for user in reversed(kinds.values()):
        for attack in (each for each in user.abilities if isinstance(each, Attack)):
            targets = (
                each for each in reversed(kinds.values()) if (each.side == user.side) == attack.is_friendly
            )
            bouts = (
                bout_between(game, user, attack, each, game.choices_type(), encounter.options)
                for each in targets
            )
            if why := next(filter(None, map(attack.left_to_gm, bouts)), ""):
                yield f"{user.base_name or user}'s {attack} {why}"
