"""What reading and writing labelled data cost, in each layout."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import pandas as pd

import zici
from benchmarks.cpu_time import Costs, cost
from benchmarks.sweep_inputs import Inputs
from zici import Dataset, Utterance
from zici.formats import writing

_WRITTEN = {
    "jsonl": "a.jsonl",
    "rasa": "b.yml",
    "csv": "c.csv",
    "xlsx": "d.xlsx",
    "columns": "e.txt",
    "seq-in": "f",
}
_is_plain = re.compile(r"[\w ]+").fullmatch


def _cluener(u: Utterance) -> dict[str, Any]:
    spans = {s.name: {u.text[s.start : s.end]: [[s.start, s.end - 1]]} for s in u.slots}
    return {"text": u.text, "label": spans}


def _token_arrays(u: Utterance) -> dict[str, Any]:
    tags = ["O"] * len(u.text)
    for s in u.slots:
        tags[s.start : s.end] = [f"B-{s.name}"] + [f"I-{s.name}"] * (s.end - s.start - 1)
    return {"tokens": list(u.text), "ner_tags": tags, "intent": u.intent}


def _doccano(u: Utterance) -> dict[str, Any]:
    spans = [[s.start, s.end, s.name] for s in u.slots]
    return {"text": u.text, "entities": spans, "cats": [u.intent]}


_JSON_ROWS: dict[str, Callable[[Utterance], dict[str, Any]]] = {
    "cluener": _cluener,
    "token-arrays": _token_arrays,
    "doccano": _doccano,
}


def _templates(data: Dataset) -> dict[str, Any]:
    """Each sentence as a template, with an optional word and its slots as lists."""
    sentences, lists = defaultdict(list), defaultdict(set)
    for u in data:
        sentences[u.intent].append(f"[请|帮我]{u.frame}")
        for slot in u.slots:
            lists[slot.name].add(u.text[slot.start : slot.end])
    return {
        "language": "zh-CN",
        "intents": {name: {"data": [{"sentences": its}]} for name, its in sentences.items()},
        "lists": {name: {"values": sorted(values)} for name, values in lists.items()},
    }


def _sources(inputs: Inputs, data: Dataset) -> Iterator[tuple[str, Path | pd.DataFrame]]:
    """Those that zici does not write, or that hold other data."""
    for format, row in _JSON_ROWS.items():
        lines = (json.dumps(row(u), ensure_ascii=False) for u in data)
        (path := inputs.scratch / f"{format}.jsonl").write_text("\n".join(lines), "utf-8")
        yield format, path
    yield "a DataFrame", pd.DataFrame({"text": u.text, "label": u.intent} for u in data)
    labels = cycle(u.labels for u in inputs.duee.test)
    several = (Utterance(u.text, labels=its) for u, its in zip(data, labels, strict=False))
    writing.write(Dataset(list(several)), "csv", path := inputs.scratch / "several.csv")
    yield "csv with several labels", path
    (path := inputs.scratch / "templates.json").write_text(json.dumps(_templates(data)), "utf-8")
    yield "templates", path


def files(inputs: Inputs, count: int) -> Costs:
    rows = [replace(u, words=None) for u in inputs.massive.test if _is_plain(u.text)]
    data = Dataset(list(islice(cycle(rows), count)))
    for format, name in _WRITTEN.items():
        yield f"Write {format}", cost(partial(writing.write, data, format, inputs.scratch / name))
        yield f"Read {format}", cost(partial(zici.read, inputs.scratch / name))
    for title, source in _sources(inputs, data):
        yield f"Read {title}", cost(partial(zici.read, source))
