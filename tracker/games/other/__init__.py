"""Any other game: whatever the GM sets up."""
