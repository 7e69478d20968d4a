"""What the combatants of a forecast choose to do. The odds of the real rules decide."""

from msgspec.structs import replace

from tracker.analysis.odds import OddsOf
from tracker.analysis.random_referee import RandomReferee
from tracker.dice.distribution import TooLarge
from tracker.model.encounter import Encounter
from tracker.rules.attack import Attack, Bout
from tracker.rules.combatant import Combatant
from tracker.rules.referee import Offer
from tracker.rules.resolution import bout_between, resolve
from tracker.rules.vocabulary import Give

IN_WORDS = (
    "Each uses the attack that does the most damage on average to its target, for the time it takes, of "
    "those it can pay for. Each defends with the reaction that lets the least through, while it has "
    "reactions left, and takes any riposte."
)
NOT_MODELLED = (
    "Not modelled: movement, range, cover, morale, healing, area attacks, attacks that do no damage, and "
    "conditions that the tracker leaves to the GM. Neutral combatants stand by."
)
_SAMPLES = 400

Option = tuple[Attack, list[Offer]]
"""An attack, and the defender's answers to it from best to worst."""


class Tactics:
    """Judged once from the opening stat blocks, so that no run depends on the runs before it."""

    def __init__(self, encounter: Encounter) -> None:
        self._game, self._options, self._order = (
            encounter.game,
            encounter.options,
            encounter.order,
        )
        first_of_kind: dict[str, Combatant] = {}
        self._alike: dict[int, Combatant] = {}
        for each in encounter.combatants:
            kind = repr(
                (
                    each.side,
                    each.stats,
                    each.abilities,
                    each.traits,
                    [replace(place, hp=0) for place in each.locations],
                )
            )
            self._alike[each.id] = first_of_kind.setdefault(kind, replace(each, effects=()))
        self._known: dict[tuple[int, int, bool], list[Option]] = {}

    def options(self, attacker: int, defender: int, riposte: bool = False) -> list[Option]:
        """From best to worst."""
        key = (self._alike[attacker].id, self._alike[defender].id, riposte)
        if key not in self._known:
            self._known[key] = self._judge(self._alike[attacker], self._alike[defender], riposte)
        return self._known[key]

    def _judge(self, attacker: Combatant, defender: Combatant, riposte: bool) -> list[Option]:
        game, ranked = self._game, []
        for attack in attacker.abilities:
            if not isinstance(attack, Attack) or attack.is_friendly or (riposte and not attack.ripostes):
                continue
            bout = bout_between(game, attacker, attack, defender, game.choices_type(), self._options, riposte)
            odds = OddsOf(game, bout)
            unopposed = self._harm(odds, bout, "none")
            if unopposed > 0:
                harm = {offer: self._harm(odds, bout, offer.key) for offer in attack.reactions(bout)}
                # Between equals a riposte is worth its price; nothing else is.
                answers = sorted(harm, key=lambda offer: (harm[offer], offer.cost > 0, -offer.cost))
                ranked.append((unopposed / self._time(attack), attack, answers))
        return [(attack, answers) for _, attack, answers in sorted(ranked, key=lambda option: -option[0])]

    def _time(self, attack: Attack) -> int:
        if self._order.timeline:
            return attack.recovery_time or 1
        return sum(cost.amount for cost in attack.price if cost.points == self._order.action_points) or 1

    def _harm(self, odds_of: OddsOf, bout: Bout, reaction: str) -> float:
        """Mean damage, counting one turn of any persistent damage."""
        try:
            odds = odds_of.against(reaction)
            mean, lands = float(odds.mean), float(odds.lands)
        except TooLarge:
            referee = RandomReferee("tactics")
            referee.reaction = reaction
            strikes = [resolve(self._game, bout, referee) for _ in range(_SAMPLES)]
            mean = sum(strike.amount or 0 for strike in strikes) / _SAMPLES
            lands = sum(strike.verdict.landed for strike in strikes) / _SAMPLES
        lasting = [
            step.effect.persistent
            for step in bout.attack.on_hit
            if isinstance(step, Give) and step.effect.persistent
        ]
        return mean + lands * sum(dice.minimum + dice.maximum for dice in lasting) / 2
