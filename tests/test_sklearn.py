import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline

from zici.sklearn import TextClassifier

TOPICS = [
    "快递",
    "退款",
    "发票",
    "密码",
    "会员",
    "积分",
    "地址",
    "客服",
    "价格",
    "尺码",
    "颜色",
    "保修",
]
FORMS = "查{}", "{}有问题", "问下{}", "{}呢"
TEXTS = [form.format(topic) for topic in TOPICS for form in FORMS]
NUMBERS = np.repeat(np.arange(len(TOPICS)) * 5 - 5, 4)
FRAME = pd.DataFrame({"text": TEXTS, "label": np.repeat(TOPICS, 4)}, index=range(48, 0, -1))[:12]


def quick(**options):
    return TextClassifier(epochs=2, **options)


@pytest.fixture(scope="module")
def fitted():
    return quick().fit([*TEXTS, " "], [*NUMBERS, 0])


def test_integer_labels_keep_their_kind_and_order(fitted):
    assert fitted.classes_.tolist() == sorted(set(NUMBERS))
    assert fitted.predict(TEXTS).dtype == NUMBERS.dtype
    assert fitted.score(TEXTS, NUMBERS) > 0.9


def test_every_class_has_a_probability(fitted):
    probabilities = fitted.predict_proba(["查快递", "zzz", ""])
    assert probabilities.shape == (3, 12)
    assert probabilities.sum(1) == pytest.approx(1)
    assert probabilities[2] == pytest.approx(fitted.class_prior_)
    assert fitted.predict([]).shape == (0,)


def test_a_clone_is_unfitted_and_has_the_parameters(fitted):
    copy = clone(fitted)
    assert is_classifier(copy)
    assert copy.get_params() == fitted.get_params()
    with pytest.raises(NotFittedError):
        copy.predict(["查快递"])


def test_a_grid_searches_a_pipeline_over_a_frame():
    pipeline = make_pipeline(ColumnTransformer([("text", "passthrough", ["text"])]), quick())
    grid = {"textclassifier__epochs": np.arange(1, 3)}
    search = GridSearchCV(pipeline, grid, cv=2, scoring="neg_log_loss", error_score="raise")
    search.fit(FRAME, FRAME["label"].astype("category"))
    assert search.predict(FRAME[:1]).tolist() == ["快递"]


def test_workers_give_the_same_scores():
    arguments = quick(), FRAME["text"], FRAME["label"]
    options = {"cv": 2, "scoring": "neg_log_loss", "error_score": "raise"}
    alone = cross_val_score(*arguments, **options)
    assert cross_val_score(*arguments, **options, n_jobs=2) == pytest.approx(alone, abs=0.01)


def test_out_of_scope_is_a_class_like_any_other():
    labels = FRAME["label"].replace("快递", "out_of_scope")
    model = TextClassifier(epochs=30).fit(FRAME["text"], labels)
    assert model.predict(["查快递", "查退款"]).tolist() == ["out_of_scope", "退款"]


@pytest.mark.parametrize(
    ("texts", "labels", "message"),
    [
        ("一二", [0, 1], "not one string"),
        (pd.Series(["一", None]), [0, 1], "row 1 of X"),
        (FRAME, FRAME["label"], "one column"),
        (["一", "二"], [0], "inconsistent"),
        (["一", "二"], [0, 0], "at least 2 classes"),
        (["一", "二"], [0.5, 0.7], "continuous"),
        (["一", "二"], pd.Series(["a", None]), "none missing"),
    ],
)
def test_bad_input_is_a_value_error(texts, labels, message):
    with pytest.raises(ValueError, match=message):
        quick().fit(texts, labels)


def test_importing_zici_needs_none_of_the_libraries():
    code = "import sys, zici; assert not {'sklearn', 'pandas', 'hassil'} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", code], check=True)
