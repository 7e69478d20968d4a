"""Reading the items of a line that hold no others: costs, modifiers and descriptions."""

from collections.abc import Callable, Mapping

from tracker.errors import quoted
from tracker.notation.stat_text import lexicon
from tracker.notation.stat_text.labels import Values, read_dice, read_number
from tracker.notation.stat_text.phrases import Phrases, name_end
from tracker.notation.stat_text.step_writer import KIND_FIRST
from tracker.notation.stat_text.terms import Terms
from tracker.notation.stat_text.tokens import Line, did_you_mean, folded
from tracker.rules.modifier import ROLLS, Modifier
from tracker.rules.resource import Cost

_SLIP = 0.8
"""How like a known word another must be to be taken for a slip of the finger."""


class ItemReader:
    def __init__(self, line: Line, terms: Terms) -> None:
        self.line, self.terms = line, terms

    def items(self, item: Callable[[], object], new_clause: Callable[[], object] = lambda: None) -> None:
        """Up to the end of the line or a closing bracket."""
        line = self.line
        while line.next.key not in ("", ")"):
            if line.take(";", "."):
                new_clause()
            elif not line.take(",", "and", "then"):
                item()
                if not (line.next.is_separator or line.next.key in ("and", "then")):
                    raise line.unexpected(
                        "Put a comma before it, or put the whole name in quotes.", self.words
                    )

    @property
    def words(self) -> list[str]:
        tables = (
            lexicon.ENDINGS,
            lexicon.TRIGGER,
            lexicon.EVENTS,
            lexicon.DAMAGE,
            lexicon.TARGETS,
            lexicon.PIERCING,
        )
        steps = [phrases for phrases, _ in lexicon.SIMPLE_STEPS.values()]
        return [word for table in (*tables, *steps) for word in table.words] + list(
            self.terms.conditions.values()
        )

    def _bracketed(self, read: Callable[[], object]) -> None:
        line, opening = self.line, self.line.at - 1
        read()
        if not line.take(")"):
            raise line.fault(
                "this bracket is never closed", "Close it on the same line.", opening, opening + 1
            )

    def _check_spelling(self, span: tuple[int, int], known: Mapping[str, str]) -> None:
        """Any name is allowed, so a misspelt one would otherwise pass and do nothing."""
        name = self.line.text(*span)
        if self.line[span[0]].kind == "quoted" or folded(name) in known:
            return
        if guess := did_you_mean(name, known.values(), _SLIP):
            raise self.line.fault(f"{quoted(name)} is not known", f"{guess} If not, put it in quotes.", *span)

    def cost(self) -> Cost:
        line, values = self.line, Values(Cost, self.line)
        values.set("amount", read_number(line), values.first)
        first, line.at = line.at, name_end(line, line.at)
        if line.at == first:
            raise line.unexpected("Name the points: 2 AP.")
        values.set("points", line.text(first, line.at), first)
        cost: Cost = values.build()
        return cost

    def _price(self) -> list[Cost]:
        costs = [self.cost()]
        while self.line.take("plus"):
            costs.append(self.cost())
        return costs

    def listed_cost(self) -> Cost | None:
        """One that is an item by itself."""
        line, first = self.line, self.line.at
        counted = line.next.whole_number is not None and not line.next.is_signed
        end = name_end(line, first + 1)
        known = counted and end > first + 1 and folded(line.text(first + 1, end)) in self.terms.points
        return self.cost() if known or line.take("costs", "cost") else None

    def at_modifier(self) -> bool:
        line = self.line
        return line.next.is_signed or any(
            each.match(line, Modifier) for each in (lexicon.WHOLE_MODIFIERS, lexicon.EDGES)
        )

    def _check_stat(self, span: tuple[int, int], *, own: bool) -> None:
        name = self.line.text(*span)
        if self.line[span[0]].kind == "quoted" or self.terms.has_stat(name):
            return
        self._check_spelling(span, self.terms.stats | {"damage": "damage", "attacks": "attacks"})
        if own:
            hint = "Give it that skill or those points, or put the name in quotes."
            raise self.line.fault(f"it has no {quoted(name)} to change", hint, *span)

    def modifier(self, *, own: bool = False) -> Modifier:
        """One that is the combatant's `own` must name what it has; one that it gives may name anything."""
        line, values = self.line, Values(Modifier, self.line)
        if lexicon.WHOLE_MODIFIERS.read(values) is None:
            percent = self._size(values)
            while line.take("and"):
                percent |= self._size(values)
            if (spans := lexicon.SUBJECTS.read(values)) is None:
                raise line.unexpected("Say what it changes: +2 Armour; +4 damage; Advantage on its attacks.")
            on = values.given["on"]
            if percent and on != "stat" and on not in ROLLS:
                raise line.fault(
                    "only a roll or a stat changes by a percentage", "Give a plain number.", values.first
                )
            if on == "stat":
                self._check_stat(spans["name"], own=own)
            elif on in KIND_FIRST and "name" in spans and line[spans["name"][0]].kind != "quoted":
                word = folded(values.given["name"])
                if word in self.terms.kinds or (
                    word in self.terms.abilities and word not in self.terms.damage_types
                ):
                    values.given["using"] = values.given.pop("name")
        lexicon.WHEN.read_all(values)
        modifier: Modifier = values.build()
        return modifier

    def _size(self, values: Values) -> bool:
        """Returns whether it was a percentage."""
        line, first = self.line, self.line.at
        if lexicon.EDGES.read(values) is not None:
            return False
        if not line.next.is_signed:
            raise line.unexpected("Give an amount with its sign, such as +2, or Advantage.")
        dice = read_dice(line)
        values.set("dice" if dice.terms else "amount", dice if dice.terms else dice.flat, first)
        return line.take("%")

    def description(self, values: Values) -> bool:
        line = self.line
        if line.next.kind != "quoted" or not line[line.at + 1].is_separator:
            return False
        values.set("description", line.pop().text, line.at - 1)
        return True

    def phrase_item(self, values: Values, *tables: Phrases) -> bool:
        """A phrase that is a whole item."""
        for table in tables:
            found = table.match(self.line, values.block)
            if found and self.line[found[1].end].is_separator:
                return table.read(values) is not None
        return self.line.next.key == "[" and tables[0].read_all(values)
