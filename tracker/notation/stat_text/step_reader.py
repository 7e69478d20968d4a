"""Reading steps, triggers and effects, which may stand within one another."""

from collections.abc import Callable

from tracker.errors import quoted
from tracker.notation.stat_text import lexicon
from tracker.notation.stat_text.item_reader import ItemReader
from tracker.notation.stat_text.labels import Values, read_dice
from tracker.notation.stat_text.phrases import name_end
from tracker.notation.stat_text.step_writer import halved
from tracker.notation.stat_text.terms import Terms
from tracker.notation.stat_text.tokens import Line, did_you_mean, folded
from tracker.rules.vocabulary import MAX_NESTING, Damage, Effect, Give, Heal, Save, Step, Temporary, Trigger

_STEP_HINT = "A step reads like: 2d6 fire; Athletics or Prone; heals 1d8."


class StepReader(ItemReader):
    def __init__(self, line: Line, terms: Terms, owner: str) -> None:
        super().__init__(line, terms)
        self.owner = owner
        self._depth = 0
        self._in_outcome = False
        self._unnamed: set[str] = set()
        """To whom the present list of steps has given an effect that bears the owner's name."""

    # Steps

    def new_list(self) -> None:
        self._unnamed = set()

    def step(self) -> Step:
        if self._depth == MAX_NESTING:
            raise self.line.fault(
                f"steps stand within steps at most {MAX_NESTING} deep",
                "Move some into an ability, and use that.",
            )
        self._depth += 1
        step: Step = (self._save() or self._simple() or self._with_amount() or self._give()).build()
        self._depth -= 1
        return step

    def _save(self) -> Values | None:
        line, values = self.line, Values(Save, self.line)
        if spans := lexicon.SKILL.read(values):
            lexicon.SAVE.read_all(values)
        if not spans or line.take(lexicon.REMEDY) or not line.take("or"):
            line.at = values.first
            return None
        self._check_spelling(spans["skill"], self.terms.stats)
        values.add("on_failure", *self._outcome())
        first = line.at
        if line.take("else half", ", else half", ", half on a success"):
            if line.next.is_separator and (half := halved(values.given["on_failure"])):
                values.add("on_success", *half)
                return values
            if line.next.is_separator:
                raise line.fault("there is no damage to halve", "Put the damage after “or”.", first)
            line.at = first
        if line.take("else", ", else"):
            values.add("on_success", *self._outcome())
        return values

    def _outcome(self) -> list[Step]:
        line, outer, steps = self.line, self._unnamed, list[Step]()
        was_in_outcome, self._in_outcome, self._unnamed = self._in_outcome, True, set()
        if line.take("("):
            self._bracketed(lambda: self.items(lambda: steps.append(self.step())))
        elif not self._nothing():
            steps.append(self.step())
            while line.take("and"):
                steps.append(self.step())
        self._in_outcome, self._unnamed = was_in_outcome, outer
        return steps

    def _nothing(self) -> bool:
        return not self.line.has(("nothing", "as"), self.line.at) and self.line.take("nothing")

    def _simple(self) -> Values | None:
        for kind, (phrases, recipients) in lexicon.SIMPLE_STEPS.items():
            if phrases.read(values := Values(kind, self.line)) is not None:
                recipients.read_all(values)
                return values
        return None

    def _amount(self, values: Values) -> None:
        line = self.line
        while not line.take("nothing"):
            first = line.at
            if lexicon.AMOUNTS.read(values) is None:
                values.set("dice", read_dice(line), first)
            if not line.take("plus"):
                return

    def _with_amount(self) -> Values | None:
        line, first = self.line, self.line.at
        if line.take("heals", "heal", "regains"):
            lexicon.HEALED.read(values := Values(Heal, line))
            self._amount(values)
            line.take("hitpoints", "hit points", "hp")
            lexicon.TO.read_all(values)
            return values
        values, verb = Values(Damage, line), line.take("deals", "takes", "grants", "gains")
        unsigned = line.next.kind == "number" and not line.next.is_signed
        if not (verb or unsigned or line.next.key == "nothing" or lexicon.AMOUNTS.match(line, Damage)):
            return None
        self._amount(values)
        line.take("as")
        if (temporary := lexicon.TEMPORARY.read(values) is not None) or line.take("healing"):
            values.block = Temporary if temporary else Heal
            lexicon.TO.read_all(values)
            return values
        span = (lexicon.DAMAGE_TYPE.read(values) or {}).get("type")
        dice, kind = values.given.get("dice"), folded(values.given.get("type", ""))
        if not (
            line[line.at - 1].key == "damage" or kind in self.terms.damage_types or (dice and dice.terms)
        ):
            guess = did_you_mean(kind, self.terms.points.values())
            hint = "End damage with the word “damage”, and give points a line of their own: Points FP: 5."
            raise line.fault(
                f"{quoted(line.text(first, line.at))} is neither damage nor a cost", guess or hint, first
            )
        if line[first].key in ("grants", "gains"):
            raise line.fault(
                "only points and temporary hitpoints are gained",
                "Points take a plain number: gains 2 AP.",
                first,
            )
        if (
            span
            and line[span[0]].kind != "quoted"
            and kind not in self.terms.damage_types
            and (" " in kind or kind in self.terms.points)
        ):
            hint = "A comma may be missing. If it is a type, put it in quotes."
            raise line.fault(f"{quoted(line.text(*span))} is not a type of damage", hint, *span)
        lexicon.DAMAGE.read_all(values)
        return values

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
        if line.next.key == "persistent":
            return
        if end == line.at:
            raise line.unexpected(_STEP_HINT, self.words)
        name, after = line.text(line.at, end), line[end + (line[end].kind == "number")]
        if folded(name) in self.terms.conditions or after.key == "(":
            return
        self._check_spelling((line.at, end), self.terms.conditions)
        if after.key not in ("for", "until", "while") and not self._in_outcome:
            hint = f"If it is an effect, write “gives” before it. A description goes in quotes. {_STEP_HINT}"
            raise line.unexpected(hint, self.words)

    def _unnamed_effect(self, give: Values) -> Effect:
        line, values = self.line, Values(Effect, self.line)
        values.set("name", self.owner, line.at)
        while True:
            values.add("modifiers", self.modifier())
            after = line.at
            if not (line.take("and", ",") and self.at_modifier()):
                line.at = after
                break
        self._endings(values, lambda: lexicon.TO.read(give) is not None)
        if not values.given.keys() & {"lasts", "uses", "save"}:
            hint = "Add: for 3 rounds; for 1 use; until the fight ends. What always holds is a Trait."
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
        first = self.line.at
        while True:
            if self.line.take(lexicon.REMEDY, "ends on paying"):
                values.add("remedy", *self._price())
            elif not (lexicon.ENDINGS.read_all(values) or other()):
                return self.line.at > first

    def effect(self, other: Callable[[], bool] = lambda: False) -> Effect:
        """`other` reads anything else that may stand among its endings."""
        line, values = self.line, Values(Effect, self.line)
        if (
            lexicon.EFFECT_NAME.read(values) is None
            or line.text(values.first, line.at).lower() == "persistent"
        ):
            raise line.unexpected("Name the effect: Prone; Regeneration 5; persistent 1d6 bleed.")
        if line.take("("):
            self._bracketed(lambda: self.effect_body(values))
        self._endings(values, other)
        effect: Effect = values.build()
        return effect

    def effect_body(self, values: Values) -> None:
        """A trigger has the steps that follow it, up to the next semicolon."""
        line, triggers, outer = self.line, list[Values](), (self.owner, self._unnamed)
        trigger: Values | None = None
        self.owner = values.given["name"]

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
                    trigger.add("steps", self.step())
            elif trigger and (self._nothing() or self._trigger_terms(trigger)):
                pass
            elif trigger and (cost := self.listed_cost()):
                trigger.add("costs", cost)
            elif trigger:
                trigger.add("steps", self.step())
            elif self.at_modifier():
                values.add("modifiers", self.modifier(own=not self._depth))
                self._endings(values)
            elif not (self.description(values) or self._endings(values)):
                hint = 'Give modifiers (+2 Armour), triggers (on a hit, 1d6 fire) or a "description".'
                raise line.unexpected(hint, [*lexicon.EVENTS.words, *lexicon.ENDINGS.words])

        self.items(item, new_clause)
        values.add("triggers", *(each.build() for each in triggers))
        self.owner, self._unnamed = outer

    def _trigger_terms(self, trigger: Values) -> bool:
        first = self.line.at
        while True:
            if self.line.take("paying"):
                trigger.add("costs", *self._price())
            elif not lexicon.TRIGGER.read_all(trigger):
                return self.line.at > first
