"""What every architecture must do."""

import numpy as np
import pytest

import zici
from tests.helpers import HOME, dataset, found, recipe_of
from tests.tiny_bert import FROM_SCRATCH, make_tiny_bert
from zici.data.request import Request
from zici.nn.architectures import ARCHITECTURES
from zici.training.job import Job
from zici.training.progress import Progress

SMALL = {
    "mlwa": {"lstm_width": 32, "key_width": 32, "attention_width": 16, "learning_rate": 0.02},
    "bert": FROM_SCRATCH,
    "fast": {"min_steps": 100},
    "car": {"learning_rate": 0.003},
}
LONG = "把卧室的空调打开，再关掉风扇。" * 20
TEXTS = ["灯", "开", *(LONG[start : start + 9] for start in range(7)), LONG[:200], LONG[3:203]]


@pytest.fixture(scope="module", params=ARCHITECTURES)
def trained(request, tmp_path_factory):
    """The data, the recipe with its PyTorch network, and the model loaded from its file."""
    architecture, folder = ARCHITECTURES[request.param], tmp_path_factory.mktemp("contract")
    data = dataset(HOME)
    if not architecture.tags_slots:
        data = data.with_utterances(zici.Utterance(u.text, u.intent) for u in data)
    changes = {"epochs": 25, "batch_size": 8, "bfloat16": False}
    changes |= SMALL.get(request.param, {"learning_rate": 0.01})
    if request.param == "bert":
        changes["encoder"] = str(make_tiny_bert(folder))
    recipe = recipe_of(architecture, data, **changes)
    Job(data, None, 0, None, "UTC", Progress(False)).run(recipe).save(folder / "model.zici")
    model = zici.load(folder / "model.zici")
    model.reject = False
    return data, recipe, model


def test_it_learns_its_training_data(trained):
    data, _, model = trained
    scores = zici.evaluate(model, data)
    assert scores.intent_accuracy > 0.85
    assert scores.slot_f1 > 0.7 or not data.slot_labels


def test_onnx_agrees_with_pytorch(trained):
    _, recipe, model = trained
    # A graph in bytes rounds at each layer, which shows most where two intents are nearly tied.
    tolerance, errors = 0.01 if recipe.export_is_exact else 0.1, []
    expected = recipe.engine().predict(list(map(Request, TEXTS)))
    for ours, theirs in zip(model.parse_many(TEXTS), expected, strict=True):
        # Rounding may swap two intents that are nearly tied, so each one's confidence is compared.
        assert ours.intent == theirs.intent or not recipe.export_is_exact
        confidences = {r.intent: pytest.approx(r.confidence, abs=tolerance) for r in theirs.ranking}
        assert {r.intent: r.confidence for r in ours.ranking} == confidences
        differing = set(found(ours)) ^ set(found(theirs))
        assert not (differing and recipe.export_is_exact)
        for slot in *ours.slots, *theirs.slots:  # Only a toss-up may go either way.
            assert (
                slot.confidence < 0.6
                or (slot.name, slot.text, slot.start, slot.end) not in differing
            )
        errors.append(abs(ours.confidence - theirs.confidence))
    assert sum(errors) / len(errors) < 0.04


def test_a_batch_changes_nothing(trained):
    _, _, model = trained
    for batched, text in zip(model.parse_many(TEXTS), TEXTS, strict=True):
        alone = model.parse(text)
        assert (batched.intent, found(batched)) == (alone.intent, found(alone))
        assert batched.confidence == pytest.approx(alone.confidence, abs=2e-4)


def test_the_end_of_the_longest_text_is_read(trained):
    _, _, model = trained
    filler = "嗯，" * 4998
    on, off = model.embed([filler + "打开风扇", filler + "关掉电视"])
    assert not np.array_equal(on, off)
    prediction = model.parse(filler + "打开风扇")
    assert 0 <= prediction.confidence <= 1
    assert all(slot.text == prediction.text[slot.start : slot.end] for slot in prediction.slots)


def test_vectors_have_unit_length(trained):
    _, _, model = trained
    vectors = model.embed([*TEXTS, " "])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx([1] * len(TEXTS) + [0], abs=1e-5)
    assert model.embed(TEXTS[2]) == pytest.approx(vectors[2], abs=1e-5)


def test_the_weighty_words_are_slices_of_the_text(trained):
    _, _, model = trained
    text = "帮我关掉 客厅的TV"
    weights = model.explain(text)
    assert sum(weight.weight for weight in weights) == pytest.approx(1, abs=0.01)
    assert all(text[weight.start : weight.end] == weight.text for weight in weights)


def test_it_takes_context(trained):
    _, _, model = trained
    narrowed = model.parse("关掉风扇", intents=["turn_on", "set_temp"])
    assert {rank.intent for rank in narrowed.ranking} == {"turn_on", "set_temp"}
    assert narrowed.confidence < model.parse("关掉风扇").confidence
    if model.slots:
        assert found(model.parse("是厨房", asked="room")) == [("room", "厨房", 1, 3)]
