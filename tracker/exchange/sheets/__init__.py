"""Spreadsheets of combatants: from a file to cells, from headers to fields, from rows to a roster."""
