"""A skill check or save that the GM calls for."""

from typing import Annotated

from tracker.rules.effects import Edge
from tracker.schema.fields import Block, label, number, words


class Check(Block, frozen=True):
    name: Annotated[str, words("Check", required=True, suggest="skills")] = "Skill"
    score: Annotated[int, number("Score")] = 0
    modifier: Annotated[int, number("Modifier")] = 0
    edge: Annotated[Edge, label("Advantage")] = "none"

    @property
    def segments(self) -> int:
        """How long it takes on a timeline."""
        return 0
