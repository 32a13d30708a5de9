"""Our own format: a JSON object a line, with `text`, `intent` and `slots`."""

from pathlib import Path

import msgspec

from zici.errors import DataError
from zici.files import read_text
from zici.utterance import Dataset, Slot, Utterance


class Row(msgspec.Struct, omit_defaults=True, gc=False):
    text: str
    intent: str | None = None
    slots: tuple[Slot, ...] = ()
    words: tuple[str, ...] | None = None


def read(path: Path, encoding: str) -> Dataset:
    data = Dataset()
    decoder = msgspec.json.Decoder(Row)
    for number, line in enumerate(read_text(path, encoding).split("\n"), 1):
        if line.strip():
            source = f"{path}:{number}"
            try:
                row = decoder.decode(line)
            except msgspec.DecodeError as error:
                raise DataError(f"{source}: {error}") from error
            data.utterances.append(Utterance(row.text, row.intent, row.slots, row.words, source))
    return data
