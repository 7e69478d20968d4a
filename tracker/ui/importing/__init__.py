"""The preview of creatures and spells that were read from other people's text and files."""
