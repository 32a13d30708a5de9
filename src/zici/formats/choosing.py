"""Sends each file, folder and zip to its reader."""

from importlib import import_module

from zici.errors import DataError
from zici.formats import detect, folders
from zici.formats.reading import Reading
from zici.io.source import Source

READERS = {
    "jsonl": "jsonl",
    "lists": "lists",
    "rasa": "rasa.project",
    "hassil": "hassil",
    "csv": "table.examples",
    "tsv": "table.examples",
    "xlsx": "table.examples",
    "fasttext": "fasttext",
    "columns": "tagged.columns",
    "seq-in": "tagged.seq_in",
    "token-arrays": "tagged.arrays",
    "cluener": "cluener",
    "smp2019": "smp2019",
    "massive": "massive",
    "snips": "agents.snips",
    "dialogflow": "agents.dialogflow",
    "doccano": "annotated.doccano",
    "label-studio": "annotated.label_studio",
}
"""A format's name to its module, which is imported only when it is needed."""


def read_path(source: Source, reading: Reading) -> None:
    try:
        if source.path.is_dir():
            _read_folder(source, reading)
        elif source.suffix == ".zip":
            _read_zip(source, reading)
        elif format := reading.format or detect.format_of(source):
            _read_as(format, source, reading)
        elif not source.text.strip():
            raise DataError(f"{source.name}: the file is empty")
        else:
            raise DataError(
                f"{source.name}: cannot tell the format; name it with --format, "
                f"one of {', '.join(READERS)}"
            )
    except OSError as error:
        raise DataError(f"{error.filename or source.name}: {error.strerror}") from error


def _read_as(format: str, source: Source, reading: Reading) -> None:
    import_module(f"zici.formats.{READERS[format]}").read(source, reading)


def _read_zip(source: Source, reading: Reading) -> None:
    from zici.io.archive import unpacked

    with unpacked(source) as folder:
        _read_folder(folder, reading, in_zip=True)


def _read_folder(folder: Source, reading: Reading, in_zip: bool = False) -> None:
    if whole := detect.format_of_folder(folder):
        _read_as(whole, folder, reading)
        return
    for entry in folders.in_partition(folder, folders.walk(folder), reading):
        if entry.path.is_dir():
            _read_folder(entry, reading)
        elif entry.suffix == ".zip" and not in_zip:
            _read_zip(entry, reading)
        elif entry.suffix in detect.DATA_SUFFIXES and (format := detect.format_of(entry)):
            _read_as(reading.format or format, entry, reading)
        else:
            reading.note(entry.name, "left out a file that is in no known format")
