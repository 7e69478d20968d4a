"""Reading steps, triggers and effects, which may stand within one another."""

from collections.abc import Callable
from itertools import count

from msgspec.structs import replace

from tracker.errors import quoted
from tracker.notation.stat_text import lexicon
from tracker.notation.stat_text.amount_reader import AmountReader
from tracker.notation.stat_text.hints import hint_at
from tracker.notation.stat_text.labels import Values, read_dice, read_number
from tracker.notation.stat_text.phrases import name_end
from tracker.notation.stat_text.recipients import ANYONE, ReadStep, Target, target_after
from tracker.notation.stat_text.step_writer import halved
from tracker.notation.stat_text.terms import Terms
from tracker.notation.stat_text.tokens import Line, folded, keys
from tracker.rules.game import REGENERATION
from tracker.rules.makeup import ending_save
from tracker.rules.vocabulary import (
    MAX_NESTING,
    Effect,
    End,
    Give,
    Heal,
    Save,
    Step,
    Trigger,
)

_STEP_HINT = "A step reads like: 2d6 fire; Athletics or Prone; heals 1d8."
_VERBS = ("takes", "loses", "gains", "regains", "heals")
"""Those that may have “the target” before them."""


class StepReader(AmountReader):
    def __init__(self, line: Line, terms: Terms, owner: str) -> None:
        super().__init__(line, terms)
        self.owner = owner
        self._depth = 0
        self._in_outcome = False
        self._unnamed: set[str] = set()
        """To whom the present list of steps has given an effect that bears the owner's name."""
        self.unchecked: list[ReadStep] = []
        """Whom a step falls on may be said after it, so these wait for the end of their list."""

    # Steps

    def new_list(self) -> None:
        self._unnamed = set()

    def check_recipients(self, target: Target) -> None:
        for each in self.unchecked:
            each.check(self.line, target)
        self.unchecked = []

    def steps(self) -> list[Step]:
        """One, or one for each name of a list such as “ends Prone and Stunned”."""
        if self._depth == MAX_NESTING:
            raise self.line.fault(
                f"steps stand within steps at most {MAX_NESTING} deep",
                "Move some into an ability, and use that.",
            )
        line, first = self.line, self.line.at
        has_subject = line[first + 2].key in _VERBS and line.take(*lexicon.THE_TARGET)
        self._depth += 1
        values = self._save() or self._simple() or self._with_amount() or self._give()
        self._depth -= 1
        names = []
        if values.block is End and "name" in values.given and "to" not in values.given:
            names = self.more_names(self.terms.conditions | self.terms.damage_types, lexicon.ON, End)
            lexicon.ON.read_all(values)
        if has_subject:
            values.set("to", "target", first)
        step: Step = self.build(values)
        if not isinstance(step, Save):
            self.unchecked.append(ReadStep(step, first, line.at, "to" in values.given))
        return [step, *(replace(step, name=name) for name in names)]

    def _save(self) -> Values | None:
        line, values = self.line, Values(Save, self.line)
        if spans := lexicon.SKILL.read(values):
            lexicon.SAVE.read_all(values)
        if not spans or line.take(lexicon.REMEDY) or not line.take("or"):
            line.at = values.first
            return None
        head = ReadStep(save := self.build(values), values.first, line.at, "to" in values.given)
        outer, self.unchecked = self.unchecked, []
        values.add("on_failure", *self._outcome())
        if save.to == "target" and not save.by_user:
            outer += [each._replace(after_save=True) for each in self.unchecked]
        else:
            self.check_recipients(ANYONE)
        self.unchecked = [*outer, head]
        first = line.at
        if line.take("else half", ", else half", ", half on a success"):
            if line.next.is_separator and (half := halved(values.given["on_failure"])):
                values.add("on_success", *half)
                return values
            if line.next.is_separator:
                raise line.fault("there is no damage to halve", "Put the damage after “or”.", first)
            line.at = first
        if line.take("else", ", else"):
            outer, self.unchecked = self.unchecked, []
            values.add("on_success", *self._outcome())
            self.unchecked = outer  # Whoever succeeds may well be helped.
        return values

    def _outcome(self) -> list[Step]:
        line, outer, steps = self.line, self._unnamed, list[Step]()
        was_in_outcome, self._in_outcome, self._unnamed = self._in_outcome, True, set()
        if line.take("("):
            self._bracketed(lambda: self.items(lambda: steps.extend(self.steps())))
        elif not self._nothing():
            steps += self.steps()
            while line.take("and"):
                steps += self.steps()
        self._in_outcome, self._unnamed = was_in_outcome, outer
        return steps

    def _nothing(self) -> bool:
        return not self.line.has(("nothing", "as"), self.line.at) and self.line.take("nothing")

    def _simple(self) -> Values | None:
        line = self.line
        verb, noun = line.next.key, line[line.at + 2].key
        if verb in ("gains", "regains") and noun in ("temporary", "temp") and noun not in self.terms.points:
            return None
        if verb == "regains" and noun in ("hitpoints", "hit", "hp"):
            return None
        for kind, (phrases, recipients) in lexicon.SIMPLE_STEPS.items():
            if phrases.read(values := Values(kind, self.line)) is not None:
                recipients.read_all(values)
                return values
        return None

    def _give(self) -> Values:
        line, values = self.line, Values(Give, self.line)
        if self.at_modifier():
            effect = self._unnamed_effect(values)
        else:
            if not line.take("gives", "give", "gains"):
                self._check_is_an_effect()
            effect = self.effect(lambda: lexicon.TO.read(values) is not None)
        values.given["effect"] = effect
        return values

    def _check_is_an_effect(self) -> None:
        """Or a misspelt word, or a remark like “Two-handed”, would be given as one."""
        line, end = self.line, name_end(self.line, self.line.at)
        if line.next.kind == "quoted":
            raise line.fault("this quotation stands alone", "Put “reminds” or “gives” before it.")
        if self._at_persistent():
            return
        last = next(place for place in count(end) if line[place].kind != "word")
        if last > end and line[last].key == "(" and line[last - 1].key != "else":
            hint = f'Put the name in quotes: "{line.text(line.at, last)[:40]}" (…).'
            raise line.fault(f"{quoted(line[end].text)} is a joining word", hint, line.at, last)
        if end == line.at or hint_at(line, line.at):
            raise self.unexpected(_STEP_HINT, self.words)
        name, after = line.text(line.at, end), line[end + (line[end].kind == "number")]
        if folded(name) in self.terms.conditions or after.key == "(":
            return
        self._check_spelling((line.at, end), self.terms.conditions)
        if after.key not in ("for", "until", "while", "secretly", "not") and not (
            self._in_outcome and name[0].isupper()
        ):
            hint = f"If it is an effect, write “gives” before it. A description goes in quotes. {_STEP_HINT}"
            raise line.unexpected(hint, self.words)

    def _unnamed_effect(self, give: Values) -> Effect:
        line, values = self.line, Values(Effect, self.line)
        values.set("name", self.owner, line.at)
        while True:
            values.add("modifiers", *self.modifiers())
            after = line.at
            if not (line.take("and", ",") and self.at_modifier()):
                line.at = after
                break
        self._endings(values, lambda: lexicon.TO.read(give) is not None)
        if not values.given.keys() & {"lasts", "uses", "save"}:
            if not line.next.is_separator and hint_at(line, line.at):
                raise self.unexpected("")
            hint = "Add: for 3 rounds; for 1 use; until the fight ends. What always holds is a Trait."
            if values.given["modifiers"][0].on == "damage":
                hint += " For more damage on this blow, leave out the sign."
            raise line.fault("say how long this lasts", hint, values.first)
        if (to := give.given.get("to", "target")) in self._unnamed:
            hint = "Name one of them: Warded (+2 Armour) for 3 rounds."
            raise line.fault(
                f"this would replace the other effect called {quoted(self.owner)}", hint, values.first
            )
        self._unnamed.add(to)
        effect: Effect = values.build()
        return effect

    # Effects

    def _endings(self, values: Values, other: Callable[[], bool] = lambda: False) -> bool:
        line, first = self.line, self.line.at
        while True:
            if line.at > first and line.next.key == "or" and line[line.at + 1].key in ("for", "until"):
                line.pop()
            if line.take(lexicon.REMEDY, "ends on paying"):
                values.add("remedy", *self._price())
            elif not (lexicon.ENDINGS.read_all(values) or self._usual_save(values) or other()):
                return line.at > first

    def _usual_save(self, values: Values) -> bool:
        """With no skill named, it is the one that the game has for the effect, or else its only one."""
        line, first, game = self.line, self.line.at, self.terms.game
        if not line.take("until it saves"):
            return False
        skills = list(Terms(game, game.stats_type(), (), ()).skills.values())
        skill = ending_save(game, values.build()) or (skills[0] if len(skills) == 1 else "")
        if not skill:
            hint = f"Name the skill: until it saves with {skills[-1] if skills else 'Will'}."
            raise line.fault("this game has no usual save for it", hint, first)
        values.set("save", skill, first)
        if line.take("against"):
            values.set("save_target", read_number(line), first)
        return True

    def effect(self, other: Callable[[], bool] = lambda: False) -> Effect:
        """`other` reads anything else that may stand among its endings."""
        line, values = self.line, Values(Effect, self.line)
        if lexicon.EFFECT_NAME.read(values) is None or (
            line.at == values.first + 1 and line[values.first].key == "persistent"
        ):
            raise line.unexpected("Name the effect: Prone; Regeneration 5; persistent 1d6 bleed.")
        if line.take("("):
            self._bracketed(lambda: self.effect_body(values))
        self._endings(values, other)
        effect: Effect = values.build()
        return effect

    def effect_body(self, values: Values) -> None:
        """A trigger has the steps that follow it, up to the next semicolon."""
        line, triggers, outer = self.line, list[Values](), (self.owner, self._unnamed, self.unchecked)
        trigger: Values | None = None
        self.owner, self.unchecked = values.given["name"], []

        def add_steps(trigger: Values) -> None:
            trigger.add("steps", *self.steps())
            self.check_recipients(target_after(trigger.given["on"]))

        def new_clause() -> None:
            nonlocal trigger
            trigger = None

        def item() -> None:
            nonlocal trigger
            if lexicon.EVENTS.read(found := Values(Trigger, line)) is not None:
                triggers.append(trigger := found)
                self.new_list()
                self._trigger_terms(trigger)
                if line.take(":") and not line.next.is_separator:
                    add_steps(trigger)
            elif trigger and (self._nothing() or self._trigger_terms(trigger)):
                pass
            elif trigger and (cost := self.listed_cost()):
                trigger.add("costs", cost)
            elif trigger:
                add_steps(trigger)
            elif self.at_modifier():
                values.add("modifiers", *self.modifiers())
                self._endings(values)
            elif line.has(keys(REGENERATION.name), line.at) and line[line.at + 1].kind == "number":
                triggers.extend(self._regeneration(values))
            elif not (self.description(values) or self._endings(values)):
                hint = 'Give modifiers (+2 Armour), triggers (on a hit, 1d6 fire) or a "description".'
                raise self.unexpected(hint, [*lexicon.EVENTS.words, *lexicon.ENDINGS.words])

        self.items(item, new_clause)
        values.add("triggers", *(self.build(each) for each in triggers))
        self.owner, self._unnamed, self.unchecked = outer

    def _regeneration(self, effect: Values) -> list[Values]:
        """The condition's triggers, for an effect of another name."""
        line, first = self.line, self.line.at
        line.pop()
        if folded(self.owner) == folded(REGENERATION.name):
            effect.set("value", read_number(line), first)
            return []
        amount, triggers = read_dice(line), []
        for each in REGENERATION.triggers:
            triggers.append(trigger := Values(Trigger, line))
            trigger.given = {"on": each.on, "steps": (Heal(dice=amount),)}
        return triggers

    def _trigger_terms(self, trigger: Values) -> bool:
        first = self.line.at
        while True:
            if self.line.take("paying"):
                trigger.add("costs", *self._price())
            elif not lexicon.TRIGGER.read_all(trigger):
                return self.line.at > first
