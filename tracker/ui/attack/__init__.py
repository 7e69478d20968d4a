"""The attack dialog, and asking for real dice."""
