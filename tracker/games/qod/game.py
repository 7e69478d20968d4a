"""Quest of Destiny, as the tracker sees a game."""

from tracker.games.qod import attack, injury, points, protection, timeline
from tracker.games.qod.injury import Character
from tracker.games.qod.stats import DAMAGE_TYPES, Choices, Options, Save, State, Stats
from tracker.rules import hitpoints
from tracker.rules.checks import CheckResult
from tracker.rules.effective import Effective, effective
from tracker.rules.game import REGENERATION, SUSTAINS, USUAL_SAVE, Game, by_name
from tracker.rules.modifier import Modifier
from tracker.rules.referee import Referee
from tracker.rules.resource import Resource
from tracker.rules.rolls import RollModifiers
from tracker.rules.turns import TurnOrder
from tracker.rules.vocabulary import SURPRISED, Effect

_GRANTS_ADVANTAGE = Modifier(on="attacks_against", edge="advantage")
_PUTS_OFF = Modifier(on="delay", amount=1, per_value=True)
_CONDITIONS = by_name(
    *(
        Effect(name=name)
        for name in ("Asleep", "Helpless", "Incapacitated", "Stupefied", SURPRISED, "Unconscious")
    ),
    Effect(
        name="Dazed",
        description="Puts the next turn off by its value in segments, and grants one Advantage until then.",
        modifiers=(_PUTS_OFF, _GRANTS_ADVANTAGE),
    ),
    Effect(
        name="Stunned", description="Puts the next turn off by its value in segments.", modifiers=(_PUTS_OFF,)
    ),
    Effect(name="Paralyzed", description="Grants one Advantage.", modifiers=(_GRANTS_ADVANTAGE,)),
    REGENERATION,
    SUSTAINS,
)


class QuestOfDestiny(Game[Stats, State, Options]):
    id = "qod"
    name = "Quest of Destiny"
    stats_type = Stats
    attack_types = (attack.Weapon, attack.Magic)
    state_type = State
    options_type = Options
    choices_type = Choices
    check_type = Save
    damage_types = persistent_types = DAMAGE_TYPES
    conditions = _CONDITIONS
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

    def order(self, options: Options) -> TurnOrder:
        return timeline.TIMELINE if options.turns == "game" else timeline.ROUNDS

    def points(self, stats: Stats) -> tuple[Resource, ...]:
        return points.of(stats)

    def protect(self, target: Effective[Stats], kind: str, amount: int, referee: Referee) -> int:
        return protection.protect(target, kind, amount, referee)

    def skills(self, combatant: Effective[Stats]) -> dict[str, int]:
        return {"Resilience": combatant.stats.resilience, **combatant.stats.skills}

    def check(self, check: Save, modifiers: RollModifiers) -> CheckResult:
        referee, roller = modifiers.referee, modifiers.roller.combatant
        target = USUAL_SAVE if check.target is None and check.is_save and not check.opposed else check.target
        bonus = check.score + attack.edged_total(modifiers)
        modifiers.explain()
        if target is None or check.opposed:
            roll = referee.roll(modifiers.name, check.label, check.dice, roller, bonus)
        else:
            roll = referee.check(modifiers.name, check.label, check.dice, roller, target.__le__, bonus)
        referee.note("{}: {}.", check.label, roll)
        if target is None:
            return CheckResult(True, (roll.total,), str(roll.total))
        success = roll.total >= target
        return CheckResult(
            success, (roll.total,), f"{roll.total} against {target}, {'success' if success else 'failure'}"
        )

    def status(self, combatant: Character) -> list[str]:
        if combatant.dead:
            return ["Dead"]
        return (["Disabled"] if combatant.hp <= 0 else []) + injury.injuries(combatant)

    def after_damage(self, before: Character, after: Character, amount: int, referee: Referee) -> Character:
        return after if after.hp > 0 else injury.at_zero(before, effective(self, after), amount, referee)

    def rest(self, combatant: Character, *, long: bool) -> Character:
        """The Extended Rest returns all hitpoints, but mends no injury."""
        return hitpoints.healed(combatant, combatant.max_hp) if long else combatant
