"""Tells a format from a file's name and structure."""

import re
from typing import Any

from zici.errors import DataError
from zici.formats import headers
from zici.formats.tagged import arrays, pairs
from zici.formats.tagged.tokens import TAGGED_LINE, WIDE_LINE, are_tags
from zici.io import json_file
from zici.io.source import Source

YAML_SUFFIXES = {".yml", ".yaml"}
DATA_SUFFIXES = YAML_SUFFIXES | {
    *(".jsonl", ".ndjson", ".json", ".md", ".csv", ".tsv", ".xlsx", ".xlsm", ".txt", ".in"),
    *(".train", ".dev", ".valid", ".test", ".bio", ".bioes", ".bmes", ".conll"),
}
"""The files of a folder that are worth opening."""
LIST_KEYS = (
    "values",
    "patterns",
    "synonyms",
    "slot_types",
    "complete",
    "retrieval_intents",
    "slot_synonyms",
    "intent_synonyms",
    "intent_slot_types",
)
RASA_HEADING = re.compile(r"^[ \t]*#+\s*(intent|synonym|regex|lookup)\s*[:：](.*)", re.I | re.M)
RASA_RESPONSES = re.compile(
    r"^[ \t]*##.*\s*+\*[^:/\n]*/[^:\n]*\n\s*+-(?![ \t]*(?:utter|action|respond)_)", re.M
)
"""A heading, `* faq/fare`, and a line that is no step of a story."""

_RASA_KEYS = {"nlu", "responses", "stories", "rules", "intents", "pipeline", "policies", "recipe"}
_DOCCANO_KEYS = "label", "labels", "cats", "entities", "annotations"
_YAML_KEY = re.compile(r"""^["']?(\w+)["']?[ \t]*:""", re.M)
_SENTENCES = re.compile(r"""[-{]\s*["']?sentences["']?[ \t]*:|\bdata:(\s|#.*)*+-""")
_SNIPS_YAML = re.compile(r"""^type:\s*["']?(intent|entity)\b""", re.M)


def format_of_folder(folder: Source) -> str | None:
    """The format of a folder that is read as a whole."""
    path = folder.path
    if any(path.glob("intents/*_usersays_*.json")) or (path / "agent.json").is_file():
        return "dialogflow"
    return "rasa" if is_rasa_data(folder / "data") or is_rasa_data(folder) else None


def is_rasa_data(folder: Source) -> bool:
    """Whether a folder is the `data` of a Rasa project."""
    if folder.path.name != "data" or not folder.path.is_dir():
        return False
    settings = map(folder.sibling, ("config.yml", "config.yaml", "domain.yml"))
    return any(folder.path.parent.glob("domain/*.yml")) or any(
        file.path.is_file() and _yaml_keys(file) & _RASA_KEYS for file in settings
    )


def format_of(file: Source) -> str | None:
    if file.suffix in (".xlsx", ".xlsm"):
        return "xlsx"
    if file.suffix in (".xls", ".et", ".ods", ".numbers"):
        raise DataError(f"{file.name}: save this spreadsheet as .xlsx or .csv")
    if file.suffix in (".csv", ".tsv"):
        return file.suffix[1:]
    if file.path.name == "seq.in":
        return "seq-in"
    if not (lines := file.first_lines()):
        return None
    if file.suffix in YAML_SUFFIXES:
        return _yaml_format(file)
    if file.suffix == ".md":
        return (
            "rasa" if RASA_HEADING.search(file.text) or RASA_RESPONSES.search(file.text) else None
        )
    if file.suffix in (".json", ".jsonl", ".ndjson") or re.match(r'\s*(\[\s*)?\{\s*"', file.text):
        return _json_format(file)
    if any("__label__" in line for line in lines):
        return "fasttext"
    if pairs.sentences_of(file):
        return "seq-in"
    tagged = (TAGGED_LINE.fullmatch(line) or WIDE_LINE.fullmatch(line) for line in lines)
    if 2 * sum(map(bool, tagged)) >= len(lines) and not are_tags(" ".join(lines).split()):
        return "columns"
    if any(sum(mark in line for line in lines) >= 0.7 * len(lines) for mark in "\t,;|"):
        return "csv"
    return None


def _yaml_keys(file: Source) -> set[str]:
    return {key.lower() for key in _YAML_KEY.findall(file.text)}


def _yaml_format(file: Source) -> str | None:
    keys = _yaml_keys(file)
    if _SNIPS_YAML.search(file.text):
        return "snips"
    if _is_hassil(keys) or ("intents" in keys and _SENTENCES.search(file.text)):
        return "hassil"
    if keys & {*LIST_KEYS, "assistant"} and "nlu" not in keys:
        return "lists"
    return "rasa" if keys & _RASA_KEYS or re.search(r"""\bnlu["']?\s*:""", file.text) else None


def _is_hassil(keys: set[str]) -> bool:
    """By the keys of a file that may have no templates of its own."""
    return bool(keys & {"expansion_rules", "lists", "skip_words"}) or (
        keys == {"language", "responses"}
    )


def _has_templates(intents: Any) -> bool:
    return isinstance(intents, dict) and any(
        isinstance(intent, dict) and "data" in intent for intent in intents.values()
    )


def _json_format(file: Source) -> str | None:
    if not json_file.holds_rows(file):
        document = json_file.JsonDocument(file).decode(dict[str, Any])
        if "rasa_nlu_data" in document:
            return "rasa"
        if _is_hassil(set(document)) or _has_templates(document.get("intents")):
            return "hassil"
        if document.keys() & LIST_KEYS:
            return "lists"
        if isinstance(document.get("intents"), dict) or _is_snips_benchmark(document):
            return "snips"
        if not (headers.find(list(document), None, headers.TEXT) or arrays.tags_key(document)):
            return None
    rows = [row for row in json_file.first_rows(file) if isinstance(row, dict)]
    shapes = {(key.lower(), type(value)) for row in rows for key, value in row.items()}
    keys = {key for key, _ in shapes}
    # Any other key of doccano's rows may be metadata that it passed through.
    marked = {key for key in _DOCCANO_KEYS if (key, list) in shapes}
    if marked and ("comments", list) in shapes and any("Comments" in row for row in rows):
        return "doccano"
    if any(map(arrays.tags_key, rows)):
        return "token-arrays"
    if ("label", dict) in shapes:
        return "cluener"
    if "annot_utt" in keys:
        return "massive"
    if "annotation_id" in keys or (
        ("data", dict) in shapes and keys & {"annotations", "completions"}
    ):
        return "label-studio"
    if ("slots", dict) in shapes:
        return "smp2019"
    if "slots" in keys:
        return "jsonl"
    if marked == {"labels"} and _hold_label_names(rows):
        return "jsonl"
    if "intent" in keys and not marked & {"label", "labels", "cats"}:
        return "rasa" if ("entities", list) in shapes else "jsonl"
    if marked:
        return "doccano"
    return "jsonl" if keys or file.suffix != ".json" else None


def _hold_label_names(rows: list[dict[str, Any]]) -> bool:
    """Whether `labels` is our own key: doccano's may hold spans, or stand beside metadata."""
    lists = [row for row in rows if type(row.get("labels")) is list]
    kinds = {type(label) for row in lists for label in row["labels"]}
    theirs = {"intent", "label", "data", "meta", "annotation_approver"}
    return bool(kinds) and kinds <= {str, int} and all(map(theirs.isdisjoint, lists))


def _is_snips_benchmark(document: dict[str, Any]) -> bool:
    return any(
        isinstance(rows, list) and rows and isinstance(rows[0], dict) and "data" in rows[0]
        for rows in document.values()
    )
