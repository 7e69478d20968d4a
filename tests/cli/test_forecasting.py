import json

import pytest

from tests.abilities.scene import action, damage
from tests.analysis.test_balance import gauntlet
from tests.analysis.test_tactics import blow, fight
from tracker.cli.main import run
from tracker.storage import encounter_file


@pytest.fixture
def printed(tmp_path, capsys):
    def printed(table, *flags, status=0):
        encounter_file.save(table.encounter, path := tmp_path / "fight.encounter")
        before = path.read_bytes()
        assert run(["forecast", str(path), "--seed=1", "--cores=1", *flags]) == status
        assert path.read_bytes() == before
        output = capsys.readouterr()
        return output.err if status else json.loads(output.out) if "--json" in flags else output.out

    return printed


@pytest.mark.parametrize("margin", ["0.05", "5%"])
def test_a_margin(printed, margin):
    found = printed(gauntlet(3), "--json", "--margin", margin)
    assert 0.04 < max(found["margins"].values()) <= 0.05
    assert printed(gauntlet(3), "--json", "--margin", margin, "--runs", "30")["runs"] == 30


def test_the_area(printed):
    table = fight(action("Burst", damage("6"), targets="area"), foes=6, foe_hp=6)
    assert printed(table, "--json", "--runs=2")["mean_rounds"] == 2
    assert printed(table, "--json", "--runs=2", "--area=2")["mean_rounds"] == 3
    assert "an area on up to 2," in printed(table, "--runs=2", "--area=2")


def test_the_cost_and_what_is_left_out(printed):
    table = fight(blow(1, "Poke"), blow(30, "Big", limit=3), foe={"attacks": [blow(4)]})
    found = printed(table, "--json", "--runs=2")
    hero = {"hp_lost": 4, "spent": {"Big": 2}}
    assert found["cost"] == {"anyone_down": 0, "anyone_dead": 0, "party": {"Hero": hero}}
    assert {"why": "never_chosen", "combatant": "Hero", "name": "Poke"} in found["left_out"]
    text = printed(table, "--runs=2")
    assert "Hero loses 4.0 of 20 hitpoints, and spends Big 2.0 of 3" in text and "Hero's Poke" in text


def test_a_balanced_fight_is_saved(printed, tmp_path):
    out = tmp_path / "out.encounter"
    found = printed(gauntlet(1), "--json", "--balance=rat", "--chance=60%", "--margin=0.05", f"-o{out}")
    assert found["balance"] == {"foe": "Rat", "by": "number", "value": 5, "reached": True}
    assert len(found["down"]) == len(encounter_file.load(out).combatants) == 6


def test_a_chance_out_of_reach_is_said(printed):
    text = printed(
        fight(blow(99), foe_hp=1), "--balance=Foe", "--chance=0.5", "--by=hitpoints", "--margin=0.2"
    )
    assert "No scale of Foe's hitpoints gives 50%. The nearest is " in text


def test_an_unknown_foe_is_refused_with_those_there_are(printed):
    assert "called “Hero”, only Rat." in printed(gauntlet(1), "--balance=Hero", "--chance=0.5", status=1)


@pytest.mark.parametrize(
    "flags",
    [
        *([f"--margin={each}"] for each in ("0", "2", "nan", "-1%", "wide", "")),
        ["--area=0"],
        ["--balance=Rat"],
        ["--chance=0.5"],
        ["--balance=Rat", "--chance=100%"],
        ["--balance=Rat", "--chance=0.5", "--runs=9"],
    ],
    ids=" ".join,
)
def test_wrong_usage(printed, flags):
    with pytest.raises(SystemExit, match="2"):
        printed(gauntlet(1), *flags)
