"""Synonyms: other ways of saying a value."""

from collections.abc import Callable

Synonyms = dict[str, list[str]]
"""A value to its other sayings."""
Key = Callable[[str], str]


def by_key(synonyms: Synonyms, key: Key) -> dict[str, str]:
    """The key of each saying, and of each value, to the value. A value beats a saying."""
    sayings = {key(saying): value for value, said in synonyms.items() for saying in said}
    return sayings | {key(value): value for value in synonyms}


def sayings_of(synonyms: Synonyms, key: Key) -> set[str]:
    return {key(saying) for said in synonyms.values() for saying in said}


def only_of(synonyms: Synonyms, is_kept: Callable[[str], bool]) -> Synonyms:
    return {value: said for value, said in synonyms.items() if is_kept(value)}
