"""Sentence templates in Home Assistant's language, and the examples drawn from them."""
