"""Ettes Eternal, as the tracker sees a game."""

from collections.abc import Hashable, Mapping, Sequence

from msgspec.structs import replace

from tracker.dice.notation import D10, Dice
from tracker.games.ettes import attack as attacking
from tracker.games.ettes import checks, dying, stats
from tracker.games.ettes.attack import WEAPON, AnyAttack, Blow, Bout
from tracker.games.ettes.dying import Character
from tracker.games.ettes.stats import ACTION_POINTS, MANA, REACTION_POINTS, Spell
from tracker.rules.attack import Damage, Ruling, Strike, Verdict
from tracker.rules.checks import Check
from tracker.rules.combatant import Pool
from tracker.rules.effects import Persistent, find_condition
from tracker.rules.game import Game, Remedy
from tracker.rules.modifiers import Modifiers
from tracker.rules.referee import Offer, Referee
from tracker.words import same_word

_ACTIONS = Pool(ACTION_POINTS, "action points", "AP")
_ENDED_BY_AGILITY = ("fire", "ice", "acid")
_CLEARED_BY_WILLPOWER = ("Charmed", "Confused", "Frightened")


class EttesEternal(Game):
    id = "ettes"
    name = "Ettes Eternal"
    stats_type = stats.Stats
    attack_types = (stats.Melee, stats.Ranged, Spell)
    state_type = stats.Dying
    options_type = stats.Options
    choices_type = stats.Choices
    pools = (_ACTIONS, Pool(REACTION_POINTS, "reaction points", "RP"), Pool(MANA, "mana", "Mana", False))
    reaction_pool = REACTION_POINTS
    action_pool = ACTION_POINTS
    remedy = Remedy(_ACTIONS, 2)
    falling_ends_effects = True
    rulings = ("miss", "hit", "critical")
    roll_names = ("attack", "attack_again", "reaction", "reaction_again", "damage")
    reaction_names = ("none", "dodge", "parry", "block", "riposte")
    attacker_stats = ("tier", "melee", "ranged", "spellcasting", "critical_range")
    damage_types = (WEAPON, "spell")
    persistent_types = ("bleed", "poison", "shock", *_ENDED_BY_AGILITY)
    conditions = {
        **dict.fromkeys(("Asleep", "Blind", "Deafened", "Invisible", "Restrained", "Slowed"), ""),
        "Paralyzed": "No action or reaction points.",
        "Stunned": "No reaction points.",
        "Prone": "Disadvantage on its attacks and on ranged attacks at it; Advantage in melee against it.",
        **dict.fromkeys(_CLEARED_BY_WILLPOWER, "A Willpower check as its turn ends clears it."),
        **Game.conditions,
    }
    sheet_headers = {
        **{"agi": "agility", "ath": "athletics", "end": "endurance", "will": "willpower"},
        **{"magic": "spellcasting", "casting": "spellcasting", "crit range": "critical_range"},
        **{"ap": ACTION_POINTS, "rp": REACTION_POINTS, "mp": MANA, "pc": "player", "dr": "armor"},
    }

    def contest(self, bout: Bout, referee: Referee) -> Verdict:
        return attacking.contest(self, bout, referee)

    def damage(self, bout: Bout, blow: Blow, referee: Referee) -> Damage:
        return attacking.damage(bout, blow, referee)

    def blow_for(self, bout: Bout, ruling: Ruling, rolled: Verdict | None) -> Hashable:
        if ruling == "miss":
            return None
        if rolled and rolled.blow and rolled.critical == (ruling == "critical"):
            return rolled.blow
        return attacking.blow(bout, checks.CRITICAL if ruling == "critical" else checks.NORMAL)

    def protect(self, target: Character, kind: str, amount: int, location: str, referee: Referee) -> int:
        if target.stats.armor and same_word(kind, WEAPON):
            amount = max(0, amount - target.stats.armor)
            referee.note("Armour {} leaves {}.", target.stats.armor, amount)
        return amount

    def reactions(self, bout: Bout) -> Sequence[Offer]:
        return attacking.reactions(bout)

    def cost(self, attack: AnyAttack, options: stats.Options, riposte: bool) -> Mapping[str, int]:
        if riposte:
            return {}
        if isinstance(attack, Spell):
            return {ACTION_POINTS: attack.action_cost, MANA: attack.mana_cost}
        return {ACTION_POINTS: attack.action_cost}

    def follow_up(
        self, strike: Strike, attacker: Character, defender: Character, referee: Referee
    ) -> tuple[Character, Character]:
        spell = strike.bout.attack
        if strike.verdict.critical and isinstance(spell, Spell) and spell.critical_effect:
            referee.announce(
                "Critical effect of {}'s spell on {}: {}", attacker, defender, spell.critical_effect
            )
        return attacker, defender

    def attack_summary(self, attacker: Character, attack: AnyAttack, options: stats.Options) -> str:
        parts = ["{} {}".format(*attacking.skill_for(attacker.stats, attack))]
        dice, modifier = attacking.dice_and_modifier(attacker.stats, attack, options)
        if dice or attack.damage_bonus:
            amount = Dice(dice.terms, dice.flat + modifier + attack.damage_bonus)
            parts.append(f"heals {amount}" if attack.is_healing else str(amount))
        if isinstance(attack, Spell) and attack.mana_cost:
            parts.append(f"{attack.mana_cost} mana")
        return ", ".join(parts)

    def maximum(self, combatant: Character, pool: str) -> int:
        if combatant.conditions and pool != MANA:
            stunned = pool == REACTION_POINTS and combatant.has("Stunned")
            if stunned or combatant.has("Paralyzed"):
                return 0
        return int(getattr(combatant.stats, pool))

    def initiative_dice(self, combatant: Character) -> tuple[Dice, int]:
        return D10, combatant.stats.agility // 10

    def tie_break(self, combatant: Character) -> int:
        return combatant.stats.agility

    def surprised(self, combatant: Character) -> Character:
        emptied = {
            ACTION_POINTS: combatant.stats.action_points,
            REACTION_POINTS: combatant.stats.reaction_points,
        }
        return replace(combatant, spent=combatant.spent | emptied)

    def turn_starts(self, combatant: Character, referee: Referee) -> Character:
        combatant = self.refill(combatant, ACTION_POINTS, REACTION_POINTS)
        return dying.struggle(combatant, referee) if dying.is_dying(combatant) else combatant

    def shake_off(self, bearer: Character, damage: Persistent, referee: Referee) -> bool:
        skill = "Agility" if damage.type.strip().casefold() in _ENDED_BY_AGILITY else "Endurance"
        return self._clears(bearer, skill, damage.type, referee)

    def turn_ends(self, combatant: Character, referee: Referee) -> Character:
        if not combatant.state.checks_left and dying.is_dying(combatant):
            referee.announce("{} dies", combatant)
            return replace(combatant, dead=True)
        for name in _CLEARED_BY_WILLPOWER if combatant.conditions else ():
            borne = find_condition(combatant.conditions, name)
            if borne and self._clears(combatant, "Willpower", name, referee):
                rest = tuple(each for each in combatant.conditions if each is not borne)
                combatant = replace(combatant, conditions=rest)
        return combatant

    def _clears(self, bearer: Character, skill: str, what: str, referee: Referee) -> bool:
        score = getattr(bearer.stats, skill.lower())
        level = checks.check("clear", f"{skill} to end {what}", bearer, score, Modifiers(bearer), referee)
        cleared = level >= checks.NORMAL
        referee.announce("{} shakes off {}" if cleared else "{} fails to shake off {}", bearer, what)
        return cleared

    def has_check_due(self, combatant: Character) -> bool:
        return dying.is_dying(combatant)

    def status(self, combatant: Character) -> list[str]:
        return dying.status(combatant)

    def after_damage(self, before: Character, after: Character, amount: int, referee: Referee) -> Character:
        return after if after.hp > 0 else dying.at_zero(before, after, referee)

    def after_healing(self, combatant: Character) -> Character:
        return replace(combatant, state=stats.Dying())

    def skills(self, combatant: Character) -> dict[str, int]:
        names = ("Agility", "Athletics", "Endurance", "Willpower", "Melee", "Ranged", "Spellcasting")
        return {name: getattr(combatant.stats, name.lower()) for name in names} | combatant.stats.skills

    def make_check(self, combatant: Character, check: Check, referee: Referee) -> str:
        modifiers = Modifiers(combatant, check.modifier)
        modifiers.tilt(check.edge, "declared")
        return checks.IN_WORDS[checks.check("check", check.name, combatant, check.score, modifiers, referee)]
