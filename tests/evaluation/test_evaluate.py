import json

import pytest
from typer.testing import CliRunner

import zici
from tests.server.conftest import said
from zici import Dataset, Prediction, Slot, Utterance, ZiciError
from zici.cli import app
from zici.data.prediction import PredictedSlot, RankedIntent
from zici.evaluation.comparison import Comparison
from zici.evaluation.intervals import intervals
from zici.evaluation.report import write_report
from zici.evaluation.run import Run
from zici.formats import writing

TEST = [
    said("on", "打开", ("台灯", "device")),
    said("on", "请帮我打开", ("空调", "device")),
    said("ride", "从", ("北京", "city", "from"), "到", ("上海", "city", "to")),
    said("faq/fare", "起步价多少"),
    said("on", "关掉", ("风扇", "device")),
    said("out_of_scope", "讲个笑话"),
]


@pytest.fixture
def evaluate(models, tmp_path, monkeypatch):
    """Runs `zici evaluate MODEL test.jsonl OPTIONS`."""
    monkeypatch.chdir(tmp_path)
    writing.write(Dataset(TEST), "jsonl", tmp_path / "test.jsonl")

    def run(*options, model=models / "bot.zici"):
        arguments = map(str, ["evaluate", model, "test.jsonl", *options])
        return CliRunner().invoke(app, list(arguments), catch_exceptions=False)

    return run


def answer(gold, intent, slots=(), kept=True):
    found = [PredictedSlot(s.name, s.start, s.end, "", "", 1) for s in slots]
    return Prediction(gold.text, intent if kept else None, 0.9, found, [RankedIntent(intent, 0.9)])


def test_the_printout_and_the_json(evaluate, model):
    lines = [" ".join(line.split()) for line in evaluate().stdout.splitlines()]
    assert lines[0] == "5 sentences, and 1 out of scope"
    assert "Intent accuracy 80.0% 37.6% to 96.4%" in lines
    assert "As set (0.50) 100.0% 80.0% 100.0% 83.3% 16.7%" in lines
    assert lines[3:6] == [
        "Right 83.3% 43.6% to 97.0%",
        "Wrong action 16.7% 3.0% to 56.4%",
        "Wrongly refused 0.0% 0.0% to 39.0%",
    ]
    figures = json.loads(evaluate("--json").stdout)
    assert figures.pop("intervals")["slot_f1"] == [1, 1]
    assert figures == zici.evaluate(model, Dataset(TEST)).to_dict()


def test_a_minimum_score_fails_the_run_but_keeps_the_report(evaluate, tmp_path):
    assert evaluate("--min-score=intent_accuracy=0.8", "--min-score=slot_f1=1").exit_code == 0
    result = evaluate("--min-score=intent_accuracy=0.81", "--report=r.html")
    assert result.exit_code == 1
    assert "intent_accuracy is 0.8000, under 0.81" in result.stderr
    assert (tmp_path / "r.html").exists()


def test_a_maximum_score_gates_wrong_actions(evaluate):
    assert evaluate("--max-score=wrong_action=0.2", "--min-score=right=0.8").exit_code == 0
    result = evaluate("--max-score=wrong_action=0.1")
    assert (result.exit_code, result.stderr) == (1, "wrong_action is 0.1667, over 0.1\n")


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--min-score=slot_f1=85", "from 0 to 1"),
        ("--min-score=slot_f1=nan", "from 0 to 1"),
        ("--min-score=f1=0.5", "the scores are right, wrong_action"),
        ("--max-score=wrong_action=7", "from 0 to 1"),
        ("--by=kind", "no column 'kind'; it has intent"),
        ("--reference-time=today", "must be like"),
        ("--report=test.jsonl", "would replace an input"),
        ("--against=test.jsonl", r"test.jsonl:1: Expected `object`, got `str`"),
    ],
)
def test_bad_options(evaluate, option, message):
    with pytest.raises(ZiciError, match=message):
        evaluate(option)


def test_a_comparison_counts_what_rejection_loses(evaluate, models):
    result = evaluate("--json", "--against", models / "bot.zici", model=models / "strict.zici")
    comparison = json.loads(result.stdout)["comparison"]
    strict = zici.load(models / "strict.zici")
    unknown = [u.text for u in TEST[:4] if not strict.was_trained_on(u.text)]
    assert "请帮我打开空调" in unknown and "打开台灯" not in unknown
    assert (comparison["better"], comparison["worse"]) == ([], unknown)
    assert comparison["intervals"]["overall_accuracy"] == [0, 0]


