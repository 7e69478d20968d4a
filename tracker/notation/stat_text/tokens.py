"""A line cut into words, numbers, quotations and signs, and the faults that are found in one."""

import re
import sys
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal, NamedTuple

from tracker.dice.notation import KEEP_OR_DROP, plain_minus
from tracker.errors import Refusal, quoted

MAX_TOKENS = 5000
"""In a line. A quotation counts as one."""

_LETTER = r"""[^\s,;.:()\[\]"“”*`+%\-−–—·•|_/\\]"""
_TERM = rf"(?:[0-9]*+[dD](?:[0-9]++|%)(?:{KEEP_OR_DROP}[0-9]*+)?(?!{_LETTER})|[0-9]++)"
_TOKEN = re.compile(
    rf"""(?P<quoted>"(?:[^"\\]++|\\.)*+"|“(?:[^”\\]++|\\.)*+”)
    |(?P<word>[0-9]++(?:\.[0-9]++|,[0-9]{{3}}\b)|(?!{_TERM}){_LETTER}++(?:[-_/](?![0-9]){_LETTER}++)*+)
    |(?P<number>(?:[-+−–]\s?)?{_TERM}(?:\s?[-+−–]\s?{_TERM})*+)
    |(?P<sign>[^\s*`_])""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(?:u\{([0-9a-fA-F]{1,6})\}|(.))")
_ESCAPES = {"\n": r"\n", "\t": r"\t", '"': r"\"", "\\": "\\\\"}
_SAME_SIGNS = {"·": ";", "•": ";", "|": ";"}
_SEPARATORS = (",", ";", ".", ")", "]", "")


class TextFault(Refusal):
    """Lines and columns count from 1."""

    def __init__(self, line: int, column: int, length: int, cause: str, hint: str = "") -> None:
        self.line, self.column, self.length = line, column, max(1, length)
        self.cause, self.hint = cause.rstrip("."), hint
        super().__init__(f"Line {line}, column {column}: {self.cause}. {hint}".rstrip())

    def about(self, cause: str, hint: str) -> "TextFault":
        """Another, in the same place."""
        return TextFault(self.line, self.column, self.length, cause, hint)


class Token(NamedTuple):
    kind: Literal["quoted", "word", "number", "sign", "end"]
    text: str
    key: str
    """For comparing. That of the end is empty, and that of a quotation is its opening mark."""
    start: int
    end: int

    @property
    def is_separator(self) -> bool:
        return self.key in _SEPARATORS

    @property
    def is_signed(self) -> bool:
        return self.kind == "number" and self.key[0] in "+-"

    @property
    def whole_number(self) -> int | None:
        return int(self.key) if re.fullmatch(r"[+-]?[0-9]{1,15}", self.key) else None


def folded(word: str) -> str:
    return word.casefold().replace("armour", "armor").replace("defence", "defense").replace("’", "'")


def _key(kind: str, text: str) -> str:
    if kind == "number":
        return "".join(plain_minus(text).lower().split())
    return '"' if kind == "quoted" else _SAME_SIGNS.get(text) or folded(text)


@lru_cache(maxsize=4096)
def keys(words: str) -> tuple[str, ...]:
    return tuple(_key(str(found.lastgroup), found[0]) for found in _TOKEN.finditer(words))


@lru_cache(maxsize=4096)
def plain_words(text: str) -> tuple[str, ...]:
    """The keys of a text that is nothing but words with one space between them; otherwise none."""
    words = [found[0] for found in _TOKEN.finditer(text) if found.lastgroup == "word"]
    return tuple(map(folded, words)) if " ".join(words) == text and text.isprintable() else ()


def in_quotes(text: str) -> str:
    letters = (
        _ESCAPES.get(each) or (each if each.isprintable() else rf"\u{{{ord(each):x}}}") for each in text
    )
    return f'"{"".join(letters)}"'


def _unescaped(found: re.Match[str]) -> str:
    if found[1]:
        code = int(found[1], 16)
        return chr(code) if code <= sys.maxunicode else found[0]
    return {"n": "\n", "t": "\t", '"': '"', "”": "”", "\\": "\\"}.get(found[2], found[0])


def did_you_mean(word: str, known: Iterable[str], likeness: float = 0.7) -> str:
    by_key = {folded(each): each for each in known}
    close = get_close_matches(folded(word[:60]), by_key, 1, likeness)
    return f"Did you mean {quoted(by_key[close[0]])}?" if close else ""


class Line:
    """Its tokens, and how far they have been read."""

    def __init__(self, number: int, source: str, start: int = 0) -> None:
        self.number, self.source, self.at = number, source, 0
        self.tokens: list[Token] = []
        self.flaw: TextFault | None = None
        """What cut the tokens short. It is no fault in a line of notes."""
        for found in _TOKEN.finditer(source, start):
            kind, text = found.lastgroup, found[0]
            assert kind in ("quoted", "word", "number", "sign")
            if text in ('"', "“"):
                cause, hint = (
                    "this quotation is never closed",
                    r"End it on the same line; \n is a line break.",
                )
            elif len(self.tokens) == MAX_TOKENS:
                cause, hint = f"a line has at most {MAX_TOKENS:,} words and signs", "Split it."
            else:
                said = _ESCAPE.sub(_unescaped, text[1:-1]) if kind == "quoted" else text
                self.tokens.append(Token(kind, said, _key(kind, text), *found.span()))  # type: ignore[arg-type]
                continue
            self.flaw = TextFault(number, found.start() + 1, len(source) - found.start(), cause, hint)
            break
        self._end = Token("end", "", "", len(source.rstrip()), len(source.rstrip()))

    def __getitem__(self, place: int) -> Token:
        return self.tokens[place] if place < len(self.tokens) else self._end

    @property
    def next(self) -> Token:
        return self[self.at]

    def pop(self) -> Token:
        self.at += 1
        return self[self.at - 1]

    def has(self, wanted: tuple[str, ...], place: int) -> bool:
        return all(self[place + ahead].key == key for ahead, key in enumerate(wanted))

    def take(self, *choices: str) -> bool:
        """Move past the first of these that comes next."""
        for words in choices:
            if self.has(keys(words), self.at):
                self.at += len(keys(words))
                return True
        return False

    def text(self, first: int, end: int) -> str:
        """What these tokens say, taken as a name."""
        if end - first == 1:
            return self[first].text
        return " ".join(re.sub(r"[*`]|__", "", self.source[self[first].start : self[end - 1].end]).split())

    def item_end(self, place: int) -> int:
        while not self[place].is_separator:
            place += 1
        return place

    def fault(
        self, cause: str, hint: str = "", first: int | None = None, end: int | None = None
    ) -> TextFault:
        """At the next token, or from `first` to what has been read."""
        if first is None:
            first, end = self.at, self.at + 1
        last = self[max(first, (self.at if end is None else end) - 1)]
        return TextFault(self.number, self[first].start + 1, last.end - self[first].start, cause, hint)

    def unexpected(self, hint: str, known: Iterable[str] = ()) -> TextFault:
        if self.next.kind == "end":
            return self.fault("the line stops too soon", hint)
        end = max(self.item_end(self.at), self.at + 1)
        words = " ".join(each.text for each in self.tokens[self.at : end][:4] if each.kind == "word")
        known = list(known)
        if any(keys(each)[:1] == (self.next.key,) for each in known):  # The slip, if any, comes later.
            guess = did_you_mean(words, [each for each in known if len(keys(each)) > 1], 0.85)
        else:
            guess = did_you_mean(words, known) or did_you_mean(self.next.text, known)
        hint = hint if not guess or folded(quoted(words)) in folded(guess) else guess
        return self.fault(f"cannot read {quoted(self.text(self.at, end))}", hint, self.at, end)
