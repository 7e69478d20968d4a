"""Giving portraits, and taking them away."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model.draft import Draft


def give(draft: Draft, ids: Iterable[int], portrait: str) -> None:
    for who in ids:
        if draft[who].portrait != portrait:
            draft.referee.announce(
                "|{} has a new portrait", draft.put(replace(draft[who], portrait=portrait))
            )


def remove(draft: Draft, ids: Iterable[int]) -> None:
    if not (pictured := [draft[who] for who in ids if draft[who].portrait]):
        raise Refusal("There is no portrait to remove.")
    for each in pictured:
        draft.referee.announce("|{}'s portrait is removed", draft.put(replace(each, portrait="")))
