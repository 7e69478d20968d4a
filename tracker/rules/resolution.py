"""An attack from the first roll to the damage, and a check, in the stages that every game shares."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.rules import damage
from tracker.rules.ability import Option
from tracker.rules.attack import Attack, Bout, Outcome, Ruling, Verdict
from tracker.rules.checks import Check, CheckResult, Rank
from tracker.rules.combatant import Combatant
from tracker.rules.effective import Effective, effective
from tracker.rules.game import Game
from tracker.rules.hitpoints import place_healed, place_struck
from tracker.rules.modifier import ROLLS, Modifier, Subject
from tracker.rules.referee import NO_REACTION, Offer, Referee, Unanswered
from tracker.rules.rolls import RollModifiers
from tracker.rules.vocabulary import Damage, Effect, Step


class Overrule(Struct, frozen=True):
    """The GM's last word on one attack, save or amount."""

    ruling: Ruling | None = None
    amount: int | None = None


AS_ROLLED = Overrule()
_BY_THE_RULES = Offer("", "Rolled")
_WORST_WOUND = Offer("", "The worst wound")
_MAKE_CRITICAL: tuple[Subject, Subject] = ("critical", "critical_against")


class Ticked(Struct, frozen=True):
    """An option, and how many times it is taken."""

    option: Option
    times: int = 1

    @property
    def as_effect(self) -> Effect:
        modifiers = [
            replace(
                each,
                amount=each.amount * self.times,
                dice=each.dice and each.dice.times(self.times),
                levels=each.levels * self.times,
            )
            for each in self.option.modifiers
        ]
        return Effect(name=str(self), modifiers=tuple(modifiers))

    @property
    def damage_as_effect(self) -> Effect:
        """Those of its steps that join a blow, as modifiers."""
        added = [
            step for step in self.option.steps if isinstance(step, Damage) and damage.joins_the_blow(step)
        ]
        modifiers = [
            Modifier(on="damage", name=step.type, dice=step.dice.times(self.times))
            for step in added
            if step.dice
        ]
        return Effect(name=str(self), modifiers=tuple(modifiers))

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.option.steps * self.times

    def is_taken(self, verdict: Verdict) -> bool:
        """One that is ticked after the roll is neither paid for nor logged if there was no call for it."""
        option = self.option
        if not option.after_roll:
            return True
        on_a_roll = any(each.on in ROLLS for each in option.modifiers)
        if option.on == "defense":
            return verdict.defended or (verdict.landed and not on_a_roll)
        return verdict.outcome != "miss" if on_a_roll else verdict.landed

    def __str__(self) -> str:
        return self.option.name if self.times == 1 else f"{self.option} ×{self.times}"


class Strike(Struct, frozen=True, gc=False):
    """A resolved attack, not yet applied."""

    bout: Bout
    verdict: Verdict
    amount: int | None
    """Damage after every reduction, or the amount for an ally. None if it has neither."""
    location: str = ""
    overruled: bool = False
    follows: tuple[Step, ...] = ()
    """From the size of the blow."""

    @property
    def struck(self) -> int:
        return self.verdict.struck or self.bout.defender.combatant.id


def bout_between(
    game: Game,
    attacker: Combatant,
    attack: Attack,
    defender: Combatant,
    choices: Any,
    options: Any,
    riposte: bool = False,
    attackers_options: Sequence[Ticked] = (),
    defenders_options: Sequence[Ticked] = (),
) -> Bout:
    return Bout(
        effective(game, attacker, defender, attack, [each.as_effect for each in attackers_options]),
        attack,
        effective(game, defender, attacker, attack, [each.as_effect for each in defenders_options]),
        choices,
        options,
        riposte,
        tuple([step for each in attackers_options for step in each.steps]),
        game.is_down(defender),
        attack.names_with([each.option.name for each in attackers_options]) + attack.riposte_names * riposte,
    )


def resolve(game: Game, bout: Bout, referee: Referee, overrule: Overrule = AS_ROLLED) -> Strike:
    ruling = overrule.ruling
    verdict = referee.stage(contest, bout) if ruling is None else _overruled(bout, ruling, referee)
    declared = bout
    if verdict.struck:
        other = next(each for each in (bout.attacker.combatant, *bout.others) if each.id == verdict.struck)
        bout = replace(bout, defender=effective(game, other, bout.attacker.combatant, bout.attack))
    roll = referee.recall(damage.of_attack, game, bout, verdict)
    amount, location = None, ""
    follows: tuple[Step, ...] = ()
    if (
        bout.defender.combatant.locations
        and not bout.attack.is_friendly
        and (verdict.landed or roll or overrule.amount)
    ):
        location = referee.recall(_where_it_falls, bout)
    if overrule.amount is not None:
        amount = overrule.amount
        referee.note("The GM sets the amount to {}.", amount)
    elif roll and bout.attack.weighs_blow and not roll.harmless:
        armored, past = referee.stage(damage.rolled, game, roll)
        amount = damage.suffered(game, roll, armored, past, location, referee)
        follows = bout.attack.after_blow(bout, verdict, armored + past)
    elif roll:
        amount = referee.stage(damage.dealt, game, roll, location)
    overruled = overrule is not AS_ROLLED and overrule != AS_ROLLED
    return Strike(declared, verdict, amount, location, overruled, follows)


