"""Everything that is kept on disk: encounters, the journal, the library and settings."""
