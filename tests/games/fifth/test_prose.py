"""Invented creatures, in the wording of the two editions' stat blocks."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.written import Written
from tracker.errors import Refusal
from tracker.games.catalogue import GAMES
from tracker.games.fifth.reading.creature import creature
from tracker.games.fifth.reading.printed import Entry, Printed
from tracker.model import roster
from tracker.notation.stat_text import read_combatants
from tracker.rules.formats import BY_HAND
from tracker.rules.reading import checked
from tracker.schema.plain import to_plain

GAME = GAMES["5e"]
HITS = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) slashing damage"
SICKLE = "Melee Sickle: reach 5 ft; 1d8+3 slashing, +5 to hit"
ARMS = [
    Entry("action", "Sickle", f"{HITS}."),
    Entry(
        "action", "Barbed Tail", "Melee Weapon Attack: +5 to hit, reach 10 ft. Hit: 3 (1d6) piercing damage."
    ),
    Entry("action", "Dart", "Ranged Weapon Attack: +4 to hit, range 20/60 ft. Hit: 2 (1d4) piercing damage."),
    Entry(
        "action",
        "Wail",
        "Each creature within 30 feet must succeed on a DC 12 Wisdom saving throw or be deafened.",
    ),
]
REPEATS = (
    "The target can repeat the saving throw at the end of each of its turns, ending the "
    "effect on itself on a success."
)


def read(*entries, **fields):
    found = creature(
        Printed("Reed stalker", **{"armor_class": "13", "hitpoints": "40"} | fields, entries=list(entries))
    )
    checked(GAME, found.content)
    return found


def without_words(part):
    plain = to_plain(part)
    return [{key: value for key, value in each.items() if key != "description"} for each in plain]


def written(lines):
    (block,) = read_combatants(GAME, f"It (foes)\nHitpoints 1. Legendary actions 3\n{lines}")
    return block


def assert_reads_as(entries, lines):
    found, wanted = read(*entries), written(lines)
    assert found.unread == ()
    for part in ("abilities", "options", "traits", "resources"):
        assert without_words(getattr(found.content, part)) == without_words(getattr(wanted, part))


ACTIONS = [
    (f"{HITS}.", SICKLE),
    ("Melee Attack Roll: +5, reach 5 ft. Hit: 7 (1d8 + 3) Slashing damage.", SICKLE),
    ("Sickle. Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 1d8+3 slashing damage", SICKLE),
    (
        "Ranged Spell Attack: −1 to hit, range 60 ft. Hit: 1 cold damage.",
        "Spell attack Sickle: reach 60 ft; 1 cold, -1 to hit",
    ),
    (f"{HITS} plus 3 (1d6) acid damage.", f"{SICKLE}, +1d6 acid"),
    (
        f"{HITS}, or 8 (1d10 + 3) slashing damage if used with two hands, plus 2 (1d4) fire damage.",
        f'{SICKLE}, +1d4 fire\nMelee "Sickle (two hands)": reach 5 ft; 1d10+3 slashing, +5 to hit, +1d4 fire',
    ),
    (
        f"{HITS}. If the target is a creature, it must succeed on a DC 13 Strength saving throw or be "
        f"knocked prone.",
        f"{SICKLE}; on a hit, STR DC 13 or Prone",
    ),
    (
        f"{HITS}, and the target must make a DC 11 Constitution saving throw, taking 9 (2d8) poison damage "
        f"on a failed save, or half as much damage on a successful one.",
        f"{SICKLE}; on a hit, CON DC 11 or 2d8 poison else half",
    ),
    (
        f"{HITS}. The target must succeed on a DC 12 Constitution saving throw or be poisoned for 1 minute. "
        f"While poisoned in this way, the target is blinded. {REPEATS}",
        f"{SICKLE}; on a hit, CON DC 12 or (Poisoned (when it loses this, ends Blinded) for 10 rounds or "
        f"until it saves with CON DC 12, Blinded)",
    ),
    (
        f"{HITS}. If the target is Large or smaller, it is grappled (escape DC 14). Until this grapple ends, "
        f"the target is restrained, and the stalker can't bite another target.",
        f'{SICKLE}; on a hit, reminds "Only if the target is Large or smaller.", Grappled (when it '
        "loses this, ends Restrained) until the fight ends or until it saves with "
        "Athletics/Acrobatics DC 14, Restrained",
    ),
    (
        "The stalker spits pollen in a 30-foot cone. Each creature in that area must succeed on a DC 14 "
        "Dexterity saving throw or take 7 (2d6) poison damage and be stunned until the end of the stalker's "
        "next turn.",
        'Action Sickle: area, reach "30-foot cone"; DEX DC 14 or 2d6 poison and Stunned until the '
        "giver's next turn ends",
    ),
    (
        "Dexterity Saving Throw: DC 15, each creature in a 20-foot Cone. Failure: 14 (4d6) Cold damage, and "
        "the target has the Prone condition. Success: Half damage only.",
        'Action Sickle: area, reach "20-foot Cone"; DEX DC 15 or 4d6 cold and Prone else half',
    ),
    (
        "Wisdom Saving Throw: DC 12, one creature the stalker can see. Failure: The target has the "
        "Frightened condition until the start of its next turn.",
        "Action Sickle: WIS DC 12 or Frightened until its next turn starts",
    ),
    (
        "The stalker touches another creature. The target magically regains 9 (2d8) hit points.",
        "Action Sickle: ally; heals 2d8",
    ),
    ("The stalker sinks into the reeds, and comes up among others.", "Action Sickle: self"),
]


@pytest.mark.parametrize(("text", "lines"), ACTIONS)
def test_an_action(text, lines):
    assert_reads_as([Entry("action", "Sickle", text)], lines)


@pytest.mark.parametrize(
    ("section", "name", "line"),
    [
        ("action", "Hum (Recharge 5–6)", "Action Hum: self; recharge 5"),
        ("action", "Hum (3/Day)", "Action Hum: self; 3 per day"),
        ("action", "Hum (Recharges after a Short or Long Rest)", "Action Hum: self; 1 per short rest"),
        ("bonus action", "Hum", "Action Hum: self; 1 Bonus"),
        ("reaction", "Hum (Reed Form Only)", "Action Hum: self; 1 Reaction"),
        ("legendary", "Hum (Costs 2 Actions)", "Legendary Hum: self; 2 LA"),
    ],
)
def test_what_an_action_takes(section, name, line):
    assert_reads_as([Entry(section, name, "The stalker hums.")], line)


@pytest.mark.parametrize(
    ("text", "routines"),
    [
        (
            "The stalker makes three attacks: two with its sickles and one with its tail.",
            ["Sickle 2, Barbed Tail 1"],
        ),
        ("The stalker makes two melee attacks or two ranged attacks.", ["Sickle 2", "Dart 2"]),
        ("The stalker makes two attacks, either with its sickle or its dart.", ["Sickle 2", "Dart 2"]),
        ("The stalker can use its Wail. It then makes two Sickle attacks.", ["Sickle 2", "Wail 1, Sickle 2"]),
        (
            "The stalker makes two Sickle attacks. It can replace one attack with a use of Wail.",
            ["Sickle 2", "Sickle 1, Wail 1"],
        ),
        ("The stalker makes two attacks, using Sickle or Dart in any combination.", ["Sickle 2", "Dart 2"]),
    ],
)
def test_multiattack_has_an_ability_for_each_way_of_taking_it(text, routines):
    found = read(Entry("action", "Multiattack", text), *ARMS)
    ways = [each for each in found.content.abilities if each.name.startswith("Multiattack")]
    assert [", ".join(f"{use.ability} {use.times}" for use in each.steps) for each in ways] == routines
    assert found.unread == ()


def test_a_legendary_action_uses_its_namesake():
    found = read(
        *ARMS,
        Entry("legendary", "Sickle", "The stalker makes one sickle attack."),
        legendary_intro="It can take 2.",
    )
    last = found.content.abilities[-1]
    assert (last.name, last.steps[0].ability, found.content.stats.legendary_actions) == (
        "Sickle (legendary)",
        "Sickle",
        2,
    )


def test_two_breaths_share_one_recharge():
    text = "The stalker uses one of the following breaths.\nMist. It sighs.\nMurk. It coughs."
    lines = "Points Breath: 1, recharge 5\nAction Mist: self; 1 Breath\nAction Murk: self; 1 Breath"
    assert_reads_as([Entry("action", "Breath (Recharge 5-6)", text)], lines)


@pytest.mark.parametrize(
    ("section", "text", "line"),
    [
        (
            "trait",
            "The stalker has advantage on saving throws against spells and other magical effects.",
            "Trait Gift: Advantage on its saves with magical",
        ),
        (
            "trait",
            "The stalker has advantage on saving throws against being charmed.",
            "Trait Gift: Advantage on saves to resist Charmed",
        ),
        (
            "trait",
            "The stalker regains 5 hit points at the start of its turn.",
            "Trait Gift: when its turn starts, heals 5",
        ),
        (
            "trait",
            "The stalker has advantage on an attack roll against a creature if it stands in water.",
            "Option Gift: Advantage on its attacks",
        ),
        (
            "trait",
            "If the stalker moves at least 10 ft. straight toward a target and then hits it with a sickle "
            "attack on the same turn, the target takes an extra 3 (1d6) slashing damage.",
            "Option Gift: only with Sickle; 1d6 slashing",
        ),
        (
            "trait",
            "When the stalker dies, it bursts. Each creature within 5 feet of it must succeed on a DC 10 "
            "Dexterity saving throw or take 4 (1d8) acid damage.",
            "Trait Gift: when it drops over an area, DEX DC 10 or 1d8 acid",
        ),
        (
            "reaction",
            "The stalker adds 3 to its AC against one melee attack that would hit it.",
            "Option Gift: 1 Reaction; on its defence, only with melee, after the roll; +3 on its defences",
        ),
        ("trait", "The stalker can breathe in mud.", "Trait Gift"),
    ],
)
def test_a_trait(section, text, line):
    assert_reads_as([ARMS[0], Entry(section, "Gift", text)], f"{SICKLE}\n{line}")


def test_traits_that_are_stats():
    spells = (
        "The stalker is a 3rd-level spellcaster (spell save DC 12).\n1st level (4 slots): "
        "mire\n2nd level (2 slots): fog"
    )
    found = read(
        ARMS[0],
        Entry("trait", "Legendary Resistance (2/Day)", "It may succeed instead."),
        Entry("trait", "Bright Edge", "The stalker's weapon attacks are magical."),
        Entry("trait", "Spellcasting", spells),
    )
    stats = found.content.stats
    assert (stats.legendary_resistances, stats.slots, found.content.abilities[0].magical) == (2, "4/2", True)
    assert found.unread == ("Spellcasting: the library has no spell called mire, fog.",)


def test_a_spell_list_takes_its_spells_from_the_library_at_the_casters_dc():
    mire = written("Spell Mire: Level 1; STR DC 10 or Prone").abilities
    printed = Printed(
        "Hag", entries=[Entry("trait", "Innate Spellcasting", "(spell save DC 17)\n2/day each: mire")]
    )
    (spell,) = creature(printed, {"mire": mire}.__getitem__).content.abilities
    assert (spell.steps[0].target, spell.limit, spell.level) == (17, 2, 0)


@pytest.mark.parametrize(
    ("rest", "unread"),
    [
        (
            ", and the target is swallowed. It takes 7 (2d6) acid damage.",
            "…and the target is swallowed. It takes 7 (2d6) acid damage.",
        ),
        (
            ". If the moon is full, the target takes 7 (2d6) cold damage.",
            "If the moon is full, the target takes 7 (2d6) cold damage.",
        ),
    ],
)
def test_what_is_not_understood_is_kept_and_marked_and_nothing_after_it_is_applied(rest, unread):
    found = read(Entry("action", "Sickle", HITS + rest))
    (attack,) = found.content.abilities
    assert (found.unread, attack.description) == ((f"Sickle: {unread}",), HITS + rest)
    assert [step.text for step in attack.on_hit] == [BY_HAND + unread]


def test_an_unknown_trait_and_stray_lines_are_kept_and_marked():
    found = read(
        Entry("trait", "Moonsick", "It has disadvantage by moonlight."), strays=["Page 12"], challenge="hard"
    )
    assert found.content.traits[0].description == f"{BY_HAND}It has disadvantage by moonlight."
    assert found.content.notes == f"{BY_HAND}Challenge hard\n{BY_HAND}Page 12"


@pytest.mark.parametrize(
    ("text", "understood", "unread"),
    [
        ("cold; bludgeoning, piercing, and slashing from nonmagical attacks", ("cold", "nonmagical"), ()),
        (
            "Fire, bludgeoning, piercing, and slashing from nonmagical weapons that aren't silvered",
            ("fire", "unsilvered"),
            (),
        ),
        (
            "piercing and slashing from nonmagical attacks that aren't adamantine",
            ("nonadamantine piercing", "nonadamantine slashing"),
            (),
        ),
        ("Poison; Charmed, exhaustion", ("poison", "Charmed", "Exhaustion"), ()),
        (
            "cold, piercing, and slashing while in mud",
            ("cold",),
            ("Immune to piercing, slashing while in mud",),
        ),
    ],
)
def test_protection(text, understood, unread):
    found = read(immune=text)
    assert (found.content.stats.immune, found.unread) == (understood, unread)


@pytest.mark.parametrize(
    ("text", "hp", "dice"),
    [("1,040 (80d12 + 520)", 1040, "80d12+520"), ("3d8 − 1", 12, "3d8-1"), ("7", 7, "0"), ("", 0, "0")],
)
def test_hitpoints(text, hp, dice):
    found = read(hitpoints=text)
    assert (found.content.max_hp, str(found.hit_dice)) == (hp, dice)


def against_a_character(text, hp=30):
    table = Written("5e", f"P (party)\nHitpoints {hp}", start=False)
    table.do(roster.add, [read(Entry("action", "Sickle", text)).content])
    return table


def test_a_drained_maximum_is_the_damage_taken():
    table = against_a_character(
        f"{HITS}. The target must succeed on a DC 30 Constitution saving throw or its hit point maximum is "
        f"reduced by an amount equal to the damage taken."
    )
    table.attack("Reed stalker", "P", attack=15, damage=4)
    assert (table["P"].hp, table["P"].max_hp) == (23, 23)


@pytest.mark.parametrize(("hp", "status"), [(8, "Stable"), (7, "Dying")])
def test_only_the_poison_leaves_its_victim_stable(hp, status):
    table = against_a_character(
        f"{HITS}, and the target must succeed on a DC 30 Constitution saving throw or take 2 poison damage. "
        f"If the poison damage reduces the target to 0 hit points, the target is stable but poisoned for 1 "
        f"hour, even after regaining hit points, and is paralyzed while poisoned in this way.",
        hp,
    )
    table.attack("Reed stalker", "P", attack=15, damage=4)
    assert table.game.status(table["P"])[0] == status


def test_one_who_has_saved_is_immune_to_that_ability_alone():
    table = against_a_character(
        "One creature must succeed on a DC 15 Wisdom saving throw or become frightened for 1 minute. If a "
        "creature's saving throw is successful, the creature is immune to it for the next 24 hours."
    )
    table.attack("Reed stalker", "P", save=15)
    table.attack("Reed stalker", "P", save=1)
    assert table.conditions("P") == ["Immune to Sickle"]


WORDS = sorted(
    {word for text, _ in ACTIONS for word in text.split()} | {"999d999", "0", "(", "<0>", "\n", "Multiattack"}
)


@settings(max_examples=300)
@given(st.data())
def test_mutated_prose_gives_a_creature_or_our_own_error(data):
    words = data.draw(
        st.sampled_from([text for text, _ in ACTIONS] + ["It makes two attacks: one with its dart."])
    ).split()
    for _ in range(data.draw(st.integers(1, 4))):
        at = data.draw(st.integers(0, len(words)))
        words[at : at + data.draw(st.integers(0, 2))] = data.draw(
            st.lists(st.sampled_from(WORDS), max_size=3)
        )
    section = data.draw(st.sampled_from(["action", "trait", "legendary", "reaction"]))
    name = data.draw(st.sampled_from(["Multiattack", "Sickle", "", "(Recharge 9)", "Spellcasting"]))
    try:
        found = read(*ARMS, Entry(section, name, " ".join(words)))
    except Refusal:
        return
    assert {each.name for each in ARMS} <= {each.name for each in found.content.abilities}
