"""fastText's lines: `__label__ride 去 虹桥`."""

import re

from zici.formats.reading import Reading
from zici.formats.tagged import tokens
from zici.io.source import Source

_PREFIX = "__label__"
_TOKEN = re.compile(r"[^ \t\v\f\0]+")  # fastText splits at ASCII spaces only


def read(file: Source, reading: Reading) -> None:
    for place, line in file.lines():
        if not line.strip():
            continue
        found = _TOKEN.findall(line.partition("__comment__")[0])  # doccano appends comments
        joined = "".join(token for token in found if token.startswith(_PREFIX))
        labels = [label.rstrip(",，;|") for label in joined.split(_PREFIX)[1:]]
        words = [token for token in found if not token.startswith(_PREFIX)]
        if not words:
            reading.note(place, "left out a line with no text")
            continue
        text, _ = tokens.join(words)
        if not labels:
            reading.add_blank(place, text, "left out a line with no label")
            continue
        if text != " ".join(words):
            reading.note(place, "removed the spaces between Chinese words, as live text has none")
        reading.add_annotated(place, text, labels, ())
