"""The forecast's referee: seeded dice, and no words."""

from collections.abc import Sequence
from random import Random

from tracker.dice.notation import Dice
from tracker.dice.rolling import Roll
from tracker.rules.combatant import Combatant
from tracker.rules.referee import REACTION, Grade, Offer, Referee


class RandomReferee(Referee):
    def __init__(self, seed: str) -> None:
        self.random = Random(seed).random
        self.reaction = ""
        """The key of the reaction that the next defender takes."""
        self.touched: set[int] = set()
        """Those who have been damaged or healed."""

    def roll(self, name: str, label: str, dice: Dice, by: Combatant, bonus: int = 0) -> Roll:
        total, random = dice.flat + bonus, self.random
        for sides in dice.signed_sides:
            total += int(random() * sides) + (1 if sides > 0 else -1)
        return Roll(dice, bonus, total)

    def check(self, name: str, label: str, dice: Dice, by: Combatant, grade: Grade, bonus: int = 0) -> Roll:
        return self.roll(name, label, dice, by, bonus)

    def annotate(self, **details: object) -> None:
        if isinstance(target := details.get("target"), int):
            self.touched.add(target)

    def choose(self, name: str, label: str, offers: Sequence[Offer], suggested: Offer) -> Offer:
        if name == REACTION:
            for offer in offers:
                if offer.key == self.reaction:
                    return offer
        return suggested
