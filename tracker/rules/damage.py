"""Damage from its parts to what is suffered. The parts are data, so the odds can add up their chances."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from tracker.dice.notation import NO_DICE, Dice
from tracker.rules.ability import is_called
from tracker.rules.attack import Bout, Part, Verdict
from tracker.rules.effective import Active, Effective
from tracker.rules.game import Game
from tracker.rules.modifier import Subject
from tracker.rules.referee import Referee
from tracker.rules.vocabulary import Damage, Step
from tracker.schema.fields import MAX_NUMBER
from tracker.words import same_word, word_key

Scale = Callable[[str, int, Referee], int]
_SCALINGS: tuple[tuple[Subject, int, str], ...] = (
    ("half_damage", 50, "{} is resistant to {} ({}): {}."),
    ("double_damage", 200, "{} is vulnerable to {} ({}): {}."),
)
"""Each counts once, however many give it."""


class DamageRoll(Struct, frozen=True, gc=False):
    """All that one blow will roll, and what is then done to it."""

    dealer: Effective
    target: Effective
    parts: Sequence[Part]
    scale: Scale | None = None
    names: Sequence[str] = ()
    """Of the ability, for modifiers that hold only with it."""
    armor_ignored: int = 0
    harmless: bool = False
    """It is an amount for an ally, which meets no protection."""
    percentages: Sequence[Active] = ()


def share_of(game: Game, amount: int, percent: int) -> int:
    return -(-amount * percent // 100) if game.rounds_up else amount * percent // 100


def joins_the_blow(step: Step) -> bool:
    """Whether a step of an attack's outcome is a part of the attack's own damage."""
    return (
        isinstance(step, Damage) and step.to == "target" and not (step.share or step.everywhere or step.half)
    )


def part_for(game: Game, step: Damage, number: int, dice: Dice, own_kind: str = "") -> Part:
    """`number` counts from 0 for a blow's first part. Without a type, it has `own_kind`."""
    kind = step.type or own_kind
    return Part(
        f"extra_{number}" if number else "damage",
        f"Extra {step.type or 'damage'}" if number else "Damage",
        kind,
        dice,
        remark=f" {kind}" if kind and not number else "",
        scaled=step.half,
        armored=not step.past_armor and game.armor_stops(kind),
        least=0,
    )


def of_attack(game: Game, bout: Bout, verdict: Verdict, referee: Referee) -> DamageRoll | None:
    attack, attacker, friendly = bout.attack, bout.attacker, bout.attack.is_friendly
    names, parts, ignored = bout.names, [], attack.pierces
    of_the_critical: list[str] = []
    if verdict.blow is not None:
        more = attacker.total("weapon_dice", referee, "Weapon dice: {}.", names)
        parts = attack.parts(bout, verdict.blow, more)
    steps = attack.steps_after(verdict) + (bout.if_it_lands if verdict.landed else ())
    if steps and not friendly:
        own_kind = parts[0].kind if parts else attack.damage_type
        extras = [step for step in steps if isinstance(step, Damage) and joins_the_blow(step)]
        # Seeds and typed sums depend on this order: a bonus die or an unscaled part comes after them.
        last = sum(part.in_total or not part.scaled for part in parts[1:])
        for number, step in enumerate(extras, start=bool(parts)):
            dice = step.dice or NO_DICE
            if not parts and dice.terms and attack.takes_more_dice:
                dice = dice.with_more(attacker.total("weapon_dice", referee, "Its dice have {}.", names))
            part = part_for(game, step, number, dice, own_kind)
            scaled = verdict.landed and (not step.type or attack.scales(step.type))
            armored = part.armored and (bool(step.type) or not parts or parts[0].armored)
            parts.insert(len(parts) - last, replace(part, scaled=scaled, armored=armored))
            ignored = max(ignored, step.armor_ignored)
            of_the_critical += [part.name] * any(step is each for each in attack.on_critical)
    if not parts:
        return None
    scale = None if verdict.blow is None else partial(attack.scale, verdict.blow)
    roll = DamageRoll(attacker, bout.defender, parts, scale, names, ignored, friendly)
    if attacker.modifiers:
        roll = boosted(game, roll, referee, attack.scales)
    if verdict.critical and attack.doubles_dice:
        referee.note("A critical rolls its dice twice.")
        parts = [
            each if each.name in of_the_critical else replace(each, dice=each.dice.doubled())
            for each in roll.parts
        ]
        roll = replace(roll, parts=parts)
    return exposed(roll, referee)


