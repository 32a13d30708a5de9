"""Label Studio's JSON export. Predictions and cancelled annotations are not labels."""

from typing import Any

from msgspec import Struct

from zici.data.utterance import Slot
from zici.errors import DataError
from zici.formats import headers
from zici.formats.annotated.spans import located
from zici.formats.reading import Reading, check_text
from zici.io import json_file
from zici.io.source import Source


class _Value(Struct):
    choices: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    start: int | float | str | None = None
    end: int | float | str | None = None
    text: str | list[str] | None = None


class _Result(Struct):
    type: str
    from_name: str = ""
    to_name: str = ""
    value: _Value | None = None


class _Annotation(Struct):
    result: list[_Result]
    was_cancelled: bool = False
    ground_truth: bool = False


class _Task(Struct):
    data: dict[str, Any] | None = None
    annotations: list[_Annotation] | None = None
    completions: list[_Annotation] | None = None  # before 1.0


def read(file: Source, reading: Reading) -> None:
    for place, task in json_file.rows(file, _Task):
        if task.data is None:
            raise DataError(f"{place}: the task has no `data`; export as JSON, not as JSON-MIN")
        done = [a for a in task.annotations or task.completions or () if not a.was_cancelled]
        done = [a for a in done if a.ground_truth] or done
        targets = [result.to_name for annotation in done for result in annotation.result]
        if not targets:
            # Submitting a task with nothing ticked says that no label applies.
            if done and len(texts := _texts(task.data, "text", reading)) == 1:
                reading.add_blank(place, texts[0], "left out a task with nothing chosen")
            else:
                reading.note(place, "left out a task with no labels")
            continue
        text = _text(task.data, targets[0], place, reading)
        opinions = {_labels(annotation, text, place, reading) for annotation in done}
        if len(opinions) > 1:
            reading.note(place, "left out a task whose annotations differ, with no ground truth")
        elif any(opinion := opinions.pop()):
            labels, slots = opinion
            reading.add_annotated(place, text, labels, slots)
        else:
            reading.add_blank(place, text, "left out a task with nothing chosen")


def _texts(data: dict[str, Any], tag: str, reading: Reading) -> list[str]:
    """What could be the text. The project's XML names the text's key, and is not in the export."""
    keys = [key for key, value in data.items() if isinstance(value, str)]
    found = headers.find(keys, reading.text_column or tag, ())
    if not found and not reading.text_column:
        found = headers.find(keys, None, headers.TEXT) or list(range(len(keys)))
    return [data[keys[index]] for index in found]


def _text(data: dict[str, Any], tag: str, place: str, reading: Reading) -> str:
    if len(texts := _texts(data, tag, reading)) != 1:
        keys = ", ".join(key for key, value in data.items() if isinstance(value, str))
        raise DataError(f"{place}: name the text with --text-column, one of: {keys}")
    return check_text(place, texts[0])


def _labels(
    annotation: _Annotation, text: str, place: str, reading: Reading
) -> tuple[tuple[str, ...], tuple[Slot, ...]]:
    choices: dict[str, tuple[str, ...]] = {}
    slots = []
    for result in annotation.result:
        value = result.value or _Value()
        if result.type == "labels" and isinstance(value.start, int) and isinstance(value.end, int):
            span = _span(text, value.start, value.end, value.text, place)
            slots += [Slot(name.strip(), *span) for name in value.labels]
        elif result.type == "choices" and value.start is None:
            choices[result.from_name] = value.choices
        else:
            reading.note(place, f"left out a result of type {result.type!r}")
    if reading.label_column:
        choices = {tag: picked for tag, picked in choices.items() if tag == reading.label_column}
    if len(choices) > 1:
        raise DataError(
            f"{place}: name the label with --label-column, one of: {', '.join(choices)}"
        )
    labels = sorted(label for picked in choices.values() for label in picked)
    return tuple(labels), tuple(sorted(slots, key=lambda slot: (slot.start, slot.end, slot.name)))


def _span(text: str, start: int, end: int, covered: object, place: str) -> tuple[int, int]:
    """Offsets are code points, but were UTF-16 units in 2021. The covered text tells which."""
    if not isinstance(covered, str):
        return start, end
    if span := located(text, start, end, covered):
        return span
    raise DataError(f"{place}: the span {start}:{end} does not cover its text {covered!r}")
