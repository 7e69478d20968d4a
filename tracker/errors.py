"""The one kind of exception that is meant for the user's eyes."""


class Refusal(Exception):
    """Something cannot be done. The message names the cause, and nothing has changed."""


def quoted(text: str, limit: int = 40) -> str:
    """A user's text, cut and kept on one line so that it fits in a message."""
    line = "".join(letter if letter.isprintable() else " " for letter in text[: limit + 1])
    return f"“{line}”" if len(line) <= limit else f"“{line[:limit]}…”"
