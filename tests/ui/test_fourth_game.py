"""A game that the program has never heard of, played in the window with no change outside this file."""

from typing import Annotated, ClassVar

from tracker.dice.notation import Dice, parse_dice
from tracker.games.catalogue import GAMES
from tracker.rules.attack import Attack, Part, Verdict
from tracker.rules.game import Game
from tracker.rules.resource import Cost, Resource
from tracker.schema.fields import Block, dice_default, label, number

TWO_DICE = parse_dice("2d6")


class Brawler(Block, frozen=True):
    guard: Annotated[int, number("Guard", "Defence")] = 7
    padding: Annotated[int, number("Padding", "Defence")] = 0
    wind: Annotated[int, number("Wind", low=0)] = 3


class Swing(Attack, tag="swing", frozen=True):
    title: ClassVar[str] = "Swing"
    damage: Annotated[Dice, label("Bruises")] = dice_default("1d4")

    @property
    def price(self):
        return (Cost("wind"),)

    def contest(self, bout, referee):
        guard, brawler = bout.defender.stats.guard, bout.attacker.combatant
        roll = referee.check("attack", "Swing", TWO_DICE, brawler, guard.__le__, bout.choices.modifier)
        referee.note("{} against Guard {}.", roll, guard)
        return Verdict("hit", blow="hit") if roll.total >= guard else Verdict("miss")

    def parts(self, bout, blow, more_dice):
        return [Part("damage", "Bruises", "", self.damage)]


class TavernBrawl(Game):
    id = "brawl"
    name = "Tavern Brawl"
    stats_type = Brawler
    attack_types = (Swing,)

    def points(self, stats):
        return (Resource(name="wind", short="W", maximum=stats.wind),)

    def armor(self, target, location, referee):
        return target.stats.padding


def test_a_fourth_game_is_edited_fought_saved_and_recovered(launch, qtbot, tmp_path):
    games = {**GAMES, "brawl": TavernBrawl()}
    gm = launch(games=games)
    gm.click("New encounter: Tavern Brawl")
    gm.type("jBouncer")
    gm.fill("Hitpoints", "12\n")
    gm.press("E")
    gm.fill("Defence Guard", "9\n")
    gm.fill("Defence Padding", "2\n")
    gm.type("i1\njSailor")
    gm.choose("Side", "Party")
    gm.fill("Hitpoints", "10\ni2\n")
    gm.press("F6", "Right")
    gm.click("New")
    gm.pick("Swing attack")
    gm.type("Bar stool")
    gm.fill("Bruises", "1d8+1\n")

    gm.press("Ctrl+R", "A")
    qtbot.waitUntil(lambda: "28%" in gm.words)  # 10 of the 36 throws reach 9.
    gm.type("9\n6")
    assert ": 12 → 7" in gm.words
    gm.press("Ctrl+Return", "N")
    assert (gm["Bouncer"].hp, gm.active) == (7, "Bouncer")
    assert "Bar stool" in gm.log and "against Guard 9" in gm.log
    assert "Wind 2 of 3" in gm.window.order.row_text(0)

    gm.press("Ctrl+S")
    gm.choose_file(tmp_path / "brawl.encounter")
    gm.press("Ctrl+Q")
    assert launch(games=games).encounter == gm.encounter
    assert launch(tmp_path / "brawl.encounter", games).encounter == gm.encounter
