"""Writes the parts of the manual that come from the code. A test fails when they are out of date."""

import json
from pathlib import Path

from tracker.games.catalogue import GAMES
from tracker.resources import MANUAL
from tracker.storage.encounter_file import schema
from tracker.ui.commands import MENUS

_KEYS_HEADING = "## Every command\n"


def generated() -> dict[Path, str]:
    files = {
        MANUAL / "schema" / f"{game.id}.schema.json": json.dumps(schema(game), indent=1, ensure_ascii=False)
        + "\n"
        for game in GAMES.values()
    }
    rows = [
        f"| {menu.replace('&', '')} | {command.name} | {command.key and f'`{command.key}`'} |\n"
        for menu, commands in MENUS.items()
        for command in filter(None, commands)
    ]
    prose = (MANUAL / "keys.md").read_text("utf-8").partition(_KEYS_HEADING)[0]
    return files | {
        MANUAL
        / "keys.md": f"{prose}{_KEYS_HEADING}\n| menu | command | key |\n|---|---|---|\n{''.join(rows)}"
    }


if __name__ == "__main__":
    for path, text in generated().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8", newline="\n")
