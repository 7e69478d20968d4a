"""What RuneQuest's weapons and spells share: a skill roll, and damage by the kind of blow."""

from collections.abc import Hashable, Mapping
from typing import Annotated, ClassVar

from tracker.dice.notation import NO_DICE, Dice
from tracker.games.mrq.checks import SUCCESSES, rank, skill_roll
from tracker.games.mrq.stats import REACTIONS, Options, Stats
from tracker.games.mrq.tables import GIVE_GROUND, OVEREXTENDED
from tracker.rules import attack
from tracker.rules.attack import Choices, Part, Ruling, Verdict
from tracker.rules.effective import Effective
from tracker.rules.referee import Referee
from tracker.rules.rolls import RollModifiers
from tracker.rules.vocabulary import Effect, Give, Remind, Save, Step, with_outcomes
from tracker.schema.fields import dice_default, label, number
from tracker.words import same_word

Bout = attack.Bout[Stats, Choices, Options]
Blow = tuple[str, int]
"""hit, crit or min, and the parrying AP that comes off."""
Rolled = tuple[str, int]
"""A grade, and the roll if it matters."""


class Attack(attack.Attack, kw_only=True, frozen=True):
    roll_title: ClassVar[str] = "Attack"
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

    def roll(self, bout: Bout, referee: Referee, *, exact: bool = False, for_all: bool = False) -> Rolled:
        modifiers = RollModifiers("attack", bout.attacker, referee, bout.choices.modifier)
        if self.is_friendly:
            modifiers.own("checks", self.name, bout.names)
        elif bout.attacker.modifiers or bout.defender.modifiers:
            modifiers.own("attacks", self.name, bout.names).against(bout.defender, bout.names)
        detail = int if exact or self.is_opposed(bout) else None
        return skill_roll(self.roll_title, self.skill, modifiers, detail, for_all=for_all)

    def is_opposed(self, bout: Bout) -> bool:
        """Whether a save will be compared with its roll."""
        if not (self.on_hit or self.on_critical or bout.if_it_lands):
            return False
        return any(
            isinstance(step, Save) and same_word(step.opposed, "attack")
            for step in with_outcomes((*self.on_hit, *self.on_critical, *bout.if_it_lands))
        )

    def unopposed(self, result: str, roll: int) -> Verdict:
        if result not in SUCCESSES:
            return Verdict("miss", remark=result)
        critical = result == "critical"
        return Verdict("hit", self.blow("crit" if critical else "hit"), critical, rank=rank(result, roll))

    def blow(self, result: str, parried: int = 0) -> Blow | None:
        return (result, parried) if self.damage else None

    def blow_for(self, ruling: Ruling, rolled: Verdict | None) -> Hashable:
        return None if ruling == "miss" else self.blow("crit" if ruling == "critical" else "hit")

    def parts(self, bout: Bout, blow: Blow, more_dice: int) -> list[Part]:
        dice, kind = self.damage.with_more(more_dice), self.damage_type or "weapon"
        modifier = bout.attacker.stats.damage_modifier if self.adds_modifier else NO_DICE
        if blow[0] == "min":
            return [Part("damage", "Minimum damage", kind, Dice((), dice.minimum + modifier.minimum))]
        label = self.roll_label
        if blow[0] == "crit":
            label, dice = f"A critical is {dice} at its maximum", Dice((), dice.maximum)
        own = Part("damage", label, kind, dice)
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
