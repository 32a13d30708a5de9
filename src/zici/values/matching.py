"""Where values and patterns match in a text, never inside a run of letters or of digits."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any, TypeVar

from ahocorasick_rs import AhoCorasick

from zici.text.units import Splitter, is_run

NUMERALS = frozenset(
    "0123456789零〇一幺二两俩三仨四五六七八九十廿卅百千万亿半壹贰叁肆伍陆柒捌玖拾佰仟"
)

T = TypeVar("T")
Patterns = list[tuple[str, Any]]
"""Compiled patterns, each after its slot's name."""
Match = tuple[str, int, int]
"""A slot's name, a start and an end."""


def find_on_units(automaton: AhoCorasick, units: Sequence[str]) -> list[tuple[int, int, int]]:
    """Every match that starts and ends between units: its pattern, first unit and end unit."""
    if isinstance(units, str):
        return automaton.find_matches_as_indexes(units, True)
    found = automaton.find_matches_as_indexes("".join(units), True)
    if not found:
        return found
    edges = {offset: index for index, offset in enumerate(accumulate(map(len, units), initial=0))}
    return [
        (p, edges[start], edges[end]) for p, start, end in found if start in edges and end in edges
    ]


def find_patterns(patterns: Patterns, splitter: Splitter, text: str) -> list[Match]:
    """In units."""
    plain = text.translate(splitter.script.folding)
    found = [(name, m.start(), m.end()) for name, regex in patterns for m in regex.finditer(plain)]
    return in_units(found, splitter, text)


def in_units(
    found: list[tuple[T, int, int]], splitter: Splitter, text: str
) -> list[tuple[T, int, int]]:
    """From characters, less the matches that start or end inside a unit."""
    spans, matches = splitter.spans(text) if found else [], []
    for name, start, end in found:
        first, after = bisect_left(spans, (start,)), bisect_left(spans, (end,))
        inside_a_unit = first and spans[first - 1][1] > start
        if first < after and spans[after - 1][1] <= end and not inside_a_unit:
            matches.append((name, first, after))
    return matches


class Matcher:
    """Tags slots by their lists and patterns alone."""

    def __init__(
        self, splitter: Splitter, keys: Mapping[str, Iterable[str]], patterns: Patterns
    ) -> None:
        self._splitter, self._patterns = splitter, patterns
        names = {key: name for name in sorted(keys, reverse=True) for key in keys[name]}
        self._names, self._automaton = list(names.values()), AhoCorasick(list(names))

    def find(self, text: str) -> list[Match]:
        """In characters. Of matches that overlap, the longest wins, and then the first."""
        listed = find_on_units(self._automaton, self._splitter.units(text))
        matches = find_patterns(self._patterns, self._splitter, text) if self._patterns else []
        if not listed and not matches:
            return []
        spans, plain = self._splitter.spans(text), text.translate(self._splitter.script.folding)
        matches[:0] = [
            (self._names[index], first, after)
            for index, first, after in listed
            if _is_edge(plain, spans[first][0]) and _is_edge(plain, spans[after - 1][1])
        ]
        taken, kept = bytearray(len(spans)), []
        for name, first, after in sorted(matches, key=lambda m: (m[1] - m[2], m[1])):
            if taken.find(1, first, after) < 0:
                taken[first:after] = b"\1" * (after - first)
                kept.append((name, spans[first][0], spans[after - 1][1]))
        return sorted(kept, key=lambda match: match[1])


def _is_edge(plain: str, offset: int) -> bool:
    r"""Our `\b`: anywhere but inside a code such as A12B, or a number such as 十一."""
    if not 0 < offset < len(plain):
        return True
    before, after = plain[offset - 1], plain[offset]
    if is_run(before) or is_run(after):
        return not (is_run(before) and is_run(after))
    return not (before in NUMERALS and after in NUMERALS)
