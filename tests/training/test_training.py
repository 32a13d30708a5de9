import logging
import zipfile
from dataclasses import replace

import onnx
import onnxruntime
import pytest
import torch

import zici
from tests.helpers import EXAMPLE, HOME, dataset, found, recipe_of, run_zici
from tests.tiny_bert import FROM_SCRATCH, make_tiny_bert
from zici.data.request import Request
from zici.errors import DataError, ModelError, SettingError
from zici.nn.architectures import make_settings
from zici.nn.fast.recipe import Fast
from zici.nn.fast.teacher import make_pool
from zici.training.job import Job
from zici.training.progress import Progress

QUICK = {"min_steps": 100}


def test_the_example_generalises(assistant_model):
    scores = zici.evaluate(assistant_model, zici.read(EXAMPLE / "test.jsonl"))
    assert scores.intent_accuracy >= 0.9
    assert scores.overall_accuracy >= 0.7


def test_the_same_data_and_seed_give_the_same_file(tmp_path):
    for name in "12":
        arguments = EXAMPLE / "train.jsonl", EXAMPLE / "slots.json", "--set", "epochs=2"
        done = run_zici("train", *arguments, "-o", tmp_path / name, env={"PYTHONHASHSEED": name})
        assert done.returncode == 0, done.stderr
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


def test_one_example_a_label_is_enough_and_labels_stay_strings():
    data = dataset({"NA": "寄往北美", "01": "转人工", "1": "查余额"})
    model = zici.train(data)
    assert [p.intent for p in model.parse_many(u.text for u in data)] == ["NA", "01", "1"]
    assert "tag_scores" not in model.engine.session.outputs


@pytest.mark.parametrize("sentences", [{}, {"greet": "你好|早"}, {None: "你好"}])
def test_too_few_labels_is_an_error(sentences):
    with pytest.raises(DataError, match=r"two labels|no examples"):
        zici.train(dataset(sentences))


def test_slots_train_without_intents():
    model = zici.train(dataset({None: "|".join(HOME.values())}), settings=QUICK)
    prediction = model.parse("打开电视")
    assert (prediction.intent, prediction.ranking) == (None, [])
    assert found(prediction) == [("device", "电视", 2, 4)]


def test_a_misspelt_word_resembles_its_known_form():
    data = dataset(
        {
            "weather": "tell me the forecast|forecast please|i want the temperature",
            "music": "tell me the playlist|playlist please|i want the symphony",
        }
    )
    model = zici.train(data, settings=QUICK)
    texts = ["the frecasts", "the tempreature", "the palylists", "the symmphonies"]
    assert [p.intent for p in model.parse_many(texts)] == ["weather", "weather", "music", "music"]


def test_a_slot_may_end_inside_a_run_of_letters():
    data = dataset({"watch": "看[cctv](station)hd|播[btv](station)hd", "stop": "停|别播了"})
    assert found(zici.train(data, settings=QUICK).parse("看CCTVHD")) == [("station", "CCTV", 1, 5)]


