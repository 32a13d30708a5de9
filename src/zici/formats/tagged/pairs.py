"""Finds the files of sentences, tags and intents that are read together, by their names."""

import re

from zici.formats.tagged.tokens import are_tags
from zici.io.source import Source

_SENTENCES = [
    "sentences",
    "sentence",
    "sent",
    "words",
    "tokens",
    "texts",
    "text",
    "source",
    "src",
    "input",
]
_INTENTS = ["intents", "intent", "labels", "label"]
_TAGS = ["tags", "tag", "labels", "label", "target", "tgt", "slots", "output"]


def sentences_of(file: Source) -> Source | None:
    """The file of sentences in the pair that a file belongs to, if it belongs to one."""
    if file.path.name == "seq.in":
        return file
    for sentences in file, *_renamed(file, _TAGS + _INTENTS, _SENTENCES):
        if tags_of(sentences):
            return sentences
    return None


def tags_of(sentences: Source) -> Source | None:
    if sentences.path.name == "seq.in":
        return next(iter(_renamed(sentences, ["in"], ["out"])), None)
    return next(filter(_holds_tags, _renamed(sentences, _SENTENCES, _TAGS)), None)


def intents_of(sentences: Source) -> Source | None:
    if sentences.path.name == "seq.in":
        return label if (label := sentences.sibling("label")).path.exists() else None
    found = _renamed(sentences, _SENTENCES, _INTENTS)
    return next((file for file in found if not _holds_tags(file)), None)


def _renamed(file: Source, old: list[str], new: list[str]) -> list[Source]:
    """The files beside it whose names have one of the new words for one of the old."""
    parts = re.split(r"([._-])", file.path.name)
    names = [
        "".join([*parts[:index], word, *parts[index + 1 :]])
        for index, part in enumerate(parts)
        if part.lower() in old
        for word in new
    ]
    return [other for other in map(file.sibling, names) if other.path.is_file()]


def _holds_tags(file: Source) -> bool:
    tags = " ".join(file.first_lines()[:20]).split()
    return 2 * sum(are_tags([tag]) for tag in tags) > len(tags)
