"""Reading the command line, and turning every failure into one line."""

import errno
import io
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from pathlib import Path

from tracker import __version__
from tracker.analysis.adjustments import WAYS
from tracker.analysis.forecast import LEAST_MARGIN
from tracker.analysis.tactics import AREA
from tracker.cli import attacks, desktop, encounters, forecasting, importing, play
from tracker.errors import Refusal
from tracker.games.catalogue import GAMES
from tracker.storage import disk


def _positive(text: str) -> int:
    if not text.isdecimal() or len(text) > 18 or not int(text):
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1")
    return int(text)


def _share(text: str) -> float:
    with suppress(ValueError):
        if LEAST_MARGIN <= (share := float(text[:-1]) / 100 if text.endswith("%") else float(text)) < 1:
            return share
    raise ArgumentTypeError(f"{text!r} is not a share from {LEAST_MARGIN} to under 1, such as 0.02 or 2%")


def parser() -> ArgumentParser:
    top = ArgumentParser(
        prog="combat-tracker",
        usage="%(prog)s [FILE]\n       %(prog)s COMMAND ...",
        description="With no command, opens the window, on FILE if one is given.",
    )
    top.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = top.add_subparsers(title="commands", metavar="COMMAND", required=True, prog=top.prog)

    show = commands.add_parser("show", help="print an encounter and its log")
    show.add_argument("file", type=Path, metavar="FILE")
    form = show.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true")
    form.add_argument("--text", action="store_true", help="the combatants, as stat blocks that import reads")
    show.set_defaults(run=encounters.show_command)

    lines = commands.add_parser("play", help="play lines of the shorthand from standard input")
    lines.add_argument("file", type=Path, metavar="FILE")
    lines.add_argument("-o", "--output", type=Path, metavar="OUT", help="where to save the result")
    lines.add_argument("--seed", type=int, metavar="N")
    lines.set_defaults(run=play.play_command)

    resolve = commands.add_parser("resolve", help="resolve attacks, one JSON object a line")
    resolve.add_argument("file", type=Path, metavar="FILE", nargs="?", help="standard input if left out")
    resolve.add_argument("--seed", type=int, metavar="N")
    resolve.set_defaults(run=attacks.resolve_command)

    odds = commands.add_parser("odds", help="the exact odds of the same requests")
    odds.add_argument("file", type=Path, metavar="FILE", nargs="?", help="standard input if left out")
    odds.set_defaults(run=attacks.odds_command)

    sheet = commands.add_parser("import", help="make an encounter from a spreadsheet or stat blocks")
    sheet.add_argument(
        "sheet", type=Path, metavar="SHEET", help="a spreadsheet, stat blocks or another tool's file"
    )
    sheet.add_argument("--system", required=True, metavar="ID", help=", ".join(GAMES))
    sheet.add_argument("--setup", type=Path, metavar="GAME", help="a game's set-up, exported from the window")
    into = sheet.add_mutually_exclusive_group(required=True)
    into.add_argument("-o", "--output", type=Path, metavar="FILE", help="replaced if it exists")
    into.add_argument("--library", action="store_true", help="put them in your library instead")
    sheet.add_argument(
        "--skip-bad-rows", action="store_true", help="write what can be read, and name the rest"
    )
    sheet.set_defaults(run=importing.import_command)

    forecast = commands.add_parser("forecast", help="play the fight out many times")
    forecast.add_argument("file", type=Path, metavar="FILE")
    forecast.add_argument(
        "--runs", type=_positive, metavar="N", help=f"{forecasting.USUAL_RUNS:,} unless there is a margin"
    )
    forecast.add_argument(
        "--margin", type=_share, metavar="SHARE", help="play until it is this close, such as 0.02"
    )
    forecast.add_argument("--seed", type=int, metavar="N")
    forecast.add_argument(
        "--targets", choices=("spread", "focus"), default="spread", help="focus on the weakest"
    )
    forecast.add_argument("--cores", type=_positive, metavar="N", help="all if left out")
    forecast.add_argument("--json", action="store_true")
    forecast.add_argument(
        "--area",
        type=_positive,
        default=AREA,
        metavar="N",
        help=f"how many an area catches; {AREA} if left out",
    )
    balance = forecast.add_argument_group("balancing")
    balance.add_argument("--balance", metavar="FOE", help="adjust this foe until the party has --chance")
    balance.add_argument("--chance", type=_share, metavar="SHARE", help="of winning, such as 0.7")
    balance.add_argument("--by", choices=WAYS, help="their number if left out")
    balance.add_argument("-o", "--output", type=Path, metavar="OUT", help="where to save the balanced fight")
    forecast.set_defaults(run=forecasting.forecast_command, usage_error=forecast.error)

    install = commands.add_parser("install-desktop", help="open files by double-click (Windows, Linux)")
    install.add_argument("--remove", action="store_true")
    install.set_defaults(run=desktop.install_command)
    return top


def _is_closed_pipe(fault: Exception, platform: str = sys.platform) -> bool:
    """Windows calls it an invalid argument, as it does a bad file name, which comes with the name."""
    if platform == "win32" and isinstance(fault, OSError) and fault.errno == errno.EINVAL:
        return fault.filename is None
    return isinstance(fault, BrokenPipeError)


def run(words: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            arguments = parser().parse_args(words)
            status = int(arguments.run(arguments))
        finally:
            sys.stdout.flush()  # Also after --help, which leaves by SystemExit.
    except KeyboardInterrupt:
        return 130
    except (Refusal, OSError) as fault:
        if _is_closed_pipe(fault):
            # The reader has gone, as `head` does. This stops Python complaining as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 1
        cause = disk.why(fault) if isinstance(fault, OSError) else fault
        print(f"combat-tracker: {encounters.one_line(cause)}", file=sys.stderr)
        return 1
    return status
