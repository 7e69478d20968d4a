"""The stat card: all that a combatant is and can do, to be read at a glance and clicked."""
