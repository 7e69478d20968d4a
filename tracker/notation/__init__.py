"""Text that people type: the command line and stat blocks."""
