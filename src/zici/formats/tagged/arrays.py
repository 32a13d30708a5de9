"""JSON rows with an array of tokens and an array of their tags."""

from typing import Any

from zici.errors import DataError
from zici.formats import headers
from zici.formats.reading import Reading
from zici.formats.tagged import tokens
from zici.io import json_file
from zici.io.source import Source

_TOKENS = [frozenset(["tokens", "token", "chars", "words"]), *headers.TEXT]
_TAGS = "nertags", "tags", "labels", "label", "ner", "slotlabels", "slottags", "slots", "tag", "bio"


def tags_key(row: dict[str, Any]) -> str | None:
    """Of a row in this layout. Tags that are numbers count, so that they get a clear refusal."""
    keys = {headers.plain(key): key for key in row}
    has_tokens = any(type(row[key]) is list for key in _text_keys(row, None))
    for key in (keys[name] for name in _TAGS if name in keys):
        tags = row[key].split() if type(row[key]) is str else row[key]
        if type(tags) is list and tags:
            mostly = 2 * sum(tokens.are_tags([tag]) for tag in tags) > len(tags)
            if mostly if has_tokens else tokens.are_tags(tags) and len(tags) > 1:
                return key
            if has_tokens and type(row[key]) is list and len(tags) > 1 and type(tags[0]) is int:
                return key
    return None


def _text_keys(row: dict[str, Any], named: str | None) -> list[str]:
    return [list(row)[index] for index in headers.find(list(row), named, _TOKENS)]


def read(file: Source, reading: Reading) -> None:
    found = list(json_file.rows(file, dict[str, Any]))
    if not (key := next(filter(None, (tags_key(row) for _, row in found)), None)):
        raise DataError(f"{file.name}: no row has an array of tags, such as O and B-city")
    rows = [(place, row, *_tagged(place, row, key, reading)) for place, row in found]
    spaced = tokens.has_words(words for _, _, words, _ in rows)
    for place, row, words, tags in rows:
        others = [name for name, value in row.items() if name != key and type(value) in (str, int)]
        labels = headers.find(others, reading.label_column, headers.LABEL[:2])
        text, spans = tokens.join(words, spaced)
        if text.strip():
            intent = str(row[others[labels[0]]]) if labels else None
            reading.add(place, text, intent, tokens.slots_of(tags, spans, place, reading))
        else:
            reading.note(place, "left out a blank example")


def _tagged(
    place: str, row: dict[str, Any], key: str, reading: Reading
) -> tuple[list[str], list[str]]:
    tags = row[key].split() if type(row.get(key)) is str else row.get(key)
    if type(tags) is not list or not all(type(tag) is str for tag in tags):
        raise DataError(f"{place}: `{key}` must hold the tags' names, such as O and B-city")
    for words in (row[name] for name in _text_keys(row, reading.text_column)):
        if type(words) is str:
            words = list(words) if len(words) == len(tags) else words.split()
        if type(words) is list and len(words) == len(tags) and all(type(w) is str for w in words):
            return words, [tag.strip() for tag in tags]
    raise DataError(f"{place}: the row has no {len(tags)} tokens to go with its {len(tags)} tags")
