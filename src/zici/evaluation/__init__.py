"""Scores, data checks and reports."""
