"""Cells that hold JSON: the slots that `zici parse` and Label Studio write, and lists of labels."""

import re
from contextlib import suppress
from typing import Any

import msgspec

from zici.data.utterance import Slot
from zici.errors import DataError
from zici.formats.annotated.spans import located
from zici.formats.rasa.markup import Entity
from zici.formats.reading import check_text

_LIST = re.compile(r"""(?:\{\s*"choices":\s*)?\[((?:\s*(?:"[^"]*"|'[^']*')\s*,?)*+)\s*\]\}?""")


class _Span(msgspec.Struct):
    start: int
    end: int
    text: str | None = None
    name: str | None = None
    entity: str | None = None
    label: str | None = None
    labels: tuple[str, ...] = ()
    value: str | int | float | bool | None = None
    role: str | None = None
    group: str | int | None = None
    resolved: Any = None


_decode_spans = msgspec.json.Decoder(list[_Span]).decode


def slots_in(cell: str, text: str, place: str) -> list[Slot]:
    try:
        spans = _decode_spans(cell or "[]")
    except (msgspec.DecodeError, RecursionError) as error:
        raise DataError(f"{place}: the slots are not a JSON list of spans: {error}") from error
    check_text(place, text)
    # The offsets count any spaces that the text's cell began with.
    first = next((span for span in spans if span.text), None)
    indent = first.start - text.rfind(first.text or "", 0, first.end) if first else 0
    for shift in 0, indent:
        found = [_located(text, span, shift) for span in spans]
        if None not in found:
            return [
                msgspec.structs.replace(
                    Entity(name, None, span.role, span.group).slot(text[slice(*at)], *at),
                    value=None if span.value is None else str(span.value),
                    resolved=span.resolved,
                )
                for span, at in zip(spans, filter(None, found), strict=True)
                for name in span.labels or [span.name or span.entity or span.label or ""]
            ]
    raise DataError(f"{place}: a slot's offsets do not cover its text; was the text changed?")


def _located(text: str, span: _Span, shift: int) -> tuple[int, int] | None:
    start, end = span.start - shift, span.end - shift
    return (start, end) if span.text is None else located(text, start, end, span.text)


def labels_in(cell: str, place: str) -> list[str]:
    if cell[:1] not in ("[", "{"):
        return [cell] if cell else []
    with suppress(msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(cell, type=list[str])
    if listed := _LIST.fullmatch(cell):
        try:
            return msgspec.json.decode(f"[{listed[1]}]", type=list[str])
        except msgspec.DecodeError:  # As pandas writes a list.
            return [item[1:-1] for item in re.findall("\"[^\"]*\"|'[^']*'", listed[1])]
    if re.match(r"""\[\s*(\{\s*["']\w|\[\s*\d+\s*,)|\{\s*"\w+":""", cell):
        raise DataError(f"{place}: the label's cell holds JSON; name the label with --label-column")
    return [cell]
