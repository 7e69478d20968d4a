"""From sentences on what befalls a target, to steps.

They are read a clause at a time. From the first clause that is not known, the rest is left unread, since it
may hang on that one.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.games.fifth.attack import BY_STRENGTH
from tracker.games.fifth.conditions import GRAPPLED
from tracker.games.fifth.points import REACTION
from tracker.games.fifth.reading.wording import (
    ABILITY,
    AMOUNT,
    CONDITION,
    CONDITIONS,
    DAMAGE,
    FEET,
    ITS,
    SELF,
    TARGET,
    TYPE,
    ability_of,
    conditions_in,
    dice_of,
    is_mechanical,
    pattern,
    sentences,
)
from tracker.rules.modifier import Modifier
from tracker.rules.vocabulary import MAX_VALUE, Damage, Effect, End, Give, Heal, Remind, Save, Step, Trigger

_JOINT = pattern(r"[,;]? ?(?:(?:and|then|in addition,|otherwise,) )?")
_SIZE = r"(?:tiny|small|medium|large|huge) or smaller"
_WHO = rf"(?:{TARGET} )?"
_HAS_FIGURES = pattern(
    r"\dd\d|damage|saving throw|\bDC\b|advantage|attack|hit point|\bAC\b|cast|statistics (?!are "
    r"the)|invisible|\b(?:is|are|has|becomes?) (?:the )?" + CONDITION
)
"""An opening sentence without these says only whom it is aimed at, or how it looks."""
_IT_ENDS = (End(to="self"),)
_THEN_STONE = (
    rf"[.;] {TARGET} must repeat the saving throw at the end of its next turn[.;] on a success, the effect "
    rf"ends"
    rf"(?: on the target)?[.;] on a failure, {TARGET} is petrified (?P<lasting>(?:for|until) [\w ]{{1,80}})"
)
_STONE = pattern(_THEN_STONE)
"""Three sentences that are read as one."""
_NO_REACTION = Modifier(on="stat", name=REACTION.short, limit=0)
_ROUNDS = {"round": 1, "minute": 10}
_A_STEADY_SAVE = "Athletics/Acrobatics"

Found = re.Match[str]


class Outcome(NamedTuple):
    steps: tuple[Step, ...]
    unread: str
    sustained: bool
    triggers: tuple[Trigger, ...]
    """For its user to bear."""


@dataclass
class _Giving:
    """An effect that later sentences may add to."""

    effect: Effect
    to: Any = "target"


@dataclass
class _Saving:
    skill: str
    dc: int
    failure: list["_Node"] = field(default_factory=list)
    success: list["_Node"] = field(default_factory=list)
    half: bool = False


_Node = Step | _Giving | _Saving
_Reading = Callable[["_Reader", Found], object]
"""It returns False if the clause makes no sense where it stands."""
_CLAUSES: list[tuple[re.Pattern[str], _Reading, bool]] = []


def _clause(text: str, *, stands_alone: bool = False) -> Callable[[_Reading], _Reading]:
    """The first that fits is taken. One that `stands_alone` is read even after something that was not."""

    def add(reading: _Reading) -> _Reading:
        _CLAUSES.append((pattern(rf"(?:{text})(?![\w'])"), reading, stands_alone))
        return reading

    return add


def _frozen(nodes: list[_Node]) -> tuple[Step, ...]:
    return tuple(map(_step, nodes))


def _step(node: _Node) -> Step:
    if isinstance(node, _Giving):
        return Give(to=node.to, effect=node.effect)
    if not isinstance(node, _Saving):
        return node
    halves = [replace(each, half=True) for each in node.failure if node.half and isinstance(each, Damage)]
    failure, success = _frozen(node.failure), (*halves, *_frozen(node.success))
    return Save(skill=node.skill, target=node.dc, on_failure=failure, on_success=success)


class _Reader:
    def __init__(self, name: str, *, after_a_hit: bool) -> None:
        self.name, self.after_a_hit = name, after_a_hit
        self.top: list[_Node] = []
        self.into = self.top
        self.is_labelled = False
        """A label such as “Failure:” holds until the next, and not only for its sentence."""
        self.save: _Saving | None = None
        self.given: list[_Giving] = []
        """By the latest clause that gave any."""
        self.holder: _Giving | None = None
        """The effect for as long as which the present sentence holds."""
        self.sustained = False
        self.triggers: list[Trigger] = []
        self.unread: list[str] = []

    def read(self, text: str) -> Outcome:
        for sentence in sentences(_STONE.sub(lambda found: found[0].replace(". ", "; "), text)):
            self.holder, self.into = None, self.into if self.is_labelled else self.top
            at = self._clauses(sentence)
            rest = sentence[at:].lstrip(",; ")
            sets_the_scene = not (
                at or self.top or self.unread or self.after_a_hit or _HAS_FIGURES.search(rest)
            )
            if rest and (at or self.unread or is_mechanical(rest)) and not sets_the_scene:
                self.unread.append(f"{'…' * bool(at)}{rest}.")
        return Outcome(_frozen(self.top), " ".join(self.unread), self.sustained, tuple(self.triggers))

    def _clauses(self, sentence: str) -> int:
        """How far it got. A lead-in that leads to nothing known is left unread too."""
        at = understood = 0
        while at < len(sentence) and (joint := _JOINT.match(sentence, at)):
            for clause, reading, stands_alone in _CLAUSES:
                found = (stands_alone or not self.unread) and clause.match(sentence, joint.end())
                if found and (result := reading(self, found)) is not False:
                    at = found.end()
                    understood = understood if result is _LEADS_IN else at
                    break
            else:
                break
        return understood

    def give(self, *effects: Effect, to: str = "target") -> None:
        if self.holder:
            for each in effects:
                self.tie(self.holder, each.name)
            self.into.extend(_Giving(each) for each in effects)
        else:
            self.given = [_Giving(each, to) for each in effects]
            self.into.extend(self.given)

    def tie(self, holder: _Giving, name: str) -> None:
        if name != "Prone":
            self.amend([holder], triggers=(Trigger(on="ends", steps=(End(name=name),)),))

    def amend(self, givings: list[_Giving], **fields: Any) -> bool:
        """Modifiers and triggers are added to those that it has."""
        for each in givings:
            grown = {
                key: getattr(each.effect, key) + new for key, new in fields.items() if isinstance(new, tuple)
            }
            each.effect = replace(each.effect, **fields | grown)
        return bool(givings)

    @property
    def lasting(self) -> list[_Giving]:
        """Being knocked prone has no duration, whatever is said after it."""
        return [each for each in self.given if each.effect.name != "Prone"]

    def bear(self, **fields: Any) -> None:
        """As a part of the effect that the sentence is about, or else of one with the ability's name."""
        if self.holder is None:
            self.give(Effect(name=self.name))
            self.holder = self.given[0]
        self.amend([self.holder], **fields)

    def hold_by(self, name: str) -> object:
        def find(nodes: list[_Node]) -> bool:
            for each in nodes:
                if isinstance(each, _Giving) and each.effect.name == name:
                    self.holder, self.into = each, nodes
                    return True
                if isinstance(each, _Saving) and find(each.failure):
                    return True
            return False

        return find(self.top) and _LEADS_IN


