"""Commands that are taken back or corrected."""

from datetime import datetime
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import zici
from tests.helpers import dataset, found
from zici.data.request import Request
from zici.runtime.commands.cues import find_cues
from zici.runtime.commands.screening import may_have_cue

NOW = datetime(2026, 3, 11, 10, 20)


def outcome(prediction):
    return prediction.intent, {slot.name: slot.text for slot in prediction.slots}


def as_said(model, text):
    return model._parse_as_said([Request(text)], False, NOW)[0]


@pytest.fixture(scope="module")
def messenger():
    sentences = {
        "send": "发消息说[我今天晚点回家](body)|告诉他[算了，明天再说吧](body)"
        "|发消息说[不对，会议改到下午了](body)|告诉他[我已经到公司了](body)"
        "|发消息说[好的，我马上过来](body)|告诉他[东西放门口，别敲门](body)",
        "play": "播放[晴天](song)|来一首[红豆](song)|播放[算了不是你](song)|放[夜曲](song)",
        "cancel": "算了|不用了|取消|不要了|不买了|放歌，算了",
    }
    return zici.train(dataset(sentences), settings={"min_steps": 200})


@pytest.mark.parametrize(
    "cue",
    [
        "，不对，",
        "不对",
        "，不對，",
        "，哦不，",
        "哦不",
        "，不，",
        "，说错了，",
        "我说错了",
        "，错了错了，",
        "，等等，还是",
        "，等一下还是",
        "，算了，还是",
        "算了还是",
        "，不是，是",
        "。啊不对不对，",
        "，算了别关了，",
        "，等等，不对，",
    ],
)
def test_the_result_is_the_corrected_command_alone(home, cue):
    text = f"关掉卧室的空调{cue}打开风扇"
    result = home.parse(text)
    assert (result.text, result.intent) == (text, "turn_on")
    assert found(result) == [("device", "风扇", len(text) - 2, len(text))]
    assert result.ranking == home.parse("打开风扇").ranking


@pytest.mark.parametrize(
    ("text", "intent", "slots"),
    [
        ("不是关掉空调，是打开风扇", "turn_on", {"device": "风扇"}),
        ("关掉空调，不是空调，是风扇", "turn_off", {"device": "风扇"}),
        ("关掉风扇，不是空调", "turn_off", {"device": "风扇"}),
        ("关掉空调，不对，是风扇", "turn_off", {"device": "风扇"}),
        ("关掉空调不对风扇", "turn_off", {"device": "风扇"}),
        ("打开卧室的台灯，不对，客厅的", "turn_on", {"room": "客厅", "device": "台灯"}),
        ("打开空调，不对，卧室的", "turn_on", {"room": "卧室", "device": "空调"}),
        ("空调调到25度，不对，改成28度", "set_temp", {"device": "空调", "degree": "28"}),
        ("打开空调，不对，打开风扇，不对，是电视", "turn_on", {"device": "电视"}),
    ],
)
def test_a_corrected_value_takes_the_old_ones_place(home, text, intent, slots):
    assert outcome(home.parse(text)) == (intent, slots)


@pytest.mark.parametrize(
    ("text", "said", "resolved"),
    [
        ("调到二十度，不对，二十五度", "二十五", 25),
        ("明天早上七点叫我，不对，八点", "八点", "2026-03-12T08:00:00+08:00"),
        ("明天早上七点叫我，不对，是后天", "后天", "2026-03-13T07:00:00+08:00"),
    ],
)
def test_a_corrected_number_or_time_keeps_what_was_not_corrected(
    assistant_model, text, said, resolved
):
    [slot] = assistant_model.parse(text, reference_time=NOW).slots
    assert (slot.text, slot.resolved) == (said, resolved)


def test_a_value_with_no_place_is_refused(assistant_model):
    result = assistant_model.parse("打开空调，不对，北京")
    assert (result.intent, result.reason) == (None, "unsure")


