"""Reading the steps that have an amount: damage, healing and temporary hitpoints."""

from tracker.errors import quoted
from tracker.notation.stat_text import lexicon
from tracker.notation.stat_text.hints import hint_at
from tracker.notation.stat_text.item_reader import ItemReader
from tracker.notation.stat_text.labels import Values, read_dice
from tracker.notation.stat_text.names import SLIP
from tracker.notation.stat_text.tokens import did_you_mean, folded
from tracker.rules.vocabulary import Damage, Effect, Heal, Temporary


class AmountReader(ItemReader):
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
        if self._at_persistent():
            return None
        if line.take("heals", "heal", "regains"):
            lexicon.HEALED.read(values := Values(Heal, line))
            self._amount(values)
            line.take("hitpoints", "hit points", "hp")
            lexicon.TO.read_all(values)
            return values
        values, verb = Values(Damage, line), line.take("deals", "takes", "grants", "gains")
        unsigned = line.next.kind == "number" and not line.next.is_signed
        if (
            line[first].key == "gains"
            and line.next.kind == "word"
            and not lexicon.AMOUNTS.match(line, Damage)
        ):
            hint = "For an effect, write: gives Invisible to itself. For points: gains 2 AP."
            raise line.fault("say how many, or to whom it is given", hint, first, line.item_end(first))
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
        if span and line[span[0]].kind != "quoted" and (hint := hint_at(line, *span)):
            raise line.fault(f"{quoted(line.text(*span))} is not a type of damage", hint, *span)
        if not (
            line[line.at - 1].key == "damage" or kind in self.terms.damage_types or (dice and dice.terms)
        ):
            guess = did_you_mean(kind, self.terms.points.values())
            hint = "End damage with the word “damage”, and give points a line of their own: Points Luck: 3."
            raise line.fault(
                f"{quoted(line.text(first, line.at))} is neither damage nor a cost", guess or hint, first
            )
        if line[first].key in ("grants", "gains"):
            raise line.fault(
                "only points and temporary hitpoints are gained",
                "Points take a plain number: gains 2 AP.",
                first,
            )
        if span and line[span[0]].kind != "quoted" and kind not in self.terms.damage_types:
            self._check_type(span)
        if span and dice and len(dice.terms) > 1 and " " in line[span[0] - 1].text:
            hint = "For two types, put a comma between them: 1d8, 1d6 fire. For one, leave out the spaces."
            raise line.fault("this could be one type of damage or two", hint, first)
        lexicon.DAMAGE.read_all(values)
        if line.next.key in ("for", "until") and lexicon.ENDINGS.match(line, Effect):
            raise line.unexpected("Damage that goes on is an effect: persistent 1d6 bleed for 3 rounds.")
        return values

    def _check_type(self, span: tuple[int, int]) -> None:
        """One that is not known must be a single word with “damage” after it."""
        line, name = self.line, self.line.text(*span)
        if " " in name or folded(name) in self.terms.points:
            hint = "A comma may be missing. If it is a type, put it in quotes."
        elif line[span[1]].key != "damage":
            guess = did_you_mean(name, self.terms.damage_types.values(), SLIP)
            hint = guess or "If it is one, write “damage” after it."
        else:
            return
        raise line.fault(f"{quoted(name)} is not known here as a type of damage", hint, *span)

    def _at_persistent(self) -> bool:
        line = self.line
        return line[line.at + (line.next.kind == "number" and not line.next.is_signed)].key == "persistent"
