"""The common traits and reactions, known by what they say and not by their names."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from tracker.games.fifth import points
from tracker.games.fifth.attack import NEAR
from tracker.games.fifth.protection import MAGICAL
from tracker.games.fifth.reading import outcomes
from tracker.games.fifth.reading.entries import Heading, Made, described, heading
from tracker.games.fifth.reading.multiattack import Actions
from tracker.games.fifth.reading.printed import Entry
from tracker.games.fifth.reading.wording import (
    ABILITY,
    AMOUNT,
    CONDITION,
    DAMAGE,
    FEET,
    SELF,
    ability_of,
    by_hand,
    conditions_in,
    dice_of,
    is_mechanical,
    pattern,
    sentences,
    tidy,
)
from tracker.rules.ability import Action, Option
from tracker.rules.formats import BY_HAND
from tracker.rules.modifier import Modifier
from tracker.rules.resource import Cost
from tracker.rules.vocabulary import Damage, Effect, Give, Heal, Step, Trigger
from tracker.schema.fields import MAX_NOTES

Found = re.Match[str]
_ADVANTAGE = Modifier(on="attacks", edge="advantage")


class _Trait(NamedTuple):
    """One that is being read. Its sentences add to its lists."""

    made: Made
    head: Heading
    description: str
    actions: Actions
    modifiers: list[Modifier]
    triggers: list[Trigger]
    unread: list[str]

    def option(self, **fields: Any) -> None:
        named = {"name": self.head.name, "description": self.description, **self.head.limits}
        self.made.options.append(Option(**named | fields))

    def steps(self, text: str, *, after_a_hit: bool = False) -> tuple[Step, ...]:
        steps, unread, *_ = outcomes.read(text, self.head.name, after_a_hit=after_a_hit)
        self.unread.extend([unread] * bool(unread))
        return (*steps, *[by_hand(unread, for_target=True)] * bool(unread))


_Reading = Callable[[_Trait, Found], object]
_WHOLES: list[tuple[re.Pattern[str], _Reading]] = []
_SENTENCES: list[tuple[re.Pattern[str], _Reading]] = []


def _among(known: list[tuple[re.Pattern[str], _Reading]], text: str) -> Callable[[_Reading], _Reading]:
    def add(reading: _Reading) -> _Reading:
        known.append((pattern(text), reading))
        return reading

    return add


def _is_read(known: list[tuple[re.Pattern[str], _Reading]], trait: _Trait, text: str) -> bool:
    return any(
        (found := each.fullmatch(text)) and reading(trait, found) is not False for each, reading in known
    )


def add_trait(made: Made, entry: Entry, actions: Actions, *, known_only: bool = False) -> bool:
    """With `known_only`, it adds nothing and returns False unless the text is one of the common ones."""
    head, text = heading(entry.name), tidy(entry.text[:MAX_NOTES])
    trait = _Trait(made, head, described(head, entry.text), actions, [], [], [])
    if head.name.casefold() == "legendary resistance" and head.limits.get("refill") == "long_rest":
        made.stats["legendary_resistances"] = head.limits["limit"]
        return True
    options = len(made.options) + len(made.abilities)
    if not _is_read(_WHOLES, trait, text):
        if known_only:
            return False
        for sentence in sentences(text):
            if trait.unread or (is_mechanical(sentence) and not _is_read(_SENTENCES, trait, sentence)):
                trait.unread.append(f"{sentence}.")
    unread = " ".join(trait.unread)
    if trait.modifiers or trait.triggers or options == len(made.options) + len(made.abilities):
        is_all = unread.rstrip(".") == text.rstrip(".")
        marked = BY_HAND + trait.description if is_all else f"{trait.description}\n{BY_HAND}{unread}"
        description = (marked if unread else trait.description)[:MAX_NOTES]
        made.traits.append(
            Effect(
                name=head.name,
                description=description,
                modifiers=tuple(trait.modifiers),
                triggers=tuple(trait.triggers),
            )
        )
    made.leave(head.name, unread)
    return True


# Whole texts


@_among(
    _WHOLES,
    rf"if {SELF} (?:moves|flies|swims) at least {FEET} straight toward (?:a|an|the) \w{{1,10}} and then hits "
    rf"it with "
    r"(?:an? |its )(?P<attack>[\w ]{1,30}?)(?: attack)? on the same turn, (?P<rest>.*)",
)
def _charge(trait: _Trait, found: Found) -> object:
    choices = trait.actions.read(f"It uses {found['attack']}").choices
    if not choices:
        return False
    trait.option(using=choices[0][0].ability, steps=trait.steps(found["rest"], after_a_hit=True))
    return True


@_among(_WHOLES, rf"when {SELF} dies, (?P<rest>(?:[^.]{{0,200}}\. )?.{{0,200}}?each creature .*)")
def _death_burst(trait: _Trait, found: Found) -> object:
    rest = found["rest"]
    trait.triggers.append(
        Trigger(on="drops", area=True, steps=trait.steps(rest[rest.casefold().index("each creature") :]))
    )
    return True


@_among(
    _WHOLES,
    rf"(?:trigger: [^.]{{1,120}}\. response: )?{SELF} adds (?P<bonus>\d{{1,2}}) to (?:its|her|his) AC "
    rf"against (?:one|that) "
    r"(?P<melee>melee )?attack(?: that would hit \w+|, possibly causing it to miss)\.?(?: to do so, "
    r"[^.]{1,120}\.?)?",
)
def _parry(trait: _Trait, found: Found) -> object:
    trait.option(
        on="defense",
        using="melee" if "melee" in found[0].casefold() else "",
        after_roll=True,
        costs=(Cost(points.REACTION.short),),
        modifiers=(Modifier(on="defenses", amount=int(found["bonus"])),),
    )
    return True


@_among(
    _WHOLES,
    rf"at the start of its turn, {SELF} can gain advantage on all melee weapon attack rolls (?:it makes "
    rf")?during that turn, "
    r"but attack rolls against it have advantage until the start of its next turn\.?",
)
def _reckless(trait: _Trait, found: Found) -> object:
    modifiers = (
        Modifier(on="attacks", using="melee", edge="advantage"),
        Modifier(on="attacks_against", edge="advantage"),
    )
    effect = Effect(name=trait.head.name, lasts="start", modifiers=modifiers)
    free = (Cost(points.ACTION.short, 0),)
    trait.made.abilities.append(
        Action(
            name=effect.name,
            targets="self",
            description=trait.description,
            costs=free,
            steps=(Give(effect=effect),),
        )
    )
    return True


# Single sentences


@_among(
    _SENTENCES,
    rf"{SELF} has advantage on (?:all )?(?P<abilities>(?:{ABILITY},? (?:and )?){{0,6}})saving throws against "
    r"(?P<what>spells and other magical effects|magic|spells)",
)
def _magic_resistance(trait: _Trait, found: Found) -> object:
    using = "spell" if found["what"].casefold() == "spells" else MAGICAL
    abilities = re.findall(rf"(?i)\b{ABILITY}\b", found["abilities"]) or [""]
    trait.modifiers.extend(
        Modifier(on="saves", name=ability_of(each), using=using, edge="advantage") for each in abilities
    )
    return True


@_among(
    _SENTENCES,
    rf"{SELF} has advantage on (?:{ABILITY} and {ABILITY} )?saving throws (?:made )?against "
    rf"(?:being |effects that would knock it )(?P<names>{CONDITION}(?:,? (?:or |and )?(?:knocked "
    rf")?{CONDITION}){{0,7}})"
    r"(?:, and magic can't put [\w ]{1,30} to sleep)?",
)
def _steadfast(trait: _Trait, found: Found) -> object:
    trait.modifiers.extend(
        Modifier(on="resisting", name=name, edge="advantage") for name in conditions_in(found["names"])
    )
    return True


@_among(
    _SENTENCES,
    rf"{SELF} has advantage on (?:an )?(?P<melee>melee )?attack rolls? against (?:a|any) (?:creature|target) "
    rf".*",
)
def _advantage_at_times(trait: _Trait, found: Found) -> object:
    """When it holds is for the GM to see, so it is ticked."""
    trait.option(using="melee" if found["melee"] else "", modifiers=(_ADVANTAGE,))
    return True


@_among(
    _SENTENCES,
    rf"(?P<once>once per turn, )?{SELF} (?:deals|can deal) an extra {DAMAGE} (?:when it hits a target|to a "
    rf"creature it hits) "
    r"with a weapon attack .*",
)
def _sneak_attack(trait: _Trait, found: Found) -> object:
    once: dict[str, Any] = {"limit": 1, "refill": "any_turn"} if found["once"] else {}
    extra = Damage(dice=dice_of(found["amount"]), type=(found["type"] or "").casefold())
    trait.option(using="weapon", after_roll=True, steps=(extra,), **once)
    return True


@_among(
    _SENTENCES,
    rf"if {SELF} surprises a creature and hits it with an attack [\w ]{{1,50}}, (?P<rest>[^,]*damage) from "
    rf"the attack",
)
def _surprise_attack(trait: _Trait, found: Found) -> object:
    trait.option(after_roll=True, steps=trait.steps(found["rest"], after_a_hit=True))
    return True


@_among(_SENTENCES, rf"{SELF} weapon attacks are magical")
def _magic_weapons(trait: _Trait, found: Found) -> object:
    trait.made.magical_weapons = True
    return True


@_among(
    _SENTENCES,
    rf"{SELF} regains (?P<amount>{AMOUNT}) hit points at the start of (?:its turn|each of its "
    rf"turns)(?P<rest>.*)",
)
def _regeneration(trait: _Trait, found: Found) -> object:
    if found["rest"].casefold() not in ("", " if it has at least 1 hit point"):
        return False
    trait.triggers.append(Trigger(on="turn_starts", steps=(Heal(dice=dice_of(found["amount"])),)))
    return True


@_among(
    _SENTENCES,
    rf"a creature that touches {SELF} or hits it with a melee attack while within {FEET} of it "
    rf"(?P<rest>takes {DAMAGE})",
)
def _hurts_to_hit(trait: _Trait, found: Found) -> object:
    trait.triggers.append(Trigger(on="is_hit", using=NEAR, steps=trait.steps(found["rest"])))
    return True


@_among(
    _SENTENCES,
    rf"at the (?P<edge>start|end) of each of {SELF} turns, each creature (?:within|in an?) {FEET} [\w "
    rf"]{{1,60}}?"
    rf"(?P<rest>takes {DAMAGE})(?:, and flammable objects .*)?",
)
def _aura(trait: _Trait, found: Found) -> object:
    on: Any = f"turn_{found['edge'].casefold()}s"
    trait.triggers.append(Trigger(on=on, area=True, steps=trait.steps(found["rest"])))
    return True


@_among(
    _SENTENCES,
    r".*\(included in (?:the|its) attacks?\)|.* without needing to make an ability check"
    rf"|{SELF} has advantage on \w{{1,15}} \((?:perception|stealth)\) checks [^,]*",
)
def _nothing_in_a_fight(trait: _Trait, found: Found) -> object:
    return True
