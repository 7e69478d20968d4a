"""Write starter entries from stat blocks: `write_starter.py GAME TEXT_FILE`.

Each paragraph of the text is a creature, in the form of docs/stat-blocks.md. In a paragraph whose name is
`Entries`, each ability, option, trait and effect is an entry by itself. A paragraph may also have the lines
`Tags: elite, undead` and `Hitpoint dice: 4d6`. An entry replaces its namesake in resources/starter/GAME.json,
whose tags and dice it keeps unless it has its own. The rest are added.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from tracker.dice.notation import NO_DICE, parse_dice
from tracker.errors import Refusal
from tracker.games.catalogue import GAMES, game_named
from tracker.notation.stat_text import read_combatants
from tracker.resources import RESOURCES
from tracker.rules.game import Game
from tracker.storage import json_file
from tracker.storage.library_entry import FORMAT, LibraryEntry, decode_entry, entry_for, read_file

_OUR_LINE = re.compile(r"^(Tags|Hitpoint dice): *(.*)\n?", re.MULTILINE)
_ALWAYS_WRITTEN = ("name", "points", "amount")  # Or a cost of 1 AP would read `{}`.


def entries_in(game: Game, paragraph: str) -> Iterator[LibraryEntry]:
    ours = dict(_OUR_LINE.findall(paragraph))
    tags = tuple(tag for each in ours.get("Tags", "").split(",") if (tag := each.strip()))
    dice = parse_dice(ours["Hitpoint dice"]) if "Hitpoint dice" in ours else NO_DICE
    text = _OUR_LINE.sub("", paragraph).strip()
    if text.startswith("Entries\n"):
        text += "\nHitpoints 1"  # It is read as a creature, which must have some.
    for block in read_combatants(game, text):
        if block.name == "Entries":
            for feature in (*block.abilities, *block.options, *block.traits, *block.effects):
                yield replace(entry_for(game, feature), tags=tags)
        else:
            yield LibraryEntry(system=game.id, kind="creature", tags=tags, hit_dice=dice, combatant=block)


def without_defaults(entry: LibraryEntry) -> Any:
    """As plain data, less every field that it reads the same without."""
    plain = json.loads(json_file.encode(entry))
    meant = decode_entry(json_file.encode(plain), GAMES)

    def reads_the_same() -> bool:
        try:
            return decode_entry(json_file.encode(plain), GAMES) == meant
        except Refusal:
            return False

    def prune(part: Any) -> None:
        if isinstance(part, list):
            for each in part:
                prune(each)
        elif isinstance(part, dict):
            for field in list(part):
                value = part.pop(field)
                if field in _ALWAYS_WRITTEN or not reads_the_same():
                    part[field] = value
                    prune(value)

    prune(plain)
    return plain


def write(game: Game, text: str, path: Path) -> None:
    present = read_file(path, GAMES).entries if path.exists() else []
    entries = {(each.kind, each.name.casefold()): each for each in present}
    for paragraph in filter(None, re.split(r"\n\s*\n", text.strip())):
        try:
            found = list(entries_in(game, paragraph))
        except Refusal as refusal:
            raise Refusal(f"{paragraph.splitlines()[0]}: {refusal}") from None
        for entry in found:
            old = entries.get(key := (entry.kind, entry.name.casefold()), entry)
            tags = tuple(dict.fromkeys(("starter", *(entry.tags or old.tags))))
            entries[key] = replace(entry, tags=tags, hit_dice=entry.hit_dice or old.hit_dice)
    about = f"Starter content of our own invention. It is not official {game.name} material."
    head = json.dumps(json_file.header(FORMAT) | {"about": about}, indent=2).removesuffix("\n}")
    lines = (f"    {json.dumps(without_defaults(each), ensure_ascii=False)}" for each in entries.values())
    path.write_text(head + ',\n  "entries": [\n' + ",\n".join(lines) + "\n  ]\n}\n", "utf-8", newline="\n")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        chosen = game_named(sys.argv[1], GAMES)
        write(chosen, Path(sys.argv[2]).read_text("utf-8"), RESOURCES / "starter" / f"{chosen.id}.json")
    except (Refusal, OSError) as error:
        sys.exit(str(error))
