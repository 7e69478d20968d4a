"""Shifting the number that favours one side, in a game that has one."""

from tracker.errors import Refusal
from tracker.model.draft import Draft
from tracker.rules.balance import Favored, balance_in
from tracker.schema.fields import MAX_NUMBER


def shift(draft: Draft, side: Favored) -> None:
    if (before := balance_in(draft.options)) is None:
        raise Refusal(f"{draft.game.name} has no number that favours one side.")
    after = before.towards(side)
    if after.amount > MAX_NUMBER:
        raise Refusal(f"{after.name} goes up to {MAX_NUMBER:,}.")
    draft.options = draft.options.with_balance(after)
    draft.referee.announce("|{} is {}", after.name, after.standing)
