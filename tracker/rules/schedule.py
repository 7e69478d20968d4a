"""When an event comes: a row of the order that has no hitpoints, such as a lair action or a fire."""

from typing import Annotated, ClassVar

from tracker.schema.fields import Block, number, words


class Schedule(Block, kw_only=True, omit_defaults=True, frozen=True):
    title: ClassVar[str] = "Event"

    text: Annotated[str, words("What happens", hint="You are reminded of it", longest=1000)] = ""
    first: Annotated[int, number("First round", low=1, high=9999)] = 1
    every: Annotated[int, number("Then every", hint="In rounds; 0 for just once", low=0, high=9999)] = 1

    def comes_in(self, round_: int) -> bool:
        since = round_ - self.first
        return since == 0 or (since > 0 and self.every > 0 and since % self.every == 0)

    def __str__(self) -> str:
        if not self.every:
            return f"in round {self.first}"
        rate = "each round" if self.every == 1 else f"every {self.every} rounds"
        return rate if self.first == 1 else f"{rate} from round {self.first}"
