"""Reading and writing files, with errors that name the place."""

import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from zici.errors import DataError, OutputError, SettingError

StrPath = str | os.PathLike[str]

MAX_FILE_BYTES = 1 << 30


def read_bytes(path: StrPath) -> bytes:
    try:
        if Path(path).stat().st_size > MAX_FILE_BYTES:
            raise DataError(f"{path}: the file is over the limit of {MAX_FILE_BYTES >> 30} GiB")
        return Path(path).read_bytes()
    except OSError as error:
        raise DataError(f"{path}: {error.strerror}") from error


def decode(content: bytes, name: StrPath, encoding: str = "utf-8", first_line: int = 1) -> str:
    """The text of some bytes from the file `name`, less any byte order mark."""
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except LookupError as error:
        raise SettingError(f"unknown encoding {encoding!r}") from error
    except UnicodeDecodeError as error:
        line = first_line + content.count(b"\n", 0, error.start)
        raise DataError(
            f"{name}:{line}: not valid {encoding}; "
            "if the file is in another encoding, name it with --encoding (such as gbk or utf-16)"
        ) from error


def read_text(path: StrPath, encoding: str = "utf-8") -> str:
    return decode(read_bytes(path), path, encoding)


def check_output(path: StrPath, inputs: Iterable[StrPath | None]) -> None:
    """Before long work: refuses a result that could not be saved, or would replace an input."""
    target = Path(path).resolve()
    if any(each and Path(each).resolve() == target for each in inputs):
        raise OutputError(f"{path}: the output would replace an input; name another")
    if target.is_dir():
        raise OutputError(f"{path}: this is a folder; name a file")
    folder = next(parent for parent in target.parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise OutputError(f"{path}: cannot write in {folder}")


@contextmanager
def replacing(path: StrPath) -> Iterator[BinaryIO]:
    """A file that takes `path`'s place only once all of it is on disk."""
    target = Path(path)
    partial = target.parent / f".{target.name}.{secrets.token_hex(4)}.partial"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise OutputError(f"{path}: cannot write: {error.strerror}") from error