def exposed(roll: DamageRoll, referee: Referee) -> DamageRoll:
    """With what its target's modifiers add: once a blow, to the first part that fits."""
    if roll.harmless or not roll.target.modifiers:
        return roll
    parts = list(roll.parts)
    for each in _fitting(roll.target.on("damage_taken"), roll.names):
        for place, part in enumerate(parts):
            if not each.modifier.name or same_word(each.modifier.name, part.kind):
                roll.target.use(each, referee)
                referee.note("{} takes {}.", roll.target.combatant, each)
                parts[place] = replace(part, bonus=part.bonus + each.amount)
                break
    return replace(roll, parts=parts)


def boosted(
    game: Game, roll: DamageRoll, referee: Referee, scales: Callable[[str], bool] | None = None
) -> DamageRoll:
    """With what the dealer's modifiers add. A number joins the first part, so a typed total includes it."""
    subject: Subject = "healing" if roll.harmless else "damage"
    (first, *others), dealer = roll.parts, roll.dealer
    if not roll.harmless and (change := dealer.first_with("damage_type", roll.names)):
        dealer.use(change, referee)
        referee.note("Its damage is {} ({}).", change.modifier.name, change.effect.name)
        kind, was = change.modifier.name, first.kind
        first, *others = (replace(each, kind=kind) if each.kind == was else each for each in roll.parts)
    for number, each in enumerate(_fitting(dealer.on(subject), roll.names), start=1):
        kind, name = each.modifier.name, each.effect.name
        own = not kind or same_word(kind, first.kind)
        dealer.use(each, referee)
        dice = each.modifier.dice or NO_DICE
        if own and each.amount:
            referee.note("{} {} ({}).", f"{each.amount:+}", subject, name)
            first = replace(first, bonus=first.bonus + each.amount)
        if own and dice:
            others.append(
                replace(
                    first,
                    name=f"bonus_{number}",
                    label=name,
                    dice=dice,
                    bonus=0,
                    remark="",
                    in_total=True,
                    least=None,
                )
            )
        elif not own:
            scaled = scales(kind) if scales else first.scaled
            others.append(
                Part(
                    f"bonus_{number}",
                    name,
                    kind,
                    dice,
                    each.amount,
                    f" {kind}",
                    scaled,
                    game.armor_stops(kind),
                )
            )
    ignored = roll.armor_ignored + dealer.total("armor_ignored", referee, "Armour ignored: {}.", roll.names)
    shares = [] if roll.harmless else _fitting(dealer.on("damage_percent"), roll.names)
    for each in shares:
        dealer.use(each, referee)
    return replace(roll, parts=(first, *others), armor_ignored=ignored, percentages=shares)


def _fitting(modifiers: Iterable[Active], names: Sequence[str]) -> list[Active]:
    return [each for each in modifiers if is_called(each.modifier.using, names)]


def by_kind(parts: Iterable[Part]) -> list[list[Part]]:
    """Damage of one type is added up before protection meets it. What goes past armour is kept apart."""
    kinds: dict[tuple[str, bool], list[Part]] = {}
    for part in parts:
        kinds.setdefault((part.kind.strip().casefold(), part.armored), []).append(part)
    return list(kinds.values())


def counted_as(part: Part, total: int) -> int:
    return total if part.least is None else max(part.least, total)


