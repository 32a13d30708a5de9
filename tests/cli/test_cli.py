"""The commands that train and describe models, in real processes."""

import json
import tomllib

import pytest

import zici
from tests.helpers import EXAMPLE, HOME, ROOT, dataset, run_zici
from zici.training.cross_validation import assign_folds
from zici.training.suspects import suspects


def test_the_version_is_the_projects():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert run_zici("--version").stdout == f"zici {project['version']}\n"


def test_train_then_parse_as_the_library_does(tmp_path):
    path = tmp_path / "bot.zici"
    options = "--set", "epochs=8", "--threshold", "0.25", "--dev", EXAMPLE / "test.jsonl"
    trained = run_zici("train", EXAMPLE / "train.jsonl", "-o", path, *options)
    assert (trained.returncode, trained.stdout) == (0, "")
    assert "Rejection is on, below 0.25" in trained.stderr
    parsed = run_zici("parse", path, "播放周杰伦的晴天")
    assert json.loads(parsed.stdout) == zici.load(path).parse("播放周杰伦的晴天").to_dict()
    assert "arch: fast" in run_zici("info", path).stdout


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('{"text": "开灯", ', "data.jsonl:2:"),
        (
            '{"text": "开灯", "slots": [{"name": "a", "start": 1, "end": 5}]}',
            ":2: slot 'a' 1:5 is outside",
        ),
        (
            '{"text": "开灯", "slots": [{"name": "a", "start": 0, "end": 2},'
            ' {"name": "b", "start": 1, "end": 2}]}',
            ":2: slots 'a' 0:2 and 'b' 1:2 overlap",
        ),
    ],
)
def test_bad_data_is_one_line_and_writes_nothing(tmp_path, row, cause):
    data = tmp_path / "data.jsonl"
    data.write_text('{"text": "关灯", "intent": "off"}\n' + row, encoding="utf-8")
    done = run_zici("train", data, "-o", tmp_path / "bot.zici")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert cause in done.stderr
    assert list(tmp_path.iterdir()) == [data]


@pytest.mark.parametrize("output", ["data.jsonl", ".", "data.jsonl/bot.zici"])
def test_an_unusable_output_is_refused_before_training(tmp_path, output):
    data = tmp_path / "data.jsonl"
    data.write_bytes((EXAMPLE / "train.jsonl").read_bytes())
    done = run_zici("train", data, "-o", tmp_path / output)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert data.read_bytes() == (EXAMPLE / "train.jsonl").read_bytes()


def test_adjust_saves_values_and_a_threshold(home_path, tmp_path):
    (tmp_path / "devices.txt").write_text("新风机\n", encoding="utf-8")
    options = "--values", f"device={tmp_path / 'devices.txt'}", "--complete", "device"
    run_zici("adjust", home_path, "-o", tmp_path / "new.zici", "--threshold", "0.1", *options)
    model = zici.load(tmp_path / "new.zici")
    assert (model.threshold, model.parse("打开新风鸡").slots[-1].value) == (0.1, "新风机")


def test_cross_validate_scores_every_example_once():
    options = "--folds", "2", "--set", "epochs=10", "--json"
    scores = json.loads(run_zici("cross-validate", EXAMPLE / "train.jsonl", *options).stdout)
    assert scores["n_utterances"] == len(zici.read(EXAMPLE / "train.jsonl"))
    assert 0.7 < scores["intent_accuracy"] < 1


def test_copies_of_a_text_share_a_fold():
    data = dataset(HOME)
    folds = assign_folds(data.with_utterances([*data, *data]), 3, seed=0)
    assert folds[: len(data)] == folds[len(data) :]
    assert sorted(folds[:9]) == [0, 0, 0, 1, 1, 1, 2, 2, 2]


def test_a_wrong_label_is_the_first_suspect(assistant_data):
    wrong = zici.Utterance("明天上海的天气怎么样", "PlayMusic", source="extra:1")
    first = suspects(assistant_data.with_utterances([*assistant_data, wrong]))[0]
    assert (first.source, first.kind) == ("extra:1", "suspect-label")
    assert "GetWeather" in first.message


def test_a_sample_of_large_data_keeps_its_rare_intents(assistant_data, monkeypatch):
    wrong = zici.Utterance("明天上海的天气怎么样", "PlayMusic", source="extra:1")
    orders = [zici.Utterance(f"查一下订单{number}号", "order") for number in range(2000)]
    data = assistant_data.with_utterances([*assistant_data, *orders, wrong])
    monkeypatch.setattr("zici.training.suspects._MAX_ROWS", 100)
    found = suspects(data)
    assert found[0].source == "extra:1"
    assert len(found) < len(assistant_data) / 5
