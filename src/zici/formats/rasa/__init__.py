"""Rasa's projects, files, markup and replies."""
