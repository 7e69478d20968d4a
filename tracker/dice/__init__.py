"""Dice: notation, rolling and distributions."""
