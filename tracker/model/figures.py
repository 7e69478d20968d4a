"""Skills, and an ability's chance, damage, time and cost, as they stand now. The rules are asked for each."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tracker.dice.distribution import ways
from tracker.dice.notation import D20, D100, Dice, DiceError
from tracker.dice.rolling import Roll
from tracker.identity import by_identity
from tracker.model import effects, prices
from tracker.model.encounter import Encounter
from tracker.rules import damage, points
from tracker.rules.ability import Ability
from tracker.rules.attack import Attack, Bout, Options, Part, Verdict
from tracker.rules.combatant import Combatant
from tracker.rules.damage import DamageRoll
from tracker.rules.effective import Effective, effective
from tracker.rules.game import Game
from tracker.rules.referee import NO_REACTION, OUTCOME, REACTION, Offer, Referee
from tracker.rules.resolution import bout_between
from tracker.rules.rolls import RollModifiers
from tracker.rules.vocabulary import Damage, Heal, with_outcomes
from tracker.words import listed

_ATTACK_ROLLS = ("attack", "attack_again")


class AbilityFigures(NamedTuple):
    ability: Ability
    chance: str
    """What to roll under, or a bonus. Before any defence that is rolled."""
    amount: str
    """Of an ordinary hit before protection, or of its healing."""
    time: str
    cost: str
    uses: str
    causes: tuple[str, ...]
    """What has changed the figures, such as “+4 damage (Raging)”."""
    hindrance: str
    """Why the rules would not allow it now."""


class SkillFigures(NamedTuple):
    name: str
    score: int
    """What a check starts from. The rules add the modifiers of rolls as it is made."""
    figure: int
    """With those."""
    change: int
    """Above 0 if effects have made it better, and below 0 if worse."""
    causes: tuple[str, ...]


@by_identity(16)
def skills_of(game: Game, combatant: Combatant) -> Sequence[SkillFigures]:
    """What its traits do is usual for it, and so is no `change`."""
    now = usual = _skills(game, combatant)
    if combatant.effects:
        usual = _skills(game, replace(combatant, effects=()))
    changes = {each.name: each.change for each in usual}
    return [each._replace(change=each.change - changes.get(each.name, 0)) for each in now]


def _skills(game: Game, combatant: Combatant) -> list[SkillFigures]:
    view, own, found = effective(game, combatant), game.skills(Effective(game, combatant)), []
    for name, score in game.skills(view).items():
        probe = _Probe(combatant, None)
        modifiers = RollModifiers("check", view, probe).of_check(game.check_type(name=name))
        modifiers.explain()
        figure = score + modifiers.total
        change = figure - own.get(name, 0) or modifiers.advantages - modifiers.disadvantages
        found.append(SkillFigures(name, score, figure, change, tuple(probe.causes)))
    return found


def figures_of(
    encounter: Encounter, user: Combatant, ability: Ability, target: Combatant | None = None
) -> AbilityFigures:
    """Without a target, against one who bears nothing."""
    game = encounter.game
    rolls = _rolls(game, encounter.options, user, ability, target)
    if rolls.fault:
        return AbilityFigures(ability, rolls.chance, "", "", "", "", (), rolls.fault)
    cheaper = [
        f"{each.amount:+} {each.modifier.name} ({each.effect.name})"
        for each in prices.changes(game, user, ability)
    ]
    uses = points.find(game, user, points.USES + ability.name) if ability.limit else None
    return AbilityFigures(
        ability,
        rolls.chance,
        rolls.amount,
        _time(encounter, user, ability),
        _cost(encounter, user, ability),
        f"{uses.left} of {ability.limit} left" if uses else "",
        tuple(dict.fromkeys([*rolls.causes, *cheaper])),
        hindrance(encounter, user, ability),
    )


class _Rolls(NamedTuple):
    chance: str
    amount: str = ""
    causes: tuple[str, ...] = ()
    fault: str = ""


@by_identity(256)
def _rolls(
    game: Game, options: Options, user: Combatant, ability: Ability, target: Combatant | None
) -> _Rolls:
    chance, other = "", target or _stand_in(game)
    probe = _Probe(user, None if target else other)
    try:
        if isinstance(ability, Attack):
            bout = bout_between(game, user, ability, other, game.choices_type(), options)
            chance = _chance(bout, probe, known_target=target is not None)
            roll = damage.of_attack(game, bout, Verdict("hit", ability.blow_for("hit", None)), probe)
        else:
            roll = _first_amount(game, user, ability, other, probe)
    except DiceError as error:  # Effects have added more dice than can be rolled.
        return _Rolls(chance, fault=str(error))
    amount, added = (_amount(roll.parts), _added_to(roll)) if roll else ("", [])
    return _Rolls(chance, amount, (*probe.causes, *added))


@by_identity(1)
def _stand_in(game: Game) -> Combatant:
    return game.recruit("It", 1, "neutral")


class _Probe(Referee):
    """Gives the attack roll a chosen sum, and keeps what is said of anything but that sum."""

    def __init__(self, user: Combatant, stand_in: Combatant | None) -> None:
        self._user, self._stand_in = user, stand_in
        self.causes: list[str] = []
        self.attack_roll: Roll | None = None
        self._sum: int | None = None
        self._listening = True

    def lands(self, bout: Bout, natural: int | None = None) -> bool:
        """The first run, with no sum chosen, finds the dice and the causes."""
        self._sum = natural
        self._listening = self.weighs_reactions = natural is None
        outcome = bout.attack.contest(bout, self).outcome
        self._listening = True
        return outcome != "miss"

    def roll(self, name: str, label: str, dice: Dice, by: Combatant, bonus: int = 0) -> Roll:
        if name in _ATTACK_ROLLS:
            self._listening = False
            self.attack_roll = Roll(dice, bonus, (dice.minimum if self._sum is None else self._sum) + bonus)
            return self.attack_roll
        if name.startswith(("attack_bonus", "check_bonus")):
            self.note("+{} on the roll ({})", dice, label)
            return Roll(dice, bonus, 0)
        self._listening = False
        return Roll(dice, bonus, dice.maximum + bonus)

    def choose(self, name: str, label: str, offers: Sequence[Offer], suggested: Offer) -> Offer:
        self._listening &= name != OUTCOME
        return NO_REACTION if name == REACTION else suggested

    def note(self, template: str, *values: object) -> None:
        if self._listening and not any(each is self._stand_in for each in values):
            text, user = template.format(*values).removesuffix("."), self._user
            self.causes.append(text.removeprefix(f"{user} has ").removeprefix(f"{user}'s "))


def _chance(bout: Bout, probe: _Probe, *, known_target: bool) -> str:
    lands_low, attack = probe.lands(bout), bout.attack
    is_left_to_gm = bool(attack.left_to_gm(bout))
    if (roll := probe.attack_roll) is None:
        if is_left_to_gm and lands_low:
            return "GM's call"
        return "" if attack.is_friendly else "sure" if lands_low else "fails"
    against = f" vs {attack.against}" * bool(attack.against)
    dice = Dice(roll.dice.terms, roll.dice.flat + roll.bonus)
    rolled = f"{roll.bonus:+}" if roll.dice == D20 and not attack.may_be_left_to_gm else str(dice)
    if is_left_to_gm:
        return rolled + against + " (GM's call)" * (known_target or not against)
    sums = range(roll.dice.minimum, roll.dice.maximum + 1)
    # Whichever way a game rolls, the sums that land are all at one end.
    turn = bisect_left(sums, True, key=lambda each: probe.lands(bout, each) != lands_low)
    share = f"{_share(roll.dice, sums[:turn] if lands_low else sums[turn:]):.0%}"
    if roll.dice == D100:
        return share + against
    return f"{rolled}{against}{f' ({share})' * known_target}"


def _share(dice: Dice, sums: range) -> float:
    if len(dice.signed_sides) == 1:  # `ways` would load a slow library.
        return len(sums) / abs(dice.signed_sides[0])
    return sum(count for total, count in ways(dice) if total in sums) / sum(count for _, count in ways(dice))


def _first_amount(
    game: Game, user: Combatant, ability: Ability, other: Combatant, probe: _Probe
) -> DamageRoll | None:
    for step in with_outcomes(ability.steps):
        if isinstance(step, Heal | Damage) and step.dice and step.to == "target":
            heals = isinstance(step, Heal)
            part = Part("damage", "", step.type if isinstance(step, Damage) else "", step.dice)
            views = effective(game, user, other, ability), effective(game, other, user, ability)
            roll = DamageRoll(*views, [part], names=ability.names, harmless=heals)
            hurts_itself = not heals and ability.targets == "self"
            return damage.exposed(roll if hurts_itself else damage.boosted(game, roll, probe), probe)
    return None


def _amount(parts: Sequence[Part]) -> str:
    """One sum for each type, which is named only if there are several."""
    sums = [
        (
            Dice(
                tuple(term for part in alike for term in part.dice.terms),
                sum(part.dice.flat + part.bonus for part in alike),
            ),
            alike[0].kind,
        )
        for alike in damage.by_kind(parts)
    ]
    said = [f"{dice} {kind if place else ''}".strip() for place, (dice, kind) in enumerate(sums) if dice]
    return " + ".join(said)


def _added_to(roll: DamageRoll) -> list[str]:
    """The causes that the working names only as they are rolled."""
    added = [part for part in roll.parts if part.name.startswith("bonus_")]
    return [
        *(f"+{Dice(part.dice.terms, part.dice.flat + part.bonus)} ({part.label})" for part in added),
        *(f"{each.amount}% of the damage ({each.effect.name})" for each in roll.percentages),
    ]


def _time(encounter: Encounter, user: Combatant, ability: Ability) -> str:
    order, said = encounter.order, []
    if casting := ability.casting_segments:
        said += [f"Cast {casting}"] * (order.casting_due(user, (1, 1), casting) is not None)
    if order.timeline and ability.recovery_time:
        said.append(f"RT {order.wait(order.having_taken(order.afresh(user), ability.recovery_time))}")
    return ", ".join(said)


def _cost(encounter: Encounter, user: Combatant, ability: Ability) -> str:
    """Without its own uses. Points of a kind that the user lacks cost nothing."""
    totals: Counter[str] = Counter()
    for cost in prices.of_ability(encounter, user, ability):
        if not cost.points.startswith(points.USES) and (
            pool := points.find(encounter.game, user, cost.points)
        ):
            totals[pool.short] += cost.amount
    return ", ".join(f"{amount} {name}" for name, amount in totals.items() if amount)


@by_identity(64)
def hindrance(encounter: Encounter, user: Combatant, ability: Ability) -> str:
    game = encounter.game
    if game.is_down(user):
        return "It is down"
    if cause := effects.cannot_act(game, user):
        return f"It cannot act ({cause})"
    if user.has(points.not_ready(ability.name)):
        return "It must still wait"
    lacking = prices.shortfalls(encounter, user, ability)
    if f"uses of {ability}" in lacking:
        return "No uses left"
    if (
        len(lacking) == 1
        and (pool := points.find(game, user, lacking[0]))
        and (pool.left, pool.maximum) == (0, 1)
    ):
        return f"No {lacking[0]} left"
    return f"Not enough {listed(lacking)}" if lacking else ""
