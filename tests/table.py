"""A fight with scripted dice, for tests of the rules and the model."""

from random import Random

from msgspec.structs import replace

from tracker.dice.rolling import from_faces, from_sum
from tracker.games.catalogue import GAMES
from tracker.model import interpreter, lifecycle, plans, roster, turns
from tracker.model.actions import perform
from tracker.model.encounter import Encounter
from tracker.model.logging_referee import LoggingReferee
from tracker.notation import shorthand
from tracker.notation.abbreviations import split_subject
from tracker.rules.reading import ability_type, combatant_type
from tracker.schema.plain import from_plain
from tracker.storage import encounter_file
from tracker.storage.migrations.upgrade import Upgrade

SURVIVES = {"5e": {"stats": {"death_saves": True}}}
"""What a foe needs so as not to die at 0 hitpoints."""


class Scripted(LoggingReferee):
    """A roll or choice comes from the script, by name. A list gives one each time. Other dice are seeded."""

    def __init__(self, random, script):
        super().__init__(random)
        self.script = {
            name: list(given) if isinstance(given, list) else [given] for name, given in script.items()
        }

    def roll(self, name, label, dice, by, bonus=0):
        if not (dice.terms and self.script.get(name)):
            return super().roll(name, label, dice, by, bonus)
        given = self.script[name].pop(0)
        return from_faces(dice, given, bonus) if isinstance(given, tuple) else from_sum(dice, given, bonus)

    def check(self, name, label, dice, by, grade, bonus=0):
        if self.script.get(name):
            return self.roll(name, label, dice, by, bonus)
        return super().check(name, label, dice, by, grade, bonus)

    def choose(self, name, label, offers, suggested):
        given = self.script.get(f"choose_{name}") or [suggested.key if name == "target" else offers[0].key]
        key = given.pop(0) if len(given) > 1 else given[0]
        return {offer.key: offer for offer in offers}[key]


class Table:
    def __init__(self, system, **options):
        self.game = GAMES[system]
        self.random = Random(1)
        self.encounter = Encounter.new(self.game)
        self.do(lifecycle.set_options, from_plain(options, self.game.options_type))

    def __getitem__(self, name):
        (found,) = (each for each in self.encounter.combatants if each.name == name)
        return found

    def do(self, action, *arguments, dice=None, **named):
        """Returns the new lines of the log."""
        before = len(self.encounter.log)
        referee = Scripted(self.random, dice or {})
        self.encounter = perform(self.encounter, lambda fight: action(fight, *arguments, **named), referee)
        return [entry.in_full() for entry in self.encounter.log.since(before)]

    def add(self, name, hp=20, count=1, dice=None, **fields):
        """`fields` are as in a file of any version."""
        plain = {"name": name, "hp": hp, "max_hp": hp, "stats": {}, "state": {}, **fields}
        plain["counters"] = [{"value": each.get("maximum", 10)} | each for each in fields.get("counters", ())]
        plain = Upgrade(1).library_entry({"system": self.game.id, "combatant": plain})["combatant"]
        return self.do(roster.add, [from_plain(plain, combatant_type(self.game))] * count, dice=dice)

    def start(self, **dice):
        return self.do(lifecycle.start, dice=dice)

    def next(self, times=1, **dice):
        return [line for _ in range(times) for line in self.do(turns.next_turn, dice=dice)]

    def type(self, line, **dice):
        """A line of the command line's shorthand, such as `B -5` or `B bleed 2`."""
        targets, rest = split_subject(self.encounter, line)
        return self.do(shorthand.command_for(self.encounter, targets, rest).action, dice=dice)

    def plan(self, attacker, *targets, using=None, choices=None, **rest):
        if isinstance(using, dict):
            weapon = from_plain(Upgrade(1).attack(using, self.game.id), ability_type(self.game))
        else:
            weapon = (
                plans.ability_named(self.game, self[attacker], using)
                if using
                else self[attacker].abilities[0]
            )
        chosen = from_plain(choices or {}, self.game.choices_type)
        plan = plans.declare(self.encounter, self[attacker], weapon, [self[name].id for name in targets])
        return replace(plan, ability=weapon, choices=chosen, **rest)

    def attack(
        self, attacker, *targets, using=None, choices=None, react="none", aim="", ticking=None, **dice
    ):
        """`using` is an ability's name, or one as in a file. `ticking` is {(name, option): times}."""
        ticked = {(self[name].id, option): times for (name, option), times in (ticking or {}).items()}
        plan = self.plan(attacker, *targets, using=using, choices=choices)
        plan = replace(plan, ticked={**plan.ticked, **ticked})
        return self.do(interpreter.use, plan, dice={**dice, "choose_reaction": react, "choose_aim": aim})

    def take_up(self, *targets, **dice):
        """Use what is waiting for the GM."""
        plan = plans.plan_for_waiting(self.encounter, plans.due_now(self.encounter)[0])
        plan = replace(plan, targets=tuple(self[name].id for name in targets) or plan.targets)
        return self.do(interpreter.use, plan, dice=dice)

    def reopen(self):
        self.encounter = encounter_file.decode(encounter_file.encode(self.encounter))

    @property
    def active(self):
        return self.encounter.find(self.encounter.active).name if self.encounter.active else None

    @property
    def names(self):
        return [each.name for each in self.encounter.listed()]

    def conditions(self, name):
        return [str(each) for each in self[name].effects if not each.persistent]


def abc(system, names="ABC", *, start=True, **fields):
    """A, B and C act in that order, once a round, in the game's own turn order."""
    table = Table(system, **({"strike_rank": "once"} if system == "mrq" else {}))
    for place, name in enumerate(names):
        own = {"qod": {"recovery": 10, "initiative": 2 + 2 * place}, "mrq": {"stats": {"combat_actions": 1}}}
        table.add(name, **{"initiative": 20 - 2 * place, **own.get(system, {}), **fields})
    if start:
        table.start()
    return table
