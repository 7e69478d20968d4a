"""Quest of Destiny, as the tracker sees a game."""

from collections.abc import Mapping

from tracker.games.qod import attack, defenses, injury, monsters, points, protection, saves, timeline
from tracker.games.qod.conditions import CONDITIONS
from tracker.games.qod.injury import Character
from tracker.games.qod.saves import Save
from tracker.games.qod.stats import DAMAGE_TYPES, Choices, Options, State, Stats
from tracker.rules import hitpoints
from tracker.rules.ability import Ability
from tracker.rules.checks import CheckResult
from tracker.rules.common import Common
from tracker.rules.defenses import Defense
from tracker.rules.effective import Effective, effective
from tracker.rules.game import Game
from tracker.rules.referee import Referee
from tracker.rules.resource import Cost, Resource
from tracker.rules.rolls import RollModifiers
from tracker.rules.turns import TurnOrder


class QuestOfDestiny(Game[Stats, State, Options]):
    id = "qod"
    name = "Quest of Destiny"
    forecasts_the_unarmed = True
    stats_type = Stats
    attack_types = (attack.Weapon, attack.Magic)
    state_type = State
    options_type = Options
    choices_type = Choices
    check_type = Save
    damage_types = persistent_types = DAMAGE_TYPES
    conditions = CONDITIONS
    synonyms = {
        **dict.fromkeys(("ac", "armor", "armor class", "glance hit", "glance hit ac"), "glance_ac/hit_ac"),
        **dict.fromkeys(("to hit", "hit bonus", "atk bonus"), "bonus"),
        **dict.fromkeys(("crit", "critical", "crit %"), "crit_chance"),
        "glance": "glance_ac",
        "reflex": "defenses.Reflex",
        "touch": "defenses.Touch",
        "wd": "weapon_dice",
        "rt": "recovery",
        "init order": "initiative_order",
        "immunities": "immune",
        "resistances": "resistance",
        "dr": "reduction",
    }

    def __init__(self) -> None:
        self._timeline = timeline.Timeline(self)

    def order(self, options: Options) -> TurnOrder:
        return self._timeline if options.turns == "game" else timeline.ROUNDS

    def points(self, stats: Stats) -> tuple[Resource, ...]:
        return points.of(stats)

    def common(self, stats: Stats) -> Common:
        return monsters.common(stats.simple, stats.legendary, stats.automatic_power)

    def price(self, user: Character, ability: Ability, ticked: Mapping[str, int]) -> tuple[Cost, ...]:
        return monsters.simple_price(ability) if user.stats.simple else ()

    def protect(self, target: Effective[Stats], kind: str, amount: int, referee: Referee) -> int:
        return protection.protect(target, kind, amount, referee)

    def defenses(self, combatant: Effective[Stats], options: Options) -> tuple[Defense, ...]:
        return defenses.of(combatant, options)

    def protections(self, combatant: Effective[Stats]) -> list[str]:
        return protection.in_words(combatant.stats)

    def skills(self, combatant: Effective[Stats]) -> dict[str, int]:
        return {"Resilience": combatant.stats.resilience, **combatant.stats.skills}

    def check(self, check: Save, modifiers: RollModifiers) -> CheckResult:
        return saves.make(check, modifiers)

    def status(self, combatant: Character) -> list[str]:
        if combatant.dead:
            return ["Dead"]
        return (["Disabled"] if self.is_down(combatant) else []) + injury.injuries(combatant)

    def after_damage(
        self, before: Character, after: Character, amount: int, referee: Referee, *, critical: bool = False
    ) -> Character:
        return after if after.hp > 0 else injury.at_zero(before, effective(self, after), amount, referee)

    def rest(self, combatant: Character, referee: Referee, *, long: bool) -> Character:
        """The Extended Rest returns all hitpoints, but mends no injury."""
        return hitpoints.healed(combatant, combatant.max_hp) if long else combatant
