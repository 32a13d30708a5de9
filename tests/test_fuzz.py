"""Whatever the input, the outcome is a result or one of our errors."""

import io
import json
import shutil
from datetime import UTC, datetime
from typing import get_args
from zoneinfo import ZoneInfo

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import zici
from tests.fuzzing import (
    mutated,
    mutated_bytes,
    mutated_files,
    mutated_json,
    result_or_refusal,
    seeds,
    unzipped,
    zipped,
)
from tests.helpers import ROOT
from tests.samples import SAMPLES, saved
from zici.bulk.formats import choose_input
from zici.bulk.progress import Progress
from zici.bulk.run import run
from zici.bulk.tasks import Parse
from zici.data.utterance import SlotType
from zici.formats import READERS
from zici.formats.rasa.replies import read_replies
from zici.formats.writing import WRITERS, render
from zici.io.files import read_values
from zici.values.patterns import compile_pattern, pattern_problem
from zici.values.resolve import resolve

MODEL = ROOT / "tests" / "saved" / "format-1.zici"
ENCODINGS = ["gbk", "utf-16", "utf-7", "unicode_escape", "idna", "punycode", "hex", "undefined", ""]
COLUMNS = ["1", "2", "0", "99", "²", "", "text", "intent", "9" * 5000]


@pytest.fixture(scope="module")
def model():
    return zici.load(MODEL)


def sometimes(rng, choices, usual=None):
    return rng.choice(list(choices)) if rng.random() < 0.08 else usual


def check_reading(rng, kind, folder):
    files = mutated_files(rng, SAMPLES[kind])
    options = {
        "format": sometimes(rng, READERS),
        "encoding": sometimes(rng, ENCODINGS, "utf-8"),
        "text_column": sometimes(rng, COLUMNS),
        "label_column": sometimes(rng, COLUMNS),
    }
    shutil.rmtree(folder, ignore_errors=True)
    with result_or_refusal((options, files)):
        data = zici.read(saved(files, folder), **options)
        render(data, rng.choice(WRITERS))[0].encode()


@pytest.mark.parametrize("kind", SAMPLES)
def test_labelled_data(tmp_path, kind):
    data = zici.read(saved(SAMPLES[kind], tmp_path / "whole"))
    assert data.utterances or data.values
    for rng in seeds(100):
        check_reading(rng, kind, tmp_path / "changed")


def _parquet():
    at = pa.array([datetime(2026, 5, 1, tzinfo=UTC)] * 2, pa.timestamp("ms", "UTC"))
    table = pa.table({"text": ["开灯", None], "at": at, "tags": [["a"], []]})
    pq.write_table(table, buffer := io.BytesIO(), compression="none")
    return {"a.parquet": buffer.getvalue()}


BULK = {kind: SAMPLES[kind] for kind in ("jsonl", "csv", "tsv", "xlsx")}
BULK |= {"txt": SAMPLES["fasttext"], "parquet": _parquet()}


def check_bulk(rng, kind, folder, model):
    files = mutated_files(rng, BULK[kind])
    options = sometimes(rng, ENCODINGS, "utf-8"), sometimes(rng, COLUMNS, "1" * (kind == "tsv"))
    output = folder / rng.choice(["out.jsonl", "out.csv", "out.xlsx", "out.parquet"])
    with result_or_refusal((options, output.name, files)):
        source = choose_input(
            saved(files, folder), None, options[0], options[1] or None, output, []
        )
        run(model, Parse(), source, output, Progress(wants_bar=False), workers=1)


@pytest.mark.parametrize("kind", BULK)
def test_texts_to_parse(model, tmp_path, kind):
    for rng in seeds(60):
        check_bulk(rng, kind, tmp_path, model)


def check_values(rng, folder, model):
    content = mutated(rng, mutated(rng, "台灯\nTV\n新风 机\n".encode()))
    encoding = sometimes(rng, ENCODINGS, "utf-8")
    with result_or_refusal((encoding, content)):
        values = read_values(saved({"a.txt": content}, folder), encoding)
        model.set_values("device", values, complete=True)
        model.parse("打开" + "".join(values)[:50])


