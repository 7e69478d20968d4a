"""What one migration is."""

from typing import Any

Plain = dict[str, Any]
"""A JSON object as it was stored. It may lack any field that had a default."""


class Migration:
    """One change to what is stored, with a method for each kind of thing that it may touch.

    A method returns the new form and leaves the old one as it is. It uses none of the program's types,
    which will go on changing after it is written. `system` may be a game that it has never heard of.
    """

    version: int
    """The version of the stores that this leads to."""

    def attack(self, attack: Plain, system: str) -> Plain:
        """Any ability. A `resolve` request has no version, so this must leave the new form as it is."""
        return attack

    def combatant(self, combatant: Plain, system: str) -> Plain:
        """Its attacks have been through this migration already."""
        return combatant

    def encounter(self, encounter: Plain, system: str) -> Plain:
        """Without its log. Its combatants have been through this migration already."""
        return encounter

    def log_entry(self, entry: Plain) -> Plain:
        return entry

    def library_entry(self, entry: Plain) -> Plain:
        """Its combatant or attack has been through this migration already."""
        return entry

    def journal_header(self, header: Plain) -> Plain:
        return header

    def settings(self, settings: Plain) -> Plain:
        return settings
