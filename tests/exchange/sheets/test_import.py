import csv
import datetime
import io
import zipfile
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.exchange.sheets.workbooks import as_ods, as_xlsx
from tests.table import Table
from tracker.errors import Refusal
from tracker.exchange import sources
from tracker.exchange.sheets import cells, columns, roster
from tracker.exchange.sheets.export import roster_csv
from tracker.games.catalogue import GAMES
from tracker.rules.attack import Attack
from tracker.rules.reading import combatant_type
from tracker.rules.vocabulary import Heal
from tracker.schema.plain import from_plain
from tracker.storage import encounter_file

HEADER = [
    "name",
    "side",
    "count",
    "hp",
    "glance_ac",
    "hit_ac",
    "attack",
    "bonus",
    "weapon_die",
    "crit_chance",
    "notes",
]
ROWS = [
    ["Gnoll", "foes", 2, 11, 13, 17, "Flail", 3, "1d8", 10, "Laughs; then, bites"],
    ["Zoë", "party", 1, 30, 12, 12, "", "", "", "", "Two\nlines"],
]
GNOLL = {
    **{"name": "Gnoll", "hp": 11, "max_hp": 11, "notes": "Laughs; then, bites", "state": {}},
    "stats": {"glance_ac": 13, "hit_ac": 17},
    "attacks": [{"kind": "weapon", "name": "Flail", "bonus": 3, "weapon_die": "1d8", "crit_chance": 10}],
}
ZOE = {
    **{"name": "Zoë", "side": "party", "hp": 30, "max_hp": 30, "notes": "Two\nlines", "state": {}},
    "stats": {"glance_ac": 12, "hit_ac": 12},
}
EXPECTED = [from_plain(each, combatant_type(GAMES["qod"])) for each in (GNOLL, GNOLL, ZOE)]


def as_csv(rows=(HEADER, *ROWS), separator=",", **style):
    written = io.StringIO()
    csv.writer(written, delimiter=separator, **style).writerows(rows)
    return written.getvalue()