@pytest.mark.parametrize(
    "ending",
    [
        "，算了",
        "，算了吧。",
        "，还是别开了",
        "还是别开了",
        "算了不开了",
        "，别开了",
        "，当我没说",
        "，不对",
        "，哦不用了",
    ],
)
def test_a_command_that_is_taken_back_is_refused(home, ending):
    result = home.parse(f"打开空调{ending}")
    assert (result.intent, result.reason, result.best_intent) == (None, "negated", "turn_on")
    assert found(result) == [("device", "空调", 2, 4)]
    home.reject = False
    result = home.parse(f"打开空调{ending}")
    assert (result.intent, result.reason) == ("turn_on", None)


@pytest.mark.parametrize(
    "text",
    [
        "打开空调算了",
        "关掉空调，别开了",
        "关掉空调，不用了",
        "空调温度不对，调到20度",
        "打开空调，不要太冷了",
        "空调是不是开着",
        "不对，打开风扇",
        "我不是很冷，但是打开暖气吧",
        "打开《不对，是你》",
        "我计算了一下，调到20度",
    ],
)
def test_these_words_do_not_always_take_something_back(home, text):
    assert home.parse(text) == as_said(home, text)


@pytest.mark.parametrize(
    "text", ["发消息说好的，算了，我自己去", "来一首算了不是你", "放歌，算了", "不用了，算了"]
)
def test_messages_titles_and_the_users_own_data_are_left_alone(messenger, text):
    assert messenger.parse(text) == as_said(messenger, text)


def test_a_plain_classifier_is_left_alone():
    data = dataset({"good": "很好吃|味道不错|下次还来", "bad": "太难吃|不会再来|服务很差"})
    model = zici.train(data, settings={"min_steps": 20})
    model.reject = True
    assert model.parse("很好吃，不对，太难吃") == as_said(model, "很好吃，不对，太难吃")


def test_each_command_has_its_own_correction(home):
    def commands(text):
        return [(c.text, c.intent, c.reason) for c in home.parse(text, commands=True).commands]

    assert commands("关掉台灯，然后打开空调，不对，打开风扇") == [
        ("关掉台灯", "turn_off", None),
        ("打开风扇", "turn_on", None),
    ]
    assert commands("打开空调，不对，是风扇，然后关掉台灯") == [
        ("打开空调，不对，是风扇", "turn_on", None),
        ("关掉台灯", "turn_off", None),
    ]
    assert commands("关掉台灯，打开空调，算了") == [
        ("关掉台灯", "turn_off", None),
        ("打开空调", None, "negated"),
    ]


def test_the_callers_words_and_the_longest_text(home):
    words = ["关掉", "空调，不", "对，是风", "扇"]
    assert outcome(home.parse("".join(words), words=words)) == ("turn_off", {"device": "风扇"})
    assert outcome(home.parse("关掉空调，不对，" * 1249 + "打开风扇"))[1] == {"device": "风扇"}


def test_a_long_text_is_not_parsed_again_for_each_place_that_a_value_could_go(home, monkeypatch):
    predict, read = home.engine.predict, []
    monkeypatch.setattr(home.engine, "predict", lambda them: read.extend(them) or predict(them))
    text = "打开卧室的空调，" * 600 + "关掉空调，不对，是风扇"
    assert home.parse(text).slots[-1].text == "风扇"
    assert sum(len(request.text) for request in read) < 4 * len(text)


PIECES = "打开空调|明天七点叫我|八点|风扇|，|，| |不对|不是|是|算了|哦不|还是别开了|不|错了|然后|🥵"
TEXTS = st.lists(st.sampled_from(PIECES.split("|")), max_size=8).map("".join)


@given(TEXTS)
def test_offsets_are_into_the_whole_text(assistant_model, text):
    result = assistant_model.parse(text, commands=True, reference_time=NOW)
    assert result.text == text
    assert outcome(result) == outcome(assistant_model.parse(text, reference_time=NOW))
    assert all(a.end <= b.start for a, b in pairwise(result.commands))
    for command in result, *result.commands:
        assert command.text == text[command.start : command.end]
        assert all(a.end <= b.start for a, b in pairwise(command.slots))
        assert all(slot.text == text[slot.start : slot.end] for slot in command.slots)


@given(TEXTS)
def test_the_quick_search_misses_no_cue(text):
    assert may_have_cue(text) or not find_cues(text.replace("，", ","))