_LEADS_IN = object()


def read(text: str, name: str, *, after_a_hit: bool = False) -> Outcome:
    """`text` is tidy, and `name` is that of its ability."""
    return _Reader(name, after_a_hit=after_a_hit).read(text)


# Saves


@_clause(
    rf"(?P<who>[^,:]{{0,250}}? )?must (?:then )?(?:succeed on|make|make on) an? DC (?P<dc>\d{{1,2}}) "
    rf"(?P<ability>{ABILITY}) "
    r"saving throw(?: against (?:this magic|disease|poison|being \w{1,15}(?: \w{1,15})?))?(?! at )(?: or(?= "
    r"))?"
)
def _save(reader: _Reader, found: Found) -> object:
    who = found["who"] or ""
    if reader.holder or re.search(r"(?i)\b(?:if|when|while|until|or)\b(?! (?:smaller|larger))", who):
        return False
    if reader.after_a_hit and not re.fullmatch(_WHO, who, re.IGNORECASE):
        return False
    return _begin_save(reader, found)


@_clause(rf"(?P<ability>{ABILITY}) saving throw: DC (?P<dc>\d{{1,2}})(?:, [^:]{{0,400}}$)?")
def _begin_save(reader: _Reader, found: Found) -> object:
    reader.save = _Saving(ability_of(found["ability"]), int(found["dc"]))
    reader.top.append(reader.save)
    reader.into = reader.save.failure
    return True


