"""What every JSON file of ours has in common: its encoding, its header and its limits."""

import codecs
import json
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec

from tracker.errors import Refusal
from tracker.schema.plain import Fault, decode_hook, encode_hook
from tracker.storage import migrations
from tracker.storage.disk import MEGABYTE

T = TypeVar("T")
MAX_BYTES = 100 * MEGABYTE
MAX_DEPTH = 100
_TOO_DEEP = f"it is nested too deeply, more than {MAX_DEPTH} levels"
_NOT_UTF8 = "it is not UTF-8 text; save it as UTF-8"


class _Header(msgspec.Struct):
    # Raw, so that nothing large is built from a file that is not ours.
    format: msgspec.Raw = msgspec.Raw(b"null")
    version: msgspec.Raw = msgspec.Raw(b"null")


def as_utf8(data: bytes) -> bytes:
    """Text editors add byte-order marks and save as UTF-16."""
    encoding = json.detect_encoding(data)
    if encoding == "utf-8":
        return data
    try:
        return codecs.decode(data, encoding).encode()
    except UnicodeError:
        raise Refusal("it is cut short, or is not text") from None


def encode(value: object, *, indent: bool = False, sort_keys: bool = False) -> bytes:
    data = msgspec.json.encode(value, enc_hook=encode_hook, order="deterministic" if sort_keys else None)
    return msgspec.json.format(data, indent=2) + b"\n" if indent else data


def decode(data: bytes | msgspec.Raw, kind: type[T], hook: Callable[[type, Any], Any] = decode_hook) -> T:
    try:
        return msgspec.json.decode(data, type=kind, dec_hook=hook)
    except msgspec.ValidationError as error:
        raise Fault(error) from None
    except msgspec.DecodeError as error:
        raise Refusal(_syntax_fault(data, str(error))) from None
    except UnicodeError:
        raise Refusal(_NOT_UTF8) from None
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None


def _syntax_fault(data: bytes | msgspec.Raw, message: str) -> str:
    if "truncated" in message:
        return "it is cut short"
    if "UTF-8" in message:
        return _NOT_UTF8
    cause, _, position = message.removeprefix("JSON is malformed: ").partition(" (byte ")
    before = bytes(data)[: int(position.rstrip(")") or 0)]
    line = before.count(b"\n") + 1
    place = f"on line {line}" if line > 1 else f"at character {len(before) + 1}"
    return f"it is not valid JSON: {cause} {place}"


def decode_plain(data: bytes | msgspec.Raw) -> Any:
    anything: Any = Any
    return decode(data, anything)


def check_depth(plain: object) -> None:
    """For what no type limits. What can only just be read cannot be written again."""
    level = [plain]
    for _ in range(MAX_DEPTH):
        holders = [
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list)
        ]
        level = [inner for each in holders for inner in each]
    if level:
        raise Refusal(_TOO_DEEP)


def header(format_: str) -> dict[str, Any]:
    return {"format": format_, "version": migrations.VERSION}


def format_of(data: bytes) -> object:
    """What a JSON object calls its own format."""
    return decode_plain(decode(data, _Header).format) if data[:1000].lstrip()[:1] == b"{" else None


def check_header(data: bytes, format_: str, what: str) -> int:
    """The file's version, which is checked before anything else is decoded."""
    start = data[:1000].lstrip()[:1]
    if not start and not data.strip():
        raise Refusal("it is empty")
    if start not in (b"{", b""):
        raise Refusal(f"it is not {what}")
    found = decode(data, _Header)
    if bytes(found.format) != f'"{format_}"'.encode():
        raise Refusal(f"it is not {what} (its `format` is not “{format_}”)")
    digits = bytes(found.version)
    version = int(digits) if digits.isdigit() and len(digits) < 20 else 0
    if version < 1:
        raise Refusal("its `version` is missing or is not a whole number from 1")
    if version > migrations.VERSION:
        raise migrations.TooNew(version)
    return version
