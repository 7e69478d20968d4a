"""Fifth edition, by its System Reference Document 5.1."""
