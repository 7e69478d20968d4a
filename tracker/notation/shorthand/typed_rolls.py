"""Real dice and choices typed after `with`, and how they answer the questions that the rules put."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from tracker.dice.notation import plain_minus
from tracker.errors import Refusal, quoted
from tracker.model.actions import use_ability
from tracker.model.draft import Draft
from tracker.model.logging_referee import ChoiceQuestion, Key, LoggingReferee, RollQuestion
from tracker.model.plans import Plan
from tracker.notation.abbreviations import in_full, one_of
from tracker.notation.shorthand.amounts import location_names
from tracker.notation.shorthand.possible_rolls import PossibleRolls, has_own_dice
from tracker.rules.referee import HIT, MISS, NO_REACTION, OTHER, OUTCOME, REACTION, Path, Unanswered
from tracker.words import listed

AIM = "aim"
_ROLL = re.compile(r"= ?[+-]?[0-9]{1,7}|[0-9]{1,7}([ +]+[0-9]{1,7})*|")


class TypedRolls:
    """Each name has its values in the order typed. An empty one is left to the tracker."""

    def __init__(self, possible: PossibleRolls) -> None:
        self.possible = possible
        self.rolls: dict[str, list[str]] = defaultdict(list)
        self.choices: dict[str, list[str]] = defaultdict(list)
        self._picks = [name for attack in possible.attacks for name in attack.picks]
        if possible.picks_another:
            self._picks.append(OTHER)
        self._offers = {
            name: offer.key
            for offers in possible.reactions.values()
            for offer in offers.values()
            for name in (offer.title, offer.key)
        } | {NO_REACTION.key: NO_REACTION.key}

    @property
    def names(self) -> list[str]:
        """Those that are worth suggesting."""
        rolls = [name for name in self.possible.names if "#" not in name and not name.endswith("_again")]
        first = ("attack", "damage", "save", REACTION)
        rolls.sort(key=lambda name: (first.index(name) if name in first else len(first), name))
        rolls += [OUTCOME] * self.possible.is_left_to_gm
        return rolls + [key for key in dict.fromkeys(self._offers.values()) if key != NO_REACTION.key]

    def is_reaction(self, name: str) -> bool:
        return bool(in_full(name, self._offers))

    def is_outcome(self, word: str) -> bool:
        return self.possible.is_left_to_gm and word.casefold() in (HIT.key, MISS.key)

    def add(self, name: str, text: str) -> None:
        values = [each.strip() for each in plain_minus(text).split("/")]
        if not any(values) and name.casefold() != "damage":
            raise Refusal(f"Type a value after {quoted(name + '=')}.")
        roll = self._roll_named(name)
        if name.casefold() == REACTION and not text[:1].isdigit():
            self.choices[REACTION] += [value and self._reaction_named(value) for value in values]
        elif name.casefold() == OUTCOME and self.possible.is_left_to_gm:
            if not all(self.is_outcome(value) for value in values if value):
                raise Refusal(f"{OUTCOME}: {quoted(text)} is not {HIT.key} or {MISS.key}.")
            self.choices[OUTCOME] += [value.casefold() for value in values]
        elif name.casefold() in self._picks:
            self.choices[name.casefold()] += [value and self._someone_named(value) for value in values]
        elif roll == "location" and not text[:1].isdigit():
            self.choices[AIM] += [value and self._place_named(value) for value in values]
        elif roll:
            _check_form(name, values)
            self.rolls[roll] += ["/".join(values)] if roll == "damage" else values
            if roll == "damage":
                self._check_parts(len(values))
        elif self.is_reaction(name) and self._reaction_named(name) != NO_REACTION.key:
            _check_form(name, values)
            self.choices[REACTION] += [self._reaction_named(name)] * len(values)
            self.rolls[REACTION] += values
        elif any(name.casefold() in attack.reaction_names for attack in self.possible.attacks):
            raise self._no_defense(name)
        else:
            hint = f"Use {listed(self.names, 'or')}." if self.names else "It rolls no dice."
            raise Refusal(f"This has no roll called {quoted(name)}. {hint}")

    def _roll_named(self, typed: str) -> str:
        name, known = "_".join(typed.casefold().split()), self.possible.names
        if "#" not in name and (name in known or re.sub("[0-9]{1,3}$", "#", name) in known):
            return name
        # An ally's amount is `damage` in a request to `resolve`, and a caster's own roll is its `attack`.
        others = {"damage": ("healing", "temporary"), "attack": ("check",), AIM: ("location",)}
        if any(each.is_friendly for each in self.possible.attacks):
            others["healing"] = ("damage",)
        return next((other for other in others.get(name, ()) if other in known), "")

    def _check_parts(self, count: int) -> None:
        most = max(1, self.possible.written_parts + len(self.possible.games_parts))
        if count > most:
            raise Refusal(f"damage: {count} sums are typed, but it has dice for at most {most}.")

    def _reaction_named(self, typed: str) -> str:
        found = in_full(typed, self._offers)
        if key := self._offers[found[0]] if found else one_of(typed, self._offers.values()):
            return key
        raise self._no_defense(typed)

    def _no_defense(self, typed: str) -> Refusal:
        return Refusal(
            f"{quoted(typed)} is no defence against this. "
            f"Use {listed(list(dict.fromkeys(self._offers.values())), 'or')}."
        )

    def _someone_named(self, typed: str) -> str:
        everyone = {each.name: each.id for each in self.possible.everyone}
        if name := one_of(typed, everyone):
            return str(everyone[name])
        raise Refusal(f"No combatant is called {quoted(typed)}.")

    def _place_named(self, typed: str) -> str:
        places = location_names(self.possible.targets)
        if place := one_of(typed, places):
            return place
        raise Refusal(f"There is no location {quoted(typed)}, only {listed(places)}.")

    def use(self, draft: Draft, plan: Plan) -> None:
        """Carry out the plan. A typed value that proves impossible refuses all of it."""
        referee = draft.referee
        assert isinstance(referee, LoggingReferee)
        answering = referee.typed_ahead = _Answering(self, referee, plan)
        try:
            use_ability(draft, plan)
        except Unanswered:
            answering.check(draft)
            raise
        finally:
            referee.typed_ahead = None
        answering.check(draft)


def _check_form(name: str, values: Sequence[str]) -> None:
    for value in values:
        if not _ROLL.fullmatch(value):
            raise Refusal(f"{name}: {quoted(value)} is not a roll. Type the sum of the dice.")


class _Answering:
    """A name's only value serves every time that it is asked for. Several are used up in order."""

    def __init__(self, typed: TypedRolls, referee: LoggingReferee, plan: Plan) -> None:
        self._typed, self._referee, self._user = typed, referee, plan.user.id
        self._asked: Counter[tuple[str, bool]] = Counter()
        self._sums: dict[Path, list[str]] = {}
        self._parts: dict[Path, list[object]] = {}
        self._given: dict[Key, str] = {}

    def __call__(self, key: Key) -> str:
        if key.path is None:
            return ""
        rolls, bearer = self._typed.rolls, key.path[1] if key.path[:1] == ("trigger",) else None
        is_part = bool(re.fullmatch("damage|(extra|bonus)_[0-9]+", key.name))
        if key.dice is None:
            answer = self._next(key.name, self._typed.choices.get(key.name, ()), is_roll=False)
        elif bearer and (bearer != self._user if is_part else key.name in self._typed.possible.own_names):
            answer = ""  # What was typed is for the ability, and not for whatever that sets off.
        elif key.name in rolls and key.name != "damage":
            answer = self._next(key.name, rolls[key.name])
        elif is_part or key.name in self._typed.possible.games_parts:
            answer = self._part(key)
        else:
            answer = ""
        if answer:
            self._given[key] = answer
        return answer

    def _next(self, name: str, values: Sequence[str], *, is_roll: bool = True) -> str:
        self._asked[name, is_roll] += 1
        at = self._asked[name, is_roll] - 1 if len(values) > 1 else 0
        return values[at] if at < len(values) else ""

    def _part(self, key: Key) -> str:
        """Each attack's damage takes one `damage=`, whose sums go to its parts as they are rolled."""
        possible = self._typed.possible
        attack = next((each for each in reversed(self._referee.overrulable) if "hit" in each.rulings), None)
        path = attack.path if attack else ()
        if path not in self._sums:
            self._sums[path] = self._next("damage", self._typed.rolls.get("damage", ())).split("/")
            own = attack and any(
                has_own_dice(each) and each.name == attack.label for each in possible.attacks
            )
            # The rules may fix the weapon's own part, as on some criticals. Its sum is then passed over.
            self._parts[path] = [None] if own and key.name != "damage" else []
        sums, parts, part = self._sums[path], self._parts[path], (key.path, key.name, key.dice)
        if key.name in possible.games_parts and len(sums) <= possible.written_parts:
            return ""
        if part not in parts:
            parts.append(part)
        return sums[at] if (at := parts.index(part)) < len(sums) else ""

    def check(self, draft: Draft) -> None:
        for question in self._referee.questions:
            if (given := self._given.get(question.key)) is None:
                continue
            if isinstance(question, RollQuestion) and question.error:
                raise Refusal(f"{question.key.name}: {question.error}.")
            if isinstance(question, ChoiceQuestion) and question.chosen.key != given:
                keys = [each.title if given.isdecimal() else each.key for each in question.offers if each.key]
                given = str(draft.combatants.get(int(given))) if given.isdecimal() else given
                who = draft.combatants.get(question.key.target or 0, "The target")
                raise Refusal(f"{quoted(given)} is not possible for {who}, only {listed(keys, 'or')}.")
