import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnxruntime
import pytest
import torch
from torch.nn import functional as F

import zici
from tests.helpers import recipe_of
from zici import Dataset, Slot, Utterance
from zici.data.request import Request
from zici.errors import DataError, SettingError
from zici.nn.car.network import CharacterConvolution
from zici.nn.car.word_vectors import read_word2vec

TOPICS = {
    "weather": ["rain", "snow", "sunshine", "天气", "下雨"],
    "food": ["noodles", "bread", "dumplings", "米饭", "饺子"],
}
FRAMES = ["tell me about {}", "is there {} today?", "{} again", "我想知道{}怎么样", "今天有{}吗"]
DATA = Dataset(
    [
        Utterance(frame.format(word), topic)
        for topic, words in TOPICS.items()
        for word in words
        for frame in FRAMES
    ]
)
SMALL = {"word_width": 16, "character_width": 8, "character_filters": 8, "ngram_filters": 8}
QUICK = SMALL | {"min_steps": 150, "learning_rate": 5e-3}
ABLATIONS = [{}, {"word_average": False}, {"ngrams": False}, {"residual_blocks": 0}]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("car") / "car.zici"
    zici.train(DATA, arch="car", settings=QUICK).save(path)
    return zici.load(path)


def test_classifies_new_sentences(model):
    texts = ["More RAIN tomorrow", "some bread", "明天天气", "来点饺子"]
    assert [p.intent for p in model.parse_many(texts)] == ["weather", "food"] * 2


@pytest.mark.parametrize("changes", [*ABLATIONS[1:], {"max_gradient_norm": 1.0}])
def test_each_variant_learns(changes):
    model = zici.train(DATA, arch="car", settings=QUICK | changes)
    assert zici.evaluate(model, DATA).intent_accuracy > 0.95


def test_the_papers_widths():
    widths = [recipe_of("car", DATA, **a).network.classifier.in_features for a in ABLATIONS]
    assert widths == [620, 300, 320, 620]


@pytest.mark.parametrize("ablation", ABLATIONS)
def test_the_graph_on_a_padded_batch_matches_torch_on_each_text(ablation):
    car = recipe_of("car", DATA, **SMALL | ablation)
    batch = [
        car.featurizer.encode(Request(t))
        for t in ["a", "今天有饺子吗 " * 9, "unheard-of " + "x" * 50]
    ]
    session = onnxruntime.InferenceSession(car.export(0))
    [vectors] = session.run(["vector"], car.featurizer.stack(batch))
    for vector, encoded in zip(vectors, batch, strict=True):
        inputs = {k: torch.tensor(v) for k, v in car.featurizer.stack([encoded]).items()}
        np.testing.assert_allclose(vector, car.network(inputs).vector[0].detach(), atol=5e-3)


def test_the_character_convolution_is_the_papers():
    torch.manual_seed(0)
    layer, spellings = CharacterConvolution(9, 4, 5), torch.randint(9, (2, 3, 7))
    embedded = layer.characters(spellings).flatten(0, 1).transpose(1, 2)
    filters = layer.filters.weight.view(5, 3, 4).transpose(1, 2)
    expected = F.conv1d(embedded, filters, layer.filters.bias, padding=1).amax(1)
    torch.testing.assert_close(layer(spellings).flatten(0, 1), expected)


def test_attention_is_over_words_with_their_offsets(model):
    text = "Café  привет, 今天有饺子"
    weights = sorted(model.explain(text), key=lambda weight: weight.start)
    assert [text[w.start : w.end] for w in weights] == ["Café", "привет", ",", "今天", "有", "饺子"]
    assert sum(w.weight for w in weights) == pytest.approx(1, abs=1e-3)
    assert [w.text for w in model.explain("今天有", words=["今天有"])] == ["今天有"]


@pytest.mark.parametrize("n_words", [30, 1500])
def test_no_text_is_cut(model, n_words):
    texts = ["me " * n_words + last for last in ("rain", "bread")]
    assert not np.allclose(*model.embed(texts))
    assert len(model.explain(texts[0])) == n_words + 1


def test_an_unseen_word_is_read_by_its_spelling(model):
    assert not np.allclose(*model.embed(["noodls", "sunshin"]))


def test_the_hash_seed_changes_nothing():
    code = (
        "import zici; from tests.nn.test_car import DATA, SMALL;"
        "model = zici.train(DATA, arch='car', settings=SMALL | {'min_steps': 0});"
        "print(model.embed('rain').tolist())"
    )
    root = Path(__file__).parents[2]
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", code], cwd=root, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second


def test_slots_and_having_no_features_are_refused():
    tagged = Dataset([*DATA, Utterance("rain", "weather", (Slot("kind", 0, 4),))])
    with pytest.raises(DataError, match=r"cannot tag slots.*bert"):
        zici.train(tagged, arch="car")
    with pytest.raises(SettingError, match="both are off"):
        zici.train(DATA, arch="car", settings={"word_average": "false", "ngrams": "false"})


def test_a_file_gives_vectors_to_words_that_training_lacks(tmp_path):
    path = tmp_path / "vectors.txt"
    path.write_text("3 2\ndrizzle 1 0\nhail 1 1\nrain 1 0\nbread 0 1\n")
    car = recipe_of("car", DATA, **SMALL, word_vectors=str(path), other_words=1)
    ids = car.featurizer.stack([car.featurizer.encode(Request("rain drizzle bread hail"))])["words"]
    rain, drizzle, bread, hail = car.network.words(torch.tensor(ids[0])).tolist()
    assert rain == drizzle != bread
    assert hail == [0, 0]


@pytest.mark.parametrize(
    "content",
    [
        "2 2\nrain 1 2\n天气 3 4\n",
        "rain 1 2\n天气 3 4",
        "\ufeff2 2\r\n\r\nRain 1 2 \r\nrain 9 9\r\n天气\t3\t4\r\n",
        "3 2\nrain check 9 9\nrain 1.0 2e0\n天气 3 4\n",
    ],
)
def test_vector_files_as_tools_write_them(tmp_path, content):
    (path := tmp_path / "vectors.txt").write_bytes(content.encode())
    vectors = read_word2vec(str(path), {"rain", "天气"}, 0)
    assert {word: v.tolist() for word, v in vectors.items()} == {"rain": [1, 2], "天气": [3, 4]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"1 2\nrain 1\n", r"txt:2: expected a word and 2 numbers"),
        (b"rain 1 2\nsnow 1 nan\n", r"txt:2: expected"),
        (b"rain\n", r"txt:1: expected"),
        (b"1 2\nrain \x00\x00\x80\xbf\n", r"txt:2: not UTF-8"),
        (b"snow 1 2\n", "none of the training"),
        (b"", "none of the training"),
        (None, "vectors.txt: "),
    ],
)
def test_a_bad_vector_file_names_the_line(tmp_path, content, message):
    path = tmp_path / "vectors.txt"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(DataError, match=message):
        read_word2vec(str(path), {"rain"}, 10)
