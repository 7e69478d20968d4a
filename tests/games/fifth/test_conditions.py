import pytest

from tests.games.fifth.cast import HIT, fight
from tracker.games.fifth.checks import Check
from tracker.games.fifth.conditions import CONDITIONS
from tracker.model import checks, initiative

FLAT, UP, DOWN, FAILS = "d20", "2d20kh1", "2d20kl1", "automatic failure"
# Its attack; melee and ranged attacks on it; its ability check; its STR, DEX and WIS saves.
ROLLS = {
    "Blinded": (DOWN, UP, UP, FLAT, FLAT, FLAT, FLAT),
    "Charmed": (FLAT,) * 7,
    "Deafened": (FLAT,) * 7,
    "Exhaustion": (FLAT, FLAT, FLAT, DOWN, FLAT, FLAT, FLAT),
    "Exhaustion 2": (FLAT, FLAT, FLAT, DOWN, FLAT, FLAT, FLAT),
    "Exhaustion 3": (DOWN, FLAT, FLAT, DOWN, DOWN, DOWN, DOWN),
    "Frightened": (DOWN, FLAT, FLAT, DOWN, FLAT, FLAT, FLAT),
    "Grappled": (FLAT,) * 7,
    "Incapacitated": (FLAT,) * 7,
    "Invisible": (UP, DOWN, DOWN, FLAT, FLAT, FLAT, FLAT),
    "Paralyzed": (FLAT, UP, UP, FLAT, FAILS, FAILS, FLAT),
    "Petrified": (FLAT, UP, UP, FLAT, FAILS, FAILS, FLAT),
    "Poisoned": (DOWN, FLAT, FLAT, DOWN, FLAT, FLAT, FLAT),
    "Prone": (DOWN, UP, DOWN, FLAT, FLAT, FLAT, FLAT),
    "Restrained": (DOWN, UP, UP, FLAT, FLAT, DOWN, FLAT),
    "Stunned": (FLAT, UP, UP, FLAT, FAILS, FAILS, FLAT),
    "Unconscious": (DOWN, UP, FLAT, FLAT, FAILS, FAILS, FLAT),  # It is Prone as well.
}
CANNOT_ACT = ("Incapacitated", "Paralyzed", "Petrified", "Stunned", "Unconscious")


def dice_in(log):
    return next(each for each in (FAILS, UP, DOWN, FLAT) if each in str(log))


def bearing(condition):
    table = fight()
    table.enter(f"t {condition}")
    return table


def test_all_fifteen_are_there():
    fifteen = {name.split()[0] for name in ROLLS}
    assert len(fifteen) == 15 and fifteen <= set(CONDITIONS)


@pytest.mark.parametrize("condition", ROLLS)
def test_what_it_does_to_rolls(condition):
    table = bearing(condition)
    attacks = [table.enter(f"{line} with attack=2") for line in ("t uses club", "h uses sword", "h uses bow")]
    rolled = [table.do(checks.make_check, 2, Check(name=name)) for name in ("Athletics", "STR", "DEX", "WIS")]
    assert tuple(map(dice_in, attacks + rolled)) == ROLLS[condition]


@pytest.mark.parametrize("condition", ROLLS)
def test_who_loses_its_turn_and_its_reaction(condition):
    table = bearing(condition)
    assert table.left("T", "reaction") == (condition not in CANNOT_ACT)
    table.next()
    assert table.active == ("H" if condition in CANNOT_ACT else "T")


@pytest.mark.parametrize("condition", ["Paralyzed", "Unconscious", "Stunned"])
def test_a_hit_from_within_5_feet_on_the_paralyzed_or_unconscious_is_critical(condition):
    lines = (
        "sword on t with",
        "bow on t with within 5 feet,",
        "sword on t with beyond 5 feet,",
        "bow on t with",
    )
    critical = ["critically" in bearing(condition).enter(f"h uses {line} {HIT}") for line in lines]
    assert critical == [condition != "Stunned"] * 2 + [False] * 2


def test_the_gm_says_how_near_one_who_is_prone_is():
    assert dice_in(bearing("Prone").enter("h uses sword on t with beyond 5 feet")) == DOWN
    assert dice_in(bearing("Prone").enter("h uses bow on t with within 5 feet")) == UP


def test_initiative_is_an_ability_check():
    assert dice_in(bearing("Poisoned").do(initiative.roll_again, [2])) == DOWN


def test_the_petrified_take_half_and_no_poison():
    table = bearing("Petrified")
    assert [table.lost(line) for line in ("t -9 fire", "t -9 poison")] == [{"T": 4}, {}]


def test_exhaustion_adds_up_halves_the_maximum_and_kills():
    table = fight("Action Drain: Exhaustion 2")
    table.enter("t exhaustion", "h uses drain on t")
    assert (table.conditions("T"), table["T"].max_hp) == (["Exhaustion 3"], 100)
    table.enter("t exhaustion")
    assert (table["T"].hp, table["T"].max_hp, table["T"].dead) == (50, 50, False)
    table.enter("t exhaustion 1")
    assert (table.conditions("T"), table["T"].max_hp) == (["Exhaustion 1"], 100)
    table.enter("t exhaustion 4", "h uses drain on t")
    assert table["T"].dead


def test_the_charmed_are_warned_off_their_charmer():
    table = fight(t="Action Song: Charmed")
    table.enter("t uses song on h")
    assert "H is Charmed by T." in table.warnings("h uses sword on t")


@pytest.mark.parametrize(("theirs", "held"), [(11, ["Grappled"]), (12, [])])
def test_a_grapple_is_a_contest_that_a_tie_does_not_win(theirs, held):
    table = fight()  # H's Athletics is +3, and T's Acrobatics +1.
    table.attack("H", "T", using="Grapple", check=10, save=theirs)
    assert table.conditions("T") == held


@pytest.mark.parametrize("line", ["h stunned", "h -30"])
def test_a_grapple_ends_when_the_grappler_is_incapacitated(line):
    table = fight("Action Seize: Grappled")
    table.enter("h uses seize on t", line)
    assert table.conditions("T") == []


def test_breaking_free_is_never_free():
    table = fight("Action Seize: Grappled until it saves with Athletics/Acrobatics against 13")
    table.enter("h uses seize on t")
    table.next(3, clear=20)
    ((_, check),) = checks.saves_to_end(table.game, table["T"])
    table.do(checks.make_check, 2, check, dice={"check": 12})
    assert (table.conditions("T"), table.left("T", "action")) == ([], 0)


def test_escaping_a_contest():
    table = fight("Action Seize: Grappled")
    table.enter("h uses seize on t")
    table.attack("T", "H", using="Escape", check=13, save=10)
    assert table.conditions("T") == []


def test_nobody_grapples_one_two_sizes_larger():
    assert fight(t="Large").warnings("h uses grapple on t") == []
    assert fight(t="Huge").warnings("h uses grapple on t") == ["T is too large for H to grapple."]


def test_dodging_lasts_until_its_next_turn():
    table = fight()
    table.enter("h uses dodge")
    table.next()
    assert dice_in(table.enter("t uses club on h with attack=2")) == DOWN
    table.next()
    assert table.conditions("H") == []
