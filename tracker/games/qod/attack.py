"""Quest of Destiny's attack: a d20 against two armour classes or one defence score."""

from collections import Counter

from tracker.dice.notation import D20, D100
from tracker.games.qod.stats import PHYSICAL, Choices, Magic, Options, Stats, Weapon
from tracker.rules import attack
from tracker.rules.attack import Damage, Outcome, Verdict
from tracker.rules.combatant import Combatant
from tracker.rules.modifiers import Modifiers
from tracker.rules.referee import Referee
from tracker.words import look_up

Bout = attack.Bout[Stats, Weapon | Magic, Choices, Options]
Blow = tuple[Outcome, bool]
"""The outcome, and whether it is a Critical Strike."""

_GRANT_ADVANTAGE = ("Dazed", "Paralyzed")
_IN_WORDS = {"hit": "a hit", "glance": "a glance", "miss": "a miss"}


def contest(bout: Bout, referee: Referee) -> Verdict:
    power = bout.attack
    if power.is_healing:
        return Verdict("hit", ("hit", False))
    modifiers = _modifiers(bout)
    modifiers.explain(bout.attacker, referee)
    bonus = power.bonus + edged_total(modifiers)
    if isinstance(power, Weapon) and not power.defense:
        outcome = _against_armour(bout, power, bonus, modifiers.advantages > modifiers.disadvantages, referee)
    else:
        outcome = _against_defence(bout, bonus, referee)
    critical = outcome != "miss" and isinstance(power, Weapon) and _strikes_critically(bout, power, referee)
    return Verdict(outcome, blow(power, outcome, critical), critical)


def blow(power: Weapon | Magic, outcome: Outcome, critical: bool) -> Blow | None:
    if outcome == "miss" and not (isinstance(power, Magic) and power.miss_percent):
        return None
    return outcome, critical


def edged_total(modifiers: Modifiers) -> int:
    return modifiers.total + 2 * (modifiers.advantages - modifiers.disadvantages)


def _modifiers(bout: Bout) -> Modifiers:
    modifiers = Modifiers(bout.attacker, bout.choices.modifier, bout.defender)
    modifiers.tilt("advantage", "declared", bout.choices.advantage)
    modifiers.tilt("disadvantage", "declared", bout.choices.disadvantage)
    if bout.defender.conditions:
        for name in _GRANT_ADVANTAGE:
            if bout.defender.has(name):
                modifiers.tilt("advantage", f"target {name}")
    if bout.attacker.side == bout.options.tide_side:
        modifiers.add(bout.options.tide, "Tide of Battle")
    return modifiers


def _defence_bonus(bout: Bout, referee: Referee) -> int:
    bonus = bout.choices.defense_modifier
    if bonus:
        referee.note("{}'s defence has {:+} (modifier).", bout.defender, bonus)
    if bout.options.tide and bout.defender.side == bout.options.tide_side:
        referee.note("{}'s defence has {:+} (Tide of Battle).", bout.defender, bout.options.tide)
        bonus += bout.options.tide
    return bonus


def _against_armour(bout: Bout, weapon: Weapon, bonus: int, favoured: bool, referee: Referee) -> Outcome:
    raised = _defence_bonus(bout, referee)
    glance_ac, hit_ac = bout.defender.stats.glance_ac + raised, bout.defender.stats.hit_ac + raised
    hit_ac = max(hit_ac, glance_ac)

    def grade(total: int) -> Outcome:
        if total < glance_ac:
            return "miss"
        return "hit" if total >= hit_ac or total + weapon.arn >= hit_ac or favoured else "glance"

    roll = referee.check("attack", "Attack", D20, bout.attacker, grade, bonus)
    outcome = grade(roll.total)
    lifted = outcome == "hit" and roll.total < hit_ac
    referee.note(
        "{} against AC {}/{}: {}.", roll, glance_ac, hit_ac, _IN_WORDS["glance" if lifted else outcome]
    )
    if lifted and roll.total + weapon.arn >= hit_ac:
        referee.note("ArN {} makes {}: a full hit.", weapon.arn, roll.total + weapon.arn)
    elif lifted:
        referee.note("Advantage makes it a full hit.")
    return outcome


def _against_defence(bout: Bout, bonus: int, referee: Referee) -> Outcome:
    name = bout.attack.defense
    score = look_up(bout.defender.stats.defenses, name)
    if score is None:
        referee.note("{} has no {} score, so it counts as 0.", bout.defender, name)
    needed = (score or 0) + _defence_bonus(bout, referee)
    roll = referee.check("attack", "Attack", D20, bout.attacker, needed.__le__, bonus)
    outcome: Outcome = "hit" if roll.total >= needed else "miss"
    referee.note("{} against {} {}: {}.", roll, name, needed, _IN_WORDS[outcome])
    return outcome


