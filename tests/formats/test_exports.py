import shutil
from pathlib import Path

import pytest

from zici.errors import DataError
from zici.formats import read


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ({"text": "去虹桥", "label": ["ride"]}, ("ride",)),
        ({"data": "去虹桥", "label": [[1, 3, "to"], [1, 2, "inner"]]}, (None, "to=虹桥")),
        ({"text": "去虹桥", "cats": ["ride"], "entities": [[1, 3, "to"]]}, ("ride", "to=虹桥")),
        (
            {"text": "去虹桥", "entities": [{"label": "to", "start_offset": 1, "end_offset": 3}]},
            (None, "to=虹桥"),
        ),
    ],
)
def test_doccano_projects(save, rows, row, expected):
    data = read(save("all.jsonl", [{"text": "没标", "label": []}, row]))
    assert rows(data) == [("去虹桥", *expected)]
    assert data.notes[0] == "all.jsonl:1: left out a row with no labels"


def test_doccano_counts_utf16_units_unless_a_span_was_imported(save, rows):
    spans = [("🥵🥵打开空调", 6, 8), ("🥵开风扇吧", 3, 5), ("开电视", 1, 3), ("🥵开电视吧", 2, 4)]
    file = save("a.jsonl", [{"text": text, "label": [[a, b, "d"]]} for text, a, b in spans])
    assert [row[2] for row in rows(read(file))] == ["d=空调", "d=风扇", "d=电视", "d=电视"]
    with pytest.raises(DataError, match=r"a\.jsonl:1: .*UTF-16"):
        read(save("a.jsonl", [{"text": "🥵开", "label": [[1, 2, "d"]]}]))


def choice(name, tag="intent"):
    return {"type": "choices", "from_name": tag, "to_name": "t", "value": {"choices": [name]}}


def span(start, end, text):
    value = {"start": start, "end": end, "text": text, "labels": ["to"]}
    return {"type": "labels", "to_name": "t", "value": value}


def task(*annotations):
    return {
        "data": {"句子": "🥵去虹桥吧", "by": "x"},
        "annotations": annotations,
        "predictions": [7],
    }


def test_label_studio(save, rows):
    a, b = ({"result": [choice(name)]} for name in "ab")
    tasks = [
        task({"result": [choice("a"), span(2, 4, "虹桥")]}, {**b, "was_cancelled": True}),
        task({"result": [span(3, 5, "虹桥")]}),
        task(a, {**b, "ground_truth": True}),
        task(a, b),
        task(),
    ]
    data = read(save("a.json", tasks))
    assert [row[1:] for row in rows(data)] == [("a", "to=虹桥"), (None, "to=虹桥"), ("b",)]
    assert ["annotations differ" in data.notes[0], "no labels" in data.notes[1]] == [True, True]


def test_label_studio_doubts(save):
    with pytest.raises(DataError, match=r"a\.json:2: the span 0:2 does not cover"):
        read(save("a.json", [task({"result": [span(0, 2, "虹桥")]})]))
    with pytest.raises(DataError, match="JSON-MIN"):
        read(save("a.json", [{"text": "好", "annotation_id": 1, "intent": "a"}]))
    file = save("a.json", [task({"result": [choice("a"), choice("glad", "mood")]})])
    with pytest.raises(DataError, match="--label-column, one of: intent, mood"):
        read(file)
    assert read(file, label_column="mood").intents == ["glad"]


