"""Sentences that have a creature use its other actions: Multiattack, and most legendary actions."""

import re
from collections.abc import Sequence
from itertools import combinations, islice, product
from typing import NamedTuple

from tracker.games.fifth.attack import Attack
from tracker.games.fifth.reading.wording import ITS, SELF, is_mechanical, pattern, sentences
from tracker.rules.ability import Ability
from tracker.rules.vocabulary import MAX_REPEATS, Use

_COUNTS = {
    **{"a": 1, "an": 1, "once": 1, "twice": 2},
    **{
        word: count
        for count, word in enumerate(
            ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 1
        )
    },
}
_COUNT = rf"(?:{'|'.join(_COUNTS)}|\d{{1,2}})"
_NAMES = r"<\d+>(?:,? or (?:with )?(?:its )?<\d+>){0,4}"
"""Each action's name is first replaced by its number in angle brackets."""
_GRAMMAR = ("attack", "weapon", "form", "one", "two")
_MOST_ROUTINES = 6

_LEAD_IN = pattern(
    rf"(?:in \w+ form, |if (?!that attack|both)[^,]{{1,60}}, (?=.{{0,40}}can also))?(?P<other>alternatively, "
    rf"|or )?(?:{SELF} )??(?:then )?(?:moves up to [\w ]{{1,30}}, and it )?"
    r"(?=(?:can (?:also )?)?(?:makes?|uses?) )"
)
_TOTAL = pattern(rf"(?:can )?makes? (?:either )?{_COUNT} (?:melee |ranged |weapon )?attacks(?::|--) ?")
_USES = (
    pattern(
        rf"(?:(?:can )?makes? )?(?P<count>{_COUNT})(?: (?:melee |ranged |weapon )?attacks?,?)? "
        rf"(?:(?:either )?with|to|using) (?:{ITS} )?(?P<names>{_NAMES})(?: in any combination)?(?: \(\w+ "
        rf"form\))?"
    ),
    pattern(
        rf"(?:(?:(?P<may>can also )|can )?makes? )?(?P<count>{_COUNT}) (?P<names>{_NAMES})(?: attacks?)?"
    ),
    pattern(rf"(?:(?:can )?makes? )?(?P<count>{_COUNT}) (?P<names>melee |ranged |weapon |)attacks?"),
    pattern(
        rf"(?P<may>can (?:also )?|if it can, )?uses? (?:either )?(?:{ITS} )?(?P<names>{_NAMES})"
        r"(?: (?P<count>once|twice))?(?P<if_able> if (?:it can|available))?"
    ),
)
_JOINT = pattern(r"(?:,|--)? ?(?:(?P<other>or)|and,?)? ?")
_EACH_REPLACED = pattern(r", each of which it can replace with one use of (?P<names><\d+>)$")
_ALL_DIFFERENT = ", each one with a different weapon"
_ONLY_ONE = pattern(rf", only one of which can be (?:an? |with {ITS} )(?P<names><\d+>|\w+)(?: attack)?$")
_REPLACING = (
    pattern(
        rf"(?:{SELF}) can replace (?:one|any) (?:of (?:those|these|the|its) attacks|(?P<old><\d+>)? ?attack) "
        rf"with (?:a use of |an? |one use of |{ITS} )?(?P<new>{_NAMES})(?: attack)?$"
    ),
    pattern(
        rf"(?:while flying, |when {ITS} <\d+> is available, )?(?:{SELF}) can (?:use|make one) (?:{ITS} |the "
        rf")?(?P<new>{_NAMES})(?: attack)? "
        rf"(?:in place|instead) of (?:one|any|{ITS})(?P<all> two)?(?: other| melee)?(?: "
        rf"(?P<old>{_NAMES}))?(?: attacks?)?$"
    ),
)

_OTHER_FORM = pattern(r"(?<=: )[a-z ]{1,60}\(\w+ form\) or | or [a-z ]{1,60}\(\w+ form\)$")
"""A choice that names none of this stat block's attacks."""
_ONLY_A_BOUND = pattern(r"can't make both attacks against the same target$|^in \w+ form, ")
"""What it cannot do, or does in a form whose attacks this stat block lacks."""

Routine = tuple[tuple[str, int], ...]
"""The names of the abilities that it uses, each with how often."""


class Routines(NamedTuple):
    choices: list[tuple[Use, ...]]
    """One for each way of taking the action."""
    unread: str


def _singular(word: str) -> str:
    return re.sub(r"ves$", "f", word).removesuffix("s")


