"""Text from a file whose encoding nobody has stated."""

import json
import re
from contextlib import suppress

from tracker.errors import Refusal

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252 (Western)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1257": "Windows-1257 (Baltic)",
    "mac_roman": "Mac Roman",
    "cp850": "DOS 850 (Western)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp932": "Shift JIS (Japanese)",
    "gb18030": "GB 18030 (Chinese)",
    "cp950": "Big5 (Chinese)",
    "cp949": "Windows-949 (Korean)",
    "cp874": "Windows-874 (Thai)",
    "koi8_r": "KOI8-R (Cyrillic)",
}
# A few names are too little to tell one Latin encoding from another, so only other scripts are guessed.
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "cp950", "cp949", "cp874"]
_SAMPLE = 100_000


def encoding_name(encoding: str) -> str:
    return ENCODINGS.get(encoding, encoding.upper().removesuffix("-SIG"))


def guess_encoding(data: bytes) -> str:
    encoding = json.detect_encoding(data)  # It knows the byte-order marks, and UTF-16 without one.
    if encoding != "utf-8":
        return encoding
    with suppress(UnicodeError):
        data.decode()
        return encoding
    words = [word for word in re.findall(rb"[@-\xff]+", data[:_SAMPLE]) if not word.isascii()]
    western = b"".join(words).decode("cp1252", "replace")
    # In a Latin script, accented letters are the lesser part of their words.
    letters = [each for each in western if each.isalpha()]
    is_latin = len(letters) < 3 or 3 * sum(map(str.isascii, letters)) >= len(letters)
    if not is_latin or western.count("ƒ") > 2:  # Half of each katakana looks like that.
        from charset_normalizer import from_bytes

        if matches := from_bytes(b" ".join(words), cp_isolation=_OTHER_SCRIPTS):
            best = min(
                matches, key=lambda each: (each.chaos, -each.coherence, _OTHER_SCRIPTS.index(each.encoding))
            )
            return best.encoding
    return "cp1252"


def decoded(data: bytes, encoding: str = "") -> tuple[str, tuple[str, ...]]:
    """The text, and any notice of a guess."""
    used = encoding or guess_encoding(data)
    name = encoding_name(used)
    try:
        text = data.decode(used)
    except UnicodeError:
        if encoding:
            raise Refusal(f"it is not {name} text") from None
        if used.startswith("utf"):
            raise Refusal(f"it starts as {name} text, but is cut short or damaged") from None
        text, name = data.decode(used, "replace"), f"{name}, with � for what does not fit"
    return text, () if encoding or used.startswith("utf") else (
        f"It is not UTF-8, so it was read as {name}.",
    )
