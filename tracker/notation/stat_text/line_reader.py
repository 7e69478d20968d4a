"""Reading the line of one ability, option, effect, kind of points or hit location."""

from itertools import takewhile
from typing import Any

from tracker.dice.notation import Dice
from tracker.errors import quoted
from tracker.notation.stat_text import lexicon
from tracker.notation.stat_text.heads import Head, part_type
from tracker.notation.stat_text.labels import Values, fields_of, labels_of, read_dice, read_number
from tracker.notation.stat_text.recipients import target_of
from tracker.notation.stat_text.step_reader import StepReader
from tracker.notation.stat_text.terms import Terms, ability_labels
from tracker.notation.stat_text.tokens import Line, Token, keys
from tracker.rules.ability import Ability, Option
from tracker.rules.attack import Attack
from tracker.rules.locations import Location
from tracker.rules.resource import Resource
from tracker.rules.schedule import Schedule
from tracker.rules.vocabulary import Damage, Effect, Step


def read_hitpoints(line: Line, *, labelled: bool = True) -> tuple[int | None, int] | None:
    """What is left, if that is given, and the maximum."""
    if line.take("hitpoints", "hit points", "hp"):
        line.take(":")
    elif labelled or line.next.whole_number is None:
        return None
    first = read_number(line)
    return (first, read_number(line)) if line.take("/", "of") else (None, first)


def finish(line: Line) -> None:
    if line.next.kind != "end":
        raise line.unexpected("This bracket was never opened." if line.next.key == ")" else "Leave it out.")


def _in_clause(token: Token) -> bool:
    return token.key not in (";", ".")


