"""The roster as a CSV file that imports back."""

import csv
import io

from tracker.exchange.sheets import columns
from tracker.exchange.sheets.columns import Target
from tracker.exchange.sheets.values import as_text
from tracker.model.encounter import Encounter
from tracker.rules.attack import Attack
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.vocabulary import Heal
from tracker.schema.field_text import write_field
from tracker.words import look_up, word_key

LEFT_OUT = (
    "It leaves out every ability but the first attack, steps, traits, effects, options, points of its own, "
    "hit locations (their sums are kept), other parrying weapons, the turn and the log."
)


def roster_csv(encounter: Encounter) -> bytes:
    game = encounter.game
    wanted = [
        target
        for key, target in columns.targets(game).items()
        if key not in ("count", "tags", "hit_dice", "body")
        and len(target.fields) == 1
        and (game.scores_field or not target.entry)
    ]
    wanted.sort(key=lambda target: (target.owner in ("row", "attack"), target.key != "attack"))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([_header(game, target) for target in wanted])
    writer.writerows(
        [_cell(game, combatant, target) for target in wanted]
        for combatant in encounter.listed()
        if not combatant.schedule
    )
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8.


def _header(game: Game, target: Target) -> str:
    """A stat that the GM has named may have the name of another column, such as Initiative."""
    if not target.entry:
        return target.key.replace("_", " ")
    return target.entry if columns.suggest(game, [target.entry]) == [target.key] else target.key


def _cell(game: Game, combatant: Combatant, target: Target) -> str:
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
    if isinstance(value, dict) and target.entry:
        value = look_up(value, target.entry)
    elif isinstance(value, dict):
        named = set(map(word_key, game.named_stats))
        value = {name: score for name, score in value.items() if word_key(name) not in named}
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value) if isinstance(value, int) else as_text(write_field(value))
