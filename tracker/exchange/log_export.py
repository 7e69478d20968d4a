"""The log as text or Markdown, for the GM or for the players."""

import re

from tracker.model.encounter import Encounter
from tracker.model.players import public_log


def _literal(text: str) -> str:
    """Markdown that shows `text` as it is."""
    text = re.sub(r"([\\`*_\[\]#|~$@])", r"\\\1", " ".join(text.split()))
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("://", "\\://")
    return re.sub(r"^([-+=])|(?<=\d)([.)])(?= )", r"\\\1\2", text)


def log_document(encounter: Encounter, *, markdown: bool, for_players: bool) -> str:
    # The title is the GM's, and may give the ambush away.
    title = "Combat log" if for_players else encounter.title
    lines = [f"# {_literal(title)}", ""] if markdown else [title, ""]
    for line, entry in enumerate(public_log(encounter) if for_players else encounter.log):
        text = entry.text if for_players else encounter.log.marked(line, entry.text)
        working = " ".join(entry.working)
        if entry.kind == "round":
            lines += [""] if lines[-1] else []
            lines += [f"## {_literal(text)}" if markdown else text, ""]
            lines += [f"- {_literal(step)}" if markdown else f"  {step}" for step in entry.working]
        elif markdown:
            lines.append(f"- {_literal(text)}")
            lines += [f"  - {_literal(working)}"] if working else []
        else:
            lines.append(f"  {text}")
            lines += [f"      {working}"] if working else []
    return "\n".join(lines).rstrip() + "\n"
