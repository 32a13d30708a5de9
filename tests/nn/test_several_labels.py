"""Several labels a text, from training to every interface."""

import csv
import json
import random

import numpy as np
import pyarrow.parquet as pq
import pytest
from typer.testing import CliRunner

import zici
from tests.helpers import HOME, dataset, found
from tests.server.process import serving
from zici import Dataset, Utterance, ZiciError
from zici.cli import app
from zici.data.request import Request
from zici.formats import writing
from zici.nn.architectures import make_settings
from zici.nn.fast.several_labels import SeveralLabels
from zici.training.job import Job
from zici.training.label_calibration import choose_label_threshold, fit_label_blend
from zici.training.progress import Progress

PHRASES = {
    "物流/太慢": ["快递太慢了", "三天还没发货", "等了一周才送到"],
    "物流/破损": ["盒子破了", "外箱压扁了", "包装都裂开了"],
    "商品/价格": ["比别家贵不少", "价格太高", "刚买就降价"],
    "商品/质量": ["用两天就坏", "做工很粗糙", "一洗就掉色"],
}
FILLERS = ["你好", "我想说一下", "昨天下的单", "给妈妈买的", "就这样吧", "第二次买"]
BOTH = "三天还没发货，而且做工很粗糙"


def tickets(size, seed, fewest=0):
    rng, rows = random.Random(seed), []
    for _ in range(size):
        labels = rng.sample(list(PHRASES), rng.randint(fewest, 2))
        parts = [rng.choice(PHRASES[label]) for label in labels] + rng.sample(FILLERS, 2)
        rows.append(Utterance("，".join(rng.sample(parts, len(parts))), labels=labels))
    return Dataset(rows)


def run(*arguments, code=0):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tickets")
    writing.write(tickets(160, 0), "csv", folder / "train.csv")
    writing.write(tickets(40, 1), "jsonl", folder / "test.jsonl")
    run("train", folder / "train.csv", "-o", folder / "model.zici", "--set=epochs=6")
    return folder


@pytest.fixture
def model(folder):
    return zici.load(folder / "model.zici")


def test_a_text_gets_every_label_that_applies_or_none(model):
    both, neither, blank = model.parse_many([BOTH, "你好，昨天下的单", " "])
    assert set(both.labels) == {"物流/太慢", "商品/质量"}
    assert both.labels == [rank.intent for rank in both.ranking[:2]]
    assert both.intent == both.labels[0]
    assert both == model.parse(BOTH)
    assert (neither.to_dict()["labels"], neither.intent, blank.labels) == ([], None, [])
    assert zici.evaluate(model, tickets(100, 2)).micro_f1 > 0.95


def test_only_the_labels_that_can_be_meant_are_given(model):
    assert model.parse(BOTH, intents=["商品/质量", "商品/价格"]).labels == ["商品/质量"]


def test_each_command_has_its_own_labels(model):
    commands = model.parse(f"{BOTH}。然后盒子破了", commands=True).commands
    assert [c.labels for c in commands] == [model.parse(c.text).labels for c in commands]


def test_a_model_of_one_label_gives_no_labels(home):
    assert "labels" not in home.parse("开灯").to_dict()


def test_the_threshold_and_rejection_can_be_changed(model):
    model.threshold = 1
    assert model.parse(BOTH).labels == []
    model.reject = False
    assert model.parse(BOTH).labels == [model.parse(BOTH).best_intent]


def test_the_weightiest_word_belongs_to_the_best_label(model):
    assert model.explain("你好，盒子破了，第二次买")[0].text in "盒子破了"


def test_with_no_example_of_none_a_text_gets_its_best_label_however_many_it_has():
    words = list("鼠牛虎兔龙蛇马羊猴鸡狗猪")
    rows = [Utterance(word, word) for word in words] + [Utterance("全部都要", labels=words)] * 3
    model = zici.train(Dataset(rows), settings={"epochs": 30})
    assert len(model.parse("hello").labels) >= 1
    assert not model.reject
    model.threshold = 0.01
    assert sorted(model.parse("全部都要").labels) == sorted(words)


