"""Fifth edition, as the tracker sees a game."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from tracker.dice.notation import D20, Dice
from tracker.games.fifth import actions, attack, challenge, checks, dying, points, protection, rests
from tracker.games.fifth.conditions import CONCENTRATING, CONDITIONS
from tracker.games.fifth.stats import DAMAGE_TYPES, Choices, Creature, Options, State, Stats
from tracker.rules.ability import Ability, is_called
from tracker.rules.checks import CheckResult
from tracker.rules.common import Common
from tracker.rules.defenses import Defense, defense_score
from tracker.rules.effective import Effective, effective
from tracker.rules.formats import Format
from tracker.rules.game import Game
from tracker.rules.referee import Referee
from tracker.rules.resource import Cost, Resource
from tracker.rules.rolls import RollModifiers
from tracker.rules.turns import TurnOrder


class _Turns(TurnOrder):
    action_points = points.ACTION.name
    event_initiative = 20

    def initiative_dice(self, stats: Stats) -> tuple[Dice, int]:
        return D20, checks.modifier(
            stats, "DEX"
        ) if stats.initiative_bonus is None else stats.initiative_bonus

    def initiative_roll(self, view: Effective[Stats], referee: Referee) -> tuple[Dice, int]:
        """It is a DEX check."""
        modifiers = RollModifiers("initiative", view, referee).of_check(checks.Check(name="DEX check"))
        modifiers.explain()
        return checks.d20(modifiers), super().initiative_roll(view, referee)[1] + modifiers.total

    def tie_break(self, stats: Stats) -> int:
        return stats.dexterity


_TURNS = _Turns()


class FifthEdition(Game[Stats, State, Options]):
    id = "5e"
    name = "Fifth edition"
    stats_type = Stats
    attack_types = (attack.Melee, attack.Ranged, attack.SpellAttack)
    action_types = (attack.Spell, attack.Legendary)
    state_type = State
    options_type = Options
    choices_type = Choices
    check_type = checks.Check
    unlisted_skills = checks.UNLISTED
    asked_stats = ("armor_class",)
    card_points = (points.ACTION.name, points.BONUS.name, points.HIT_DICE_NAME)
    damage_types = DAMAGE_TYPES
    typed_damage_is = protection.weapon_words()
    persistent_types = ("fire", "acid", "poison", "bleed")
    conditions = CONDITIONS
    sustaining = CONCENTRATING
    states = {"Stable": dying.stabilised, "Dying": dying.dying_again}
    synonyms = {
        **dict.fromkeys(("ac", "armor"), "armor_class"),
        **dict.fromkeys(("cr", "challenge rating"), "challenge"),
        **dict.fromkeys(("attack bonus", "hit bonus", "atk bonus"), "bonus"),
        **dict.fromkeys(("immunities", "damage immunities", "condition immunities"), "immune"),
        **dict.fromkeys(("resistances", "damage resistances"), "resistant"),
        **dict.fromkeys(("vulnerabilities", "damage vulnerabilities"), "vulnerable"),
        **dict.fromkeys(("init bonus", "init mod", "initiative modifier"), "initiative_bonus"),
    }

    def read_cell(self, key: str, text: str, notice: Callable[[str], None]) -> Mapping[str, str]:
        from tracker.games.fifth.reading import sheet_cells

        return sheet_cells.read(key, text, notice)

    def formats(self) -> Sequence[Format]:
        from tracker.games.fifth.reading.formats import FORMATS

        return FORMATS

    def order(self, options: Options) -> TurnOrder:
        return _TURNS

    def points(self, stats: Stats) -> tuple[Resource, ...]:
        return points.of(stats)

    def common(self, stats: Stats) -> Common:
        return actions.common(stats)

    def price(self, user: Creature, ability: Ability, ticked: Mapping[str, int]) -> tuple[Cost, ...]:
        return actions.price(user.stats, ability, ticked)

    def cautions(self, user: Effective[Stats], ability: Ability, target: Effective[Stats]) -> list[str]:
        return actions.cautions(user, ability, target)

    def rating(self, combatants: Sequence[Creature]) -> str:
        return challenge.rating(combatants)

    def defenses(self, combatant: Effective[Stats], options: Options) -> tuple[Defense, ...]:
        borne = [
            each for each in combatant.on("defenses") if each.amount and is_called(each.modifier.using, ())
        ]
        now = combatant.stats.armor_class + sum(each.amount for each in borne)
        changes = [*combatant.changes_to("AC"), *borne]
        return (defense_score("AC", "AC", now, combatant.combatant.stats.armor_class, changes),)

    def protections(self, combatant: Effective[Stats]) -> list[str]:
        return protection.in_words(combatant.stats)

    def skills(self, combatant: Effective[Stats]) -> dict[str, int]:
        return checks.skills(combatant.stats)

    def score(self, combatant: Effective[Stats], skill: str) -> tuple[str, int]:
        return checks.score(combatant.stats, skill)

    def check(self, check: checks.Check, modifiers: RollModifiers) -> CheckResult:
        return checks.make(check, modifiers)

    def has_check_due(self, combatant: Creature) -> bool:
        return dying.is_dying(combatant)

    def status(self, combatant: Creature) -> list[str]:
        return (
            dying.status(combatant) if combatant.at_zero and not combatant.dead else super().status(combatant)
        )

    def after_damage(
        self, before: Creature, after: Creature, amount: int, referee: Referee, *, critical: bool = False
    ) -> Creature:
        return dying.at_zero(before, after, amount, referee, critical=critical) if after.at_zero else after

    def kills_outright(self, combatant: Creature, hp: int, amount: int) -> bool:
        return dying.is_massive(combatant, hp, amount)

    def after_healing(self, combatant: Creature) -> Creature:
        return replace(combatant, state=State())

    def turn_starts(self, combatant: Creature, referee: Referee) -> Creature:
        return (
            dying.death_save(effective(self, combatant), referee) if dying.is_dying(combatant) else combatant
        )

    def rest(self, combatant: Creature, referee: Referee, *, long: bool) -> Creature:
        return rests.rest(self, combatant, referee, long=long)
