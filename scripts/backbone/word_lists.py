"""The model-written lists in names/ and topics/."""

from pathlib import Path


def read_lists(folder: str) -> dict[str, list[str]]:
    paths = sorted((Path(__file__).parent / folder).glob("*.txt"))
    return {path.stem: split_values(path.read_text("utf-8")) for path in paths}


def split_values(text: str) -> list[str]:
    return [value.replace("_", " ") for value in text.split()]


def read_names() -> dict[str, list[str]]:
    """By kind. People name a city or a district with its suffix or without."""
    names = read_lists("names")
    names["city"] += [f"{city}市" for city in names["city"] if len(city) < 4]
    names["district"] += [name[:-1] for name in names["district"] if len(name) in (3, 4)]
    return names
