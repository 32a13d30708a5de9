import pytest

import zici
from tests.helpers import HOME, dataset, recipe_of
from zici.errors import SettingError

QUICK = {"min_steps": 100}


@pytest.mark.parametrize("text", ["恐龙是怎么灭绝的", "zxqv 龘靐 pprr", "讲个笑话"])
def test_nonsense_is_rejected_but_still_ranked(home, text):
    prediction = home.parse(text)
    assert prediction.intent is None
    assert prediction.confidence == prediction.ranking[0].confidence
    assert prediction.confidence < home.threshold or prediction.reason == "not_a_command"


@pytest.mark.parametrize("text", ["你是不是不喜欢我了", "我今天真的好难过", "你怎么这么傻呀"])
def test_small_talk_is_rejected(assistant_model, text):
    assert assistant_model.parse(text).intent is None


def test_the_background_gives_way_to_the_data():
    def background(sentences):
        its = recipe_of("fast", dataset(sentences)).extra
        return its and [sample.text for sample in its.background.others]

    def weather(texts):
        return sum("天气" in text for text in texts)

    asking = "今天天气怎么样|明天会下雨吗|北京的天气如何|查一下周末天气|外面多少度|后天天气好不好"
    assert weather(background(HOME)) > 2 * weather(background(HOME | {"weather": asking}))
    assert not background({"good": "很好吃|味道不错", "bad": "太难吃|送得很慢"})
    assert not background({"on": "turn on the [fan](device)", "off": "stop the [fan](device)"})


def test_rejection_changes_without_retraining(home, tmp_path):
    home.reject = False
    assert home.parse("恐龙是怎么灭绝的").intent in home.intents
    home.threshold = 1
    home.save(tmp_path / "strict.zici")
    assert zici.load(tmp_path / "strict.zici").parse("打开厨房的电视").intent is None
    with pytest.raises(SettingError):
        home.threshold = 1.5


def test_a_training_sentence_is_never_rejected(home):
    home.threshold = 1
    assert home.parse("關燈").intent == "turn_off"


def test_a_plain_classifier_rejects_nothing_unless_asked():
    data = dataset({"good": "很好吃|味道不错|下次还来", "bad": "太难吃|送得很慢|再也不点"})
    model = zici.train(data, settings=QUICK)
    assert model.parse("zxqv 龘靐 pprr").intent in ("good", "bad")
    model.reject = True
    assert model.parse("zxqv 龘靐 pprr").intent is None


def test_out_of_scope_examples_are_learnt_and_never_ranked():
    chatter = "打开话匣子|打开心扉|打开思路|打开局面|打开销路"
    model = zici.train(dataset(HOME | {"out_of_scope": chatter}), settings=QUICK)
    assert model.intents == ["set_temp", "turn_off", "turn_on"]
    assert model.parse("打开心扉吧").intent is None
    scores = zici.evaluate(model, dataset({"turn_on": "打开电视", "out_of_scope": "打开思路"}))
    assert (scores.intent_accuracy, scores.rejection.out_of_scope_refused, scores.auroc) == (
        1,
        1,
        1,
    )


def test_a_retrieval_intent_is_judged_on_the_sum_of_its_children():
    children = {f"faq/{name}": f"请问{name}怎么收费|{name}怎么收费呢" for name in "甲乙丙丁"}
    model = zici.train(dataset(HOME | children, retrieval_intents=["faq"]), settings=QUICK)
    prediction = model.parse("请问怎么收费")
    family = sum(rank.confidence for rank in prediction.ranking if rank.intent.startswith("faq/"))
    assert prediction.intent.startswith("faq/")
    assert prediction.confidence == pytest.approx(family, abs=0.001)
    assert prediction.confidence > 1.5 * prediction.ranking[0].confidence
