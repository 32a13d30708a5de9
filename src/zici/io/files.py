"""Reading and writing files, with errors that name the place."""

import codecs
import io
import os
import re
import secrets
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from zici.errors import DataError, OutputError, SettingError

StrPath = str | os.PathLike[str]

MAX_FILE_BYTES = 1 << 30
ZIP_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, LookupError, ValueError)

_BLOCK_BYTES = 1 << 20
# Python's codecs for other jobs than files. They give lone surrogates, or errors of their own.
_NOT_FOR_FILES = {"idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape", "utf-7"}
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def one_line(message: object) -> str:
    """A message that quotes a file's content, with line breaks and other controls as escapes."""
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], str(message))


def read_bytes(path: StrPath) -> bytes:
    content = io.BytesIO()
    try:
        with Path(path).open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            # A pipe's size shows only as it is read.
            while size <= MAX_FILE_BYTES and (block := file.read(_BLOCK_BYTES)):
                content.write(block)
                size = max(size, content.tell())
    except OSError as error:
        raise DataError(f"{path}: {error.strerror}") from error
    if size > MAX_FILE_BYTES:
        raise DataError(f"{path}: the file is over the limit of {MAX_FILE_BYTES >> 30} GiB")
    return content.getvalue()


def check_encoding(encoding: str) -> None:
    with suppress(LookupError, ValueError):
        if codecs.lookup(encoding).name not in _NOT_FOR_FILES and "a".encode(encoding):
            return
    raise SettingError(f"unknown encoding {encoding!r}")


def undecodable(encoding: str) -> str:
    return f"not valid {encoding}; name any other encoding with --encoding, such as gbk or utf-16"


def read_text(path: StrPath, encoding: str = "utf-8") -> str:
    """Less any byte order mark."""
    check_encoding(encoding)
    try:
        return (content := read_bytes(path)).decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = 1 + content.count(b"\n", 0, error.start)
        raise DataError(f"{path}:{line}: {undecodable(encoding)}") from error


def read_values(path: StrPath, encoding: str = "utf-8") -> list[str]:
    """The values in a file that has one a line, without blanks or repeats."""
    lines = map(str.strip, read_text(path, encoding).splitlines())
    return list(dict.fromkeys(filter(None, lines)))


def is_plain_zip(archive: ZipFile) -> bool:
    """No password, and no method that Python unpacks without regard to a member's stated size."""
    return not any(
        member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED)
        for member in archive.infolist()
    )


@contextmanager
def replacing(path: StrPath) -> Iterator[BinaryIO]:
    """A file that takes `path`'s place only once all of it is on disk.

    It keeps the permissions of the file that it replaces, and a link to that stays a link.
    """
    try:
        target = Path(os.path.realpath(path))
        old = target.stat() if os.path.lexists(target) else None
        if old and not stat.S_ISREG(old.st_mode):
            raise OutputError(f"{path}: the output must be a file, not a folder, pipe or device")
        partial = target.parent / f".{target.name[:50]}.{secrets.token_hex(4)}.partial"
        target.parent.mkdir(parents=True, exist_ok=True)
        mode = 0o600 if old else 0o666  # Nobody else may open it before it has the old one's.
        try:
            with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if old:
                _copy_permissions(old, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise OutputError(f"{path}: cannot write: {error.strerror}") from error


def _copy_permissions(old: os.stat_result, new: Path) -> None:
    if os.name == "posix":
        for owner in (-1, old.st_gid), (old.st_uid, -1):
            with suppress(OSError):  # Only root may give a file away.
                os.chown(new, *owner)
    other_group = new.stat().st_gid != old.st_gid
    new.chmod(old.st_mode & (0o707 if other_group else 0o777))
