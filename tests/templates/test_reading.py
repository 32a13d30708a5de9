import json
import re
from collections import Counter
from importlib.resources import files

import hassil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import zici
from zici.errors import DataError
from zici.evaluation.checks import check
from zici.formats import writing


def texts(data, intent=None):
    return {u.text for u in data if intent in (None, u.intent)}


def said(data, name):
    return {(u.text[s.start : s.end], s.value) for u in data for s in u.slots if s.name == name}


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("[请](开|关)灯", {"请开灯", "请关灯", "开灯", "关灯"}),
        ("(今天;客厅)热", {"今天客厅热", "客厅今天热"}),
        ("[please] (on;TV)", {"on TV", "TV on", "please on TV", "please TV on"}),
        ("light[s] \\(all\\)", {"light (all)", "lights (all)"}),
        ("[好]", {"好"}),
    ],
)
def test_a_template_gives_its_sentences(read, template, expected):
    assert texts(read({"a": [template]})) == expected


def test_hassil_agrees_with_every_draw_and_its_slots(tmp_path):
    templates = st.recursive(
        st.sampled_from(["开", "关灯", "<rule>"]),
        lambda inner: st.builds(
            str.format, st.sampled_from(["{}{}", "({}|{})", "[{}]{}"]), inner, inner
        ),
        max_leaves=5,
    )

    @settings(max_examples=15)
    @given(templates, templates)
    def agrees(before, after):
        document = {
            "language": "zh-CN",
            "settings": {"ignore_whitespace": True},
            "intents": {"a": {"data": [{"sentences": [before + "{room:area}" + after]}]}},
            "expansion_rules": {"rule": "调[一下]"},
            "lists": {"room": {"values": [{"in": "(主|次)卧", "out": "bedroom"}, "厨房"]}},
        }
        (tmp_path / "t.json").write_text(json.dumps(document))
        intents = hassil.Intents.from_dict(document)
        for u in set(zici.read(tmp_path / "t.json")):
            [slot], entity = u.slots, hassil.recognize(u.text, intents).entities[u.slots[0].name]
            text = u.text[slot.start : slot.end]
            assert (text, slot.value or text) == (entity.text, entity.value)

    agrees()


def test_intents_and_templates_are_sampled_evenly(read):
    data = read({"many": ["(一|二|三|四|五)" * 9, "短"], "one": ["停"]})
    assert Counter(u.intent for u in data) == {"many": 60, "one": 60}
    assert sum(u.text == "短" for u in data) == 30


def test_samples_repeat_for_training_and_differ_for_testing(read):
    intents = {"a": ["(一|二|三)" * 20]}
    assert read(intents) == read(intents)
    assert texts(read(intents)).isdisjoint(texts(read(intents, partition="test")))


def test_values_come_from_lists_files_types_and_examples(read):
    lists = {
        "values": {"city": ["上海"]},
        "synonyms": {"上海": ["魔都"]},
        "complete": ["city"],
        "slot_types": {"when": "date"},
    }
    data = read({"go": ["{when}和{who}去{city:to}"]}, lists, "text,intent\n找[老王](who),find\n")
    assert said(data, "to") == {("上海", None), ("魔都", "上海")}
    assert said(data, "who") == {("老王", None)}
    assert all(zici.resolve("date", text) for text, _ in said(data, "when"))
    assert (data.complete, "city" in data.values) == (["to"], False)


def test_numbers_are_in_range_and_resolve(read):
    lists = {"down": {"range": {"from": 10, "to": 50, "step": 10, "multiplier": -1}}}
    data = read({"a": ["调低[百分之]{down:step}[%]"], "b": ["等{1..3:minutes}分钟"]}, lists=lists)
    assert data.slot_types == {"step": "percentage", "minutes": "number"}
    assert {zici.resolve("percentage", t) for t, _ in said(data, "step")} == {10, 20, 30, 40, 50}
    assert {zici.resolve("number", t) for t, _ in said(data, "minutes")} == {1, 2, 3}
    assert {u.frame for u in data} == {"调低{step}", "等{minutes}分钟"}
    assert ("step", "down", None) in data.slot_labels


def test_numbers_in_other_languages_stand_for_their_digits(read):
    data = read({"a": ["wait {20..21:minutes} minutes"]}, language="en")
    assert data.slot_synonyms == {"minutes": {"20": ["twenty"], "21": ["twenty one"]}}


def test_a_spaced_percent_sign_and_a_spaced_value_stay_whole(read):
    lists = {"n": {"range": {"from": 5, "to": 5, "words": False}}}
    data = read({"a": ["{name} {n}[ ]%"]}, {"values": {"name": ["客厅 TV"]}}, lists=lists)
    assert said(data, "n") == {("5%", None), ("5 %", None)}
    assert (data.values, data.slot_types) == ({"name": ["客厅 TV"]}, {"n": "percentage"})


