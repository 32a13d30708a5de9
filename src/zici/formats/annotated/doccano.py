"""doccano's JSONL: classification, sequence labelling, or intents with slots."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, ValidationError, convert

from zici.data.utterance import Slot
from zici.errors import DataError
from zici.formats.annotated.spans import code_point_span
from zici.formats.reading import Reading, check_text
from zici.io import json_file
from zici.io.source import Source


class _Annotation(Struct):
    label: str | int
    start_offset: int | None = None
    end_offset: int | None = None


_Labels = list[str | int | tuple[int, int, str] | _Annotation]


_KEYS = "cats", "label", "labels", "entities", "annotations"


def _marks(items: _Labels) -> Iterator[str | Slot]:
    for mark in items:
        if isinstance(mark, tuple):
            yield Slot(mark[2].strip(), mark[0], mark[1])
        elif not isinstance(mark, _Annotation):
            yield str(mark)
        elif mark.start_offset is None or mark.end_offset is None:
            yield str(mark.label)
        else:
            yield Slot(str(mark.label).strip(), mark.start_offset, mark.end_offset)


def _labels_and_slots(
    place: str, row: dict[str, Any], reading: Reading
) -> tuple[list[str], list[Slot]]:
    """doccano passes metadata through under any key, so the first key that has a kind decides."""
    named = reading.label_column
    keys = [key for key in _KEYS if type(row.get(key)) is list]
    if "intent" in row and keys and not (named or reading.format or "Comments" in row):
        raise DataError(
            f"{place}: the row has both `intent` and `{keys[0]}`; name one with --label-column"
        )
    keys = (
        [named, *(key for key in keys if key != named)]
        if named and named in row
        else keys or ["label"]
    )
    labels: list[str] = []
    slots: list[Slot] = []
    for key in keys:
        value = row.get(key) or []
        try:
            marks = list(
                _marks(convert(value if type(value) is list else [value], _Labels, strict=False))
            )
        except ValidationError as error:
            if key == keys[0] or (key == "entities" and "cats" in keys):
                raise DataError(f"{place}: `{key}`: {error}") from error
            reading.note(place, f"left out the metadata {key!r}")
            continue
        labels = labels or [
            mark for mark in marks if isinstance(mark, str) and named in (None, key)
        ]
        slots = slots or [mark for mark in marks if isinstance(mark, Slot)]
    if not labels and not named and type(row.get("label")) is str and "cats" not in keys:
        labels = [row["label"]]
    if "intent" in row and "intent" not in keys:
        reading.note(place, "left out the metadata 'intent'; --label-column intent takes it")
    return labels, slots


def read(file: Source, reading: Reading) -> None:
    rows = []
    for place, row in json_file.rows(file, dict[str, Any]):
        # It is `data` in doccano 1.5.
        if type(text := row.get(reading.text_column or "text", row.get("data"))) is not str:
            raise DataError(f"{place}: the row has no `text`")
        if row.get("relations"):
            reading.note(place, "left out the relations between spans")
        labels, slots = _labels_and_slots(place, row, reading)
        rows.append((place, check_text(place, text) if slots else text, labels, slots))
    known = {
        text[slot.start : slot.end]
        for _, text, _, slots in rows
        for slot in slots
        if _units_agree(text, slot)
    }
    for place, text, labels, slots in rows:
        moved = [_in_code_points(slot, text, known, place, reading) for slot in slots]
        if labels or slots:
            reading.add_annotated(place, text, labels, moved)
        else:
            reading.add_blank(place, text, "left out a row with no labels")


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
