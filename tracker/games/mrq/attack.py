"""RuneQuest's attacks: the defence is declared, both roll, and a table gives the result."""

from collections.abc import Hashable, Mapping
from typing import Annotated, ClassVar

from tracker.dice.notation import NO_DICE, Dice
from tracker.games.mrq.checks import SUCCESSES, skill_roll
from tracker.games.mrq.stats import MAGIC_POINTS, REACTIONS, Options, Stats
from tracker.games.mrq.tables import GIVE_GROUND, OVEREXTENDED, printed_tables, read_cell
from tracker.rules import attack
from tracker.rules.attack import Choices, Part, Ruling, Verdict, declare_reaction
from tracker.rules.effective import Effective
from tracker.rules.referee import NO_REACTION, REACTION, Offer, Referee
from tracker.rules.resource import Cost
from tracker.rules.rolls import RollModifiers
from tracker.rules.vocabulary import Effect, Give, Remind, Step
from tracker.schema.fields import dice_default, label, number

Bout = attack.Bout[Stats, Choices, Options]
Blow = tuple[str, int]
"""hit, crit or min, and the parrying AP that comes off."""


class Attack(attack.Attack, kw_only=True, frozen=True):
    adds_modifier: ClassVar[bool] = False
    rulings: ClassVar[tuple[Ruling, ...]] = ("miss", "hit", "critical")
    roll_names: ClassVar[tuple[str, ...]] = ("attack", "reaction", "damage", "damage_modifier")
    reaction_names: ClassVar[tuple[str, ...]] = ("none", "dodge", "parry", "parry_#")
    reaction_points: ClassVar[str] = REACTIONS
    follow_ups: ClassVar[Mapping[str, tuple[Step, ...]]] = {
        GIVE_GROUND: (Remind(text="must give ground", aloud=True),),
        OVEREXTENDED: (Give(to="self", effect=Effect(name="Overextended")),),
    }

    skill: Annotated[int, number("Skill %")] = 0
    damage: Annotated[Dice, label("Damage", hint="0 for an attack without damage")] = dice_default("0")

    def contest(self, bout: Bout, referee: Referee) -> Verdict:
        attacked = self._roll(bout, referee) if bout.options.defence_declared == "after" else ""
        if attacked and attacked not in SUCCESSES:
            return Verdict("miss", remark=attacked)
        defence = declare_reaction(bout, "Defence", referee)
        if defence.skill is None:
            attacked = attacked or self._roll(bout, referee)
            if attacked not in SUCCESSES:
                return Verdict("miss", remark=attacked)
            critical = attacked == "critical"
            return Verdict("hit", self._blow("crit" if critical else "hit"), critical)

        dodges = defence.key == "dodge"
        table = (bout.options.house_tables or printed_tables(bout.options.table))[dodges]
        referee.consult(table)
        attacked, title = attacked or self._roll(bout, referee), "Dodge" if dodges else "Parry"
        modifiers = RollModifiers(REACTION, bout.defender, referee, bout.choices.defense_modifier)
        modifiers.own(
            "defenses", title if defence.key in ("dodge", "parry") else "", (title, defence.title), bout.names
        )
        defended, _ = skill_roll(title, defence.skill, modifiers)
        # A table without a fumble counts one as a failure.
        row = attacked if attacked in table.rows else "failure"
        column = defended if defended in table.columns else "failure"
        text = table.cell(row, column)
        referee.consult(table, row, column)
        referee.note("The {} table, {} against {}: {}.", table.title, row, column, text)
        cell = read_cell(text)
        follow_ups = cell.follow_ups if self.ripostes else ()
        if cell.result == "no":
            stopped = attacked in SUCCESSES
            remark = table.title if stopped else attacked
            return Verdict("avoided" if stopped else "miss", None, False, remark, follow_ups, 1, True)
        parried = (defence.armor_points or 0) * cell.ap_halves // 2
        if parried and defence.key == "parry":
            bout.defender.explain("Parry AP", referee)
        remark = "parried" if parried else "minimum damage" if cell.result == "min" else ""
        return Verdict(
            "hit", self._blow(cell.result, parried), cell.result == "crit", remark, follow_ups, 1, True
        )

    def _roll(self, bout: Bout, referee: Referee) -> str:
        modifiers = RollModifiers("attack", bout.attacker, referee, bout.choices.modifier)
        if self.is_friendly:
            modifiers.own("checks", self.name, bout.names)
        elif bout.attacker.modifiers or bout.defender.modifiers:
            modifiers.own("attacks", self.name, bout.names).against(bout.defender, bout.names)
        return skill_roll("Spell" if isinstance(self, Spell) else "Attack", self.skill, modifiers)[0]

    def _blow(self, result: str, parried: int = 0) -> Blow | None:
        return (result, parried) if self.damage else None

    def blow_for(self, ruling: Ruling, rolled: Verdict | None) -> Hashable:
        return None if ruling == "miss" else self._blow("crit" if ruling == "critical" else "hit")

    def parts(self, bout: Bout, blow: Blow, more_dice: int) -> list[Part]:
        dice, kind = self.damage.with_more(more_dice), self.damage_type or "weapon"
        modifier = bout.attacker.stats.damage_modifier if self.adds_modifier else NO_DICE
        armored = not (isinstance(self, Spell) and self.ignores_armor)
        if blow[0] == "min":
            return [
                Part(
                    "damage",
                    "Minimum damage",
                    kind,
                    Dice((), dice.minimum + modifier.minimum),
                    armored=armored,
                )
            ]
        label = self.roll_label
        if blow[0] == "crit":
            label, dice = f"A critical is {dice} at its maximum", Dice((), dice.maximum)
        own = Part("damage", label, kind, dice, armored=armored)
        return (
            [own, Part("damage_modifier", "Damage modifier", kind, modifier, in_total=True)]
            if modifier
            else [own]
        )

    def scale(self, blow: Blow, kind: str, amount: int, referee: Referee) -> int:
        if blow[1]:
            amount = max(0, amount - blow[1])
            referee.note("The parry takes off {}, leaving {}.", blow[1], amount)
        return amount

    def scales(self, kind: str) -> bool:
        return False

    def summary(self, attacker: Effective[Stats], options: Options) -> str:
        dice, text = self.damage, f"{self.title} {self.skill}%"
        if dice and self.adds_modifier:
            modifier = attacker.stats.damage_modifier
            dice = Dice(dice.terms + modifier.terms, dice.flat + modifier.flat)
        return f"{text}, {dice} {self.damage_type}".rstrip() if dice else text


