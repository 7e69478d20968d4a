"""Ettes Eternal."""