@_clause(
    r"(?P<label>failure or success|failure|success):|on a (?P<result>failed save|failure|successful "
    r"save),(?! or half)"
)
def _branch(reader: _Reader, found: Found) -> object:
    if reader.save is None:
        return False
    which, reader.is_labelled = (found["label"] or found["result"]).casefold(), bool(found["label"])
    reader.into = (
        reader.top if " or " in which else reader.save.failure if which[0] == "f" else reader.save.success
    )
    return _LEADS_IN


@_clause(
    r"on a failed save,? or half (?:as much )?damage on a (?:successful one|successful save|success)"
    rf"|half damage(?: only)?|{_WHO}takes (?:only )?half (?:as much|the)(?: {TYPE})? damage"
)
def _half(reader: _Reader, found: Found) -> object:
    if reader.save is None or (found[0][:2].casefold() != "on" and reader.into is not reader.save.success):
        return False
    reader.save.half = True
    return True


@_clause(rf"on a failed save$|(?:isn't|is not|suffers no) (?:knocked |pushed|\w{{1,15}} or )?{CONDITION}?")
def _nothing_more(reader: _Reader, found: Found) -> object:
    return bool(reader.save) and (found[0][0] == "o" or (reader.save and reader.into is reader.save.success))


@_clause(
    rf"(?:an? |the )?(?:{CONDITION} )?(?:it|target|creature) (?:can repeat|repeats) the (?:saving "
    rf"throw|save) "
    rf"(?:at the end of|on) each of its turns, (?P<worse>with disadvantage if {SELF} is within line of "
    rf"sight, )?"
    r"ending the (?:effect|condition|poison) (?:on itself )?(?:early )?(?:on a success|with a successful "
    r"save)"
    r"|repeats the save at the end of each of its turns, ending the effect on itself on a success",
    stands_alone=True,
)
def _repeats(reader: _Reader, found: Found) -> object:
    save = reader.save
    givings = [each for each in reader.lasting if save and any(each is node for node in save.failure)]
    for each in givings if found["worse"] else ():  # It is in sight, as for Frightened.
        reader.amend(
            [each], modifiers=(Modifier(on="resisting", name=each.effect.name, edge="disadvantage"),)
        )
    return bool(save and reader.amend(givings, save=save.skill, save_target=save.dc))


@_clause(
    r"(?:if (?:a|the) (?:creature|target)'s saving throw is successful(?P<or_ends> or (?:if )?the effect "
    r"ends (?:for|on) it)?"
    rf"|on a successful (?:save|saving throw)), {TARGET} is immune to [^,]{{1,80}}? for (?:the next )?24 "
    rf"hours"
    rf"|{TARGET} is immune to [^,]{{1,80}}? for 24 hours",
    stands_alone=True,
)
def _immune_for_a_day(reader: _Reader, found: Found) -> object:
    if reader.save is None:
        return False
    sure = Modifier(on="saves", using=reader.name, result="success")
    steeled = Give(effect=Effect(name=f"Immune to {reader.name}", lasts="long_rest", modifiers=(sure,)))
    reader.save.success.append(steeled)
    if found["or_ends"]:
        reader.amend(reader.lasting[:1], triggers=(Trigger(on="ends", steps=(steeled,)),))
    return True


# Who it holds for


@_clause(rf"if {TARGET} is a creature(?: or (?:a flammable |an )?object)?,|if {TARGET} can see {SELF},")
def _anyone(reader: _Reader, found: Found) -> object:
    return _LEADS_IN


