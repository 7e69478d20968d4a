"""A stat block as RuneQuest's books and wikis print it."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from tracker.dice.notation import parse_dice
from tracker.errors import Refusal, quoted
from tracker.games.mrq.reading import blocks, damage_modifier, tables
from tracker.games.mrq.reading.creature import Creature
from tracker.games.mrq.reading.tables import DICE, TAKEN
from tracker.rules.formats import Format, Found, Item, LookUp
from tracker.rules.game import Game
from tracker.words import look_up

MAX_BLOCK = 30_000
_UNNAMED = "Creature"
_OUR_OWN = re.compile(
    r"(?im)\((?:party|foes?|neutral)\)[ *\r]{0,9}$|"
    r"^(?:melee|thrown|ranged|spell|location|action|trait|option) "
    r"(?!weapons?\b|attacks?\b)[^:\n]{1,200}:"
)
_ONE_POOL = re.compile(r"(?im)(?:^|[,.;] )(?:hit ?points|hp):? ?[0-9]")
_START = r"(?i)(?:(?<![^\n\0])|(?<=[\0,;.:0-9m] ))"
_ATTRIBUTES = {
    field: re.compile(rf"{_START}(?:{label}) ?:?\s{{0,2}}({value})(?![\w/%])")
    for field, label, value in (
        ("combat_actions", "combat actions?|CA", "[0-9]{1,2}"),
        ("strike_rank", "strike rank(?: modifier)?|SR", r"[+-]?[0-9]{1,3}"),
        ("damage_modifier", "damage (?:modifier|mod|bonus)|DM", rf"[+-]? ?{DICE}|[+-]?0|none"),
        ("magic_points", "magic points|MP", "[0-9]{1,4}"),
    )
}
_LISTS = {
    "movement": "movement(?: rate)?|move",
    "traits": "traits?",
    "styles": "combat styles?",
    "skills": "(?:basic |advanced |other |magic(?:al)? )?skills",
    "armor": "(?:typical |natural )?armou?r",
    "spells": "(?:(?:rune|divine|common|spirit|folk) )?(?:magic|spells)(?: spells?| known)?|sorcery",
}
_ANY_LIST = "|".join(f"(?P<{kind}>{label})" for kind, label in _LISTS.items())
_LABEL = re.compile(rf"(?i)(?:{_ANY_LIST})(?: ?: ?|$| (?=(?-i:[A-Z0-9(])))")
_LATER_LABEL = re.compile(rf"(?i)(?<=[\w%).,;]) ((?:{'|'.join(_LISTS.values())}):)")
_RUN_IN_HEADING = re.compile(
    r"(?:Weapons )?Type (?:Weapon )?Skill Damage ?/ ?AP|1?D20 Hit Location AP/HP|Special Rules\b:?"
)
_SKILL = re.compile(r"([^\W\d_][^%]{0,80}?|[12]H [^%]{1,80}?):? ?([0-9]{1,3}) ?%")
_SPELL = re.compile(r"([^\W\d_][^\d%():]{0,60}?)(?: \(?([0-9]{1,2})\)?)?(?: \(?([0-9]{1,3}) ?%\)?)?")
_CASTING = re.compile(r"(?i)runecasting|common magic|folk magic")


class StatBlock(Format):
    name = "a RuneQuest stat block"

    def __init__(self, game: Game) -> None:
        self._game = game

    def in_text(self, text: str) -> Sequence[Item]:
        if not re.search("(?i)SIZ", text) or _OUR_OWN.search(text):
            return ()
        found = blocks.split(text)
        if not any(_is_printed(f"{block.before}\n{block.text}"[:MAX_BLOCK]) for block in found):
            return ()
        return [Item(block.name or _UNNAMED, partial(self._read, block)) for block in found]

    def _read(self, block: blocks.Block, library: LookUp) -> Found:
        creature = Creature(block.name or _UNNAMED)
        if len(block.before) + len(block.text) > MAX_BLOCK:
            raise Refusal(f"the stat block of {quoted(creature.name)} has more than {MAX_BLOCK:,} characters")
        if not block.name:
            creature.notices.append(f"No name was found, so it is called {_UNNAMED}.")
        text = f"{block.before}\n{tables.read_characteristics(creature, block.text)}"
        creature.places, text = tables.places(_read_attributes(creature, _RUN_IN_HEADING.sub(TAKEN, text)))
        text = re.sub(r"[^\n\0]+", _unless_heading, text)
        text = re.sub(r"(?im)^(?:weapons?|attacks?): ?", TAKEN, text)
        sized, text = tables.take_sized_weapons(tables.read_weapons(creature, text))
        styles = _read_lists(creature, text, library)
        for row in sized:
            tables.add_sized_weapon(creature, row, styles)
        damage_modifier.separate(creature)
        return creature.found(self._game, block.source)


def _is_printed(text: str) -> bool:
    """Characteristics alone could be our own text, or plain labelled lines."""
    if len(tables.places(text)[0]) > 1:
        return True
    has_dice = any("d" in printed.lower() for printed, _ in tables.scores(text)[0].values())
    has_rank = re.search(r"(?i)strike rank:?\s\+", text)
    return bool(has_dice or has_rank or tables.has_weapon(text)) and not _ONE_POOL.search(text)


def _unless_heading(match: re.Match[str]) -> str:
    words = match[0].strip()
    return TAKEN if blocks.HEADINGS.fullmatch(words) or blocks.TABLE_TITLE.fullmatch(words) else match[0]


def _read_attributes(creature: Creature, text: str) -> str:
    for field, pattern in _ATTRIBUTES.items():
        if not (found := pattern.search(text)):
            continue
        if field == "strike_rank":
            creature.strike_rank = int(found[1])
        elif field == "damage_modifier":
            creature.stats[field] = parse_dice(found[1].lower().replace("none", "0"))
        elif field == "combat_actions" and not 1 <= int(found[1]) <= 20:
            continue
        else:
            creature.stats[field] = int(found[1])
        # What follows on its line, such as “(+9 in armour)”, means nothing without it.
        if remark := re.match(r" ?\([^\n\0)]{1,200}\)", text[found.end() : found.end() + 210]):
            creature.by_hand(" ".join(f"{found[0]}{remark[0]}".split()))
        text = text[: found.start()] + TAKEN + text[found.end() + (remark.end() if remark else 0) :]
    return text


def _parts(text: str) -> Iterator[tuple[str, str, str]]:
    """Each list and each other paragraph, with its broken lines joined: its kind, label and words."""
    lines = []
    for line in text.split("\n"):
        for piece in line.split(TAKEN):
            piece = piece.lstrip(" ,;.:").rstrip()
            first = _LABEL.match(piece)
            head, tail = (piece[: first.end()], piece[first.end() :]) if first else ("", piece)
            lines += (head + (_LATER_LABEL.sub(r"\n\1", tail) if first else tail)).split("\n")
    kind = label = words = ""
    for line, following in zip([*lines, ""], [*lines[1:], "", ""], strict=True):
        found = _LABEL.match(line)
        if not line and kind and (not words or words.endswith(",")) and following:
            continue
        if line and not found and (kind or words) and _carries_on(kind, words, line, following):
            words = f"{words} {line}".strip()
            continue
        if words or label:
            yield kind, label, words
        kind, label = (found.lastgroup or "", found[0].strip(": ")) if found else ("", "")
        words = line[found.end() :] if found else line
    if words or label:
        yield kind, label, words


def _carries_on(kind: str, words: str, line: str, following: str) -> bool:
    if not kind:
        return not re.match(r"[^:.]{1,30}:", line)
    if not words or words.endswith(",") or words.count("(") > words.count(")") or not line[0].isupper():
        return True
    if kind in ("skills", "styles"):
        return bool(_SKILL.match(line)) and not re.search(r": ?[^0-9 ]", line)
    return not re.search(r"[:.]", line) and not words.endswith(".") and bool(_LABEL.match(following))


def _items(words: str) -> list[str]:
    """Commas within brackets separate nothing."""
    items = re.findall(r"(?:\([^()]{0,300}\)|[^,;])+", words.replace("% ", "%, ").replace("%, (", "% ("))
    return [item for each in items if (item := each.strip(" .")) and item.casefold() not in ("none", "-")]


def _read_lists(creature: Creature, text: str, library: LookUp) -> dict[str, int]:
    """Returns its combat styles."""
    styles, spells = {}, []
    for kind, label, words in _parts(text):
        if kind in ("skills", "styles"):
            for item in _items(words):
                if skill := _SKILL.fullmatch(item):
                    creature.skill(skill[1], int(skill[2]))
                    if kind == "styles":
                        styles[skill[1]] = int(skill[2])
                else:
                    creature.by_hand(f"{label}: {item}")
        elif kind == "traits":
            for item in _items(words):
                creature.trait(item)
        elif kind == "spells":
            spells.append((label, words))
        elif kind == "armor":
            _read_armor(creature, words)
        elif kind == "movement":
            creature.notes.append(f"Movement: {words}")
        else:
            creature.by_hand(words)
    if "dodge" not in creature.stats and (evade := look_up(creature.skills, "Evade")) is not None:
        creature.skill("Dodge", evade)
        creature.notices.append("Its Evade is used as Dodge.")
    for label, words in spells:
        _read_spells(creature, label, words, library)
    return styles


def _read_armor(creature: Creature, words: str) -> None:
    creature.notes.append(f"Armour: {words}")
    points = re.findall(r"(?i)\bAP ?([0-9]{1,3})\b|\b([0-9]{1,3}) ?(?:AP|points?)\b|^([0-9]{1,3})$", words)
    if len(points) == 1:
        creature.stats["armor"] = int("".join(points[0]))
    if creature.places and creature.stats.get("armor") and not any(place.armor for place in creature.places):
        creature.notices.append("The table gives no location any AP, so its armour is only in the notes.")
    if re.search(r"(?i)[1-9][0-9]? ?%", words):
        creature.notices.append("Skills are as printed: the armour's penalty was not taken off them.")


def _read_spells(creature: Creature, label: str, words: str, library: LookUp) -> None:
    """A casting skill in the list serves the spells that follow it."""
    casting = {name: score for name, score in creature.skills.items() if _CASTING.match(name)}
    casting = casting if len(casting) == 1 and not re.match("(?i)divine|sorcery", label) else {}
    words = f"{label} {words}" if words[:1].isdecimal() else words  # As in “Common Magic 40%: Heal 1”.
    for item in _items(words.replace("%:", "%,")):
        if (skill := _SKILL.fullmatch(item)) and _CASTING.match(item):
            creature.skill(skill[1], int(skill[2]))
            casting = {skill[1]: int(skill[2])}
        elif (spell := _SPELL.fullmatch(item)) and len(spell[1].split()) <= 4 and item[0].isupper():
            score = int(spell[3]) if spell[3] else next(iter(casting.values()), None)
            if casting and not spell[3]:
                creature.notices.append(f"Spells with no skill of their own use {next(iter(casting))}.")
            creature.spell(spell[1], int(spell[2]) if spell[2] else None, score, library)
        else:
            creature.by_hand(f"{label}: {item}")