def _strikes_critically(bout: Bout, weapon: Weapon, referee: Referee) -> bool:
    if weapon.crit_chance <= 0:
        return False
    roll = referee.check("critical", "Critical Strike", D100, bout.attacker, weapon.crit_chance.__ge__)
    critical = roll.total <= weapon.crit_chance
    result = "a Critical Strike" if critical else "not critical"
    referee.note("{} against Critical Chance {}: {}.", roll, weapon.crit_chance, result)
    return critical


def damage(bout: Bout, blow: Blow, referee: Referee) -> Damage:
    power = bout.attack
    if isinstance(power, Weapon):
        return _weapon_damage(bout, power, blow, referee)
    title = "Healing" if power.heals else "Damage"
    roll = referee.roll(
        "damage", title, power.damage, bout.attacker, power.damage_bonus * power.bonus_multiple
    )
    referee.note("{} {}.", roll, "healing" if power.heals else power.damage_type or "damage")
    amount = max(0, roll.total)
    if blow[0] == "miss":
        amount = amount * power.miss_percent // 100
        referee.note("A miss deals {}%: {}.", power.miss_percent, amount)
    return ((power.damage_type, amount),)


def _weapon_damage(bout: Bout, weapon: Weapon, blow: Blow, referee: Referee) -> Damage:
    glance, critical = blow[0] == "glance", blow[1]
    dice = weapon.weapon_die.times(weapon.weapon_dice)
    roll = referee.roll("damage", "Damage", dice, bout.attacker, weapon.damage_bonus)
    referee.note("{} {}.", roll, weapon.damage_type or "damage")
    critical_first = bout.options.critical_on_glance == "halved"
    amount = _with_critical(bout, weapon, roll.total, referee) if critical and critical_first else roll.total
    amount, others = _with_extras(bout, weapon, amount, glance, referee) if weapon.extra else (amount, ())
    if glance:
        amount = max(0, amount) // 2
        referee.note("A glance halves the weapon's damage to {}.", amount)
    if critical and not critical_first:
        amount = _with_critical(bout, weapon, amount, referee)
    return ((weapon.damage_type, max(0, amount)), *others)


def _with_extras(
    bout: Bout, weapon: Weapon, amount: int, glance: bool, referee: Referee
) -> tuple[int, Damage]:
    """The weapon's damage with what is halved along with it, and then the damage of other types."""
    own, others = weapon.damage_type.strip().casefold(), Counter[str]()
    for index, extra in enumerate(weapon.extra, start=1):
        kind = extra.type.strip().casefold()
        roll = referee.roll(f"extra_{index}", f"Extra {kind}", extra.damage, bout.attacker)
        referee.note("Extra {}: {}.", kind, roll)
        others[kind] += max(0, roll.total)
    if own in PHYSICAL:
        amount += others.pop(own, 0)
    for kind in others:
        if glance and kind in PHYSICAL:
            others[kind] //= 2
            referee.note("A glance halves the extra {} to {}.", kind, others[kind])
    return amount, tuple(others.items())


def _with_critical(bout: Bout, weapon: Weapon, amount: int, referee: Referee) -> int:
    roll = referee.roll("crit_damage", "Critical Damage", weapon.crit_damage, bout.attacker)
    referee.note("Critical Damage {} makes {}.", roll, amount + roll.total)
    return amount + roll.total


def protect(target: Combatant[Stats], kind: str, amount: int, referee: Referee) -> int:
    stats = target.stats
    if not (stats.immune or stats.resistance or stats.reduction):
        return amount
    covering = (kind.strip().casefold(), "all")
    if any(name.strip().casefold() in covering for name in stats.immune):
        referee.note("{} is immune to {}: 0.", target, kind or "it")
        return 0
    if percent := _largest(stats.resistance, covering):
        amount = max(0, amount * (100 - percent) // 100)
        referee.note("Resistance {}% leaves {}.", percent, amount)
    if reduction := _largest(stats.reduction, covering):
        amount = max(0, amount - reduction)
        referee.note("Reduction {} leaves {}.", reduction, amount)
    return amount


def _largest(protection: dict[str, int], covering: tuple[str, str]) -> int:
    return max(
        [score for name, score in protection.items() if name.strip().casefold() in covering], default=0
    )