@_clause(
    rf"if {TARGET} is (?:(?:an? )?{_SIZE}(?: creature)?|a humanoid|a creature other than [\w "
    rf"]{{1,40}})(?:,|$)"
    rf"|if it is an? {_SIZE} creature(?= and |$)|(?:if )?{SELF} (?:isn't already|doesn't have) [\w "
    rf"]{{1,40}}(?=,|$)"
)
def _proviso(reader: _Reader, found: Found) -> object:
    """Steps have no such terms, and most targets meet them. So it goes ahead, and the GM is reminded."""
    reader.into.append(Remind(text=f"Only {found[0][0].lower()}{found[0][1:].rstrip(',')}."))
    return _LEADS_IN if found[0].endswith(",") and found.start() == 0 else True


# Damage and healing


@_clause(
    rf"(?:at the (?P<before>start|end) of each of (?:its|the target's) turns, )?{_WHO}takes {DAMAGE}"
    r"(?(before)| at the (?P<after>start|end) of each of its turns)"
)
def _each_turn(reader: _Reader, found: Found) -> object:
    on: Any = f"turn_{(found['before'] or found['after']).casefold()}s"
    if reader.holder is None and not (
        reader.lasting and found.start() and reader.hold_by(reader.lasting[0].effect.name)
    ):
        return False
    reader.bear(triggers=(Trigger(on=on, steps=(_damage_of(found),)),))
    return True


def _damage_of(found: Found) -> Damage:
    return Damage(dice=dice_of(found["amount"]), type=(found["type"] or "").casefold())


@_clause(
    rf"(?:plus |{_WHO}(?:takes?|taking) (?:an extra |an additional )?)?{DAMAGE}(?! (?:at|every|for "
    rf"each|per|when|if)\b)"
)
def _damage(reader: _Reader, found: Found) -> object:
    if reader.holder:
        return False
    reader.into.append(_damage_of(found))
    return True


@_clause(
    rf"(?:(?P<target>{TARGET})|{SELF}) (?:magically )?regains (?P<amount>{AMOUNT}) hit points(?=,|$| and)"
)
def _heal(reader: _Reader, found: Found) -> object:
    is_another = found["target"] and found["target"].casefold() != "it"
    reader.into.append(Heal(to="target" if is_another else "self", dice=dice_of(found["amount"])))
    return True


@_clause(rf"{SELF} regains hit points equal to (?P<half>half )?the damage (?:dealt|taken|{TARGET} takes)")
def _drain(reader: _Reader, found: Found) -> object:
    reader.into.append(Heal(to="self", share=50 if found["half"] else 100))
    return True


@_clause(rf"{_WHO}can't regain hit points(?! except| unless)")
def _no_healing(reader: _Reader, found: Found) -> object:
    reader.bear(modifiers=(Modifier(on="no_healing"),))
    return True


@_clause(
    r"(?:(?:its|the target's) hit point maximum (?:is reduced|decreases)|have its hit point maximum reduced) "
    r"by an amount equal to the damage taken"
)
def _life_drain(reader: _Reader, found: Found) -> object:
    less = Modifier(on="max_hp", amount=-1, per_value=True)
    reader.give(Effect(name="Drained", share=100, stacks=True, modifiers=(less,)))
    return True


@_clause(r"the target dies if this \w{1,10} reduces its hit point maximum to 0")
def _drained_to_death(reader: _Reader, found: Found) -> object:
    """A maximum stops at 1, so this is for the GM to see."""
    return reader.amend(reader.lasting, description=f"{found[0]}.")


@_clause(
    rf"if the (?P<type>{TYPE}) damage reduces the target to 0 hit points, the target is stable but poisoned "
    rf"for 1 hour, "
    r"even after regaining hit points, and (?:is )?paralyzed while poisoned in this way"
)
def _paralysing_poison(reader: _Reader, found: Found) -> object:
    ends = Trigger(on="ends", steps=(End(name="Paralyzed"),))
    effects = (
        Effect(name="Stable"),
        Effect(name="Poisoned", lasts="short_rest", triggers=(ends,)),
        Effect(name="Paralyzed"),
    )
    steps = tuple(Give(effect=each) for each in effects)
    reader.triggers.append(Trigger(on="kills", using=found["type"].casefold(), steps=steps))
    return True


