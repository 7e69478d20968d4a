"""The rolls that a declared ability may call for, known before any is made."""

from collections import Counter
from collections.abc import Iterable

from tracker.model import plans
from tracker.model.encounter import Encounter
from tracker.model.plans import Plan
from tracker.rules.attack import Attack, priced_reactions
from tracker.rules.makeup import modifiers_of, triggers_of
from tracker.rules.referee import NO_REACTION, Offer
from tracker.rules.vocabulary import Damage, Heal, Save, Step, Temporary, with_outcomes
from tracker.words import same_word

_AMOUNTS = {Damage: "damage", Heal: "healing", Temporary: "temporary"}


def has_own_dice(attack: Attack) -> bool:
    return bool(getattr(attack, attack.dice_field).terms)


class PossibleRolls:
    """In `names`, `#` stands for a number."""

    def __init__(self, encounter: Encounter, plan: Plan) -> None:
        game, user = encounter.game, plan.user
        self.everyone = encounter.listed()
        self.targets = [encounter[who] for who in dict.fromkeys(plan.targets)]
        abilities = plans.abilities_used(game, user, plan.ability)
        self.attacks = [each for each in abilities if isinstance(each, Attack)]
        self.reactions: dict[int, dict[str, Offer]] = {
            target.id: {
                offer.key: offer
                for attack in self.attacks
                for offer in priced_reactions(plans.bout_with(encounter, plan, user, attack, target))
            }
            for target in self.targets
        }
        self.is_left_to_gm = any(
            attack.left_to_gm(plans.bout_with(encounter, plan, user, attack, target))
            for attack in self.attacks
            if attack.may_be_left_to_gm
            for target in self.targets
        )
        own = [each.option for ability in abilities for each in plans.ticked_by(game, user, ability, plan)]
        steps = [step for ability in abilities for step in ability.every_step]
        for ability in abilities:
            steps += [step for each in plans.ticked_by(game, user, ability, plan) for step in each.steps]
            for target in self.targets:
                defences = plans.ticked_by(game, target, ability, plan, "defense")
                steps += [step for each in defences for step in each.steps]
        self.picks_another = any(step.to == "other" for step in with_outcomes(steps))
        counts = _count(steps)
        self.names = {
            name for attack in self.attacks for name in (*attack.roll_names, *attack.pick_rolls)
        } | set(counts)
        if not any(key != NO_REACTION.key for offers in self.reactions.values() for key in offers):
            self.names -= {"reaction", "reaction_again"}
        self.own_names = frozenset(self.names)
        """Without those that only a trigger may call for."""

        borne = {each.id: (*each.traits, *each.effects) for each in (user, *self.targets)}
        triggered = {
            who: _count(
                step for effect in effects for each in triggers_of(game, effect) for step in each.steps
            )
            for who, effects in borne.items()
        }
        on_use = [
            each for effect in borne[user.id] for each in triggers_of(game, effect) if each.on == "uses"
        ]
        self.names |= set(_count(step for each in on_use for step in each.steps))
        if "damage" in self.names or self.attacks:
            self.names |= set(triggered[user.id])
            self.names |= {name for each in triggered.values() for name in each if name in ("save", "check")}
        modifiers = [each for effect in borne[user.id] for each in modifiers_of(game, effect)]
        modifiers += [each for option in own for each in option.modifiers]
        self.written_parts = (
            sum(map(has_own_dice, self.attacks))
            + counts["damage"]
            + triggered[user.id]["damage"]
            + sum(
                each.on in ("damage", "healing") and bool(each.dice and each.dice.terms) for each in modifiers
            )
        )
        """The most parts with dice that its damage has, leaving out those that the game adds."""
        self.games_parts = {name for name in self.names if "damage" in name} - {"damage"}
        for name in self.names & {"attack", "reaction", "save", "check"}:
            self.names |= {f"{name}_bonus_#"} | ({f"{name}_again"} if name in ("save", "check") else set())
        self.names |= {"extra_#"} if "damage" in self.names else set()
        self.names |= {"bonus_#"} if self.names & {"damage", "healing"} else set()
        self.names |= {"location"} if any(each.locations for each in self.targets) else set()


def _count(steps: Iterable[Step]) -> Counter[str]:
    names: Counter[str] = Counter()
    for step in with_outcomes(steps):
        if isinstance(step, Save):
            names["check" if step.by_user and not step.opposed else "save"] += 1
            if step.opposed and not same_word(step.opposed, "attack"):
                names["check"] += 1
        elif isinstance(step, Damage | Heal | Temporary):
            names[_AMOUNTS[type(step)]] += bool(step.of_value or (step.dice and step.dice.terms))
    return names
