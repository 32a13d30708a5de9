import random

import pytest
from playwright.sync_api import expect
from sklearn.metrics import accuracy_score, f1_score, precision_score, recall_score
from sklearn.preprocessing import MultiLabelBinarizer

from tests.server.conftest import SCRIPT
from zici import Prediction, Utterance
from zici.data.prediction import RankedIntent
from zici.evaluation.comparison import Comparison
from zici.evaluation.intervals import intervals
from zici.evaluation.label_sets import parent_separator
from zici.evaluation.report import write_report
from zici.evaluation.run import Run

NAMES = ["物流-太慢", "物流-破损", "财经/交易-涨价", "财经/交易-出售/收购", "其他"]


def run_of(wanted, given):
    rows = [Utterance(f"第{n}句", labels=labels) for n, labels in enumerate(wanted)]
    answers = [
        Prediction(
            u.text, next(iter(its), None), 0.8, [], [RankedIntent(n, 0.8) for n in its], labels=its
        )
        for u, its in zip(rows, given, strict=True)
    ]
    return Run("model", rows, answers, 0.5)


@pytest.mark.parametrize("seed", range(3))
def test_scores_are_scikit_learns(seed):
    rng = random.Random(seed)
    wanted = [rng.sample(NAMES, rng.randint(0, 3)) for _ in range(200)]
    given = [its if rng.random() < 0.6 else rng.sample(NAMES, rng.randint(0, 2)) for its in wanted]
    run = run_of(wanted, given)

    def matrices(name):
        sets = [[set(map(name, its)) for its in side] for side in (wanted, given)]
        return [*map(MultiLabelBinarizer().fit(sets[0]).transform, sets)]

    labels, parents = matrices(str), matrices(lambda name: name.partition("-")[0])
    assert run.headlines == pytest.approx(
        {
            "micro_f1": f1_score(*labels, average="micro"),
            "precision": precision_score(*labels, average="micro"),
            "recall": recall_score(*labels, average="micro"),
            "macro_f1": f1_score(*labels, average="macro"),
            "parent_f1": f1_score(*parents, average="micro"),
            "overall_accuracy": accuracy_score(*labels),
        }
    )
    for name, (low, high) in intervals(run).items():
        assert 0.02 < run.headlines[name] - low < 0.1
        assert 0.02 < high - run.headlines[name] < 0.1
    by_threshold = {row.threshold: row.micro_f1 for row in run.scores.label_thresholds}
    assert (by_threshold[0.8], by_threshold[0.9]) == (run.scores.micro_f1, 0)


@pytest.mark.parametrize(
    ("names", "separator"),
    [
        (NAMES, "-"),
        (["物流", "物流##太慢", "商品##价格", "商品##质量"], "##"),
        (["物流", "包装", "辞/离职"], None),
        (["sci-fi", "e-mail", "check-in"], None),
    ],
)
def test_parents_are_found_only_where_labels_share_them(names, separator):
    assert parent_separator([Utterance("句", labels=names)]) == separator


def test_the_report_lists_extra_and_missed_labels(page, tmp_path):
    wanted = [NAMES[:2], NAMES[2:4], [], NAMES[4:]]
    run = run_of(wanted, [NAMES[:1], NAMES[2:4], [SCRIPT], NAMES[4:]])
    comparison = Comparison(run, run_of(wanted, [NAMES[:2], [], [], NAMES[4:]]))
    assert (comparison.better, comparison.worse) == ([1], [0, 2])
    write_report(tmp_path / "report.html", run, "test.jsonl", comparison)
    page.goto((tmp_path / "report.html").as_uri())
    rows = page.locator(".sentences > li")
    page.locator("#score-recall").get_by_text("1 wrong").click()
    expect(rows).to_have_count(1)
    expect(rows).to_contain_text("missed: 物流-破损")
    page.locator("#parents a").click()
    expect(rows.locator("b.wrong")).to_have_text(SCRIPT)
