"""The library as the shorthand sees it."""

import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache, cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from tracker.errors import Refusal, quoted
from tracker.notation.abbreviations import Ambiguous
from tracker.notation.shorthand.parsed import LibraryLookup
from tracker.rules.ability import Ability, Option
from tracker.rules.combatant import Combatant, Side
from tracker.rules.formats import LookUp
from tracker.rules.game import Game
from tracker.rules.vocabulary import Effect
from tracker.storage import disk
from tracker.storage.library import EntrySummary, Library, count_and_query, search
from tracker.words import as_typed


class StoredLookup(LibraryLookup):
    """The library is opened only once a line needs it. One that cannot be opened stops only `add`."""

    def __init__(self, library: Callable[[], Library], game: Game) -> None:
        self._library, self._game = library, game

    def effects(self) -> Sequence[Effect]:
        with suppress(Refusal):
            return self._library().effects(self._game)
        return ()

    def abilities(self) -> Sequence[Ability]:
        with suppress(Refusal):
            return self._library().abilities(self._game)
        return ()

    @cached_property
    def _creatures(self) -> list[EntrySummary]:
        return self._library().summaries(self._game, "creature")

    def creature_names(self, query: str) -> list[str]:
        return [each.name for each in search(self._creatures, query)]

    def recruits(self, count_and_name: str) -> list[Combatant]:
        count, query = count_and_query(count_and_name)
        if count == 0:
            raise Refusal("There is nobody to add.")
        found = search(self._creatures, query)
        if query and not self._game.needs_hitpoints:
            # Any name will do, so “Tom” must not bring in a Tomb guard.
            found = [summary for summary in found if summary.folded_name == as_typed(query)]
            if not found:
                return [self._by_name_alone(query)] * (1 if count is None else count)
        close = (
            [summary for summary in found if summary.name.casefold() == query.casefold()][-1:]
            or [summary for summary in found if summary.folded_name == as_typed(query)][-1:]
            or [summary for summary in found if summary.folded_name.startswith(as_typed(query))]
            or found
        )
        if not close:
            raise Refusal(f"The library has no creature like {quoted(query)}.")
        if len(close) > 1:
            raise Ambiguous(query, [summary.name for summary in close])
        return self._library()[close[0].id].recruits(count or 1)

    def _by_name_alone(self, text: str) -> Combatant:
        """Its side may follow in brackets, as in a stat block."""
        sided = re.fullmatch(r"(?i)(.*\S)\s*\((party|foes|neutral)\)", text)
        name, side = (sided[1], sided[2].casefold()) if sided else (text, "foes")
        return self._game.recruit(name[:1].upper() + name[1:], 0, cast(Side, side))


def abilities_by_name(library: Callable[[], Library], game: Game) -> LookUp:
    """For readers of stat blocks. It finds an ability, and then the options that come with it."""

    @cache
    def kept() -> dict[str, Sequence[Ability | Option]]:
        with suppress(Refusal):
            found = library().abilities_with_options(game)
            return {as_typed(ability.name): (ability, *options) for ability, options in found}
        return {}

    return lambda name: kept().get(as_typed(name.strip()), ())


@contextmanager
def temporary_copy(path: Path) -> Iterator[Callable[[], Library]]:
    """For a reader that must leave the library as it is: opening one creates, stocks and upgrades it."""
    with ExitStack() as stack:

        @cache
        def library() -> Library:
            try:
                folder = Path(stack.enter_context(TemporaryDirectory()))
                for name in (path.name, f"{path.name}-wal"):
                    with suppress(FileNotFoundError, NotADirectoryError):
                        shutil.copyfile(path.with_name(name), folder / name)
            except OSError as error:
                raise Refusal(f"Cannot open the library: {disk.why(error)}.") from None
            return stack.enter_context(closing(Library(folder / path.name)))

        yield library
