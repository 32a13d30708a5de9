"""Files with a sentence a line: tokens in `seq.in`, tags in `seq.out`, intents in `label`.

They may have other names, such as `sentences.txt` and `tags.txt`.
"""

import re
from itertools import pairwise

from zici.data.utterance import Dataset, Utterance
from zici.errors import DataError
from zici.formats.notes import Notes
from zici.formats.reading import Reading
from zici.formats.tagged import pairs, tokens
from zici.io.source import Source

_TOKEN = re.compile(rf"(?!\s)[{tokens.UNSPACED}]|[^\s{tokens.UNSPACED}]+")


def read(file: Source, reading: Reading) -> None:
    file = pairs.sentences_of(file) or file
    if file.path.resolve() in reading.paired:
        return
    reading.paired.add(file.path.resolve())
    lines = list(file.lines())
    sentences = [re.findall(r"[^ \t]+", line) for _, line in lines]
    tag_lines, intents = (
        _beside(file, other, len(lines)) for other in (pairs.tags_of(file), pairs.intents_of(file))
    )
    if not tag_lines and not intents:
        raise DataError(f"{file.name}: there is no seq.out or label file beside it")
    for index, (_, tag_line) in enumerate(
        tag_lines
    ):  # A text with no spaces has a tag a character.
        if len(sentences[index]) == 1 and len(sentences[index][0]) == len(tag_line.split()):
            sentences[index] = list(sentences[index][0])
    spaced = tokens.has_words(sentences)
    for index, ((place, _), words) in enumerate(zip(lines, sentences, strict=True)):
        tag_place, tag_line = tag_lines[index] if tag_lines else (place, "O " * len(words))
        intent = intents[index][1].strip() if intents else ""
        if len(tags := tag_line.split()) != len(words):
            raise DataError(
                f"{tag_place}: {len(tags)} tags for the {len(words)} tokens in {file.path.name}"
            )
        if words or intent:
            text, spans = tokens.join(words, spaced)
            reading.add(
                place, text, intent or None, tokens.slots_of(tags, spans, tag_place, reading)
            )


def _beside(file: Source, other: Source | None, count: int) -> list[tuple[str, str]]:
    lines = list(other.lines()) if other else []
    if other and lines and len(lines) != count:
        raise DataError(f"{other.name}: {len(lines):,} lines for the {count:,} in {file.path.name}")
    return lines


def write(data: Dataset, notes: Notes) -> dict[str, str]:
    """Each file's name and content."""
    has_intents = bool(data.intents)
    rows = []
    for utterance in data:
        if has_intents and utterance.intent is None:
            notes.add(utterance.place, "left out an example with no intent")
        else:
            spans = _spans(utterance)
            rows.append((utterance, spans, [utterance.text[start:end] for start, end in spans]))
    spaced = tokens.has_words(words for _, _, words in rows)
    files: dict[str, list[str]] = {"seq.in": [], "seq.out": [], "label": []}
    for utterance, spans, words in rows:
        if tokens.join(words, spaced)[0] != utterance.text:
            notes.add(utterance.place, "changed the spaces in a text")
        files["seq.in"].append(" ".join(words))
        files["seq.out"].append(" ".join(tokens.tags_of(utterance, spans, notes)))
        if utterance.intent is not None:
            files["label"].append(tokens.without_spaces(utterance.intent, utterance, notes))
    return {name: "".join(f"{line}\n" for line in lines) for name, lines in files.items()}


def _spans(utterance: Utterance) -> list[tokens.Span]:
    """A token is a Han character or a run of others, cut at the edges of slots."""
    inner = (edge for slot in utterance.slots for edge in (slot.start, slot.end))
    edges = [0, *inner, len(utterance.text)]
    return [
        token.span()
        for start, end in pairwise(edges)
        for token in _TOKEN.finditer(utterance.text, start, end)
    ]
