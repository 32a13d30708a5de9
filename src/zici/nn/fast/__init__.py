"""The default architecture."""
