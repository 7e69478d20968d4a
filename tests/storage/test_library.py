import json
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from tests.table import Table
from tracker.errors import Refusal
from tracker.model import roster
from tracker.rules.catalogue import GAMES
from tracker.storage.library import Library, count_and_query, search
from tracker.storage.stock import Stock, starter_stock


@pytest.fixture
def library(tmp_path):
    with closing(Library(tmp_path / "library.sqlite")) as library:
        yield library


def goblin(library, game):
    return search(library.cards(game, "creature"), "goblin")[0]


def test_the_starter_content_is_marked_and_uses_every_kind_of_attack(system):
    entries = starter_stock(GAMES[system])
    creatures, arms = ([each for each in entries if each.kind == kind] for kind in ("creature", "attack"))
    assert len(creatures) >= 15
    assert len(arms) >= 12
    assert all("starter" in each.tags for each in entries)
    assert {"rabble", "boss"} <= {tag for each in creatures for tag in each.tags}
    assert {type(each.attack) for each in arms} == set(GAMES[system].attack_types)


def test_a_fight_changes_neither_the_entry_nor_the_other_copy(library, system):
    table = Table(system)
    card = goblin(library, table.game)
    entry = library[card.id]
    table.do(roster.add, entry.recruits(2))
    other = table["Goblin 2"]
    table.type("gob1 -2")
    table.do(roster.edit, table["Goblin 1"].id, attacks=(), stats=table.game.stats_type())
    assert (library[card.id], table["Goblin 2"]) == (entry, other)
    assert other.attacks == entry.combatant.attacks != ()


def test_rolled_hitpoints_come_from_the_dice(library):
    entry = library[goblin(library, GAMES["ettes"]).id]
    rolled = {each.max_hp for each in entry.recruits(50, Random(1))}
    assert str(entry.hit_dice) == "4d6"
    assert len(rolled) > 5
    assert rolled <= set(range(4, 25))


def test_search_takes_names_and_tags_and_puts_the_closest_first(library):
    game = GAMES["ettes"]
    library.add(
        [Stock(system="ettes", kind="creature", tags=("bandit",), combatant=game.recruit("Aardvark", 3))]
    )
    cards = library.cards(game, "creature")
    assert [card.name for card in search(cards, "BAND")] == ["Bandit", "Bandit captain", "Aardvark"]
    assert [card.name for card in search(cards, "elite band")] == ["Bandit captain"]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("4 gob", (4, "gob")),
        ("4x gob", (4, "gob")),
        ("gob", (None, "gob")),
        ("4", (4, "")),
        ("3rd", (None, "3rd")),
    ],
)
def test_a_count_may_come_first(text, read):
    assert count_and_query(text) == read


def test_a_deleted_entry_stays_deleted_until_it_is_brought_back(library, tmp_path):
    game = GAMES["qod"]
    card = goblin(library, game)
    library.set_deleted(card.id, True)
    with closing(Library(tmp_path / "library.sqlite")) as reopened:
        assert card not in reopened.cards(game, "creature")
        assert reopened.cards(game, "creature", deleted=True) == [card]
    library.set_deleted(card.id, False)
    assert goblin(library, game) == card


def test_the_party_keeps_its_wounds_and_lasting_effects(library):
    table = Table("ettes")
    table.add("Maren", side="party", stats={"mana": 9})
    table.start()
    for line in ("maren -5", "maren cursed", "maren prone 2r", "maren mana -4", "maren ap -2"):
        table.type(line)
    library.keep_party(table.game, [replace(table["Maren"], hp=1), table.game.recruit("Tollo", 9)])
    library.keep_party(table.game, [table["Maren"]])
    later = Table("ettes")
    later.do(roster.add, library.party(table.game))
    assert (later.names, later["Maren"].hp, later.conditions("Maren")) == (["Maren", "Tollo"], 15, ["Cursed"])
    assert [later.game.left(later["Maren"], pool) for pool in ("mana", "action_points")] == [5, 5]


def test_export_and_import_add_only_what_is_new(library, tmp_path):
    own = Stock(system="mrq", kind="creature", combatant=GAMES["mrq"].recruit("Orc <big>", 9))
    library.add([own])
    count = library.export_file(tmp_path / "all.json")
    with closing(Library(tmp_path / "other.sqlite")) as other:
        assert other.import_file(tmp_path / "all.json") == (1, count - 1)
        assert other[search(other.cards(GAMES["mrq"], "creature"), "orc <")[0].id] == own


def test_a_library_file_with_its_keys_reordered_has_nothing_new(library, tmp_path):
    count = library.export_file(path := tmp_path / "all.json")
    path.write_text(
        json.dumps(json.loads(path.read_bytes(), object_pairs_hook=lambda pairs: dict(pairs[::-1])))
    )
    assert library.import_file(path) == (0, count)


def test_a_bad_library_file_adds_nothing(library, tmp_path):
    library.export_file(path := tmp_path / "all.json")
    path.write_text(
        path.read_text("utf-8").replace("Goblin", "New").replace('"max_hp": 190', '"max_hp": 1'), "utf-8"
    )
    with pytest.raises(Refusal, match=r"entry \d+: hp is 190"):
        library.import_file(path)
    assert not search(library.cards(GAMES["qod"], "creature"), "new")


def test_a_damaged_library_is_set_aside(tmp_path):
    (tmp_path / "library.sqlite").write_bytes(b"rubbish" * 999)
    with closing(Library(tmp_path / "library.sqlite")) as library:
        assert "damaged" in library.notice
        assert len(library.cards(GAMES["qod"], "creature")) >= 15
    assert [path.read_bytes()[:7] for path in tmp_path.glob("*.damaged-*")] == [b"rubbish"]
