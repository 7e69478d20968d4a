"""Quest of Destiny's attacks: a d20 against two armour classes or one defence score."""

from collections.abc import Hashable
from typing import Annotated, ClassVar

from tracker.dice.notation import D20, D100, MAX_DICE, Dice
from tracker.games.qod.stats import PHYSICAL, Choices, Options, Stats
from tracker.rules import attack
from tracker.rules.ability import MAX_SEGMENTS
from tracker.rules.attack import Outcome, Part, Ruling, Verdict
from tracker.rules.effective import Effective
from tracker.rules.needs import at_least, on_the_dice
from tracker.rules.referee import Referee
from tracker.rules.rolls import RollModifiers
from tracker.schema.fields import dice_default, label, number, words
from tracker.words import look_up

Bout = attack.Bout[Stats, Choices, Options]
Blow = tuple[Outcome, bool]
"""The outcome, and whether it is a Critical Strike."""

_DEFENCES = ("Reflex", "Touch")
_IN_WORDS = {"hit": "a hit", "glance": "a glance", "miss": "a miss"}


def edged_total(modifiers: RollModifiers) -> int:
    return modifiers.total + 2 * (modifiers.advantages - modifiers.disadvantages)


class Power(attack.Attack, kw_only=True, frozen=True):
    rulings: ClassVar[tuple[Ruling, ...]] = ("miss", "glance", "hit", "critical")
    roll_names: ClassVar[tuple[str, ...]] = ("attack", "critical", "damage", "crit_damage")

    bonus: Annotated[int, number("Attack bonus", "To hit")] = 0
    defense: Annotated[str, words("Against", "To hit", "Empty for armour class", suggest=_DEFENCES)] = ""
    damage_bonus: Annotated[int, number("Damage bonus", "Damage")] = 0
    recovery: Annotated[
        int, number("Recovery Time", "Time", "In segments. A simple monster has one for all", 1, MAX_SEGMENTS)
    ] = 5
    casting_time: Annotated[int, number("Casting Time", "Time", "In segments", 0, MAX_SEGMENTS)] = 0
    is_special: Annotated[
        bool, label("Special (3 AP)", "Time", "A simple monster's other attacks cost 2")
    ] = False

    @property
    def recovery_time(self) -> int:
        return self.recovery

    @property
    def casting_segments(self) -> int:
        return self.casting_time

    @property
    def against(self) -> str:
        return self.defense or "AC"

    def dice_and_bonus(self, more_dice: int = 0) -> tuple[Dice, int]:
        raise NotImplementedError

    def contest(self, bout: Bout, referee: Referee) -> Verdict:
        if self.is_friendly:
            return Verdict("hit", self._blow("hit", False))
        modifiers = RollModifiers("attack", bout.attacker, referee, bout.choices.modifier)
        if bout.attacker.modifiers or bout.defender.modifiers:
            modifiers.own("attacks", "", bout.names).against(bout.defender, bout.names)
        modifiers.tilt("advantage", "declared", bout.choices.advantage)
        modifiers.tilt("disadvantage", "declared", bout.choices.disadvantage)
        if bout.attacker.combatant.side == bout.options.tide_side:
            modifiers.add(bout.options.tide, "Tide of Battle")
        modifiers.explain()
        if modifiers.result == "rolled":
            outcome = self._against(bout, modifiers, referee)
        else:
            outcome = "hit" if modifiers.result == "success" else "miss"
        critical = outcome != "miss" and self._strikes_critically(bout, referee)
        return Verdict(outcome, self._blow(outcome, critical), critical)

    def _against(self, bout: Bout, modifiers: RollModifiers, referee: Referee) -> Outcome:
        score = look_up(bout.defender.stats.defenses, self.defense)
        if score is None:
            referee.note("{} has no {} score, so it counts as 0.", bout.defender.combatant, self.defense)
        bout.defender.explain(self.defense, referee)
        needed, bonus = (score or 0) + self._defence_bonus(bout, referee), self.bonus + edged_total(modifiers)
        referee.needs("attack", at_least, needed, D20, bonus, "to hit")
        roll = referee.check("attack", "Attack", D20, bout.attacker.combatant, needed.__le__, bonus)
        outcome: Outcome = "hit" if roll.total >= needed else "miss"
        referee.note("{} against {} {}: {}.", roll, self.defense, needed, _IN_WORDS[outcome])
        return outcome

    def _defence_bonus(self, bout: Bout, referee: Referee) -> int:
        """Nobody rolls to defend, so what would help that roll raises the score."""
        defender, bonus = bout.defender.combatant, bout.choices.defense_modifier
        if bonus:
            referee.note("{}'s defence has {:+} (modifier).", defender, bonus)
        if bout.options.tide and defender.side == bout.options.tide_side:
            referee.note("{}'s defence has {:+} (Tide of Battle).", defender, bout.options.tide)
            bonus += bout.options.tide
        if bout.defender.modifiers:
            bonus += bout.defender.total("defenses", referee, "The defence has {}.", bout.names)
        if bout.attacker.modifiers:
            bonus += bout.attacker.total("defenses_against", referee, "The defence has {}.", bout.names)
        return bonus

    def _strikes_critically(self, bout: Bout, referee: Referee) -> bool:
        return False

    def _blow(self, outcome: Outcome, critical: bool) -> Blow | None:
        return None if outcome == "miss" else (outcome, critical)

    def blow_for(self, ruling: Ruling, rolled: Verdict | None) -> Hashable:
        outcome: Outcome = "miss" if ruling == "miss" else "glance" if ruling == "glance" else "hit"
        return self._blow(outcome, ruling == "critical")

    def parts(self, bout: Bout, blow: Blow, more_dice: int) -> list[Part]:
        remark = f" {self.damage_type}" if self.damage_type and not self.is_friendly else ""
        label = self.roll_label
        return [Part("damage", label, self.damage_type, *self.dice_and_bonus(more_dice), remark)]

    def scales(self, kind: str) -> bool:
        return kind.strip().casefold() in PHYSICAL

    def summary(self, attacker: Effective[Stats], options: Options) -> str:
        dice, bonus = self.dice_and_bonus()
        parts = [] if self.is_friendly else [f"{self.bonus:+} against {self.against}"]
        if amount := Dice(dice.terms, dice.flat + bonus):
            parts.append(f"{amount} {self.damage_type}".strip())
        if self.miss_damage:
            parts.append(self.miss_damage)
        if self.is_special and attacker.stats.simple:
            parts.append("special")
        return ", ".join(parts)


