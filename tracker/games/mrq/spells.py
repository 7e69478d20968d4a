"""RuneQuest's spells: a Casting Time, a skill roll, perhaps a resistance, and a cost by the roll."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from tracker.games.mrq.attack import Attack, Bout
from tracker.games.mrq.checks import SUCCESSES, rank, skill_roll
from tracker.games.mrq.stats import MAGIC_POINTS, Options, Stats
from tracker.rules.ability import Option
from tracker.rules.attack import Part, Verdict
from tracker.rules.effective import Effective
from tracker.rules.modifier import Modifier
from tracker.rules.referee import Referee
from tracker.rules.resource import Cost
from tracker.rules.rolls import RollModifiers
from tracker.schema.fields import label, number, words
from tracker.words import look_up

EXTRA_MAGNITUDE = Option(
    name="Extra Magnitude",
    using="progressive",
    most=9,
    description="Each adds 1 to the value of the spell's effects, and to its damage or healing.",
    costs=(Cost("MP", 1),),
    modifiers=(
        Modifier(on="value", amount=1),
        Modifier(on="damage", amount=1),
        Modifier(on="healing", amount=1),
    ),
)


class Spell(Attack, tag="spell", kw_only=True, frozen=True):
    title: ClassVar[str] = "Spell"
    roll_title: ClassVar[str] = "Spell"
    meets_defense: ClassVar[bool] = False
    paid_after_roll: ClassVar[str] = MAGIC_POINTS
    roll_names: ClassVar[tuple[str, ...]] = (*Attack.roll_names, "resistance")

    magic_cost: Annotated[int, number("Magic points", hint="Its Magnitude", low=0)] = 1
    progressive: Annotated[bool, label("Progressive", hint="Its Magnitude is chosen as it is cast")] = False
    casting_time: Annotated[int, number("Casting Time", hint="In combat actions", low=1, high=1000)] = 1
    resisted_by: Annotated[
        str,
        words("Resisted by", hint="A skill, such as Persistence", suggest="skills", must_match=True),
    ] = ""
    ignores_armor: Annotated[bool, label("Ignores armour")] = False

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, self.title, "progressive") if self.progressive else (self.name, self.title)

    @property
    def against(self) -> str:
        return "" if self.is_friendly else self.resisted_by

    @property
    def price(self) -> tuple[Cost, ...]:
        return (Cost(MAGIC_POINTS, self.magic_cost),)

    @property
    def casting_segments(self) -> int:
        """One of a single action takes effect in that action."""
        return self.casting_time if self.casting_time > 1 else 0

    def contest(self, bout: Bout, referee: Referee) -> Verdict:
        resisted = bool(self.resisted_by) and not self.is_friendly
        result, roll = self.roll(bout, referee, exact=resisted, for_all=True)
        verdict = self.unopposed(result, roll)
        if resisted and result in SUCCESSES and self._is_resisted(bout, verdict, referee):
            return Verdict("avoided", remark=f"resisted with {self.resisted_by}", rank=rank(result, 0))
        # Unless a step is opposed to it, the exact roll would only keep the odds from merging equal verdicts.
        return replace(verdict, rank=rank(result, 0)) if resisted and not self.is_opposed(bout) else verdict

    def _is_resisted(self, bout: Bout, verdict: Verdict, referee: Referee) -> bool:
        name, (caster_grade, caster_roll) = self.resisted_by, verdict.rank
        modifiers = RollModifiers("resistance", bout.defender, referee).own("checks", name)
        modifiers.resisting(self.names).to_beat = verdict.rank
        score = look_up(bout.defender.stats.all_skills, name) or 0
        result, roll = skill_roll(f"{name} to resist", score, modifiers, caster_roll.__le__)
        if rank(result, roll)[0] == caster_grade:
            referee.note("The grades are equal, so the higher roll wins.")
        return rank(result, roll) >= verdict.rank

    def charge(self, verdict: Verdict, owed: int) -> int:
        if verdict.outcome == "miss":
            return owed if verdict.remark == "fumble" else min(1, owed)
        critical = verdict.critical or (verdict.outcome == "avoided" and verdict.rank >= rank("critical", 0))
        return max(0, owed - critical)

    def parts(self, bout: Bout, blow: tuple[str, int], more_dice: int) -> list[Part]:
        parts = super().parts(bout, blow, more_dice)
        return [replace(part, armored=False) for part in parts] if self.ignores_armor else parts

    def summary(self, attacker: Effective[Stats], options: Options) -> str:
        return super().summary(attacker, options) + f", resisted by {self.resisted_by}" * bool(
            self.resisted_by
        )
