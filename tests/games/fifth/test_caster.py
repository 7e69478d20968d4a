import pytest

from tracker.dice.notation import parse_dice
from tracker.games.fifth.attack import Spell, SpellAttack
from tracker.games.fifth.reading.caster import for_caster
from tracker.rules.vocabulary import Damage, Effect, Give, Heal, Save

UNKNOWN = {"dc": None, "bonus": None, "modifier": None, "level": None}
SPARK = SpellAttack(
    name="Spark",
    bonus=5,
    damage=parse_dice("1d8"),
    description="Its damage increases by 1d8 when you reach 5th level, and twice more after that.",
)


def mire(dc):
    held = Give(effect=Effect(name="Restrained", save="STR", save_target=dc))
    failure = (Damage(dice=parse_dice("2d6")), held)
    return Spell(name="Mire", level=2, steps=(Save(skill="DEX", target=dc, on_failure=failure),))


def test_every_save_takes_the_casters_dc():
    assert for_caster(mire(13), dc=17, bonus=9, modifier=5, level=11) == mire(17)


def test_what_is_unknown_stays():
    assert for_caster(mire(13), **UNKNOWN) == mire(13)
    assert for_caster(SPARK, **UNKNOWN) == SPARK


@pytest.mark.parametrize(("level", "dice"), [(4, "1d8"), (5, "2d8"), (11, "3d8"), (20, "4d8")])
def test_a_cantrip_grows_with_its_caster(level, dice):
    of_another = for_caster(SPARK, **UNKNOWN | {"level": 12})
    cast = for_caster(of_another, dc=15, bonus=0, modifier=4, level=level)
    assert (cast.bonus, str(cast.damage)) == (0, dice)


@pytest.mark.parametrize(
    ("text", "dice"),
    [("It mends 2d4 + your spellcasting ability modifier.", "2d4-1"), ("It mends.", "2d4+3")],
)
def test_the_modifier_goes_only_where_the_text_puts_it(text, dice):
    balm = Spell(name="Balm", level=1, description=text, steps=(Heal(dice=parse_dice("2d4+3")),))
    assert str(for_caster(balm, **UNKNOWN | {"modifier": -1}).steps[0].dice) == dice