class Weapon(Attack, kw_only=True, frozen=True):
    kind_words: ClassVar[tuple[str, ...]] = ("weapon",)

    armor_ignored: Annotated[int, number("Armour ignored", "Damage", low=0)] = 0

    @property
    def pierces(self) -> int:
        return self.armor_ignored

    def reactions(self, bout: Bout) -> list[Offer]:
        if self.is_friendly:
            return []
        stats = bout.defender.stats
        offers = [NO_REACTION, Offer("dodge", "Dodge", stats.dodge, 1)]
        # The plain parry gives way to named ones if it was never filled in.
        if stats.parry or stats.parry_ap or not stats.parries:
            offers.append(Offer("parry", "Parry", stats.parry, 1, stats.parry_ap))
        for index, item in enumerate(stats.parries, start=1):
            offers.append(Offer(f"parry_{index}", item.name, item.skill, 1, item.ap))
        return offers


class Melee(Weapon, tag="melee", frozen=True):
    title: ClassVar[str] = "Melee"
    ripostes: ClassVar[bool] = True
    adds_modifier: ClassVar[bool] = True


class Thrown(Weapon, tag="thrown", frozen=True):
    title: ClassVar[str] = "Thrown"
    adds_modifier: ClassVar[bool] = True


class Ranged(Weapon, tag="ranged", frozen=True):
    title: ClassVar[str] = "Ranged"


class Spell(Attack, tag="spell", kw_only=True, frozen=True):
    title: ClassVar[str] = "Spell"
    meets_defense: ClassVar[bool] = False

    magic_cost: Annotated[int, number("Magic points", low=0)] = 1
    ignores_armor: Annotated[bool, label("Ignores armour")] = False

    @property
    def price(self) -> tuple[Cost, ...]:
        return (Cost(MAGIC_POINTS, self.magic_cost),)
