"""Units: a run of letters, a run of digits, or any other single visible character."""

import re
import unicodedata
import warnings
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Self

from msgspec import Struct

from zici.data.utterance import Dataset
from zici.text.featurizer import Spans
from zici.text.privacy import has_private
from zici.text.script import Script, current_script

_LETTERS = "a-z\u00df-\u00f6\u00f8-\u024f\u0386-\u03ff\u0400-\u0481\u048a-\u052f\u1e00-\u1fbc"
_MARKS = "\u0300-\u036f\u3099\u309a"
_INVISIBLE = (
    "\x00-\x08\x0e-\x1b\x7f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
    "\U000e0000-\U000e01ef"
)
_UNIT = re.compile(
    rf"[{_LETTERS}][{_LETTERS}{_MARKS}]*(?:[{_INVISIBLE}]+[{_LETTERS}{_MARKS}]+)*"
    rf"|[0-9]+(?:[{_INVISIBLE}]+[0-9]+)*|[^\s{_INVISIBLE}][{_MARKS}]*"
)
_NOT_OWN = rf"{_LETTERS}0-9\s{_MARKS}{_INVISIBLE}"
_NOT_ITS_OWN_UNIT = re.compile(f"[{_NOT_OWN}]").search
_NEEDS_CLEANING = re.compile(rf"[{_MARKS}{_INVISIBLE}]").search
_ANY_INVISIBLE = re.compile(f"[{_INVISIBLE}]")
is_run = re.compile(f"[{_LETTERS}0-9]").match
"""Whether a unit is letters or digits."""


class Splitter(Struct, dict=True):
    script: Script
    cuts: dict[str, list[int]] = {}
    """Runs that a labelled slot began or ended inside, and where they are split."""

    @classmethod
    def fit(cls, data: Dataset) -> Self:
        script = current_script()
        cuts: dict[str, set[int]] = {}
        for utterance in data:
            if edges := {edge for slot in utterance.slots for edge in (slot.start, slot.end)}:
                plain = utterance.text.translate(script.folding)
                for run in _UNIT.finditer(plain) if _NOT_ITS_OWN_UNIT(plain) else ():
                    inner = edges.intersection(range(run.start() + 1, run.end()))
                    if inner and _NEEDS_CLEANING(run[0]):
                        cause = f"a slot's edge is inside {run[0]!r}, where no tag can go"
                        warnings.warn(f"{utterance.place}: {cause}", stacklevel=1)
                    elif inner and not has_private(run[0]):
                        cuts.setdefault(run[0], set()).update(edge - run.start() for edge in inner)
        return cls(script, {run: sorted(offsets) for run, offsets in cuts.items()})

    @cached_property
    def _folding(self) -> list[int]:
        return self.script.folding

    @cached_property
    def _needs_work(self) -> Callable[[str], object]:
        return _finder_of_work(self.script.variants)

    def units(self, text: str) -> Sequence[str]:
        """In their plain forms: a string if each character is a unit, and none is a run."""
        if not self._needs_work(text):
            return text
        plain = text.translate(self._folding)
        if not _NOT_ITS_OWN_UNIT(plain):
            return plain
        units: list[str] = _UNIT.findall(plain)
        if self.cuts and not self.cuts.keys().isdisjoint(units):
            units = [plain[start:end] for start, end in self.spans(text)]
        if _NEEDS_CLEANING(plain):
            units = [unicodedata.normalize("NFC", _ANY_INVISIBLE.sub("", unit)) for unit in units]
        return units

    def spans(self, text: str) -> Spans:
        runs = _UNIT.finditer(text.translate(self._folding))
        if not self.cuts:
            return list(map(re.Match.span, runs))
        spans: list[tuple[int, int]] = []
        for run in runs:
            if cuts := self.cuts.get(run[0]):
                spans += pairwise([run.start(), *(run.start() + cut for cut in cuts), run.end()])
            else:
                spans.append(run.span())
        return spans

    def key(self, text: str) -> str:
        """The same for texts that differ only in width, case, script or spacing."""
        units = self.units(text)
        return units if isinstance(units, str) else "".join(units)


@lru_cache(maxsize=4)
def _finder_of_work(variants: str) -> Callable[[str], object]:
    """Finds a character that may be no plain unit, by a bitmap that stays in the cache."""
    basic = re.escape("".join(character for character in variants if character <= "\uffff"))
    return re.compile(f"[{_NOT_OWN}{basic}\U00010000-\U0010ffff]").search
