"""`show`."""

import json
from argparse import Namespace
from typing import Any

from tracker.model import groups, turns
from tracker.model.encounter import Encounter
from tracker.notation.abbreviations import without_count
from tracker.rules import hitpoints, points
from tracker.rules.combatant import Combatant
from tracker.rules.schedule import Schedule
from tracker.rules.vocabulary import Moment
from tracker.storage import encounter_file


def one_line(text: object) -> str:
    """Users' text must not break a line or steer the terminal."""
    return "".join(" " if letter < " " or "\x7f" <= letter <= "\x9f" else letter for letter in str(text))


def _described(encounter: Encounter, combatant: Combatant) -> dict[str, Any]:
    game, fields = encounter.game, ("name", "side", "hp", "max_hp", "temp_hp", "initiative")
    left: dict[str, int] = {}
    for pool in points.shown(game, combatant):
        left.setdefault(without_count(pool.short), pool.left)
    return {name: getattr(combatant, name) for name in fields} | {
        "down": game.is_down(combatant),
        "dead": combatant.dead,
        "effects": [effect.name for effect in combatant.effects],
        "points": left,
        "abilities": [without_count(ability.name) for ability in combatant.abilities],
        "due": _due(encounter, combatant),
    }


def _event(row: Combatant, schedule: Schedule) -> dict[str, Any]:
    when = {"initiative": row.initiative, "first_round": schedule.first, "every": schedule.every}
    return {"name": row.name, "text": schedule.text, **when}


def _due(encounter: Encounter, combatant: Combatant) -> Moment | None:
    """The one acting is due now, unless it has begun to cast, which fixes its next turn."""
    if combatant.dead:
        return None
    acting = groups.is_acting(encounter, combatant)
    casting = any(each.who == combatant.id for each in encounter.castings)
    return (
        turns.next_due(encounter, combatant) if acting and casting and combatant.attacked else combatant.due
    )


def show_command(arguments: Namespace) -> int:
    encounter = encounter_file.load(arguments.file)
    game, active = encounter.game, encounter.find(encounter.active)
    if arguments.text:
        from tracker.notation.stat_text import write_combatants

        print(write_combatants(game, encounter.listed()), end="")
        return 0
    if arguments.json:
        document = {
            "system": game.id,
            "title": encounter.title,
            "round": encounter.round,
            "active": active.name if active else None,
            "combatants": [_described(encounter, each) for each in encounter.listed() if not each.schedule],
            "events": [_event(each, each.schedule) for each in encounter.listed() if each.schedule],
            "log": encounter.log.in_full(),
        }
        print(json.dumps(document, ensure_ascii=False, indent=2))
        return 0
    print(one_line(f"{encounter.title} · {game.name} · {encounter.clock()}"), end="\n\n")
    width = max((len(each.name) for each in encounter.combatants), default=0)
    figures = max([9, *(len(hitpoints.in_figures(each)) for each in encounter.combatants)])
    for each in encounter.listed():
        state = ", ".join(
            map(str, (*game.status(each), *sorted(each.effects, key=lambda effect: bool(effect.persistent))))
        )
        number = "-" if each.initiative is None else each.initiative
        head = f"{'▶' if each is active else ' '} {number:>3}  {each.name:{width}}"
        side = "event" if each.schedule else each.side
        line = f"{head}  {side:7} {hitpoints.in_figures(each):>{figures}}  {state}"
        print(one_line(line).rstrip())
    if encounter.log:
        print("", *map(one_line, encounter.log.in_full()), sep="\n")
    return 0