SPELLINGS = {
    **{f"separator {each!r}": as_csv(separator=each) for each in ",;\t|:"},
    **{encoding: as_csv().encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
    "a sep line": "sep=#\r\n" + as_csv(separator="#"),
    "old Mac line ends": as_csv(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "a title and blank rows": as_csv(
        [["Monsters, by name"], [], HEADER, [""] * 11, ROWS[0], [], HEADER, ROWS[1], []]
    ),
    "stray spaces and capitals": as_csv(
        [[f" {each.upper()} " for each in HEADER], *([f" {c}\u00a0" for c in r] for r in ROWS)]
    ),
    "accents stored apart": as_csv().replace("ë", "e\u0308"),
    "scientific numbers": as_csv().replace(",11,", ",1.10E+01,"),
    "HPs": as_csv().replace(",hp,", ",HPs,"),
    "a total": as_csv([HEADER, *ROWS, ["Total", "", 3, 41]]),
    "everyday words": as_csv(
        [
            [
                "XP",
                "Beast name",
                "Team",
                "Qty",
                "Hit Points",
                "Armour",
                "Weapon",
                "To Hit",
                "Damage",
                "Crit %",
                "Comments",
            ],
            [50, "Gnoll", "Enemy", "2,0", "11 (2d8+2)", "13 / 17", "Flail", "+3", "1D8", "10%", ROWS[0][-1]],
            ["-", "Zoë", "PC", "NA", "4d10 + 8", "12", "-", "n/a", "—", "NA", ROWS[1][-1]],
        ],
        ";",
    ),
    "xlsx": as_xlsx([["Read me"]], [["A title"], [], HEADER, *ROWS]),
    "xlsx percentages": as_xlsx([HEADER, [*ROWS[0][:-2], 0.1, ROWS[0][-1]], ROWS[1]]),
    "a saved xlsx": (Path(__file__).parent / "monsters.xlsx").read_bytes(),
    "ods": as_ods([HEADER, *ROWS]),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_ordinary_spelling_gives_the_same_roster(read, spelling):
    reading = read(SPELLINGS[spelling])
    assert (reading.problems, reading.recruits()) == ([], EXPECTED)


@pytest.mark.parametrize(
    ("sheet", "problem"),
    [
        ('name,hp\nA,5\nB,"1,234"', "Row 3, column “hp”: “1,234” could be thousands or a decimal"),
        ("title\n\nname,hp\nA,lots", "Row 4, column “hp”: “lots” is not a number"),
        ("name,hp,side\nA,5,maybe", "Row 2, column “side”: “maybe” is not party, foes or neutral"),
        ("name,hp,damage\nA,5,2d", "Row 2, column “damage”: “2d”"),
        ("name,hp,max hp\nA,9,5", "Row 2, column “hp”: hp is 9"),
        ("name,hp,hit points\nA,5,6", "Row 2, column “hit points”: it disagrees with column “hp”"),
        ("name,hp,attack\nA,5,+4\nB,5,Axe", "Row 2, column “attack”: “+4” is a number"),
        ("name;hp;arn\nA;5;2,5", "Row 2, column “arn”: “2,5” is not a whole number"),
        ("name,hp\nOrc, big,5", "Row 2: it has more cells than the header"),
        ("name,hp\n#REF!,5", "Row 2, column “name”: “#REF!” is a formula's error"),
        ("name,hp\n,5", "Row 2: it has no name"),
        ("name,hp\n", "There are no rows"),
        ("colour,size\nred,3", "No column gives the name"),
        (
            as_xlsx([["name", "hp", "hit ac"], ["A", 5, datetime.date(2026, 10, 12)]]),
            "Row 2, column “hit ac”: “2026-10-12” is a date",
        ),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "xlsx",
)
def test_a_bad_or_ambiguous_cell_is_named(read, sheet, problem):
    (found,) = read(sheet).problems
    assert found.startswith(problem)


@pytest.mark.parametrize(
    "column", ["Init bonus\nA,5,3", "Initiative (mod)\nA,5,3", "Initiative\nA,5,+3\nB,5,0"]
)
def test_an_initiative_bonus_is_not_a_rolled_initiative(read, column):
    reading = read(f"name,hp,{column}")
    assert {each.initiative for each in reading.recruits()} == {None}
    assert "not a rolled initiative" in reading.notices[0]


def test_a_rolled_initiative_is_kept_and_unused_columns_are_reported(read):
    reading = read("Player name,Character name,HP,Init,XP\nSam,Maren,7/20,14,300")
    (maren,) = reading.recruits()
    assert (maren.name, maren.hp, maren.max_hp, maren.initiative) == ("Maren", 7, 20, 14)
    assert reading.notices == [
        "Ignored columns: “Player name”, “XP”.",
        "Guessed from their headers: “Character name” as Name; “Init” as Initiative.",
    ]


def test_each_games_own_columns(read):
    (bandit,) = read(
        "name,hp,tier,melee,armour,shield,weapon,damage\nB,9,Expert,65%,2,yes,Axe,1d8+1", "ettes"
    ).recruits()
    assert (bandit.stats.tier, bandit.stats.melee, bandit.stats.armor, bandit.stats.shield) == (
        "expert",
        65,
        2,
        True,
    )
    assert (str(bandit.abilities[0].weapon_die), bandit.abilities[0].damage_bonus) == ("1d8", 1)
    (raider,) = read(
        "name,CON,SIZ,DM,attack,kind,skill,damage\nR,11,12,-1d2,Dart,Thrown,40%,1d4", "mrq"
    ).recruits()
    assert (raider.max_hp, str(raider.stats.damage_modifier), raider.abilities[0].title) == (
        36,
        "-1d2",
        "Thrown",
    )
    (witch,) = read("name,hp,reflex,attack,damage,miss percent\nW,9,14,Hex,2d6,50").recruits()
    assert (witch.stats.defenses, witch.abilities[0].title, str(witch.abilities[0].damage)) == (
        {"Reflex": 14},
        "Magic",
        "2d6",
    )


def zipped(name, content):
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return written.getvalue()


UNREADABLE = {
    "empty": lambda: "\n\n",
    "never closed": lambda: 'name,hp\n"A,5\nB,6\n',
    "not text": lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "larger than 20 MB": lambda: b"a" * 20_000_001,
    "unpacked, it is larger": lambda: zipped("xl/sharedStrings.xml", b" " * 20_000_001),
    "more than 20,000 rows": lambda: "name,hp\n" + "A,1\n" * 20_001,
    "20,000 rows": lambda: as_ods([HEADER], blank_rows=10**9),
    "damaged": lambda: as_xlsx([HEADER])[:900],
    "not a readable": lambda: zipped("readme.txt", "hello"),
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_a_sheet_that_cannot_be_read_is_refused(read, cause):
    with pytest.raises(Refusal, match=cause):
        read(UNREADABLE[cause]())


@given(
    st.lists(
        st.lists(
            st.sampled_from([*HEADER, "ac", "kind", "", "-1", "9" * 30, "1/2", "(", "d6", '"', "0"]),
            max_size=5,
        )
    )
)
def test_any_cells_give_a_roster_or_a_message(rows):
    game = GAMES["qod"]
    sheet = cells.sheet_from_text(
        as_csv([["name", "hp", "ac", "damage", "count"], *rows]), partial(columns.header_score, game)
    )
    reading = roster.Table(game, sheet).read()
    assert reading.problems or reading.recruits()


def test_an_exported_roster_imports_back(tmp_path, system):
    sample = encounter_file.load(encounter_file.sample_path(GAMES[system]))
    (tmp_path / "roster.csv").write_bytes(roster_csv(sample))
    reading = roster.Table(sample.game, sources.from_file(sample.game, tmp_path / "roster.csv")).read()
    assert (reading.problems, reading.notices) == ([], [])
    for old, new in zip(
        [each for each in sample.listed() if not each.schedule], reading.recruits(), strict=True
    ):
        attack = next(each for each in old.abilities if isinstance(each, Attack))
        healing = tuple(step for step in attack.on_hit if isinstance(step, Heal))
        stats = replace(old.stats, parries=()) if system == "mrq" else old.stats
        assert new == replace(
            old,
            id=0,
            base_name="",
            locations=(),
            resources=(),
            traits=(),
            options=(),
            stats=stats,
            abilities=(replace(attack, on_hit=healing, on_miss=()),),
        )


@pytest.mark.parametrize(
    "name", ["=SUM(A1)", "+1", "-", "@home", "'quoted", "NA", "Total", "Name", 'a,"b"', "Orc  <big>"]
)
def test_names_stay_text_in_a_spreadsheet(read, name):
    table = Table("mrq")
    table.add(name, notes=name, stats={"damage_modifier": "-1d2"})
    exported = roster_csv(table.encounter)
    assert not [
        cell
        for row in csv.reader(io.StringIO(exported.decode()))
        for cell in row
        if cell.startswith(tuple("=+-@"))
    ]
    (back,) = read(exported, "mrq").recruits()
    assert (back.name, back.notes, back.stats) == (name, name, table[name].stats)


def test_several_columns_of_notes_or_tags_are_joined(read):
    (ox,) = read('name,hp,Description,Remarks,Tags,Keywords\nOx,9,Big,Slow,beast,"farm, beast"').found
    assert (ox.combatant.notes, ox.tags) == ("Big\nSlow", ("beast", "farm"))