def test_value_files(tmp_path):
    model = zici.load(MODEL)
    for rng in seeds(100):
        check_values(rng, tmp_path, model)


def check_replies(rng, folder):
    intent = {"name": "faq", "confidence": 0.9}
    reply = {"text": "去虹桥", "intent": intent, "intent_ranking": [intent]}
    reply["entities"] = [{"entity": "to", "start": 1, "end": 3, "value": "虹桥"}]
    reply["response_selector"] = {"faq": {"response": {"intent_response_key": "faq/fare"}}}
    files = mutated_files(rng, {"a.json": json.dumps([reply]).encode()})
    with result_or_refusal(files):
        read_replies(saved(files, folder), zici.Dataset([zici.Utterance("去虹桥", "faq/fare")]))


def test_rasas_replies(tmp_path):
    for rng in seeds(100):
        check_replies(rng, tmp_path)


def check_model(rng, content, path):
    members = unzipped(content)
    name = rng.choice([*members, "manifest.json", "featurizer.json", "lexicon.json"])
    if name.endswith(".json"):
        members[name] = mutated_json(rng, members[name])
    else:
        members[name] = rng.choice([mutated_bytes(rng, members[name]), members[name][:-8]])
    path.write_bytes(mutated_bytes(rng, content) if rng.random() < 0.15 else zipped(members))
    with result_or_refusal(name):
        model = zici.load(path)
        texts = ["打开卧室的空条，再把TV调到24度", "恐龙是怎么灭绝的", "厨房" * 150]
        for prediction in model.parse_many(texts):
            json.loads(prediction.to_json())
        model.parse(texts[0], commands=True), model.explain(texts[0]), model.embed(texts[0])
        model.info()


def test_model_files(tmp_path):
    for rng in seeds(100):
        check_model(rng, MODEL.read_bytes(), tmp_path / "bad.zici")


SAID = (
    "负三点五万 三分之一 倒数第二个 百分之五十 三成半 三块五毛二 一米七五 ¥20 1,000 一个半小时 "
    "一个月零两天 下个月底 下周五 2027-01-05t15:30:00 明年国庆节 1月28日到3日 三天后 明天周五 "
    "两千零二十八年2月29日 今晚差五分十二点 下午两点到四点 过去一小时 周五十点半 3月14日凌晨两点半"
)


def check_resolving(rng):
    text = rng.choice(SAID.split())
    for _ in range(rng.randint(1, 3)):
        at, start = rng.randrange(len(text) + 1), rng.randrange(len(SAID))
        piece = SAID[start : start + rng.randrange(5)] * rng.choice([1, 1, 1, 2, 12])
        text = text[:at] + piece + text[at + rng.randrange(3) :]
    zone = ZoneInfo(rng.choice(["Asia/Shanghai", "America/New_York"]))
    now = rng.choice([datetime(2027, 3, 14, 1, 30)] * 4 + [datetime.min, datetime.max])
    for slot_type in get_args(SlotType):
        with result_or_refusal((slot_type, text, now)):
            value = resolve(slot_type, text, now.replace(tzinfo=zone))
            assert json.loads(json.dumps(value, allow_nan=False)) == value


def test_resolving():
    for rng in seeds(2000):
        check_resolving(rng)


REGEX = [*"[]()|*+?^$.-\\a灯東西Ｚａ（）＊＼！～\ud800", "[Ｚ-ａ]", "[東-松]", "{1000}", "(?P<＊>"]
REGEX += [r"\b", r"\C", r"\Q", r"\E", r"\p{Han}", r"\d", "(?i)", "(?P<Ａ>a)", "(?P<ª>a)", "[^"]


def check_pattern(rng, folding):
    pattern = "".join(rng.choices(REGEX, k=rng.randint(1, 5)))
    with result_or_refusal(pattern):
        if not pattern_problem(pattern):
            for match in compile_pattern(pattern, folding).finditer("a灯东🥵(z"):
                assert 0 <= match.start() <= match.end() <= 6


def test_patterns(model):
    for rng in seeds(2000):
        check_pattern(rng, model.parts.lexicon.splitter.script.folding)
