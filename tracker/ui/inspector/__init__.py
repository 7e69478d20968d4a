"""The panel in which the selected combatant is read and edited."""
