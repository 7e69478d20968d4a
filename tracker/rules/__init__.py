"""The nouns that all games share, and what a game must provide."""
