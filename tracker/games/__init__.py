"""A folder for each game, and the catalogue of them."""
