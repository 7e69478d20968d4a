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


def _had_already(same: list[LibraryEntry], *, alone: bool) -> str:
    if alone and len(same) == 1:
        return f"The library has {same[0].name} already."
    return f"It had {counted(len(same), 'entry', 'entries')} already."


def put_in_library(
    parent: QWidget, session: Session, entries: Sequence[LibraryEntry], remark: str = ""
) -> None:
    conclude(parent, session, Merge(session.library, entries), remark)


def conclude(parent: QWidget, session: Session, merge: Merge, remark: str = "") -> None:
    changed, followed = list(merge.changed.values()), list(merge.followed.values())

    def carry_out(choice: Choice) -> None:
        try:
            added = merge.carry_out(choice)
        except Refusal as refusal:
            session.refuse(f"The library was not changed: {refusal}")
            return
        updated = followed + changed * (choice == "update")
        said = [
            added and f"Added {_names(added)} to the library.",
            updated and f"Updated {_names(updated)} in the library; “Show deleted” has the old.",
            merge.same and _had_already(merge.known, alone=not (added or followed or changed)),
            remark,
        ]
        words = (
            " ".join(each for each in said if isinstance(each, str)).strip() or "The library is as it was."
        )
        session.say(words)
        session.library_changed.emit([*added, *updated, *merge.known], words)

    if not changed:
        carry_out("skip")
        return
    the_rest = "Take only the &others" if followed else "Add only the &new"
    answers = {
        "&Update": partial(carry_out, "update"),
        "Keep &both": partial(carry_out, "keep both"),
        **({the_rest: partial(carry_out, "skip")} if merge.new or followed else {}),
        "Cancel": None,
    }
    text = f"The library already has {_names(changed)}, in another form. Update it, or keep both?"
    if merge.imported:
        it, its = ("it", "it was") if len(changed) == 1 else ("them", "they were")
        text += f"\n\nYou made or changed {it}, or {its} taken from another source."
    widgets.ask(parent, "Already in the library", text, answers)
