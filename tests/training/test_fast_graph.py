"""`fast`'s graph is written by hand, so each kind of it is held to the network's outputs."""

import numpy as np
import onnx
import onnxruntime
import pytest

from tests.helpers import HOME, dataset, recipe_of
from zici.data.request import Request
from zici.training.job import Job
from zici.training.progress import Progress

CHINESE = (
    "别开书房的灯|我昨天关了电视|空调开着吗|把暖气调到26度|灯|打开TV和龘靐|" + "关掉风扇，" * 40
)
ENGLISH = {
    "on": "turn on the [fan](device)|switch the [lamp](device) on|start the [heater](device)",
    "off": "turn off the [lamp](device)|stop the [fan](device)|kill the [heater](device) now",
}
REVIEWS = {"good": "很好吃|味道不错|下次还来|送得真快", "bad": "太难吃|送得很慢|再也不点|不好吃"}
KINDS = {
    "chinese": (HOME, CHINESE, {"refusal", "tags", "tag_scores"}),
    "english": (
        ENGLISH,
        "stop the lamp|turnn on the fans at 10|x|" + "fan " * 90,
        {"tags", "tag_scores"},
    ),
    "classifier": (REVIEWS, "不太好吃|非常不错，5星|慢|" + "好吃" * 90, set()),
}


@pytest.fixture(scope="module", params=KINDS)
def trained(request):
    recipe = recipe_of("fast", dataset(KINDS[request.param][0]), min_steps=80, bfloat16=False)
    return (
        request.param,
        recipe,
        Job(recipe.data, None, 0, None, "UTC", Progress(False)).run(recipe),
    )


def test_the_runtime_drops_every_transpose(trained, tmp_path):
    """Whether it can depends on the nodes around each, and only the speed would show it."""
    options = onnxruntime.SessionOptions()
    options.optimized_model_filepath, options.log_severity_level = str(tmp_path / "run.onnx"), 4
    onnxruntime.InferenceSession(trained[2].parts.graph, options)
    assert "Transpose" not in {node.op_type for node in onnx.load(tmp_path / "run.onnx").graph.node}


def test_kept_buffers_carry_nothing_from_one_text_to_the_next(trained):
    _, recipe, model = trained
    texts = [text for u in recipe.data for text in (u.text, u.text[::-1], f"𠮷{u.text[1:]}")]
    assert list(map(model.parse, texts)) == list(model.parse_many(texts))


def test_the_graph_gives_what_the_network_does(trained):
    kind, recipe, model = trained
    (_, texts, optional), data, graph = KINDS[kind], recipe.data, model.engine
    network, outputs = recipe.engine(), graph.session.outputs
    assert set(outputs) == {"intents", "vector", "ranked", "confidences", *optional}
    outputs = [name for name in outputs if name != "tags"]  # The network's are its scores' best.
    requests = [Request(text) for text in (*texts.split("|"), *(u.text for u in data))]
    batched = graph.read(outputs, requests)
    if "tags" in optional:
        for [(_, [tags, scores])] in graph.read(["tags", "tag_scores"], requests):
            assert (scores[np.arange(len(tags)), tags] == scores.max(1)).all()
    choices = []
    for request, [(_, in_batch)] in zip(requests, batched, strict=True):
        [[(_, alone)]], [[(_, expected)]] = (e.read(outputs, [request]) for e in (graph, network))
        for name, ours, theirs, same in zip(outputs, alone, expected, in_batch, strict=True):
            np.testing.assert_allclose(same, ours, atol=1 if name == "confidences" else 1e-5)
            if name == "vector":
                assert ours @ theirs > 0.98 * np.linalg.norm(ours) * np.linalg.norm(theirs)
            elif name in ("intents", "tag_scores"):
                assert np.abs(ours - theirs).max(-1).mean() < 0.08, (name, request.text)
            elif name != "confidences":
                choices.append((name, np.mean(ours == theirs)))
    # Rounding to bytes may turn a near tie.
    for name in {name for name, _ in choices}:
        assert np.mean([same for its, same in choices if its == name]) > 0.85, name
