from tests.table import Table, abc
from tracker.model import players, roster
from tracker.storage.log_export import log_document


def public(table):
    return [entry.text for entry in players.public_log(table.encounter)]


def test_a_hidden_combatant_leaves_no_trace(system):
    """The players see exactly what they would of the same fight without B."""
    with_b, without = abc(system, start=False), abc(system, start=False)
    with_b.do(roster.edit, with_b["B"].id, hidden=True)
    without.do(roster.edit, without["B"].id, hidden=True)
    without.do(roster.remove, [without["B"].id])
    for table in (with_b, without):
        table.start()
    with_b.type("B bleed 2")
    with_b.type("A blind end B")
    without.type("A blind")
    with_b.next()
    without.next()
    assert with_b.active == "B"
    assert players.view(with_b.encounter) == players.view(without.encounter)
    with_b.type("B -3")
    with_b.next()
    without.type("A -blind")
    assert players.view(with_b.encounter) == players.view(without.encounter)
    assert sorted(public(with_b)) == sorted(public(without))
    assert [row.turn for row in players.view(with_b.encounter).rows if row.name == "C"] == ["Now"]


def test_a_hidden_attack_is_not_in_the_players_log():
    table = abc("mrq")
    table.do(roster.edit, table["B"].id, hidden=True, name="Assassin")
    table.attack(
        "Assassin", "A", using={"kind": "melee", "name": "Garrotte", "skill": 90, "damage": "3"}, attack=50
    )
    table.do(roster.remove, [table["Assassin"].id])
    text = log_document(table.encounter, markdown=False, for_players=True)
    assert "A's turn" in text
    assert not any(word in text for word in ("Assassin", "Garrotte", "B joins", "removed"))


def test_what_was_done_in_hiding_stays_out_after_a_reveal():
    table = abc("ettes")
    table.do(roster.edit, table["B"].id, hidden=True)
    table.type("B -3")
    table.do(roster.edit, table["B"].id, hidden=False)
    table.type("B -4")
    assert [line for line in public(table) if "takes" in line] == ["B takes 4 damage"]


def test_numbers_close_up_over_the_hidden():
    table = Table("ettes")
    table.add("Goblin", count=3)
    table.do(roster.edit, table["Goblin 2"].id, hidden=True)
    assert [row.name for row in players.view(table.encounter).rows] == ["Goblin 1", "Goblin 2"]
    table.do(roster.edit, table["Goblin 1"].id, hidden=True)
    assert [row.name for row in players.view(table.encounter).rows] == ["Goblin"]


def test_a_public_name_covers_the_whole_log():
    table = Table("ettes")
    table.add("Vampire {1}")
    table.do(roster.edit, 1, public_name="Pale {1} man")
    table.type("vamp {2}cursed")
    assert public(table) == ["Pale {1} man joins", "Pale {1} man gains {2}cursed"]


def test_foes_health_is_in_words_and_the_partys_in_numbers():
    table = abc("ettes")
    table.do(roster.edit, table["A"].id, side="party")
    for line in ("A -3", "B -13", "C -20"):
        table.type(line)
    assert [row.health for row in players.view(table.encounter).rows] == ["17/20", "Badly hurt", "Down"]
    assert not any("→" in line for line in public(table))
