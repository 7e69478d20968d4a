"""`import`."""

import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from random import Random
from typing import NamedTuple

from tracker.cli.encounters import one_line
from tracker.errors import Refusal
from tracker.games.catalogue import GAMES, game_named
from tracker.model import roster
from tracker.model.actions import perform
from tracker.model.encounter import Encounter
from tracker.model.logging_referee import LoggingReferee
from tracker.rules.combatant import Combatant
from tracker.rules.formats import BY_HAND, Found
from tracker.rules.game import Game
from tracker.schema.fields import MAX_NAME
from tracker.storage import encounter_file, folders, setups
from tracker.storage.document import same_file
from tracker.storage.library import Library
from tracker.storage.library_lookup import abilities_by_name, temporary_copy
from tracker.storage.library_merge import Merge
from tracker.words import counted, listed


class _Read(NamedTuple):
    game: Game
    """With any stats that the file names."""
    format: str
    found: list[Found]
    """With a row's copies."""
    problems: Sequence[str]
    notices: Sequence[str]


def _read(game: Game, path: Path, library: Callable[[], Library]) -> _Read:
    from tracker.exchange import items, own_files, sources
    from tracker.exchange.sheets.roster import Table

    source = sources.from_file(game, path)
    if isinstance(source, own_files.OwnFile):
        try:
            source = own_files.items_in(source, game, GAMES)
        except Refusal as refusal:
            raise Refusal(f"Cannot import {path.name}: {refusal}.") from None
    if isinstance(source, items.Items):
        if source.game.id != game.id:
            raise Refusal(
                f"{path.name} is {source.format}, for {source.game.name}: use --system {source.game.id}."
            )
        outcomes = list(items.read_each(source, abilities_by_name(library, game)))
        found = [each for each in outcomes if isinstance(each, Found)]
        notices = [f"Read as {source.format}.", *source.notices]
        for each in found:
            remarks = (*each.notices, *(BY_HAND + part for part in each.unread))
            notices += [f"{each.content.name}: {remark}" for remark in remarks]
        problems = [str(each) for each in outcomes if isinstance(each, items.LeftOut)]
        game = sources.with_stats_named_by(game, [each.content for each in found])
        return _Read(game, source.format, found, problems, notices)
    game = sources.with_stats_of(game, source)
    if isinstance(source, sources.StatBlocks):
        blocks, faults = list(map(Found, source.reading.combatants)), list(map(str, source.reading.faults))
        return _Read(game, own_files.OWN_TEXT, blocks, faults, source.notices)
    table = Table(game, source).read()
    rows = [
        Found(each.combatant, hit_dice=each.hit_dice, tags=each.tags)
        for each in table.found
        for _ in range(each.copies)
    ]
    return _Read(game, "a spreadsheet", rows, table.problems, table.notices)


def _write_encounter(read: _Read, output: Path) -> str:
    recruits = [each.content for each in read.found if isinstance(each.content, Combatant)]
    abilities = counted(len(read.found) - len(recruits), "ability", "abilities")
    if not recruits and read.found:
        raise Refusal(f"There is no creature in it, only {abilities}: use --library in place of -o.")
    title = output.stem.encode(errors="replace").decode()[:MAX_NAME]
    encounter = perform(
        Encounter.new(read.game, title), lambda draft: roster.add(draft, recruits), LoggingReferee(Random())
    )
    encounter_file.save(encounter, output)
    rest = f" It also has {abilities}, which --library would keep." * (len(recruits) < len(read.found))
    return f"Wrote {counted(len(recruits), 'combatant')} to {output}.{rest}"


def _write_to_library(read: _Read, path: Path) -> str:
    from tracker.exchange.items import entry_of

    with closing(Library(path)) as library:
        merge = Merge(library, (entry_of(read.game, each, read.format) for each in read.found), imported=True)
        merge.carry_out("skip")
    added = counted(len(merge.new), "entry", "entries")
    own = listed([each.name for each in merge.changed.values()])
    return (
        f"Added {added} to the library, and updated {len(merge.followed):,}."
        + f" Left as they were, being yours or from another source: {own}." * bool(own)
    )


def import_command(arguments: Namespace) -> int:
    game = game_named(arguments.system)
    if arguments.setup:
        set_up = setups.read_file(arguments.setup)
        if set_up.id != game.id:
            raise Refusal(f"{arguments.setup.name} is a set-up for the system {set_up.id}, not {game.id}.")
        game = set_up
    if arguments.output and same_file(arguments.sheet, arguments.output):
        raise Refusal("The output would replace the sheet itself; choose another file.")
    library_path = folders.data_folder() / "library.sqlite"
    with temporary_copy(library_path) as library:
        read = _read(game, arguments.sheet, library)
    if read.problems and not (arguments.skip_bad_rows and read.found):
        more = len(read.problems) - 5
        said = [*read.problems[:5], *[f"And {more} more."] * (more > 0), "Nothing was written."]
        raise Refusal(" ".join(said))
    done = (
        _write_encounter(read, arguments.output)
        if arguments.output
        else _write_to_library(read, library_path)
    )
    print(one_line(done))
    if read.game.named_stats and not arguments.setup:
        print(one_line(f"Taken as the game's stats: {', '.join(read.game.named_stats)}."))
    for notice in read.notices:
        print(one_line(notice))
    for problem in read.problems:
        print(one_line(f"Skipped: {problem}"), file=sys.stderr)
    return 0
