"""Our own format: a JSON object a line, with `text`, `intent` or `labels`, and `slots`."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec

from zici.data.utterance import Dataset, Slot
from zici.errors import DataError
from zici.formats import headers
from zici.formats.notes import Notes
from zici.formats.reading import Reading
from zici.io import json_file
from zici.io.source import Source


class Row(msgspec.Struct, omit_defaults=True, gc=False):
    text: str
    intent: str | int | None = None
    labels: tuple[str | int, ...] | None = None
    slots: tuple[Slot, ...] | None = None
    words: tuple[str, ...] | None = None


_KEYS = frozenset({"text", "intent", "slots", "words"})
"""`labels` is ours only where it holds a list."""


def read(file: Source, reading: Reading) -> None:
    named = reading.text_column or reading.label_column
    names = None if reading.label_column else _key_of_names(file)
    renames = cache(lambda keys: _renames(keys, reading) | ({"intent": names} if names else {}))
    for place, fields in json_file.rows(file, dict[str, Any]):
        if "guess" in fields and not _is_labelled(fields):
            reading.note(place, "left out a suggestion that nobody has labelled")
            continue
        columns, labels, has_guessed_slots = None, None, fields.get("guess_slots")
        if named or not fields.keys() <= _KEYS:
            labels = _take_labels(fields, reading)
            ours = renames(tuple(fields))
            columns = {
                key: str(value)
                for key, value in fields.items()
                if type(value) in (str, int, float, bool)
                and value != ""
                and key not in ours.values()
            }
            fields = _with_our_keys(fields, ours, labels is not None, place, reading)
        if type(fields.get("intent")) is list:
            labels = fields["intent"]
        if labels is not None:
            fields |= {"intent": None, "labels": labels}
        elif names and not fields.get("intent"):
            reading.note(place, f"left out a row with no {names!r}")
            continue
        try:
            row = msgspec.convert(fields, Row, strict=False)
        except msgspec.ValidationError as error:
            raise DataError(f"{place}: {error}") from error
        intent = None if row.intent is None else str(row.intent)
        listed = None if row.labels is None else map(str, row.labels)
        reading.add(place, row.text, intent, row.slots or (), row.words, columns, listed)
        if has_guessed_slots:
            reading.note_unmarked_suggestion()


def _is_labelled(fields: dict[str, Any]) -> bool:
    return bool(fields.get("intent") or fields.get("slots")) or fields.get("labels") is not None


def _take_labels(fields: dict[str, Any], reading: Reading) -> list[Any] | None:
    """Removes the row's list of labels. A list that leaves out the row's intent is not one."""
    key = reading.label_column or "labels"
    if type(labels := fields.get(key)) is not list:
        return None
    if not reading.label_column and fields.get("intent") not in (None, *labels):
        return None
    del fields[key]
    return labels


def _key_of_names(file: Source) -> str | None:
    """The key that names the labels, where rows have both a label's number and its name."""
    first = (row for row in json_file.first_rows(file)[:9] if isinstance(row, dict))
    found = ([key for key in row if headers.find([key], None, headers.LABEL)] for row in first)
    keys: list[str] = max(found, key=len, default=[])
    if len(keys) < 2:
        return None
    columns: list[list[str]] = [[] for _ in keys]
    for _, row in json_file.rows(file, dict[str, Any]):
        for key, column in zip(keys, columns, strict=True):
            column += [str(row[key]).strip()] if type(row.get(key)) in (str, int, float) else []
    for label in headers.find(keys, None, headers.LABEL):
        if (named := headers.named_rather_than_numbered(label, keys, columns)) != label:
            return keys[named]
    return None


def _renames(keys: tuple[str, ...], reading: Reading) -> dict[str, str]:
    """Each of our keys to the row's own, which may be any header that a table could have."""
    renames = {plain: key for key in keys if (plain := headers.plain(key)) in _KEYS}
    for ours, named, tiers in (
        ("text", reading.text_column, headers.TEXT),
        ("intent", reading.label_column, headers.LABEL[: 2 if "slots" in renames else None]),
    ):
        found = headers.find(keys, named, ()) or headers.find(keys, None, tiers)
        if len(found) == 1:
            renames[ours] = keys[found[0]]
    return renames


def _with_our_keys(
    fields: dict[str, Any], renames: dict[str, str], has_labels: bool, place: str, reading: Reading
) -> dict[str, Any]:
    for key, value in fields.items():
        might_be = "slots" if isinstance(value, list | dict) else "intent"
        is_missed = might_be not in renames and not (has_labels and might_be == "intent")
        if value and is_missed and key not in renames.values():
            reading.note(place, f"ignored the key {key!r} of a row with no {might_be}")
    return {ours: fields[key] for ours, key in renames.items() if key in fields}


def write(data: Dataset, notes: Notes) -> Iterator[str]:
    encode = msgspec.json.Encoder().encode
    has_slots = any(utterance.slots for utterance in data)
    for u in data:
        row = Row(u.text, u.intent, u.labels, u.slots if has_slots else None, u.words)
        line = encode(row).decode()
        # Some tools end a line at these too.
        yield line.translate({0x85: r"\u0085", 0x2028: r"\u2028", 0x2029: r"\u2029"}) + "\n"