def test_the_best_dev_epoch_is_kept(assistant_data):
    dev = zici.read(EXAMPLE / "test.jsonl")
    model = zici.train(assistant_data, dev=dev, settings={"epochs": 6})
    assert [epoch["epoch"] for epoch in model.manifest.history] == [1, 2, 3, 4, 5, 6]
    best = max(epoch["overall_accuracy"] for epoch in model.manifest.history)
    assert zici.evaluate(model, dev).overall_accuracy == pytest.approx(best, abs=0.04)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"arch": "gpt"}, "unknown architecture 'gpt'; known: fast, mlwa"),
        ({"settings": {"depth": 3}}, "no setting 'depth'; known: adversarial, "),
        ({"settings": {"epochs": "many"}}, "epochs"),
        ({"settings": {"dropout": 2}}, "dropout"),
        ({"timezone": "Mars/Olympus"}, "unknown time zone"),
        ({"device": "abacus"}, "cannot use device 'abacus'"),
        ({"unlabelled": ["开灯"], "arch": "mlwa"}, "or unlabelled texts"),
        ({"teacher": "x", "arch": "mlwa"}, "only fast learns from a teacher"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(SettingError, match=message):
        zici.train(dataset(HOME), **options)


def test_the_file_holds_no_training_sentence(assistant_path, assistant_data):
    with zipfile.ZipFile(assistant_path) as archive:
        content = b"".join(map(archive.read, archive.namelist()))
    assert [u.text for u in assistant_data if len(u.text) > 5 and u.text.encode() in content] == []
    assert zici.load(assistant_path).info()["holds"]["words outside slots"] > 50


def test_the_runtime_keeps_fast_in_integers(assistant_model, tmp_path):
    """If it stopped fusing the rounding into the layers, only the speed would show it."""
    options = onnxruntime.SessionOptions()
    options.optimized_model_filepath, options.log_severity_level = str(tmp_path / "run.onnx"), 4
    onnxruntime.InferenceSession(assistant_model.parts.graph, options)
    operators = [node.op_type for node in onnx.load(tmp_path / "run.onnx").graph.node]
    assert operators.count("QLinearConv") >= 4
    assert "Conv" not in operators
    assert operators.count("DequantizeLinear") == 1  # Of the sentence's vector.


def test_training_leaves_logging_as_it_was(monkeypatch, capsys):
    monkeypatch.setattr(logging.root, "handlers", [])
    zici.train(dataset(HOME), settings={"epochs": 1}, progress=False)
    assert (logging.root.handlers, capsys.readouterr().err) == ([], "")


def test_slots_in_spelled_words_train_for_longer_unless_told_otherwise():
    english = dataset({"on": "turn on the [fan](device)", "off": "stop the [fan](device)"})
    usual, told = Fast.defaults, make_settings(Fast, {"epochs": 3})
    assert recipe_of(Fast, english).settings.epochs > usual.epochs
    assert recipe_of(Fast, english, epochs=3).settings.lengths == told.lengths
    assert recipe_of(Fast, dataset(HOME)).settings.lengths == usual.lengths


def test_pretrained_vectors_fold_into_the_table():
    recipe = recipe_of(Fast, dataset(HOME))
    features = recipe.network.features
    features.own.data[1:].normal_()
    ids = recipe.collate(recipe.plain[:1])[0]["features"]
    rows, table = features.folded()
    assert torch.allclose(table[rows[ids]].sum(2), features(ids), atol=1e-4)


def test_given_words_train_with_slots_and_with_a_teacher(tmp_path):
    data = dataset(HOME)
    data = data.with_utterances(replace(u, words=tuple(u.text)) for u in data)
    settings = {"segmenter": "given", "epochs": 20}
    model = zici.train(data, settings=settings)
    assert found(model.parse("打开电视", words=list("打开电视"))) == [("device", "电视", 2, 4)]
    two = data.with_utterances([data.utterances[0], data.utterances[-1]])
    options = {"teacher": make_tiny_bert(tmp_path), "unlabelled": ["开风扇"]}
    student = zici.train(two, settings=settings, **options)
    assert student.parse(two.utterances[0].text, words=two.utterances[0].words).intent == "turn_on"


def test_the_users_dictionary_reaches_the_network():
    model = zici.train(dataset(HOME), settings=QUICK | {"dictionary": ["的台灯"]})
    assert found(model.parse("打开电视")) == [("device", "电视", 2, 4)]
    plain = recipe_of(Fast, dataset(HOME), dictionary=("扫地机",)).featurizer
    request = Request("卧室的台灯")
    assert model.parts.featurizer.encode(request) != plain.encode(request)


def test_japanese_is_learnt():
    sentences = {
        "on": "[電気](device)をつけて|[テレビ](device)をつけてください"
        "|[エアコン](device)をつけてくれる",
        "off": "[電気](device)を消して|[エアコン](device)を消してください"
        "|[テレビ](device)を消してくれる",
    }
    prediction = zici.train(dataset(sentences), settings=QUICK).parse("テレビを消して")
    assert (prediction.intent, found(prediction)) == ("off", [("device", "テレビ", 0, 3)])


def test_the_pool_has_no_dev_text():
    job = Job(dataset(HOME), dataset({"turn_on": "打开电视"}), 0, None, "UTC", Progress(False))
    texts, variants = make_pool(job, ["打開電視", "开风扇", "开风扇", " "])
    assert [u.text for u in texts] == ["开风扇"]
    assert len(variants) > 500
    assert "打开电视" not in {u.text for u in variants}


def test_a_student_learns_what_only_its_teacher_knows(tmp_path):
    settings = FROM_SCRATCH | {"encoder": str(make_tiny_bert(tmp_path)), "epochs": 40}
    secret = {"turn_off": HOME["turn_off"] + "|播放音乐|播放音乐吧|我想播放音乐"}
    zici.train(dataset(HOME | secret), arch="bert", settings=settings).save(tmp_path / "t.zici")
    options = {"teacher": tmp_path / "t.zici", "settings": {"epochs": 5}}
    logs = [f"{before}播放音乐{after}" for before in ["", *"请快你"] for after in ["", *"吧啊呀"]]
    student = zici.train(dataset(HOME), unlabelled=logs, **options)
    assert (student.manifest.arch, student.parse("播放音乐").intent) == ("fast", "turn_off")

    contradicting = dataset({"turn_on": "|".join(logs[::2])})
    kept = zici.train(dataset(HOME), dev=contradicting, unlabelled=logs[1::2], **options)
    assert (kept.info()["teacher"], kept.parse("播放音乐").best_intent) == (None, "turn_on")
    with pytest.raises(ModelError, match="other intents or slots"):
        zici.train(dataset({"a": "一", "b": "二"}), **options)


def test_an_encoder_is_fine_tuned_as_a_teacher_after_an_estimate(tmp_path, capsys):
    data = dataset({"greet": "你好|早上好", "bye": "再见|晚安"})
    model = zici.train(
        data, teacher=make_tiny_bert(tmp_path), settings={"epochs": 30}, progress=True
    )
    shown = capsys.readouterr().err
    assert 0 <= shown.index("This will take about") < shown.index("Training bert")
    assert model.info()["teacher"] == tmp_path.name