@_clause(
    r"is freed from any (?:(?:curse|disease|poison|blindness|deafness),? (?:or )?){1,5}(?:deafness|poison)"
    r"|the touch removes all diseases and neutralizes all poisons afflicting the target"
)
def _cure(reader: _Reader, found: Found) -> object:
    cured = {"poison": "Poisoned", "blindness": "Blinded", "deafness": "Deafened"}
    reader.into.extend(End(name=name) for word, name in cured.items() if word in found[0])
    return True


# Conditions


@_clause(
    rf"{_WHO}(?:is grappled|has the grappled condition) \(escape DC (?P<dc>\d{{1,2}})\)"
    r"(?: (?:from|by) (?:one of|both of|all) [\w ]{1,30}(?=,|$))?"
)
def _grapple(reader: _Reader, found: Found) -> object:
    reader.holder = None
    reader.give(Effect(name=GRAPPLED, lasts="fight", save=_A_STEADY_SAVE, save_target=int(found["dc"])))
    return True


@_clause(rf"(?:{_WHO}(?:is|has the) )?(?P<names>{CONDITIONS})(?: conditions?)? until th(?:e|is) grapple ends")
def _while_held(reader: _Reader, found: Found) -> object:
    return reader.hold_by(GRAPPLED) and _conditions(reader, found)


@_clause(
    rf"until th(?:e|is) (?P<noun>grapple|poison|curse) ends,|while (?:it is )?(?P<name>{CONDITION})(?: in "
    rf"this way)?,"
)
def _as_long_as(reader: _Reader, found: Found) -> object:
    nouns = {"grapple": GRAPPLED, "poison": "Poisoned", "curse": reader.name}
    return reader.hold_by(nouns[found["noun"].casefold()] if found["noun"] else found["name"].capitalize())


@_clause(
    rf"{_WHO}(?:(?:is|be|becomes?|falls?) (?:also )?(?:magically )?(?:knocked )?|knocked |(?:has|have) the )"
    rf"(?P<names>{CONDITIONS})(?: conditions?)?(?: by webbing| by {SELF}(?=$|,| for| until))?(?! "
    rf"(?:if|unless|while|instead))"
)
def _conditions(reader: _Reader, found: Found) -> object:
    reader.give(*(Effect(name=name) for name in conditions_in(found["names"])))
    return True


@_clause(
    rf"{_WHO}(?:be|is|becomes?) (?:magically )?cursed(?: with (?P<name>(?:\w{{1,20}} )?(?:lycanthropy|rot)))?"
)
def _curse(reader: _Reader, found: Found) -> object:
    reader.give(Effect(name=found["name"].capitalize() if found["name"] else reader.name))
    return True


@_clause(
    rf"{_WHO}ha(?:s|ve) disadvantage on (?P<first>(?:(?:all )?(?:(?:strength-based )?attack rolls|ability "
    rf"checks|saving throws|{ABILITY} (?:checks|saving throws))"
    r"(?:,? and |, )?){1,4})(?=$|,| for | until )"
)
def _hindered(reader: _Reader, found: Found) -> object:
    kinds: dict[str, Any] = {"attack rolls": "attacks", "checks": "ability_checks", "saving throws": "saves"}
    rolls = re.findall(rf"(?i)(?:({ABILITY}) )?({'|'.join(kinds)})", found["first"])
    modifiers = (
        Modifier(on=kinds[kind.casefold()], name=ability_of(of), edge="disadvantage") for of, kind in rolls
    )
    using = BY_STRENGTH if "-based" in found["first"] else ""
    reader.bear(
        modifiers=tuple(replace(each, using=using) if each.on == "attacks" else each for each in modifiers)
    )
    return True


