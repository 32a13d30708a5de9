"""Templates, rules and lists as their files give them, each with its place."""

from dataclasses import dataclass, field
from typing import Any

Context = dict[str, Any]


@dataclass(frozen=True)
class Written:
    """Text in the template language."""

    text: str
    place: str


@dataclass(frozen=True)
class Entry:
    """One value of a list."""

    said: Written
    value: str | None = None
    """What it stands for, if not for itself."""
    context: Context = field(default_factory=dict)
    is_template: bool = True


@dataclass(frozen=True)
class Range:
    numbers: range
    fractions: tuple[float, ...] = ()
    digits: bool = True
    words: bool = True
    is_percentage: bool = False
    is_multiplied: bool = False


@dataclass(frozen=True)
class Wildcard:
    pass


SlotList = list[Entry] | Range | Wildcard


@dataclass
class Scope:
    rules: dict[str, Written] = field(default_factory=dict)
    lists: dict[str, SlotList] = field(default_factory=dict)


@dataclass
class Block:
    """Templates of one intent that share their conditions."""

    intent: str
    sentences: list[Written]
    scope: Scope = field(default_factory=Scope)
    requires: Context = field(default_factory=dict)
    excludes: Context = field(default_factory=dict)
    language: str | None = None


@dataclass
class Library:
    """All the files of one reading, as one file may use another's rules and lists."""

    blocks: list[Block] = field(default_factory=list)
    scope: Scope = field(default_factory=Scope)
    skip_words: list[str] = field(default_factory=list)
