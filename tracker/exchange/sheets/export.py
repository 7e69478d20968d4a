"""The roster as a CSV file that imports back."""

import csv
import io

from tracker.exchange.sheets import columns
from tracker.exchange.sheets.columns import Target
from tracker.exchange.sheets.values import as_text
from tracker.model.encounter import Encounter
from tracker.rules.attack import Attack
from tracker.rules.combatant import Combatant
from tracker.rules.vocabulary import Heal
from tracker.schema.field_text import write_field

LEFT_OUT = (
    "It leaves out every ability but the first attack, steps, traits, effects, options, points of its own, "
    "hit locations (their sums are kept), other parrying weapons, the turn and the log."
)


def roster_csv(encounter: Encounter) -> bytes:
    wanted = [
        target
        for key, target in columns.targets(encounter.game).items()
        if key not in ("count", "tags") and len(target.fields) == 1 and not target.entry
    ]
    wanted.sort(key=lambda target: (target.owner in ("row", "attack"), target.key != "attack"))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([target.key.replace("_", " ") for target in wanted])
    writer.writerows(
        [_cell(combatant, target) for target in wanted]
        for combatant in encounter.listed()
        if not combatant.schedule
    )
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8.


def _cell(combatant: Combatant, target: Target) -> str:
    attack = next((each for each in combatant.abilities if isinstance(each, Attack)), None)
    if target.key == "kind":
        return attack.title.lower() if attack else ""
    if target.key == "heals":
        return (
            "yes"
            if attack
            and any(isinstance(step, Heal) and step.share for step in attack.on_hit)
            and attack.is_friendly
            else ""
        )
    if target.key == "uses":
        return as_text(attack.costs[0].points) if attack and attack.costs else ""
    if target.key in ("hp", "max_hp") and not combatant.max_hp:
        return ""
    if target.key == "hp":
        return str(max(0, combatant.hp))
    owner = {"combatant": combatant, "stats": combatant.stats, "attack": attack}[target.owner]
    value = getattr(owner, target.fields[0].name, None)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value) if isinstance(value, int) else as_text(write_field(value))
