"""Modifiers, steps, triggers, effects and options, in words."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tracker.notation.stat_text import lexicon
from tracker.notation.stat_text.names import unknown_names
from tracker.notation.stat_text.phrases import Phrases, Style, Unsaid, write_name, write_text
from tracker.notation.stat_text.recipients import (
    ANYONE,
    Target,
    must_name_recipient,
    target_after,
    target_of,
    target_on_failure,
)
from tracker.notation.stat_text.terms import Terms
from tracker.notation.stat_text.tokens import folded, plain_words
from tracker.rules.ability import Ability, Option
from tracker.rules.attack import Attack
from tracker.rules.modifier import ALL_ARMOR, Modifier
from tracker.rules.resource import Cost, Resource
from tracker.rules.vocabulary import (
    Amount,
    Damage,
    Effect,
    End,
    Give,
    Heal,
    Points,
    Save,
    Step,
    Temporary,
    Trigger,
)

KIND_FIRST = ("damage", "attacks")
"""The subjects before which a kind of attack may stand: “melee damage”."""


def joined(between: str, *parts: str) -> str:
    return between.join(filter(None, parts))


def halved(steps: Iterable[Step]) -> tuple[Step, ...]:
    """What “else half” makes of a failure's steps."""
    return tuple(replace(each, half=True) for each in steps if isinstance(each, Damage))


def has_an_end(effect: Effect) -> bool:
    return effect.lasts != "removed" or bool(effect.uses or effect.save)


def _with_verb(effect: str) -> str:
    return f"gives {effect.removeprefix('gives ')}"


