"""doccano's JSONL: classification, sequence labelling, or intents with slots."""

from collections.abc import Iterator

from msgspec import Raw, Struct

from zici.data.utterance import Slot
from zici.errors import DataError
from zici.formats.annotated.utf16 import code_point_span
from zici.formats.reading import Reading, check_text
from zici.io import json_file
from zici.io.source import Source


class _Annotation(Struct):
    label: str | int
    start_offset: int | None = None
    end_offset: int | None = None


_Labels = list[str | int | tuple[int, int, str] | _Annotation]


class _Row(Struct):
    text: str | None = None
    data: str | None = None  # the text, in doccano 1.5
    label: _Labels | str | None = None
    labels: _Labels | None = None
    cats: _Labels | None = None
    entities: _Labels | None = None
    annotations: _Labels | None = None
    relations: tuple[Raw, ...] = ()

    def marks(self) -> Iterator[str | Slot]:
        label: _Labels | None = [self.label] if isinstance(self.label, str) else self.label
        for marks in label, self.labels, self.cats, self.entities, self.annotations:
            for mark in marks or ():
                if isinstance(mark, tuple):
                    yield Slot(mark[2].strip(), mark[0], mark[1])
                elif not isinstance(mark, _Annotation):
                    yield str(mark)
                elif mark.start_offset is None or mark.end_offset is None:
                    yield str(mark.label)
                else:
                    yield Slot(str(mark.label).strip(), mark.start_offset, mark.end_offset)


def read(file: Source, reading: Reading) -> None:
    rows = []
    for place, row in json_file.rows(file, _Row):
        if (text := row.data if row.text is None else row.text) is None:
            raise DataError(f"{place}: the row has no `text`")
        if row.relations:
            reading.note(place, "left out the relations between spans")
        if marks := list(row.marks()):
            check_text(place, text)
            labels = [mark for mark in marks if isinstance(mark, str)]
            rows.append((place, text, labels, [mark for mark in marks if isinstance(mark, Slot)]))
        else:
            reading.note(place, "left out a row with no labels")
    known = {
        text[slot.start : slot.end]
        for _, text, _, slots in rows
        for slot in slots
        if _units_agree(text, slot)
    }
    for place, text, labels, slots in rows:
        moved = [_in_code_points(slot, text, known, place, reading) for slot in slots]
        reading.add_annotated(place, text, labels, moved)


def _units_agree(text: str, slot: Slot) -> bool:
    before = text[: slot.end]
    return len(before.encode("utf-16-le")) == 2 * len(before)


def _in_code_points(slot: Slot, text: str, known: set[str], place: str, reading: Reading) -> Slot:
    """doccano counts UTF-16 units, but a span imported into it keeps the unit it came in.

    The file does not say which, so a value that is marked elsewhere in it decides.
    """
    if _units_agree(text, slot):
        return slot
    span = code_point_span(text, slot.start, slot.end)
    as_written = slot.end <= len(text) and text[slot.start : slot.end] in known
    if as_written and not (span and text[span[0] : span[1]] in known):
        return slot
    if span is None:
        raise DataError(
            f"{place}: slot {slot.name!r} {slot.start}:{slot.end} does not fit the text "
            "in UTF-16 units, which doccano counts"
        )
    reading.note(place, "read a span after an emoji or rare character as UTF-16 units")
    return Slot(slot.name, *span)
