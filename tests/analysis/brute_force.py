"""Odds by playing an ability once for every throw of its dice. It shares no code with tracker.analysis."""

from collections import Counter
from fractions import Fraction
from itertools import groupby, product

from tracker.dice.rolling import from_faces
from tracker.model import interpreter
from tracker.model.draft import Draft
from tracker.rules.referee import Referee


class TooMany(Exception):
    pass


class Faces(Referee):
    """Reads out the throws that it is given, and then the first of each roll, noting the others.

    With `runs`, one face of a d20 or d100 stands for its neighbours of the same grade.
    """

    listens = True

    def __init__(self, thrown, whom, reaction, runs):
        self.thrown, self.whom, self.reaction, self.runs = list(thrown), whom, reaction, runs
        self.asked, self.others, self.saves, self.amounts = 0, [], [], Counter()

    def roll(self, name, label, dice, by, bonus=0):
        def every_throw():
            throws = list(product(*(range(1, abs(sides) + 1) for sides in dice.signed_sides)))
            return [(faces, Fraction(1, len(throws))) for faces in throws]

        return from_faces(dice, self.next_of(every_throw) if dice.terms else (), bonus)

    def check(self, name, label, dice, by, grade, bonus=0):
        if not self.runs:
            return self.roll(name, label, dice, by, bonus)

        def total(faces):
            return from_faces(dice, faces, bonus).total

        def last_of_each_run():
            throws = sorted(product(*(range(1, sides + 1) for sides in dice.signed_sides)), key=total)
            runs = [list(run) for _, run in groupby(throws, lambda faces: grade(total(faces)))]
            return [(run[-1], Fraction(len(run), len(throws))) for run in runs]

        return from_faces(dice, self.next_of(last_of_each_run), bonus)

    def next_of(self, throws):
        if self.asked == len(self.thrown):
            first, *others = throws()
            self.others += [(*self.thrown, other) for other in others]
            self.thrown.append(first)
        self.asked += 1
        return self.thrown[self.asked - 1][0]

    def choose(self, name, label, offers, suggested):
        keys = (self.reaction,) if self.target == self.whom else ()
        return next(
            (offer for offer in offers if offer.key in keys and not (self.path and offer.cost)), suggested
        )

    def annotate(self, target=None, damage=0, healing=0, **_):
        if target == self.whom:
            self.amounts.update(damage=damage, healing=healing)

    def announce(self, template, *values):
        if "fails a check against" in template and values[1].id == self.whom:
            self.saves.append((self.last_skill, True))
        if len(values) > 2 and str(values[1]).endswith("a save") and values[0].id == self.whom:
            self.saves.append((values[2], values[1].startswith("succeeds")))

    def saved(self, who, skill, success):
        self.last_skill = skill


def brute_force(encounter, plan, reaction=None, most=10**6, runs=False):
    whom, game = plan.targets[0], encounter.game
    before, found, paths = encounter[whom], Counter(), [()]
    while paths:
        if (most := most - 1) < len(paths):
            raise TooMany
        referee = Faces(paths.pop(), whom, reaction, runs)
        draft = Draft(encounter, referee)
        strikes = interpreter.use(draft, plan)
        interpreter.settle(draft)
        paths += referee.others
        after, chance = draft[whom], Fraction(1)
        for _, share in referee.thrown:
            chance *= share
        facts = {(name, referee.amounts[name]) for name in ("damage", "healing")}
        facts.add(("temporary", max(0, after.temp_hp - before.temp_hp)))
        facts |= {("outcome", each.verdict.outcome) for each in strikes[:1]}
        facts |= {("critical", True) for each in strikes[:1] if each.verdict.critical}
        facts |= {("drop", True)} if game.is_down(after) and not game.is_down(before) else set()
        facts |= {("gets", each.name) for each in after.effects if not before.has(each.name)}
        facts |= {("rolls", skill) for skill, _ in referee.saves}
        facts |= {("passes", skill) for skill, _ in referee.saves if (skill, False) not in referee.saves}
        for fact in facts:
            found[fact] += chance
    for skill in [skill for kind, skill in found if kind == "rolls"]:
        found["passes", skill] /= found.pop(("rolls", skill))
    return {fact: chance for fact, chance in found.items() if chance}


def as_facts(odds):
    """In the form that `brute_force` gives."""
    facts = {("critical", True): odds.critical, ("drop", True): odds.drop}
    for name in ("damage", "healing", "temporary"):
        facts |= {(name, amount): chance for amount, chance in getattr(odds, name).items()}
    facts |= {("outcome", outcome): chance for outcome, chance in odds.outcomes.items()}
    facts |= {("gets", effect.name): chance for effect, chance in odds.effects.items()}
    facts |= {("passes", skill): chance for skill, chance in odds.saves.items()}
    return {fact: chance for fact, chance in facts.items() if chance}
