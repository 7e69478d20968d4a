"""Getting each key to the widget that it was meant for, once and in order."""
