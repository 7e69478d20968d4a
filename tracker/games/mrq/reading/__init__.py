"""Other people's RuneQuest creatures: pasted stat blocks, and Mythras Enemy Generator's files."""
