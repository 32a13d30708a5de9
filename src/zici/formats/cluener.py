"""CLUENER: `"label": {"city": {"苏州": [[3, 4]]}}`, where a span includes its end."""

from msgspec import Struct

from zici.data.utterance import Slot
from zici.errors import DataError
from zici.formats.reading import Reading, check_text
from zici.io import json_file
from zici.io.source import Source


class _Row(Struct):
    text: str
    label: dict[str, dict[str, list[tuple[int, int]]]] | None = None
    intent: str | None = None


def read(file: Source, reading: Reading) -> None:
    for place, row in json_file.rows(file, _Row):
        if row.label is None:
            reading.note(place, "left out a row with no labels")
            continue
        text, slots = check_text(place, row.text), []
        for name, values in row.label.items():
            for value, spans in values.items():
                for start, end in spans:
                    # Copies of the layout often leave the end out, and the value tells which.
                    if value not in (text[start : end + 1], text[start:end]):
                        raise DataError(f"{place}: the span {start}:{end} does not cover {value!r}")
                    slots.append(Slot(name.strip(), start, start + len(value)))
        reading.add_annotated(place, text, [row.intent] if row.intent else [], slots)
