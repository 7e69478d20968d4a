"""A whole line, as the window's command line and `play` both read it."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from tracker.dice.notation import parse_dice, plain_minus
from tracker.errors import Refusal, quoted
from tracker.model import checks, plans
from tracker.model.encounter import Encounter
from tracker.model.harm import Share
from tracker.notation.abbreviations import Ambiguous, length_in_full, matching, split_subject
from tracker.notation.shorthand import amounts, conditions, uses
from tracker.notation.shorthand.menu_phrases import command_phrased
from tracker.notation.shorthand.parsed import (
    NO_LIBRARY,
    Addition,
    LibraryLookup,
    MenuCommand,
    ParsedCommand,
    ParsedLine,
    Selection,
)
from tracker.rules.combatant import Combatant
from tracker.schema.fields import MAX_NOTES
from tracker.words import as_typed, same_word

MAX_LINE = 2000
"""Characters in any line but a note."""


def roll_command(text: str) -> ParsedCommand:
    dice = parse_dice(text)
    return ParsedCommand("Roll", f"Roll {dice}", partial(checks.roll_dice, dice=dice))


def note_command(text: str) -> ParsedCommand:
    if not text.strip():
        raise Refusal("Notes are for you; the players' log leaves them out.")
    return ParsedCommand("Note", "Write it in the log", partial(checks.write_note, text=text))


def read_line(encounter: Encounter, line: str, library: LibraryLookup, menu: Mapping[str, str]) -> ParsedLine:
    """`menu` has the ids of the commands that may be named by a few letters, by their titles."""
    if not (text := line.strip()):
        raise Refusal("Start with a combatant's name or a command's. Esc cancels.")
    verb, rest = [*text.split(maxsplit=1), ""][:2]
    if len(text) > MAX_LINE:
        if verb.casefold() == "note":
            return note_command(rest)
        raise Refusal(f"A line has at most {MAX_LINE:,} characters, or {MAX_NOTES:,} in a note.")
    if phrased := command_phrased(text):
        return MenuCommand(phrased)
    if text.casefold() in ("let go", "let it go"):
        return uses.letting_go_command(encounter)
    commands = matching(text, menu)
    if exact := [name for name in commands if name.casefold() == text.casefold()]:
        return MenuCommand(menu[exact[0]])
    if rest and not _starts_with_a_name(encounter, text):
        found = _read_verb(encounter, verb.casefold(), rest, library, is_command=bool(commands))
        if found:
            return found
    targets, rest = split_subject(encounter, text)
    if targets and rest and not commands:
        return command_for(encounter, targets, rest, library)
    named = [each.name for each in targets if not rest]
    if named and (not commands or as_typed(named[0]) == as_typed(text)):
        return Selection(targets)
    if len(named + commands) > 1:
        raise Ambiguous(text, named + commands)
    if not commands:
        raise Refusal(f"No combatant or command is called {quoted(verb)}.")
    return MenuCommand(menu[commands[0]])


def _starts_with_a_name(encounter: Encounter, text: str) -> bool:
    """Such as the Note Keeper's, whose first word would otherwise be a verb."""
    words = text.split()
    length = length_in_full(words, (each.name for each in encounter.combatants))
    return length > 1 or (length == 1 and (words[1].casefold() == "uses" or plain_minus(words[1])[0] in "+-"))


def _read_verb(
    encounter: Encounter, verb: str, rest: str, library: LibraryLookup, *, is_command: bool
) -> ParsedLine | None:
    if verb == "roll" and not is_command:
        return roll_command(rest)
    if verb == "note" and not is_command:
        return note_command(rest)
    if verb == "add" and (not is_command or library.creature_names(rest)):
        return Addition(library.recruits(rest))
    if verb in ("use", "uses") and not is_command and (active := encounter.find(encounter.active)):
        return uses.uses_command(encounter, active, rest, library)
    if verb in amounts.VERBS:
        targets, amount = split_subject(encounter, rest)
        if targets:
            return command_for(encounter, targets, f"{verb} {amount}")
    return None


def command_for(
    encounter: Encounter, targets: Sequence[Combatant], text: str, library: LibraryLookup = NO_LIBRARY
) -> ParsedCommand:
    """Whatever follows a name."""
    shares: dict[int, Share] = {each.id: "full" for each in targets}
    sign, (word, _, rest) = plain_minus(text[0]), text.partition(" ")
    if sign == "-":
        if re.match(r"\s*([0-9]|[dD]\s*[0-9%]|$)", text[1:]):
            return amounts.damage_command(encounter, shares, text[1:])
        return conditions.ending_command(encounter, targets, text[1:])
    if sign == "+":
        return amounts.healing_command(encounter, shares, text[1:])
    if amounts.as_dice(word):
        raise Refusal(f"Type -{word} to damage or +{word} to heal.")
    if read := amounts.VERBS.get(word.casefold()):
        return read(encounter, shares, rest)
    if word.casefold() == "init":
        return amounts.initiative_command(encounter, targets, rest)
    if word.casefold() == "uses":
        if len(targets) > 1:
            raise Refusal("One combatant at a time uses an ability.")
        return uses.uses_command(encounter, targets[0], rest, library)
    if spending := amounts.spending_command(encounter, targets, text):
        return spending
    giving = conditions.effect_command(encounter, targets, text, library)
    is_a_state = any(same_word(text, each) for each in encounter.game.states)
    if not is_a_state and (ability := plans.ability_named(encounter.game, targets[0], text)):
        hint = f"This only gives an effect. To use the ability, type “{targets[0]} uses {ability}”."
        return giving._replace(warnings=(hint,))
    return giving
