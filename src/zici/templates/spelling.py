"""Drawn pieces as one text."""

import re
from collections.abc import Iterable

from zici.data.utterance import Slot
from zici.templates.grammar import Piece

is_unspaced = re.compile("[\u3001-\u30ff\u3400-\u9fff\uff01-\uff20]").search
"""Whether a text has a character of a script that is written with no spaces."""
has_percent_sign = re.compile("^百分之|[%％]$").search
_SPACES = re.compile(r"\s+")


def spell(pieces: Iterable[Piece]) -> tuple[str, list[Slot]]:
    """Spaces are single, and none is left beside Chinese or Japanese or at a slot's edge."""
    text, slots, wants_space = "", [], False
    for said, label, value, _ in _with_percent_signs(pieces):
        said = said if label else _SPACES.sub(_one_space, said)
        wants_space |= said[:1].isspace()
        if bare := said.strip():
            if wants_space and text and not is_unspaced(text[-1] + bare[0]):
                text += " "
            if label:
                name, role, group = label
                meant = None if value == bare else value
                slots.append(Slot(name, len(text), len(text) + len(bare), meant, role, group))
            text, wants_space = text + bare, said[-1].isspace()
    return text, slots


def _one_space(match: re.Match[str]) -> str:
    start, end = match.span()
    return "" if is_unspaced(match.string[max(start - 1, 0) : end + 1]) else " "


def _with_percent_signs(pieces: Iterable[Piece]) -> list[Piece]:
    """A typed slot takes a whole expression, so a number takes its sign. Nobody says both."""
    row = [Piece("")]  # Wording and slots by turns.
    for piece in pieces:
        if piece.label:
            row += piece, Piece("")
        else:
            row[-1] = Piece(row[-1].text + piece.text)
    for index in range(1, len(row), 2):
        before, number, after = row[index - 1 : index + 2]
        if not number.is_number or number.value:
            continue
        if sign := re.match(r"\s*[%％]", after.text):
            row[index] = number._replace(text=number.text + sign[0])
            row[index + 1] = Piece(after.text[sign.end() :])
        if before.text.endswith("百分之"):
            row[index - 1] = Piece(before.text.removesuffix("百分之"))
            row[index] = number._replace(text=f"百分之{number.text}")
    return row
