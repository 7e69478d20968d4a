"""The referee of real play: it takes answers from the GM or the dice, and writes the log."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from string import digits
from typing import Any, Literal, NamedTuple

from tracker.dice.notation import D100, Dice, DiceError
from tracker.dice.rolling import Roll, from_faces, from_typed
from tracker.model.kept_dice import dice_added, throw_rest
from tracker.model.log import Entry
from tracker.rules.combatant import Combatant
from tracker.rules.grid import Grid
from tracker.rules.needs import faces_in_words
from tracker.rules.referee import TARGET, Grade, Offer, Path, Referee, Unanswered
from tracker.words import Later


class Key(NamedTuple):
    """Names a question, so that its answer is found again when the rules are run again."""

    name: str
    target: int | None = None
    path: Path | None = None
    """None for a roll that falls due outside an ability. Those are counted by `repeat` instead."""
    dice: Dice | None = None
    repeat: int = 0
    purpose: str = ""
    """What added dice are for. Their names are mere numbers, which may pass to others."""
    by: int = 0
    """Who rolls it, if it has no path."""


Answers = dict[Key, str | tuple[int, ...]]
"""What the GM typed or chose, or the faces that the program rolled. Empty text is a roll to be retyped."""


class Overrulable(NamedTuple):
    target: int
    path: Path
    label: str
    rulings: Sequence[str]
    """None at all if it is just an amount."""
    during: str = ""
    """The ability, repeat, option or effect that it is a part of."""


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
    during: str = ""
    on: int | None = None
    """Whom it is about, unless it serves several."""
    decides: Overrulable | None = None
    earlier: Roll | None = None
    """What was rolled for it before its dice changed, while it has no answer of its own."""
    needs: Later | str = ""


class ChoiceQuestion(NamedTuple):
    key: Key
    label: str
    offers: Sequence[Offer]
    chosen: Offer
    during: str = ""
    on: int | None = None
    decides: Overrulable | None = None


Question = RollQuestion | ChoiceQuestion


class Consulted(NamedTuple):
    grid: Grid
    row: str
    column: str


class LoggingReferee(Referee):
    listens = asks_the_gm = True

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
        self.looks_ahead = False
        """Go on past a roll that is lacking, to find everyone else's of its kind. The result is then void."""
        self.lacking = False
        """It has gone past one."""
        self.asks_for = asks_for
        self.questions: list[Question] = []
        self.overrulable: list[Overrulable] = []
        self.consulted: Consulted | None = None
        self.entries: list[Entry] = []
        self._random, self._declared, self._library = random, declared, library
        self._needs: tuple[str, Later] | None = None
        self._kinds_asked: set[str] = set()
        self._waited_for: set[int] = set()
        self._older: dict[Key, list[Key]] | None = None
        self._asked: Counter[Key] = Counter()
        self._steps: list[tuple[str, tuple[object, ...]]] = []
        self._details: dict[str, Any] = {}
        self._repeats: dict[Path, str] = {}
        self._round = 0

    def roll(self, name: str, label: str, dice: Dice, by: Combatant, bonus: int = 0) -> Roll:
        return self._ask(name, label, dice, by, bonus, face_matters=False)

    def check(self, name: str, label: str, dice: Dice, by: Combatant, grade: Grade, bonus: int = 0) -> Roll:
        if not (self._needs and self._needs[0] == name):
            self.needs(name, _needs_to_pass, dice, bonus, grade)
        return self._ask(name, label, dice, by, bonus, face_matters=dice == D100 or name == "location")

    def roll_unasked(self, name: str, label: str, dice: Dice, by: Combatant, bonus: int = 0) -> Roll:
        asks_for, self.asks_for = self.asks_for, lambda _: False
        try:
            return self.roll(name, label, dice, by, bonus)
        finally:
            self.asks_for = asks_for

    def needs(self, name: str, words: Callable[..., str], *values: object) -> None:
        self._needs = name, Later(words, *values)

    def _key(self, name: str, dice: Dice | None = None, purpose: str = "", by: int = 0) -> Key:
        target, by = (None, by) if self.path is None else (self.target, 0)
        key = Key(name, target, self.path, dice, 0, purpose, by)
        self._asked[key] += 1
        key = key._replace(repeat=self._asked[key] - 1)
        if self.typed_ahead and (typed := self.typed_ahead(key)):
            self.answers.setdefault(key, typed)
        return key

    def _is_asked_for(self, by: Combatant) -> bool:
        if self.path is not None and self._declared:
            return self._declared == "ask"
        return self.asks_for(by)

    def _is_rolled_now(self, key: Key, by: Combatant) -> bool:
        answer = self.answers.get(key)
        if answer or (answer == "" and self._declared == "ask"):
            return False
        return not (self.needless or self._is_asked_for(by))

    def _unused(self, key: Key) -> list[Key]:
        """The answers that this question had before the plan changed, the latest first."""
        if not self._declared or key.path is None:
            return []
        if self._older is None:
            self._older = {}
            for each in reversed(self.answers):
                self._older.setdefault(_question_of(each), []).append(each)
        older = self._older.get(_question_of(key), ())
        return [each for each in older if each in self.answers and each not in self._asked]

    def _earlier(self, key: Key) -> Roll | None:
        """The latest answer to the same question with other dice."""
        for other in self._unused(key):
            if other.dice and other.dice != key.dice:
                with suppress(DiceError):
                    if roll := _read(other.dice, self.answers[other]):
                        return roll
        return None

    def _repeat(self) -> str:
        """Such as “Claw 2 of 3”, within one."""
        path = self.path or ()
        found = next((name for at, name in reversed(self._repeats.items()) if path[: len(at)] == at), "")
        return found if found.startswith(self.during) else ""

    def _context(self) -> tuple[str, int | None, Overrulable | None]:
        latest = self.overrulable[-1] if self.overrulable else None
        decides = latest if latest and latest.path == self.path else None
        repeat = self._repeat()
        alone = decides.target if decides and (repeat or self.shared is None) else None
        return repeat or self.during, self.target or alone, decides

    def _ask(
        self, name: str, label: str, dice: Dice, by: Combatant, bonus: int, *, face_matters: bool
    ) -> Roll:
        stated, self._needs = self._needs, None
        if not dice.terms or (self.lacking and not self._can_be_asked_early(name, by)):
            return self._suppose(dice, by, bonus)
        key = self._key(name, dice, _purpose(name, label), by.id)
        if key not in self.answers and (
            renumbered := [each for each in self._unused(key) if each.dice == dice]
        ):
            self.answers[key] = self.answers.pop(renumbered[0])
        earlier = None if self.answers.get(key) else self._earlier(key)
        if self._is_rolled_now(key, by) and (not earlier or dice_added(earlier, dice)):
            self.answers[key], earlier = throw_rest(dice, earlier, self._random), None
        roll, error = None, ""
        try:
            roll = _read(dice, self.answers.get(key), bonus, face_matters=face_matters)
        except DiceError as fault:
            error = str(fault)
        needs = stated[1] if stated and stated[0] == name else ""
        question = RollQuestion(
            key, label, by, dice, bonus, roll, error, self.needless, *self._context(), earlier, needs
        )
        self.questions.append(question)
        if self.looks_ahead and self._is_asked_for(by):
            self._kinds_asked.add(name)
        if roll is not None:
            return roll
        if self.needless or not self.looks_ahead:
            raise Unanswered(error or f"{label} has not been rolled")
        self.lacking = True
        return self._suppose(dice, by, bonus)

    def _can_be_asked_early(self, name: str, by: Combatant) -> bool:
        """If others have been asked for the like, and its roller has no earlier one on which it may hang."""
        return name in self._kinds_asked and by.id not in self._waited_for

    def _suppose(self, dice: Dice, by: Combatant, bonus: int) -> Roll:
        """Middling faces, which stand in for a roll while it looks ahead."""
        if dice.terms:
            self._waited_for.add(by.id)
        return from_faces(dice, tuple((abs(sides) + 1) // 2 for sides in dice.signed_sides), bonus)

    def choose(self, name: str, label: str, offers: Sequence[Offer], suggested: Offer) -> Offer:
        key = self._key(name)
        chosen = next((offer for offer in offers if offer.key == self.answers.get(key)), suggested)
        if name == TARGET and self.path is not None:
            self._repeats[self.path] = label.removesuffix(" on")
            self.questions.append(ChoiceQuestion(key, label, offers, chosen))
        else:
            self.questions.append(ChoiceQuestion(key, label, offers, chosen, *self._context()))
        return chosen

    def creature(self, name: str) -> Combatant | None:
        return self._library(name)

    def may_overrule(self, label: object, rulings: Sequence[str]) -> None:
        if self.target and self.path is not None:
            during = self._repeat() or self.during
            self.overrulable.append(Overrulable(self.target, self.path, str(label), rulings, during))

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


def _purpose(name: str, label: str) -> str:
    """Of dice that are known by a number: their label, without an option's count."""
    return re.sub(r" ×[0-9]+$", "", label) if name[-1:].isdecimal() else ""


def _question_of(key: Key) -> Key:
    """The same though ticking an option has renumbered it, or changed its dice."""
    return key._replace(name=key.name.rstrip(digits), dice=None)


def _needs_to_pass(dice: Dice, bonus: int, grade: Grade) -> str:
    """For a check that simply passes or fails, where the rules have no words of their own."""
    passing = [face for face in range(dice.minimum, dice.maximum + 1) if grade(face + bonus) is True]
    return f"needs {faces_in_words(passing, dice)}{' before bonuses' * bool(bonus)}" if passing else ""


def _read(
    dice: Dice, answer: str | tuple[int, ...] | None, bonus: int = 0, *, face_matters: bool = False
) -> Roll | None:
    if isinstance(answer, tuple):
        return from_faces(dice, answer, bonus)
    return from_typed(dice, answer, bonus, face_matters=face_matters) if answer else None


def _for_players(value: object) -> str:
    if isinstance(value, Combatant) and value.id:
        return f"{{{value.id}}}"
    return str(value).replace("{", "{{")
