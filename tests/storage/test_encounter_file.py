import copy
import json
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import get_args, get_origin

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.table import Table, abc
from tracker.dice.notation import Dice, parse_dice
from tracker.errors import Refusal
from tracker.games.catalogue import GAMES
from tracker.model import players, roster, turns
from tracker.model.actions import perform
from tracker.model.logging_referee import LoggingReferee
from tracker.model.summary import summarise
from tracker.rules.combatant import Combatant
from tracker.rules.modifier import Modifier
from tracker.rules.reading import ability_types
from tracker.rules.vocabulary import Effect
from tracker.schema.fields import Name, alternatives, labelled_fields
from tracker.storage import encounter_file, json_file
from tracker.storage.encounter_file import decode, encode, sample_path

RELEASED = Path(__file__).parent / "released"
PARTICULAR = {"initiative_stat": "fire", "challenge": "1/4", "slots": "4/2", "rest_dice": parse_dice("2d8")}
"""For the fields that do not take just any text or dice."""


def unusual(block, base=None, depth=0):
    """A block with every labelled field away from its default."""
    if block is Modifier:  # Not all of its fields go together.
        return Modifier(on="checks", name="é", amount=2, dice=parse_dice("d4"), edge="advantage", using="axe")
    base, changes = base or block(), {}
    for field in labelled_fields(block):
        old = getattr(base, field.name)
        if field.extra("presets"):
            new = field.extra("presets")()["simple"]
        elif field.choices:
            new = next(value for value in field.choices if value != old)
        elif field.type is int:
            new = 3 if old == 2 else 2
        elif get_origin(field.type) is tuple and field.type != tuple[Name, ...]:
            kinds = alternatives(get_args(field.type)[0]) if depth < 3 else ()
            new = tuple(unusual(kind, depth=depth + 1) for kind in kinds)
        elif field.name in PARTICULAR:
            new = PARTICULAR[field.name]
        elif field.type is Effect:
            new = unusual(Effect, depth=depth + 1)
        else:
            plain = {
                bool: not old,
                str: "Orc <big> & “é”",
                Dice: parse_dice("2d4-1d2+1"),
                tuple[Name, ...]: ("fire",),
            }
            new = plain.get(field.type, {"Reflex": 3})
        changes[field.name] = new
    return replace(base, **changes)


def test_every_field_survives_saving_in_mid_round(system, tmp_path):
    table = abc(system)
    game = table.game
    odd = replace(
        unusual(Combatant, game.recruit("D", 9)),
        stats=unusual(game.stats_type),
        state=unusual(game.state_type),
        abilities=tuple(map(unusual, ability_types(game))),
    )
    table.do(roster.add, [table.game.recruit("Shade", 0, down=True)])
    odd = replace(odd, down=False)
    table.do(roster.add, [odd if game.anatomy else replace(odd, locations=())])
    table.next()
    for line in ("A bleed 1d4", "A blind end C", "B prone 2r", "C temp 4"):
        table.type(line)
    encounter = replace(table.encounter, options=unusual(game.options_type), title="D&D")
    encounter_file.save(encounter, tmp_path / "a.encounter")
    assert encounter_file.load(tmp_path / "a.encounter") == encounter
    jsonschema.validate(json.loads(encode(encounter)), encounter_file.schema(game))


def test_a_file_is_readable_json(system):
    table = Table(system)
    table.add("Éowyn")
    text = encode(table.encounter).decode()
    assert text.startswith('{\n  "format": "combat-tracker-encounter",\n  "version": 2,')
    assert '"name": "Éowyn"' in text


def test_the_samples_are_four_against_six_and_not_started(system):
    sample = encounter_file.load(sample_path(GAMES[system]))
    fighters = [each for each in sample.combatants if not each.schedule]
    assert (sample.round, sorted(each.side for each in fighters)) == (0, ["foes"] * 6 + ["party"] * 4)
    places = {each.group or each.name for each in sample.combatants}
    assert len({each.initiative for each in sample.combatants} - {None}) == len(places)
    assert all(each.hp >= 5 and each.abilities and not each.temp_hp for each in fighters)
    assert any(each.locations for each in sample.combatants) == (system == "mrq")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32"])
def test_a_file_resaved_by_a_text_editor_opens_the_same(encoding):
    data = sample_path(GAMES["mrq"]).read_bytes()
    resaved = json.dumps(json.loads(data), indent="\t", sort_keys=True).replace("\n", "\r\n")
    assert decode(resaved.encode(encoding)) == decode(data)


def edited(change):
    document = json.loads(encode(abc("ettes").encounter))
    change(document)
    return json.dumps(document).encode()


