"""What follows an effect's name: its value, how it ends, and what it changes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from tracker.dice.notation import plain_minus
from tracker.errors import Refusal, quoted
from tracker.model.encounter import Encounter
from tracker.notation.abbreviations import in_full, one_of, split_subject
from tracker.notation.shorthand.modifiers import LONGEST_SUBJECT, read_modifier, split_change, subject_named
from tracker.rules.combatant import Combatant
from tracker.rules.effective import effective
from tracker.schema.fields import labelled_fields
from tracker.words import listed

_EDGES = {"adv": "advantage", "advantage": "advantage", "dis": "disadvantage", "disadvantage": "disadvantage"}
_NUMBER = "[0-9]{1,9}"
_UNTIL = r"(?:until )?(?:the |an? |any )?"
_FIGHT = re.compile(rf"(?i){_UNTIL}(?:end of (?:the )?)?fight(?: ends)?(?: |$)")
_REST = re.compile(rf"(?i){_UNTIL}(?:(long|short) )?rest(?! uses[+-])(?: |$)")
"""Not in `short rest uses+1`, which changes a stat."""
_SAVE = re.compile(rf"(?i){_UNTIL}save(?: ends)?(?: |$)")
_ROUNDS = re.compile(rf"(?i)(?:for )?({_NUMBER}) ?(?:r|rounds?)(?: |$)")
_USES = re.compile(rf"(?i)(?:for )?({_NUMBER}) ?(?:u|uses?)(?: |$)")


class Details(NamedTuple):
    fields: dict[str, Any]
    """Of an effect, as plain data."""
    timed_by: Combatant | None
    title: str
    """Such as “Armour +3”, for an effect that was given no name."""


def _is_detail(word: str) -> bool:
    word = plain_minus(word).casefold()
    keywords = (*_EDGES, "start", "end", "until")
    return bool(re.match(r"(vs)?[+-]?d?[0-9%]", word) or split_change(word)) or (
        word.removeprefix("vs") in keywords
    )


def is_change(word: str) -> bool:
    word = plain_minus(word).casefold().removeprefix("vs")
    return bool(word in _EDGES or re.match("[+-]d?[0-9%]", word) or split_change(word))


def length_of_name(
    encounter: Encounter, targets: Sequence[Combatant], words: Sequence[str], known: Sequence[str]
) -> int:
    """In words. A known name may hold what looks like a detail, and a line of changes may have no name."""
    length = next((at for at, word in enumerate(words) if at and _is_detail(word)), len(words))
    if words and (change := split_change(words[0])) and subject_named(encounter, targets, change[0]):
        return 0
    if length < len(words) and (change := split_change(words[length])):
        starts = [
            start
            for start in range(max(0, length - LONGEST_SUBJECT), length + 1)
            if subject_named(encounter, targets, " ".join((*words[start:length], change[0])))
        ]
        # `fire damage+4` is an effect called Fire, but `max hp-10` has no name.
        unnamed = starts[:1] == [0] and words[0].casefold() in ("max", "maximum")
        length = 0 if unnamed else next(filter(None, starts), starts[0] if starts else length)
    elif length > 1 and words[length - 1].casefold() == "for" and length < len(words):
        length -= _is_count(" ".join(words[length - 1 :]))
    longest = min(len(words), max((len(name.split()) for name in known), default=0))
    return next((end for end in range(longest, length, -1) if in_full(" ".join(words[:end]), known)), length)


def read_details(encounter: Encounter, targets: Sequence[Combatant], words: Sequence[str]) -> Details:
    fields: dict[str, Any] = {}
    on_rolls: dict[str, dict[str, Any]] = defaultdict(dict)
    changes, titles, rest, timed_by = [], [], " ".join(words), None
    while rest:
        if ending := _read_ending(encounter, targets, rest):
            fields |= ending[0]
            rest = ending[1]
            continue
        typed, _, after = rest.partition(" ")
        word = plain_minus(typed).casefold()
        on = "attacks_against" if word.startswith("vs") else "rolls"
        if subject := _subject_after(encounter, targets, word, after):
            changes.append(read_modifier(encounter, targets, subject, word))
            after = after.removeprefix(subject).lstrip()
        elif re.fullmatch(_NUMBER, word):
            fields["value"] = int(word)
        elif re.fullmatch(rf"(vs)?[+-]{_NUMBER}", word):
            on_rolls[on]["amount"] = int(word.removeprefix("vs"))
        elif word.removeprefix("vs") in _EDGES:
            on_rolls[on]["edge"] = _EDGES[word.removeprefix("vs")]
        elif word in ("start", "end", "until"):
            fields |= {"lasts": "end" if word == "end" else "start", "timed_by": "bearer"}
            if after and not _is_detail(after.split()[0]):
                named, others = split_subject(encounter, after.removeprefix("of "))
                timed_by, after = (named[0], others) if named else (None, after)
        else:
            subject, amount, after = _split_modifier(rest)
            changes.append(read_modifier(encounter, targets, subject, amount))
            titles.append(f"{subject} {amount}")
        rest = after
    if modifiers := [*({"on": on, **each} for on, each in on_rolls.items()), *changes]:
        fields["modifiers"] = modifiers
    return Details(fields, timed_by, ", ".join(titles))


def _subject_after(encounter: Encounter, targets: Sequence[Combatant], amount: str, text: str) -> str:
    """The first words of `text`, if they say what the amount before them changes: `+4 melee damage`."""
    words = text.split()[:LONGEST_SUBJECT] if re.match("[+-]d?[0-9%]", amount) else []
    words = list(takewhile(lambda word: not _is_detail(word), words))
    subjects = (" ".join(words[:end]) for end in range(len(words), 0, -1))
    return next((each for each in subjects if subject_named(encounter, targets, each)), "")


def _split_modifier(text: str) -> tuple[str, str, str]:
    """What is changed, by how much, and the rest of the text."""
    words = text.split()
    for at, word in enumerate(words[: LONGEST_SUBJECT + 1]):
        if change := split_change(word):
            return " ".join((*words[:at], change[0])), change[1], " ".join(words[at + 1 :])
        if _is_detail(word):
            break
    raise Refusal(
        f"{quoted(words[0])} is not a value, an end (3r, start, end, until fight), "
        "a bonus (+2, armour+3) or adv or dis."
    )


def _read_ending(
    encounter: Encounter, targets: Sequence[Combatant], text: str
) -> tuple[dict[str, Any], str] | None:
    """Any but those at a turn's start or end, and the rest of the text."""
    fields: dict[str, Any]
    if found := _ROUNDS.match(text):
        fields = {"lasts": "rounds", "rounds": int(found[1])}
    elif found := _USES.match(text):
        fields = {"uses": int(found[1])}
    elif found := _FIGHT.match(text):
        fields = {"lasts": "fight"}
    elif found := _REST.match(text):
        fields = {"lasts": f"{(found[1] or 'short').lower()}_rest"}
    elif found := _SAVE.match(text):
        return _read_save(encounter, targets, text[found.end() :].split())
    else:
        return None
    return fields, text[found.end() :]


def _read_save(
    encounter: Encounter, targets: Sequence[Combatant], words: list[str]
) -> tuple[dict[str, Any], str]:
    """A skill, and in a game of target numbers the number. Such a game needs neither."""
    game = encounter.game
    has_targets = any(field.name == "target" for field in labelled_fields(game.check_type))
    length = next((at for at, word in enumerate(words) if _is_detail(word)), len(words))
    typed, rest = " ".join(words[:length]), words[length:]
    skills = list(dict.fromkeys(name for each in targets for name in game.skills(effective(game, each))))
    skill = one_of(typed, skills) if typed else None
    if not (skill or has_targets):
        raise Refusal(f"Name the save's skill: {listed(skills[:12], 'or')}.")
    fields: dict[str, Any] = {"save": skill or typed.capitalize() or "Save", "no_save": False}
    if has_targets and rest and re.fullmatch(_NUMBER, rest[0]) and not _is_count(" ".join(rest)):
        fields["save_target"] = int(rest.pop(0))
    return fields, " ".join(rest)


def _is_count(text: str) -> bool:
    return bool(_ROUNDS.match(text) or _USES.match(text))
