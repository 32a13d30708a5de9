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
from tests.tiny_bert import KINDS, make_tiny_bert
from zici import Dataset, Slot, Utterance
from zici.data.request import Request
from zici.errors import DataError, ModelError, SettingError
from zici.nn.car.encoded_words import encode_words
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


def test_the_backbone_gives_meaning_to_words_that_training_lacks(tmp_path):
    topics = {
        "place": ["北京", "广州", "南京", "杭州", "武汉", "西安"],
        "day": ["今天", "昨天", "后天", "周一", "周六", "下周"],
    }
    data = Dataset([Utterance(word, topic) for topic, words in topics.items() for word in words])
    settings = QUICK | {"word_encoder": "backbone", "min_steps": 40, "other_words": 4000}
    zici.train(data, arch="car", settings=settings).save(tmp_path / "car.zici")
    predictions = zici.load(tmp_path / "car.zici").parse_many(["上海", "深圳", "明天", "周五"])
    assert [p.intent for p in predictions] == ["place", "place", "day", "day"]


@pytest.mark.parametrize("kind", KINDS)
def test_an_encoder_reads_each_word_alone(tmp_path, kind):
    from transformers import AutoModel, AutoTokenizer

    folder = make_tiny_bert(tmp_path, kind)
    wanted = {"play", "mus", "ice", "?", "x" * 5000, "😀"}
    vectors = encode_words(str(folder), wanted, 100, bfloat16=False)
    others = vectors.keys() - wanted
    assert wanted <= vectors.keys()
    assert "music" in others
    assert set("".join(others)) <= set("".join(wanted))
    model, tokenizer = AutoModel.from_pretrained(folder), AutoTokenizer.from_pretrained(folder)
    for word in "play", "ice", "music":
        states = model(**tokenizer(word, return_tensors="pt")).last_hidden_state
        np.testing.assert_allclose(vectors[word], states[0].mean(0).detach(), atol=1e-4)


def test_an_encoder_decides_the_width_and_other_words_the_vocabulary(tmp_path):
    encoder = str(make_tiny_bert(tmp_path))
    none, three = (
        recipe_of("car", DATA, **SMALL, word_encoder=encoder, other_words=n).network.words.weight
        for n in (0, 3)
    )
    assert three.shape == (len(none) + 3, 32)


@pytest.mark.parametrize(("changes", "scale"), [({}, 0.2), ({"word_scale": "0.05"}, 0.05)])
def test_pretrained_vectors_start_at_their_own_scale(changes, scale):
    car = recipe_of("car", DATA, **SMALL | changes, word_encoder="backbone", other_words=0)
    assert car.network.words.weight[2:].std().item() == pytest.approx(scale, rel=0.01)


def test_a_word_encoder_that_cannot_serve_is_refused(tmp_path):
    english = Dataset([u for u in DATA if u.text.isascii()])
    with pytest.raises(SettingError, match="only Chinese"):
        recipe_of("car", english, word_encoder="backbone")
    with pytest.raises(SettingError, match="not both"):
        recipe_of("car", DATA, word_encoder="backbone", word_vectors="vectors.txt")
    with pytest.raises(ModelError, match=r"no config\.json"):
        recipe_of("car", DATA, word_encoder=str(tmp_path))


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
