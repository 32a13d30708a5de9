"""Writing and reading back changes nothing, or else the notes say what it changed."""

import csv
import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
import typer
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from zici.cli.convert import convert
from zici.data.utterance import Dataset, Slot, Utterance
from zici.errors import SettingError
from zici.formats import read, writing

FILES = {
    "jsonl": "a.jsonl",
    "rasa": "a.yml",
    "csv": "a.csv",
    "xlsx": "a.xlsx",
    "columns": "a.txt",
    "seq-in": "seq",
}
quick = settings(max_examples=50, deadline=None, derandomize=True, database=None)

AWKWARD = [
    *"北京𠮷🥵aO1 \u3000\t\n\r\u2028\x85\ufeff\0[](){}\"',;|:#=-*\\/",
    "no",
    "[a](b)",
    "text",
]
awkward = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=4).map("".join).filter(str.strip)
labels = awkward.map(str.strip)
ordinary = st.text("北京去的𠮷，", min_size=1, max_size=4)


@st.composite
def utterances(draw, pieces, names, details):
    text, slots = "", []
    for piece in draw(st.lists(pieces, min_size=1, max_size=3)):
        if draw(st.booleans()):
            value, role, group = (draw(details) for _ in range(3))
            assume(value != piece)
            slots.append(Slot(draw(names), len(text), len(text + piece), value, role, group))
        text += piece
    return Utterance(text, draw(names), tuple(slots))


def round_trip(data, format, folder):
    path = folder.mktemp("out") / FILES[format]
    notes = writing.write(data, format, path)
    return path, notes


@pytest.mark.parametrize("format", FILES)
@quick
@given(st.data())
def test_what_a_format_can_hold_comes_back(tmp_path_factory, format, draw):
    details = st.none() if format in ("columns", "seq-in") else st.none() | labels
    names = st.sampled_from(["no", "007", "城市", "a-b", "O"])
    data = Dataset(
        draw.draw(st.lists(utterances(ordinary, names, details), min_size=1, max_size=4))
    )
    path, notes = round_trip(data, format, tmp_path_factory)
    assert notes == []
    assert Counter(read(path)) == Counter(data)


@pytest.mark.parametrize("format", FILES)
@quick
@given(utterances(awkward, labels, st.none() | labels))
def test_any_change_is_reported(tmp_path_factory, format, utterance):
    data = Dataset([Utterance("你好", "greet"), utterance])
    path, notes = round_trip(data, format, tmp_path_factory)
    assert Counter(read(path)) == Counter(data) or (notes and format != "jsonl")


@pytest.mark.parametrize("format", FILES)
@settings(quick, max_examples=20)
@given(st.dictionaries(labels, st.lists(labels, min_size=1, max_size=3, unique=True), max_size=3))
def test_lists_are_never_lost(tmp_path_factory, format, lists):
    data = Dataset(
        [Utterance("多少钱", "faq/fare")], lists, lists, lists, {"n": "number"}, ["n"], ["faq"]
    )
    data.responses = {
        "faq/fare": [{"text": "no", "buttons": [{"title": "1.50", "n": 1.5, "ok": None}]}]
    }
    data.assistant = True
    data.intent_slot_types = {"faq/fare": {"n": "date"}}
    if format != "rasa":
        data.slot_synonyms, data.intent_synonyms = {"n": lists}, {"no": {"n": lists | {"甲": []}}}
    path, notes = round_trip(data, format, tmp_path_factory)
    assert "lists.yml" in notes[-1]
    assert read(path.parent) == data


def test_rasa_gets_a_slots_synonyms_unless_they_clash():
    data = Dataset([Utterance("买", "buy")], {"fruit": ["苹果"], "brand": ["苹果", "菊厂"]})
    data.slot_synonyms = {"brand": {"Apple": ["苹果"], "华为": ["菊厂"]}}
    content, notes = writing.render(data, "rasa")
    assert "- synonym: 华为" in content and "Apple" not in content
    assert "slot_synonyms" in notes[-1]


def test_columns_keep_words(tmp_path_factory):
    data = Dataset([Utterance("听周杰伦 mv", "play", words=("听", "周杰伦", " ", "mv"))])
    assert read(round_trip(data, "columns", tmp_path_factory)[0]) == data
    assert "word boundaries" in round_trip(data, "csv", tmp_path_factory)[1][0]


def test_rows_without_an_intent(tmp_path_factory):
    slots_only = Utterance("去北京", None, (Slot("city", 1, 3),))
    for format in FILES.keys() - {"rasa"}:
        assert list(read(round_trip(Dataset([slots_only]), format, tmp_path_factory)[0])) == [
            slots_only
        ]
    mixed = Dataset([slots_only, replace(slots_only, intent="ride")])
    for format in "rasa", "seq-in":
        assert "no intent" in round_trip(mixed, format, tmp_path_factory)[1][0]


def test_csv_cells_are_no_formulas(tmp_path_factory):
    data = Dataset([Utterance(text, "@a") for text in ("=1+1", "-5度", "+86", "'=kept")])
    path, _ = round_trip(data, "csv", tmp_path_factory)
    with path.open(encoding="utf-8-sig") as file:
        assert {cell[0] for row in list(csv.reader(file))[1:] for cell in row} == {"'"}
    assert read(path) == data


def test_convert_command(save):
    app = typer.Typer()
    app.command()(convert)
    file = save(
        "a.yml", "nlu:\n- {intent: a, examples: [🥵]}\n- {lookup: city, examples: [北京]}\n"
    )
    result = CliRunner().invoke(app, [file, "--to", "jsonl"])
    assert json.loads(result.stdout_bytes) == {"text": "🥵", "intent": "a"}
    assert "left out values" in result.stderr
    CliRunner().invoke(app, [file, "--to", "jsonl", "-o", "b.jsonl"])
    assert read("b.jsonl", "b.lists.yml") == read(file)
    before = Path(file).read_bytes()
    for arguments in ["rasa", "-o", file], ["seq-in"], ["luis"]:
        assert isinstance(
            CliRunner().invoke(app, [file, "--to", *arguments]).exception, SettingError
        )
    assert Path(file).read_bytes() == before
