"""RuneQuest's attack: the defence is declared, both roll, and a table gives the result."""

from tracker.games.mrq.stats import Attack, Melee, Options, Spell, Stats, Thrown
from tracker.games.mrq.tables import printed_tables, read_cell
from tracker.rules import attack
from tracker.rules.attack import Choices, Damage, Verdict
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.modifiers import Modifiers, roll_under
from tracker.rules.referee import NO_REACTION, REACTION, Offer, Referee

Bout = attack.Bout[Stats, Attack, Choices, Options]
Blow = tuple[str, int]
"""hit, crit or min, and the parrying AP that comes off."""

OVEREXTENDED_CONDITION = "Overextended"
PAST_ARMOUR = "magic"
SUCCESSES = ("success", "critical")


def grade(roll: int, target: int) -> str:
    if roll >= 96:
        return "fumble" if roll == 100 else "failure"
    if roll == 1 or roll <= target // 10:
        return "critical"
    return "success" if roll <= target or roll <= 5 else "failure"


def skill_roll(
    name: str, label: str, by: Combatant, skill: int, modifiers: Modifiers, referee: Referee
) -> str:
    target = skill + modifiers.total
    result = grade(roll_under(name, label, by, lambda face: grade(face, target), modifiers, referee), target)
    referee.note("Against {}, that is a {}.", target, result)
    return result


def reactions(bout: Bout) -> list[Offer]:
    if isinstance(bout.attack, Spell):
        return []
    stats = bout.defender.stats
    offers = [NO_REACTION, Offer("dodge", "Dodge", stats.dodge, 1)]
    # The plain parry gives way to named ones if it was never filled in.
    if stats.parry or stats.parry_ap or not stats.parries:
        offers.append(Offer("parry", "Parry", stats.parry, 1, stats.parry_ap))
    for index, item in enumerate(stats.parries, start=1):
        offers.append(Offer(f"parry_{index}", item.name, item.skill, 1, item.ap))
    return offers


def contest(game: Game, bout: Bout, referee: Referee) -> Verdict:
    defender, defence = bout.defender, NO_REACTION
    if offers := reactions(bout):
        defence = referee.choose(REACTION, "Defence", offers, game.suggest_reaction(defender, offers))
    if defence.skill is None:
        attacked = _attack_roll(bout, referee)
        if attacked not in SUCCESSES:
            return Verdict("miss", remark=attacked)
        critical = attacked == "critical"
        return Verdict("hit", blow(bout, "crit" if critical else "hit"), critical)

    dodges = defence.key == "dodge"
    table = (bout.options.house_tables or printed_tables(bout.options.table))[dodges]
    referee.consult(table)
    attacked = _attack_roll(bout, referee)
    modifiers = Modifiers(defender, bout.choices.defense_modifier)
    if defender.has(OVEREXTENDED_CONDITION):
        modifiers.add(-20, OVEREXTENDED_CONDITION)
    defended = skill_roll(
        REACTION, "Dodge" if dodges else "Parry", defender, defence.skill, modifiers, referee
    )
    # A table without a fumble counts one as a failure.
    row = attacked if attacked in table.rows else "failure"
    column = defended if defended in table.columns else "failure"
    text = table.cell(row, column)
    referee.consult(table, row, column)
    referee.note("The {} table, {} against {}: {}.", table.title, row, column, text)
    cell = read_cell(text)
    follow_ups = cell.follow_ups if isinstance(bout.attack, Melee) else ()
    if cell.result == "no":
        stopped = attacked in SUCCESSES
        return Verdict(
            "avoided" if stopped else "miss", None, False, table.title if stopped else attacked, follow_ups, 1
        )
    parried = (defence.armor_points or 0) * cell.ap_halves // 2
    remark = "parried" if parried else "minimum damage" if cell.result == "min" else ""
    return Verdict("hit", blow(bout, cell.result, parried), cell.result == "crit", remark, follow_ups, 1)


def _attack_roll(bout: Bout, referee: Referee) -> str:
    modifiers = Modifiers(
        bout.attacker, bout.choices.modifier, None if bout.attack.is_healing else bout.defender
    )
    label = "Spell" if isinstance(bout.attack, Spell) else "Attack"
    return skill_roll("attack", label, bout.attacker, bout.attack.skill, modifiers, referee)


def blow(bout: Bout, result: str, parried: int = 0) -> Blow | None:
    return (result, parried) if bout.attack.damage else None


def adds_modifier(attack: Attack) -> bool:
    return isinstance(attack, (Melee, Thrown))


def damage(bout: Bout, blow: Blow, referee: Referee) -> Damage:
    (result, parried), attack, attacker = blow, bout.attack, bout.attacker
    modifier = attacker.stats.damage_modifier if adds_modifier(attack) else None
    title = "Healing" if attack.is_healing else "Damage"
    if result == "min":
        amount = attack.damage.minimum + (modifier.minimum if modifier else 0)
        referee.note("Minimum damage: {}.", amount)
    else:
        if result == "crit":
            amount = attack.damage.maximum
            referee.note("A critical is {} at its maximum: {}.", attack.damage, amount)
        else:
            roll = referee.roll("damage", title, attack.damage, attacker)
            referee.note("{}: {}.", title, roll)
            amount = roll.total
        if modifier:
            roll = referee.roll("damage_modifier", "Damage modifier", modifier, attacker)
            amount += roll.total
            referee.note("Damage modifier {} makes {}.", roll, amount)
    if parried:
        amount = max(0, amount - parried)
        referee.note("The parry takes off {}, leaving {}.", parried, amount)
    return ((PAST_ARMOUR if isinstance(attack, Spell) and attack.ignores_armor else "weapon", amount),)
