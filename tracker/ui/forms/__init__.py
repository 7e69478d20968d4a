"""Editors built from the labels, groups and ranges of stat blocks."""
