"""Mongoose RuneQuest, as the tracker sees a game."""

from collections.abc import Hashable, Mapping, Sequence

from msgspec.structs import replace

from tracker.dice.notation import D10, Dice
from tracker.games.mrq import attack as attacking
from tracker.games.mrq import stats, wounds
from tracker.games.mrq.attack import OVEREXTENDED_CONDITION, PAST_ARMOUR, Blow, Bout
from tracker.games.mrq.stats import COMBAT_ACTIONS, MAGIC_POINTS, REACTIONS
from tracker.games.mrq.tables import GIVE_GROUND, OVEREXTENDED
from tracker.games.mrq.wounds import Character
from tracker.rules.attack import Damage, Ruling, Strike, Verdict
from tracker.rules.checks import Check
from tracker.rules.combatant import Combatant, Pool
from tracker.rules.effects import Condition, Moment, find_condition
from tracker.rules.game import Game
from tracker.rules.locations import Location, location_named
from tracker.rules.modifiers import Modifiers
from tracker.rules.referee import Offer, Referee
from tracker.rules.turns import TurnOrder
from tracker.words import same_word


class Passes(TurnOrder):
    """Everyone takes a first action in order, then those who have one a second, and so on."""

    step_name = "pass"

    def after_action(self, combatant: Combatant, now: Moment) -> tuple[Combatant, Moment, bool]:
        taken = combatant.spent.get(COMBAT_ACTIONS, 0) + 1
        combatant = replace(combatant, spent={**combatant.spent, COMBAT_ACTIONS: taken})
        if taken < combatant.stats.actions and not wounds.is_down(combatant):
            return combatant, (now[0], now[1] + 1), False
        return combatant, (now[0] + 1, 1), True

    def next_chance(self, now: Moment) -> Moment:
        return now[0], now[1] + 1

    def has_action(self, combatant: Combatant) -> bool:
        return bool(combatant.spent.get(COMBAT_ACTIONS, 0) < combatant.stats.actions)


