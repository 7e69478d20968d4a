"""Columns that release 1.0 ignored, and that now name a stat."""

import pytest

from tracker.exchange.sheets.cells import Sheet
from tracker.exchange.sheets.roster import Table
from tracker.games.catalogue import GAMES
from tracker.games.ettes.stats import Stats


def read(*lines, **named):
    return Table(GAMES["ettes"], Sheet([line.split(",") for line in lines]), **named).read()


def test_cells_that_fit_set_the_stats_and_a_role_says_what_it_does():
    reading = read(
        "Name,HP,Level,Size,Role,Flow,Shield size,Legendary Actions,Legendary Resistances",
        "Hag,300,6,LARGE,Boss,yes,tower,3,4",
    )
    assert reading.recruits()[0].stats == Stats(
        level=6,
        size="large",
        role="boss",
        flow=True,
        shield_size="tower",
        legendary_actions=3,
        legendary_resistances=4,
    )
    assert reading.notices[0].startswith("Column “Role” sets the stat Role. An enemy's dice")


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        *[("Level", cell) for cell in ("0", "35", "1/2", "3rd", "1.5")],
        *[("Size", "6 ft"), ("Role", "Healer"), ("Flow", "3"), ("Shield size", "buckler")],
        *[("Legendary Actions", "Tail sweep"), ("Legendary Resistances", "3/day")],
    ],
)
def test_a_cell_that_does_not_fit_is_named_and_costs_no_row(header, cell):
    reading = read(f"Name,HP,{header}", f"Rat,4,{cell}", "Bat,3,", f"Cat,6,{cell}")
    assert [each.notes for each in reading.recruits()] == [f"{header}: {cell}", "", f"{header}: {cell}"]
    assert (reading.problems, [each.stats for each in reading.recruits()]) == ([], [Stats()] * 3)
    (notice,) = reading.notices
    assert notice.startswith(f"Column “{header}” went to the notes, as it does not fit ")


def test_two_such_columns_may_disagree():
    reading = read("Name,HP,Level,Level (next)", "Rat,4,2,3")
    assert (reading.problems, reading.recruits()[0].stats.level) == ([], 2)


def test_a_workbooks_fractions_of_a_level_are_not_percentages():
    sheet = Sheet([["Name", "HP", "Level"], ["Rat", "4", "0.1"], ["Cat", "6", "2"]], from_workbook=True)
    assert [each.stats.level for each in Table(GAMES["ettes"], sheet).read().recruits()] == [None, 2]


def test_new_characters_have_flow_unless_their_cell_says_no():
    lines = ("Name,HP,Side,Flow", "Ada,9,PC,", "Bo,9,PC,no", "Cy,9,PC,yes", "Rat,4,foe,")
    assert [each.stats.flow for each in read(*lines).recruits()] == [False, False, True, False]
    assert [each.stats.flow for each in read(*lines, new_characters=True).recruits()] == [
        True,
        False,
        True,
        False,
    ]


def test_players_characters_are_not_made_foes_in_silence():
    notice = "It has players but no Side column, so all are taken for foes."
    assert notice in read("Name,Player,HP", "Anna,Bo,30").notices
    assert notice not in read("Name,Player,HP,Side", "Anna,Bo,30,party").notices