class LineReader(StepReader):
    def __init__(self, line: Line, terms: Terms, head: Head) -> None:
        self._head = head
        first, end = head.name
        super().__init__(line, terms, line.text(first, end) if end > first else "")
        line.at = head.body

    def read(self) -> Any:
        """Raises a TextFault unless all of it can be read."""
        line, keyword = self.line, self._head.keyword
        if line.flaw:
            raise line.flaw
        match keyword.what:
            case "abilities":
                values = self._ability(self._kind(keyword.blocks))
            case "options":
                values = self._option()
            case "traits" | "effect":
                values = self._effect()
            case "resources":
                values = self._resource()
            case "schedule":
                values = self._part(Schedule)
            case _:
                values = self._part(part_type(keyword.field) if keyword.field else Location)
        finish(line)
        built = self.build(values)
        if isinstance(built, Ability | Option):
            self.check_recipients(target_of(built))
        return built

    def _named(self, block: Any) -> Values:
        line, head, values = self.line, self._head, Values(block, self.line)
        values.first = 0
        if "name" not in fields_of(block):
            return values
        words = head.keyword.words
        if not self.owner.strip() and line[head.name[0]].kind != "quoted":
            raise line.fault(
                f"this {words.lower()} has no name", f"Put it before the colon: {words} Name: …", 0
            )
        if not head.has_colon and any(each.key in (",", ";") for each in line.tokens):
            raise line.fault("there is no colon after the name", f"Write: {words} Name: …", *head.name)
        values.set("name", self.owner, head.name[0])
        return values

    # Abilities

    def _kind(self, kinds: tuple[type[Ability], ...]) -> type[Ability]:
        """The first of them, unless an item names another."""
        line = self.line
        for place in range(line.at, len(line.tokens)):
            for kind in kinds if line[place - 1].key in (":", ",", ";") else ():
                if line.has(keys(kind.title), place) and line[place + len(keys(kind.title))].is_separator:
                    return kind
        return kinds[0]

    def _ability(self, kind: type[Ability]) -> Values:
        line, values, outcome = self.line, self._named(kind), ""

        def new_clause() -> None:
            nonlocal outcome
            outcome = ""

        def item() -> None:
            nonlocal outcome
            if self._ability_term(values) or (not outcome and self.description(values)):
                return
            first = line.at
            for name, spellings in lexicon.OUTCOMES.items():
                if line.take(*sorted(spellings, key=len, reverse=True)):
                    if name not in fields_of(kind):
                        hint = "For its later hits, name an effect: Fury (on a hit, 2 damage)."
                        raise line.fault(f"{quoted(self.owner)} makes no attack roll", hint, first)
                    outcome = name
                    self.new_list()
                    line.take(":")
                    if line.next.is_separator:
                        return
                    break
            first = line.at
            if not issubclass(kind, Attack):
                values.add("steps", *self.steps())
            elif not outcome and line.next.key.isdecimal() and line[first + 1].is_separator:
                if not self._own_damage(values, kind.dice_field, Damage(dice=read_dice(line)), first):
                    raise line.fault("this number stands alone", "For more damage, write: 3 damage.", first)
            elif added := self._added_damage():
                values.add(outcome or "on_hit", added)
            else:
                steps = self.steps()
                if outcome or not self._own_damage(values, kind.dice_field, steps[0], first):
                    values.add(outcome or "on_hit", *steps)

        self.items(item, new_clause)
        return values

    def _added_damage(self) -> Damage | None:
        """On an attack, “+1d6 fire” with no ending is more damage, not a bonus to give."""
        line, first = self.line, self.line.at
        kind = line[first + 1]
        if line.next.is_signed and line.next.key[0] == "+" and kind.key in self.terms.damage_types:
            dice = read_dice(line)
            line.pop()
            line.take("damage")
            will_end = any(
                each.key in ("for", "until") for each in takewhile(_in_clause, line.tokens[line.at :])
            )
            is_a_bonus = will_end and line[line.at + 1].is_signed
            if line.next.is_separator and not is_a_bonus and kind.key not in self.terms.kinds:
                return Damage(dice=dice, type=kind.text)
        line.at = first
        return None

    def _own_damage(self, values: Values, field: str, step: Step, first: int) -> bool:
        """The first damage that follows no outcome is the attack's own."""
        if not isinstance(step, Damage) or field in values.given or field not in fields_of(values.block):
            return False
        ignored = step.armor_ignored if "armor_ignored" in fields_of(values.block) else 0
        if step.dice is None or step != Damage(dice=step.dice, type=step.type, armor_ignored=ignored):
            hint = "Give only dice and a type here. For further damage, put “on a hit,” before it."
            raise self.line.fault("this cannot be the attack's own damage", hint, first)
        for name, value in ((field, step.dice), ("damage_type", step.type), ("armor_ignored", ignored)):
            if value or name == field:
                values.set(name, value, first)
        # For a friend, an attack's own dice are an amount and not damage.
        self.unchecked = [each for each in self.unchecked if each.step is not step]
        return True

    def _ability_term(self, values: Values) -> bool:
        """Any item that is not a step."""
        line, first, kind = self.line, self.line.at, values.block
        assert issubclass(kind, Ability)
        if line.take(kind.title) and line.next.is_separator:
            return True
        line.at = first
        if self.phrase_item(values, lexicon.LIMITS, lexicon.TARGETS, lexicon.PIERCING, lexicon.REMARKS):
            return True
        if line.take("plus"):
            values.add("costs", self.cost())
        elif cost := self.listed_cost():
            if field := self.terms.price_field(kind, cost.points):
                values.set(field, cost.amount, first)
            else:
                values.add("costs", cost)
        else:
            return self._game_field(values, kind)
        return True

    def _game_field(self, values: Values, kind: type[Ability]) -> bool:
        """As “Attack bonus 5” or “+5 to hit”. A label may also begin a name, so its value must follow it."""
        line, first, labels = self.line, self.line.at, ability_labels(self.terms.game, kind)
        if found := labels.find(line, first):
            _, field, place = found
            place += line[place].key == ":"
            if field.type in (int, Dice) and (line[place].kind == "number" or line[place].key == "none"):
                place += 1 + (line[place + 1].key == "%")
            elif field.type in (int, Dice):
                return False
            elif field.type is bool:
                place += line[place].key in ("yes", "no")
            else:
                place = line.item_end(place)
            return line[place].is_separator and labels.read(line, values)
        if line.next.whole_number is not None:
            found = labels.find(line, first + 1 + (line[first + 1].key == "%"))
            if found and found[1].type is int and line[found[2]].is_separator:
                number, line.at = read_number(line), found[2]
                values.set(found[1].name, number, first)
                return True
        return False

    # The rest

    def _option(self) -> Values:
        values = self._named(Option)

        def item() -> None:
            if self.phrase_item(values, lexicon.OPTION) or self.description(values):
                return
            if cost := self.listed_cost():
                values.add("costs", cost)
            elif self.at_modifier():
                values.add("modifiers", *self.modifiers())
                if lexicon.ENDINGS.match(self.line, Effect):
                    hint = "For one that lasts, name an effect: Shaken (-10 on its rolls) for 1 round."
                    raise self.line.fault("an option's modifier holds for the one roll", hint)
            else:
                self.line.take("on a hit ,", "on a hit :", "on a hit")
                values.add("steps", *self.steps())

        self.items(item)
        return values

    def _effect(self) -> Values:
        line, (first, end) = self.line, self._head.name
        line.at = first
        found = lexicon.EFFECT_NAME.match(line, Effect)
        if found and found[1].end == end:
            lexicon.EFFECT_NAME.read(values := Values(Effect, line))
        elif found and not self._head.has_colon and self._more_than_a_name(found[1].end):
            effect = self.effect()
            values = Values(Effect, line)
            values.given = {name: getattr(effect, name) for name in fields_of(Effect)}
            return values
        else:
            line.at = self._head.body
            values = self._named(Effect)
        line.at = self._head.body
        self.effect_body(values)
        return values

    def _more_than_a_name(self, place: int) -> bool:
        return self.line[place].key in ("(", "for", "until", "with")

    def _resource(self) -> Values:
        line, values = self.line, self._named(Resource)
        first = line.at
        if line.next.whole_number is None:
            raise line.unexpected(f"Say first how many it has: Points {self.owner[:20]}: 5.")
        values.set("maximum", read_number(line), first)

        def item() -> None:
            if not self.phrase_item(values, lexicon.RESOURCE):
                hint = "Points may have: starts at 0; refills each fight; recharge 5; shown as L."
                raise line.unexpected(hint, lexicon.RESOURCE.words)

        self.items(item)
        return values

    def _part(self, block: Any) -> Values:
        line, values, labels = self.line, self._named(block), labels_of(block)

        def item() -> None:
            first = line.at
            if block is Location and (hitpoints := read_hitpoints(line, labelled=False)):
                values.set("max_hp", hitpoints[1], first)
                values.set("hp", hitpoints[1] if hitpoints[0] is None else hitpoints[0], first)
            elif not labels.read(line, values):
                raise line.unexpected(f"It may have: {', '.join(labels.words[1:])}.", labels.words)

        self.items(item)
        if block is Location and "hp" not in values.given:
            raise line.fault("this location has no hitpoints", "Write: Location head: Hitpoints 4.", 0)
        return values
