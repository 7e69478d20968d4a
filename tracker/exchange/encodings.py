"""Text from a file whose encoding nobody has stated."""

import json

from tracker.errors import Refusal


def decoded(data: bytes) -> tuple[str, tuple[str, ...]]:
    """The text, and any notice of a guess."""
    encoding = json.detect_encoding(data)  # It knows the byte-order marks, and UTF-16 without one.
    try:
        return data.decode(encoding), ()
    except UnicodeError:
        if encoding != "utf-8":
            raise Refusal(f"it starts as {encoding.upper()} text, but is cut short or damaged") from None
    try:
        return data.decode("cp1252"), ("It is not UTF-8, so it was read as Windows-1252.",)
    except UnicodeError:
        raise Refusal("it is not UTF-8, UTF-16 or Windows-1252 text") from None
