"""Every cell of every table. Rows are the attack's roll and columns the defence's."""

import pytest

from tests.rules.helpers import resolve
from tracker.errors import Refusal

ROLLS = {"fumble": 100, "failure": 80, "success": 40, "critical": 3}
TABLES = {
    ("detailed", "parry"): """
        no   | no   | no, riposte | no, riposte
        hit  | no   | no          | no, riposte
        crit | hit  | hit, -AP    | hit, -2AP
        crit | crit | crit, -AP/2 | hit, -AP
    """,
    ("detailed", "dodge"): """
        no   | no   | no, overextended | no, overextended
        hit  | no   | no               | no, overextended
        crit | hit  | min, give ground | no
        crit | crit | hit              | min, give ground
    """,
    # The simple tables count a fumble as a failure, so their first row and column are doubled here.
    ("simple", "parry"): """
        no                | no                | no       | no, riposte
        no                | no                | no       | no, riposte
        hit               | hit               | hit, -AP | no, riposte
        crit, give ground | crit, give ground | hit, -AP | no
    """,
    ("simple", "dodge"): """
        no                | no                | no  | no, overextended
        no                | no                | no  | no, overextended
        hit               | hit               | no  | no, overextended
        crit, give ground | crit, give ground | hit | no
    """,
    ("simple-strict", "parry"): """
        no                | no                | no       | no, riposte
        no                | no                | no       | no, riposte
        hit               | hit               | hit, -AP | no, riposte
        crit, give ground | crit, give ground | hit, -AP | no
    """,
    ("simple-strict", "dodge"): """
        no                | no                | no | no, overextended
        no                | no                | no | no, overextended
        hit               | hit               | no | no, overextended
        crit, give ground | crit, give ground | no | no
    """,
}
CELLS = [
    (table, defence, row, column, cell.strip())
    for (table, defence), text in TABLES.items()
    for row, line in zip(ROLLS, text.strip().splitlines(), strict=True)
    for column, cell in zip(ROLLS, line.split("|"), strict=True)
]
# 2d8+1 rolls 10 + 1, the modifier of 1d4 rolls 3, and the parrying weapon has 5 AP.
DAMAGE = {"no": 0, "hit": 14, "crit": 20, "min": 4, "-AP": -5, "-2AP": -10, "-AP/2": -2}


def attack(options, defence, row, column, kind="melee"):
    return resolve(
        system="mrq",
        attack={"kind": kind, "skill": 60, "damage": "2d8+1"},
        attacker={"damage_modifier": "1d4"},
        defender={defence: 60, "parry_ap": 5},
        choices={"reaction": defence},
        options=options,
        rolls={"attack": ROLLS[row], "reaction": ROLLS[column], "damage": 10, "damage_modifier": 3},
    )


@pytest.mark.parametrize(("table", "defence", "row", "column", "cell"), CELLS)
def test_a_cell(table, defence, row, column, cell):
    words = cell.split(", ")
    stopped = "avoided" if row in ("success", "critical") else "miss"
    reply = attack({"table": table}, defence, row, column)
    assert reply["outcome"] == (stopped if words[0] == "no" else "hit")
    assert reply["critical"] == (words[0] == "crit")
    assert reply["damage"] == sum(DAMAGE.get(word, 0) for word in words)
    assert reply["effects"] == [word.replace(" ", "_") for word in words if word not in DAMAGE]


def test_the_detailed_tables_are_the_default():
    assert attack({}, "dodge", "failure", "fumble")["outcome"] == "hit"


@pytest.mark.parametrize("kind", ["thrown", "ranged"])
@pytest.mark.parametrize(
    ("defence", "row", "column"),
    [("parry", "failure", "critical"), ("dodge", "failure", "critical"), ("dodge", "success", "success")],
)
def test_only_melee_attacks_have_follow_ups(kind, defence, row, column):
    assert attack({}, defence, row, column, kind)["effects"] == []


def house(cell):
    """Tables of `no`, but for a successful attack against a critical parry."""
    scale, nothing = ["failure", "success", "critical"], ["no"] * 3
    grids = {"parry": [nothing, ["no", "no", cell], nothing], "dodge": [nothing] * 3}
    tables = [
        {"title": name, "rows": scale, "columns": scale, "cells": cells} for name, cells in grids.items()
    ]
    return {"house_tables": tables}


def test_house_tables_replace_the_printed_ones():
    options = house("crit, -2AP, riposte, give ground")
    reply = attack(options, "parry", "success", "critical")
    assert (reply["damage"], reply["critical"], reply["effects"]) == (10, True, ["give_ground", "riposte"])
    assert attack(options, "parry", "critical", "success")["outcome"] == "avoided"
    assert attack(options, "dodge", "critical", "fumble")["outcome"] == "avoided"


@pytest.mark.parametrize("cell", ["wallop", "riposte", "hit, -3AP", "hit, -AP, -2AP", "hit, crit"])
def test_a_house_table_with_an_unreadable_cell_is_refused(cell):
    with pytest.raises(Refusal, match="not a table cell"):
        attack(house(cell), "parry", "failure", "failure")
