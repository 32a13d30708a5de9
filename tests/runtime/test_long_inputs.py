"""Working on many texts together, or on a few at a time, changes no result."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from zici.errors import InputError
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


@pytest.mark.parametrize("bad", [None, 7, "灯" * 10_001])
def test_a_bad_text_is_refused(assistant_model, bad):
    with pytest.raises(InputError):
        assistant_model.explain(bad)
    with pytest.raises(InputError):
        assistant_model.embed(["开灯", bad])