class StepWriter:
    def __init__(self, style: Style, owner: str = "", terms: Terms | None = None) -> None:
        """An effect that has its `owner`'s name need not repeat it."""
        self.style, self._owner, self._terms = style, owner, terms
        self._in_effect = False

    def _unsaid(self, block: Struct, *said: str) -> Unsaid:
        unsaid = Unsaid(block, self.style, *said)
        if self._terms and self.style == "natural":
            unsaid.to_quote = [each.field for each in unknown_names(self._terms, block)]
        return unsaid

    def modifier(self, modifier: Modifier) -> str:
        unsaid = self._unsaid(modifier)
        head = unsaid.first(lexicon.WHOLE_MODIFIERS)
        if self.style == "sentence" and modifier.on == "armor_ignored" and modifier.amount >= ALL_ARMOR:
            head = "ignores all armour"
        if not head:
            sizes = [f"{unsaid.take('amount'):+}"] if modifier.amount else []
            if modifier.dice and modifier.dice.terms:
                sizes.append(f"+{unsaid.take('dice')}".replace("+-", "-", int(str(modifier.dice)[0] == "-")))
            size = " and ".join((*sizes, *unsaid.all(lexicon.EDGES))) or "+0"
            if modifier.on in KIND_FIRST and not modifier.name and self._is_a_kind(modifier.using):
                unsaid = Unsaid(replace(modifier, name=modifier.using), self.style, *unsaid.said, "using")
                unsaid.to_quote = set(self._unsaid(modifier).to_quote) - {"name"}
            subject = unsaid.first(lexicon.SUBJECTS)
            head = f"{size} {lexicon.SINGULARS.get(subject, subject) if size in ('+1', '-1') else subject}"
        return joined(" ", head, *unsaid.all(lexicon.MODIFIER), *unsaid.rest())

    def _is_a_kind(self, using: str) -> bool:
        if self.style == "sentence":
            return using.isalpha() and using.islower()
        return self.style == "natural" and self._terms is not None and folded(using) in self._terms.kinds

    def step(self, step: Step, target: Target = ANYONE) -> str:
        unsaid = self._unsaid(step)

        def recipient(phrases: Phrases) -> list[str]:
            return [unsaid.first(phrases)] if must_name_recipient(step, target) else unsaid.all(phrases)

        match step:
            case Damage():
                amount = self._amount(step, unsaid)
                verb = "deals" * (self.style == "exact" or amount.startswith("-"))
                link = "as" * (step.dice is None or bool(step.share) or step.of_value)
                parts = [verb, amount, link, unsaid.first(lexicon.DAMAGE_TYPE), *unsaid.all(lexicon.DAMAGE)]
            case Heal():
                parts = ["heals", *recipient(lexicon.HEALED), self._amount(step, unsaid)]
            case Temporary():
                amount = self._amount(step, unsaid)
                link = "as" * (step.dice is None or bool(step.share) or step.of_value)
                verb = "grants" * (self.style == "exact" or amount.startswith("-"))
                parts = [verb, amount, link, unsaid.first(lexicon.TEMPORARY), *recipient(lexicon.TO)]
            case Give():
                parts = [self._given(step.effect), *recipient(lexicon.TO)]
            case Save():
                head = [unsaid.first(lexicon.SKILL), *unsaid.all(lexicon.SAVE), *unsaid.rest()]
                if self.style == "sentence" and step.on_success and not step.on_failure:
                    return f"{joined(' ', *head)}: on a success, {self._outcome(step.on_success)}"
                failure = self._outcome(step.on_failure, target_on_failure(step, target))
                return joined(" ", *head, "or", failure, self._otherwise(step))
            case Points() if must_name_recipient(step, target):
                parts = [lexicon.THE_TARGET[0], unsaid.first(lexicon.SIMPLE_STEPS[Points][0])]
            case End() if not step.name and not self._in_effect:
                parts = ["ends an effect", *unsaid.all(lexicon.ON)]
            case _:
                phrases, recipients = lexicon.SIMPLE_STEPS[type(step)]
                parts = [unsaid.first(phrases), *unsaid.all(recipients)]
        return joined(" ", *parts, *unsaid.rest())

    def steps(self, steps: Sequence[Step], target: Target) -> str:
        texts = zip(steps, self._each(steps, target), strict=True)
        return ", ".join(_with_verb(text) if self._is_a_bare_name(step) else text for step, text in texts)

    def _each(self, steps: Sequence[Step], target: Target) -> Iterator[str]:
        """After “ends Prone”, a bare name would be one more to end."""
        for before, step in zip((None, *steps), steps, strict=False):
            text = self.step(step, target)
            is_bare = isinstance(step, Give) and not (step.effect.modifiers or step.effect.persistent)
            yield _with_verb(text) if is_bare and isinstance(before, End) else text

    def _is_a_bare_name(self, step: Step) -> bool:
        """Of an effect that the game does not know, which could as well be a remark."""
        if not (isinstance(step, Give) and self._terms and self.style == "natural"):
            return False
        effect = step.effect
        marked = effect.modifiers or effect.triggers or effect.description or effect.persistent is not None
        known = folded(effect.name) in self._terms.conditions
        return (
            not (marked or known or has_an_end(effect)) and write_name(effect.name, self.style)[0].isupper()
        )

    def _amount(self, step: Amount, unsaid: Unsaid) -> str:
        dice = [] if step.dice is None else [str(unsaid.take("dice"))]
        return " plus ".join((*dice, *unsaid.all(lexicon.AMOUNTS))) or "nothing"

    def _outcome(self, steps: Sequence[Step], target: Target = ANYONE) -> str:
        if steps and (self.style == "exact" or any(isinstance(each, Save) for each in steps)):
            return f"({self.steps(steps, target)})"
        return " and ".join(self._each(steps, target)) or "nothing"

    def _otherwise(self, save: Save) -> str:
        if not save.on_success:
            return ""
        return (
            f"else {'half' if save.on_success == halved(save.on_failure) else self._outcome(save.on_success)}"
        )

    def _given(self, effect: Effect) -> str:
        only_modifies = effect.modifiers and not (effect.triggers or effect.description)
        plain = effect.name == self._owner and effect.value is None and effect.persistent is None
        if self.style != "exact" and plain and only_modifies and has_an_end(effect):
            modifiers = " and ".join(map(self.modifier, effect.modifiers))
            return joined(" ", modifiers, self._ending(effect, Unsaid(effect, self.style, "name")))
        text = self.effect(effect)
        stands_alone = effect.persistent is not None or text[:1].isupper() or self.style == "sentence"
        return text if stands_alone else f"gives {text}"

    def _ending(self, effect: Effect, unsaid: Unsaid) -> str:
        remedy = f"{lexicon.REMEDY} {self._price(effect.remedy)}" if effect.remedy else ""
        said = unsaid.all(lexicon.ENDINGS)
        share = said.pop() if said and said[-1].startswith("at ") else ""
        lingers = said.pop() if effect.lingers else ""
        stacks = said.pop() if effect.stacks else ""
        secretly = said.pop() if effect.secret else ""
        no_check = said.pop() if effect.no_save else ""
        return joined(
            " ", secretly, " or ".join(said), remedy, no_check, stacks, lingers, share, *unsaid.rest()
        )

    def _description(self, unsaid: Unsaid) -> str:
        text = unsaid.take("description")
        return write_text(text, self.style) if text and self.style != "sentence" else ""

    def effect_parts(self, effect: Effect) -> tuple[str, str, str]:
        """Its name, what it does, and how it ends."""
        unsaid, within = Unsaid(effect, self.style), StepWriter(self.style, effect.name, self._terms)
        within._in_effect = True
        name = unsaid.first(lexicon.EFFECT_NAME)
        modifiers = ", ".join(map(self.modifier, effect.modifiers))
        body = joined("; ", modifiers, *map(within.trigger, effect.triggers), self._description(unsaid))
        return name, body, self._ending(effect, unsaid)

    def effect(self, effect: Effect) -> str:
        name, body, ending = self.effect_parts(effect)
        return joined(" ", name, body and f"({body})", ending)

    def trigger(self, trigger: Trigger) -> str:
        unsaid = self._unsaid(trigger)
        event, price = unsaid.first(lexicon.EVENTS), trigger.costs and f"paying {self._price(trigger.costs)}"
        head = joined(" ", event, *unsaid.all(lexicon.TRIGGER), price or "", *unsaid.rest())
        return f"{head}, {self.steps(trigger.steps, target_after(trigger.on)) or 'nothing'}"

    def cost(self, cost: Cost) -> str:
        return f"{cost.amount} {write_name(cost.points, self.style)}"

    def _price(self, costs: Iterable[Cost]) -> str:
        return " plus ".join(map(self.cost, costs))

    def costs(self, costs: Iterable[Cost], known: Collection[str] = ()) -> list[str]:
        """Points that are not `known` could be taken for a type of damage."""
        return [
            self.cost(each)
            if self.style == "sentence"
            or (self.style == "natural" and plain_words(each.points) and folded(each.points) in known)
            else f"costs {self.cost(each)}"
            for each in costs
        ]

    def option(self, option: Option, points: Collection[str] = ()) -> str:
        unsaid = self._unsaid(option, "name")
        terms = ", ".join((*self.costs(option.costs, points), *unsaid.all(lexicon.OPTION)))
        modifiers = ", ".join(map(self.modifier, option.modifiers))
        # Here a modifier by itself is the option's own, so an effect must be named.
        steps = StepWriter(self.style, terms=self._terms).steps(option.steps, target_of(option))
        return joined("; ", terms, modifiers, steps, self._description(unsaid), *unsaid.rest())

    def resource(self, resource: Resource) -> str:
        unsaid = Unsaid(resource, self.style, "name")
        return joined(", ", str(unsaid.take("maximum")), *unsaid.all(lexicon.RESOURCE), *unsaid.rest())

    def outcomes(self, ability: Ability) -> list[str]:
        """A clause for each of its lists of steps."""
        if not isinstance(ability, Attack):
            return [self.steps([each], target_of(ability)) for each in ability.steps]
        return [
            f"{words[0]}, {self.steps(getattr(ability, name), target_of(ability))}"
            for name, words in lexicon.OUTCOMES.items()
            if getattr(ability, name)
        ]
