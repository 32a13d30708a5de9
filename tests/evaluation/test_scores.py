import json
import random
from datetime import datetime

import pytest
from typer.testing import CliRunner

import zici
from tests.evaluation.test_evaluate import answer
from tests.helpers import EXAMPLE
from zici import Dataset, Slot, Utterance, ZiciError
from zici.cli import app
from zici.evaluation.intervals import intervals
from zici.evaluation.judging import outcome
from zici.evaluation.rejection import Sweep
from zici.evaluation.report import write_report
from zici.evaluation.run import Run
from zici.evaluation.scores import known_texts, predict

LAMP = Slot("device", 1, 2)
NOW = "2026-03-11T10:20+08:00"


def printed(*arguments):
    result = CliRunner().invoke(app, ["evaluate", *map(str, arguments)], catch_exceptions=False)
    return [" ".join(line.split()) for line in result.stdout.splitlines()]


@pytest.mark.parametrize(
    ("wanted", "best", "slots", "kept", "expected"),
    [
        ("on", "on", [LAMP], True, "right"),
        ("on", "on", [], True, "wrong_slot"),
        ("on", "off", [LAMP], True, "wrong_action"),
        ("on", "on", [LAMP], False, "wrongly_refused"),
        ("on", "off", [], False, "wrongly_refused"),
        ("out_of_scope", "on", [], False, "right"),
        ("out_of_scope", "on", [LAMP], True, "wrong_action"),
        (None, "on", [LAMP], False, "right"),
    ],
)
def test_what_comes_of_an_answer(wanted, best, slots, kept, expected):
    gold = Utterance("开灯", wanted, (LAMP,))
    run = Run("", [gold], [answer(gold, best, slots, kept)])
    assert getattr(run.scores, expected) == 1
    as_set = run.scores.rejection
    assert (as_set.right, as_set.wrong_action) == (run.scores.right, run.scores.wrong_action)


@pytest.mark.parametrize(
    ("field", "wanted", "found", "right"),
    [
        ("value", "台灯", "台灯", True),
        ("value", "台灯", "灯", False),
        ("resolved", None, 3, True),
        ("resolved", 3, 3.0, True),
        ("resolved", 0, None, False),
        ("resolved", {"value": 3, "unit": "CNY"}, {"value": 3, "unit": None}, False),
        ("resolved", {"iso": "PT90M", "seconds": 5400}, {"iso": "PT1H30M", "seconds": 5400}, True),
        ("resolved", {"iso": "PT1M", "seconds": 60}, 60, False),
        ("resolved", "2026-03-12T07:30Z", "2026-03-12T15:30:00+08:00", True),
        ("resolved", "2026-03-12T03:30:00+08:00", "2026-03-12T15:30:00+08:00", False),
    ],
)
def test_values_count_where_the_row_gives_them(field, wanted, found, right):
    gold = Utterance("开灯", "on", (Slot("device", 1, 2, **{field: wanted}),))
    prediction = answer(gold, "on", [LAMP])
    setattr(prediction.slots[0], field, found)
    assert outcome(gold, prediction) == ("right" if right else "wrong_slot")


def test_dates_count_from_the_reference_time(assistant_model, assistant_path, tmp_path):
    found = assistant_model.parse("明天下午三点半叫我", reference_time=datetime.fromisoformat(NOW))
    assert found.slots[0].resolved == "2026-03-12T15:30:00+08:00"
    (tmp_path / "t.jsonl").write_text(found.to_json(), "utf-8")
    for now, right in (NOW, "100.0%"), ("2026-03-12T10:20", "0.0%"):
        lines = printed(assistant_path, tmp_path / "t.jsonl", "--reference-time", now)
        assert lines[3].startswith(f"Right {right}")
    result = CliRunner().invoke(app, ["evaluate", str(assistant_path), str(tmp_path / "t.jsonl")])
    assert "see --reference-time" in result.stderr


@pytest.mark.parametrize("name", ["t.jsonl", "t.csv"])
def test_scores_split_by_a_column(home, home_path, tmp_path, name):
    rows = [("开灯", "turn_off", "反"), ("关灯", "out_of_scope", "反"), ("开灯", "turn_on", "")]
    lines = [json.dumps(dict(zip(["text", "intent", "kind"], r, strict=True))) for r in rows]
    if name == "t.csv":
        lines = ["text,intent,kind", *map(",".join, rows)]
    (tmp_path / name).write_text("\n".join(lines), "utf-8")
    by = zici.evaluate(home, zici.read(tmp_path / name), by="kind").by
    assert {kind: scores.wrong_action for kind, scores in by.items()} == {"反": 1, "": 0}
    assert "反 2 0.0% 100.0% 0.0% 0.0%" in printed(home_path, tmp_path / name, "--by=kind")


def test_refusals_are_counted_by_reason_and_no_threshold_undoes_a_negation():
    gold = [Utterance("别开灯", "out_of_scope"), Utterance("开", "on")]
    predictions = [answer(u, "on", kept=False) for u in gold]
    predictions[0].reason = "negated"
    scores = Run("", gold, predictions).scores
    assert scores.to_dict()["refusals"] == {
        "negated": {"rightly": 1, "wrongly": 0},
        "unsure": {"rightly": 0, "wrongly": 1},
    }
    assert scores.thresholds[0].right == 1


def test_each_threshold_gives_what_the_model_does_at_it(assistant_path, assistant_data):
    model = zici.load(assistant_path)
    outside = [Utterance(text, "out_of_scope") for text in ("你吃饭了吗", "打开思路", "讲个笑话")]
    data = Dataset([*zici.read(EXAMPLE / "test.jsonl"), *assistant_data.utterances[:20], *outside])
    sweep = Sweep(list(zip(data, predict(model, data), strict=True)), known_texts(model, data))
    for expected in sweep.at([0, 0.01, 0.7, 0.98, 0.9999, 1]):
        model.threshold, expected.threshold = expected.threshold, None
        assert zici.evaluate(model, data).rejection == expected


@pytest.mark.parametrize(("n_intents", "each"), [(150, 2), (300, 1), (3, 4)])
def test_an_interval_holds_its_score(n_intents, each):
    rng = random.Random(0)
    gold = [Utterance("字", f"i{i % n_intents}") for i in range(n_intents * each)]
    guesses = [answer(u, (u if rng.random() < 0.75 else rng.choice(gold)).intent) for u in gold]
    run = Run("", gold, guesses, assistant=True)
    for name, (low, high) in intervals(run).items():
        assert low <= run.headlines[name] <= high
    low, high = intervals(run)["macro_f1"]
    assert min(run.scores.macro_f1 - low, high - run.scores.macro_f1) > 0.03


def test_wrong_types_say_what_to_pass(home):
    data = Dataset([Utterance("开灯", "turn_on")])
    for arguments, options, advice in [
        (("home.zici", data), {}, "zici.load"),
        ((home, "test.jsonl"), {}, "zici.read"),
        ((home, data.utterances), {}, "zici.read"),
        ((home, data), {"reference_time": NOW}, "must be a datetime"),
        ((home, data), {"by": ["kind"]}, "name of a column"),
    ]:
        with pytest.raises(ZiciError, match=advice):
            zici.evaluate(*arguments, **options)
    with pytest.raises(ZiciError, match="takes a Run"):
        write_report("r.html", zici.evaluate(home, data), "test")