def _where_it_falls(bout: Bout, referee: Referee) -> str:
    return locate(bout.defender.combatant, bout.attacker.combatant, referee, aimed=bout.attack.is_aimed(bout))


def contest(bout: Bout, referee: Referee) -> Verdict:
    verdict, attacker = _rolled(bout, referee), bout.attacker.combatant
    if (
        not (bout.defender.modifiers and verdict.landed and attacker.id)
        or verdict.struck
        or bout.attack.is_friendly
    ):
        return verdict
    if mirror := bout.defender.first_with("reflects", bout.names):
        bout.defender.use(mirror, referee)
        referee.note("{} turns it back.", mirror.effect.name)
        return replace(verdict, struck=attacker.id)
    return verdict


def _rolled(bout: Bout, referee: Referee) -> Verdict:
    attack = bout.attack
    verdict = attack.contest(bout, referee)
    if verdict.landed and not verdict.critical and "critical" in attack.rulings:
        for bearer, subject in zip((bout.attacker, bout.defender), _MAKE_CRITICAL, strict=True):
            if bearer.modifiers and (each := bearer.first_with(subject, bout.names)):
                bearer.use(each, referee)
                referee.note("{} makes it a critical.", each.effect.name)
                return replace(
                    verdict, outcome="hit", blow=attack.blow_for("critical", verdict), critical=True
                )
    return verdict


def _overruled(bout: Bout, ruling: Ruling, referee: Referee) -> Verdict:
    referee.declared, referee.needless = NO_REACTION, True
    try:
        rolled: Verdict | None = contest(bout, referee)
    except Unanswered:
        rolled = None  # The GM need not roll for what is already decided.
    finally:
        referee.needless = False
    for_an_ally = {"miss": "failure", "hit": "success"} if bout.attack.is_friendly else {}
    referee.note("The GM rules it a {}.", for_an_ally.get(ruling, ruling))
    outcome: Outcome = "miss" if ruling == "miss" else "glance" if ruling == "glance" else "hit"
    return Verdict(
        outcome,
        bout.attack.blow_for(ruling, rolled),
        ruling == "critical",
        reaction_cost=rolled.reaction_cost if rolled else referee.declared.cost,
        defended=referee.declared is not NO_REACTION,
        rank=rolled.rank if rolled else (),
        defense=rolled.defense if rolled else (),
    )


def _choose_place(target: Combatant, usual: Offer, referee: Referee) -> str:
    offers = dict.fromkeys([usual, *[Offer(place.name, place.name) for place in target.locations]])
    return referee.choose("aim", "Location", list(offers), usual).key


def locate(target: Combatant, by: Combatant, referee: Referee, *, aimed: bool = False) -> str:
    """Where a blow falls. Empty for a single pool."""
    if not target.locations:
        return ""
    usual = _BY_THE_RULES
    if aimed:
        weakest = min(target.locations, key=lambda place: (not place.vital, place.hp + place.armor))
        usual = Offer(weakest.name, weakest.name)
    return place_struck(target, _choose_place(target, usual, referee), by, referee)


def locate_healing(target: Combatant, referee: Referee) -> str:
    return place_healed(target, _choose_place(target, _WORST_WOUND, referee)) if target.locations else ""


def make_check(
    game: Game,
    roller: Effective,
    check: Check,
    name: str,
    referee: Referee,
    names: Sequence[str] = (),
    to_beat: Rank = (),
) -> CheckResult:
    """`name` is the roll's, and `names` those of the ability that calls for it, if one does."""
    modifiers = RollModifiers(name, roller, referee, check.modifier).of_check(check, names)
    modifiers.resisting(check.against).tilt(check.edge, "declared")
    modifiers.to_beat = to_beat
    return game.check(check, modifiers)


def save_for(
    game: Game, roller: Effective, skills: str, modifier: int = 0, target: int | None = None
) -> Check:
    """With the best of `skills`, which has a / between any two. One that the roller lacks counts as 0."""
    score, name = max(game.score(roller, each)[::-1] for each in skills.split("/"))
    return game.check_type(name=name or "Save", score=score, modifier=modifier, target=target, is_save=True)
