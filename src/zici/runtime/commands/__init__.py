"""Several commands in one text."""
