import numpy as np
import pytest
from scipy.special import softmax

import zici
from tests.helpers import EXAMPLE, HOME, dataset, recipe_of
from zici.training.calibration import (
    Calibration,
    choose_threshold,
    fit_log_scales,
    fit_temperature,
    hold_out,
)


def drawn(n):
    """Logits, and classes that are drawn with exactly their probabilities."""
    rng = np.random.default_rng(0)
    logits = 2 * rng.normal(size=(n, 5))
    return logits, (logits + rng.gumbel(size=logits.shape)).argmax(1)


@pytest.mark.parametrize("temperature", [0.4, 1, 3])
def test_scaling_makes_confidence_the_share_that_is_right(temperature):
    logits, gold = drawn(4000)
    scale = fit_temperature(logits * temperature, gold, 5).scale
    assert scale == pytest.approx(1 / temperature, rel=0.06)
    confidences = softmax(logits * temperature * scale, 1).max(1)
    assert confidences.mean() == pytest.approx((logits.argmax(1) == gold).mean(), abs=0.02)


def test_a_few_sentences_move_the_defaults_little():
    fitted = fit_temperature(np.array([[3.0, 0], [0, 3]]), [0, 1], 2)
    assert 1 < fitted.scale < 1.1
    assert 0.5 < fitted.threshold < 0.6


def test_a_model_that_only_adds_noise_loses_its_weight():
    logits, gold = drawn(2000)
    noise = np.random.default_rng(1).normal(size=logits.shape)
    useful, useless = np.exp(fit_log_scales(np.stack([logits, 3 * noise]), gold, [1, 1]))
    assert useful == pytest.approx(1, rel=0.1)
    assert useless < 0.15


def test_the_threshold_refuses_few_in_scope_sentences_and_has_a_cap():
    confidences = np.linspace(0.2, 1, 2000)
    assert (confidences < choose_threshold(confidences)).mean() == pytest.approx(0.06, abs=0.005)
    assert choose_threshold(np.ones(2000)) == pytest.approx(0.8, abs=0.005)


def test_the_out_of_scope_class_lowers_the_threshold_and_leaves_the_scale():
    logits, gold = drawn(500)
    plain = fit_temperature(logits, gold, 5)
    wider = fit_temperature(np.pad(logits, [(0, 0), (0, 1)], constant_values=2), gold, 5)
    assert wider.scale == plain.scale
    assert wider.threshold < plain.threshold


@pytest.mark.parametrize("seed", range(10))
def test_holding_out_loses_no_sentence_and_no_intent(seed):
    data = dataset(HOME | {"rare": "你好", None: "[灯](device)"})
    kept, held_out = hold_out(data, seed)
    assert sorted(u.text for u in [*kept, *held_out]) == sorted(u.text for u in data)
    assert kept.intents == data.intents
    assert {u.intent for u in held_out} == set(HOME)


def test_dev_data_with_no_known_intent_changes_nothing():
    recipe = recipe_of("slot-gated", dataset(HOME))
    recipe.calibrate(dataset({"other": "你好", "out_of_scope": "再见"}))
    assert recipe.calibration == Calibration()


def test_the_default_model_is_about_as_sure_as_it_is_right(assistant_model):
    test = zici.read(EXAMPLE / "test.jsonl")
    test = [u for u in test if u.intent in assistant_model.intents]
    predictions = list(assistant_model.parse_many(u.text for u in test))
    right = np.mean([p.best_intent == u.intent for p, u in zip(predictions, test, strict=True)])
    assert np.mean([p.confidence for p in predictions]) == pytest.approx(right, abs=0.1)
