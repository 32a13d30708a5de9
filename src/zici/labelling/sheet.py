"""The file of suggestions. Training leaves a row out until its empty `intent` is filled."""

import csv
import io
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import json

from zici.bulk.formats import choose_input, output_format
from zici.data.utterance import Utterance
from zici.errors import SettingError, ZiciError
from zici.formats.notes import Notes
from zici.formats.rasa import markup
from zici.io import delimited
from zici.io.files import replacing
from zici.labelling.suggestions import Suggestion

_HEADER = (
    *("text", "intent", "guess", "guess_slots"),
    *("probability", "count", "why", "group", "keywords"),
)


def format_of(path: Path | None) -> str:
    if (format := output_format(path)) not in ("jsonl", "csv", "tsv", "xlsx"):
        raise SettingError(f"{path}: cannot write .{format}; use .jsonl, .csv, .tsv or .xlsx")
    return format


def fits_a_table(text: str) -> bool:
    """False where training would take the text's own brackets for marked slots."""
    return markup.render(Utterance(text), Notes()) is not None


def is_untouched(path: Path) -> bool:
    """Whether a file holds suggestions, and none of a person's work."""
    with suppress(ZiciError, OSError):
        chunks = choose_input(path, format_of(path), "utf-8", None, None, []).chunks(1024)
        return all(
            "guess" in row.fields
            and not any(row.fields[key] for key in row.fields.keys() - _HEADER)
            and not row.fields.get("intent")
            and (format_of(path) == "jsonl" or fits_a_table(row.fields["text"]))
            for chunk in chunks
            for row in chunk.rows()
        )
    return False


def json_rows(suggestions: Sequence[Suggestion]) -> Iterator[dict[str, object]]:
    for s in suggestions:
        row = dict(zip(_HEADER, _cells(s), strict=True))
        yield {"text": s.text, "intent": None, "slots": []} | row | {"guess_slots": s.guess_slots}


def write(path: Path, suggestions: Sequence[Suggestion]) -> None:
    format, rows = format_of(path), [_HEADER, *map(_cells, suggestions)]
    with replacing(path) as file:
        if format == "jsonl":
            file.write(json.Encoder().encode_lines(json_rows(suggestions)))
        elif format == "xlsx":
            from zici.io import xlsx

            with xlsx.writing(file) as add:
                for row in rows:
                    add(row)
        else:
            # With every text quoted, one of several lines is not taken for stray quotes.
            separator, out = "," if format == "csv" else "\t", io.StringIO()
            csv.writer(out, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC).writerows(
                [delimited.guarded(c) if isinstance(c, str) else c for c in row] for row in rows
            )
            file.write(out.getvalue().encode("utf-8-sig"))


def _cells(s: Suggestion) -> Sequence[str | float | None]:
    marked = s.guess_slots and markup.render(Utterance(s.text, None, (*s.guess_slots,)), Notes())
    why, keywords = " ".join(s.why), " ".join(s.keywords)
    return s.text, None, s.guess, marked or None, s.probability, s.count, why, s.group, keywords
