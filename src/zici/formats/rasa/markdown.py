"""Rasa's Markdown, up to version 2: `## intent:ride`, then an example a bullet."""

import re
from collections.abc import Iterator

from zici.errors import DataError
from zici.formats.detect import RASA_HEADING, RASA_RESPONSES
from zici.formats.rasa import items as rasa_items
from zici.formats.reading import Reading
from zici.io.source import Source

_COMMENT = re.compile(r"<!--.*?(-->|\Z)", re.DOTALL)
_ENDS_SECTION = re.compile(
    r"[ \t]*##(?:.*:|[ \t]*(?i:intent|synonym|regex|lookup)\b"
    r"|.*\s*+\*.*\n[ \t]+- *(?:utter|action)_)"
)
"""A misspelt heading or a story's, whose bullets must not join the section before."""


def read(file: Source, reading: Reading) -> None:
    for place, kind, name, lines in _sections(file):
        if kind == "responses":
            _add_responses(lines, reading)
            continue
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


def _add_responses(lines: list[tuple[str, str]], reading: Reading) -> None:
    label = ""
    for place, line in lines:
        if line[0] == "*":
            label = line[1:].strip()
        elif line[0] == "-" and "/" in label:
            known = reading.data.responses.setdefault(label, [])
            if (response := {"text": line[1:].strip()}) not in known:
                known.append(response)
            reading.list_sources.setdefault(("responses", label), place)
        else:
            reading.note(place, "left out a line that is no response under '* intent/key'")


def _sections(file: Source) -> Iterator[tuple[str, str, str, list[tuple[str, str]]]]:
    """Each heading's place, kind and name, and the lines under it. Some headings have no kind."""

    def blanked(comment: re.Match[str]) -> str:
        if not comment[1]:
            line = file.text.count("\n", 0, comment.start()) + 1
            raise DataError(f"{file.name}:{line}: the comment is not closed")
        return "\n" * comment[0].count("\n")

    start, kind, name = file.name, "", ""
    lines: list[tuple[str, str]] = []
    text, end = _COMMENT.sub(blanked, file.text), 0
    for number, raw in enumerate(text.split("\n"), 1):
        place, line, at, end = f"{file.name}:{number}", raw.strip(), end, end + len(raw) + 1
        responses = RASA_RESPONSES.match(text, at)
        if (heading := RASA_HEADING.match(line)) or responses or _ENDS_SECTION.match(text, at):
            yield start, kind, name, lines
            kind, name = (heading[1].lower(), heading[2].strip()) if heading else ("", "")
            start, lines = place, []
            kind = kind or ("responses" if responses else "")
        elif line.startswith("#") and kind:
            pass  # As in Rasa, the section goes on past a heading of the writer's own.
        elif line:
            lines.append((place, line))
    yield start, kind, name, lines
