"""Hypothesis strategies for any block, made from its labelled fields."""

from functools import cache
from typing import get_args, get_origin

from hypothesis import strategies as st
from msgspec.structs import replace

from tracker.dice.notation import Dice, parse_dice
from tracker.rules import points
from tracker.rules.combatant import Combatant
from tracker.rules.effective import effective
from tracker.rules.hitpoints import with_body, with_maximum_changed
from tracker.rules.locations import Location
from tracker.rules.modifier import ROLLS, TAKE_DICE, Modifier
from tracker.rules.reading import ability_types, checked
from tracker.rules.vocabulary import Effect, Give, Save, Step
from tracker.schema.fields import alternatives, labelled_fields

USUAL_WORDS = ("Sword", "Prone", "fire", "melee", "AP", "Mana", "Armour", "Athletics", "Ring of Fire", "Zoë")
AWKWARD_WORDS = (
    *(
        "damage",
        "nothing",
        "none",
        "half",
        "self",
        "Attack",
        "attacks",
        "points",
        "persistent",
        "its",
        "save",
    ),
    *("Advantage", "heals", "ends", "first", "to", "or", "Sword and board", "the amount", "costs", "weapon"),
    *("2", "d6", "Goblin 2", "2 swords", "+1", "a: b", "a, b", "(party)", "x (foes)", "**b**", "# h", "- x"),
    *(
        'say "hi"',
        "“x”",
        "\\",
        "\\n",
        " x",
        "x ",
        "a  b",
        "a\nb",
        "\u2028",
        "\u00a0x",
        "[x]",
        "Actions",
        "hp",
    ),
)
ANY_WORDS = st.one_of(
    st.sampled_from(USUAL_WORDS), st.sampled_from(AWKWARD_WORDS), st.text(min_size=1, max_size=8)
)
WORDS = ANY_WORDS.filter(str.strip)
DICE = st.sampled_from(("d6", "2d8+1", "3", "0", "-1d4", "-2", "1d6-1d4", "d100", "4d6dl1+2", "2d%kh")).map(
    parse_dice
)


def _numbers(meta):
    low, high = meta.ge, meta.le
    return st.one_of(
        st.integers(max(low, -5), min(high, 12)), st.sampled_from((max(low, 1), max(low, 1), low, high))
    )


def _values(field, depth):
    kind = field.type
    if field.choices or kind is bool:
        return st.sampled_from(list(field.choices) or [True, False])
    if kind in (int, str, Dice):
        return _numbers(field.meta) if kind is int else WORDS if kind is str else DICE
    if get_origin(kind) is dict:
        entries = st.tuples(WORDS, st.integers(-9, 99))
        return st.lists(entries, max_size=3, unique_by=lambda each: each[0].strip().casefold()).map(dict)
    if get_origin(kind) is not tuple:
        return blocks(kind, depth)
    item = get_args(kind)[0]
    if get_origin(item) is None and hasattr(item, "__struct_fields__"):
        return st.lists(blocks(item, depth), max_size=2).map(tuple)
    return st.lists(steps(depth - 1) if Save in alternatives(item) else WORDS, max_size=2).map(tuple)


def _built(block, given):
    if block is Modifier:
        on = given.get("on", "rolls")
        unfit = {"dice": on not in TAKE_DICE, "edge": on not in ROLLS, "limit": on != "stat"}
        unfit |= dict.fromkeys(("levels", "result"), on not in ROLLS)
        given = {name: value for name, value in given.items() if not unfit.get(name)}
    try:
        return block(**given)
    except ValueError:
        return None


@cache
def blocks(block, depth=2):
    """Each has a few of its fields set. Steps stand at most `depth` deep in it."""
    fields = {field.name: field for field in labelled_fields(block)}
    values = {name: st.deferred(lambda field=field: _values(field, depth)) for name, field in fields.items()}
    always = [name for name in ("on", "effect") if name in fields]

    @st.composite
    def build(draw):
        names = draw(st.lists(st.sampled_from(list(fields)), max_size=6, unique=True)) if fields else []
        return _built(block, {name: draw(values[name]) for name in (*always, *names)})

    return build().filter(lambda each: each is not None)


@cache
def steps(depth=2):
    """Steps with others at most `depth` deep within them."""
    kinds = [kind for kind in alternatives(Step) if depth > 0 or kind not in (Save, Give)]
    return st.one_of(*(blocks(kind, depth) for kind in kinds))


def abilities(game, depth=2):
    return st.one_of(*(blocks(kind, depth) for kind in ability_types(game)))


@st.composite
def combatants(draw, game, depth=2):
    """With every field that a GM can edit, and none that belongs to a running fight."""
    own = ("side", "temp_hp", "dead", "initiative", "group", "hidden", "public_name", "notes")
    own += ("options", "traits", "resources")
    fields = {field.name: field for field in labelled_fields(Combatant)}
    given = {
        name: draw(_values(fields[name], depth)) for name in draw(st.lists(st.sampled_from(own), unique=True))
    }
    given["resources"] = tuple({each.name: each for each in given.get("resources", ())}.values())
    effects = st.lists(blocks(Effect, depth), max_size=2, unique_by=lambda each: each.name.strip().casefold())
    maximum = draw(st.integers(1, 200))
    combatant = game.recruit(
        draw(WORDS),
        draw(st.one_of(st.just(maximum), st.integers(0, maximum))),
        max_hp=maximum,
        stats=draw(blocks(game.stats_type)),
        state=draw(blocks(game.state_type)),
        abilities=tuple(draw(st.lists(abilities(game, depth), max_size=3))),
        effects=tuple(draw(effects)),
        **given,
    )
    if game.anatomy:
        body = draw(
            st.lists(blocks(Location), max_size=3, unique_by=lambda each: each.name.strip().casefold())
        )
        body = [
            replace(each, max_hp=min(each.max_hp, 99), hp=max(-99, min(each.hp, each.max_hp, 99)))
            for each in body
        ]
        combatant = with_body(combatant, body)
    combatant = with_maximum_changed(combatant, effective(game, combatant).change_in_max_hp)
    spent = {pool.key: draw(st.sampled_from((0, 0, 1, 7))) for pool in points.pools(game, combatant)}
    return checked(game, replace(combatant, spent={key: each for key, each in spent.items() if each}))
