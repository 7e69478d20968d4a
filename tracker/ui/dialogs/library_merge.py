"""Putting entries in the library, and asking about those that it has in another form."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.errors import Refusal
from tracker.storage.library_entry import LibraryEntry
from tracker.storage.library_merge import Choice, Merge
from tracker.ui import widgets
from tracker.ui.session import Session
from tracker.words import counted, listed


def _names(entries: list[LibraryEntry]) -> str:
    return (
        listed([each.name for each in entries]) if len(entries) <= 5 else counted(len(entries), "", "entries")
    )


def _had_already(entries: Sequence[LibraryEntry], same: int) -> str:
    if len(entries) == 1:
        return f"The library has {entries[0].name} already."
    return f"It had {counted(same, 'entry', 'entries')} already."


def put_in_library(
    parent: QWidget, session: Session, entries: Sequence[LibraryEntry], remark: str = ""
) -> None:
    merge = Merge(session.library, entries)
    changed = list(merge.changed.values())

    def carry_out(choice: Choice) -> None:
        try:
            added = merge.carry_out(choice)
        except Refusal as refusal:
            session.refuse(f"The library was not changed: {refusal}")
            return
        said = [
            added and f"Added {_names(added)} to the library.",
            changed
            and choice == "update"
            and f"Updated {_names(changed)} in the library; “Show deleted” has the old.",
            merge.same and _had_already(entries, merge.same),
            remark,
        ]
        session.say(
            " ".join(each for each in said if isinstance(each, str)).strip() or "The library is as it was."
        )

    if not changed:
        carry_out("skip")
        return
    answers = {
        "&Update": partial(carry_out, "update"),
        "Keep &both": partial(carry_out, "keep both"),
        **({"Add only the &new": partial(carry_out, "skip")} if merge.new else {}),
        "Cancel": None,
    }
    text = f"The library already has {_names(changed)}, in another form. Update it, or keep both?"
    widgets.ask(parent, "Already in the library", text, answers)
