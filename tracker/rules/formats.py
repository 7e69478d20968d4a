"""Other people's layouts and files that a game can read, and what reading one gives."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from tracker.dice.notation import NO_DICE, Dice
from tracker.rules.ability import Ability, Option
from tracker.rules.combatant import Combatant

BY_HAND = "By hand: "
"""It starts each reminder, description or line of notes that holds words which were not understood."""

LookUp = Callable[[str], Sequence[Ability | Option]]
"""What the GM's library has for a name, such as a spell's."""


def by_hand_in(thing: object) -> Iterator[str]:
    """The words after each BY_HAND in an ability, an option, an effect or a whole combatant."""
    if isinstance(thing, str):
        yield from (part.partition("\n")[0].strip() for part in thing.split(BY_HAND)[1:])
    elif isinstance(thing, tuple | Struct):
        for part in thing if isinstance(thing, tuple) else astuple(thing):
            yield from by_hand_in(part)


class Found(NamedTuple):
    """One creature, or one ability with any options that belong to it."""

    content: Combatant | Ability
    source: str = ""
    """The text that it was read from, for the preview."""
    unread: tuple[str, ...] = ()
    """Each part that was not understood. It is in `content` too, after BY_HAND."""
    notices: tuple[str, ...] = ()
    """What was assumed or changed."""
    hit_dice: Dice = NO_DICE
    tags: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()


class Item(NamedTuple):
    """One that is yet to be read, so that a long file can show its progress and a bad one be left out."""

    name: str
    read: Callable[[LookUp], Found]
    """It may raise a Refusal."""


class Format:
    """It is known by its content: each method gives nothing for what is not in this format."""

    name: str
    """Such as “a fifth edition stat block”."""
    notice: str = ""
    """What holds for all that is read from it."""

    def in_text(self, text: str) -> Sequence[Item]:
        return ()

    def in_json(self, data: Any) -> Sequence[Item]:
        return ()
