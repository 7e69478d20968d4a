"""Correcting a line of the log. The difference is applied now, and nothing is replayed."""
