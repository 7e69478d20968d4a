"""An attack with whatever dice the GM gives it, against a named stat or by the GM's word."""

from typing import Annotated, ClassVar

from tracker.dice.notation import Dice
from tracker.games.other.rolls import kept_roll
from tracker.games.other.stats import Direction, Options, Stats, score_of
from tracker.rules import attack
from tracker.rules.attack import Choices, Part, Verdict
from tracker.rules.effective import Effective
from tracker.rules.referee import HIT, MISS, OUTCOME, Referee
from tracker.rules.rolls import RollModifiers
from tracker.schema.fields import FILLED, dice_default, label, words

Bout = attack.Bout[Stats, Choices, Options]
_LANDED, _MISSED = Verdict("hit", "hit"), Verdict("miss")


class Attack(attack.Attack, tag="attack", kw_only=True, frozen=True):
    roll_names: ClassVar[tuple[str, ...]] = ("attack", "attack_again", "damage")
    may_be_left_to_gm: ClassVar[bool] = True

    roll: (
        Annotated[Dice, label("Roll", "To hit", "Such as 2d6+1. Empty if you say whether it lands")] | None
    ) = None
    stat: Annotated[
        str,
        words(
            "Against",
            "To hit",
            "A stat. Empty if you say whether it lands",
            suggest="skills",
            must_match=True,
        ),
    ] = ""
    needs: Annotated[
        Direction,
        label("Needs", "To hit", names={"at-least": "At least", "at-most": "At most"}, when={"stat": FILLED}),
    ] = "at-least"
    own_stat: Annotated[
        bool, label("Own stat", "To hit", "The stat is its user's, not its target's", when={"stat": FILLED})
    ] = False
    damage: Annotated[Dice, label("Damage", "Damage")] = dice_default("0")

    @property
    def against(self) -> str:
        return f"own {self.stat}" if self.stat and self.own_stat else self.stat

    def _holder(self, bout: Bout) -> Effective[Stats]:
        return bout.attacker if self.own_stat else bout.defender

    def left_to_gm(self, bout: Bout) -> str:
        if not self.roll:
            return "" if self.is_friendly else "has no roll"
        if not self.stat:
            return "has no stat to roll against"
        holder = self._holder(bout)
        return f"needs {holder.combatant}'s {self.stat}" if score_of(holder, self.stat) is None else ""

    def contest(self, bout: Bout, referee: Referee) -> Verdict:
        if self.is_friendly and not self.roll:
            return _LANDED
        modifiers = RollModifiers("attack", bout.attacker, referee, bout.choices.modifier)
        modifiers.own("attacks", self.stat if self.own_stat else "", bout.names)
        if not self.is_friendly:
            modifiers.against(bout.defender, bout.names)
        modifiers.explain()
        if modifiers.result != "rolled":
            return _LANDED if modifiers.result == "success" else _MISSED
        holder, low = self._holder(bout), self.needs == "at-most"
        score = score_of(holder, self.stat)
        if self.roll and score is not None:
            holder.explain(self.stat, referee)
            return _LANDED if self._reaches(self.roll, score, bout, modifiers, low=low) else _MISSED
        if self.roll:
            bonus = -modifiers.total if low else modifiers.total
            referee.note("Attack: {}.", kept_roll(modifiers, "Attack", self.roll, bonus, None, low=low))
        said = referee.choose(OUTCOME, "Does it land?", (HIT, MISS), HIT)
        referee.note("The GM says that it {}.", "lands" if said is HIT else "misses")
        return _LANDED if said is HIT else _MISSED

    def _reaches(self, dice: Dice, score: int, bout: Bout, modifiers: RollModifiers, *, low: bool) -> bool:
        """A bonus helps whichever way it is rolled: it raises the total, or the number to stay under."""
        referee, harder = modifiers.referee, bout.choices.defense_modifier
        if harder:
            referee.note("{}'s defence has {:+} (modifier).", bout.defender.combatant, harder)
        harder += bout.defender.total("defenses", referee, "The defence has {}.", bout.names)
        harder += bout.attacker.total("defenses_against", referee, "The defence has {}.", bout.names)
        bonus, needed = (0, score + modifiers.total - harder) if low else (modifiers.total, score + harder)
        roll = kept_roll(modifiers, "Attack", dice, bonus, needed, low=low)
        lands = roll.total <= needed if low else roll.total >= needed
        way = " or less" * low
        referee.note("{} against {} {}{}: {}.", roll, self.stat, needed, way, "a hit" if lands else "a miss")
        return lands

    def parts(self, bout: Bout, blow: str, more_dice: int) -> list[Part]:
        if not self.damage:
            return []
        remark = f" {self.damage_type}" if self.damage_type and not self.is_friendly else ""
        return [
            Part("damage", self.roll_label, self.damage_type, self.damage.with_more(more_dice), 0, remark)
        ]

    def summary(self, attacker: Effective[Stats], options: Options) -> str:
        said = [] if self.is_friendly else ["the GM says whether it lands"]
        if self.roll and self.stat:
            said = [f"{self.roll} {'at most' if self.needs == 'at-most' else 'against'} {self.against}"]
        elif self.roll:
            said.insert(0, f"rolls {self.roll}")
        return ", ".join(said + [f"{self.damage} {self.damage_type}".strip()] * bool(self.damage))
