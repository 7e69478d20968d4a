"""What an ability, an effect or a part of one does, in words."""

from tracker.rules.ability import Ability
from tracker.rules.attack import Attack
from tracker.rules.combatant import Combatant
from tracker.rules.effective import effective
from tracker.rules.game import Game
from tracker.rules.modifier import Modifier
from tracker.rules.vocabulary import Give, Step


def modifier_in_words(modifier: Modifier) -> str:
    what = [f"{modifier.amount:+}"] * bool(modifier.amount) + [modifier.edge.capitalize()] * (
        modifier.edge != "none"
    )
    on = {"rolls": "its rolls", "attacks_against": "attacks against it"}.get(
        modifier.on, modifier.name or modifier.on
    )
    return f"{' and '.join(what)} on {on}"


def step_in_words(step: Step) -> str:
    return f"{step.effect}{step.effect.duration()}" if isinstance(step, Give) else step.title


def ability_in_words(game: Game, user: Combatant, ability: Ability, options: object) -> str:
    roll = ability.summary(effective(game, user), options) if isinstance(ability, Attack) else ""
    return ", ".join(filter(None, (roll, *map(step_in_words, ability.every_step))))
