"""Quest of Destiny, as the tracker sees a game."""

from collections.abc import Hashable

from tracker.dice.notation import D10, Dice
from tracker.games.qod import attack, injury, stats
from tracker.games.qod.attack import Blow, Bout
from tracker.games.qod.injury import Character
from tracker.rules.attack import Damage, Ruling, Verdict
from tracker.rules.effects import SURPRISED, Condition
from tracker.rules.game import Game
from tracker.rules.modifiers import Modifiers
from tracker.rules.referee import Referee
from tracker.rules.turns import Timeline
from tracker.words import same_word


class QuestOfDestiny(Game):
    id = "qod"
    name = "Quest of Destiny"
    stats_type = stats.Stats
    attack_types = (stats.Weapon, stats.Magic)
    state_type = stats.Harm
    options_type = stats.Options
    choices_type = stats.Choices
    check_type = stats.Save
    own_order = Timeline()
    rulings = ("miss", "glance", "hit", "critical")
    roll_names = ("attack", "critical", "damage", "crit_damage", "extra_#")
    damage_types = stats.DAMAGE_TYPES
    persistent_types = stats.DAMAGE_TYPES
    conditions = {
        **dict.fromkeys(("Asleep", "Helpless", "Incapacitated", "Stupefied", SURPRISED, "Unconscious"), ""),
        "Dazed": "Puts the next turn off by its value in segments, and grants one Advantage until then.",
        "Stunned": "Puts the next turn off by its value in segments.",
        "Paralyzed": "Grants one Advantage.",
        **Game.conditions,
    }
    sheet_headers = {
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

    def contest(self, bout: Bout, referee: Referee) -> Verdict:
        return attack.contest(bout, referee)

    def damage(self, bout: Bout, blow: Blow, referee: Referee) -> Damage:
        return attack.damage(bout, blow, referee)

    def blow_for(self, bout: Bout, ruling: Ruling, rolled: Verdict | None) -> Hashable:
        return attack.blow(bout.attack, "hit" if ruling == "critical" else ruling, ruling == "critical")

    def protect(self, target: Character, kind: str, amount: int, location: str, referee: Referee) -> int:
        return attack.protect(target, kind, amount, referee)

    def protect_persistent(self, bearer: Character, kind: str, amount: int, referee: Referee) -> int:
        return attack.protect(bearer, kind, amount, referee)

    def attack_summary(
        self, attacker: Character, attack: stats.Weapon | stats.Magic, options: stats.Options
    ) -> str:
        if isinstance(attack, stats.Weapon):
            dice, bonus = attack.weapon_die.times(attack.weapon_dice), attack.damage_bonus
        else:
            dice, bonus = attack.damage, attack.damage_bonus * attack.bonus_multiple
        amount = Dice(dice.terms, dice.flat + bonus)
        parts = (
            [f"heals {amount}"]
            if attack.is_healing
            else [f"{attack.bonus:+} against {attack.defense or 'AC'}"]
        )
        if amount and not attack.is_healing:
            parts.append(f"{amount} {attack.damage_type}".strip())
        if isinstance(attack, stats.Weapon):
            parts += map(str, attack.extra)
        if attack.casting_time:
            parts.append(f"Casting {attack.casting_time}")
        return ", ".join([*parts, f"Recovery {attack.recovery}"])

    def initiative_dice(self, combatant: Character) -> tuple[Dice, int]:
        return D10, 0

    def tie_break(self, combatant: Character) -> int:
        return combatant.stats.initiative_order

    def banner(self, options: stats.Options) -> str:
        return f"Tide of Battle {options.tide:+} for the {options.tide_side}" if options.tide else ""

    def setback(self, condition: Condition) -> int:
        slows = same_word(condition.name, "Dazed") or same_word(condition.name, "Stunned")
        return (condition.value or 0) if slows else 0

    def status(self, combatant: Character) -> list[str]:
        if combatant.dead:
            return ["Dead"]
        return (["Disabled"] if combatant.hp <= 0 else []) + injury.injuries(combatant)

    def after_damage(self, before: Character, after: Character, amount: int, referee: Referee) -> Character:
        return after if after.hp > 0 else injury.at_zero(before, after, amount, referee)

    def skills(self, combatant: Character) -> dict[str, int]:
        return {"Resilience": combatant.stats.resilience, **combatant.stats.skills}

    def make_check(self, combatant: Character, check: stats.Save, referee: Referee) -> str:
        modifiers = Modifiers(combatant, check.modifier)
        modifiers.tilt(check.edge, "declared")
        modifiers.explain(combatant, referee)
        roll = referee.roll(
            "check", check.name, check.dice, combatant, check.score + attack.edged_total(modifiers)
        )
        referee.note("{}: {}.", check.name, roll)
        if check.target is None:
            return str(roll.total)
        return (
            f"{roll.total} against {check.target}, {'success' if roll.total >= check.target else 'failure'}"
        )