class Actions:
    """What a creature's sentences may name."""

    def __init__(self, abilities: Sequence[Ability]) -> None:
        self._abilities = abilities
        self._places: dict[tuple[str, ...], int] = {}
        for place, each in enumerate(abilities):
            self._places.setdefault(tuple(map(_singular, each.name.casefold().split())), place)
        for words, place in list(self._places.items()):  # “Its stinger” may be its Tail Stinger.
            if words[-1].isalpha() and words[-1] not in _GRAMMAR:
                self._places.setdefault(words[-1:], place)
        self._longest = max(map(len, self._places), default=0)

    def read(self, text: str) -> Routines:
        """`text` is tidy."""
        routines: list[Routine] = []
        unread: list[str] = []
        for sentence in sentences(text):
            numbered = _OTHER_FORM.sub("", self._numbered(sentence))
            if after := self._with_replacement(numbered, routines) or self._with_uses(numbered, routines):
                routines = list(dict.fromkeys(after))[:_MOST_ROUTINES]
            elif (unread or is_mechanical(sentence) or "<" in numbered) and not _ONLY_A_BOUND.search(
                sentence
            ):
                unread.append(f"{sentence}.")
        uses = [tuple(Use(ability=name, times=times) for name, times in each if times) for each in routines]
        return Routines([each for each in uses if each], " ".join(unread))

    def named(self, name: str) -> Ability:
        return next(each for each in self._abilities if each.name == name)

    def _numbered(self, sentence: str) -> str:
        pieces = re.split(r"([\w']+(?:-[\w']+)*)", sentence.replace("<", "‹"))
        keys, at = [_singular(each.casefold()) for each in pieces], 1
        while at < len(pieces):
            for length in range(self._longest, 0, -1):
                end = at + 2 * length - 1
                if (place := self._places.get(tuple(keys[at:end:2]))) is not None and not (
                    at == 3 and keys[1] == "the"
                ):
                    pieces[at:end] = [f"<{place}>", *[""] * (len(pieces[at:end]) - 1)]
                    at = end - 1
                    break
            at += 2
        return "".join(pieces)

    def _named(self, names: str) -> list[str]:
        """For a kind of attack, or for any, the one that deals the most."""
        if "<" in names:
            return [self._abilities[int(place)].name for place in re.findall(r"\d+", names)]
        return [each.name for each in self._strongest(names.strip().casefold())[:1]]

    def _strongest(self, kind: str) -> list[Attack]:
        attacks = [each for each in self._abilities if isinstance(each, Attack) and "(" not in each.name]
        fitting = [each for each in attacks if kind in ("", "weapon") or each.is_melee == (kind == "melee")]
        return sorted(fitting or attacks * (kind == "ranged"), key=lambda each: -each.damage.average)

    def _with_uses(self, sentence: str, before: list[Routine]) -> list[Routine]:
        if not (lead_in := _LEAD_IN.match(sentence)):
            return []
        total = _TOTAL.match(sentence, lead_in.end())
        at = (total or lead_in).end()
        ways: list[list[list[Routine]]] = [[]]  # Each way has slots, and each slot its choices.
        while at < len(sentence):
            if (limit := _ONLY_ONE.match(sentence, at)) and ways[0]:
                ways, at = [self._with_one_of(limit["names"], ways[0][0][0][0][1])], limit.end()
                continue
            if (swap := _EACH_REPLACED.match(sentence, at)) and ways[0]:
                (name, count), (new,) = ways[0][0][0][0], self._named(swap["names"])
                return [((name, count - times), (new, times)) for times in range(count + 1)]
            if sentence[at:] == _ALL_DIFFERENT and ways[0]:
                weapons = [(each.name, 1) for each in self._strongest("melee")]
                return list(islice(combinations(weapons, ways[0][0][0][0][1]), _MOST_ROUTINES))
            joint = _JOINT.match(sentence, at)
            assert joint  # All of it is optional.
            found = next(filter(None, (each.match(sentence, joint.end()) for each in _USES)), None)
            if found is None or not (choices := self._choices(found)):
                return []
            ways += [[]] * bool(joint["other"])
            ways[-1].append(choices)
            at = found.end()
        read = [sum(choices, ()) for slots in ways for choices in islice(product(*slots), _MOST_ROUTINES)]
        if lead_in["other"] or lead_in[0].casefold().startswith("in ") or not before:
            return before + read
        return [old + new for old in before for new in read]

    def _choices(self, found: re.Match[str]) -> list[Routine]:
        said = (found["count"] or "once").casefold()
        count = min(_COUNTS.get(said) or int(said), MAX_REPEATS)
        optional = found.groupdict().get("may") or found.groupdict().get("if_able")
        choices: list[Routine] = [((name, count),) for name in self._named(found["names"])]
        return [(), *choices] if optional else choices

    def _with_one_of(self, names: str, count: int) -> list[list[Routine]]:
        if "<" not in names:  # It is in a form that lacks that attack.
            return [[((each.name, count),) for each in self._strongest("")]]
        (limited,) = self._named(names)
        others = [each.name for each in self._strongest("") if each.name != limited]
        return [[((limited, 1), (other, count - 1)) for other in others] or [((limited, 1),)]]

    def _with_replacement(self, sentence: str, before: list[Routine]) -> list[Routine]:
        if not (
            before and (found := next(filter(None, (each.match(sentence) for each in _REPLACING)), None))
        ):
            return []
        routine = before[0]
        olds = self._named(found["old"]) if found["old"] else [name for name, _ in routine[-1:]]
        if not (olds and dict(routine).keys() >= set(olds)):
            return []
        is_all = found.groupdict().get("all")
        return before + [
            (
                *((name, times if name != old else 0 if is_all else times - 1) for name, times in routine),
                (new, 1),
            )
            for old in olds
            for new in self._named(found["new"])
        ]
