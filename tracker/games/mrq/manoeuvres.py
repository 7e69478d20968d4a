"""What everyone in RuneQuest can do. A combatant's own of the same name replaces any of these."""

from tracker.dice.notation import parse_dice
from tracker.games.mrq.first_aid import BANDAGED
from tracker.games.mrq.stats import OFF_HAND
from tracker.rules.ability import Action, Option
from tracker.rules.modifier import ALL_ARMOR, Modifier
from tracker.rules.resource import Cost
from tracker.rules.vocabulary import Damage, Effect, Give, Remind, Save, Trigger

_PRECISE = Modifier(on="attacks", amount=-40)
PRECISE_LOCATION = "Precise location"

FIRST_AID = Action(
    name="First Aid",
    targets="ally",
    description="Heals a minor wound by 1d3, brings a serious one to 0, or stops a major one's bleeding.",
    steps=(Save(skill="First Aid", by_user=True, on_success=(Give(effect=Effect(name=BANDAGED)),)),),
)
KNOCKBACK = Action(
    name="Knockback",
    description="Follows by itself from a weapon's damage, before armour, above the target's SIZ.",
    steps=(
        Remind(text="is knocked back", aloud=True),
        Save(skill="Acrobatics", on_failure=(Give(effect=Effect(name="Prone")),)),
    ),
)
OF_ANY_WEAPON = (
    Option(name=PRECISE_LOCATION, using="weapon", description="Choose the location.", modifiers=(_PRECISE,)),
    Option(
        name="Precise past armour",
        using="weapon",
        modifiers=(_PRECISE, Modifier(on="armor_ignored", amount=ALL_ARMOR)),
    ),
    Option(name="Charge", using="melee", modifiers=(Modifier(on="damage", dice=parse_dice("1d4")),)),
)
OF_A_SECOND_WEAPON = (
    Option(
        name="Off-hand attack",
        using="melee",
        out_of_turn=True,
        description="One more action.",
        costs=(Cost(OFF_HAND, 1),),
    ),
    Option(
        name="Off-hand parry",
        on="defense",
        description="One more reaction.",
        costs=(Cost(OFF_HAND, 1),),
        modifiers=(Modifier(on="cost", name="reactions", amount=-1, using="parry"),),
    ),
)
_TEAR = Save(skill="Athletics", by_user=True, on_success=(Damage(share=100, past_armor=True),))
PULL_OUT = Effect(
    name="Pull out",
    description="The weapon is stuck. Pulling it out with Athletics deals its damage again.",
    triggers=(Trigger(on="critically_hits", using="impaling", optional=True, steps=(_TEAR,)),),
)
