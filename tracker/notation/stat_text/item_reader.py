"""Reading the items of a line that hold no others: costs, modifiers and descriptions."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from tracker.errors import quoted
from tracker.notation.stat_text import lexicon
from tracker.notation.stat_text.hints import hint_at
from tracker.notation.stat_text.labels import Values, read_dice, read_number
from tracker.notation.stat_text.names import SLIP, passes_for_a_name, unknown_names
from tracker.notation.stat_text.phrases import Phrases, name_end
from tracker.notation.stat_text.step_writer import KIND_FIRST
from tracker.notation.stat_text.terms import Terms
from tracker.notation.stat_text.tokens import Line, TextFault, did_you_mean, folded
from tracker.rules.modifier import PROTECTIONS, ROLLS, Modifier
from tracker.rules.resource import Cost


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
                    raise self.unexpected(
                        "Put a comma before it, or put the whole name in quotes.", self.words
                    )

    def unexpected(self, hint: str, known: Iterable[str] = ()) -> TextFault:
        better = hint_at(self.line, self.line.at)
        return self.line.unexpected(better) if better else self.line.unexpected(hint, known)

    def build(self, values: Values) -> Any:
        """Refuses a name that is not known and has no quotes."""
        line, built = self.line, values.build()
        if (span := values.spans.get("condition")) and line[span[0] - 1].key in (
            "against",
            "vs",
            ".",
            "versus",
        ):
            self._check_is_a_condition(span)
        for field, what, known in unknown_names(self.terms, built):
            if (span := values.spans.get(field)) and line[span[0]].kind != "quoted":
                name = line.text(*span)
                guess = did_you_mean(name, known.values(), 0.65 if " " not in name else SLIP)
                hint = hint_at(line, *span) or guess
                raise line.fault(
                    f"{quoted(name)} is not known here as {what}",
                    f"{hint} If it is meant as it stands, put it in quotes.".lstrip(),
                    *span,
                )
        return built

    def _check_is_a_condition(self, span: tuple[int, int]) -> None:
        """“Against fire” and “against Undead” do not speak of what the target bears."""
        line, name = self.line, self.line.text(*span)
        if folded(name) not in self.terms.conditions and line[span[1]].key != "targets":
            hint = (
                f"If it is an effect, write: against a target with {name[:40]}. For a type: resists 2 fire."
            )
            raise line.fault(f"{quoted(name)} is not known here as a condition", hint, *span)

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
        name = self.line.text(*span)
        if self.line[span[0]].kind == "quoted" or folded(name) in known:
            return
        if guess := did_you_mean(name, known.values(), SLIP):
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

    def modifiers(self) -> list[Modifier]:
        """One, or one for each name of a list such as “immune to fire and poison”."""
        values, names = Values(Modifier, self.line), []
        if self.line.has(("ignores", "armor"), self.line.at):
            raise self.unexpected("")
        if lexicon.WHOLE_MODIFIERS.read(values) is None:
            self._sized_modifier(values)
        elif values.given["on"] in PROTECTIONS and "name" in values.given:
            known = self.terms.damage_types | (
                self.terms.conditions if values.given["on"] == "immunity" else {}
            )
            names = self.more_names(known, lexicon.MODIFIER, Modifier, "damage")
        lexicon.MODIFIER.read_all(values)
        modifier: Modifier = self.build(values)
        return [modifier, *(replace(modifier, name=name) for name in names)]

    def more_names(self, known: Mapping[str, str], then: Phrases, block: Any, noun: str = "") -> list[str]:
        """The rest of a list, which may be followed by one of the phrases `then`."""
        line, names = self.line, list[str]()
        while line.next.key in ("and", ","):
            before, last = line.at, line.take(", and", "and") or not line.take(",")
            first, end = line.at, name_end(line, line.at)
            line.at, end = end, end - (end > first + 1 and line[end - 1].key == noun)
            name = line.text(first, end) if end > first else ""
            is_a_name = folded(name) in known or (last and name.strip() and line[first].kind == "quoted")
            is_a_name = is_a_name or (last and name and passes_for_a_name(name, known))
            if not is_a_name or not (
                line.next.is_separator or line.next.key == "and" or then.match(line, block)
            ):
                line.at = before
                break
            Values(block, line).set("name", name, first)
            names.append(name)
        return names

    def _sized_modifier(self, values: Values) -> None:
        line, percent = self.line, self._size(values)
        while line.take("and"):
            percent |= self._size(values)
        if (spans := lexicon.SUBJECTS.read(values)) is None:
            raise self.unexpected("Say what it changes: +2 Armour; +4 damage; Advantage on its attacks.")
        if "name" in spans and line[spans["name"][0]].kind != "quoted":
            self._place_name(values)
        if percent and values.given["on"] not in ("stat", *ROLLS):
            raise line.fault(
                "only a roll or a stat changes by a percentage", "Give a plain number.", values.first
            )

    def _place_name(self, values: Values) -> None:
        """What a word is decides what it says: “melee damage”, “+10 to dodge”, “+1d6 fire”."""
        given, terms = values.given, self.terms
        word, of_a_roll = folded(given["name"]), bool(given.keys() & {"edge", "dice", "levels", "result"})
        if given["on"] == "stat" and (of_a_roll or not terms.has_stat(word)):
            if word in terms.defenses:
                given["on"], given["using"] = "defenses", given.pop("name")
            elif word in terms.skills:
                given["on"] = "rolls"
            elif word in terms.damage_types and word not in terms.kinds:
                given["on"] = "damage"
        elif given["on"] in KIND_FIRST and (
            word in terms.kinds or (word in terms.abilities and word not in terms.damage_types)
        ):
            given["using"] = given.pop("name")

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
