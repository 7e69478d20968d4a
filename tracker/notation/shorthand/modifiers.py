"""What an effect changes, as it is typed: `armour+3`, `max hp-10`, `melee damage+1d6`."""

import re
from collections.abc import Sequence
from typing import Any

from tracker.dice.notation import Dice, parse_dice, plain_minus
from tracker.errors import Refusal, quoted
from tracker.model.encounter import Encounter
from tracker.notation.abbreviations import in_full
from tracker.notation.shorthand.amounts import other_damage_types
from tracker.rules import points
from tracker.rules.combatant import Combatant
from tracker.rules.effective import stat_places
from tracker.rules.game import Game
from tracker.rules.modifier import Subject
from tracker.schema.fields import Field, labelled_fields
from tracker.words import as_typed, listed

_CHANGE = re.compile(r"((?:[^\W\d]|%)[\w%'’.]*(?:-[^\W\d]{2}\w*)*)([+-][dD]?[0-9%].*)")
"""The last word of what is changed, and by how much."""
LONGEST_SUBJECT = 5

_SUBJECTS: dict[str, Subject] = {
    **dict.fromkeys(("damage", "dmg"), "damage"),
    **dict.fromkeys(("hp", "hitpoints", "hit points", "maxhp", "maximum"), "max_hp"),
    **{f"{most} {hp}": "max_hp" for most in ("max", "maximum") for hp in ("hp", "hitpoints", "hit points")},
    **dict.fromkeys(("attack", "attacks", "to hit"), "attacks"),
    **dict.fromkeys(("defence", "defences", "defense", "defenses"), "defenses"),
    **dict.fromkeys(("check", "checks"), "checks"),
    **dict.fromkeys(("save", "saves"), "saves"),
    **dict.fromkeys(("init", "initiative"), "initiative"),
    **dict.fromkeys(("resist", "reduction"), "resistance"),
    "rolls": "rolls",
    "healing": "healing",
    "weapon dice": "weapon_dice",
}


def subject_named(encounter: Encounter, targets: Sequence[Combatant], text: str) -> dict[str, Any] | None:
    """The fields of a modifier that say what it changes."""
    game, folded = encounter.game, " ".join(as_typed(text).replace("_", " ").split())
    if stat := next(filter(None, (_stat_named(game, each, text) for each in targets)), None):
        return {"on": "stat", "name": stat}
    if folded in _SUBJECTS:
        return {"on": _SUBJECTS[folded]}
    if weapon := _ability_word(game, targets, text, kinds=False):
        return {"on": "attacks", "using": weapon}
    types = [*game.damage_types, *other_damage_types(encounter)]
    first, _, last = folded.rpartition(" ")
    on = _SUBJECTS.get(last)
    if on in ("damage", "attacks") and (using := _ability_word(game, targets, first)):
        return {"on": on, "using": using}
    if on in ("damage", "resistance") and (kinds := in_full(first, types)):
        return {"on": on, "name": kinds[0]}
    if first == "resist" and (kinds := in_full(last, types)):
        return {"on": "resistance", "name": kinds[0]}
    return None


def _stat_fields(game: Game) -> tuple[Field, ...]:
    stats_type: Any = game.stats_type
    return labelled_fields(stats_type)


def _stat_named(game: Game, bearer: Combatant, text: str) -> str:
    """The name by which the rules find it, and the GM knows it."""
    places = stat_places(game, bearer.stats, text)
    if pool := points.find(game, bearer, places[0][0] if places else text):
        return pool.resource.name
    if len(places) != 1:
        return text if places else ""
    ((name, entry),) = places
    label = next(field.label for field in _stat_fields(game) if field.name == name)
    return entry or label.removesuffix(" %")


def _ability_word(game: Game, targets: Sequence[Combatant], text: str, *, kinds: bool = True) -> str:
    names = [ability.name for each in targets for ability in each.abilities]
    if kinds:
        names += [word.lower() for kind in game.attack_types for word in (kind.title, *kind.kind_words)]
    return next(iter(in_full(text, names)), "")


def split_change(word: str) -> tuple[str, str] | None:
    found = _CHANGE.fullmatch(plain_minus(word))
    return (found[1], found[2]) if found and found[1].casefold() != "vs" else None


def read_modifier(
    encounter: Encounter, targets: Sequence[Combatant], subject: str, amount: str
) -> dict[str, Any]:
    if (fields := subject_named(encounter, targets, subject)) is None:
        stats = [field.label for field in _stat_fields(encounter.game) if field.type is int]
        raise Refusal(
            f"{quoted(subject)} is nothing that an effect can change. "
            f"Use {listed(['damage', 'attacks', 'max hp', *stats], 'or')}."
        )
    if fields["on"] == "max_hp" and all(each.locations for each in targets):
        raise Refusal("A body with hit locations has no single maximum to change.")
    dice = parse_dice(amount if re.search("[dD]%$", amount) else amount.removesuffix("%"))
    rolled = {"dice": str(Dice(dice.terms))} if dice.terms else {}
    return fields | {"amount": dice.flat} | rolled