@_clause(rf"{_WHO}gains a (?P<bonus>\+\d{{1,2}}) bonus to (?:its )?AC")
def _warded(reader: _Reader, found: Found) -> object:
    reader.bear(modifiers=(Modifier(on="stat", name="AC", amount=int(found["bonus"])),))
    return True


@_clause(
    rf"{SELF} (?:and its light )?magically (?:turns?|becomes?) invisible(?: until (?:it|she|he) "
    rf"attacks[^.]{{0,120}}?"
    r"concentration (?:ends|is broken)(?:, up to \d \w+)?(?: \(as if concentrating on a spell\))?)"
)
def _vanish(reader: _Reader, found: Found) -> object:
    ending = [
        Trigger(on="attacks", steps=_IT_ENDS),
        *[Trigger(on="uses", using="spell", steps=_IT_ENDS)] * ("spell," in found[0]),
    ]
    reader.give(Effect(name="Invisible", triggers=tuple(ending)), to="self")
    reader.sustained = True
    return True


@_clause(
    rf"(?:it|{TARGET}) (?:ignites|catches fire)\.? ?$|until (?:a|another) \w{{1,10}} takes an action to "
    rf"douse the fire,"
)
def _ignite(reader: _Reader, found: Found) -> object:
    if found[0].casefold().startswith("until"):
        return reader.hold_by("Burning")
    reader.give(Effect(name="Burning", description="Until someone takes an action to douse it."))
    return True


@_clause(rf"{SELF} can \w{{1,10}} only the grappled creature and has advantage on attack rolls to do so")
def _easy_prey(reader: _Reader, found: Found) -> object:
    easy = Modifier(on="attacks_against", using=reader.name, when="against_source", edge="advantage")
    return reader.holder is not None and reader.amend([reader.holder], modifiers=(easy,))


@_clause(rf"{SELF} can automatically hit the target with its (?P<weapon>\w{{1,20}})")
def _sure_hits(reader: _Reader, found: Found) -> object:
    sure = Modifier(on="attacks_against", using=found["weapon"], when="against_source", result="success")
    return reader.holder is not None and reader.amend([reader.holder], modifiers=(sure,))


@_clause(
    rf"{TARGET} can't (?:use|take) reactions, its speed is halved, and it can't make more than one attack on "
    rf"its turn"
)
def _slowed(reader: _Reader, found: Found) -> object:
    reminder = Trigger(on="turn_starts", steps=(Remind(text="half speed, and one attack at most"),))
    reader.bear(modifiers=(_NO_REACTION,), triggers=(reminder,))
    return True


@_clause(
    rf"{TARGET} can (?:use|take) either an action or a bonus action on its turn, (?:but )?not both"
    r"(?P<no_reaction>, and can't take reactions)?"
)
def _action_or_bonus(reader: _Reader, found: Found) -> object:
    reminder = Trigger(on="turn_starts", steps=(Remind(text="an action or a bonus action, not both"),))
    bearers = [reader.holder] if reader.holder else reader.lasting
    return reader.amend(bearers, triggers=(reminder,), modifiers=(_NO_REACTION,) * bool(found["no_reaction"]))


@_clause(rf"{_WHO}can't (?:use|take) reactions")
def _no_reactions(reader: _Reader, found: Found) -> object:
    reader.bear(modifiers=(_NO_REACTION,))
    return True


@_clause(rf"{TARGET} begins to turn to stone and is restrained{_THEN_STONE}")
def _to_stone(reader: _Reader, found: Found) -> object:
    if reader.save is None:
        return False
    stone = Give(effect=Effect(name="Petrified", description=f"{found['lasting'].capitalize()}."))
    again = Save(skill=reader.save.skill, target=reader.save.dc, on_failure=(stone,))
    reader.give(Effect(name="Restrained", triggers=(Trigger(on="turn_ends", steps=(again, *_IT_ENDS)),)))
    return True


# How long they last


