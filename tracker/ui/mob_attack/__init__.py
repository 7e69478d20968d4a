"""A mob's attack."""
