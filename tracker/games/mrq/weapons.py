"""RuneQuest's weapons: a defence is declared, both roll, and a table gives the result."""

from typing import Annotated, ClassVar

from tracker.games.mrq import limbs
from tracker.games.mrq.attack import Attack, Bout, Rolled
from tracker.games.mrq.checks import SUCCESSES, rank, skill_roll
from tracker.games.mrq.manoeuvres import KNOCKBACK, PRECISE_LOCATION
from tracker.games.mrq.stats import LIMBS, Stats
from tracker.games.mrq.tables import printed_tables, read_cell
from tracker.rules.attack import Verdict, declare_reaction
from tracker.rules.effective import Effective
from tracker.rules.referee import NO_REACTION, REACTION, Offer, Referee
from tracker.rules.rolls import RollModifiers
from tracker.rules.vocabulary import Step
from tracker.schema.fields import label, number, words
from tracker.words import same_word


def _names(defence: Offer) -> tuple[str, str]:
    return "Dodge" if defence.key == "dodge" else "Parry", defence.title


def parries(view: Effective[Stats]) -> list[Offer]:
    defender, stats = view.combatant, view.stats
    held = [
        (f"parry_{index}", item.name, item.skill, item.ap, item.limbs or limbs.shield_arm(stats))
        for index, item in enumerate(stats.parries, start=1)
    ]
    # The plain parry gives way to named ones if it was never filled in.
    if stats.parry or stats.parry_ap or not held:
        held.insert(0, ("parry", "Parry", stats.parry, stats.parry_ap, limbs.weapon_arm(stats)))
    return [
        Offer(key, title, skill, 1, ap, caution=limbs.caution(defender, arms, "that parry"))
        for key, title, skill, ap, arms in held
    ]


class Weapon(Attack, kw_only=True, frozen=True):
    kind_words: ClassVar[tuple[str, ...]] = ("weapon",)
    weighs_blow: ClassVar[bool] = True

    armor_ignored: Annotated[int, number("Armour ignored", "Damage", low=0)] = 0
    limbs: Annotated[
        str, words("Used with", hint="Empty for the weapon arm, or both arms if ranged", suggest=LIMBS)
    ] = ""

    @property
    def pierces(self) -> int:
        return self.armor_ignored

    def limbs_of(self, stats: Stats) -> str:
        return self.limbs or limbs.weapon_arm(stats)

    def reactions(self, bout: Bout) -> list[Offer]:
        if self.is_friendly:
            return []
        offers = [Offer("dodge", "Dodge", bout.defender.stats.dodge, 1), *parries(bout.defender)]
        if bout.attacker.modifiers:
            offers = [each for each in offers if bout.allows(*_names(each))]
        return [NO_REACTION, *offers]

    def is_aimed(self, bout: Bout) -> bool:
        return PRECISE_LOCATION in bout.names

    def contest(self, bout: Bout, referee: Referee) -> Verdict:
        rolled = self.roll(bout, referee) if bout.options.defence_declared == "after" else None
        if rolled and rolled[0] not in SUCCESSES:
            return Verdict("miss", remark=rolled[0])
        defence = declare_reaction(bout, "Defence", referee)
        if defence.skill is None:
            return self.unopposed(*(rolled or self.roll(bout, referee)))
        return self._by_the_table(bout, defence, rolled, referee)

    def _by_the_table(self, bout: Bout, defence: Offer, rolled: Rolled | None, referee: Referee) -> Verdict:
        table = (bout.options.house_tables or printed_tables(bout.options.table))[defence.key == "dodge"]
        referee.consult(table)
        (attacked, roll), names = rolled or self.roll(bout, referee), _names(defence)
        modifiers = RollModifiers(REACTION, bout.defender, referee, bout.choices.defense_modifier)
        modifiers.own("defenses", names[0] if defence.key in ("dodge", "parry") else "", names, bout.names)
        defended, _ = skill_roll(names[0], defence.skill or 0, modifiers.answering(bout.attacker, bout.names))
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
            return Verdict(
                "avoided" if stopped else "miss",
                None,
                False,
                remark,
                follow_ups,
                defence.cost,
                True,
                (),
                names,
            )
        parried = (defence.armor_points or 0) * cell.ap_halves // 2
        if parried and defence.key == "parry":
            bout.defender.explain("Parry AP", referee)
        remark = "parried" if parried else "minimum damage" if cell.result == "min" else ""
        blow, critical = self.blow(cell.result, parried), cell.result == "crit"
        return Verdict(
            "hit", blow, critical, remark, follow_ups, defence.cost, True, rank(attacked, roll), names
        )

    def after_blow(self, bout: Bout, verdict: Verdict, before_armor: int) -> tuple[Step, ...]:
        if before_armor <= bout.defender.stats.siz or bout.defender_is_down or not verdict.landed:
            return ()
        own = bout.attacker.combatant.abilities
        return next((each for each in own if same_word(each.name, KNOCKBACK.name)), KNOCKBACK).steps


class Melee(Weapon, tag="melee", kw_only=True, frozen=True):
    title: ClassVar[str] = "Melee"
    ripostes: ClassVar[bool] = True
    adds_modifier: ClassVar[bool] = True

    impales: Annotated[bool, label("Impaling", hint="After a critical it may be pulled out")] = False

    @property
    def names(self) -> tuple[str, ...]:
        return (
            (self.name, self.title, "weapon", "impaling")
            if self.impales
            else (self.name, self.title, "weapon")
        )


class Thrown(Weapon, tag="thrown", frozen=True):
    title: ClassVar[str] = "Thrown"
    adds_modifier: ClassVar[bool] = True


class Ranged(Weapon, tag="ranged", frozen=True):
    title: ClassVar[str] = "Ranged"

    def limbs_of(self, stats: Stats) -> str:
        return self.limbs or limbs.BOTH_ARMS
