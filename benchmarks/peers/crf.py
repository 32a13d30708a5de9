"""CRFsuite: BIO tags on characters for Chinese and on words for English."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any
from unicodedata import category

import pycrfsuite
import rjieba

Span = tuple[str, int, int]
"""A slot's name, start and end."""

GRID = {"c1": (0.05, 0.01, 0.25), "c2": (0.01, 0.001, 0.1), "max_iterations": (60, 120)}
"""Searched a setting at a time, from the first value of each."""

_WORD = re.compile(r"\S+")


def train(
    examples: Iterable[tuple[str, Sequence[Span]]], chinese: bool, path: Path, **settings: float
) -> None:
    trainer = pycrfsuite.Trainer(params=settings, verbose=False)
    for text, spans in examples:
        features, starts, _ = _characters(text) if chinese else _words(text)
        tags = ["O"] * len(starts)
        for name, start, end in spans:
            inside = [i for i, offset in enumerate(starts) if start <= offset < end]
            for i in inside:
                tags[i] = f"B-{name}" if i == inside[0] else f"I-{name}"
        trainer.append(features, tags)
    trainer.train(str(path))


class Crf:
    def __init__(self, path: Path, chinese: bool) -> None:
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open(str(path))
        self._features = _characters if chinese else _words

    def slots(self, text: str) -> list[dict[str, Any]]:
        features, starts, ends = self._features(text)
        slots: list[dict[str, Any]] = []
        current = None
        for i, tag in enumerate(self._tagger.tag(features)):
            if tag == "O":
                current = None
            elif tag[0] == "I" and tag[2:] == current:
                slots[-1]["end"] = ends[i]
            else:
                current = tag[2:]
                slots.append({"name": current, "start": starts[i], "end": ends[i]})
        for slot in slots:
            slot["text"] = text[slot["start"] : slot["end"]]
        return slots


_Tokens = tuple[list[list[str]], Sequence[int], Sequence[int]]
"""Each token's features, start and end."""


def _characters(text: str) -> _Tokens:
    padded = f"^^{text}$$"
    features: list[list[str]] = []
    for word in rjieba.cut(text):
        for boundary in _boundaries(len(word)):
            a, b, c, d, e = padded[len(features) : len(features) + 5]
            features.append([*_window(a, b, c, d, e), category(c), "w=" + word, boundary])
    return features, range(len(text)), range(1, len(text) + 1)


def _words(text: str) -> _Tokens:
    matches = list(_WORD.finditer(text))
    padded = ["^", "^", *(match[0].lower() for match in matches), "$", "$"]
    features = []
    for i, match in enumerate(matches):
        a, b, c, d, e = padded[i : i + 5]
        features.append(
            [*_window(a, b, c, d, e), category(match[0][0]), "p=" + c[:3], "s=" + c[-3:]]
        )
    return features, [match.start() for match in matches], [match.end() for match in matches]


def _window(a: str, b: str, c: str, d: str, e: str) -> tuple[str, ...]:
    """The token `c`, two each way, and their bigrams."""
    return (
        "a=" + a, "b=" + b, "c=" + c, "d=" + d, "e=" + e,
        f"ab={a} {b}", f"bc={b} {c}", f"cd={c} {d}", f"de={d} {e}",
    )  # fmt: skip


@cache
def _boundaries(length: int) -> str:
    return "S" if length == 1 else "B" + "M" * (length - 2) + "E"
