"""What the GM is shown until the turn passes."""

from tracker.model.draft import Draft
from tracker.rules.combatant import Combatant

_MOST_SHOWN = 20


def show(draft: Draft, text: str, about: Combatant) -> None:
    """The log keeps it as a note, which the players never see."""
    draft.referee.annotate(kind="note")
    draft.referee.announce("|{}", text, about)
    if text not in draft.rest.reminders and len(draft.rest.reminders) < _MOST_SHOWN:
        draft.amend(reminders=(*draft.rest.reminders, text))
