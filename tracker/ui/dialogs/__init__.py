"""Dialogs, other than the attack's."""
