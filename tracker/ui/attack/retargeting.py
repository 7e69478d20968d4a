"""Correcting a target after the dice are down."""

from tracker.model.logging_referee import Answers
from tracker.model.plans import Spot
from tracker.rules.referee import TARGET, Path
from tracker.rules.resolution import Overrule


def retarget(answers: Answers, overrules: dict[Spot, Overrule], within: Path, old: int, new: int) -> None:
    """Dice and overrules go to the new target, except those of a repeat that has been aimed by hand."""
    aimed = [key.path for key in answers if key.name == TARGET and key.path and key.path != within]

    def moves(target: int | None, path: Path | None) -> bool:
        if target != old or path is None or path[: len(within)] != within:
            return False
        return not any(path[: len(each)] == each for each in aimed if len(each) > len(within))

    for key in [key for key in answers if key.dice and moves(key.target, key.path)]:
        answers[key._replace(target=new)] = answers.pop(key)
    for spot in [spot for spot in overrules if moves(*spot)]:
        overrules[spot._replace(target=new)] = overrules.pop(spot)
