"""Rasa: a project folder, or one file in YAML, Markdown or JSON."""

import re
from pathlib import Path

from zici.formats import detect, folders
from zici.formats.rasa import json as rasa_json
from zici.formats.rasa import markdown as rasa_markdown
from zici.formats.rasa import yaml as rasa_yaml
from zici.formats.reading import PARTITIONS, Reading
from zici.io.source import Source

_SUFFIXES = {*detect.YAML_SUFFIXES, ".json", ".md"}
_SETTINGS = ("domain.yml", "domain.yaml", "domain", "config.yml", "config.yaml")


def read(source: Source, reading: Reading) -> None:
    reading.data.assistant = True
    if source.path.is_dir():
        _read_project(source, reading)
    elif source.suffix == ".md" or (source.suffix not in _SUFFIXES and _has_headings(source)):
        rasa_markdown.read(source, reading)
    elif source.suffix not in detect.YAML_SUFFIXES and re.match(r"\s*[{\[]", source.text):
        rasa_json.read(source, reading)
    else:
        rasa_yaml.read(source, reading)


def _has_headings(file: Source) -> bool:
    return bool(detect.RASA_HEADING.search(file.text) or detect.RASA_RESPONSES.search(file.text))


def _read_project(project: Source, reading: Reading) -> None:
    data = project if detect.is_rasa_data(project) else project / "data"
    files = [file for file in folders.walk(data) if file.suffix in detect.DATA_SUFFIXES - {".txt"}]
    partitions = [_partition_of(file.path.relative_to(data.path)) for file in files]
    wanted = reading.partition if reading.partition in partitions else "train"
    for file, partition in zip(files, partitions, strict=True):
        if partition != wanted:
            reading.note(file.name, f"left out a file not in the {wanted} partition")
        elif detect.format_of(file) == "rasa":
            read(file, reading)
        else:
            reading.note(file.name, "left out a file that is not Rasa training data")
    for child in map(data.sibling, _SETTINGS):
        for file in folders.walk(child) if child.path.is_dir() else [child]:
            if file.suffix in detect.YAML_SUFFIXES and file.path.exists():
                rasa_yaml.read(file, reading)


def _partition_of(path: Path) -> str:
    """Only a whole name counts here: `test_drive.yml` and `train/` may well be subjects."""
    names = (re.sub(r"^nlu_|_(data|nlu|set)$", "", Path(part).stem.lower()) for part in path.parts)
    held_out = (PARTITIONS[name] for name in names if PARTITIONS.get(name, "train") != "train")
    return next(held_out, "train")
