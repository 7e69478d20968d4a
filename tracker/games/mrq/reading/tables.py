"""The tables of a stat block. Each reader takes its own words out of the text, and returns the rest.

Cells are one space or line break apart, so rows, rows side by side and a cell to a line all read alike.
"""

import re
from math import ceil

from tracker.dice.notation import NO_DICE, parse_dice
from tracker.games.mrq.reading.creature import Arm, Creature, Place
from tracker.games.mrq.weapons import Melee, Ranged, Thrown

TAKEN = "\0"
"""It stands where words were read, so that those on either side are not joined."""
_GAP = r"\s{1,2}"
_DIE = r"[0-9]{0,3}d[0-9]{1,3}"
DICE = rf"{_DIE}(?: ?[+-]\s?(?:{_DIE}|[0-9]{{1,3}}(?![0-9%]))){{0,6}}"
_NAMES = r"(?:STR|CON|SIZ|DEX|INT|POW|CHA)"
_NUMBER = r"[0-9]{1,4}(?![0-9d%/]|[.,][0-9]| ?- ?[0-9])"
_SCORE = rf"(?:{DICE}|{_NUMBER}|-(?![0-9]))"
_LOCATION_NAME = r"[^\W\d_]{1,20}(?:(?:\.? |[.'\n-])[^\W\d_]{1,20}){0,4}(?: [0-9]{1,2}(?= ))??"
_RANGE = r"(?<![\w/+.-])([0-9]{1,2})(?: ?- ?([0-9]{1,2}))?"
_POINTS = r"([0-9]{1,3}|-) ?/ ?([0-9]{1,3})(?![\w/])"
# A bare number after dice is their average, unless it starts a row of the table alongside.
_AVERAGE = rf"(?:\s?[(\[] ?([0-9]{{1,4}}) ?[)\]]|\s({_NUMBER})(?! (?!{_NAMES}\b){_LOCATION_NAME} {_POINTS}))"
_CHARACTERISTIC = re.compile(rf"(?i)\b({_NAMES})\b ?[:=]?\s{{0,2}}({_SCORE}){_AVERAGE}?")
_HEADER_ROW = re.compile(rf"(?i)\b{_NAMES}(?:{_GAP}{_NAMES}\b){{3,6}}")
_CELL = re.compile(
    rf"(?i){_GAP}(?:({_DIE}(?:[+-][0-9]{{1,3}})?|[0-9]{{1,4}}|-)(?: ?\(([0-9]{{1,4}})\))?"
    r"|\(([0-9]{1,4})\))(?!\S)"
)
_ROW = re.compile(rf"{_RANGE}[:.]?{_GAP}({_LOCATION_NAME}):?{_GAP}\(?{_POINTS}\)?")
_NAME_FIRST = re.compile(rf"(?<![^\n\0 ])([^\W\d_][^\d\n\0/:(]{{1,30}}?):? \(?{_RANGE}\)?:? {_POINTS}")
_SPLIT_ROW = re.compile(rf"{_RANGE}{_GAP}({_LOCATION_NAME}){_GAP}([0-9]{{1,3}}|-){_GAP}([0-9]{{1,3}})(?!\S)")
_COLUMNS = re.compile(
    r"(?m)^((?:[0-9]{1,2}(?:-[0-9]{1,2})?\n{1,2}){3,20})((?:[^\W\d_][^\n/]{0,40}\n{1,2}){3,21})"
    r"(?:(?:AP ?/ ?HP|HP ?/ ?AP)\n{1,2})?((?:(?:[0-9]{1,3}|-)/[0-9]{1,3}(?:\n{1,2}|$)){3,20})"
)
_WEAPON_NAME = r"((?:[12]H )?[^\W\d_][^\n\0%,;:.]{0,40}?)"
_WEAPON_START = r"(?:^|(?<=[\0,;:]))[ ]?"
_DAMAGE = rf"({DICE}|[0-9]{{1,2}}(?:[+-]{_DIE})?(?=[ ]?(?:/|$)))"
_AP = r"(?: ?/\s?([0-9]{1,2}|-)(?![0-9])|,? \(?AP ([0-9]{1,2})\)?)?"
_WEAPON = re.compile(
    rf"(?im){_WEAPON_START}{_WEAPON_NAME}:?{_GAP}\(?([0-9]{{1,3}}) ?%\)?[,:]?{_GAP}(\()?(?:damage:? )?"
    rf"(?:{_DAMAGE}|(?=special\b(?!:| [a-z])|-(?: |$))-?){_AP}(?(3)\)?)"
    r"((?:[^\n\0,;(]|\([^\n\0)]{0,200}\)){0,200})"
)
_SIZED_WEAPON = re.compile(
    rf"(?m){_WEAPON_START}{_WEAPON_NAME} ([SMLHE-] (?:VL|[TSML-])) ((?i:{DICE}))"
    r"(?: ([0-9]{1,2})/[0-9]{1,2})?([^\n\0]{0,200})"
)
_RANGED = re.compile(r"(?i)bow\b|\b(sling|blowgun|arbalest|breath|spit|gaze)\b")
_THROWN = re.compile(r"(?i)\b(thrown|throwing|javelin|darts?|rock|boulder|bolas?)\b")
_DISTANCE = re.compile(r"(?i)\(?(?:range:? )?([0-9]{1,4} ?m)\)?")


