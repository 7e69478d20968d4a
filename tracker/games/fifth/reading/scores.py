"""From the head of a printed stat block to its stats."""

import re
from typing import Any

from tracker.dice.notation import NO_DICE, Dice, DiceError, parse_dice
from tracker.games.fifth import protection
from tracker.games.fifth.checks import ABILITIES
from tracker.games.fifth.conditions import EXHAUSTION
from tracker.games.fifth.reading.printed import Printed
from tracker.games.fifth.reading.wording import ABILITY, CONDITION, TYPE, ability_of, pattern, tidy
from tracker.games.fifth.stats import CHALLENGES, CREATURE_TYPES, PHYSICAL, Stats
from tracker.schema.fields import MAX_NAME

_SIZE = pattern(r"\b(tiny|small|medium|large|huge|gargantuan)\b")
_CREATURE_TYPE = pattern(rf"\b({'|'.join(CREATURE_TYPES)}|monstrosities)s?\b")
_BONUS = pattern(r"([a-z][a-z ']{1,30}?):? ?([+-] ?\d{1,2})")
_KNOWN = pattern(rf"(?:damage from )?(spells|{TYPE}|{CONDITION}|exhaustion)(?: damage)?")
_EXCEPTION = pattern(
    rf"(?P<types>(?:(?:{'|'.join(PHYSICAL)})(?:,? and |, )?){{1,3}})(?: damage)? from non-? "
    rf"?magical(?P<silver>/nonsilver)?"
    r" (?:weapons|attacks)(?: (?:that aren't|not made with) (?P<metal>silvered|adamantine)(?: weapons)?)?"
)
_FRACTIONS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2", "⅛": "1/8", "¼": "1/4", "½": "1/2"}
_LONGEST = 2000


class Scores:
    def __init__(self, printed: Printed) -> None:
        self.unread: list[str] = []
        self.remarks = [printed.kind] * bool(printed.kind)
        """What is understood, but has no stat."""
        self.fields: dict[str, Any] = {
            ABILITIES[short]: min(max(0, score), 99)
            for short, score in printed.scores.items()
            if short in ABILITIES
        }
        self._kind(printed.kind[:_LONGEST])
        self._armor_class(tidy(printed.armor_class[:_LONGEST]))
        self.hitpoints, self.hit_dice = self._hitpoints(tidy(printed.hitpoints[:_LONGEST]))
        self._challenge(tidy(printed.challenge[:_LONGEST]))
        self.fields["speed"] = tidy(printed.speed[:_LONGEST])[:MAX_NAME]
        if bonus := re.match(r"[+-]?\d{1,2}\b", tidy(printed.initiative[:_LONGEST])):
            is_usual = int(bonus[0]) == self.fields.get("dexterity", 10) // 2 - 5
            self.fields["initiative_bonus"] = None if is_usual else int(bonus[0])
        saves = self._bonuses("Saving throws", printed.saves)
        self.fields["saves"] = {
            ability_of(name): n for name, n in saves.items() if re.fullmatch(ABILITY, name, re.I)
        }
        self.fields["skills"] = self._bonuses("Skills", printed.skills)
        for name in ("immune", "resistant", "vulnerable"):
            self.fields[name] = self._protection(f"{name.capitalize()} to", getattr(printed, name))

    def stats(self, **more: Any) -> Stats:
        return Stats(**self.fields | more)

    def _kind(self, kind: str) -> None:
        if size := _SIZE.search(kind):
            self.fields["size"] = size[1].casefold()
        if found := _CREATURE_TYPE.search(kind):
            self.fields["creature_type"] = found[1].casefold().replace("ities", "ity")

    def _armor_class(self, text: str) -> None:
        if found := re.match(r"\d{1,2}\b", text):
            self.fields["armor_class"] = int(found[0])
        if text and not (found and found[0] == text):
            (self.remarks if found else self.unread).append(f"Armour Class {text}")

    def _hitpoints(self, text: str) -> tuple[int, Dice]:
        """0 if it has none that can be read."""
        found = re.fullmatch(r"(\d[\d,]{0,6})? ?\(?(\d{1,3} ?d ?\d{1,3}(?: ?[+-] ?\d{1,5})?)?\)?(.*)", text)
        assert found  # All of it is optional.
        if found[3] and found[3][0] in "dD":  # Dice alone, whose count was taken for the hitpoints.
            found = re.fullmatch(r"()(\d{1,3} ?d ?\d{1,3}(?: ?[+-] ?\d{1,5})?)(.*)", text) or found
        try:
            dice = parse_dice(found[2]) if found[2] else NO_DICE
        except DiceError:
            dice = NO_DICE
        if found[3].strip() or (found[2] and not dice):
            self.unread.append(f"Hitpoints {text}")
        return min(int(found[1].replace(",", "")), 999_999) if found[1] else max(0, int(dice.average)), dice

    def _challenge(self, text: str) -> None:
        first = text.partition(" ")[0].partition("(")[0]
        if (challenge := _FRACTIONS.get(first, first)) in CHALLENGES:
            self.fields["challenge"] = challenge
        elif first.strip("-").casefold() not in ("", "none"):
            self.unread.append(f"Challenge {text}")

    def _bonuses(self, title: str, text: str) -> dict[str, int]:
        found = {}
        for item in filter(None, map(str.strip, re.split(r"[,;]", tidy(text[:_LONGEST])))):
            bonus = _BONUS.fullmatch(item)
            if bonus and (title == "Skills" or re.fullmatch(ABILITY, bonus[1], re.IGNORECASE)):
                found[bonus[1].title().replace(" Of ", " of ")] = int(bonus[2].replace(" ", ""))
            else:
                self.unread.append(f"{title}: {item}")
        return found

    def _protection(self, title: str, text: str) -> tuple[str, ...]:
        found: list[str] = []
        excepted: list[str] = []

        def take(match: re.Match[str]) -> str:
            metal = (match["metal"] or "silvered" * bool(match["silver"])).casefold()
            word = {"silvered": protection.UNSILVERED, "adamantine": protection.NONADAMANTINE}.get(
                metal, protection.NONMAGICAL
            )
            types = re.findall("|".join(PHYSICAL), match["types"].casefold())
            excepted.extend([word] if set(types) == set(PHYSICAL) else [f"{word} {each}" for each in types])
            return ""

        for clause in _EXCEPTION.sub(take, tidy(text[:_LONGEST])).split(";"):
            items = [each.strip().removeprefix("and ") for each in clause.split(",") if each.strip(" -")]
            # What is said after the last of the three weapon types may hold for them all.
            in_doubt = any(
                not _KNOWN.fullmatch(each) and re.search("|".join(PHYSICAL), each, re.I) for each in items
            )
            doubtful = []
            for item in items:
                known = _KNOWN.fullmatch(item)
                if known and not (in_doubt and known[1].casefold() in PHYSICAL):
                    is_condition = re.fullmatch(f"{CONDITION}|{EXHAUSTION}", known[1], re.IGNORECASE)
                    found.append(known[1].capitalize() if is_condition else known[1].casefold())
                else:
                    doubtful.append(item)
            self.unread += [f"{title} {', '.join(doubtful)}"] * bool(doubtful)
        return tuple(dict.fromkeys(found + excepted))