def _to_glance_and_hit(glance: int, hit: int, bonus: int) -> str:
    if hit <= glance:
        return at_least(glance, D20, bonus, "to hit")
    return f"needs {glance} to glance, {hit} to hit{on_the_dice(D20, bonus, glance, hit)}"


class Weapon(Power, tag="weapon", kw_only=True, frozen=True):
    title: ClassVar[str] = "Weapon"
    dice_field: ClassVar[str] = "weapon_die"

    arn: Annotated[int, number("Armor Negation", "To hit")] = 0
    weapon_die: Annotated[Dice, label("Weapon die", "Damage")] = dice_default("0")
    weapon_dice: Annotated[int, number("Times [xWD]", "Damage", low=0, high=MAX_DICE)] = 1
    crit_chance: Annotated[int, number("Critical Chance %", "Critical Strike")] = 0
    crit_damage: Annotated[Dice, label("Critical Damage", "Critical Strike")] = dice_default("0")

    def __post_init__(self) -> None:
        self.weapon_die.times(self.weapon_dice)  # Refuses too many dice now, not in mid-fight.

    def dice_and_bonus(self, more_dice: int = 0) -> tuple[Dice, int]:
        return self.weapon_die.times(max(0, self.weapon_dice + more_dice)), self.damage_bonus

    def _against(self, bout: Bout, modifiers: RollModifiers, referee: Referee) -> Outcome:
        if self.defense:
            return Power._against(self, bout, modifiers, referee)
        bout.defender.explain("AC", referee)
        raised, favoured = self._defence_bonus(bout, referee), modifiers.advantages > modifiers.disadvantages
        glance_ac = bout.defender.stats.glance_ac + raised
        hit_ac = max(bout.defender.stats.hit_ac + raised, glance_ac)

        def grade(total: int) -> Outcome:
            if total < glance_ac:
                return "miss"
            return "hit" if total >= hit_ac or total + self.arn >= hit_ac or favoured else "glance"

        bonus, full_hit = self.bonus + edged_total(modifiers), hit_ac - max(0, self.arn)
        referee.needs("attack", _to_glance_and_hit, glance_ac, glance_ac if favoured else full_hit, bonus)
        roll = referee.check("attack", "Attack", D20, bout.attacker.combatant, grade, bonus)
        outcome = grade(roll.total)
        lifted = outcome == "hit" and roll.total < hit_ac
        referee.note(
            "{} against AC {}/{}: {}.", roll, glance_ac, hit_ac, _IN_WORDS["glance" if lifted else outcome]
        )
        if lifted and roll.total + self.arn >= hit_ac:
            referee.note("ArN {} makes {}: a full hit.", self.arn, roll.total + self.arn)
        elif lifted:
            referee.note("Advantage makes it a full hit.")
        return outcome

    def _strikes_critically(self, bout: Bout, referee: Referee) -> bool:
        if self.crit_chance <= 0:
            return False
        roll = referee.check(
            "critical", "Critical Strike", D100, bout.attacker.combatant, self.crit_chance.__ge__
        )
        critical = roll.total <= self.crit_chance
        result = "a Critical Strike" if critical else "not critical"
        referee.note("{} against Critical Chance {}: {}.", roll, self.crit_chance, result)
        return critical

    def parts(self, bout: Bout, blow: Blow, more_dice: int) -> list[Part]:
        parts = Power.parts(self, bout, blow, more_dice)
        if blow[1]:
            halved = bout.options.critical_on_glance == "halved"
            parts.append(
                Part("crit_damage", "Critical Damage", self.damage_type, self.crit_damage, scaled=halved)
            )
        return parts

    def scale(self, blow: Blow, kind: str, amount: int, referee: Referee) -> int:
        if blow[0] == "glance":
            amount = max(0, amount) // 2
            referee.note("A glance halves the {} to {}.", kind or "weapon's damage", amount)
        return amount


