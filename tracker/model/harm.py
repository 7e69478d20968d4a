"""Damage and healing."""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from tracker.dice.notation import Dice
from tracker.errors import Refusal
from tracker.model.fight import Fight
from tracker.rules import hitpoints
from tracker.rules.combatant import Combatant
from tracker.rules.locations import find_location
from tracker.schema.fields import MAX_NUMBER
from tracker.words import Later

Share = Literal["full", "half", "none"]
THE_GM: Combatant = Combatant(name="The GM", side="neutral", hp=1, max_hp=1, stats=None, state=None)
"""Makes the rolls that are nobody's own."""


def wound(fight: Fight, who: int, amount: int, location: str, headline: str, *values: object) -> None:
    """Take off damage that has been reduced already, log it under `headline`, and apply what follows."""
    before = fight[who]
    after = hitpoints.damaged(before, amount, location)
    fight.referee.file_as(target=who, damage=amount)
    fight.referee.announce(headline + ": {}", *values, Later(hitpoints.change, before, after, location))
    felt = amount - (before.temp_hp - after.temp_hp)
    if felt and not before.dead:
        after = fight.game.after_damage(before, after, felt, fight.referee)
    fight.put(after)


def mend(fight: Fight, who: int, amount: int, location: str, headline: str, *values: object) -> None:
    before = fight[who]
    if before.dead:
        fight.referee.announce("|{} is dead, so healing does nothing. Untick Dead to bring it back", before)
        return
    after = hitpoints.healed(before, amount, location)
    fight.referee.file_as(target=who, healing=after.hp - before.hp)
    fight.referee.announce(headline + ": {}", *values, Later(hitpoints.change, before, after, location))
    fight.put(fight.game.after_healing(after) if after.hp > before.hp else after)


def _shares(fight: Fight, targets: Mapping[int, Share], dice: Dice, title: str) -> dict[int, int]:
    if all(share == "none" for share in targets.values()):
        raise Refusal("Select a combatant first.")
    if dice.maximum < 0:
        raise Refusal(f"{title} cannot be negative.")
    roll = fight.referee.roll("amount", title, dice, THE_GM)
    if dice.terms:
        fight.referee.note("{}: {}.", title, roll)
    whole = max(0, roll.total)
    return {
        who: whole if share == "full" else whole // 2 for who, share in targets.items() if share != "none"
    }


def _chosen_place(fight: Fight, targets: Mapping[int, Share], who: int, location: str) -> str:
    """Among several targets, a body without the chosen place is treated as if none had been chosen."""
    return "" if len(targets) > 1 and not find_location(fight[who].locations, location) else location


def damage(
    fight: Fight, targets: Mapping[int, Share], dice: Dice, kind: str = "", location: str = ""
) -> None:
    """Plain damage. Without a type it goes past any armour."""
    for who, amount in _shares(fight, targets, dice, "Damage").items():
        target = fight[who]
        if targets[who] == "half":
            fight.referee.note("Half is {}.", amount)
        place = hitpoints.place_struck(
            target, _chosen_place(fight, targets, who, location), THE_GM, fight.referee
        )
        if kind:
            amount = fight.game.protect(target, kind, amount, place, fight.referee)
        wound(fight, who, amount, place, "{} takes {} {}|", target, amount, f"{kind} damage".strip())


def heal(fight: Fight, targets: Mapping[int, Share], dice: Dice, location: str = "") -> None:
    for who, amount in _shares(fight, targets, dice, "Healing").items():
        place = hitpoints.place_healed(fight[who], _chosen_place(fight, targets, who, location))
        mend(fight, who, amount, place, "{} is healed for {}|", fight[who], amount)


def grant_temporary(fight: Fight, targets: Mapping[int, Share], dice: Dice) -> None:
    for who, amount in _shares(fight, targets, dice, "Temporary hitpoints").items():
        target = fight[who]
        if amount > target.temp_hp:
            fight.put(replace(target, temp_hp=min(amount, MAX_NUMBER)))
            fight.referee.announce("{} gains temporary hitpoints|: {}", target, amount)
        else:
            fight.referee.announce(
                "|{} keeps its {} temporary hitpoints; they do not add up", target, target.temp_hp
            )
