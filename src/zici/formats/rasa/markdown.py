"""Rasa's Markdown, up to version 2: `## intent:ride`, then an example a bullet."""

import re
from collections.abc import Iterator

from zici.errors import DataError
from zici.formats.detect import RASA_HEADING
from zici.formats.rasa import items as rasa_items
from zici.formats.reading import Reading
from zici.io.source import Source

_COMMENT = re.compile(r"<!--.*?(-->|\Z)", re.DOTALL)


def read(file: Source, reading: Reading) -> None:
    for place, kind, name, lines in _sections(file):
        items = []
        for line_place, line in lines:
            if kind and line[0] in "-*+":
                items.append((line_place, line[1:].strip()))
            elif kind == "lookup":
                rasa_items.add_lookup_file(line_place, name, line, file, reading)
            else:
                reading.note(line_place, "left out a line that is no bullet under '## intent:...'")
        if kind:
            rasa_items.add_items(place, kind, name, items, reading)


def _sections(file: Source) -> Iterator[tuple[str, str, str, list[tuple[str, str]]]]:
    """Each heading's place, kind and name, and the lines under it. Other headings have no kind."""

    def blanked(comment: re.Match[str]) -> str:
        if not comment[1]:
            line = file.text.count("\n", 0, comment.start()) + 1
            raise DataError(f"{file.name}:{line}: the comment is not closed")
        return "\n" * comment[0].count("\n")

    start, kind, name = file.name, "", ""
    lines: list[tuple[str, str]] = []
    for number, raw in enumerate(_COMMENT.sub(blanked, file.text).split("\n"), 1):
        place, line = f"{file.name}:{number}", raw.strip()
        if (heading := RASA_HEADING.match(line)) or line.startswith("##"):
            yield start, kind, name, lines
            kind, name = (heading[1].lower(), heading[2].strip()) if heading else ("", "")
            start, lines = place, []
        elif line:
            lines.append((place, line))
    yield start, kind, name, lines
