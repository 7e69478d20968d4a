"""A referee with seeded dice, and no words."""

from random import Random

from tracker.dice.notation import Dice
from tracker.dice.rolling import Roll, from_faces
from tracker.rules.combatant import Combatant
from tracker.rules.referee import Grade, Referee


class RandomReferee(Referee):
    def __init__(self, random: Random) -> None:
        self.random = random.random

    def total(self, dice: Dice) -> int:
        total, random = dice.flat, self.random
        if dice.drops:
            return from_faces(dice, [int(random() * abs(sides)) + 1 for sides in dice.signed_sides]).total
        for sides in dice.signed_sides:
            total += int(random() * sides) + (1 if sides > 0 else -1)
        return total

    def roll(self, name: str, label: str, dice: Dice, by: Combatant, bonus: int = 0) -> Roll:
        return Roll(dice, bonus, self.total(dice) + bonus)

    def check(self, name: str, label: str, dice: Dice, by: Combatant, grade: Grade, bonus: int = 0) -> Roll:
        return Roll(dice, bonus, self.total(dice) + bonus)
