"""A header as the words that it is made of, whatever their order and however they are shortened."""

import re

_PHRASES = (
    (r"(hit|health|life) ?(points?|pts)", "hp"),
    (r"armor class", "ac"),
    (r"to hit", "tohit"),
    (r"saving throw", "save"),
)
_SAME = {
    word: meaning
    for meaning, words in {
        "hp": "hps health life",
        "max": "maximum",
        "temp": "temporary tmp",
        "current": "cur curr",
        "damage": "dmg dam",
        "attack": "atk att weapon wpn",
        "critical": "crit",
        "bonus": "mod modifier",
        "initiative": "init ini",
        "point": "pt pts",
        "die": "dice",
        "resistance": "resist resistant res",
        "immunity": "immune immunities",
        "vulnerability": "vulnerable vulnerabilities vuln",
        "name": "names",
    }.items()
    for word in words.split()
}
_FILLERS = {"score", "value", "rating", "average", "avg", "base", "to", "of", "the"}
_ORDINALS = {"first": "1", "second": "2", "third": "3", "fourth": "4", "primary": "1", "secondary": "2"}

Words = frozenset[str]


def folded(header: str) -> str:
    return re.sub(r"[^\w+]|_", "", _american(header))


def _american(header: str) -> str:
    return header.casefold().replace("armour", "armor").replace("defence", "defense")


def words_of(header: str) -> Words:
    text = " ".join(re.findall(r"[^\W_]+", _american(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header))))
    for phrase, word in _PHRASES:
        text = re.sub(phrase, word, text)
    singular = (word if word in _SAME else re.sub(r"(?<=\w\w[^su])s$", "", word) for word in text.split())
    return frozenset(_SAME.get(word, word) for word in singular) - _FILLERS


def numbered(header: str) -> tuple[str, int]:
    """“Attack 2 name” and “Second attack name” are “Attack name” and 2. Without a number it is 0."""
    found = re.search(rf"(?i)(?<![0-9])([1-9])(?:st|nd|rd|th)?(?![0-9])|\b({'|'.join(_ORDINALS)})\b", header)
    if not found:
        return header, 0
    return f"{header[: found.start()]} {header[found.end() :]}", int(
        found[1] or _ORDINALS[found[2].casefold()]
    )
