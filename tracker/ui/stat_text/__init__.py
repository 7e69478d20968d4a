"""Writing combatants as text."""
