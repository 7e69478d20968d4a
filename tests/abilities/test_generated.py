"""Whatever a GM writes, a fight with it can be saved and never shows the hidden."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.strategies import combatants
from tests.table import Table
from tracker.dice.notation import DiceError
from tracker.games.catalogue import GAMES
from tracker.model import interpreter, lifecycle, plans, players, roster


def take_a_turn(table):
    state = table.encounter
    due = [plans.plan_for_waiting(state, each) for each in plans.due_now(state)]
    user = state[state.active]
    ticked = {(each.id, option.name): 2 for each in state.combatants for option in each.options}
    everyone = [each.id for each in state.combatants]
    for plan in due + [plans.declare(state, user, ability, everyone) for ability in user.abilities]:
        with suppress(DiceError):  # Modifiers may ask for more dice than a roll can have.
            table.do(interpreter.use, replace(plan, ticked=ticked))
    if table.active:
        table.next()


@settings(max_examples=25)
@given(data=st.data())
def test_a_fight_of_generated_combatants(system, data):
    table = Table(system)
    for name in ("Seen", "Lurker"):
        drawn = data.draw(combatants(GAMES[system]))
        named = replace(drawn, name=name, public_name="", hidden=name == "Lurker", dead=False)
        table.do(roster.add, [named])
    table.start()
    for _ in range(4):
        if table.active:
            take_a_turn(table)
    assert "Lurker" not in str([*players.public_log(table.encounter), players.view(table.encounter)])
    table.do(lifecycle.finish)
    before = table.encounter
    table.reopen()
    assert table.encounter == before
    assert not [effect for each in before.combatants for effect in each.effects if effect.timer]
