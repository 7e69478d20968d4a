"""The nouns that all games share, what a game must provide, and a folder for each game."""