def combatant(**fields):
    return edited(lambda document: document["combatants"][1].update(fields))


BAD_FILES = {
    "empty": b" \n",
    "cut short": encode(abc("qod").encounter)[:500],
    "not a Combat Tracker encounter": b"\x89PNG\r\n",
    "its `format` is not": b'{"name": "package"}',
    "not valid JSON.*line 3": b'{\n"format": 1,\n oops}',
    "newer Combat Tracker .version 99": b'{"title": 7, "version": 99, "format": "combat-tracker-encounter"}',
    "`version` is missing": edited(lambda document: document.update(version="1")),
    "unknown system “dnd”": edited(lambda document: document.update(system="dnd")),
    "“B”.*hp: expected a whole number, got text": combatant(hp="many"),
    "“B”.*hp is 21": combatant(hp=21),
    "“B”.*max_hp: the least allowed is 0": combatant(max_hp=-4),
    "“B”.*stats.tier: there is no such choice": combatant(stats={"tier": "demigod"}),
    "“B”.*unknown field `colour`": combatant(colour="red"),
    "“B”.*weapon_die: “2d”": combatant(attacks=[{"kind": "melee", "weapon_die": "2d"}]),
    "“B”.*`id` is 1": combatant(id=1),
    "“B”.*`due`": combatant(due=None),
    "“B”.*`timer`": combatant(conditions=[{"name": "Prone", "timer": {"ends": "end", "turn_of": 9}}]),
    "`active` is 9": edited(lambda document: document.update(active=9)),
    "more than 2,000 combatants": edited(lambda document: document.update(combatants=[{}] * 100_000)),
    "nested too deeply": b'{"a":' + b"[" * 200_000,
    "not UTF-8": combatant(name="X").replace(b'"X"', b'"\xe9"'),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause_and_left_alone(cause, tmp_path):
    path = tmp_path / "bad.encounter"
    path.write_bytes(BAD_FILES[cause])
    with pytest.raises(Refusal, match=f"Cannot open bad.encounter: .*{cause}"):
        encounter_file.load(path)
    assert path.read_bytes() == BAD_FILES[cause]


def test_a_huge_file_a_folder_and_a_missing_file_are_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(100_000_001)
    for name, cause in (("huge", "larger than 100 MB"), (".", "a folder"), ("gone", "Cannot open gone")):
        with pytest.raises(Refusal, match=cause):
            encounter_file.load(tmp_path / name)


def test_a_file_that_could_not_be_opened_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(json_file, "MAX_BYTES", 500)
    with pytest.raises(Refusal, match="could not be opened again"):
        encounter_file.save(abc("qod").encounter, tmp_path / "a.encounter")
    assert not list(tmp_path.iterdir())


def places(value, path=()):
    yield path
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield from places(value[key], (*path, key))


def mutated(document, choose):
    document = copy.deepcopy(document)
    *parents, last = choose([path for path in places(document) if path])
    holder = document
    for key in parents:
        holder = holder[key]
    strange = [
        None,
        True,
        -1,
        0,
        1,
        3,
        999,
        10**6,
        -(10**6),
        2**63,
        10**30,
        0.5,
        "",
        "x",
        "1d0",
        "200d1000",
        [],
        [0, 0],
        {},
    ]
    if (value := choose([*strange, "delete"])) == "delete":
        del holder[last]
    else:
        holder[last] = value
    return document


@settings(max_examples=300)
@given(seed=st.integers(0, 10**9))
def test_a_mutated_file_is_refused_or_can_be_played_and_saved(system, seed):
    random = Random(seed)
    released = RELEASED / "1" / f"{system}.encounter"
    document = json.loads((released if released.exists() else sample_path(GAMES[system])).read_bytes())
    document |= {"log": document["log"][:2], "began_at": 0, "opening": []}
    try:
        encounter = decode(json.dumps(mutated(document, random.choice)).encode())
    except Refusal as refusal:
        assert "\n" not in str(refusal)
        return
    for _ in range(12):
        with suppress(Refusal):
            encounter = perform(encounter, turns.next_turn, LoggingReferee(random))
    assert decode(encode(encounter)) == encounter
    events = sum(bool(each.schedule) for each in encounter.combatants)
    assert len(summarise(encounter).lines) >= len(players.view(encounter).rows) - events


@given(cut=st.integers(0, 3000), length=st.integers(0, 9), noise=st.binary(max_size=6))
def test_damaged_bytes_are_refused_or_read(cut, length, noise):
    data = encode(abc("mrq").encounter)
    with suppress(Refusal):
        assert decode(data[:cut] + noise + data[cut + length :]).game.id == "mrq"
