"""The log as text or Markdown, for the GM or for the players."""

from tracker.exchange.markdown import literal
from tracker.model.encounter import Encounter
from tracker.model.players import public_log


def log_document(encounter: Encounter, *, markdown: bool, for_players: bool) -> str:
    # The title is the GM's, and may give the ambush away.
    title = "Combat log" if for_players else encounter.title
    lines = [f"# {literal(title)}", ""] if markdown else [title, ""]
    for line, entry in enumerate(public_log(encounter) if for_players else encounter.log):
        text = entry.text if for_players else encounter.log.marked(line, entry.text)
        working = " ".join(entry.working)
        if entry.kind == "round":
            lines += [""] if lines[-1] else []
            lines += [f"## {literal(text)}" if markdown else text, ""]
            lines += [f"- {literal(step)}" if markdown else f"  {step}" for step in entry.working]
        elif markdown:
            lines.append(f"- {literal(text)}")
            lines += [f"  - {literal(working)}"] if working else []
        else:
            lines.append(f"  {text}")
            lines += [f"      {working}"] if working else []
    return "\n".join(lines).rstrip() + "\n"