class RuneQuest(Game):
    id = "mrq"
    name = "Mongoose RuneQuest"
    stats_type = stats.Stats
    attack_types = (stats.Melee, stats.Thrown, stats.Ranged, stats.Spell)
    state_type = stats.Awareness
    options_type = stats.Options
    own_order = Passes()
    initiative_name = "Strike Rank"
    pools = (
        Pool(COMBAT_ACTIONS, "combat actions", "CA"),
        Pool(REACTIONS, "reactions", "Re"),
        Pool(MAGIC_POINTS, "magic points", "MP", False),
    )
    reaction_pool = REACTIONS
    has_locations = True
    body_stats = ("con", "siz")
    single_pool_stats = ("armor",)
    rulings = ("miss", "hit", "critical")
    roll_names = ("attack", "reaction", "damage", "damage_modifier")
    reaction_names = ("none", "dodge", "parry", "parry_#")
    damage_types = ("weapon",)
    conditions = {
        OVEREXTENDED_CONDITION: "−20 on its next reaction. Ends then, or at its next action.",
        **Game.conditions,
    }
    sheet_headers = {
        **{"dm": "damage_modifier", "damage mod": "damage_modifier", "damage bonus": "damage_modifier"},
        **{"ca": COMBAT_ACTIONS, "actions": COMBAT_ACTIONS, "mp": MAGIC_POINTS, "armor points": "armor"},
        **{"weapon skill": "skill", "attack skill": "skill", "to hit": "skill", "weapon ap": "parry_ap"},
        **{"constitution": "con", "size": "siz", "dexterity": "dex"},
    }

    def contest(self, bout: Bout, referee: Referee) -> Verdict:
        return attacking.contest(self, bout, referee)

    def damage(self, bout: Bout, blow: Blow, referee: Referee) -> Damage:
        return attacking.damage(bout, blow, referee)

    def blow_for(self, bout: Bout, ruling: Ruling, rolled: Verdict | None) -> Hashable:
        return None if ruling == "miss" else attacking.blow(bout, "crit" if ruling == "critical" else "hit")

    def protect(self, target: Character, kind: str, amount: int, location: str, referee: Referee) -> int:
        armor = location_named(target.locations, location).armor if location else target.stats.armor
        if armor and not same_word(kind, PAST_ARMOUR):
            amount = max(0, amount - armor)
            referee.note("Armour {} leaves {}.", armor, amount)
        return amount

    def reactions(self, bout: Bout) -> Sequence[Offer]:
        return attacking.reactions(bout)

    def cost(self, attack: stats.Attack, options: stats.Options, riposte: bool) -> Mapping[str, int]:
        if riposte and options.riposte == "reaction":
            return {REACTIONS: 1}
        return {MAGIC_POINTS: attack.magic_cost} if isinstance(attack, stats.Spell) else {}

    def follow_up(
        self, strike: Strike, attacker: Character, defender: Character, referee: Referee
    ) -> tuple[Character, Character]:
        if strike.verdict.reaction_cost:
            defender = _steadied(defender, referee)
        if GIVE_GROUND in strike.verdict.follow_ups:
            referee.announce("{} must give ground to {}", defender, attacker)
        if OVEREXTENDED in strike.verdict.follow_ups and not attacker.has(OVEREXTENDED_CONDITION):
            referee.announce("{} is overextended against {}: −20 on its next reaction", attacker, defender)
            attacker = replace(attacker, conditions=(*attacker.conditions, Condition(OVEREXTENDED_CONDITION)))
        return attacker, defender

    def attack_summary(self, attacker: Character, attack: stats.Attack, options: stats.Options) -> str:
        parts, dice = [f"{attack.title} {attack.skill}%"], attack.damage
        if dice and attacking.adds_modifier(attack):
            modifier = attacker.stats.damage_modifier
            dice = Dice(dice.terms + modifier.terms, dice.flat + modifier.flat)
        if dice:
            parts.append(f"heals {dice}" if attack.is_healing else str(dice))
        if isinstance(attack, stats.Spell):
            parts.append(f"{attack.magic_cost} MP")
        return ", ".join(parts)

    def maximum(self, combatant: Character, pool: str) -> int:
        block = combatant.stats
        if pool == MAGIC_POINTS:
            return block.magic_points
        return block.reactions if pool == REACTIONS and block.reactions is not None else block.actions

    def initiative_dice(self, combatant: Character) -> tuple[Dice, int]:
        return D10, (combatant.stats.dex + combatant.stats.intelligence) // 2

    def rerolls_initiative(self, options: stats.Options) -> bool:
        return options.strike_rank == "each-round"

    def surprised(self, combatant: Character) -> Character:
        emptied = {pool: self.maximum(combatant, pool) for pool in (COMBAT_ACTIONS, REACTIONS)}
        return replace(combatant, spent=combatant.spent | emptied)

    def round_starts(self, combatant: Character) -> Character:
        return self.refill(combatant, COMBAT_ACTIONS, REACTIONS)

    def turn_starts(self, combatant: Character, referee: Referee) -> Character:
        if wounds.is_fading(combatant) and not wounds.is_down(combatant):
            return wounds.stay_conscious(combatant, referee)
        return combatant

    def action_starts(self, combatant: Character, referee: Referee) -> Character:
        return _steadied(combatant, referee)

    def is_down(self, combatant: Character) -> bool:
        return wounds.is_down(combatant)

    def status(self, combatant: Character) -> list[str]:
        return wounds.status(combatant)

    def after_damage(self, before: Character, after: Character, amount: int, referee: Referee) -> Character:
        wounds.announce_wounds(before, after, referee)
        return super().after_damage(before, after, amount, referee)

    def after_healing(self, combatant: Character) -> Character:
        return combatant if wounds.is_fading(combatant) else replace(combatant, state=stats.Awareness())

    def standard_body(self, combatant: Character) -> tuple[Location, ...]:
        return wounds.humanoid(combatant.stats)

    def skills(self, combatant: Character) -> dict[str, int]:
        block = combatant.stats
        weapons = {attack.name: attack.skill for attack in combatant.attacks}
        return {
            "Resilience": block.resilience,
            "Dodge": block.dodge,
            "Parry": block.parry,
            **block.skills,
            **weapons,
        }

    def make_check(self, combatant: Character, check: Check, referee: Referee) -> str:
        modifiers = Modifiers(combatant, check.modifier)
        modifiers.tilt(check.edge, "declared")
        return attacking.skill_roll("check", check.name, combatant, check.score, modifiers, referee)


def _steadied(combatant: Character, referee: Referee) -> Character:
    if not combatant.conditions or not (
        borne := find_condition(combatant.conditions, OVEREXTENDED_CONDITION)
    ):
        return combatant
    referee.announce("{} is no longer overextended", combatant)
    return replace(combatant, conditions=tuple(each for each in combatant.conditions if each is not borne))