def test_dialogflow(save, rows):
    chunks = [
        {"text": "请", "meta": "@sys.ignore"},
        {"text": "虹桥", "alias": "to", "meta": "@place"},
        {"text": "两", "alias": "seats", "meta": "@sys.number"},
    ]
    template = {"data": [{"text": "去 @place"}], "isTemplate": True}
    asked = {"name": "id", "dataType": "@id"}
    save("agent/agent.json", {"language": "en"})
    save("agent/intents/a_b.json", {"name": "a:b", "responses": [{"parameters": [asked]}]})
    save("agent/intents/a_b_usersays_zh-cn.json", [{"data": chunks}, template])
    save("agent/intents/a_b_usersays_en.json", [{"data": [{"text": "go"}]}])
    save("agent/intents/f.json", {"name": "Fallback", "fallbackIntent": True})
    save("agent/intents/f_usersays_zh-cn.json", [{"data": [{"text": "恐龙"}]}])
    save("agent/intents/silent.json", {"name": "silent"})
    save("agent/entities/place.json", {"name": "place"})
    save(
        "agent/entities/place_entries_zh-cn.json", [{"value": "上海", "synonyms": ["上海", "魔都"]}]
    )
    save("agent/entities/id.json", {"name": "id", "isRegexp": True})
    save("agent/entities/id_entries_zh-cn.json", [{"value": "[0-9]+", "synonyms": []}])
    shutil.make_archive("export", "zip", "agent")
    data = read("export.zip")
    assert data == read("agent")
    assert rows(data) == [("请虹桥两", "a:b", "to=虹桥", "seats=两"), ("恐龙", "out_of_scope")]
    assert data.utterances[0].source == f"{Path('export.zip/intents/a_b_usersays_zh-cn.json')}:2"
    assert (data.values, data.synonyms) == ({"to": ["上海", "魔都"]}, {})
    assert data.slot_synonyms == {"to": {"上海": ["魔都"]}}
    assert (data.patterns, data.slot_types) == ({"id": ["[0-9]+"]}, {"seats": "number"})
    for said in "left out en", "template", "silent.json":
        assert said in "\n".join(data.notes)


def test_doccanos_metadata_is_no_label(save, rows):
    row = {"id": 1, "text": "去虹桥", "intent": "old", "label": ["ride"]}
    with pytest.raises(DataError, match="both `intent` and `label`"):
        read(save("a.jsonl", [row]))
    assert read("a.jsonl", label_column="intent").intents == ["old"]
    assert read("a.jsonl", label_column="label").intents == ["ride"]
    metadata = {"slots": {"a": "b"}, "data": 3, "entities": [{"x": 1}], "labels": ["older"]}
    assert rows(read(save("a.jsonl", [row | metadata | {"Comments": []}]))) == [("去虹桥", "ride")]


def test_label_studio_collapses_the_spaces_in_a_span(save, rows):
    labelled = {
        "data": {"t": "去New  York"},
        "annotations": [{"result": [span(1, 10, "New York")]}],
    }
    assert rows(read(save("a.json", [labelled]))) == [("去New  York", None, "to=New  York")]


def test_dialogflow_as_its_manual_says(save):
    def intent(name, *slots, **settings):
        chunks = [{"text": "某", "alias": alias, "meta": f"@{type}"} for alias, type in slots]
        save(f"agent/intents/{name}.json", {"name": name, **settings})
        save(f"agent/intents/{name}_usersays_zh-cn.json", [{"data": chunks}])

    def entity(name, is_list, entries):
        save(f"agent/entities/{name}.json", {"name": name, "isEnum": is_list})
        listed = [{"value": value, "synonyms": [saying]} for value, saying in entries.items()]
        save(f"agent/entities/{name}_entries_zh-cn.json", listed)

    intent("off", ("when", "sys.number"), priority=-1)
    intent("book", ("when", "sys.date-period"), ("heat", "sys.temperature"), ("what", "order"))
    speech = [{"messages": [{"type": 0, "speech": "好的"}]}]
    intent("alarm", ("when", "sys.time"), ("to", "thing"), responses=speech)
    entity("thing", False, {"李四@qq.com": "李四", "AC_01": "空调"})
    entity("order", True, {"large@thing:thing": "large@thing:thing", "a@b.cn": "a@b.cn"})
    entity("unused", True, {"甲": "甲"})
    data = read("agent")
    assert (data.intents, data.slot_types) == (["alarm", "book"], {"heat": "amount"})
    assert data.intent_slot_types == {"book": {"when": "date"}, "alarm": {"when": "time"}}
    assert data.values == {"to": ["李四", "空调"], "what": ["a@b.cn"]}
    assert data.slot_synonyms == {"to": {"李四@qq.com": ["李四"], "AC_01": ["空调"]}}
    for said in "switches off", "responses", "composite", "no intent uses":
        assert said in "\n".join(data.notes)
