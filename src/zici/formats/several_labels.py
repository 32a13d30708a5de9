"""Telling, once every row is read, whether the data has one label a row or several."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from zici.data.label_sets import JOINT, LOOSE_JOINT, Parts, joins_of, split, with_labels
from zici.data.utterance import Dataset, Utterance
from zici.errors import DataError
from zici.formats.notes import Notes

_OTHER_WIDTH = str.maketrans(",，;；|｜", "，,；;｜|")
_LONGEST_BLANK_RUN = 10
"""More blank rows than this, one after another, are a part that nobody has labelled yet."""


class Blank(NamedTuple):
    """A row with no label. Among rows of several labels, it says that none applies."""

    place: str
    text: str
    columns: Mapping[str, str]
    note: str


class LabelShape:
    def __init__(self, separator: str | None, notes: Notes) -> None:
        self._separator, self._notes = separator, notes
        self._blanks: dict[int, list[Blank]] = defaultdict(list)

    def add_blank(self, position: int, blank: Blank) -> None:
        """It comes after `position` examples, and is left out unless `settle` finds otherwise."""
        self._blanks[position].append(blank)
        self._notes.add(blank.place, blank.note)

    def settle(self, data: Dataset) -> None:
        """Leaves every labelled row with `labels`, or every one with an `intent`."""
        parts = self._joined(data)
        if parts or any(u.labels is not None and len(u.labels) != 1 for u in data):
            data.utterances = self._with_blanks(with_labels(data, parts))
        elif data.has_several_labels:
            data.utterances = [
                replace(u, intent=u.labels[0], labels=None) if u.labels else u for u in data
            ]

    def _joined(self, data: Dataset) -> Parts:
        """`物流,包装` is several labels where the user says so, or its parts are labels too."""
        names = dict.fromkeys(u.intent for u in data if u.intent)
        if self._separator:
            widths = self._separator, self._separator.translate(_OTHER_WIDTH)
            joint = re.compile("|".join(map(re.escape, widths)))
            return {name: split(name, joint) for name in names}
        known = {*names, *(label for u in data for label in u.labels or ())}
        parts: dict[str, Sequence[str]] = {}
        if joins_of(names, known, JOINT):
            parts = {name: split(name, JOINT) for name in names}
            parts.update(joins_of(names, known, LOOSE_JOINT))
        # An assistant's intents have slashes and spaces of their own.
        elif not data.assistant and (sure := joins_of(names, known, LOOSE_JOINT)):
            marks = {mark for name in sure for mark in LOOSE_JOINT.findall(name)}
            joint = re.compile("|".join(map(re.escape, sorted(marks, reverse=True))))
            parts = {n: its for n in names if len(its := split(n, joint)) > 1 and known & {*its}}
        places = {u.intent: u.place for u in reversed(data.utterances) if u.intent}
        if joined := next((name for name, its in parts.items() if len(its) > 1), None):
            if data.assistant:
                raise DataError(
                    f"{places[joined]}: the intent {joined!r} joins others; give an assistant's "
                    "example one, such as a+b, or pass --label-separator for several labels"
                )
            self._notes.add(
                places[joined], f"read {joined!r}, and others like it, as several labels"
            )
            return parts
        for name in names:
            if len(its := JOINT.split(name)) > 1 and any(part in known for part in its):
                note = "read a label that may be several as one; --label-separator splits it"
                self._notes.add(places[name], note)
        return parts

    def _with_blanks(self, utterances: list[Utterance]) -> list[Utterance]:
        for note in {blank.note for run in self._blanks.values() for blank in run}:
            self._notes.remove(note)
        rows = []
        for position in range(len(utterances) + 1):
            run = self._blanks.get(position, [])
            for place, text, columns, _ in run:
                if len(run) > _LONGEST_BLANK_RUN:
                    self._notes.add(place, "left out a row in a long run with no labels")
                elif text.strip():
                    self._notes.add(place, "read a row with no label as one to which none applies")
                    rows.append(Utterance(text, source=place, columns=columns, labels=()))
            rows += utterances[position : position + 1]
        return rows
