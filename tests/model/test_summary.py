from tests.table import abc
from tracker.model import lifecycle
from tracker.model.summary import summarise


def test_the_summary_leaves_out_earlier_fights():
    table = abc("qod", "AB")
    table.attack("A", "B", using={"kind": "weapon", "weapon_die": "7"}, attack=20)
    table.type("B +2")
    table.do(lifecycle.finish)
    table.start()
    table.attack("B", "A", using={"kind": "weapon", "weapon_die": "3"}, attack=20)
    assert (table["A"].hp, table["B"].hp) == (17, 15)
    lines = summarise(table.encounter).lines
    assert {each.name: (each.dealt, each.taken, each.healed) for each in lines} == {
        "A": (0, 3, 0),
        "B": (3, 0, 0),
    }
