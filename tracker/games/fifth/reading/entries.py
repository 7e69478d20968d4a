"""From one named paragraph among a stat block's actions, to the abilities that it makes."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.dice.notation import NO_DICE, Dice
from tracker.games.fifth import points
from tracker.games.fifth.attack import Attack, Legendary, Melee, Ranged, SpellAttack
from tracker.games.fifth.reading import outcomes
from tracker.games.fifth.reading.multiattack import Actions
from tracker.games.fifth.reading.printed import Entry
from tracker.games.fifth.reading.wording import DAMAGE, FEET, SELF, as_name, by_hand, dice_of, pattern, tidy
from tracker.rules.ability import Ability, Action, Option
from tracker.rules.modifier import Modifier
from tracker.rules.resource import Cost, Resource
from tracker.rules.vocabulary import Damage, Effect, Heal, Remind, Step, Trigger, with_outcomes
from tracker.schema.fields import MAX_NOTES

_ATTACK = pattern(
    r"(?:[\w ]{1,30}\. )??(?=\w+ \w)(?P<kind>melee or ranged |melee |ranged |)(?P<what>weapon |spell "
    r"|)attack(?: roll)?[:.] ?"
    r"(?P<bonus>[+-] ?\d{1,2})(?: to hit)?(?P<between>.{0,250}?)\bhit: ?"
)
_OWN_DAMAGE = pattern(DAMAGE)
_OR_ELSE = pattern(
    rf"(?: in melee)?,? (?:or )?{DAMAGE} (?:(?P<two_hands>if (?:used|wielded) with two hands(?: to make a "
    rf"melee attack)?)"
    rf"|(?P<thrown>at range)|(?P<bloodied>if {SELF} (?:has half of its hit points or fewer|is bloodied))"
    r"|(?P<other>(?:while|in|with) [\w ]{1,30}?)(?=[,.]|$))"
)
_OTHER_BONUS = pattern(r"\(([+-]\d{1,2}) to hit ((?:with|while) [\w ]{1,30})\)")
_GRAPPLES_INSTEAD = pattern(
    rf" instead of dealing damage, {SELF} can grapple the target (\(escape DC \d{{1,2}}\))\.?"
)
_THRICE = pattern(rf" if {SELF} scores a critical hit, it rolls damage dice three times, instead of twice\.?")
_REACH = pattern(r"(?:reach|range) ([\d/ ]{1,12}(?:ft|feet))")
_SHAPE = pattern(
    rf"({FEET}(?:[ -]\w{{1,8}}){{0,1}}?[ -](?:cone|line|cube|sphere|radius|emanation))|within ({FEET})"
)
_ON_SEVERAL = pattern(
    r"\b(?:each|every|all|any) (?:[\w-]{1,15} ){0,2}?(?:creatures?|targets?|humanoids?|enem(?:y|ies))\b"
)
_ONE_OF = pattern(r"uses one of the following [\w ]{1,30}[.:]")
_ONCE_A_ROUND = pattern(
    rf"(?:failure or success: )?{SELF} can't take this action again until the start of its next turn\.?"
)
_TIMES = {"bonus action": (Cost(points.BONUS.short),), "reaction": (Cost(points.REACTION.short),)}
_LIMITS: tuple[tuple[re.Pattern[str], str], ...] = (
    (pattern(r"recharge (?P<recharge>[1-6])(?: ?- ?6)?"), "recharge"),
    (pattern(r"(?P<limit>[1-9]\d?) ?/ ?day(?: each)?(?:,? or \d+ ?/ ?day in lair)?"), "long_rest"),
    (pattern(r"(?P<limit>[1-9]\d?) ?/ ?turn"), "any_turn"),
    (pattern(r"recharges after a short or long rest|(?P<limit>[1-9]\d?) ?/ ?(?:short )?rest"), "short_rest"),
    (pattern(r"recharges after a long rest"), "long_rest"),
)
_COSTS = pattern(r"(?:costs )?(\d) actions?")


class Heading(NamedTuple):
    name: str
    limits: dict[str, Any]
    """The fields of an ability or an option that say how often it can be used."""
    cost: int
    """In legendary actions."""
    remark: str
    """Whatever else was in brackets, such as the form that it needs."""


def heading(printed: str) -> Heading:
    name, _, rest = tidy(printed[:500]).partition("(")
    limits: dict[str, Any] = {}
    cost, remarks = 1, []
    for remark in filter(None, (each.strip(" .") for each in re.split(r"[();]", rest))):
        known = next(((found, refill) for each, refill in _LIMITS if (found := each.fullmatch(remark))), None)
        if known:
            numbers = {key: int(value) for key, value in known[0].groupdict().items() if value}
            limits = {"limit": 1, "refill": known[1], **numbers}
        elif costs := _COSTS.fullmatch(remark):
            cost = int(costs[1])
        else:
            remarks.append(remark)
    return Heading(as_name(name, "Unnamed"), limits, cost, "; ".join(remarks))


@dataclass
class Made:
    """What entries add to a creature."""

    abilities: list[Ability] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    traits: list[Effect] = field(default_factory=list)
    resources: list[Resource] = field(default_factory=list)
    stats: dict[str, Any] = field(default_factory=dict)
    magical_weapons: bool = False
    unread: list[str] = field(default_factory=list)

    def leave(self, name: str, unread: str) -> None:
        self.unread += [f"{name}: {unread}"] * bool(unread)


def described(head: Heading, text: str) -> str:
    return f"{f'({head.remark}) ' * bool(head.remark)}{text.strip()}"[:MAX_NOTES]


def is_an_attack(entry: Entry) -> bool:
    return bool(_ATTACK.match(tidy(entry.text[:400])))


def add_action(made: Made, entry: Entry) -> None:
    """One that uses no other."""
    head, (first, *lines) = heading(entry.name), entry.text.strip().split("\n")
    parts = [line.partition(". ") for line in lines if line.strip()]
    if not (_ONE_OF.search(first) and parts and all(len(name) < 40 and text for name, _, text in parts)):
        _add(made, entry, head)
        return
    shared: tuple[Cost, ...] = ()
    if (uses := Action(name=head.name, **head.limits).uses) and all(
        each.name != head.name for each in made.resources
    ):
        made.resources.append(uses)
        shared = (Cost(head.name),)
    for name, _, text in parts:
        _add(made, entry._replace(text=text), heading(name), shared)


def _add(made: Made, entry: Entry, head: Heading, costs: tuple[Cost, ...] = ()) -> None:
    text, fields = _common_fields(entry, head, costs)
    abilities, traits, unread = _attacks(text, head.name) or _action(text, head.name)
    if entry.section == "legendary" and isinstance(abilities[0], Attack):
        # A legendary action has no roll of its own, so it uses an attack that is there for it.
        made.abilities += [replace(each, description=fields["description"]) for each in abilities]
        add_routines(made, entry._replace(text=f"It uses {head.name}."), Actions(abilities))
    else:
        made.abilities += [_placed(each, entry, head, fields) for each in abilities]
    made.traits += traits
    made.leave(head.name, unread)


def _common_fields(entry: Entry, head: Heading, costs: tuple[Cost, ...] = ()) -> tuple[str, dict[str, Any]]:
    """With the text that is left to read."""
    text = tidy(entry.text[:MAX_NOTES])
    fields = {
        **head.limits,
        "description": described(head, entry.text),
        "costs": costs + _TIMES.get(entry.section, ()),
    }
    if "take this action again" in text:
        text = " ".join(each for each in re.split(r"(?<=\.) ", text) if not _ONCE_A_ROUND.fullmatch(each))
        fields |= {"limit": 1, "refill": "turn"}
    return text, fields


def _placed(ability: Ability, entry: Entry, head: Heading, fields: dict[str, Any]) -> Ability:
    if entry.section != "legendary":
        return replace(ability, **fields)
    kept: dict[str, Any] = {
        name: getattr(ability, name) for name in ("name", "targets", "reach", "sustained", "steps")
    }
    return Legendary(**kept, **fields, cost=head.cost)


def add_routines(made: Made, entry: Entry, actions: Actions) -> bool:
    """False if it does not start by using another action."""
    head = heading(entry.name)
    text, fields = _common_fields(entry, head)
    choices, unread = actions.read(text)
    is_multiattack = head.name.casefold() == "multiattack"
    if not choices and not is_multiattack:
        return False
    if (
        not is_multiattack
        and unread
        and (text.startswith(unread[:20]) or outcomes.read(text, head.name).steps)
    ):
        return False
    first = {each.ability for each in choices[0]} if choices else set()
    for place, uses in enumerate(choices or [()]):
        news = [each.ability for each in uses if each.ability not in first] or [each.ability for each in uses]
        name = f"{head.name} ({', '.join(news)[:60]})" if place else head.name
        only = actions.named(uses[0].ability) if len(uses) == 1 else None
        action = Action(
            name=name,
            targets=only.targets if only else "enemy",
            steps=(*uses, *[by_hand(unread)] * bool(unread)),
        )
        made.abilities.append(_placed(action, entry, head, fields | {"description": ""} if place else fields))
    made.leave(head.name, unread)
    return True


class _Read(NamedTuple):
    abilities: tuple[Ability, ...]
    traits: tuple[Effect, ...]
    unread: str


@lru_cache(maxsize=4096)
def _action(text: str, name: str) -> _Read:
    steps, unread, sustained, triggers = outcomes.read(text, name)
    targets = _whom(text, steps, unread)
    if targets == "self":
        steps = tuple(replace(each, to="target") for each in steps)
    shape = _SHAPE.search(text[:500])
    action = Action(
        name=name,
        targets=targets,
        reach=shape[1] or shape[2] if shape else "",
        sustained=sustained,
        steps=(*steps, *[by_hand(unread)] * bool(unread)),
    )
    return _Read((action,), _trait_with(name, triggers), unread)


def _trait_with(name: str, triggers: tuple[Trigger, ...]) -> tuple[Effect, ...]:
    return (Effect(name=name, triggers=triggers),) * bool(triggers)


def _whom(text: str, steps: tuple[Step, ...], unread: str) -> Any:
    on_others = [
        each for each in with_outcomes(steps) if each.to == "target" and not isinstance(each, Remind)
    ]
    if any(isinstance(each, Heal) for each in on_others[:1]) or (on_others and "gains a +" in text):
        return "ally"
    if on_others or any(not isinstance(each, Remind | Heal) and each.to == "target" for each in steps):
        return "area" if _ON_SEVERAL.search(text[:600]) else "enemy"
    return "self"


@lru_cache(maxsize=4096)
def _attacks(text: str, name: str) -> _Read | None:
    if not (roll := _ATTACK.match(text)):
        return None
    at, others = roll.end(), []
    if own := _OWN_DAMAGE.match(text, at):
        at = own.end()
        while other := _OR_ELSE.match(text, at):
            others.append(other)
            at = other.end()
    instead, thrice = _GRAPPLES_INSTEAD.search(text, at), _THRICE.search(text, at)
    rest = _THRICE.sub("", _GRAPPLES_INSTEAD.sub("", text[at:]))
    # Its own damage stands first, so that what follows reads as the rest of that sentence.
    steps, unread, _, triggers = outcomes.read(f"{own[0] if own else ''}{rest}", name, after_a_hit=True)
    is_read = bool(own and steps and isinstance(steps[0], Damage))
    bonuses = {when.casefold(): int(bonus) for bonus, when in _OTHER_BONUS.findall(roll["between"])}
    if not bonuses.keys() <= {(each["other"] or "").casefold() for each in others}:
        bonuses = {}
    remarks = [] if bonuses else re.findall(r"\([^()]{1,200}\)", roll["between"])
    unread = " ".join([*remarks, unread]).strip()
    fields: dict[str, Any] = {
        "name": name,
        "bonus": int(roll["bonus"].replace(" ", "")),
        "reach": " or ".join(_REACH.findall(roll["between"])),
        "on_hit": (*steps[is_read:], *[by_hand(unread, for_target=True)] * bool(unread)),
        **(_damage_fields(own) if own and is_read else {"damage": NO_DICE}),
    }
    in_melee = (roll["kind"] or "melee" * ("reach" in roll["between"])).casefold().startswith("melee")
    is_spell = roll["what"].casefold() == "spell "
    attack = SpellAttack(**fields, touch=in_melee) if is_spell else (Melee if in_melee else Ranged)(**fields)
    if thrice:
        dealt = (Damage(dice=attack.damage, type=attack.damage_type), *attack.on_hit)
        once_more = [
            replace(each, dice=Dice(each.dice.terms))
            for each in dealt
            if isinstance(each, Damage) and each.dice
        ]
        attack = replace(attack, on_critical=tuple(once_more))
    attacks, traits = _with_alternatives(attack, others, bonuses)
    if instead:
        hold = outcomes.read(f"It is grappled {instead[1]}.", name).steps
        attacks.append(
            replace(attack, name=f"{name} (to grapple)", damage=NO_DICE, damage_type="", on_hit=hold)
        )
    return _Read(tuple(attacks), (*traits, *_trait_with(name, triggers)), unread)


def _damage_fields(found: re.Match[str]) -> dict[str, Any]:
    return {"damage": dice_of(found["amount"]), "damage_type": (found["type"] or "").casefold()}


def _with_alternatives(
    attack: Attack, others: list[re.Match[str]], bonuses: dict[str, int]
) -> tuple[list[Attack], list[Effect]]:
    """Other damage in other circumstances is another attack, unless the tracker can tell the circumstance."""
    attacks, traits = [attack], []
    for other in others:
        changed, usual = _damage_fields(other), attack.damage
        fewer = len(changed["damage"].signed_sides) - len(usual.signed_sides)
        if other["bloodied"] and usual.with_more(fewer) == changed["damage"]:
            weaker = Modifier(on="weapon_dice", amount=fewer, using=attack.name, when="bloodied")
            traits.append(Effect(name=f"{attack.name} at half hitpoints", modifiers=(weaker,)))
        elif other["thrown"]:
            kept = {"bonus": attack.bonus, "reach": attack.reach, "on_hit": attack.on_hit, **changed}
            attacks.append(Ranged(name=f"{attack.name} (at range)", **kept))
        else:
            when = "two hands" if other["two_hands"] else other["other"] or "at half hitpoints"
            bonus = bonuses.get(when.casefold(), attack.bonus)
            attacks.append(replace(attack, name=f"{attack.name} ({when})", bonus=bonus, **changed))
    return attacks, traits
