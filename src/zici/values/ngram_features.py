"""The inputs of `fast`: a row of codes for each unit, which its graph makes n-grams of."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from zici.data.request import Request
from zici.data.utterance import Dataset, SlotType
from zici.text import ngrams
from zici.text.featurizer import ID_BYTES, Encoded, Featurizer, Fill, Inputs, Spans, packed, padded
from zici.text.ngrams import Feature, code, windows_of
from zici.text.segmenter import Segmenter, word_spans
from zici.text.tags import places
from zici.text.units import Splitter, is_run
from zici.values import evidence
from zici.values.evidence import Evidence, Own
from zici.values.lexicon import Lexicon

_SPELLED_SHARE = 0.05  # With fewer Latin words than this, spelling them costs more than it gives.
_MAX_CACHED_UNITS = 1 << 16
_BASIC_PLANE = 1 << 16  # The characters that UTF-16 writes as one number.
_NO_KEY = bytes(ID_BYTES)


class NgramState(Struct):
    splitter: Splitter
    segmenter: Segmenter | None
    """Only where the user has their own words: otherwise the graph finds the dictionary's."""
    slots: list[str]
    slot_types: dict[str, SlotType]
    spelled_words: list[str] | None
    """If training saw enough Latin words, those that it saw. Others are read by their letters."""


class NgramFeaturizer(Featurizer):
    """Gives `units`, each one's window, and for spelled words `letters`: keys of n-grams.

    The planes are a unit's symbol and sound, then where they apply: its kind and ending, its word
    and its place in that, and the evidence of values.
    """

    kind = "ngrams"
    State = NgramState
    state: NgramState
    reads_values = True

    def __init__(self, state: NgramState) -> None:
        super().__init__(state)
        self.is_spelled = state.spelled_words is not None
        self._word_plane = 2 + 2 * self.is_spelled
        self.evidence_plane = self._word_plane + 2 * bool(state.segmenter)
        self.n_planes = self.evidence_plane + evidence.N_COLUMNS * bool(state.slots)
        self.inputs = {"units": (ngrams.WINDOW * self.n_planes,)}
        self.inputs |= {"letters": ()} if self.is_spelled else {}
        self._rows = _Rows(state.splitter, self.is_spelled, self.n_planes)
        self._row = self._rows.__getitem__
        self._letter_keys = _LetterKeys(frozenset(state.spelled_words or ())).__getitem__
        self._before = bytes(ID_BYTES * self.n_planes * ngrams.BEFORE)
        self._after = bytes(ID_BYTES * self.n_planes * (ngrams.WINDOW - 1 - ngrams.BEFORE))
        self._units = state.splitter.units
        self._evidence: Evidence | None = None

    @classmethod
    def fit(cls, data: Dataset, splitter: Splitter, segmenter: Segmenter) -> Self:
        counts = Counter(unit for utterance in data for unit in splitter.units(utterance.text))
        words = sorted(unit for unit in counts if is_run(unit) and not unit.isdigit())
        is_spelled = sum(map(counts.__getitem__, words)) > _SPELLED_SHARE * counts.total()
        own_words = Segmenter(segmenter.name, tuple(map(splitter.key, segmenter.dictionary)))
        slots = sorted({name for name, _, _ in data.slot_labels})
        state = NgramState(
            splitter,
            None if segmenter == Segmenter() else own_words,
            slots,
            {name: data.slot_types[name] for name in slots if name in data.slot_types},
            [word for word in words if counts[word] > 1] if is_spelled else None,
        )
        return cls(state)

    @property
    def extra_features(self) -> list[Feature]:
        """One for each plane after the first two."""
        factors = [ngrams.UNIT_SOUND.factors, (ngrams.ENDING_FACTOR,)] * self.is_spelled
        factors += [(ngrams.GIVEN_WORD_FACTOR,)] * (self.evidence_plane - self._word_plane)
        factors += [(1,)] * (self.n_planes - self.evidence_plane)
        return [Feature(plane, ngrams.BEFORE, its) for plane, its in enumerate(factors, 2)]

    def with_lexicon(self, lexicon: Lexicon) -> Self:
        changed = copy(self)
        if self.state.slots:
            changed._evidence = Evidence(lexicon, self.state.slots, 1, self.state.slot_types)
        return changed

    def encode(self, request: Request, own: Own | None = None) -> Encoded:
        """In training, `own` keeps a sentence from finding its answers among the known values."""
        units = self._units(request.text)
        codes = self._codes([units], [request], own).tobytes()
        return Encoded(len(units), (codes, self._letters(units)) if self.is_spelled else (codes,))

    def begin(self, request: Request) -> Sequence[str]:
        return self._units(request.text)

    def finish(self, begun: Sequence[Sequence[str]], requests: Sequence[Request]) -> Inputs:
        inputs = {"units": windows_of(self._codes(begun, requests), len(begun), self.n_planes)}
        if self.is_spelled:
            inputs["letters"] = padded(list(map(self._letters, begun)))
        return inputs

    def reusable_inputs(self, length: int) -> tuple[Inputs, Fill] | None:
        if self.is_spelled:
            return None
        row, take, width = self._row, self._rows.of_characters.take, self.n_planes
        codes = array("q", self._before + bytes(ID_BYTES * width * length) + self._after)
        row_bytes = memoryview(codes).cast("B")[len(self._before) : -len(self._after)]
        rows, windows = (
            np.ndarray((length, width), np.int64, row_bytes),
            windows_of(codes, 1, width),
        )
        contiguous, first = windows.copy(), width * ngrams.BEFORE
        size = 2 + 2 * length  # With a byte order mark.
        utf_16 = memoryview(bytearray(size))
        characters = np.ndarray(length, np.uint16, utf_16, 2)

        def fill(units: Sequence[str], request: Request) -> None:
            if isinstance(units, str) and len(encoded := units.encode("utf-16")) == size:
                utf_16[:] = encoded
                take(characters, 0, rows, "clip")
            else:
                row_bytes[:] = b"".join(map(row, units))
            self._mark(codes, first, units, request, None)
            contiguous[...] = windows

        return {"units": contiguous}, fill

    def stack(self, batch: Sequence[Encoded]) -> Inputs:
        codes = padded([encoded.ids[0] for encoded in batch]).tobytes()
        inputs = {"units": windows_of(codes, len(batch), self.n_planes)}
        if self.is_spelled:
            inputs["letters"] = padded([encoded.ids[1] for encoded in batch])
        return inputs

    def spans(self, request: Request) -> Spans:
        return self.state.splitter.spans(request.text)

    def holds(self) -> dict[str, int]:
        return {"words": len(self.state.spelled_words or ())}

    def _codes(
        self, batch: Sequence[Sequence[str]], requests: Sequence[Request], own: Own | None = None
    ) -> "array[int]":
        """Of texts of one length, end to end, each between its edge rows."""
        rows: list[bytes] = []
        for units in batch:
            rows.append(self._before)
            rows += map(self._row, units)
            rows.append(self._after)
        codes, width = array("q", b"".join(rows)), self.n_planes
        if self._evidence or self.state.segmenter:
            first, size = width * ngrams.BEFORE, len(codes) // len(batch)
            for units, request in zip(batch, requests):  # noqa: B905
                self._mark(codes, first, units, request, own)
                first += size
        return codes

    def _mark(
        self,
        codes: "array[int]",
        first: int,
        units: Sequence[str],
        request: Request,
        own: Own | None,
    ) -> None:
        """Fills the planes that depend on more than a unit, for the text that starts at `first`."""
        if self._evidence:
            self._evidence.mark(codes, first, self.n_planes, request.text, units, own)
        if self.state.segmenter:
            self._mark_words(codes, first + self._word_plane, request, units)

    def _mark_words(
        self, codes: "array[int]", cell: int, request: Request, units: Sequence[str]
    ) -> None:
        assert self.state.segmenter
        text = request.text.translate(self.state.splitter.script.folding)
        starts = [start for start, _ in self.spans(request)]
        for start, end in word_spans(self.state.segmenter.cut(text, request.words)):
            inside = units[bisect_left(starts, start) : bisect_left(starts, end)]
            word = code("".join(map(ngrams.symbol, inside)) or " ")
            for place in places(len(inside)) if inside else ():
                codes[cell], codes[cell + 1] = word, 1 + place
                cell += self.n_planes

    def _letters(self, units: Sequence[str]) -> bytes:
        return b"".join(map(self._letter_keys, units)) or _NO_KEY


