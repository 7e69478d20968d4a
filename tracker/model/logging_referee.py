"""The referee of real play: it takes answers from the GM or the dice, and writes the log."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Literal, NamedTuple

from tracker.dice.notation import D100, Dice, DiceError
from tracker.dice.rolling import Roll, from_faces, from_typed, throw
from tracker.model.log import Entry
from tracker.rules.combatant import Combatant
from tracker.rules.grid import Grid
from tracker.rules.referee import Grade, Offer, Path, Referee, Unanswered


class Key(NamedTuple):
    """Names a question, so that its answer is found again when the rules are run again."""

    name: str
    target: int | None = None
    path: Path | None = None
    """None for a roll that falls due outside an ability. Those are counted by `repeat` instead."""
    dice: Dice | None = None
    repeat: int = 0


Answers = dict[Key, str | tuple[int, ...]]
"""What the GM typed or chose, or the faces that the program rolled."""


class RollQuestion(NamedTuple):
    key: Key
    label: str
    by: Combatant
    dice: Dice
    bonus: int
    roll: Roll | None
    error: str = ""
    needless: bool = False
    """The GM has overruled its result."""


class ChoiceQuestion(NamedTuple):
    key: Key
    label: str
    offers: Sequence[Offer]
    chosen: Offer


Question = RollQuestion | ChoiceQuestion


class Consulted(NamedTuple):
    grid: Grid
    row: str
    column: str


class Overrulable(NamedTuple):
    target: int
    path: Path
    label: str
    rulings: Sequence[str]
    """None at all if it is just an amount."""


class LoggingReferee(Referee):
    def __init__(
        self,
        random: Random,
        answers: Answers | None = None,
        *,
        declared: Literal["ask", "roll"] | None = None,
        asks_for: Callable[[Combatant], bool] = lambda _: False,
        library: Callable[[str], Combatant | None] = lambda _: None,
    ) -> None:
        """A roll with no answer is made and added to `answers`, unless it `asks_for` its roller's.

        `declared` overrides that for the rolls of an ability, as the attack dialog needs.
        """
        self.answers: Answers = {} if answers is None else answers
        self.typed_ahead: Callable[[Key], str | None] | None = None
        """Gives what the GM typed before the question was put, as on the command line."""
        self.questions: list[Question] = []
        self.overrulable: list[Overrulable] = []
        self.consulted: Consulted | None = None
        self.entries: list[Entry] = []
        self._random, self._declared, self._asks_for, self._library = random, declared, asks_for, library
        self._asked: Counter[Key] = Counter()
        self._steps: list[tuple[str, tuple[object, ...]]] = []
        self._details: dict[str, Any] = {}
        self._round = 0

    def roll(self, name: str, label: str, dice: Dice, by: Combatant, bonus: int = 0) -> Roll:
        return self._ask(name, label, dice, by, bonus, face_matters=False)

    def check(self, name: str, label: str, dice: Dice, by: Combatant, grade: Grade, bonus: int = 0) -> Roll:
        return self._ask(name, label, dice, by, bonus, face_matters=dice == D100 or name == "location")

    def _key(self, name: str, dice: Dice | None = None) -> Key:
        key = Key(name, None if self.path is None else self.target, self.path, dice)
        self._asked[key] += 1
        key = key._replace(repeat=self._asked[key] - 1)
        if self.typed_ahead and (typed := self.typed_ahead(key)):
            self.answers.setdefault(key, typed)
        return key

    def _is_asked_for(self, by: Combatant) -> bool:
        if self.path is not None and self._declared:
            return self._declared == "ask"
        return self._asks_for(by)

    def _ask(
        self, name: str, label: str, dice: Dice, by: Combatant, bonus: int, *, face_matters: bool
    ) -> Roll:
        if not dice.terms:
            return from_faces(dice, (), bonus)
        key = self._key(name, dice)
        if key not in self.answers and not (self.needless or self._is_asked_for(by)):
            self.answers[key] = throw(dice, self._random)
        answer, roll, error = self.answers.get(key), None, ""
        try:
            if isinstance(answer, tuple):
                roll = from_faces(dice, answer, bonus)
            elif answer is not None:
                roll = from_typed(dice, answer, bonus, face_matters=face_matters)
        except DiceError as fault:
            error = str(fault)
        self.questions.append(RollQuestion(key, label, by, dice, bonus, roll, error, self.needless))
        if roll is None:
            raise Unanswered(error or f"{label} has not been rolled")
        return roll

    def choose(self, name: str, label: str, offers: Sequence[Offer], suggested: Offer) -> Offer:
        key = self._key(name)
        chosen = next((offer for offer in offers if offer.key == self.answers.get(key)), suggested)
        self.questions.append(ChoiceQuestion(key, label, offers, chosen))
        return chosen

    def creature(self, name: str) -> Combatant | None:
        return self._library(name)

    def may_overrule(self, label: object, rulings: Sequence[str]) -> None:
        if self.target and self.path is not None:
            self.overrulable.append(Overrulable(self.target, self.path, str(label), rulings))

    def consult(self, grid: Grid, row: str = "", column: str = "") -> None:
        self.consulted = Consulted(grid, row, column)

    def note(self, template: str, *values: object) -> None:
        self._steps.append((template, values))

    def take_working(self) -> tuple[str, ...]:
        """The steps since the last announcement, in words."""
        steps, self._steps = self._steps, []
        return tuple(template.format(*values) for template, values in steps)

    def annotate(self, **details: object) -> None:
        self._details |= details

    def announce(self, template: str, *values: object) -> None:
        concerned = [value for value in values if isinstance(value, Combatant) and value.id]
        public = ""
        if not any(combatant.hidden for combatant in concerned):
            public = template.partition("|")[0].format(*map(_for_players, values))
        details, self._details = self._details, {}
        self._round = details.pop("round", self._round)
        self.entries.append(
            Entry(
                text=template.replace("|", "").format(*values),
                round=self._round,
                working=self.take_working(),
                who=tuple(dict.fromkeys(combatant.id for combatant in concerned)),
                public=details.pop("public", public),
                **details,
            )
        )


def _for_players(value: object) -> str:
    if isinstance(value, Combatant) and value.id:
        return f"{{{value.id}}}"
    return str(value).replace("{", "{{")
