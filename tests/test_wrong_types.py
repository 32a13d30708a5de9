"""A wrong type given to a public call raises one line that says what to pass."""

from pathlib import Path

import numpy as np
import pytest

import zici
from tests.helpers import HOME, dataset
from zici import Dataset, Slot, Utterance, ZiciError
from zici.nn.stack_propagation import StackPropagation

DATA = dataset(HOME)


class BuiltFromData(StackPropagation):
    def __init__(self, data, settings): ...


CALLS = [
    (lambda m: zici.train(DATA.utterances), "a Dataset"),
    (lambda m: zici.train("train.jsonl"), "zici.read"),
    (lambda m: zici.train(DATA, dev="dev.jsonl"), "a Dataset"),
    (lambda m: zici.train(DATA, arch=["fast"]), "a name"),
    (lambda m: zici.train(DATA, arch=BuiltFromData), "a Config"),
    (lambda m: zici.train(DATA, settings="epochs=3"), "a dict"),
    (lambda m: zici.train(DATA, seed="1"), "whole number"),
    (lambda m: zici.train(DATA, teacher=m), "a path"),
    (lambda m: zici.train(DATA, teacher="x", unlabelled="logs.txt"), "list of texts"),
    (lambda m: zici.train(DATA, reject="no"), "True or False"),
    (lambda m: zici.train(DATA, timezone=8), "Asia/Shanghai"),
    (lambda m: zici.read(["a.jsonl"]), "path"),
    (lambda m: zici.evaluate(m, "test.jsonl"), "a Dataset"),
    (lambda m: zici.evaluate("bot.zici", DATA), "a Model"),
    (lambda m: zici.resolve("number", 3), "string"),
    (lambda m: zici.resolve("date", "明天", reference_time="2025-01-01"), "datetime"),
    (lambda m: zici.load(None), "the path"),
    (lambda m: zici.load("bot.zici", threads="2"), "whole number"),
    (lambda m: zici.load("bot.zici", device=0), "cuda"),
    (lambda m: m.save(None), "a path"),
    (lambda m: m.parse(["开灯"]), "a string"),
    (lambda m: m.parse(7, commands=True), "a string"),
    (lambda m: m.parse("开灯", words="开 灯"), "list of strings"),
    (lambda m: m.parse("开灯", words=[1, 2]), "list of strings"),
    (lambda m: m.parse("开灯", reference_time="2025-01-01"), "a datetime"),
    (lambda m: m.parse_many(["开灯"], reference_time=0), "a datetime"),
    (lambda m: m.parse_many(Path("texts.txt")), "list of strings"),
    (lambda m: m.parse_many(["开灯"], words=2), "each text"),
    (lambda m: list(m.parse_many(["开灯", "关灯"], words=[None])), "each text"),
    (lambda m: m.embed(None), "list of strings"),
    (lambda m: m.explain("开灯", words=2), "list of strings"),
    (lambda m: m.add_values("device", None), "list of strings"),
    (lambda m: m.add_values("device", [1]), "strings"),
    (lambda m: m.set_values("device", [], complete="no"), "True or False"),
    (lambda m: setattr(m, "threshold", "0.5"), "a number"),
    (lambda m: Dataset("train.jsonl"), "zici.read"),
    (lambda m: Dataset([("开灯", "on")]), "Utterance"),
    (lambda m: Dataset([], values={"device": "灯"}), "values: Expected `array`"),
    (lambda m: Dataset([], slot_types={"day": "day"}), "slot_types"),
    (lambda m: Utterance(None), "a string"),
    (lambda m: Utterance("开灯", 1), "a string"),
    (lambda m: Utterance("开灯", "on", None), "list of Slot"),
    (lambda m: Utterance("开灯", "on", [("device", 1, 2)]), "list of Slot"),
    (lambda m: Utterance("开灯", "on", [Slot("device", "1", "2")]), "an int"),
]


@pytest.fixture(scope="module")
def model(home_path):
    return zici.load(home_path)


@pytest.mark.parametrize(("call", "advice"), CALLS)
def test_a_wrong_type_is_named(model, call, advice):
    with pytest.raises(ZiciError, match=advice) as caught:
        call(model)
    assert "\n" not in str(caught.value)


def test_other_collections_serve_as_lists(model):
    values = {"device": {"灯"}, "room": list(np.array(["卧室"]))}
    assert Dataset(iter(DATA), values=values) == Dataset(
        DATA.utterances, values={"device": ["灯"], "room": ["卧室"]}
    )
    [prediction] = model.parse_many(np.array(["开灯"]), words=[np.array(["开", "灯"])])
    assert prediction.intent == "turn_on"
