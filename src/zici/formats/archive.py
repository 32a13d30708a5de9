"""Zips, with limits on what they expand to."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from zici.errors import DataError
from zici.formats.source import Source

MAX_EXPANDED_BYTES = 512 << 20
MAX_MEMBERS = 50_000
DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError)


@contextmanager
def opened(source: Source) -> Iterator[ZipFile]:
    try:
        with ZipFile(source.path) as archive:
            members = archive.infolist()
            if len(members) > MAX_MEMBERS:
                raise DataError(f"{source.name}: it holds over the limit of {MAX_MEMBERS:,} files")
            if sum(member.file_size for member in members) > MAX_EXPANDED_BYTES:
                limit = MAX_EXPANDED_BYTES >> 20
                raise DataError(f"{source.name}: it expands to over the limit of {limit} MiB")
            # Python unpacks other methods without regard to the size that a member declares.
            if any(
                member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED)
                for member in members
            ):
                raise DataError(f"{source.name}: it has a password or an unusual compression")
            yield archive
    except DAMAGE as error:
        raise DataError(f"{source.name}: damaged, or not {source.suffix}: {error}") from error


@contextmanager
def unpacked(source: Source) -> Iterator[Source]:
    """A zip as a folder that goes by the zip's name."""
    with TemporaryDirectory() as folder:
        with opened(source) as archive:
            archive.extractall(folder)
        try:
            yield Source(Path(folder), source.name, source.encoding)
        except DataError as error:
            raise DataError(str(error).replace(folder, source.name)) from error
