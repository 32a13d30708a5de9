"""Before any work: refuses an output that could not be saved, or that would destroy something."""

import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

from zici.errors import DataError, OutputError, SettingError
from zici.formats import detect, headers
from zici.formats.table.rows import tables
from zici.formats.writing import UNASKED_MARK
from zici.io.files import ZIP_DAMAGE, StrPath
from zici.io.source import Source

Inputs = Iterable[StrPath | int | None]
"""Files and folders. An int is a descriptor."""

_HEAD_BYTES = 1 << 20
_BY_START = {b"par1": "parquet", b"\x93numpy": "npy", b"<!doctype html": "html", b"<html": "html"}
_BY_ENDING = {".zici": "model", ".html": "html", ".htm": "html", ".conll": "columns"}
_BY_ENDING |= {".parquet": "parquet", ".pq": "parquet", ".npy": "npy"}


def check_output(path: StrPath | None, kind: str, inputs: Inputs, *, results: bool = False) -> None:
    """`kind` is `model`, `html` or a format. No path is standard output.

    `results` says that it gets a model's answers, which never replace people's labels.
    """
    if path is None:
        with suppress(OSError):
            # A terminal is both input and output.
            if stat.S_ISREG((found := os.fstat(sys.stdout.fileno())).st_mode):
                _check_not_an_input("<stdout>", found, inputs, in_folders=False)
        return
    target = Path(path)
    try:
        _check_place(target)
        if not target.exists():
            return
        # A model or a page may lie in a folder of data, and is no part of it.
        _check_not_an_input(path, target.stat(), inputs, in_folders=kind not in ("model", "html"))
        if not target.stat().st_size:
            return
        with target.open("rb") as file:
            head = file.read(_HEAD_BYTES)
        old = Source(target, str(path))
        old.text = head.decode("utf-8-sig", "replace").replace("\r\n", "\n")
        if kind == "unasked lists":
            if not old.text.startswith(UNASKED_MARK):
                raise SettingError(f"{path}: the lists would replace this file; move it first")
        elif kind not in _kinds(old, head):
            raise SettingError(
                f"{path}: the output would replace another kind of file; name another"
            )
        elif results and _is_labelled(old, kind):
            raise SettingError(f"{path}: the output would replace labelled data; name another")
    except (OSError, RuntimeError) as error:  # Such as a name too long, or a loop of links.
        raise OutputError(f"{path}: cannot write: {getattr(error, 'strerror', error)}") from error


def _check_place(target: Path) -> None:
    if target.exists() and not target.is_file():
        raise SettingError(f"{target}: the output must be a file, not a folder, pipe or device")
    folder = next(parent for parent in target.resolve().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise OutputError(f"{target}: cannot write in {folder}")


def _check_not_an_input(
    name: StrPath, target: os.stat_result, inputs: Inputs, in_folders: bool
) -> None:
    """Under any name, links included."""
    for source in inputs:
        for file in _files(source) if in_folders else [source]:
            with suppress(OSError, ValueError):
                if file is not None and os.path.samestat(target, os.stat(file)):  # noqa: PTH116
                    raise SettingError(f"{name}: the output would replace an input; name another")


def _files(source: StrPath | int | None) -> Iterator[StrPath | int | None]:
    yield source
    seen = set()
    for folder, below, names in (
        os.walk(source, followlinks=True) if isinstance(source, str | os.PathLike) else ()
    ):
        seen.add(Path(folder).resolve())
        below[:] = [name for name in below if Path(folder, name).resolve() not in seen]
        yield from (Path(folder, name) for name in names)


def _kinds(file: Source, head: bytes) -> set[str | None]:
    """What a file may pass for: by its content, and where that tells nothing by its ending."""
    for start, kind in _BY_START.items():
        if head[:100].lstrip().lower().startswith(start):
            return {kind}
    if head.startswith(b"PK"):
        with suppress(*ZIP_DAMAGE), ZipFile(file.path) as archive:
            names = set(archive.namelist())
            return {"model" if "manifest.json" in names else "xlsx" * ("xl/workbook.xml" in names)}
    if file.path.name in ("seq.in", "seq.out", "label") and file.sibling("seq.in").path.exists():
        return {"seq-in"}
    if re.match(r'\{.*"(predicted\d*_)?(ranking|vector)":', file.text):
        return {"jsonl"}  # Results, whatever keys they carry from their input.
    try:
        format = detect.format_of(file)
    except DataError:
        format = None
    if format == "rasa" and file.suffix in detect.YAML_SUFFIXES:
        # A domain, a config and stories are Rasa's too, and zici writes none of them.
        rest = re.search(r"^(?!version:|nlu:|responses:)\w+:", file.text, re.M)
        return {"rasa"} if not rest and re.search(r"^nlu:(?!\s*url:)", file.text, re.M) else set()
    if format is None and file.suffix in detect.YAML_SUFFIXES and ":" not in file.text:
        return {"rasa", "lists"}
    if format is None and file.suffix == ".json" and not file.text.lstrip().startswith("{"):
        return {"jsonl"}
    return {format or _BY_ENDING.get(file.suffix)}


def _is_labelled(file: Source, kind: str) -> bool:
    names: list[str] = []
    with suppress(DataError, StopIteration):
        if kind == "jsonl":
            names = re.findall(r'"([^"]*)"\s*:', file.text.partition("\n")[0])
        elif kind in ("csv", "tsv", "xlsx"):
            names = next(tables(file, kind, None, None, labelled=False)).layout.header or []
    is_result = any(name.endswith(("confidence", "vector")) for name in names)
    return not is_result and ("slots" in names or bool(headers.find(names, None, headers.LABEL)))
