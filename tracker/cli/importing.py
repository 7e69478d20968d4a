"""`import`."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from random import Random

from tracker.cli.encounters import one_line
from tracker.errors import Refusal
from tracker.games.catalogue import game_named
from tracker.model import roster
from tracker.model.actions import perform
from tracker.model.encounter import Encounter
from tracker.model.logging_referee import LoggingReferee
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.schema.fields import MAX_NAME
from tracker.storage import encounter_file, setups
from tracker.storage.document import same_file
from tracker.words import counted


def _read(game: Game, path: Path) -> tuple[Game, list[Combatant], list[str], Sequence[str]]:
    """The game with any stats that the file names, those who could be read, the problems, and notices."""
    from tracker.exchange import sources
    from tracker.exchange.sheets.roster import Table

    source = sources.from_file(game, path)
    game = sources.with_stats_of(game, source)
    if isinstance(source, sources.StatBlocks):
        return game, source.reading.combatants, list(map(str, source.reading.faults)), source.notices
    reading = Table(game, source).read()
    return game, reading.recruits(), reading.problems, reading.notices


def import_command(arguments: Namespace) -> int:
    game = game_named(arguments.system)
    if arguments.setup:
        set_up = setups.read_file(arguments.setup)
        if set_up.id != game.id:
            raise Refusal(f"{arguments.setup.name} is a set-up for the system {set_up.id}, not {game.id}.")
        game = set_up
    if same_file(arguments.sheet, arguments.output):
        raise Refusal("The output would replace the sheet itself; choose another file.")
    game, recruits, problems, notices = _read(game, arguments.sheet)
    if problems and not (arguments.skip_bad_rows and recruits):
        more = len(problems) - 5
        raise Refusal(" ".join([*problems[:5], *[f"And {more} more."] * (more > 0), "Nothing was written."]))
    title = arguments.output.stem.encode(errors="replace").decode()[:MAX_NAME]
    encounter = perform(
        Encounter.new(game, title), lambda draft: roster.add(draft, recruits), LoggingReferee(Random())
    )
    encounter_file.save(encounter, arguments.output)
    print(one_line(f"Wrote {counted(len(recruits), 'combatant')} to {arguments.output}."))
    if game.named_stats and not arguments.setup:
        print(one_line(f"Taken as the game's stats: {', '.join(game.named_stats)}."))
    for notice in notices:
        print(one_line(notice))
    for problem in problems:
        print(one_line(f"Skipped: {problem}"), file=sys.stderr)
    return 0
