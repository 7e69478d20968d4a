"""The manual's examples that have no test beside their feature."""

import json
import re
import shlex

import pytest

from tests.table import Table
from tracker.cli.main import run
from tracker.errors import Refusal
from tracker.games.catalogue import GAMES
from tracker.model import roster
from tracker.notation.stat_text import read_combatants
from tracker.resources import MANUAL
from tracker.storage import encounter_file


def page(name):
    return (MANUAL / f"{name}.md").read_text("utf-8")


def blocks(name, language):
    found = re.findall(r"(?ms)^```(\w*)\n(.*?)^```$", page(name))
    return [text for marked, text in found if marked == language]


def table_of(system, text):
    table = Table(system)
    table.do(roster.add, read_combatants(table.game, text))
    return table


@pytest.mark.parametrize(
    ("name", "system", "names"),
    [
        ("quest-of-destiny", "qod", ["Weir eel", "Mother of eels"]),
        ("runequest", "mrq", ["Hrafna"]),
        ("bodies", "mrq", ["Crag griffin"]),
    ],
)
def test_a_games_page_has_stat_blocks_that_can_be_read(name, system, names):
    (text,) = blocks(name, system)
    assert [each.name for each in read_combatants(GAMES[system], text)] == names


@pytest.mark.parametrize(("name", "system"), [("importing", "ettes"), ("runequest", "mrq")])
def test_a_text_to_paste_is_imported(name, system, tmp_path):
    (text,) = blocks(name, "text")
    (tmp_path / "pasted.txt").write_text(text, "utf-8")
    assert run(["import", str(tmp_path / "pasted.txt"), "--system", system, "-o", str(tmp_path / "out")]) == 0
    (creature,) = encounter_file.load(tmp_path / "out").combatants
    assert text.splitlines()[0].endswith(creature.name)


@pytest.mark.parametrize(
    ("name", "system", "language", "other", "user"),
    [("quest-of-destiny", "qod", "qod", "Corvin", "mother"), ("any-game", "any", "", "Odile", "wrecker")],
)
def test_a_pages_command_line_works_on_its_stat_block(name, system, language, other, user):
    table = table_of(system, f"{blocks(name, language)[0]}\n{other} (party)\nHitpoints 30.")
    table.start()
    before = len(table.encounter.log)
    table.type(re.search(rf"`({user} uses [^`]+)`", page(name))[1])
    assert any(other in line.text for line in list(table.encounter.log)[before:])


def test_fire_damage_can_be_typed_in_every_game(system):
    table = table_of(system, "Ogre (foes)\nHitpoints 30.\nTrait Scales: resists 5 fire")
    table.type("ogre -7 fire")
    assert table.encounter.combatants[0].hp == 28


def test_a_game_with_no_damage_types_suggests_the_common_ones():
    with pytest.raises(Refusal, match=r"Use .*fire"):
        table_of("any", "Ogre (foes)\nHitpoints 30.").type("ogre -7 weapon")


def test_the_requests_are_answered(tmp_path, capsys):
    requests = re.findall(r'(?m)^\{"system".*', page("commands"))
    (tmp_path / "requests").write_text("\n".join(requests), "utf-8")
    assert run(["resolve", str(tmp_path / "requests")]) == 0
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert (first["outcome"], first["damage"]) == ("hit", 8)  # 15 glances, and ArN 4 makes up the gap to 17.
    assert second["outcome"] in ("hit", "miss")


def test_the_forecast_commands_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    fighters = (f"{who}\nHitpoints 9. Melee 70.\nMelee Club: d8" for who in ("Maren (party)", "Ogre (foes)"))
    encounter_file.save(table_of("ettes", "\n\n".join(fighters)).encounter, tmp_path / "fight.encounter")
    for line in re.findall(r"(?m)^\$ combat-tracker (forecast .*)", page("commands")):
        assert run([*shlex.split(line), "--cores", "1", "--seed", "1"]) == 0
    assert (tmp_path / "fair.encounter").exists()


def test_every_link_to_a_heading_finds_it():
    for path in MANUAL.glob("*.md"):
        for name, anchor in re.findall(r"\]\((?:([\w-]+)\.md)?#([^)]+)\)", page(path.stem)):
            headings = re.findall(r"(?m)^#+ (.*)", page(name or path.stem))
            anchors = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in anchors, f"{path.name} links to {name}#{anchor}"


def effect_examples():
    section = page("keys").partition("### Effects")[2].partition("\n## ")[0]
    return re.findall(r"`(.+?)`", "\n".join(re.findall(r"(?m)^\|.*", section)))


@pytest.mark.parametrize("words", effect_examples())
def test_what_may_follow_an_effects_name_gives_that_effect(words):
    in_qod = words in ("hit ac+2", "until save", "until save 12")
    system = "qod" if in_qod else "mrq" if "%" in words else "ettes"
    sword = "" if in_qod else "Melee Sword: d8"
    table = table_of(system, f"Maren (party)\nHitpoints 30.\n{sword}\n\nTollo (party)\nHitpoints 30.")
    table.start()
    table.type(f"maren hexed {words}")
    (maren,) = (each for each in table.encounter.combatants if each.name == "Maren")
    assert [each.name for each in maren.effects] == ["Hexed"]
