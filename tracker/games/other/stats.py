"""Stats that the GM names, and the set-up that names them."""

from typing import Annotated, Literal
from unicodedata import category

from tracker.dice.notation import Dice
from tracker.errors import quoted
from tracker.rules import attack
from tracker.rules.effective import Effective
from tracker.schema.fields import Block, Name, Score, dice_default, label, words
from tracker.words import look_up, same_word, word_key

MAX_STATS, MAX_CONDITIONS = 40, 200
Direction = Literal["at-least", "at-most"]


class Stats(Block, frozen=True):
    scores: Annotated[dict[Name, Score], label("Stats", hint="e.g. Defence 12, Nerve 3")] = {}


def spaced(name: str) -> str:
    """With plain single spaces, as it would be typed."""
    return " ".join(name.split())


def scores_of(view: Effective[Stats]) -> dict[str, int]:
    """An effect changes a stat that its bearer has, and gives it no new one."""
    own = view.combatant.stats.scores
    return {name: view.stats.scores[name] for name in own}


def score_of(view: Effective[Stats], name: str) -> int | None:
    return look_up(scores_of(view), name) if name else None


class Options(attack.Options, frozen=True):
    """They are the whole set-up, so an encounter carries its own."""

    name: Annotated[str, words("The game's name", "The game", longest=60)] = ""
    stats: Annotated[tuple[Name, ...], label("Stats", "The game", "e.g. Defence, Nerve, Speed")] = ()
    conditions: Annotated[tuple[Name, ...], label("Conditions", "The game", "e.g. Shaken, Pinned")] = ()
    initiative_dice: Annotated[Dice, label("Initiative dice", "Initiative")] = dice_default("d20")
    initiative_stat: Annotated[str, words("Plus the stat", "Initiative", "Empty for none")] = ""
    first: Annotated[Literal["highest", "lowest"], label("Acts first", "Initiative")] = "highest"
    initiative_rolled: Annotated[
        Literal["once", "each-round"], label("Rolled", "Initiative", names={"each-round": "Each round"})
    ] = "once"
    check_dice: Annotated[Dice, label("Check dice", "Checks and saves")] = dice_default("d20")
    check_needs: Annotated[
        Direction,
        label(
            "To succeed",
            "Checks and saves",
            names={"at-least": "Add the stat, and reach a target", "at-most": "Roll the stat or less"},
        ),
    ] = "at-least"

    def __post_init__(self) -> None:
        for text in (self.name, *self.stats, *self.conditions):
            if any(category(letter) == "Cc" for letter in text):
                raise ValueError(f"{quoted(text)} holds a line break or another control character")
        _check_names("stats", self.stats, MAX_STATS)
        _check_names("conditions", self.conditions, MAX_CONDITIONS)
        if self.initiative_stat and not any(
            same_word(spaced(self.initiative_stat), spaced(each)) for each in self.stats
        ):
            raise ValueError(f"initiative adds {quoted(self.initiative_stat)}, which is not among the stats")
        if not self.check_dice.terms:
            raise ValueError("checks need dice, such as d20")


def _check_names(what: str, names: tuple[str, ...], most: int) -> None:
    if len(names) > most:
        raise ValueError(f"a game has at most {most} {what}")
    seen = set()
    for name in names:
        if not name.strip()[:1].isalpha():
            raise ValueError(f"the names of {what} start with a letter, and {quoted(name)} does not")
        if any(mark in name for mark in ",;"):
            raise ValueError(f"{quoted(name)} is several {what} in one: list each by itself")
        if word_key(spaced(name)) in seen:
            raise ValueError(f"{quoted(name)} is among the {what} twice")
        seen.add(word_key(spaced(name)))