@_clause(r"(?:th(?:is|ese) effects? lasts? )?for (?P<count>\d{1,3}) (?P<unit>round|minute|hour|day)s?")
def _for_a_time(reader: _Reader, found: Found) -> object:
    count, unit = int(found["count"]), found["unit"].casefold()
    if unit in _ROUNDS:
        return reader.amend(
            reader.lasting, lasts="rounds", rounds=min(max(1, count * _ROUNDS[unit]), MAX_VALUE)
        )
    if unit == "day" and count > 1:
        return reader.amend(reader.lasting, description=f"For {count} days.")
    return reader.amend(reader.lasting, lasts="short_rest" if (count, unit) == (1, "hour") else "long_rest")


@_clause(rf"until the (?P<edge>start|end) of (?:{ITS}|(?P<whose>[\w' -]{{1,60}}?)'s?) next turn")
def _until_a_turn(reader: _Reader, found: Found) -> object:
    is_the_givers = found["whose"] and not re.fullmatch(TARGET, found["whose"], re.IGNORECASE)
    return reader.amend(
        reader.lasting, lasts=found["edge"].casefold(), timed_by="source" if is_the_givers else "bearer"
    )


@_clause(rf"th(?:is|e) reduction lasts until {TARGET} finishes a (?P<short>short or )?long rest")
def _until_a_rest(reader: _Reader, found: Found) -> object:
    return reader.amend(reader.lasting, lasts="short_rest" if found["short"] else "long_rest")


@_clause(
    rf"(?:this effect ends for a creature|{TARGET} wakes up) if {TARGET} takes damage"
    r" or (?:if )?(?:someone|another creature) (?:uses|takes) an action to (?:wake it|shake it awake)"
)
def _until_damaged(reader: _Reader, found: Found) -> object:
    return reader.amend(reader.lasting, triggers=(Trigger(on="is_damaged", steps=_IT_ENDS),))


@_clause(
    rf"as an action, {TARGET} can make a DC (?P<dc>\d{{1,2}}) (?P<ability>{ABILITY}) check, [\w ]{{1,40}} on "
    rf"a success"
)
def _until_a_check(reader: _Reader, found: Found) -> object:
    return reader.amend(
        reader.lasting, save=f"{ability_of(found['ability'])} check", save_target=int(found["dc"])
    )


# What needs a map, or only bounds the GM's own choices


@_clause(
    rf"{_WHO}(?:be|is) (?P<moved>(?:pushed|pulled|flung|thrown) (?:up to )?{FEET}(?: straight)?"
    rf"(?: (?:away(?: from)?|towards?)(?: (?:the )?(?!and)[\w'-]{{1,30}}){{0,2}})?)"
)
def _moved(reader: _Reader, found: Found) -> object:
    reader.into.append(Remind(text=f"is {found['moved']}", aloud=True))
    return True


@_clause(
    rf"{SELF} can't (?:bite|constrict|smother|(?:use|make) [\w ]{{1,30}}?(?: (?:on|against))) (?:another "
    rf"target|other targets)"
    rf"|{SELF} has \w{{1,10}} \w{{1,15}}, each of which can grapple (?:only )?one target"
    rf"|{SELF} can (?:then )?(?:fly|move|swim) up to [\w ]{{1,40}}$"
    r"|(?:any )?equipment [^.]{1,80} is invisible with (?:it|her|him)$"
    r"|if the target is a flammable object[^.]{1,100}$|being underwater doesn't grant resistance against "
    r"this damage"
    r"|(?:it|she|he) reverts to (?:its|her|his) true form if (?:it|she|he) dies|(?:is )?(?:unable to "
    r"breathe|at risk of suffocating)(?! unless)"
    rf"|if the target is killed by this damage, it is absorbed into {SELF}$"
    r"|(?:she|he|it) leaves no physical evidence [^.]{1,100}$"
    r"|(?:another|a) creature can use an action to shake the target awake"
    r"|the effect ends if the webbing is destroyed|the webbing (?:has|can also be attacked)[^.]{1,200}$"
    r"|the (?:poison|curse|reduction) lasts until (?:it is )?removed by [\w ]{1,80}$"
)
def _no_step(reader: _Reader, found: Found) -> object:
    return True
