"""Words for what a roll needs, which the games put together in their own terms."""

from collections.abc import Iterable
from itertools import groupby

from tracker.dice.notation import Dice
from tracker.words import listed


def faces_in_words(faces: Iterable[int], dice: Dice) -> str:
    """Such as “38 or less”, “5 or more”, or “1–6 or 43–60”. Empty if there are none."""
    runs = [[face for _, face in run] for _, run in groupby(enumerate(faces), lambda each: each[1] - each[0])]
    if len(runs) == 1 and len(runs[0]) > 1:
        low, high = runs[0][0], runs[0][-1]
        if low == dice.minimum or high == dice.maximum:
            return f"{high} or less" if low == dice.minimum else f"{low} or more"
    return listed([f"{run[0]}–{run[-1]}" if len(run) > 1 else run[0] for run in runs], "or")


def on_the_dice(dice: Dice, bonus: int, *totals: int) -> str:
    """What is called out at the table for these totals, such as “ (8, 12 on the die)”."""
    faces = [total - bonus - dice.flat for total in totals]
    if min(totals) > dice.maximum + bonus:
        return " (out of reach)"
    if max(totals) <= dice.minimum + bonus:
        return " (any roll)"
    noun = "die" if len(dice.signed_sides) == 1 else "dice"
    return f" ({', '.join(map(str, faces))} on the {noun})" if bonus + dice.flat else ""


def at_least(total: int, dice: Dice, bonus: int, purpose: str = "") -> str:
    return f"needs {total} {purpose or 'or more'}{on_the_dice(dice, bonus, total)}"
