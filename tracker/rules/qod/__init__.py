"""Quest of Destiny."""