def letter_keys(word: str) -> NDArray[np.int64]:
    return np.array([code(gram) for gram in ngrams.letter_grams(word)], np.int64)


class _Rows(dict[str, bytes]):
    """A cache of each unit's row, as looking one up is quicker than any way to compute it."""

    def __init__(self, splitter: Splitter, is_spelled: bool, n_planes: int) -> None:
        self._sounds, self._is_spelled = splitter.script.sounds, is_spelled
        self._size = ID_BYTES * n_planes

    @cached_property
    def of_characters(self) -> NDArray[np.int64]:
        """The rows of units that are no runs, by code point. A lone text finds little in the
        processor's cache, and this misses it once for each unit where a dict does three times."""
        table = np.zeros((_BASIC_PLANE, self._size // ID_BYTES), np.int64)
        table[:, ngrams.SYMBOL] = np.arange(_BASIC_PLANE)
        table[:, ngrams.SOUND] = self._sounds[:_BASIC_PLANE]
        return table

    def __missing__(self, unit: str) -> bytes:
        names = [ngrams.symbol(unit), ngrams.sound(unit, self._sounds)]
        if self._is_spelled and is_run(unit) and not unit.isdigit():
            names[1:] = f"<{unit[:4]}", names[1], f"{unit[-3:]}>"
        if len(self) >= _MAX_CACHED_UNITS:
            self.clear()
        row = packed(list(map(code, names))).ljust(self._size, b"\0")
        if len(unit) <= ngrams.MAX_SPELLED:
            self[unit] = row
        return row


class _LetterKeys(dict[str, bytes]):
    """Likewise. A known word has none, as its own weights include its letters'."""

    def __init__(self, known: frozenset[str]) -> None:
        self._known = known

    def __missing__(self, unit: str) -> bytes:
        if len(self) >= _MAX_CACHED_UNITS:
            self.clear()
        keys = b"" if unit in self._known or unit.isdigit() else letter_keys(unit).tobytes()
        if len(unit) <= ngrams.MAX_SPELLED:
            self[unit] = keys
        return keys
