"""Working on many texts together, or on a few at a time, changes no result."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from zici.errors import InputError
from zici.runtime import inspection
from zici.runtime.inspection import MAX_DELETIONS
from zici.text import windows

TEXTS = [
    "",
    "打开客厅的灯然后播放晴天",
    " ",
    "开灯",
    "\u200b",
    "关掉卧室的空调，明天北京天气怎么样",
]


@given(st.lists(st.integers(0, 150_000)))
def test_runs_cover_every_text_once_and_stay_small(sizes):
    runs = [sizes[run] for run in windows.runs(sizes)]
    assert [size for run in runs for size in run] == sizes
    assert all(run and sum(run[:-1]) < windows._RUN_CHARACTERS for run in runs)


@pytest.mark.parametrize("limit", [1, 20, 100_000])
def test_texts_together_give_what_each_gives_alone(assistant_model, monkeypatch, limit):
    model = assistant_model
    vectors = np.array([model.embed(text) for text in TEXTS])
    commands = [[c.text for c in model.parse(text, commands=True).commands] for text in TEXTS]
    weights = [{w.start: w.weight for w in model.explain(text)} for text in TEXTS]
    assert [bool(found) for found in weights] == [False, True, False, True, False, True]

    monkeypatch.setattr(windows, "_RUN_CHARACTERS", limit)
    assert model.embed(TEXTS) == pytest.approx(vectors, abs=1e-5)
    assert [
        [c.text for c in p.commands] for p in model.parse_many(TEXTS, commands=True)
    ] == commands
    together = model.explain_many(TEXTS)
    for found, alone in zip(together, weights, strict=True):
        assert {w.start: w.weight for w in found} == pytest.approx(alone, abs=1e-3)


TALK = "那天的风很大，河边的柳树都弯了腰，远处还有几只白鹭慢慢地飞过去。"


@pytest.mark.parametrize("given_words", [False, True])
def test_a_long_text_is_explained_by_single_words(home, given_words):
    text = f"{TALK * 3}请 关掉 客厅的电视。{TALK * 3}"
    words = ["".join(text[at : at + 2].split()) for at in range(0, len(text), 2)]
    weights = home.explain(text, words=words if given_words else None)
    assert MAX_DELETIONS - 4 < len(weights) <= MAX_DELETIONS  # The last phrase may be short.
    assert all(text[w.start : w.end] == w.text and len(w.text) <= 4 for w in weights)
    assert sum(w.weight for w in weights) == pytest.approx(1, abs=0.01)


def test_the_words_that_decide_a_long_text_are_found(home):
    text = f"{'嗯，' * 200}请关掉客厅的电视{'，嗯' * 200}"
    home.reject = False
    assert home.parse(text).intent == "turn_off"
    assert "关掉" in [weight.text for weight in home.explain(text)[:3]]


def test_explaining_a_long_text_reads_it_about_twice(home, monkeypatch):
    text, read, mean_output = TALK * 300, [], inspection.mean_output

    def counted(engine, output, requests):
        read.extend(len(request.text) for request in requests)
        return mean_output(engine, output, requests)

    monkeypatch.setattr(inspection, "mean_output", counted)
    home.explain(text)
    assert len(text) < sum(read) < 2.5 * len(text)


@pytest.mark.parametrize("bad", [None, 7, "灯" * 10_001])
def test_a_bad_text_is_refused(assistant_model, bad):
    with pytest.raises(InputError):
        assistant_model.explain(bad)
    with pytest.raises(InputError):
        assistant_model.embed(["开灯", bad])
