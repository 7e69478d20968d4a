"""Mongoose RuneQuest, with the MRQWiki one-roll tables."""
