"""Comparing the words that people type, and putting words together."""

import re
import unicodedata
from collections.abc import Callable, Sequence


def word_key(word: str) -> str:
    """Names of types, defences and conditions are typed by people, so case and stray spaces do not count."""
    return word.strip().casefold()


def same_word(one: str, other: str) -> bool:
    return one == other or word_key(one) == word_key(other)


_UNACCENTED = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "’": "'", "‘": "'"}
    | dict.fromkeys(map(chr, range(0x300, 0x370)), "")
)


def as_typed(text: str) -> str:
    """For finding a name: without case, accents or apostrophes, and with a hyphen as a space."""
    text = text.casefold()
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text).translate(_UNACCENTED)
    # Only between letters, or `gob -2` would be Goblin 2.
    return re.sub(r"(?<=[^\W\d])[-‐–](?=[^\W\d])", " ", text.replace("'", ""))


def look_up(scores: dict[str, int], name: str) -> int | None:
    for key, score in scores.items():
        if same_word(key, name):
            return score
    return None


class Later:
    """Words that are put together only if someone reads them; a forecast never does."""

    __slots__ = ("_make", "_values")

    def __init__(self, make: Callable[..., str], *values: object) -> None:
        self._make, self._values = make, values

    def __str__(self) -> str:
        return self._make(*self._values)


def listed(items: Sequence[object], last: str = "and") -> str:
    texts = [str(item) for item in items]
    return f"{', '.join(texts[:-1])} {last} {texts[-1]}" if len(texts) > 1 else "".join(texts)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
