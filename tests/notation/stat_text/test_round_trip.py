import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import strategies
from tests.ui.test_fourth_game import TavernBrawl
from tracker.games.catalogue import GAMES
from tracker.notation.stat_text import read_combatants, read_text, write_combatant, write_combatants
from tracker.notation.stat_text.reader import LINE_BREAK
from tracker.rules.ability import Action
from tracker.rules.reading import checked
from tracker.rules.resource import Resource
from tracker.rules.vocabulary import Effect, End, Give

EVERY_GAME = pytest.mark.parametrize("game", [*GAMES.values(), TavernBrawl()], ids=lambda game: game.id)
ETTES = GAMES["ettes"]
SCRAPS = (
    *'()[]",;:.\n\\#*%/+-',
    " or ",
    " and ",
    "9" * 30,
    "d",
    "\ud800",
    "\x00",
    "\n\n",
    "Hitpoints ",
    " for ",
)


@EVERY_GAME
@settings(max_examples=60)
@given(data=st.data())
def test_combatants_survive_text_and_back(game, data):
    combatants = data.draw(st.lists(strategies.combatants(game), min_size=1, max_size=2))
    assert read_combatants(game, write_combatants(game, combatants)) == combatants


@EVERY_GAME
def test_an_awkward_word_survives_as_any_name(game):
    for word in (*strategies.AWKWARD_WORDS, "> x", "~~~", "Notes", "Hitpoints 5", "Left", "🐺", "e\u0301"):
        action = Action(name=word, reach=word, steps=(End(name=word), Give(effect=Effect(name=word))))
        parts = {"abilities": (action,), "traits": (Effect(name=word),), "notes": word}
        combatant = game.recruit(
            word if word.strip() else "H",
            5,
            group=word,
            spent={f"counter:{word}": 11},
            resources=(Resource(name=word),),
            **parts,
        )
        assert read_combatants(game, write_combatants(game, [combatant] * 2)) == [combatant] * 2


@settings(max_examples=200)
@given(strategies.steps(3), strategies.blocks(Effect))
def test_any_step_and_any_effect_survive(step, trait):
    combatant = ETTES.recruit("H", 5, abilities=(Action(name="Effect", steps=(step, step)),), traits=(trait,))
    combatant = read_combatants(ETTES, write_combatant(ETTES, combatant))[0]
    assert (combatant.abilities[0].steps, combatant.traits) == ((step, step), (trait,))


@EVERY_GAME
@settings(max_examples=30)
@given(data=st.data(), random=st.randoms(use_true_random=True))
def test_mutated_text_gives_a_result_or_a_fault_with_a_place_and_a_hint(game, data, random):
    whole = write_combatant(game, data.draw(strategies.combatants(game)))
    for _ in range(10):
        text = whole
        for _ in range(random.randint(1, 3)):
            at, other = random.randrange(len(text) + 1), random.randrange(len(whole))
            scrap = random.choice(("", random.choice(SCRAPS), whole[other : other + 12]))
            text = text[:at] + scrap + text[at + random.choice((0, 1, 5)) :]
        reading, lines = read_text(game, text), LINE_BREAK.split(text)
        assert reading.combatants or reading.faults
        for fault in reading.faults:
            assert fault.cause and fault.hint and 1 <= fault.column <= len(lines[fault.line - 1]) + 1
        for combatant in reading.combatants:
            assert checked(game, combatant) == combatant
            assert read_combatants(game, write_combatant(game, combatant)) == [combatant]
