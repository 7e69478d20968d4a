"""A roll, whether the program made it or someone read it off the table."""

import re
from collections.abc import Sequence
from random import Random

from msgspec import Struct

from tracker.dice.notation import MAX_FLAT, Dice, DiceError, plain_minus
from tracker.errors import quoted


class Roll(Struct, frozen=True, gc=False):
    dice: Dice
    bonus: int
    total: int
    faces: tuple[int, ...] = ()
    typed: bool = False
    finished: bool = False
    """The total was given with its bonuses in it, so the dice are not known."""

    @property
    def natural(self) -> int:
        """What the dice alone add to the total."""
        return self.total - self.bonus - self.dice.flat

    def __str__(self) -> str:
        if self.finished:
            return f"{self.total} (typed total)"
        added = self.dice.flat + self.bonus
        if not self.dice.terms:
            text, added = str(self.dice.flat), self.bonus
        elif len(self.dice.signed_sides) == 1 and self.natural > 0:
            text = f"d{self.dice.signed_sides[0]} {self.natural}{' (typed)' if self.typed else ''}"
        else:
            shown = self._faces_shown() if self.faces else str(abs(self.natural))
            text = f"{Dice(self.dice.terms)} ({'typed ' if self.typed else ''}{shown})"
            if not added:
                return f"{text} = {self.total}"
        return f"{text} {'+' if added > 0 else '−'} {abs(added)} = {self.total}" if added else text

    def _faces_shown(self) -> str:
        places = dropped_places(self.dice, self.faces)
        kept = ", ".join(str(face) for place, face in enumerate(self.faces) if place not in places)
        dropped = ", ".join(str(self.faces[place]) for place in places)
        return f"{kept}; dropped {dropped}" if dropped else kept


def dropped_places(dice: Dice, faces: Sequence[int]) -> list[int]:
    """Which of `faces` do not count, in order."""
    places: list[int] = []
    start = 0
    for term in dice.terms:
        if term.dropped:
            own = range(start, start + term.number)
            places += sorted(own, key=faces.__getitem__, reverse=term.keeps_highest)[term.kept :]
        start += term.number
    return sorted(places)


def throw(dice: Dice, random: Random) -> tuple[int, ...]:
    return tuple(random.randint(1, abs(sides)) for sides in dice.signed_sides)


def from_faces(dice: Dice, faces: Sequence[int], bonus: int = 0, *, typed: bool = False) -> Roll:
    if len(faces) != len(dice.signed_sides):
        raise DiceError(f"{Dice(dice.terms)} needs {len(dice.signed_sides)} faces, not {len(faces)}")
    total = dice.flat + bonus
    for face, sides in zip(faces, dice.signed_sides, strict=True):
        if not 1 <= face <= abs(sides):
            raise DiceError(f"a d{abs(sides)} shows 1 to {abs(sides)}, not {face}")
        total += face if sides > 0 else -face
    if dice.drops:
        for place in dropped_places(dice, faces):
            total -= faces[place] if dice.signed_sides[place] > 0 else -faces[place]
    return Roll(dice, bonus, total, tuple(faces), typed)


def from_sum(dice: Dice, shown: int, bonus: int = 0) -> Roll:
    """`shown` is the sum of the faces that are kept, without sign or flat bonuses."""
    if dice.mixed_signs:
        raise DiceError(f"{dice} mixes signs, so give each face")
    low, high = sorted((abs(dice.minimum - dice.flat), abs(dice.maximum - dice.flat)))
    if not low <= shown <= high:
        raise DiceError(f"{Dice(dice.terms)} shows {low} to {high}, not {shown}")
    return Roll(dice, bonus, dice.terms[0].sign * shown + dice.flat + bonus, typed=True)


def from_typed(dice: Dice, text: str, bonus: int = 0, *, face_matters: bool = False) -> Roll:
    """Read the kept dice's sum (`8`), every face (`3 5`) or a finished total (`=11`).

    A finished total may hold bonuses that the tracker does not know of, so it is not held to the
    dice's range, unless the rules read the face itself.
    """
    text = plain_minus(text).strip()
    if finished := re.fullmatch(r"=\s*([+-]?[0-9]{1,7})", text):
        total = int(finished[1])
        if face_matters:
            return from_typed(dice, finished[1].removeprefix("+"), bonus)
        if abs(total) > MAX_FLAT:
            raise DiceError(f"a total is at most {MAX_FLAT:,}")
        return Roll(dice, bonus, total, typed=True, finished=True)
    if not re.fullmatch(r"[0-9]{1,7}([\s,+]+[0-9]{1,7})*", text):
        raise DiceError(f"{quoted(text)} is not a roll: type the dice's sum, each face, or = and the total")
    numbers = [int(number) for number in re.findall(r"[0-9]+", text)]
    if len(numbers) > 1:
        return from_faces(dice, numbers, bonus, typed=True)
    # Real dice print their highest face as zeros.
    counted = [(term.kept, term.sign * term.sides) for term in dice.terms]
    if (counted, text) in (([(1, 100)], "00"), ([(1, 100)], "000"), ([(1, 10)], "0")):
        return from_sum(dice, dice.signed_sides[0], bonus)
    return from_sum(dice, numbers[0], bonus)
