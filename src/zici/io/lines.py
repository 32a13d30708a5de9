"""The lines of a file of any size, or of standard input, as they arrive."""

import codecs
import io
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any

from zici.errors import DataError
from zici.io.files import check_encoding, undecodable
from zici.io.source import STDIN, Source

MAX_LINE_LENGTH = 1 << 24
_BLOCK_BYTES = 1 << 18
_has_undecoded_bytes = re.compile("[\ud800-\udfff]").search


def line_blocks(file: Source) -> Iterator[list[str]]:
    """The lines that each read completes, with their ends. Check each with `line_problem`."""
    check_encoding(file.encoding)
    try:
        # Undecoded bytes become surrogates, so they spoil their own line and no other.
        characters = codecs.getincrementaldecoder(file.encoding)("surrogateescape")
        decode = io.IncrementalNewlineDecoder(characters, translate=False).decode
        stream: Any = nullcontext(sys.stdin.buffer) if file.path is STDIN else file.path.open("rb")
        with stream as content:
            size = 0 if file.path is STDIN else file.path.stat().st_size
            unfinished, n_lines, n_bytes = "", 0, 0
            while block := content.read1(_BLOCK_BYTES):
                # With a mark at the end, the last line is always the unfinished one.
                lines = io.StringIO(decode(block) + "$", newline="").readlines()
                lines[-1] = lines[-1][:-1]
                # The rest of a line that is already too long is not kept.
                too_long = len(unfinished) > MAX_LINE_LENGTH
                lines[0] = unfinished if too_long else unfinished + lines[0]
                unfinished = lines.pop()
                n_lines, n_bytes = n_lines + len(lines), n_bytes + len(block)
                file.expected_lines = n_lines * size / n_bytes
                # Files that were joined have a byte order mark at the start of any line.
                yield [line.removeprefix("\ufeff") for line in lines]
            if last := (unfinished + decode(b"", final=True)).removeprefix("\ufeff"):
                yield [last]
    except OSError as error:
        raise DataError(f"{file.name}: {error.strerror}") from error
    except UnicodeError as error:
        raise DataError(f"{file.name}: {undecodable(file.encoding)}") from error


def line_problem(line: str, encoding: str) -> str | None:
    if len(line) > MAX_LINE_LENGTH:
        return f"the line is over the limit of {MAX_LINE_LENGTH:,} characters"
    return undecodable(encoding) if _has_undecoded_bytes(line) else None
