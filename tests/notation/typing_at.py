"""Typing whole lines at a table, with nothing scripted but what the line says."""

from tracker.model.actions import perform
from tracker.model.logging_referee import LoggingReferee
from tracker.notation.shorthand.lines import read_line
from tracker.notation.shorthand.parsed import LibraryLookup
from tracker.rules.reading import ability_type
from tracker.rules.vocabulary import Effect
from tracker.schema.plain import from_plain


class Holding(LibraryLookup):
    def __init__(self, table, effects=(), abilities=()):
        self._effects = [from_plain(each, Effect) for each in effects]
        self._abilities = [from_plain(each, ability_type(table.game)) for each in abilities]

    def effects(self):
        return self._effects

    def abilities(self):
        return self._abilities


def read(table, line, library=None):
    return read_line(table.encounter, line, library or LibraryLookup(), {})


def enter(table, line, library=None):
    """Returns what it logged."""
    referee = LoggingReferee(table.random)
    table.encounter = perform(table.encounter, read(table, line, library).action, referee)
    return "\n".join(entry.in_full() for entry in referee.entries)


def lost(table, line, library=None):
    """The hitpoints that each loses, leaving out those who lose none."""
    before = {each.name: each.hp for each in table.encounter.combatants}
    enter(table, line, library)
    return {name: hp - table[name].hp for name, hp in before.items() if hp != table[name].hp}
