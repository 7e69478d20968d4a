"""The commands: the window's engine, for scripts and chat bots."""
