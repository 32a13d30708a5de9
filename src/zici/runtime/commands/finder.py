"""Several commands in one text: the boundary model proposes cuts, and the parser judges them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from operator import mul
from typing import NamedTuple

import numpy as np
from msgspec.structs import astuple, replace

from zici.data.prediction import Prediction
from zici.data.request import Request
from zici.runtime.commands.gaps import boundary_log_odds, find_gaps
from zici.runtime.file.command_weights import CommandWeights
from zici.text.windows import runs
from zici.values.lexicon import Lexicon
from zici.values.lookup import is_known

_LOWEST_LOG_ODDS = -4.5
_MAX_GAPS_SPANNED = 4  # By one part. This keeps the work linear in the length of the text.
_USUAL_UNITS = 8
_REMIND = "提醒", "提醒我", "提醒我一下"  # What follows at once is for later, and no command.

Parse = Callable[[Sequence[Request]], list[Prediction]]
Part = tuple[int, int]
"""The indices of the two cuts that it lies between."""


class Cut(NamedTuple):
    """`text[start:end]` belongs to neither side. Each end of the text counts as a cut."""

    start: int
    end: int
    units_before: int
    log_odds: float = 0.0
    joined: bool = False
    is_marked: bool = True
    """Whether the text shows it, by a pause or a joining word or by ending."""


class Lattice(NamedTuple):
    """The ways of cutting one text: each is a path of parts, from its first cut to its last."""

    cuts: list[Cut]
    parses: dict[Part, Prediction]

    @property
    def whole(self) -> Prediction:
        return self.parses[0, len(self.cuts) - 1]


class CommandFinder(NamedTuple):
    boundaries: bytes
    weights: CommandWeights
    lexicon: Lexicon
    parse: Parse
    was_trained_on: Callable[[str], bool]

    def find(self, requests: Sequence[Request]) -> list[Prediction]:
        """Each whole text's prediction, with its `commands`."""
        predictions = []
        for lattice in self.lattices(requests):
            cuts, whole = lattice.cuts, lattice.whole
            chosen = self._best_path(lattice) if self.lexicon.splitter.key(whole.text) else []
            whole.commands = [placed(lattice.parses[part], cuts[part[0]].end) for part in chosen]
            predictions.append(whole)
        return predictions

    def reparsed(self, found: Prediction, request: Request) -> Prediction:
        """The same commands, as parts of this request."""
        spans = [(command.start or 0, command.end) for command in found.commands or ()]
        whole, *parts = self.parse([request, *(request.cut_out(*span) for span in spans)])
        whole.commands = [placed(p, start) for p, (start, _) in zip(parts, spans, strict=True)]
        return whole

    def lattices(self, requests: Sequence[Request]) -> Iterator[Lattice]:
        wholes = self.parse(requests)
        for run in runs(len(request.text) for request in requests):
            plans = []
            for request in requests[run]:
                cuts = self._cuts(request.text)
                parts = _parts(cuts)
                pieces = {(a, b): request.cut_out(cuts[a].end, cuts[b].start) for a, b in parts}
                plans.append((cuts, pieces))
            distinct = list(dict.fromkeys(p for _, pieces in plans for p in pieces.values()))
            parsed = dict(zip(distinct, self.parse(distinct), strict=True))
            for whole, (cuts, pieces) in zip(wholes[run], plans, strict=True):
                parses = {part: parsed[piece] for part, piece in pieces.items()}
                yield Lattice(cuts, parses | {(0, len(cuts) - 1): whole})

    def features(self, lattice: Lattice) -> Iterator[tuple[Part, tuple[float, ...]]]:
        """Of each part and the cut that ends it, in the order of `CommandWeights`."""
        in_slot = {
            offset: slot.confidence
            for slot in lattice.whole.slots
            for offset in range(slot.start + 1, slot.end)
        }
        framed = self._framed_parts(lattice)
        frame_starts = {first for first, _ in framed}
        for (first, last), part in sorted(lattice.parses.items()):
            before, after = lattice.cuts[first], lattice.cuts[last]
            names = [(slot.name, slot.role, slot.group) for slot in part.slots]
            missing = max(_USUAL_UNITS - (after.units_before - before.units_before), 0)
            # Most fragments are short. A training sentence, as 开灯, is none if it stands apart.
            stands_apart = part.slots or (before.is_marked and after.is_marked)
            if missing and stands_apart and self.was_trained_on(part.text):
                missing = 0
            in_frame = (first, last) in framed
            features = (
                1,
                after.joined,
                after.log_odds,
                in_slot.get(after.start, 0),
                part.confidence**4 if part.ranking else 1,
                sum(slot.confidence for slot in part.slots),
                len(names) - len(set(names)),
                missing * (not in_frame),
                missing * in_frame,
                in_frame and last in frame_starts,
            )
            yield (first, last), features

    def _framed_parts(self, lattice: Lattice) -> set[Part]:
        """Those in a known frame that border on a pause or on one another.

        The 开空调 of 到家就开空调 does not: it belongs to what comes before.
        """
        framed = {part for part, parse in lattice.parses.items() if self._has_known_frame(parse)}
        marked = {index for index, cut in enumerate(lattice.cuts) if cut.is_marked}
        starts, ends = marked | {a for a, _ in framed}, marked | {b for _, b in framed}
        return {(first, last) for first, last in framed if first in ends and last in starts}

    def _has_known_frame(self, part: Prediction) -> bool:
        """Whether it is a training sentence with another value: 关空调, where that had 关灯."""
        if len(part.slots) != 1 or len(part.text) > 2 * _USUAL_UNITS:
            return False
        [slot] = part.slots
        before, after = part.text[: slot.start], part.text[slot.end :]
        values = self.lexicon.commonest_marked.get(slot.name, ())
        if not (before or after) or not is_known(self.lexicon, slot.name, slot.text):
            return False
        return any(self.was_trained_on(before + value + after) for value in (slot.text, *values))

    def _cuts(self, text: str) -> list[Cut]:
        """Every likely boundary, and a few of the unlikely. A training sentence has none."""
        gaps = find_gaps(self.lexicon.splitter, text)
        inner = []
        if self.boundaries and not self.was_trained_on(text):
            log_odds = boundary_log_odds(self.boundaries, gaps)
            count = int((log_odds > 0).sum()) + 3 + len(log_odds) // 16
            for i in sorted(np.argsort(-log_odds, kind="stable")[:count].tolist()):
                its, (start, end) = log_odds.item(i), gaps.spans[i]
                if its > _LOWEST_LOG_ODDS and not (start == end and text.endswith(_REMIND, 0, end)):
                    inner.append(Cut(start, end, i + 1, its, gaps.joined[i], start < end))
        return [Cut(0, 0, 0), *inner, Cut(len(text), len(text), len(gaps.spans) + 1)]

    def _best_path(self, lattice: Lattice) -> list[Part]:
        end, weights = len(lattice.cuts) - 1, astuple(self.weights)
        if end == 1:
            return [(0, 1)]
        best = [(0.0, 0)] + [(-np.inf, 0)] * end  # Up to each cut: a score, and the cut before.
        for (first, last), features in self.features(lattice):
            score = best[first][0] + sum(map(mul, weights, features))
            best[last] = max(best[last], (score, first))
        path = [end]
        while path[-1]:
            path.append(best[path[-1]][1])
        return list(pairwise(reversed(path)))


def _parts(cuts: list[Cut]) -> list[Part]:
    """What is worth parsing, less the whole: between nearby cuts, and between likely ones."""
    end = len(cuts) - 1
    likely = [index for index, cut in enumerate(cuts) if cut.log_odds >= 0]
    nearby = (
        (first, last)
        for last in range(end + 1)
        for first in range(max(last - _MAX_GAPS_SPANNED, 0), last)
    )
    return sorted({*nearby, *pairwise(likely)} - {(0, end)})


def placed(part: Prediction, start: int) -> Prediction:
    """A copy, with offsets into the whole text."""
    slots = [replace(slot, start=start + slot.start, end=start + slot.end) for slot in part.slots]
    end = start + len(part.text)
    return replace(part, slots=slots, ranking=part.ranking[:], start=start, end=end)
