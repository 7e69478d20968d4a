"""How much of a real bestiary is understood: `measure_reading.py MONSTERS CREATURES [--list]`.

MONSTERS is 5e-database's 2014 file, and CREATURES Improved Initiative's ogl_creatures.json. Neither is in
this project. `--list` names each action that is left to the GM.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tracker.dice.notation import parse_dice
from tracker.games.catalogue import GAMES
from tracker.games.fifth.attack import Attack
from tracker.games.fifth.reading.entries import heading
from tracker.games.fifth.reading.monster_files import DatabaseMonsters, ImprovedInitiative
from tracker.rules.ability import Ability
from tracker.rules.combatant import Combatant
from tracker.rules.formats import Format, Found
from tracker.rules.reading import checked
from tracker.rules.vocabulary import Damage, Give, Remind, Save, Step, steps_within


def read(format_: Format, data: Any) -> Iterator[tuple[Combatant, Found]]:
    for item in format_.in_json(data):
        found = item.read(lambda _: ())
        assert isinstance(found.content, Combatant)
        yield checked(GAMES["5e"], found.content), found


def all_steps(steps: tuple[Step, ...]) -> Iterator[Step]:
    for step in steps:
        yield step
        yield from all_steps(tuple(steps_within(step)))


def made_of(creature: Combatant, action: dict[str, Any]) -> list[Ability]:
    """Its abilities, with those for each way of using it and for each of its breaths."""
    names = [heading(action["name"]).name, *re.findall(r"(?m)^(\w+ Breath)\. ", action["desc"])]
    return [
        each
        for each in creature.abilities
        if each.name.partition(" (")[0] in names and not each.between_turns
    ]


def verdict(creature: Combatant, found: Found, action: dict[str, Any]) -> tuple[str, list[str]]:
    abilities = made_of(creature, action)
    unread = [each for each in found.unread if each.partition(":")[0] in map(str, abilities)]
    steps = [step for each in abilities for step in all_steps(each.every_step)]
    if unread or not abilities:
        return "needs hand work", unread
    provisos = [step for step in steps if isinstance(step, Remind) and step.text.startswith("Only ")]
    if provisos or any(isinstance(step, Give) and step.effect.share for step in steps):
        return "runs, and states a limit that it does not check", []
    return "runs" if steps or isinstance(abilities[0], Attack) else "not mechanical", []


def stated(action: dict[str, Any]) -> Iterator[tuple[str, object]]:
    """The figures in its structured fields. Of a choice of damage, each is one."""
    if "attack_bonus" in action:
        yield "to hit", action["attack_bonus"]
    if "dc" in action:
        yield "DC", (action["dc"]["dc_type"]["name"], action["dc"]["dc_value"])
    if "damage_dice" in action:
        yield "damage", (parse_dice(action["damage_dice"]), action["damage_type"]["index"])
    choice = action.get("options", action).get("from", {})
    for part in (*action.get("damage", ()), *choice.get("options", ())):
        yield from stated(part)


def understood(abilities: list[Ability]) -> Iterator[tuple[str, object]]:
    for ability in abilities:
        if isinstance(ability, Attack):
            yield from [("to hit", ability.bonus), ("damage", (ability.damage, ability.damage_type))]
        for step in all_steps(ability.every_step):
            if isinstance(step, Save):
                yield "DC", (step.skill, step.target)
            elif isinstance(step, Damage):
                yield "damage", (step.dice, step.type)
            elif isinstance(step, Give) and step.effect.save_target:
                yield "DC", (step.effect.save[:3].upper().replace("ATH", "STR"), step.effect.save_target)


def main(monsters_path: str, creatures_path: str, *flags: str) -> None:
    monsters, creatures = (json.loads(Path(each).read_bytes()) for each in (monsters_path, creatures_path))
    verdicts: Counter[str] = Counter()
    right = 0
    for monster, (creature, found) in zip(monsters, read(DatabaseMonsters(), monsters), strict=True):
        right += (creature.stats.armor_class, creature.max_hp) == (
            monster["armor_class"][0]["value"],
            monster["hit_points"],
        )
        for action in monster.get("actions", ()):
            result, unread = verdict(creature, found, action)
            verdicts[result] += 1
            if flags and result in ("needs hand work", "not mechanical"):
                print(f"{creature}, {action['name']}: {result}. {' '.join(unread) or action['desc']}")
    print(
        f"{right} of {len(monsters)} have the right Armour Class and hitpoints. Of {verdicts.total()} "
        f"actions:"
    )
    for result, count in verdicts.most_common():
        print(f"  {count:4} {count / verdicts.total():6.1%} {result}")

    by_name = {creature.name: creature for creature, _ in read(ImprovedInitiative(), creatures)}
    compared, agreed = Counter[str](), Counter[str]()
    for monster in (each for each in monsters if each["name"] in by_name):
        for action in monster.get("actions", ()):
            ours = list(understood(made_of(by_name[monster["name"]], action)))
            for kind, figure in stated(action):
                compared[kind] += 1
                agreed[kind] += (kind, figure) in ours
                if (kind, figure) not in ours:
                    print(
                        f"{monster['name']}, {action['name']}: {kind} {figure}, read "
                        f"{[each for what, each in ours if what == kind]}"
                    )
    shared = sum(each["name"] in by_name for each in monsters)
    print(
        f"In the {shared} that both files have, {agreed.total()} of {compared.total()} figures agree "
        f"({agreed.total() / compared.total():.1%}):"
    )
    for kind, count in compared.items():
        print(f"  {kind}: {agreed[kind]} of {count}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
