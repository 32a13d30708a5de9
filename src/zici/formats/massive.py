"""MASSIVE: every partition in one file, and slots marked as `去 [place_name : 虹桥]`."""

import re

from msgspec import Struct

from zici.data.utterance import Slot
from zici.formats.reading import Reading
from zici.io import json_file
from zici.io.source import Source

_PIECE = re.compile(r"\[([^\[\]:]+) : ([^\[\]]+)\]|[^\[]+|\[")


class _Row(Struct):
    partition: str
    intent: str | int
    utt: str
    annot_utt: str


def read(file: Source, reading: Reading) -> None:
    for place, row in json_file.rows(file, _Row):
        if not reading.wants(place, row.partition):
            continue
        # `annot_utt` has spaces that `utt` lacks, so they are aligned by their other characters.
        spelt = ""
        marked = []
        for piece in _PIECE.finditer(row.annot_utt):
            letters = "".join((piece[2] or piece[0]).split())
            if piece[1] and letters:
                marked.append((piece[1].strip(), len(spelt), len(spelt) + len(letters) - 1))
            spelt += letters
        offsets = [offset for offset, letter in enumerate(row.utt) if not letter.isspace()]
        if len(spelt) != len(offsets) or spelt.lower() != "".join(row.utt.lower().split()):
            reading.note(place, "left out a row whose annot_utt does not spell its utt")
            continue
        slots = [Slot(name, offsets[first], offsets[last] + 1) for name, first, last in marked]
        reading.add(place, row.utt, str(row.intent), slots)
