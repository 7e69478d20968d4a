"""Writes the parts of the manual that come from the code. A test fails when they are out of date."""

import json
from pathlib import Path

from tracker.games.catalogue import GAMES
from tracker.resources import MANUAL
from tracker.storage import setups
from tracker.storage.encounter_file import schema
from tracker.ui.commands import MENUS

_KEYS_HEADING = "## Every command\n"


def generated() -> dict[Path, str]:
    schemas = {game.id: schema(game) for game in GAMES.values()}
    schemas |= {f"{game.id}-setup": setups.schema(game) for game in GAMES.values() if game.scores_field}
    files = {
        MANUAL / "schema" / f"{name}.schema.json": json.dumps(each, indent=1, ensure_ascii=False) + "\n"
        for name, each in schemas.items()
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
