import pytest

from tracker.dice.notation import parse_dice
from tracker.games.catalogue import GAMES
from tracker.games.ettes.attack import Melee
from tracker.games.ettes.stats import Stats
from tracker.notation import sentences
from tracker.rules.ability import Action, Option
from tracker.rules.modifier import Modifier
from tracker.rules.resource import Cost, Resource
from tracker.rules.vocabulary import (
    Damage,
    Effect,
    End,
    Give,
    Heal,
    Points,
    Remind,
    Save,
    Summon,
    Temporary,
    Trigger,
    Use,
)

D6 = parse_dice("d6")
WARD = Modifier(on="stat", name="Armour", amount=2)
BLEED = Give(effect=Effect(name="bleed", persistent=D6))


@pytest.mark.parametrize(
    ("modifier", "words"),
    [
        (WARD, "+2 Armour"),
        (Modifier(on="armor_ignored", amount=3), "ignores 3 armour"),
        (Modifier(on="armor_ignored", amount=99), "ignores all armour"),
        (Modifier(on="damage", amount=4, using="melee"), "+4 melee damage"),
        (Modifier(on="damage", dice=D6, name="fire", using="Sword"), "+1d6 fire damage with Sword"),
        (Modifier(on="damage", amount=2, when="bloodied"), "+2 damage at half hitpoints or less"),
        (Modifier(on="attacks", edge="disadvantage"), "Disadvantage on its attacks"),
        (
            Modifier(on="attacks_against", using="melee", edge="advantage"),
            "Advantage on melee attacks against it",
        ),
        (Modifier(on="checks", name="Will", amount=-2, dice=D6), "-2 and +1d6 on Will checks"),
        (Modifier(on="stat", name="AP", limit=0), "at most 0 AP"),
        (Modifier(on="resistance", name="fire", amount=5), "resists 5 fire"),
        (Modifier(on="immunity", name="Prone", amount=3), "immune to Prone"),
    ],
)
def test_a_modifier(modifier, words):
    assert sentences.modifier_in_words(modifier) == words


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (Damage(dice=D6, type="fire", everywhere=True), "1d6 fire damage to every location"),
        (Damage(share=25, to="self"), "25% of the amount as damage to itself"),
        (Heal(share=50, to="self"), "heals itself half the amount"),
        (Temporary(dice=parse_dice("20")), "20 temporary hitpoints"),
        (BLEED, "persistent 1d6 bleed"),
        (
            Save(skill="First Aid", by_user=True, on_success=(Heal(dice=D6),)),
            "First Aid by its user: on a success, heals 1d6",
        ),
        (End(name="Sword and board"), "ends Sword and board"),
        (Points(name="AP", amount=-1), "loses 1 AP"),
        (Save(skill="Athletics", on_failure=(Give(effect=Effect(name="Prone")),)), "Athletics or Prone"),
        (
            Save(
                skill="Will",
                target=15,
                on_failure=(Damage(dice=D6), BLEED),
                on_success=(Damage(dice=D6, half=True),),
            ),
            "Will against 15 or 1d6 damage and persistent 1d6 bleed else half",
        ),
        (Use(times=3), "attacks 3 times"),
        (Summon(name="Wolf", count=2), "summons 2 Wolf"),
        (Remind(text='Say "boo"'), 'reminds “Say "boo"”'),
    ],
)
def test_a_step(step, words):
    assert sentences.step_in_words(step) == words


def test_a_trigger_an_effect_an_option_and_points():
    trigger = Trigger(on="is_hit", once_a_round=True, costs=(Cost("RP"),), steps=(BLEED,))
    assert (
        sentences.trigger_in_words(trigger) == "when it is hit once a round paying 1 RP, persistent 1d6 bleed"
    )
    effect = Effect(name="Warded", modifiers=(WARD,), lasts="rounds", rounds=3)
    assert sentences.effect_in_words(effect) == "Warded (+2 Armour) for 3 rounds"
    option = Option(costs=(Cost("FP", 2),), most=3, modifiers=(Modifier(on="damage", amount=5),))
    assert sentences.option_in_words(option) == "2 FP, up to 3 times; +5 damage"
    assert sentences.resource_in_words(Resource(refill="long_rest")) == "Arrows 10, refills at a long rest"


def test_several_endings_are_alternatives():
    effect = Effect(name="Hexed", lasts="rounds", rounds=3, uses=7, save="Will", secret=True)
    assert (
        sentences.effect_in_words(effect)
        == "Hexed secretly for 3 rounds or for 7 uses or until it saves with Will"
    )


def test_a_trigger_says_when_it_helps_the_other_party():
    trigger = Trigger(on="hits", steps=(Heal(dice=D6), Points(amount=-1), Damage(dice=D6)))
    assert (
        sentences.trigger_in_words(trigger)
        == "on a hit, heals the target for 1d6, the target loses 1 AP, 1d6 damage"
    )


def test_an_ability():
    game = GAMES["ettes"]
    user, options = game.recruit("H", 40, stats=Stats(tier="journeyman", melee=75)), game.options_type()
    axe = Melee(weapon_die=parse_dice("d12"), armor_ignored=2, on_critical=(BLEED,))
    assert (
        sentences.ability_in_words(game, user, axe, options)
        == "Melee 75, 2d12+7, ignores 2 armour; on a critical, persistent 1d6 bleed"
    )
    ward = Give(effect=Effect(name="Ward", modifiers=(WARD,), lasts="fight"))
    action = Action(name="Ward", targets="self", costs=(Cost("AP"),), limit=3, steps=(ward,))
    assert (
        sentences.ability_in_words(game, user, action, options)
        == "1 AP, 3 per long rest, self; +2 Armour until the fight ends"
    )


def test_an_action_says_its_times():
    game = GAMES["qod"]
    action = Action(casting_time=2, recovery=6, steps=(Damage(dice=D6),))
    words = sentences.ability_in_words(game, game.recruit("H", 40), action, game.options_type())
    assert words == "Casting Time 2, Recovery Time 6; 1d6 damage"