def rolled(game: Game, roll: DamageRoll, referee: Referee) -> tuple[int, int]:
    """What is left for armour to meet, and what goes past it."""
    totals: dict[str, int] = {}
    finished = False
    for part in roll.parts:
        if not (finished and part.in_total):
            result = referee.roll_for_all(part.name, part.label, part.dice, roll.dealer.combatant, part.bonus)
            finished = finished or (result.finished and not totals)
            totals[part.name] = counted_as(part, result.total)
            if part.dice.terms or len(roll.parts) > 1 or roll.scale:
                referee.note("{}: {}{}.", part.label, result, part.remark)
    armored = past = 0
    for parts in by_kind(roll.parts) if len(roll.parts) > 1 else (roll.parts,):
        scaled = plain = 0
        for part in parts:
            if part.scaled:
                scaled += totals.get(part.name, 0)
            else:
                plain += totals.get(part.name, 0)
        amount = of_one_kind(game, roll, parts, scaled, plain, referee)
        armored, past = (armored + amount, past) if parts[0].armored else (armored, past + amount)
    return armored, past


def of_one_kind(
    game: Game, roll: DamageRoll, parts: Sequence[Part], scaled: int, plain: int, referee: Referee
) -> int:
    """From the sums of one type's scaled and other parts, to what its protection leaves."""
    kind, unscaled = parts[0].kind, scaled
    if roll.scale and (parts[0].scaled or any(part.scaled for part in parts)):
        scaled = roll.scale(kind, scaled, referee)
    amount = max(0, scaled + plain)
    if len(parts) > 1 and (plain or scaled == unscaled):
        referee.note("That makes {}.", amount)
    for each in roll.percentages:
        amount = min(share_of(game, amount, max(0, each.amount)), MAX_NUMBER)
        referee.note("{}% is {} ({}).", each.amount, amount, each.effect.name)
    return (
        amount
        if roll.harmless or not amount
        else protected(game, roll.target, kind, amount, referee, roll.names)
    )


def protected(
    game: Game, target: Effective, kind: str, amount: int, referee: Referee, names: Sequence[str] = ()
) -> int:
    amount = game.protect(target, kind, amount, referee)
    if not target.modifiers:
        return max(0, amount)
    for each in _covering(target.on("immunity", "resistance"), kind, names):
        if amount > 0:
            target.use(each, referee)
            if each.modifier.on == "immunity":
                referee.note("{} is immune to {} ({}): 0.", target.combatant, kind or "it", each.effect.name)
                return 0
            amount -= each.amount
            referee.note("Resist {} ({}) leaves {}.", each.amount, each.effect.name, max(0, amount))
    for subject, percent, template in _SCALINGS:
        for each in _covering(target.on(subject), kind, names)[:1] if amount > 0 else ():
            target.use(each, referee)
            amount = min(share_of(game, amount, percent), MAX_NUMBER)
            referee.note(template, target.combatant, kind or "it", each.effect.name, amount)
    return max(0, amount)


def _covering(modifiers: Iterable[Active], kind: str, names: Sequence[str]) -> list[Active]:
    return [
        each
        for each in modifiers
        if word_key(each.modifier.name) in ("", "all", word_key(kind))
        and is_called(each.modifier.using, names)
    ]


def past_armor(
    game: Game, target: Effective, amount: int, location: str, referee: Referee, ignored: int = 0
) -> int:
    if not amount or not (armor := game.armor(target, location, referee)):
        return amount
    ignored = max(0, min(ignored, armor))
    amount = max(0, amount - armor + ignored)
    if ignored:
        referee.note("Armour {}, of which {} is ignored, leaves {}.", armor, ignored, amount)
    else:
        referee.note("Armour {} leaves {}.", armor, amount)
    return amount


def suffered(game: Game, roll: DamageRoll, armored: int, past: int, location: str, referee: Referee) -> int:
    if roll.harmless:
        return armored + past
    return past + past_armor(game, roll.target, armored, location, referee, roll.armor_ignored)


def dealt(game: Game, roll: DamageRoll, location: str, referee: Referee) -> int:
    return suffered(game, roll, *rolled(game, roll, referee), location, referee)
