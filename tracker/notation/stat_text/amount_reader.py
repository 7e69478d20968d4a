"""Reading the steps that have an amount: damage, healing and temporary hitpoints."""

from tracker.errors import quoted
from tracker.notation.stat_text import lexicon
from tracker.notation.stat_text.hints import hint_at
from tracker.notation.stat_text.item_reader import ItemReader
from tracker.notation.stat_text.labels import Values, read_dice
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
        if line.next.key in ("for", "until") and lexicon.ENDINGS.match(line, Effect):
            raise line.unexpected("Damage that goes on is an effect: persistent 1d6 bleed for 3 rounds.")
        return values

    def _at_persistent(self) -> bool:
        line = self.line
        return line[line.at + (line.next.kind == "number" and not line.next.is_signed)].key == "persistent"
