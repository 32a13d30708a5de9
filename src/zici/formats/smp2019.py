"""SMP2019 ECDT: slots are values without offsets, and the label is `domain.intent`."""

from msgspec import Struct

from zici.data.utterance import Slot
from zici.formats.reading import Reading, check_text
from zici.io import json_file
from zici.io.source import Source


class _Row(Struct):
    text: str
    intent: str
    slots: dict[str, str | int | list[str]]
    domain: str | None = None


def read(file: Source, reading: Reading) -> None:
    for place, row in json_file.rows(file, _Row):
        values = [
            (name, str(value))
            for name, entry in row.slots.items()
            for value in (entry if isinstance(entry, list) else [entry])
        ]
        unclaimed = check_text(place, row.text)
        slots = []
        # Longest first, so that a value inside another goes to its other occurrence.
        for name, value in sorted(values, key=lambda item: -len(item[1])):
            if not value or (start := unclaimed.find(value)) < 0:
                reading.note(place, "left out a slot whose value is inside another, or not there")
                continue
            end = start + len(value)
            slots.append(Slot(name, start, end))
            unclaimed = unclaimed[:start] + "\0" * len(value) + unclaimed[end:]
        if any(row.text[slot.start : slot.end] in unclaimed for slot in slots):
            reading.note(place, "marked the first occurrence of a value that occurs twice")
        label = f"{row.domain.strip()}.{row.intent.strip()}" if row.domain else row.intent
        reading.add(place, row.text, label, slots)
