from random import Random

import pytest

from tests.table import Scripted, Table, abc
from tracker.dice.rolling import from_faces, throw
from tracker.exchange.log_export import log_document
from tracker.model import lifecycle, mobs, players, roster
from tracker.rules.schedule import Schedule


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
    assert players.view(with_b.encounter) == players.view(without.encounter)
    with_b.next()
    without.type("A -blind")
    without.next()
    assert with_b.active == "B"
    assert players.view(with_b.encounter) == players.view(without.encounter)
    with_b.type("B -3")
    with_b.next()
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


def test_a_reset_keeps_what_was_hidden_or_disguised_in_mid_fight(system):
    table = abc(system, ["Ada", "Lurker", "Vampire", "Ghost"])
    table.type("lurker -3")
    table.do(roster.edit, table["Lurker"].id, hidden=True)
    table.do(roster.edit, table["Vampire"].id, public_name="Pale man")
    table.do(roster.edit, table["Ghost"].id, hidden=True)
    table.do(roster.remove, [table["Ghost"].id])
    table.do(lifecycle.reset)
    assert [row.name for row in players.view(table.encounter).rows] == ["Ada", "Pale man"]
    assert not any(name in line for line in public(table) for name in ("Lurker", "Vampire", "Ghost"))


def test_a_condition_that_ends_as_a_turn_starts_is_gone_when_the_players_see_that_turn(system):
    table = abc(system)
    table.do(roster.edit, table["B"].id, hidden=True)
    table.type("C blind start")
    table.next()
    assert (table.active, table.conditions("C")) == ("B", ["Blind"])
    assert [(row.turn, row.effects) for row in players.view(table.encounter).rows if row.name == "C"] == [
        ("Now", ())
    ]


def test_a_hidden_ambusher_leaves_no_sign_of_a_surprise_round(system):
    table = abc(system, start=False)
    table.do(roster.edit, table["B"].id, hidden=True)
    table.do(lifecycle.start, [table["B"].id])
    seen = players.view(table.encounter)
    assert seen.clock.startswith("Round 1")
    assert [(row.name, row.turn, row.effects) for row in seen.rows] == [("A", "Now", ()), ("C", "Next", ())]
    table.next(4)
    table.reopen()
    assert (table.encounter.round, players.view(table.encounter).clock[:7]) == (3, "Round 2")
    table.do(lifecycle.finish)
    assert public(table)[2:] == [
        *("Round 1", "A's turn", "C's turn"),
        *("Round 2", "A's turn", "The fight ends after 2 rounds"),
    ]


def test_an_ambusher_who_is_revealed_shows_the_surprise_round():
    table = abc("ettes", start=False)
    table.do(roster.edit, table["B"].id, hidden=True)
    table.do(lifecycle.start, [table["B"].id])
    table.do(roster.edit, table["B"].id, hidden=False)
    seen = players.view(table.encounter)
    assert (seen.clock, seen.rows[0].effects, seen.rows[1].turn) == (
        "Surprise round",
        ("Surprised (1 round)",),
        "Now",
    )


@pytest.mark.parametrize("ambush", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_two_fights_played_side_by_side_look_alike_with_the_hidden_and_without(
    system, seed, ambush, monkeypatch
):
    random, thrown = Random(seed), {}

    def roll(referee, name, label, dice, by, bonus=0):
        """Each has dice of its own, which fall alike in both fights."""
        own = thrown.setdefault((referee._random, by.name, name), Random(f"{seed}{by.name}{name}"))
        return from_faces(dice, throw(dice, own), bonus)

    monkeypatch.setattr(Scripted, "roll", roll)
    monkeypatch.setattr(Scripted, "check", lambda referee, *asked: roll(referee, *asked[:4], *asked[5:]))
    with_hidden, without = Table(system), Table(system)
    for name in ("Ada", "Ghost", "Bram", "Shade", "Cleo"):
        hidden, fields = name in ("Ghost", "Shade"), {"recovery": random.randint(2, 9)}
        fields["stats"] = {"combat_actions": random.randint(1, 4)} if system == "mrq" else {}
        fields |= {"portrait": f"{name}Face", "temp_hp": 30, "counters": [{"name": "Arrows", "maximum": 999}]}
        for table in (with_hidden,) if hidden else (with_hidden, without):
            table.add(
                name, 500, hidden=hidden, side="foes" if hidden or name == "Cleo" else "party", **fields
            )
    trap = with_hidden.game.recruit(
        "Trap", 1, hidden=True, initiative=5, schedule=Schedule(text="It springs.")
    )
    with_hidden.do(roster.add, [trap])
    with_hidden.do(lifecycle.start, [with_hidden["Ghost"].id] if ambush else [])
    without.start()
    hidden_turns = 0
    for _ in range(25):
        while with_hidden[with_hidden.active].hidden:
            assert players.view(with_hidden.encounter) == players.view(without.encounter)
            hidden_turns += 1
            with_hidden.type(f"shade {random.choice(['-1', 'prone 2r', 'arrows -1'])}")
            with_hidden.next()
        effect = random.choice(
            ["-9", "blind 2r", "prone start", "slowed end", "bleed 3", "regeneration 2", "arrows -1"]
        )
        line = f"{random.choice(['ada', 'bram', 'cleo'])} {effect}"
        for table in (with_hidden, without):
            table.type(line)
        assert players.view(with_hidden.encounter) == players.view(without.encounter)
        for table in (with_hidden, without):
            table.next()
    assert hidden_turns >= 3


@pytest.mark.parametrize("hidden", [1, 2, 3])
def test_a_hidden_member_of_a_mob_leaves_no_gap(system, hidden):
    with_hidden, without = tables = abc(system, "A", start=False), abc(system, "A", start=False)
    for table, count in zip(tables, (3, 2), strict=True):
        table.add("Goblin", count=count, initiative=5, group="Secret cult")
        table.do(mobs.fold, [table["Goblin 1"].id])
    with_hidden.do(roster.edit, with_hidden[f"Goblin {hidden}"].id, hidden=True)
    for table in tables:
        table.start()
    marks = []
    for _ in range(6):
        seen = players.view(with_hidden.encounter)
        assert seen == players.view(without.encounter) and "cult" not in repr(seen)
        marks.append({row.name: row.turn for row in seen.rows})
        for table in tables:
            table.next()
    assert marks[0] == {"A": "Now", "Goblin 1": "Next", "Goblin 2": "Next"}
    assert marks[1] == {"A": "Next", "Goblin 1": "Now", "Goblin 2": "Now"}
