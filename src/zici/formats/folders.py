"""The data in a folder, and which of it belongs to the partition being read."""

import re
from collections.abc import Iterator
from pathlib import Path

from zici.errors import DataError
from zici.formats.detect import format_of_folder
from zici.formats.reading import PARTITIONS, Reading
from zici.io.archive import MAX_FOLDER_DEPTH
from zici.io.source import Source

_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|(?:训练|验证|测试|开发)集?")


def walk(folder: Source) -> list[Source]:
    """The files below a folder. A project inside it is one entry."""
    seen: set[Path] = set()

    def entries(parent: Source, depth: int) -> Iterator[Source]:
        if depth > MAX_FOLDER_DEPTH:
            raise DataError(f"{folder.name}: folders nest past the limit of {MAX_FOLDER_DEPTH}")
        seen.add(parent.path.resolve())
        for child in parent.children():
            if not child.path.is_dir():
                if not _is_companion(child.path):
                    yield child
            elif child.path.resolve() not in seen:
                yield from [child] if format_of_folder(child) else entries(child, depth + 1)

    return list(entries(folder, 0))


def _is_companion(path: Path) -> bool:
    """Whether a file is read with another, or only repeats it as MLWA's `_raw` files do."""
    if path.name in ("seq.out", "label"):
        return path.with_name("seq.in").exists()
    main = re.sub(r"\.intent$|_raw(?=\.txt$)", "", path.name)
    return main != path.name and path.with_name(main).exists()


def in_partition(folder: Source, entries: list[Source], reading: Reading) -> list[Source]:
    """The entries to read, where their names split them into train, dev and test."""
    named = [_partition_of(entry.path.relative_to(folder.path)) for entry in entries]
    found = set(named)
    if len(found) < 2 or not found & {"dev", "test"}:
        return entries
    # Beside a training file, a file such as all.csv may well hold the test rows too.
    unnamed = None if "train" in found else "train"
    partitions = [partition or unnamed for partition in named]
    if reading.partition not in partitions:
        raise DataError(f"{folder.name}: there is no {reading.partition} partition; name a file")
    chosen = []
    for entry, partition in zip(entries, partitions, strict=True):
        if partition == reading.partition or entry.path.name.endswith("lists.yml"):
            chosen.append(entry)
        else:
            reading.note(entry.name, f"left out a file not in the {reading.partition} partition")
    return chosen


def _partition_of(path: Path) -> str | None:
    """The innermost name decides, and in one name such as `train_test` the last word does."""
    words = (word.lower() for word in reversed(_NAME_WORD.findall(str(path))))
    return next((PARTITIONS[word] for word in words if word in PARTITIONS), None)
