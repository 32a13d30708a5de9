"""Zips, with limits on what they expand to."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from zici.errors import DataError
from zici.io.files import ZIP_DAMAGE, is_plain_zip
from zici.io.source import Source

MAX_EXPANDED_BYTES = 512 << 20
MAX_MEMBERS = 50_000
MAX_FOLDER_DEPTH = 32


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
            if any(member.filename.count("/") > MAX_FOLDER_DEPTH + 1 for member in members):
                raise DataError(f"{source.name}: folders nest past the limit of {MAX_FOLDER_DEPTH}")
            if not is_plain_zip(archive):
                raise DataError(f"{source.name}: it has a password or an unusual compression")
            yield archive
    except ZIP_DAMAGE as error:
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
