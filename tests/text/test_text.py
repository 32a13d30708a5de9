"""Units, tags and windows."""

import itertools

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import HOME, dataset, recipe_of
from zici.data.request import Request
from zici.nn.fast.well_formed import log_probability_well_formed
from zici.text.characters import CharacterFeaturizer
from zici.text.script import current_script
from zici.text.segmenter import Segmenter
from zici.text.tags import best_spans, read_tags
from zici.text.units import Splitter
from zici.text.windows import fits, windows


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("播放ＡＢＣ１２首", ["播", "放", "abc", "12", "首"]),
        ("Cafe\u0301 Привет", ["café", "привет"]),
        ("pl\u200bay 電視", ["play", "电", "视"]),
        ("ｶﾞスです", ["ガ", "ス", "で", "す"]),
    ],
)
def test_units(text, units):
    assert list(Splitter(current_script()).units(text)) == units


@given(st.text(st.characters(codec="utf-8") | st.sampled_from("a1 \u200b\u0301İ")))
def test_every_unit_has_its_own_span(text):
    splitter = Splitter(current_script())
    spans = splitter.spans(text)
    assert len(spans) == len(splitter.units(text))
    assert [splitter.key(text[start:end]) for start, end in spans] == list(splitter.units(text))


@pytest.mark.parametrize("seed", range(20))
def test_the_search_and_the_crf_agree_with_brute_force(seed):
    probabilities = np.random.default_rng(seed).dirichlet([0.4] * 9, 4).astype(np.float32)
    taggings = [tags for tags in itertools.product(range(9), repeat=4) if read_tags(tags)[1]]
    likelihoods = probabilities[range(4), taggings].prod(1)
    assert best_spans(probabilities) == read_tags(taggings[likelihoods.argmax()])[0]
    padded = torch.tensor(np.log([[*probabilities, probabilities[0]]]))
    total = log_probability_well_formed(padded, torch.tensor([[True] * 4 + [False]]))
    assert total.exp().item() == pytest.approx(likelihoods.sum(), rel=1e-4)


@pytest.mark.parametrize("arch", ["mlwa", "car"])
def test_no_vocabulary_keeps_a_private_number(arch):
    data = dataset({"call": "打给13952817406|打给 139 8765 4321", "track": "查一下SF9081726354"})
    state = repr(recipe_of(arch, data).featurizer.state).lower()
    assert "'一下'" in state
    assert not [part for part in ("52817406", "8765", "9081726354") if part in state]


def test_a_slot_inside_a_private_number_leaves_no_trace():
    assert Splitter.fit(dataset({"call": "1391234[5678](tail)|[tv](device)hd"})).cuts == {
        "tvhd": [2]
    }


@given(st.integers(1, 700))
def test_windows_fit_and_answer_for_each_offset_once(repeats):
    featurizer = CharacterFeaturizer.fit(dataset(HOME), Segmenter("rjieba"))
    text = "打开 电视" * repeats
    parts = windows(featurizer, Request(text, ["打开", "电视"] * repeats))
    assert [offset for window in parts for offset in window.own] == list(range(len(text)))
    for window in parts:
        assert fits(featurizer, window.encoded)
        assert (
            window.start
            <= window.own.start
            <= window.own.stop
            <= window.start + len(window.request.text)
        )
        assert "".join(window.request.words) == window.request.text.replace(" ", "")


def test_units_are_a_string_only_where_none_is_a_run():
    """Format 1's features read a string as Han characters."""
    units = Splitter(current_script()).units
    assert [units(text) for text in ("开灯。", "開燈，")] == ["开灯。", "开灯,"]
    assert [units(text) for text in ("调到3度", "Ａ座")] == [["调", "到", "3", "度"], ["a", "座"]]
