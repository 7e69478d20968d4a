"""Ettes Eternal, as the tracker sees a game."""

from functools import lru_cache

from msgspec.structs import replace

from tracker.dice.notation import D10, Dice
from tracker.games.ettes import actions, attack, checks, conditions, defenses, dying
from tracker.games.ettes.characters import Characters
from tracker.games.ettes.dying import Character
from tracker.games.ettes.enemies import Enemies
from tracker.games.ettes.stats import (
    ACTION_POINTS,
    MANA,
    REACTION_POINTS,
    SHIELD_ARMOR,
    SPELL,
    WEAPON,
    Choices,
    Options,
    State,
    Stats,
)
from tracker.rules import hitpoints
from tracker.rules.ability import Ability
from tracker.rules.builders import Builders
from tracker.rules.checks import Check, CheckResult
from tracker.rules.common import Common
from tracker.rules.defenses import Defense
from tracker.rules.effective import Effective, effective
from tracker.rules.game import Game, persistent_damage
from tracker.rules.referee import Referee
from tracker.rules.resource import Cost, Resource
from tracker.rules.rolls import RollModifiers
from tracker.rules.turns import TurnOrder
from tracker.rules.vocabulary import Effect
from tracker.words import look_up

_ENDED_BY_AGILITY = ("fire", "ice", "acid")
_STOPPED_BY_ARMOUR = (WEAPON, "slashing", "piercing", "bludgeoning")
_SKILLS = ("Agility", "Athletics", "Endurance", "Willpower", "Melee", "Ranged", "Spellcasting")


class _Turns(TurnOrder):
    action_points = ACTION_POINTS

    def initiative_dice(self, stats: Stats) -> tuple[Dice, int]:
        return D10, stats.agility // 10

    def tie_break(self, stats: Stats) -> int:
        return stats.agility


_TURNS = _Turns()


@lru_cache(maxsize=1024)
def _points(
    action_points: int, reactions: int, mana: int, flow: int, acts: int, resists: int
) -> tuple[Resource, ...]:
    legendary = (
        Resource(name="Legendary Actions", short="LA", maximum=acts, refill="turn"),
        Resource(name="Legendary Resistances", short="LR", maximum=resists, refill="fight"),
    )
    return (
        Resource(name="action points", short="AP", maximum=action_points, refill="turn"),
        Resource(name="reaction points", short="RP", maximum=reactions, refill="turn"),
        Resource(name="mana", short="Mana", maximum=mana, refill="long_rest"),
        Resource(name="flow points", short="FP", maximum=flow, start=min(2, flow)),
        *(each for each in legendary if each.maximum),
    )


@lru_cache(maxsize=256)
def _persistent_damage(kind: str) -> Effect:
    skill = "Agility" if kind.strip().casefold() in _ENDED_BY_AGILITY else "Endurance"
    return replace(persistent_damage(kind, skill), remedy=(Cost("action points", 2),))


