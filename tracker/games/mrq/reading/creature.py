"""A creature as it is gathered from any layout, and the combatant that it makes."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.dice.notation import Dice
from tracker.errors import Refusal, quoted
from tracker.games.mrq import bodies
from tracker.games.mrq.spells import Spell
from tracker.games.mrq.stats import Parry, Stats
from tracker.games.mrq.weapons import Melee, Weapon
from tracker.rules.ability import Ability, Action, Option
from tracker.rules.formats import BY_HAND, Found, LookUp
from tracker.rules.game import REGENERATION, Game
from tracker.rules.locations import Location
from tracker.rules.modifier import Modifier
from tracker.rules.reading import checked
from tracker.rules.vocabulary import Effect, Remind
from tracker.schema.fields import MAX_NAME
from tracker.words import listed, look_up, word_key

CHARACTERISTICS = {
    "STR": "strength",
    "CON": "con",
    "SIZ": "siz",
    "DEX": "dex",
    "INT": "intelligence",
    "POW": "power",
}
_OWN_FIELDS = ("dodge", "resilience", "parry")
_VITAL = re.compile(
    r"\b(head|chest|abdomen|body|torso|thorax|(fore|hind|front|rear)[ -]?(quarters?|body|q))\b"
)
_LIMB = re.compile(r"(legs?|arms?|wings?|tail|tentacles?|claws?|pincers?|fins?|flippers?|trunk)\b")
_USED_WITH = {
    "head": re.compile(r"(?i)\b(bite|beak|peck|gore|horns?|tusks?|(head ?)?butt|breath|spit|gaze)\b"),
    "tail": re.compile(r"(?i)\btail\b"),
    "right leg": re.compile(r"(?i)\bkick\b"),
}
_SHIELD = re.compile(r"(?i)shield|buckler")
_ONLY_A_WORD = re.compile(
    r"(?i)(night|dark) ?(sight|vision)|(earth|life|magic|dark) ?sense|excellent swimmer"
)


class Place(NamedTuple):
    """A row of the table of hit locations."""

    first: int
    last: int
    name: str
    armor: int
    hp: int


class Arm(NamedTuple):
    """A weapon, natural or not."""

    name: str
    skill: int
    damage: Dice
    kind: type[Weapon] = Melee
    ap: int | None = None
    reach: str = ""
    impales: bool = False
    unread: str = ""


class Creature:
    def __init__(self, name: str) -> None:
        self.name = name
        self.stats: dict[str, Any] = {}
        self.strike_rank: int | None = None
        self.places: list[Place] = []
        self.arms: list[Arm] = []
        self.notes: list[str] = []
        self.notices: list[str] = []
        self._skills: dict[str, int] = {}
        self._traits: list[Effect] = []
        self._abilities: list[Ability] = []
        self._options: list[Option] = []
        self._unread: list[str] = []

    def by_hand(self, text: str) -> None:
        self.notes.append(self._marked(text))

    def _marked(self, text: str, owner: str = "") -> str:
        self._unread.append(f"{owner}: {text}" if owner else text)
        return BY_HAND + text

    def _reminder(self, text: str, owner: str = "") -> tuple[Remind, ...]:
        return (Remind(text=self._marked(text, owner)),) if text else ()

    def characteristic(self, name: str, score: int) -> None:
        if name in CHARACTERISTICS:
            self.stats[CHARACTERISTICS[name]] = score
        else:
            self.notes.append(f"{name} {score}")

    def skill(self, name: str, score: int) -> None:
        name = re.sub(r" ?[,;] ?", "/", name)  # The Stats tab puts commas between skills.
        if (known := look_up(self.skills, name)) not in (None, score):
            self.by_hand(f"{name} {score}%")
        elif word_key(name) in _OWN_FIELDS:
            self.stats[word_key(name)] = score
        elif known is None:
            self._skills[name] = score

    @property
    def skills(self) -> dict[str, int]:
        return self._skills | {name: self.stats[name] for name in _OWN_FIELDS if name in self.stats}

    def trait(self, text: str) -> None:
        if healed := re.fullmatch(r"(?i)regeneration \(?([0-9]{1,3})\)?", text):
            self._traits.append(Effect(name=REGENERATION.name, value=int(healed[1])))
        elif _ONLY_A_WORD.fullmatch(text):
            self._traits.append(Effect(name=text))
        elif name := re.split(r"[:(]", text)[0].strip()[:60]:
            self._traits.append(Effect(name=name, description=self._marked(text)))
        else:
            self.by_hand(text)

    def action(self, name: str, text: str) -> None:
        self._abilities.append(Action(name=name[:MAX_NAME], steps=self._reminder(text)))

    def spell(self, name: str, magnitude: int | None, skill: int | None, library: LookUp) -> None:
        """What it does is the library's, as a stat block gives only its name."""
        printed, known = name if magnitude is None else f"{name} {magnitude}", library(name)
        spell = next((each for each in known if isinstance(each, Spell)), None)
        if spell:
            self._abilities.append(spell if skill is None else replace(spell, skill=skill))
            self._options += [
                each for each in known if isinstance(each, Option) and each not in self._options
            ]
            kept = f", with its skill of {spell.skill}%" if skill is None else ""
            self.notices.append(f"{name} is the library's spell{kept}.")
            if magnitude not in (None, spell.magic_cost):
                self.by_hand(f"{name} is known at Magnitude {magnitude}")
        elif skill is None:
            self.action(name, printed)
        else:
            if magnitude is None:
                self.notices.append("A spell with no Magnitude costs 1 magic point.")
            cost = 1 if magnitude is None else magnitude
            self._abilities.append(
                Spell(name=name, skill=skill, magic_cost=cost, on_hit=self._reminder(printed))
            )

    def found(self, game: Game, source: str) -> Found:
        if missing := [name for name, field in CHARACTERISTICS.items() if field not in self.stats]:
            self.notices.append(f"With no {listed(missing, 'or')} given, 10 is used.")
        if missing := [name.title() for name in ("dodge", "resilience") if name not in self.stats]:
            self.notices.append(f"With no {listed(missing, 'or')} given, 0% is used.")
        stats = Stats(**self.stats, skills=self._skills, parries=self._parries())
        body, weapons = self._body(stats), [self._weapon(arm) for arm in self.arms]
        combatant = game.recruit(
            self.name,
            1,
            stats=replace(stats, armor=0),
            locations=body,
            abilities=_named_apart([*weapons, *self._abilities]),
            options=tuple(self._options),
            traits=(*self._traits, *self._strike_rank(stats)),
            notes="\n".join(self.notes),
        )
        return Found(
            checked(game, combatant), source, tuple(self._unread), tuple(dict.fromkeys(self.notices))
        )

    def _strike_rank(self, stats: Stats) -> list[Effect]:
        usual = (stats.dex + stats.intelligence) // 2
        if self.strike_rank is None or self.strike_rank == usual:
            return []
        more = self.strike_rank - usual
        self.notices.append(
            f"DEX and INT give Strike Rank {usual:+}, so a trait adds {more:+} to make it as printed."
        )
        return [Effect(name="Printed Strike Rank", modifiers=(Modifier(on="initiative", amount=more),))]

    def _parries(self) -> tuple[Parry, ...]:
        return tuple(
            Parry(arm.name, arm.skill, arm.ap, "" if _SHIELD.search(arm.name) else "right arm")
            for arm in self.arms
            if arm.ap and arm.kind is Melee
        )

    def _weapon(self, arm: Arm) -> Weapon:
        limbs = next((limb for limb, words in _USED_WITH.items() if words.search(arm.name)), "")
        weapon = arm.kind(
            name=arm.name,
            skill=arm.skill,
            damage=arm.damage,
            reach=arm.reach,
            limbs="left arm" if _SHIELD.search(arm.name) else limbs,
            on_hit=self._reminder(arm.unread, arm.name),
        )
        return replace(weapon, impales=True) if arm.impales and isinstance(weapon, Melee) else weapon

    def _body(self, stats: Stats) -> tuple[Location, ...]:
        if not self.places:
            if not {"con", "siz"} <= self.stats.keys():
                raise Refusal(
                    f"{quoted(self.name)} has no hit locations, and no CON and SIZ to make them from"
                )
            self.notices.append(
                f"No hit locations were read, so it is a humanoid by its CON and SIZ, with {stats.armor} AP."
            )
            return bodies.ANATOMY.standard(stats)
        places = sorted(self.places)
        struck = [face for place in places for face in range(place.first, place.last + 1)]
        if odd := [face for face in range(1, 21) if struck.count(face) != 1]:
            self.notices.append(
                f"The table has no location, or two, for {listed(odd)} on the d20. Check its Body tab."
            )
        body = _named_apart(
            [
                Location(name, place.hp, place.hp, place.armor, place.last, bool(_VITAL.search(name)))
                for place in places
                for name in [_spelt_out(place.name)]
            ]
        )
        if unknown := [place.name for place in body if not (place.vital or _LIMB.search(place.name))]:
            self.notices.append(f"Taken for limbs, and not vital: {listed(unknown)}.")
        return body


def _spelt_out(location: str) -> str:
    """The rules find a weapon's arm by its full name."""
    return re.sub(r"^([rl])(\. ?| )", lambda side: "right " if side[1] == "r" else "left ", location.lower())


def _named_apart(things: Sequence[Any]) -> tuple[Any, ...]:
    """A second Claw is Claw 2."""
    named: dict[str, Any] = {}
    repeats: dict[str, int] = {}
    for thing in things:
        name = thing.name
        while word_key(name) in named:
            repeats[thing.name] = repeats.get(thing.name, 1) + 1
            name = f"{thing.name} {repeats[thing.name]}"
        named[word_key(name)] = replace(thing, name=name)
    return tuple(named.values())