class Magic(Power, tag="magic", kw_only=True, frozen=True):
    title: ClassVar[str] = "Magic"
    kind_words: ClassVar[tuple[str, ...]] = ("spell",)

    defense: Annotated[str, words("Against", "To hit", required=True, suggest=_DEFENCES)] = "Reflex"
    damage: Annotated[Dice, label("Dice", "Damage")] = dice_default("0")
    bonus_multiple: Annotated[int, number("Bonus multiple", "Damage", low=-1000, high=1000)] = 1
    miss_percent: Annotated[int, number("On a miss %", "Damage", low=0, high=1000)] = 0

    def dice_and_bonus(self, more_dice: int = 0) -> tuple[Dice, int]:
        return self.damage.with_more(more_dice), self.damage_bonus * self.bonus_multiple

    @property
    def miss_damage(self) -> str:
        return f"{self.miss_percent}% on a miss" if self._blow("miss", False) else ""

    def _blow(self, outcome: Outcome, critical: bool) -> Blow | None:
        if outcome == "miss" and (self.is_friendly or not self.miss_percent):
            return None
        return outcome, critical

    def scale(self, blow: Blow, kind: str, amount: int, referee: Referee) -> int:
        if blow[0] == "miss":
            amount = max(0, amount) * self.miss_percent // 100
            referee.note("A miss deals {}%: {}.", self.miss_percent, amount)
        return amount
