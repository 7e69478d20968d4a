"""`play`: lines of the shorthand in, the log out."""

import sys
from argparse import Namespace
from random import Random

from tracker.cli.encounters import one_line
from tracker.cli.input_lines import LONGEST_LINE, numbered_lines
from tracker.cli.player import Player
from tracker.errors import Refusal
from tracker.storage import encounter_file, folders
from tracker.storage.library_lookup import temporary_copy


def play_command(arguments: Namespace) -> int:
    encounter, status = encounter_file.load(arguments.file), 0
    if arguments.output and not arguments.output.parent.is_dir():  # Better now than after a whole fight.
        raise Refusal(
            f"Cannot save {arguments.output.name}: the folder {arguments.output.parent} is not there."
        )
    with temporary_copy(folders.data_folder() / "library.sqlite") as library:
        player = Player(encounter, Random(arguments.seed), library)
        for number, line in numbered_lines(sys.stdin.buffer):
            try:
                said, warnings = player.play(text) if (text := _text_of(line)) else ([], [])
            except Refusal as refusal:
                print(one_line(f"line {number}: {refusal}"), file=sys.stderr, flush=True)
                status = 1
            else:
                _print([*(f"Warning: {each}" for each in warnings), *said])
        _print(player.finish())
    if arguments.output:
        encounter_file.save(player.encounter, arguments.output)
    return status


def _text_of(line: bytes) -> str:
    if len(line) > LONGEST_LINE:
        raise Refusal("The line is longer than 1 MB.")
    try:
        return line.decode().strip()
    except UnicodeError as error:
        raise Refusal("The line is not UTF-8 text.") from error


def _print(lines: list[str]) -> None:
    for line in lines:
        print(one_line(line))
    sys.stdout.flush()
