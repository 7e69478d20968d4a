"""The encounter, the actions that change it, its log and its history."""
