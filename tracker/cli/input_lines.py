"""Lines from a pipe or a file, however long and however broken."""

import codecs
import io
from collections.abc import Iterator
from itertools import count
from typing import BinaryIO, cast

from tracker.storage import disk, json_file

LONGEST_LINE = disk.MEGABYTE


def numbered_lines(stream: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """Blank lines are counted and left out. One that is too long is cut to just over the limit."""
    if cast(io.BufferedReader, stream).peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        stream = io.BytesIO(json_file.as_utf8(stream.read(json_file.MAX_BYTES)))  # As PowerShell redirects.
    for number in count(1):
        if not (line := stream.readline(LONGEST_LINE + 1)):
            return
        rest = line
        while len(rest) > LONGEST_LINE and not rest.endswith(b"\n"):
            rest = stream.readline(LONGEST_LINE + 1)
        if len(line) <= LONGEST_LINE:
            line = line.removeprefix(codecs.BOM_UTF8)
        if line.strip() or len(line) > LONGEST_LINE:
            yield number, line
