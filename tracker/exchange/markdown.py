"""Writing Markdown in which users' text stays text."""

import re


def literal(text: str) -> str:
    """Markdown that shows `text` as it is."""
    text = re.sub(r"([\\`*_\[\]#|~$@])", r"\\\1", " ".join(text.split()))
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("://", "\\://")
    return re.sub(r"^([-+=])|(?<=\d)([.)])(?= )", r"\\\1\2", text)
