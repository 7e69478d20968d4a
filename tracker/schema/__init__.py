"""Labelled fields, and checking values against them."""
