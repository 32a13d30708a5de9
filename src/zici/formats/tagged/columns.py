"""A token and its tag a line, with a blank line between sentences.

MLWA adds a column of word boundaries, and the intent on a last line. CM-Net keeps the intents
in a file of the same name plus `.intent`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from zici.data.utterance import Dataset, Utterance
from zici.errors import DataError
from zici.formats.notes import Notes
from zici.formats.reading import Reading
from zici.formats.tagged import tokens
from zici.io.source import Source

_NUMBERED = re.compile(".[0-9]{1,3}")


@dataclass
class _Sentence:
    place: str
    tokens: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    word_tags: list[str | None] = field(default_factory=list)
    intent: str | None = None
    seconds: list[str] = field(default_factory=list)
    """The second column, where it is not the tag."""

    def words(self) -> tuple[str, ...] | None:
        if not all(self.word_tags):
            return None
        words: list[str] = []
        for token, tag in zip(self.tokens, self.word_tags, strict=True):
            words.append(words.pop() + token if words and tag not in ("B", "S") else token)
        return tuple(words)


def read(file: Source, reading: Reading) -> None:
    sentences = list(_sentences(file))
    _drop_numbering(sentences, file, reading)
    if (companion := file.sibling(f"{file.path.name}.intent")).path.exists():
        intents = [line for _, line in companion.lines() if line.strip()]
        if len(intents) != len(sentences):
            raise DataError(
                f"{companion.name}: {len(intents):,} intents for {len(sentences):,} sentences"
            )
        for sentence, intent in zip(sentences, intents, strict=True):
            if sentence.intent is not None:
                raise DataError(f"{sentence.place}: the sentence's last line has no tag")
            sentence.intent = intent
    spaced = tokens.has_words(sentence.tokens for sentence in sentences)
    has_intents = any(sentence.intent for sentence in sentences)
    for sentence in sentences:
        if has_intents and sentence.intent is None:
            reading.note(sentence.place, "a sentence has no intent, and trains the slots alone")
        text, spans = tokens.join(sentence.tokens, spaced)
        slots = tokens.slots_of(sentence.tags, spans, sentence.place, reading)
        reading.add(sentence.place, text, sentence.intent, slots, sentence.words())


def _sentences(file: Source) -> Iterator[_Sentence]:
    for is_sentence, group in groupby(file.lines(), key=lambda item: _is_token(item[1])):
        if not is_sentence:
            continue
        lines = list(group)
        sentence = _Sentence(lines[0][0])
        last = lines[-1][1]
        if len(lines) > 1 and len(last.split()) == 1 and not tokens.TAGGED_LINE.fullmatch(last):
            sentence.intent = lines.pop()[1]
        seconds = []
        for place, line in lines:
            if not (
                match := tokens.TAGGED_LINE.fullmatch(line) or tokens.WIDE_LINE.fullmatch(line)
            ):
                raise DataError(f"{place}: expected a token and a tag such as O or B-city")
            sentence.tokens.append(match["token"] or " ")
            sentence.tags.append(match["tag"])
            sentence.word_tags.append(match["word"] if match.re is tokens.TAGGED_LINE else None)
            seconds += [match["second"]] if match.re is tokens.WIDE_LINE else []
        if len(seconds) == len(lines):
            sentence.seconds = seconds
        yield sentence


def _is_token(line: str) -> bool:
    return bool(line.strip()) and not line.startswith("-DOCSTART-")


def _drop_numbering(sentences: list[_Sentence], file: Source, reading: Reading) -> None:
    """Some files number a sentence's tokens in a first column, or a word's characters (`州1`)."""
    if all(s.seconds and all(map(str.isdecimal, s.tokens)) for s in sentences):
        for sentence in sentences:
            sentence.tokens = sentence.seconds
    every = [token for sentence in sentences for token in sentence.tokens]
    numbered = [token for token in every if _NUMBERED.fullmatch(token)]
    if len(numbered) > 0.9 * len(every) and not "".join(numbered).isascii():
        reading.note(file.name, "removed each character's place in its word, as in Weibo NER")
        for sentence in sentences:
            sentence.tokens = [re.sub(r"(?<=.)[0-9]+$", "", token) for token in sentence.tokens]


def write(data: Dataset, notes: Notes) -> Iterator[str]:
    for utterance in data:
        text = re.sub("[\t\r\n]", " ", utterance.text)
        if text != utterance.text:
            notes.add(utterance.place, "wrote a text's tabs or line breaks as spaces")
        columns = [
            list(text),
            tokens.tags_of(utterance, [(i, i + 1) for i in range(len(text))], notes),
        ]
        if utterance.words:
            columns.append(_word_tags(utterance))
        yield from (" ".join(row) + "\n" for row in zip(*columns, strict=True))
        if utterance.intent is not None:
            yield tokens.without_spaces(utterance.intent, utterance, notes) + "\n"
        yield "\n"


def _word_tags(utterance: Utterance) -> list[str]:
    """MLWA's tags: B starts a word and E ends a longer one. A space is a word of its own."""
    words = [part for word in utterance.words or () for part in word.split()]
    tags = (tag for word in words for tag in ("B" + "I" * (len(word) - 2) + "E")[: len(word)])
    return ["B" if character.isspace() else next(tags) for character in utterance.text]
