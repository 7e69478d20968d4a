"""Pasted text as plain lines, without the markup and typography of wherever it was copied from."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

SOFT_HYPHEN = "\u00ad"
BULLET = "- "

_LETTERS = str.maketrans(
    {**dict.fromkeys("\u2212\u2010\u2011\u2012", "-"), "\u2044": "/", "\u2019": "'"}
    | {"½": "1/2", "¼": "1/4", "⅛": "1/8"}
    | {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"}
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff", "")
)
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_MINUS = re.compile(r"(?<![\w-])(?:--|[–—])(?=\d)|(?<=\d )[–—](?= \d{1,3}\))")
_MINUS_IN_DICE = re.compile(r"(\dd\d{1,3} ?)[–—](?= ?\d)")
_IS_MARKDOWN = re.compile(r"\*\*\w|__[^\W_]|^(?:#{1,6} |>|\{\{)", re.M)
_QUOTE = re.compile(r"(?:> ?)+")
_FRAME = re.compile(r"\{\{[^ {}]*|\}\}")
_NO_WORDS = re.compile(r"[-_*=:|\\ ]*|\\(?:page|column)\w*|```[\w-]*")
_HEADING = re.compile(r"#{1,6} ?")
_BULLET = re.compile(r"[•●▪◦■] ?|- ")
_BOLD_START = re.compile(r"[*_]{2,3}([^*_]{1,150})[*_]{2,3}([.:]?)")
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\([^() ]{0,500}\)")
_TAG = re.compile(r"</?(?:br|div|span|p|b|i|em|strong|hr)\b[^<>]{0,300}>|<!--[^<>]{0,300}-->")
_ENTITY = re.compile(r"&#?\w{2,8};")
_BOLD = re.compile(r"\*{2,}|(?<![^\W_])_+|(?<=[^\W_])_{1,3}(?!\w)")
_ITALIC = re.compile(r"(?<![\w\\])\*(?=[\w(])([^*]*)\*")
_FURNITURE = re.compile(
    r"(?:page )?\d{1,3}(?: of \d{1,3})?"
    r"|(?:\d{1,3} )?(?:system reference document|not for resale|©|copyright ).*"
    r"|(?:\d{1,3} )?(?:chapter|appendix|part) \w{1,4} ?[:|].{0,60}|legacy|learn more",
    re.I,
)
_WORD_END = re.compile(r"\w{1,30}$")
_BEFORE_A_HYPHEN = re.compile(r"\d.*|foot|feet|mile|half|self|well|one|two|three|non", re.I)
_AFTER_A_HYPHEN = re.compile(r"(?:foot|level|handed|like|sized|shaped|based|humanoid)\b")


class Line(NamedTuple):
    text: str
    place: int = 0
    """Among the lines as they were pasted."""
    after_gap: bool = False
    is_heading: bool = False
    bold: str = ""
    """The name that it starts with, if the markup shows one."""
    framed: bool = False
    """It is inside a Markdown quotation or frame."""

    @property
    def is_furniture(self) -> bool:
        """A page's number, footer or button."""
        return bool(_FURNITURE.fullmatch(self.text))


def as_pasted(text: str) -> list[str]:
    # Some PDFs give a tab, a return and two spaces for every space.
    return text.replace("\t\r \u00a0", " ").splitlines()


def plain_lines(pasted: list[str]) -> Iterator[Line]:
    """Those that have any words."""
    is_markdown = any(_IS_MARKDOWN.search(each) for each in pasted)
    gap, depth = False, 0
    for place, text in enumerate(pasted):
        if not text:
            gap = True
            continue
        line = Line(_plain_letters(text), place, gap)
        if is_markdown:
            line = _without_markup(line._replace(framed=depth > 0))
            depth = max(0, depth + text.count("{{") - text.count("}}"))
        gap = bool(_NO_WORDS.fullmatch(line.text))
        if not gap:
            text = _MINUS_IN_DICE.sub(r"\1-", _MINUS.sub("-", line.text))
            bullet = _BULLET.match(text)
            yield line._replace(text=BULLET + text[bullet.end() :] if bullet else text)


def _plain_letters(text: str) -> str:
    if not text.isascii():
        text = text.replace("-\u00ad\u2010\u2011", "-").translate(_LETTERS).rstrip()
        text = text[:-1].replace(SOFT_HYPHEN, "") + text[-1:]
    return " ".join(_CONTROLS.sub("", text).split())


def _without_markup(line: Line) -> Line:
    text, quote = line.text, _QUOTE.match(line.text)
    text = _FRAME.sub(" ", text[quote.end() if quote else 0 :].removesuffix("\\"))
    text = _ENTITY.sub(lambda found: html.unescape(found[0]), _TAG.sub(" ", _LINK.sub(r"\1", text)))
    text = _plain_letters(text.replace("::", " ").replace("|", " ") if text[:1] in "|*-_" else text)
    if heading := _HEADING.match(text):
        text = text[heading.end() :].rstrip("# ")
    bullet = BULLET if text.startswith(("- ", "* ", "+ ")) else ""
    text = text[len(bullet) :]
    start = _BOLD_START.match(text)
    name = (start[1].strip() + start[2]) if start else ""
    text = _ITALIC.sub(r"\1", _BOLD.sub("", text)).replace(":* ", ": ")
    return line._replace(
        text=" ".join((bullet + text.replace("\\*", "*")).split()),
        is_heading=bool(heading),
        bold=name[:-1] if name.endswith((".", ":")) else "",
        framed=line.framed or bool(quote),
    )


def joined(pieces: Iterable[str]) -> str:
    """Broken lines as one, with the words that were hyphenated made whole."""
    parts: list[str] = []
    for piece in filter(None, pieces):
        last = parts[-1] if parts else ""
        if last.endswith(SOFT_HYPHEN) or _breaks_a_word(last, piece):
            parts[-1] = last[:-1]
        elif last and not (last[-1] in "-–—/" and last[-2:-1].isalnum()):
            parts.append(" ")
        parts.append(piece)
    return "".join(parts).removesuffix(SOFT_HYPHEN)


def _breaks_a_word(line: str, following: str) -> bool:
    if not (line.endswith("-") and following[0].islower() and (half := _WORD_END.search(line[-31:-1]))):
        return False
    is_compound = _BEFORE_A_HYPHEN.fullmatch(half[0]) or _AFTER_A_HYPHEN.match(following)
    return not is_compound or (half[0] == "non" and following.startswith("magic"))
