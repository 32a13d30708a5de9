"""A small valid file, or folder, in every format that zici reads."""

import datetime
import io
import json
from pathlib import Path
from textwrap import dedent

import openpyxl

from tests.fuzzing import zipped


def _json(value):
    return json.dumps(value, ensure_ascii=False, indent=1)


def _lines(*rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def _workbook():
    book = openpyxl.Workbook()
    rows = ["三月"], ["text", "intent"], ["去[虹桥](to)", "ride"], [88.5], [datetime.time(7), 1]
    for row in rows:
        book.active.append(row)
    book.active.merge_cells("B3:B4")
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


_RASA_YAML = dedent("""\
    version: "3.1"
    nlu:
    - intent: ride
      examples: |
        - 去[虹桥](to)
        - 从[魔都]{"entity": "from", "value": "上海", "role": "a"}走
    - intent: faq/fare
      examples:
      - text: 多少钱
        metadata: &m {a: b}
    - lookup: to
      metadata: *m
      examples: |
        - 浦东
    responses:
      utter_faq/fare:
      - text: 十四元
    """)
_RASA_MARKDOWN = "## intent:ride\n- 去[虹桥](to:上海)\n<!-- x -->\n## lookup:to\nplaces.txt\n"
_SPAN = {"start": 2, "end": 4}
_RASA_JSON = {
    "common_examples": [
        {"text": "我去虹桥", "intent": "a", "entities": [_SPAN | {"entity": "to"}]}
    ],
    "entity_synonyms": [{"value": "上海", "synonyms": ["魔都"]}],
    "regex_features": [{"name": "id", "pattern": "[0-9]+"}],
    "lookup_tables": [{"name": "to", "elements": ["浦东"]}, {"name": "to", "elements": "b.txt"}],
}
_SNIPS_YAML = dedent("""\
    type: intent
    name: ride
    slots:
    - {name: to, entity: place}
    utterances:
    - 去[to](虹桥)
    - 到[to:place]去
    ---
    type: entity
    name: place
    automatically_extensible: no
    values:
    - [上海, 魔都]
    """)
_CHUNKS = {"data": [{"text": "去"}, {"text": "虹桥", "entity": "place", "slot_name": "to"}]}
_ENTRIES = [{"value": "上海", "synonyms": ["魔都"]}]
_RESULTS = [
    {"type": "choices", "from_name": "i", "to_name": "t", "value": {"choices": ["ride"]}},
    {"type": "labels", "to_name": "t", "value": _SPAN | {"text": "虹桥", "labels": ["to"]}},
]
_DIALOGFLOW = {
    "agent.json": _json({"language": "en"}),
    "intents/a.json": _json({"name": "ride", "contexts": []}),
    "intents/a_usersays_zh-cn.json": _json([{"data": [{"text": "虹桥", "meta": "@place"}]}]),
    "entities/place.json": _json({"name": "place", "isRegexp": False}),
    "entities/place_entries_zh-cn.json": _json(_ENTRIES),
}
_TABLE = 'id,text,intent\n1,去[虹桥](to),ride\n2,"hi, ""you""\nthere",greet\n3,你好,greet\n'

_SAMPLES = {
    "jsonl": {
        "a.jsonl": _lines(
            {"text": "我去虹桥", "intent": "ride", "slots": [_SPAN | {"name": "to", "role": "a"}]},
            {"text": "你好啊", "intent": "greet", "words": ["你好", "啊"], "id": 2},
        )
    },
    "lists": {
        "a.yml": "values:\n  to: [虹桥, 上海]\npatterns:\n  id: ['KC\\d+']\nassistant: true\n"
        "slot_types:\n  at: time\ncomplete: [to]\nresponses:\n  faq/fare:\n  - text: 十四元\n"
    },
    "csv": {"a.csv": _TABLE},
    "tsv": {"a.tsv": "去[虹桥](to)\tride\n你好\tgreet\n您好\tgreet\n打车\tride\n"},
    "xlsx": {"a.xlsx": _workbook()},
    "rasa-yaml": {"a.yml": _RASA_YAML},
    "rasa-markdown": {"a.md": _RASA_MARKDOWN, "places.txt": "浦东\n"},
    "rasa-json": {"a.json": _json({"rasa_nlu_data": _RASA_JSON}), "b.txt": "浦西\n"},
    "rasa-project": {
        "data/nlu.yml": _RASA_YAML,
        "config.yml": "pipeline:\n- name: FallbackClassifier\npolicies:\n- name: RulePolicy\n",
    },
    "columns": {"a.txt": "去 O B\n虹 B-to B\n桥 E-to E\nride\n\n好 O B\ngreet\n"},
    "seq-in": {"seq.in": "go to 虹 桥\nhi\n", "seq.out": "O O B-to I-to\nO\n", "label": "a\nb\n"},
    "fasttext": {"a.txt": "__label__ride 去 虹桥\n__label__greet hi there\n"},
    "conll": {"a.txt": "-DOCSTART- O\n\n去0 v O\n虹0 n B-to\n桥1 n I-to\n"},
    "two-files": {"sentences.txt": "去 虹 桥\n", "tags.txt": "O B-to I-to\n"},
    "arrays": {"a.jsonl": _lines(*[{"tokens": ["去", "虹桥"], "tags": ["O", "B-to"]}] * 2)},
    "cluener": {"a.json": _lines(*[{"text": "去虹桥", "label": {"to": {"虹桥": [[1, 2]]}}}] * 2)},
    "slots-column": {
        "a.csv": 'text,intent,slots\n去虹桥,a,"[{""name"":""to"",""start"":1,""end"":3}]"\n'
    },
    "smp2019": {
        "a.json": _json([{"text": "去虹桥", "domain": "a", "intent": "b", "slots": {"to": "虹桥"}}])
    },
    "massive": {
        "a.jsonl": _lines(
            *[{"partition": "train", "intent": "a", "utt": "去虹桥", "annot_utt": "去 [to : 虹桥]"}]
            * 2
        )
    },
    "snips-yaml": {"a.yml": _SNIPS_YAML},
    "snips-json": {
        "a.json": _json(
            {"intents": {"a": {"utterances": [_CHUNKS]}}, "entities": {"place": {"data": _ENTRIES}}}
        )
    },
    "doccano": {
        "a.jsonl": _lines(
            {"text": "🥵去虹桥", "cats": ["ride"], "entities": [[3, 5, "to"]]},
            {"text": "去虹桥", "entities": [{"label": "to", "start_offset": 1, "end_offset": 3}]},
        )
    },
    "label-studio": {
        "a.json": _json([{"data": {"t": "🥵去虹桥"}, "annotations": [{"result": _RESULTS}]}])
    },
    "dialogflow": _DIALOGFLOW,
    "zip": {"a.zip": zipped(_DIALOGFLOW)},
    "split-zip": {"a.zip": zipped({"训练集/a.csv": _TABLE, "test/a.csv": _TABLE})},
}
SAMPLES = {
    kind: {name: text if type(text) is bytes else text.encode() for name, text in files.items()}
    for kind, files in _SAMPLES.items()
}


def saved(files, folder):
    """Writes the files, and gives the path that a user would name."""
    for name, content in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(content)
    first = next(iter(files))
    return Path(folder, first if first.startswith("a.") else "")
