"""Sentences as tokens, each with a BIO or BIOES tag."""
