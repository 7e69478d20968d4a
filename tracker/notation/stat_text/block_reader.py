"""Reading the lines of one combatant."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, get_args, get_origin

from msgspec.structs import replace

from tracker.errors import Refusal, quoted
from tracker.notation.stat_text.heads import Head, Keyword, keywords
from tracker.notation.stat_text.labels import Values, fields_of, read_number, read_words
from tracker.notation.stat_text.line_reader import LineReader, finish, read_hitpoints
from tracker.notation.stat_text.step_reader import StepReader
from tracker.notation.stat_text.terms import Terms, stat_labels
from tracker.notation.stat_text.tokens import Line, TextFault, did_you_mean
from tracker.rules import points
from tracker.rules.combatant import Combatant, Side
from tracker.rules.effective import effective
from tracker.rules.game import Game
from tracker.rules.hitpoints import with_body, with_maximum_changed
from tracker.rules.reading import checked
from tracker.rules.vocabulary import Effect
from tracker.schema.fields import MAX_NUMBER
from tracker.schema.plain import from_plain
from tracker.words import listed, look_up

MAX_FAULTS = 100
"""Reading stops after so many."""
SIDES = {**{side: side for side in get_args(Side)}, "foe": "foes"}
_GIVE_TERMS = ("resources", "locations", "part", "list")
"""These lines and the stats are read first, since the others may use the words that they bring."""


class Block(NamedTuple):
    name: Line
    lines: list[tuple[Line, Head | None]]


def side_of(line: Line) -> str:
    """What a line that names a combatant may end with."""
    signs = [token.key for token in line.tokens[-3:]]
    return SIDES.get(signs[1], "") if len(line.tokens) > 3 and signs[::2] == ["(", ")"] else ""


def pool_named(game: Game, combatant: Combatant, name: str) -> points.Pool | None:
    """Its key, as in a file, tells apart points that have the same name."""
    by_key = (each for each in points.pools(game, combatant) if each.key == name)
    return next(by_key, None) or points.find(game, combatant, name)


def _entries(line: Line) -> Iterable[int]:
    """Where each item of a list begins."""
    while line.next.kind != "end":
        if not line.take(",", ";", "."):
            if line.next.is_separator:
                raise line.unexpected("This bracket was never opened.")
            yield line.at
            if not line.next.is_separator:
                raise line.unexpected("Put a comma before it.")


def _name_and_number(line: Line) -> tuple[str, int]:
    """In either order."""
    first, end = line.at, line.item_end(line.at)
    last = end - 1 - (line[end - 1].key == "%")
    if last > first and line[last].whole_number is not None:
        name, line.at = line.text(first, max(first + 1, last - (line[last - 1].key == ":"))), last
        return name, read_number(line)
    if end > first + 1 and line.next.whole_number is not None:
        number = read_number(line)
        return read_words(line), number
    raise line.unexpected("Give a name and a number: Stealth 45.")


class BlockReader:
    def __init__(self, game: Game, block: Block) -> None:
        self.game, self._block = game, block
        self.faults: list[TextFault] = []
        self._values = {
            kind: Values(kind, block.name) for kind in (Combatant, game.stats_type, game.state_type)
        }
        self._own = self._values[Combatant]
        self._hitpoints: tuple[int | None, int, TextFault] | None = None
        """With its place, should it prove wrong."""
        self._template: tuple[str, TextFault] | None = None
        self._notes: list[str] = []
        self._left: list[tuple[str, int, TextFault]] = []
        self.terms = Terms(game, game.stats_type(), (), ())

    def read(self) -> Combatant | None:
        """None if there are faults. Each line has at most one."""
        self._try(self._name)
        early = [
            (line, head) for line, head in self._block.lines if not head or head.keyword.what in _GIVE_TERMS
        ]
        for line, head in early:
            self._try(self._line, line, head)
        self._try(self._learn_terms)
        for line, head in self._block.lines:
            if head and head.keyword.what not in _GIVE_TERMS:
                self._try(self._line, line, head)
        combatant: Combatant | None = None if self.faults else self._try(self._combatant)
        self.faults.sort(key=lambda fault: fault.line)
        return combatant

    def _try(self, task: Callable[..., Any], *arguments: Any) -> Any:
        if len(self.faults) == MAX_FAULTS:
            return None
        try:
            return task(*arguments)
        except TextFault as fault:
            self.faults.append(fault)
        except Refusal as refusal:
            line = arguments[0] if arguments else self._block.name
            self.faults.append(line.fault(str(refusal), "Change it or leave it out.", 0, len(line.tokens)))
        return None

    def _name(self) -> None:
        line = self._block.name
        if line.flaw:
            raise line.flaw
        side = side_of(line)
        line.at = len(line.tokens) - 3 * bool(side)
        self._own.set("name", line.text(0, line.at), 0)
        if side:
            self._own.set("side", side, line.at)

    def _learn_terms(self) -> None:
        abilities = [
            line.text(*head.name)
            for line, head in self._block.lines
            if head and head.keyword.what in ("abilities", "options") and head.name[1] > head.name[0]
        ]
        stats = self._values[self.game.stats_type].build()
        self.terms = Terms(self.game, stats, self._own.given.get("resources", ()), abilities)

    def _line(self, line: Line, head: Head | None) -> None:
        for values in self._values.values():
            values.line = line
        what = head and head.keyword.what
        if line.flaw and what != "notes":
            raise line.flaw
        line.at = head.body if head else 0
        if head is None:
            for _ in _entries(line):
                self._stat(line)
        elif what == "notes":
            self._note(line)
        elif what == "body":
            self._body(line)
        elif what == "left":
            for first in _entries(line):
                self._left.append((*_name_and_number(line), line.fault("", "", first)))
        elif what == "list":
            self._list(line, head.keyword)
        elif what == "effects":
            reader = StepReader(line, self.terms, "")
            reader.items(lambda: self._bear(reader.effect(), line))
            finish(line)
        elif what == "schedule":
            if "schedule" in self._own.given:
                raise line.fault("“Event” is given twice", "Keep one of the two.", 0, 1)
            self._own.given["schedule"] = LineReader(line, self.terms, head).read()
        elif what == "effect":
            self._bear(LineReader(line, self.terms, head).read(), line)
        elif field := head.keyword.field:
            self._values[head.keyword.blocks[0]].add(field.name, LineReader(line, self.terms, head).read())
        else:
            part = LineReader(line, self.terms, head).read()
            others = self._own.given.get(head.keyword.what, ())
            if what in ("resources", "locations") and any(each.name == part.name for each in others):
                raise line.fault(f"there is already a {quoted(part.name)}", "Rename one of them.", *head.name)
            self._own.add(head.keyword.what, part)

    def _bear(self, effect: Effect, line: Line) -> None:
        if any(effect.is_like(each) for each in self._own.given.get("effects", ())):
            raise line.fault(
                f"it already has {quoted(effect.name)}", "Nobody bears two effects of one name.", 0
            )
        self._own.add("effects", effect)

    def _body(self, line: Line) -> None:
        anatomy, first, end = self.game.anatomy, line.at, len(line.tokens)
        assert anatomy
        if self._template:
            raise line.fault("“Body” is given twice", "Keep one of the two.", 0, end)
        end -= line[end - 1].key == "."
        words = line.text(first, end) if end > first else ""
        if (template := anatomy.template_named(words)) is None:
            cause = f"there is no body called {quoted(words)}" if words else "it does not say which body"
            hint = f"The bodies are {listed(list(anatomy.templates))}."
            raise line.fault(cause, hint, first if words else 0, end)
        self._template = template, line.fault("", "", 0, end)

    def _note(self, line: Line) -> None:
        if not line.flaw and line.next.kind == "quoted" and line.at == len(line.tokens) - 1:
            self._notes.append(line.next.text)
        else:
            self._notes.append(re.sub(r"^(\*\*|__)", "", line.source[line[line.at - 1].end :]).strip())
        line.at = len(line.tokens)
        longest = fields_of(Combatant)["notes"].meta.max_length or 0
        if len(self._notes) - 1 + sum(map(len, self._notes)) > longest:
            self._notes.clear()
            raise line.fault(f"notes have at most {longest:,} characters", "Shorten them.", 0, 1)

    def _stat(self, line: Line) -> None:
        first, labels = line.at, stat_labels(self.game)
        has_none = line.take("hitpoints none", "hitpoints: none")
        if hitpoints := (None, 0) if has_none else read_hitpoints(line):
            if self._hitpoints:
                raise line.fault(
                    "“Hitpoints” is given twice", "Is a name missing above? Write: Name (foes)", first
                )
            if not (hitpoints[1] or has_none) and self.game.needs_hitpoints:
                raise line.fault(
                    "Maximum: the least allowed is 1", "To fill it in later: Hitpoints none.", first
                )
            Values(Combatant, line).set("max_hp", hitpoints[1], first)
            self._hitpoints = (*hitpoints, line.fault("", "", first))
        elif not (
            self._shared_label(line) or labels.read(line, *self._values.values()) or self._new_stat(line)
        ):
            heads = list(dict.fromkeys(each.words for each in keywords(self.game).values()))
            scores = [
                each.words
                for each in keywords(self.game).values()
                if each.field and ("skill" in each.field.name or each.field.name == self.game.scores_field)
            ]
            hint = f"A line has stats, or starts with one of: {', '.join(heads[: heads.index('Notes') + 1])}."
            if scores and line[line.item_end(first) - 1].kind == "number" and line.next.kind == "word":
                what = "another stat" if self.game.scores_field else "a skill"
                hint = f"If it is {what}, give it on a line that starts “{scores[0]}:”."
            raise line.unexpected(
                hint, ["Hitpoints", *self.game.named_stats, *labels.words, *heads * (first == 0)]
            )

    def _new_stat(self, line: Line) -> bool:
        """Until the GM has named the game's stats, any words before a number are one."""
        first, game = line.at, self.game
        kinds = [
            line[place].kind for place in range(first, line.item_end(first)) if line[place].key not in ":%"
        ]
        if game.named_stats or not (
            game.scores_field and set(kinds[:-1]) == {"word"} and kinds[-1] == "number"
        ):
            return False
        self._score(self._values[game.stats_type], game.scores_field, *_name_and_number(line), first)
        return True

    def _shared_label(self, line: Line) -> bool:
        """A game's word for two stats at once, as in “AC 12/16”, or for one of its named scores."""
        first, stats = line.at, self._values[self.game.stats_type]
        known = stat_labels(self.game).find(line, first)
        shared = [each for each in self.game.synonyms.items() if "/" in each[1] or "." in each[1]]
        for word, meaning in sorted(shared, key=lambda each: -len(each[0])):
            if line.take(word) and not (known and known[2] >= line.at):
                line.take(":")
                number, (name, _, entry) = read_number(line), meaning.partition(".")
                if entry:
                    self._score(stats, name, entry, number, first)
                    return True
                for name in meaning.split("/"):
                    stats.set(name, number, first)
                    number = (
                        read_number(line) if name != meaning.split("/")[-1] and line.take("/") else number
                    )
                return True
            line.at = first
        return False

    def _score(self, values: Values, field: str, name: str, number: int, first: int) -> None:
        scores = values.given.setdefault(field, {})
        if look_up(scores, name) is not None:
            raise values.line.fault(f"{quoted(name)} is given twice", "Keep one of the two.", first)
        scores |= from_plain({name: number}, fields_of(values.block)[field].type)

    def _list(self, line: Line, keyword: Keyword) -> None:
        field, values = keyword.field, self._values[keyword.blocks[0]]
        assert field
        for first in _entries(line):
            if get_origin(field.type) is dict:
                self._score(values, field.name, *_name_and_number(line), first)
            else:
                values.add(field.name, *from_plain([read_words(line)], field.type))

    def _combatant(self) -> Combatant:
        game, stats = self.game, self._values[self.game.stats_type]
        parts = {"stats": stats.build(), "state": self._values[game.state_type].build()}
        combatant = Combatant(hp=1, max_hp=1, notes="\n".join(self._notes), **parts, **self._own.given)
        if self._template and game.anatomy:
            template, place = self._template
            if combatant.locations:
                raise place.about("Location lines give it a body already", "Leave out this line or those.")
            combatant = replace(combatant, locations=game.anatomy.templates[template](combatant.stats))
        if combatant.locations:
            combatant = with_body(combatant, combatant.locations)
            if self._hitpoints:
                raise self._hitpoints[2].about("its locations have its hitpoints", "Leave these out.")
        elif self._hitpoints:
            combatant = self._with_hitpoints(combatant, *self._hitpoints)
        elif game.anatomy and stats.given.keys() >= set(game.anatomy.made_from):
            combatant = with_body(combatant, game.anatomy.standard(combatant.stats))
        elif not (combatant.schedule or game.needs_hitpoints):
            combatant = replace(combatant, hp=0, max_hp=0)
        elif not combatant.schedule:
            line, hint = self._block.name, "Add a line such as: Hitpoints 20."
            if game.anatomy:
                hint += f" Or, for hit locations: Body: {next(iter(game.anatomy.templates))}."
            raise line.fault(f"{quoted(combatant.name)} has no hitpoints", hint, 0, len(line.tokens))
        spent = {}
        for name, left, place in self._left:
            if (pool := pool_named(game, combatant, name)) is None:
                guess = did_you_mean(name, [each.short for each in points.pools(game, combatant)])
                raise place.about(
                    f"it has no points called {quoted(name)}", guess or "Add a Points line for them."
                )
            if pool.key in spent:
                raise place.about(f"{quoted(name)} is given twice", "Keep one of the two.")
            if abs(left) > MAX_NUMBER:
                raise place.about(f"the most allowed is {MAX_NUMBER:,}", "Change the value.")
            spent[pool.key] = pool.maximum - left
        usual = {pool.key: pool.maximum - pool.left for pool in points.pools(game, combatant)}
        spent = {key: each for key, each in spent.items() if each != usual.get(key, 0)}
        return checked(game, replace(combatant, spent=spent))

    def _with_hitpoints(self, combatant: Combatant, hp: int | None, own: int, place: TextFault) -> Combatant:
        """The maximum that is written is its own, before its traits and effects change it."""
        combatant = replace(combatant, hp=own if hp is None else hp, max_hp=own)
        combatant = with_maximum_changed(combatant, effective(self.game, combatant).change_in_max_hp)
        if hp is not None and not 0 <= hp <= combatant.max_hp:
            cause = f"hitpoints go from 0 to the maximum, {combatant.max_hp}"
            raise place.about(cause, "What is left comes first: Hitpoints 12/20.")
        return replace(combatant, hp=combatant.max_hp if hp is None else hp)
