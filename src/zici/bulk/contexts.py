"""Each row's own `asked` and `intents`."""

import re
from contextlib import suppress
from itertools import chain
from typing import Any

import msgspec

from zici.bulk.rows import Row
from zici.errors import InputError
from zici.runtime.context.arguments import context_of
from zici.runtime.model import Model

COLUMNS = frozenset({"asked", "intents"})


def row_contexts(
    rows: list[Row], text_column: str, model: Model, asked: str | None, intents: list[str] | None
) -> tuple[list[Any], list[Any]] | None:
    """Both for each row, if any row has either. A row with a wrong name gains a `problem`."""
    columns = COLUMNS - {text_column}
    if columns.isdisjoint(chain.from_iterable([row.fields for row in rows])):
        return None
    each_asked: list[Any] = [asked] * len(rows)
    each_intents: list[Any] = [intents] * len(rows)
    for index, row in enumerate(rows):
        own = {name: row.fields.get(name) for name in columns}
        slot, names = own.get("asked"), own.get("intents")
        slot = slot.strip() if isinstance(slot, str) else slot
        names = intent_names(names, model) if isinstance(names, str) else names
        slot, names = (
            asked if slot in (None, "") else slot,
            intents if names in (None, []) else names,
        )
        try:
            context_of(model.parts, slot, names)
        except InputError as error:
            row.problem = row.problem or str(error)
        else:
            each_asked[index], each_intents[index] = slot, names
    return each_asked, each_intents


def intent_names(cell: str, model: Model) -> list[str]:
    """Of one name, a JSON list, or names between commas."""
    if cell in model.manifest.labels.class_ids:
        return [cell]
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(cell, type=list[str])
    return [name for part in re.split("[,，、;；|]", cell) if (name := part.strip())]
