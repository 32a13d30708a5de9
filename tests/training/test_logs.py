"""Learning from unlabelled texts."""

import numpy as np
import pytest

from tests.helpers import dataset
from zici.nn.fast.traffic import intent_ratios, reweighted

EVEN = dataset({"a": "一|二", "b": "三|四", "c": "五|六"})


def readings(shares, count, seed):
    """What a calibrated but unsure model, trained on even intents, says of such traffic."""
    rng = np.random.default_rng(seed)
    signals = rng.normal(size=(count, 3)) + 1.5 * np.eye(3)[rng.choice(3, count, p=shares)]
    odds = np.exp(1.5 * signals)
    return np.pad(0.9 * odds / odds.sum(1, keepdims=True), [(0, 0), (0, 1)], constant_values=0.1)


@pytest.mark.parametrize("seed", range(3))
def test_the_common_intent_is_found_and_the_rare_one_is_kept(seed):
    ratios = intent_ratios(readings([0.85, 0.15, 0], 3000, seed), EVEN, list("abc"))
    assert 1.9 < ratios[0] < 2.6
    assert 0.2 <= ratios[2] < ratios[1] < 0.8


@pytest.mark.parametrize(("shares", "count"), [([1 / 3] * 3, 3000), ([1, 0, 0], 5)])
def test_even_or_few_logs_change_little(shares, count):
    ratios = intent_ratios(readings(shares, count, 0), EVEN, list("abc"))
    assert ratios == pytest.approx(1, abs=0.1)


def test_a_common_intent_takes_in_nothing_that_is_out_of_scope():
    changed = reweighted(np.array([[0.1, 0.2, 0.7], [0, 0, 1]]), np.array([6.0, 1.0]))
    assert changed == pytest.approx(np.array([[0.225, 0.075, 0.7], [0, 0, 1]]))
