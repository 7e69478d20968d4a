"""`import`."""

import sys
from argparse import Namespace
from functools import partial
from random import Random

from tracker.cli.encounters import one_line
from tracker.errors import Refusal
from tracker.games.catalogue import game_named
from tracker.model import roster
from tracker.model.actions import perform
from tracker.model.encounter import Encounter
from tracker.model.logging_referee import LoggingReferee
from tracker.schema.fields import MAX_NAME
from tracker.storage import encounter_file
from tracker.storage.document import same_file
from tracker.words import counted


def import_command(arguments: Namespace) -> int:
    from tracker.exchange.sheets import columns, files
    from tracker.exchange.sheets.roster import Table

    game = game_named(arguments.system)
    if same_file(arguments.sheet, arguments.output):
        raise Refusal("The output would replace the sheet itself; choose another file.")
    reading = Table(game, files.read_sheet(arguments.sheet, partial(columns.header_score, game))).read()
    if reading.problems and not (arguments.skip_bad_rows and reading.recruits()):
        more = len(reading.problems) - 5
        raise Refusal(
            " ".join([*reading.problems[:5], *[f"And {more} more."] * (more > 0), "Nothing was written."])
        )
    title = arguments.output.stem.encode(errors="replace").decode()[:MAX_NAME]
    recruits = reading.recruits()
    encounter = perform(
        Encounter.new(game, title), lambda draft: roster.add(draft, recruits), LoggingReferee(Random())
    )
    encounter_file.save(encounter, arguments.output)
    print(one_line(f"Wrote {counted(len(recruits), 'combatant')} to {arguments.output}."))
    for notice in reading.notices:
        print(one_line(notice))
    for problem in reading.problems:
        print(one_line(f"Skipped: {problem}"), file=sys.stderr)
    return 0
