"""A whole combatant as text."""