def test_slots_are_learnt_beside_labels_and_the_graph_agrees_with_the_network():
    data = dataset(HOME)
    data = data.with_utterances(
        Utterance(u.text, slots=u.slots, labels=[u.intent, *["polite"] * ("请" in u.text)])
        for u in data
    )
    settings = make_settings(SeveralLabels, {"epochs": 60, "bfloat16": False})
    recipe = SeveralLabels.recipe(SeveralLabels, data, settings)
    model = Job(data, data, 0, None, "UTC", Progress(False)).run(recipe)
    result = model.parse("请打开电视")
    assert (set(result.labels), found(result)) == (
        {"polite", "turn_on"},
        [("device", "电视", 3, 5)],
    )
    [exact] = recipe.engine().predict([Request(result.text)])
    wanted = {rank.intent: rank.confidence for rank in exact.ranking}
    assert {r.intent: r.confidence for r in result.ranking} == pytest.approx(wanted, abs=0.05)


@pytest.mark.parametrize("options", [{"arch": "car"}, {"arch": "mlwa"}, {"unlabelled": ["你好"]}])
def test_only_plain_fast_learns_them(options):
    with pytest.raises(ZiciError, match="several labels or none"):
        zici.train(tickets(20, 0), **options)


def test_calibration_finds_the_better_model_and_a_threshold_for_its_probabilities():
    rng = np.random.default_rng(0)
    logits, noise = rng.normal(-2, 2, (2, 2000, 5))
    applies = rng.logistic(size=logits.shape) < logits
    (good, bad, _), chances = fit_label_blend(np.stack([logits, noise]), applies, [0.5, 0.5, 0])
    assert good == pytest.approx(1, abs=0.1)
    assert bad < 0.1
    threshold = choose_label_threshold(chances, applies, True)
    assert 0.25 < threshold < 0.45
    assert choose_label_threshold(chances**2, applies, True) < threshold


def test_bulk_work_writes_the_labels(folder, model):
    wanted = [model.parse(u.text).labels for u in tickets(40, 1)]
    (folder / "texts.txt").write_text("\n".join(u.text for u in tickets(40, 1)), "utf-8")
    for suffix in "jsonl", "csv", "parquet":
        output = folder / f"out.{suffix}"
        run("parse", folder / "model.zici", "-i", folder / "texts.txt", "-o", output)
        if suffix == "parquet":
            assert pq.read_table(output)["labels"].to_pylist() == wanted
        else:
            assert [u.labels for u in zici.read(output)] == [tuple(sorted(w)) for w in wanted]
    with (folder / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [json.loads(row["labels"]) for row in csv.DictReader(file)] == wanted


def test_the_server_gives_and_counts_them(folder, model, tmp_path):
    with serving(folder / "model.zici", tmp_path) as server:
        assert server.parse(BOTH) == model.parse(BOTH).to_dict()
        metrics = server.ask("GET", "/metrics").text
    assert all(f'intent="{label}"}} 1.0' in metrics for label in model.parse(BOTH).labels)


def test_evaluate_scores_labels_and_parents(folder, home_path):
    arguments = "evaluate", folder / "model.zici", folder / "test.jsonl"
    printed = run(*arguments, "--min-score=micro_f1=0.9", "--against", home_path).stdout
    assert all(title in printed for title in ("Micro-F1", "Parents' micro-F1", "Exact match"))
    assert list(json.loads(run(*arguments, "--json").stdout)["parents"]) == ["商品", "物流"]
    run(*arguments, "--threshold=1", "--min-score=recall=0.5", code=1)


def test_a_test_file_too_small_to_show_its_joins_is_split_by_the_models_labels(model):
    data = Dataset([Utterance(BOTH, "物流/太慢,商品/质量"), Utterance("盒子破了", "物流/破损")])
    assert zici.evaluate(model, data).micro_f1 == 1


def test_cross_validation(folder):
    options = "--folds=2", "--set=epochs=2", "--reference-time=2026-03-11T10:20", "--json"
    assert (
        json.loads(run("cross-validate", folder / "train.csv", *options).stdout)["micro_f1"] > 0.8
    )


def test_check_finds_conflicts_and_missing_labels(tmp_path):
    data = tickets(160, 0)
    data.utterances += [Utterance(BOTH, labels=["物流/太慢"])]
    data.utterances += [Utterance("价格太高", labels=its) for its in (["商品/价格"], [])]
    writing.write(data, "jsonl", tmp_path / "a.jsonl")
    printed = run("check", tmp_path / "a.jsonl", code=1).stdout
    assert "labels: 4" in printed
    assert "a.jsonl:163: error: '价格太高' has [] here, and ['商品/价格'] at" in printed
    assert f"a.jsonl:161: warning: '{BOTH}' may lack the label '商品/质量'" in printed
    assert printed.count("[suspect-label]") == 2