def test_saved_replies_score_as_the_server_that_gave_them(evaluate, server, tmp_path):
    replies = [json.dumps(server.parse(u.text, "/model/parse")) for u in reversed(TEST)]
    (tmp_path / "rasa.jsonl").write_text("\n".join(replies))
    ours, theirs = (
        json.loads(evaluate("--json", **m).stdout) for m in ({}, {"model": "rasa.jsonl"})
    )
    for name in "intents", "slots", "overall_accuracy", "rejection":
        assert ours[name] == theirs[name]
    assert "Sentences better: 0. Worse: 0." in evaluate("--against=rasa.jsonl").stdout
    (tmp_path / "rasa.jsonl").write_text("\n".join(replies[1:]))
    with pytest.raises(ZiciError, match=r"test\.jsonl:6: rasa\.jsonl has no reply to '讲个笑话'"):
        evaluate("--against=rasa.jsonl")


def test_rasas_default_selector_stripped_text_repeated_entities_and_out_of_scope(tmp_path):
    place = {"entity": "city", "start": 0, "end": 2, "value": {"any": 1}}
    selection = {"response": {"id": 7, "intent_response_key": "faq/fare"}, "ranking": []}
    ranking = [{"name": "out_of_scope", "confidence": 0.9}, {"name": "on", "confidence": 0.1}]
    replies = [
        {
            "text": "北京车费",
            "intent": {"name": "faq", "confidence": 1},
            "entities": [place, place],
        },
        {"text": "哈哈", "intent": ranking[0], "intent_ranking": ranking, "entities": []},
    ]
    selector = {"response_selector": {"all_retrieval_intents": ["faq"], "default": selection}}
    (tmp_path / "r.json").write_text(json.dumps([reply | selector for reply in replies], indent=1))
    data = Dataset([said("faq/fare", " ", ("北京", "city"), "车费"), said("out_of_scope", "哈哈")])
    run = Run.of_rasa_replies(tmp_path / "r.json", data)
    assert run.faults == [{}, {}]
    assert (len(run.predictions[0].slots), run.predictions[1].best_intent) == (1, "on")


def test_intervals_match_the_normal_approximation_and_changes_are_paired():
    slot = Slot("x", 0, 1)
    gold = [Utterance("字", "ab"[i % 2], (slot,)) for i in range(1000)]

    def run(n_right):
        right = [answer(u, u.intent, [slot]) for u in gold[:n_right]]
        wrong = [answer(u, "ab".strip(u.intent), [Slot("y", 0, 1)]) for u in gold[n_right:]]
        return Run("", gold, right + wrong)

    for interval in intervals(run(800)).values():
        assert interval == pytest.approx((0.7752, 0.8248), abs=0.004)
    comparison = Comparison(run(820), run(800))
    for change, interval in comparison.changes.values():
        assert change == pytest.approx(0.02)
        assert interval == pytest.approx((0.0113, 0.0287), abs=0.002)
    assert (comparison.better, comparison.worse) == (list(range(800, 820)), [])
    assert intervals(run(1000))["intent_accuracy"][0] == pytest.approx(0.9962, abs=1e-4)


@pytest.mark.parametrize(
    ("gold", "headlines"),
    [
        (said("on", "开"), ["intent_accuracy", "overall_accuracy", "macro_f1"]),
        (said(None, ("灯", "device")), ["slot_f1", "overall_accuracy"]),
        (said("out_of_scope", "哈"), []),
    ],
)
def test_data_that_cannot_measure_everything(gold, headlines, tmp_path):
    run = Run("m", [gold], [answer(gold, "on")])
    assert list(intervals(run)) == headlines
    write_report(tmp_path / "r.html", run, "d", Comparison(run, run))
    assert ("Slot F1" in (tmp_path / "r.html").read_text("utf-8")) == ("slot_f1" in headlines)


def test_intents_that_the_model_lacks_are_named(evaluate, tmp_path):
    assert "cannot give" not in evaluate().stderr
    writing.write(Dataset([*TEST, said("photo", "拍张照")]), "jsonl", tmp_path / "test.jsonl")
    assert evaluate().stderr == "note: the model cannot give 'photo', which the data has\n"
