"""`fast`'s graph is written by hand, so each kind of it is held to the network's outputs."""

import numpy as np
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


@pytest.mark.parametrize("kind", KINDS)
def test_the_graph_gives_what_the_network_does(kind):
    sentences, texts, optional = KINDS[kind]
    data = dataset(sentences)
    recipe = recipe_of("fast", data, min_steps=80, bfloat16=False)
    graph = Job(data, None, 0, None, "UTC", Progress(False)).run(recipe).engine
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