def test_a_saying_with_two_values_gets_its_intents_or_none(read):
    lists = {n: {"values": [{"in": "开", "out": n}]} for n in ("on", "open")}
    data = read({"a": ["灯{on:state}"], "b": ["灯{on:state}吗", "门{open:state}吗"]}, lists=lists)
    assert {(u.intent, u.slots[0].value) for u in data} == {("a", "on"), ("b", None)}
    assert data.intent_synonyms == {"a": {"state": {"on": ["开"]}}}


LOCKS = {
    "on": [{"sentences": ["[打开]{name}"], "requires_context": {"domain": ["light", "fan"]}}],
    "off": [{"sentences": ["(打开|解锁){name}"], "requires_context": {"domain": "lock"}}],
}


def test_context_chooses_the_values(read):
    names = [{"in": n, "context": {"domain": d}} for n, d in [("门", "lock"), ("灯", "light")]]
    data = read(LOCKS, {"lists": {"name": {"values": names}}})
    assert (texts(data, "off"), data.notes) == ({"打开门", "解锁门"}, [])
    assert texts(data, "on") == {"打开灯", "灯"}


def test_without_context_a_shared_wording_has_one_intent(read):
    data = read(LOCKS, {"values": {"name": ["灯"]}})
    assert (texts(data, "on"), texts(data, "off")) == ({"打开灯"}, {"解锁灯"})
    assert "have no context" in data.notes[0]


def test_a_home_may_have_no_floors(read):
    data = read({"a": ["开[{floor}]灯", "{floor}亮"]})
    assert texts(data) == {"开灯"}
    assert "left out what needs {floor}" in data.notes[0]


def test_billions_of_expansions_give_a_small_sample(read):
    data = read(
        {"a": ["(一|二|三|四)" * 40 + "{0..999999999999999:n}(" + ";".join("abcdefgh") + ")"]}
    )
    assert len(texts(data)) == len(data) == 60


def chained(body, count):
    return {f"r{n}": body.replace("N", f"<r{n + 1}>") for n in range(count)} | {f"r{count}": "[哈]"}


@pytest.mark.parametrize(
    ("template", "rest", "message"),
    [
        ("<a>", {"expansion_rules": {"a": "好[<a>]"}}, "<a> names itself"),
        ("<a>", {"expansion_rules": {"a": "<b>", "b": "<a>"}}, "<a> → <b> → <a>"),
        ("{a}", {"lists": {"a": {"values": ["很{a}"]}}}, "{a} names itself"),
        ("<r0>", {"expansion_rules": chained("NN", 60)}, "10,000 characters"),
        ("<r0>", {"expansion_rules": chained("(N|好)", 600)}, "nest past"),
        ("(" * 900 + "好" + ")" * 900, {}, "nest past"),
        ("好" * 50_001, {}, "50,000 characters"),
        ("<a>", {}, "no file has <a>"),
        ("{a}", {}, "{a} has no values"),
        ("(开|关", {}, "unmatched"),
        ("开]", {}, "unmatched"),
        ("开()", {}, "unmatched"),
        ("（开|关）灯", {}, "full-width"),
        ("开｛device｝", {}, "full-width"),
        ("{9..1:n}", {}, "upwards"),
        ("{a}", {"lists": {"a": {"range": {"from": "x", "to": 2}}}}, "whole number"),
        ("{a}", {"lists": {"a": {"value": ["x"]}}}, "a list needs"),
        ("好", {"rules": {"a": "b"}}, "is not one of"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_template_is_refused_with_its_line(read, template, rest, message):
    with pytest.raises(DataError, match=rf"0\.yml:\d+: .*{re.escape(message)}"):
        read({"a": [template]}, **rest)


def test_check_names_only_sentences_that_intents_share(read):
    data = read({"pause": ["停止|暂停"], "stop": ["停止"]})
    assert [(f.severity, f.kind) for f in check(data)] == [("warning", "template-conflict")]


def test_convert_writes_each_sentence_once(read):
    content, notes = writing.render(read({"a": ["[请]开"]}), "jsonl")
    assert sorted(json.loads(line)["text"] for line in content.splitlines()) == ["开", "请开"]
    assert "a sample" in notes[0]


def test_home_assistants_own_file_is_read(tmp_path):
    (tmp_path / "lists.yml").write_text("values: {name: [台灯], area: [客厅]}", "utf-8")
    data = zici.read(files("home_assistant_intents") / "data/zh-CN.json", tmp_path / "lists.yml")
    assert {"HassTurnOn", "HassStartTimer"} < set(data.intents)
    assert "红色" in data.slot_synonyms["color"]["red"]
    assert said(data, "area") == {("客厅", None)}
