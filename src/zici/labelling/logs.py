"""The distinct texts of a log of any length, with their counts, in bounded memory."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from itertools import chain
from typing import NamedTuple
from zlib import crc32

from zici.bulk.job import Done
from zici.bulk.progress import Progress
from zici.bulk.rows import Input, Row
from zici.data.utterance import MAX_TEXT_LENGTH, text_problem
from zici.text.privacy import masked
from zici.text.units import Splitter

MAX_TEXTS = 100_000
MAX_CHARACTERS = 4_000_000
_CHUNK_ROWS = 2048


class Logged(NamedTuple):
    text: str
    times: int


class Log(NamedTuple):
    counts: Mapping[str, int]
    is_sample: bool
    """Whether it had too many distinct texts, so that these are the commonest and a sample."""


def read_log(source: Input, progress: Progress, can_reread: bool) -> Log:
    counts: Counter[str] = Counter()
    characters, is_sample = 0, False
    with closing(progress):
        for texts in _texts(source, progress.add):
            characters += sum(len(text) for text in set(texts) if text not in counts)
            counts.update(texts)
            if len(counts) > 2 * MAX_TEXTS or characters > 2 * MAX_CHARACTERS:
                counts, is_sample = _pruned(counts), True
                characters = sum(map(len, counts))
        kept = _pruned(counts)
        if is_sample and can_reread:  # A text may have been dropped, and have come again.
            again = _texts(source, lambda done: progress.add(Done(None, 0, [], done.progress)))
            kept = Counter(filter(kept.__contains__, chain.from_iterable(again)))
    return Log(kept, is_sample or len(kept) < len(counts))


def _texts(source: Input, report: Callable[[Done], None]) -> Iterator[list[str]]:
    for chunk in source.chunks(_CHUNK_ROWS):
        rows, column, texts, errors = chunk.rows(), chunk.text_column, [], []
        for row in rows:
            text = row.fields.get(column)
            if not row.problem and type(text) is str and len(text) <= MAX_TEXT_LENGTH:
                texts.append(text)
            elif problem := _problem(row, column):
                errors.append(f"{chunk.name}:{row.number}: {problem}")
        report(Done(None, len(rows), errors, chunk.progress))
        yield texts


def _problem(row: Row, column: str) -> str | None:
    if row.problem:
        return row.problem
    if column not in row.fields:
        return f"the row has no {column!r}; name the text's key with --text-column"
    return None if row.fields[column] is None else text_problem(row.fields[column])


def lot(text: str) -> int:
    """A number that is as good as random, and the same in every run."""
    return crc32(text.encode()) * 2_654_435_761 % (1 << 32)


def _pruned(counts: Counter[str]) -> Counter[str]:
    """Ties go by lot, so that the sample favours no part of the log."""
    kept: Counter[str] = Counter()
    room = MAX_CHARACTERS
    for text in sorted(counts, key=lambda text: lot(text) - (counts[text] << 32))[:MAX_TEXTS]:
        if (room := room - len(text)) < 0:
            break
        kept[text] = counts[text]
    return kept


def plain_form(text: str, splitter: Splitter) -> str:
    """The same for texts that differ in case, width, script, spacing, long numbers or end marks."""
    return splitter.key(masked(text)).strip(".。!?,、;~…")


def distinct(counts: Mapping[str, int], splitter: Splitter, known: Iterable[str]) -> list[Logged]:
    """The commonest spelling of each text that is not `known`, with the count of all of them."""
    left_out = {"", *(plain_form(text, splitter) for text in known)}
    found: dict[str, Logged] = {}
    for text in sorted(counts, key=counts.__getitem__, reverse=True):
        if (form := plain_form(text, splitter)) not in left_out:
            first, times = found.get(form, (text, 0))
            found[form] = Logged(first, times + counts[text])
    return list(found.values())
