"""Several commands in one text: the boundary model proposes cuts, and the parser judges them."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from zici.data.prediction import Prediction
from zici.data.request import Words
from zici.runtime.commands.gaps import boundary_odds, find_gaps
from zici.text.segmenter import Segmenter
from zici.text.units import Splitter
from zici.text.windows import runs

_LOWEST_ODDS = -4.5
_MAX_GAPS_SPANNED = 4  # By one part. This keeps the work linear in the length of the text.

# What a way of cutting scores, fitted on joined dev sentences. First for each cut:
_CUT = -1.65
_JOINING_WORD = 1.7
_BOUNDARY_ODDS = 0.65
_SLOT_CUT_IN_TWO = -2.0
# Then for each part:
_INTENT_CERTAINTY = 2.5
_SLOT_CONFIDENCE = 2.3
_SLOT_REPEATED = -1.4
_UNIT_MISSING, _USUAL_UNITS = -0.43, 8

Parse = Callable[[Sequence[str], Sequence[Words]], list[Prediction]]
Part = tuple[int, int]
"""The indices of the two cuts that it lies between."""


class Cut(NamedTuple):
    """`text[start:end]` belongs to neither side. Each end of the text counts as a cut."""

    start: int
    end: int
    units_before: int
    odds: float = 0.0
    joined: bool = False
    is_marked: bool = True
    """Whether the text shows it, by a pause or a joining word or by ending."""


class CommandFinder(NamedTuple):
    weights: bytes
    splitter: Splitter
    parse: Parse
    was_trained_on: Callable[[str], bool]

    def find(self, texts: Sequence[str], words: Sequence[Words]) -> list[Prediction]:
        """Each whole text's prediction, with its `commands`."""
        predictions = self.parse(texts, words)
        for run in runs(map(len, texts)):
            self._add_commands(predictions[run], words[run])
        return predictions

    def _add_commands(self, predictions: list[Prediction], words: Sequence[Words]) -> None:
        plans, waiting = [], []
        for whole, its_words in zip(predictions, words, strict=True):
            cuts = self._cuts(whole.text)
            parts = _parts(cuts)
            spans = [(cuts[first].end, cuts[last].start) for first, last in parts]
            pieces = _pieces(whole.text, its_words, spans)
            plans.append((whole, cuts, dict(zip(parts, pieces, strict=True))))
            waiting += pieces
        distinct = list(dict.fromkeys(waiting))
        answers = self.parse([text for text, _ in distinct], [words for _, words in distinct])
        parsed = dict(zip(distinct, answers, strict=True))
        for whole, cuts, pieces_by_part in plans:
            readings = {part: parsed[piece] for part, piece in pieces_by_part.items()}
            readings[0, len(cuts) - 1] = whole
            chosen = self._best_parts(cuts, readings) if self.splitter.key(whole.text) else []
            whole.commands = [_placed(readings[part], cuts[part[0]].end) for part in chosen]

    def _cuts(self, text: str) -> list[Cut]:
        """Every likely boundary, and a few of the unlikely. A training sentence has none."""
        gaps = find_gaps(self.splitter, text)
        inner = []
        if self.weights and not self.was_trained_on(text):
            odds = boundary_odds(self.weights, gaps)
            count = int((odds > 0).sum()) + 3 + len(odds) // 16
            best = sorted(np.argsort(-odds, kind="stable")[:count].tolist())
            for i in best:
                if odds[i] > _LOWEST_ODDS:
                    start, end = gaps.spans[i]
                    inner.append(Cut(start, end, i + 1, odds.item(i), gaps.joined[i], start < end))
        return [Cut(0, 0, 0), *inner, Cut(len(text), len(text), len(gaps.spans) + 1)]

    def _best_parts(self, cuts: list[Cut], readings: dict[Part, Prediction]) -> list[Part]:
        end = len(cuts) - 1
        if end == 1:
            return [(0, 1)]
        in_slot = {
            offset: slot.confidence
            for slot in readings[0, end].slots
            for offset in range(slot.start + 1, slot.end)
        }
        cut_scores = [
            _CUT
            + _JOINING_WORD * cut.joined
            + _BOUNDARY_ODDS * cut.odds
            + _SLOT_CUT_IN_TWO * in_slot.get(cut.start, 0)
            for cut in cuts
        ]
        best = [(0.0, 0)] + [(-np.inf, 0)] * end  # Up to each cut: a score, and the cut before.
        for (first, last), reading in sorted(readings.items()):
            score = (
                best[first][0]
                + self._part_score(reading, cuts[first], cuts[last])
                + cut_scores[last]
            )
            best[last] = max(best[last], (score, first))
        path = [end]
        while path[-1]:
            path.append(best[path[-1]][1])
        return list(pairwise(reversed(path)))

    def _part_score(self, part: Prediction, before: Cut, after: Cut) -> float:
        names = [(slot.name, slot.role, slot.group) for slot in part.slots]
        missing = max(_USUAL_UNITS - (after.units_before - before.units_before), 0)
        # Most fragments are short. A training sentence such as 开灯 is none, if it stands apart.
        stands_apart = part.slots or (before.is_marked and after.is_marked)
        if missing and stands_apart and self.was_trained_on(part.text):
            missing = 0
        return (
            _INTENT_CERTAINTY * (part.confidence**4 if part.ranking else 1)
            + _SLOT_CONFIDENCE * sum(slot.confidence for slot in part.slots)
            + _SLOT_REPEATED * (len(names) - len(set(names)))
            + _UNIT_MISSING * missing
        )


def _parts(cuts: list[Cut]) -> list[Part]:
    """What is worth parsing, less the whole: between nearby cuts, and between likely ones."""
    end = len(cuts) - 1
    likely = [index for index, cut in enumerate(cuts) if cut.odds >= 0]
    nearby = (
        (first, last)
        for last in range(end + 1)
        for first in range(max(last - _MAX_GAPS_SPANNED, 0), last)
    )
    return sorted({*nearby, *pairwise(likely)} - {(0, end)})


def _pieces(
    text: str, words: Words, spans: list[tuple[int, int]]
) -> list[tuple[str, tuple[str, ...] | None]]:
    """Each span's text, with the caller's words and parts of words that spell it."""
    if words is None:
        return [(text[start:end], None) for start, end in spans]
    edges = list(accumulate(map(len, Segmenter().cut(text, words))))

    def spelling(start: int, end: int) -> tuple[str, ...]:
        inner = edges[bisect_right(edges, start) : bisect_left(edges, end)]
        return tuple(text[a:b] for a, b in pairwise([start, *inner, end]) if text[a:b].strip())

    return [(text[start:end], spelling(start, end)) for start, end in spans]


def _placed(part: Prediction, start: int) -> Prediction:
    """A copy, with offsets into the whole text."""
    slots = [replace(slot, start=start + slot.start, end=start + slot.end) for slot in part.slots]
    end = start + len(part.text)
    return replace(part, slots=slots, ranking=part.ranking[:], start=start, end=end)