class EttesEternal(Game[Stats, State, Options]):
    id = "ettes"
    name = "Ettes Eternal"
    forecasts_the_unarmed = True
    stats_type = Stats
    attack_types = (attack.Melee, attack.Ranged, attack.Spell)
    state_type = State
    check_type = checks.SkillCheck
    options_type = Options
    choices_type = Choices
    builders = Builders(Enemies(), Characters())
    falling_ends_effects = True
    rounds_up = True
    damage_types = (WEAPON, SPELL)
    persistent_types = ("bleed", "poison", "shock", *_ENDED_BY_AGILITY)
    conditions = conditions.CONDITIONS
    states = {"Stable": dying.stabilised, "Dying": dying.dying_again}
    synonyms = {
        **{"agi": "agility", "ath": "athletics", "end": "endurance", "will": "willpower"},
        **{"magic": "spellcasting", "casting": "spellcasting", "crit range": "critical_range"},
        **{"ap": ACTION_POINTS, "rp": REACTION_POINTS, "mp": MANA, "pc": "player", "dr": "armor"},
    }

    def order(self, options: Options) -> TurnOrder:
        return _TURNS

    def points(self, stats: Stats) -> tuple[Resource, ...]:
        flow = max(0, stats.melee, stats.ranged) // 10 if stats.flow else 0
        legendary = stats.legendary_actions, stats.legendary_resistances
        return _points(stats.action_points, stats.reaction_points, stats.mana, flow, *legendary)

    def common(self, stats: Stats) -> Common:
        return actions.common(stats)

    def cautions(self, user: Effective[Stats], ability: Ability, target: Effective[Stats]) -> list[str]:
        return actions.cautions(user, ability, target)

    def afflict(
        self, bearer: Character, effect: Effect, referee: Referee, *, imposed: bool
    ) -> tuple[Character, Effect | None]:
        return conditions.afflict(bearer, effect, referee, imposed=imposed)

    def at_rest(self, combatant: Character) -> Character:
        return replace(combatant, state=replace(combatant.state, suffered=(), checked=False))

    def persistent_damage(self, kind: str) -> Effect:
        return _persistent_damage(kind)

    def armor(self, target: Effective[Stats], location: str, referee: Referee) -> int:
        target.explain("Armour", referee)
        if shield := SHIELD_ARMOR[target.stats.shield_size]:
            referee.note("Its {} shield adds {} armour.", target.stats.shield_size, shield)
        return defenses.armor(target)

    def defenses(self, combatant: Effective[Stats], options: Options) -> tuple[Defense, ...]:
        return defenses.of(combatant)

    def armor_stops(self, kind: str) -> bool:
        return kind.strip().casefold() in _STOPPED_BY_ARMOUR

    def skills(self, combatant: Effective[Stats]) -> dict[str, int]:
        return {name: getattr(combatant.stats, name.lower()) for name in _SKILLS} | combatant.stats.skills

    def check(self, check: Check, modifiers: RollModifiers) -> CheckResult:
        view, roller = modifiers.roller, modifiers.roller.combatant
        now, own = (look_up(self.skills(each), check.name) or 0 for each in (view, Effective(self, roller)))
        unmodified = check.score - now + own  # The GM may have typed another score.
        if check.against and conditions.is_used_to(roller, check):
            modifiers.tilt("advantage", "suffered before")
        level = checks.check(check.label, check.score, unmodified, modifiers)
        rank = (level, unmodified, checks.is_player(roller))
        return CheckResult(level >= checks.NORMAL, rank, checks.IN_WORDS[level])

    def has_check_due(self, combatant: Character) -> bool:
        return dying.is_dying(combatant)

    def status(self, combatant: Character) -> list[str]:
        return dying.status(combatant)

    def after_damage(
        self, before: Character, after: Character, amount: int, referee: Referee, *, critical: bool = False
    ) -> Character:
        if after.hp > 0:
            return after
        after = dying.at_zero(before, after, referee)
        in_own_turn = before.hp > 0 and after.mid_turn and not after.delaying
        return self.turn_starts(after, referee) if in_own_turn else after

    def after_healing(self, combatant: Character) -> Character:
        return replace(combatant, state=dying.afresh(combatant.state))

    def turn_starts(self, combatant: Character, referee: Referee) -> Character:
        return dying.struggle(effective(self, combatant), referee) if dying.is_dying(combatant) else combatant

    def turn_ends(self, combatant: Character, referee: Referee) -> Character:
        if combatant.state.checked:
            combatant = replace(combatant, state=replace(combatant.state, checked=False))
        if combatant.state.checks_left or not dying.is_dying(combatant):
            return combatant
        referee.announce("{} dies", combatant)
        return replace(combatant, dead=True)

    def rest(self, combatant: Character, referee: Referee, *, long: bool) -> Character:
        """The Recovery Roll, as a tenth of its maximum."""
        return hitpoints.healed(combatant, -(-combatant.max_hp // 10)) if long else combatant
