"""Mongoose RuneQuest, as the tracker sees a game."""

from collections.abc import Sequence
from functools import cache, lru_cache

from tracker.games.mrq import (
    attack,
    bodies,
    checks,
    defenses,
    first_aid,
    limbs,
    manoeuvres,
    resilience,
    spells,
    weapons,
    wounds,
)
from tracker.games.mrq.stats import COMBAT_ACTIONS, MAGIC_POINTS, OFF_HAND, Health, Options, Stats
from tracker.games.mrq.turns import Passes, StrikeRanks
from tracker.games.mrq.wounds import Character
from tracker.rules import hitpoints, points
from tracker.rules.ability import Ability
from tracker.rules.checks import Check, CheckResult
from tracker.rules.common import Common
from tracker.rules.defenses import Defense
from tracker.rules.effective import Effective
from tracker.rules.formats import Format
from tracker.rules.game import REGENERATION, SUSTAINS, Game, by_name
from tracker.rules.makeup import GameTerms
from tracker.rules.modifier import Modifier
from tracker.rules.referee import Referee
from tracker.rules.resource import Resource
from tracker.rules.rolls import RollModifiers
from tracker.rules.turns import TurnOrder
from tracker.rules.vocabulary import Effect, End, Trigger
from tracker.words import same_word

_UNCONSCIOUS = Effect(
    name="Unconscious",
    description="It neither acts nor reacts.",
    modifiers=(Modifier(on="no_turn"), Modifier(on="stat", name="reactions", limit=0)),
)
_OVEREXTENDED = Effect(
    name="Overextended",
    description="−20 on its next reaction. Ends then, or at its next action.",
    modifiers=(Modifier(on="defenses", amount=-20),),
    triggers=(
        Trigger(on="defends", steps=(End(to="self"),)),
        Trigger(on="action_starts", steps=(End(to="self"),)),
    ),
)


@cache
def _order(game: GameTerms, passes: bool, rerolls: bool) -> TurnOrder:
    return (Passes if passes else StrikeRanks)(game, rerolls=rerolls)


@lru_cache(maxsize=1024)
def _points(actions: int, reactions: int | None, magic: int, second_weapon: bool) -> tuple[Resource, ...]:
    return (
        Resource(name="combat actions", short="CA", maximum=actions, refill="round"),
        Resource(
            name="reactions", short="Re", maximum=actions if reactions is None else reactions, refill="round"
        ),
        Resource(name="magic points", short="MP", maximum=magic, refill="long_rest"),
        *[Resource(name=OFF_HAND, short="Off", maximum=1, refill="round")] * second_weapon,
    )


@cache
def _common(second_weapon: bool) -> Common:
    return Common(
        (manoeuvres.FIRST_AID, manoeuvres.KNOCKBACK),
        (*manoeuvres.OF_ANY_WEAPON, *manoeuvres.OF_A_SECOND_WEAPON * second_weapon, spells.EXTRA_MAGNITUDE),
        (manoeuvres.PULL_OUT,),
    )


class RuneQuest(Game[Stats, Health, Options]):
    id = "mrq"
    name = "Mongoose RuneQuest"
    forecasts_the_unarmed = True
    stats_type = Stats
    attack_types = (weapons.Melee, weapons.Thrown, weapons.Ranged, spells.Spell)
    state_type = Health
    options_type = Options
    initiative_name = "Strike Rank"
    anatomy = bodies.ANATOMY
    damage_types = ("weapon",)
    conditions = by_name(_OVEREXTENDED, _UNCONSCIOUS, REGENERATION, SUSTAINS)
    states = dict.fromkeys((first_aid.BANDAGED, "First Aid"), first_aid.bandage)
    synonyms = {
        **{"dm": "damage_modifier", "damage mod": "damage_modifier", "damage bonus": "damage_modifier"},
        **{"ca": COMBAT_ACTIONS, "actions": COMBAT_ACTIONS, "mp": MAGIC_POINTS, "armor points": "armor"},
        **{"weapon skill": "skill", "attack skill": "skill", "to hit": "skill", "weapon ap": "parry_ap"},
        **{"constitution": "con", "size": "siz", "dexterity": "dex", "pow": "power", "str": "strength"},
    }

    def formats(self) -> Sequence[Format]:
        from tracker.games.mrq.reading.enemy_generator import EnemyGenerator
        from tracker.games.mrq.reading.stat_block import StatBlock

        return StatBlock(self), EnemyGenerator(self)

    def order(self, options: Options) -> TurnOrder:
        return _order(self, options.turns == "game", options.strike_rank == "each-round")

    def points(self, stats: Stats) -> tuple[Resource, ...]:
        return _points(stats.actions, stats.reactions, stats.magic, stats.second_weapon)

    def common(self, stats: Stats) -> Common:
        return _common(stats.second_weapon)

    def cautions(self, user: Effective[Stats], ability: Ability, target: Effective[Stats]) -> list[str]:
        needed = ability.limbs_of(user.stats) if isinstance(ability, weapons.Weapon) else ""
        return list(filter(None, [limbs.caution(user.combatant, needed, ability.name)]))

    def armor(self, target: Effective[Stats], location: str, referee: Referee) -> int:
        target.explain("Armour", referee)
        return defenses.armor(target, location)

    def defenses(self, combatant: Effective[Stats], options: Options) -> tuple[Defense, ...]:
        return defenses.of(combatant)

    def armor_stops(self, kind: str) -> bool:
        return not same_word(kind, "magic")

    def skills(self, combatant: Effective[Stats]) -> dict[str, int]:
        own = combatant.combatant.abilities
        return combatant.stats.all_skills | {
            each.name: each.skill for each in own if isinstance(each, attack.Attack)
        }

    def check(self, check: Check, modifiers: RollModifiers) -> CheckResult:
        grade, roll = checks.skill_roll(check.label, check.score, modifiers, int if check.opposed else None)
        return CheckResult(grade in checks.SUCCESSES, checks.rank(grade, roll), grade)

    def is_down(self, combatant: Character) -> bool:
        return wounds.is_down(combatant)

    def status(self, combatant: Character) -> list[str]:
        return wounds.status(combatant)

    def after_damage(
        self, before: Character, after: Character, amount: int, referee: Referee, *, critical: bool = False
    ) -> Character:
        after = resilience.after_damage(self, before, after, referee)
        if after.dead or after.state.unconscious:
            return after
        return super().after_damage(before, after, amount, referee)

    def after_healing(self, combatant: Character) -> Character:
        return wounds.recovered(combatant)

    def has_check_due(self, combatant: Character) -> bool:
        return wounds.is_dying(combatant)

    def turn_starts(self, combatant: Character, referee: Referee) -> Character:
        return resilience.turn_starts(self, combatant, referee)

    def turn_ends(self, combatant: Character, referee: Referee) -> Character:
        return resilience.turn_ends(combatant, referee)

    def rest(self, combatant: Character, referee: Referee, *, long: bool) -> Character:
        """A long rest is a day, which heals 1 a location. A short one returns a fifth of its magic."""
        for bleeding, wound in wounds.open_wounds(combatant):
            if wound.major:  # Nobody sits by for an hour while a friend bleeds to death.
                combatant = wounds.recovered(first_aid.staunched(combatant, bleeding))
        if long:
            for place in [place.name for place in combatant.locations] or [""]:
                combatant = hitpoints.healed(combatant, 1, place)
        elif (magic := points.find(self, combatant, MAGIC_POINTS)) and magic.left < magic.maximum:
            combatant = points.with_left(
                combatant, magic, min(magic.maximum, magic.left - (-magic.maximum // 5))
            )
        return combatant