def scores(text: str) -> tuple[dict[str, tuple[str, str]], str]:
    """Each characteristic as it is printed, with any average."""
    found: dict[str, tuple[str, str]] = {}
    if header := _HEADER_ROW.search(text):
        names, end = header[0].upper().split(), header.end()
        cells: list[re.Match[str]] = []
        while len(cells) < 2 * len(names) and (cell := _CELL.match(text, end)):
            cells.append(cell)
            end = cell.end()
        if len(cells) >= len(names):
            has_averages = len(cells) == 2 * len(names) and "d" in "".join(cell[0] for cell in cells).lower()
            for at, name in enumerate(names):
                below = cells[at + len(names)][0].strip("() \n") if has_averages else ""
                found[name] = (cells[at][1] or cells[at][3], cells[at][2] or below * below.isdecimal())
            return found, text[: header.start()] + TAKEN + text[
                end if has_averages else cells[len(names) - 1].end() :
            ]

    def take(match: re.Match[str]) -> str:
        if match[1].upper() in found:
            return match[0]
        found[match[1].upper()] = (match[2], match[3] or match[4] or "")
        return TAKEN

    return found, _CHARACTERISTIC.sub(take, text)


def read_characteristics(creature: Creature, text: str) -> str:
    found, rest = scores(text)
    for name, (printed, average) in found.items():
        if printed == "-":
            creature.notices.append(f"It has no {name}, which counts as 0.")
        elif not printed.isdecimal():
            creature.notices.append(
                "Characteristics given as dice count as their "
                + ("printed average." if average else "average, rounded up.")
            )
        creature.characteristic(
            name, int(average) if average else ceil(parse_dice(printed.strip("-") or "0").average)
        )
    return rest


def places(text: str) -> tuple[list[Place], str]:
    found: list[Place] = []
    hp_first = bool(re.search(r"\bHP ?[/\s] ?AP\b", text)) and not re.search(r"\bAP ?[/\s] ?HP\b", text)

    def add(first: str, last: str | None, name: str, armor: str, hp: str) -> bool:
        armor, hp = (hp, armor) if hp_first else (armor, hp)
        place = Place(int(first), int(last or first), " ".join(name.split()), _points(armor), _points(hp))
        fits = 1 <= place.first <= place.last <= 20 and place.hp > 0
        found.extend([place] * fits)
        return fits

    def take_columns(match: re.Match[str]) -> str:
        ranges, points = match[1].split(), match[3].split()
        names = [name for name in match[2].split("\n") if name and not re.match("(?i)(hit )?location", name)]
        if not len(ranges) == len(names) == len(points):
            return match[0]
        return "".join(f"{' '.join(row)}\n" for row in zip(ranges, names, points, strict=True))

    def take(match: re.Match[str]) -> str:
        return TAKEN if add(*match.groups()) else match[0]

    def take_name_first(match: re.Match[str]) -> str:
        return TAKEN if add(match[2], match[3], match[1], match[4], match[5]) else match[0]

    text = _COLUMNS.sub(take_columns, text)
    if len(_NAME_FIRST.findall(text)) > len(_ROW.findall(text)):
        return found, _NAME_FIRST.sub(take_name_first, text)
    return found, (_SPLIT_ROW if re.search(r"\b(AP\sHP|HP\sAP)\b", text) else _ROW).sub(take, text)


def _points(text: str) -> int:
    return 0 if text == "-" else int(text)


def has_weapon(text: str) -> bool:
    return bool(_WEAPON.search(text))


def read_weapons(creature: Creature, text: str) -> str:
    def take(match: re.Match[str]) -> str:
        name, skill, _, damage, ap, other_ap, rest = match.groups()
        if has_weapon(rest):  # Two tables side by side.
            _add_weapon(creature, name, int(skill), damage, ap or other_ap, "")
            return TAKEN + read_weapons(creature, rest)
        _add_weapon(creature, name, int(skill), damage, ap or other_ap, rest)
        return TAKEN

    return _WEAPON.sub(take, text)


def take_sized_weapons(text: str) -> tuple[list[tuple[str, ...]], str]:
    """The second edition's rows, which have a size and a reach, and leave the skill to a combat style."""
    return _SIZED_WEAPON.findall(text), _SIZED_WEAPON.sub(TAKEN, text)


def add_sized_weapon(creature: Creature, row: tuple[str, ...], styles: dict[str, int]) -> None:
    name, size_and_reach, damage, ap, rest = row
    words = set(name.casefold().split())
    if not ap and not any(words & set(style.casefold().split()) for style in styles):
        words = {"unarmed"}  # Only a natural weapon has no AP.
    fitting = [style for style in styles if words & set(re.findall(r"\w+", style.casefold()))] or list(styles)
    if len({styles[style] for style in fitting}) != 1:
        creature.action(
            name, " ".join(filter(None, (name, size_and_reach, damage, ap and f"AP {ap}", rest.strip())))
        )
        return
    if fitting[0] != name:
        creature.notices.append(f"{name} uses the skill of {fitting[0]}.")
    creature.notes.append(f"{name}: size and reach {size_and_reach}")
    _add_weapon(creature, name, styles[fitting[0]], damage, ap, rest)


def _add_weapon(
    creature: Creature, name: str, skill: int, damage: str | None, ap: str | None, rest: str
) -> None:
    name, rest = name.strip(" -"), rest.strip(" .-")
    kind = Ranged if _RANGED.search(name) else Thrown if _THROWN.search(name) else Melee
    if kind is not Melee:
        creature.notices.append(f"{name} was taken for a {kind.title.lower()} attack, by its name.")
    distance = _DISTANCE.fullmatch(rest)
    creature.arms.append(
        Arm(
            name,
            skill,
            parse_dice(damage) if damage else NO_DICE,
            kind,
            _points(ap or "-"),
            reach=distance[1] if distance else "",
            unread="" if distance else rest,
        )
    )
