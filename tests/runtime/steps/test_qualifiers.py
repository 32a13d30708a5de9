"""A command is never carried out without its time, condition, exception or amount."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import zici
from tests.helpers import HOME, dataset
from zici.runtime.steps.qualifier_screening import may_have_qualifier
from zici.text.script import current_script
from zici.values.qualifiers import find_qualifiers

LIMITED = {
    "time": "十分钟后打开空调|半小时后关灯|過半小時關燈|明天早上打开空调|晚上十点关闭客厅的灯"
    "|十分钟后，打开空调|把空调在五点半关上|空调两小时后关|八点的时候把电视关了|每天七点开灯"
    "|１０分钟后关灯|太热了，十分钟后打开空调|每隔两小时打开风扇"
    "|太热了十分钟后打开空调",
    "condition": "如果下雨就关掉空调|要是没人就把灯关了|天黑了就开灯|下雨的话关掉风扇"
    "|等我回家再打开空调|到家以后打开空调|我出门的时候把灯关了|温度超过30度就打开空调"
    "|人来了再开灯|吃完饭再把电视打开|等太阳下山了把灯打开|温度低于十度的话开空调",
    "exception": "除了卧室的灯都关掉|把灯都关了，卧室除外|打开除客厅以外的灯"
    "|只留台灯，其他的灯关掉|灯都关掉卧室的留着|开灯，卧室的不要",
    "amount": "空调开两个小时|打开空调26度|把电视开到5|风扇开三档",
}
CASES = [(kind, text) for kind, texts in LIMITED.items() for text in texts.split("|")]


def kinds(text):
    return [q.kind for q in find_qualifiers(text.translate(current_script().folding))]


@pytest.fixture(scope="module")
def timed():
    """Turning on takes a time, and turning off has an example whose condition is unmarked."""
    sentences = HOME | {
        "turn_on": HOME["turn_on"]
        + "|[十分钟后](time)打开[空调](device)|[晚上八点](time)开[灯](device)",
        "turn_off": HOME["turn_off"] + "|如果没人就关[灯](device)",
    }
    return zici.train(dataset(sentences, slot_types={"time": "time", "degree": "number"}))


@pytest.mark.parametrize(("kind", "text"), CASES)
def test_a_limit_that_no_slot_takes_stops_the_command(assistant_model, kind, text):
    assert kind in kinds(text)
    result = assistant_model.parse(text)
    assert result.intent not in ("TurnOn", "TurnOff")


def test_the_refusal_says_why_and_keeps_the_guess(assistant_model):
    result = assistant_model.parse("除了卧室的灯都关掉")
    assert (result.intent, result.reason, result.best_intent) == (None, "unsupported", "TurnOff")
    assert [slot.text for slot in result.slots] == ["卧室", "灯"]
    texts = [text for _, text in CASES]
    reasons = [result.reason for result in assistant_model.parse_many(texts)]
    assert reasons == [assistant_model.parse(text).reason for text in texts]
    assert reasons.count("unsupported") > 0.7 * len(texts)


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("现在就把灯关了", "TurnOff"),
        ("都十点了关灯吧", "TurnOff"),
        ("那就开灯吧", "TurnOn"),
        ("暂时关掉空调", "TurnOff"),
        ("如果可以的话帮我开灯", "TurnOn"),
        ("外面35度，打开空调", "TurnOn"),
        ("播放如果云知道", "PlayMusic"),
        ("播放明天会更好", "PlayMusic"),
        ("明天早上七点叫我起床", "SetAlarm"),
        ("空调调到二十一点五度", "SetTemperature"),
        ("十分钟后开灯，不对，现在开灯", "TurnOn"),
    ],
)
def test_the_same_words_in_other_uses_stop_nothing(assistant_model, text, intent):
    assert assistant_model.parse(text).intent == intent


@pytest.mark.parametrize(
    "text",
    [
        "我等了三天还没发货",
        "昨天下午三点下的单要退",
        "三点下的单要退",
        "下单的时候把地址填错了",
        "衣服洗了以后掉色",
        "收到的时候就破了",
        "三天之内给我退款",
        "主要是尺码不对",
        "删除了一条记录",
        "打开除湿，外面太潮",
        "除了头晕还有点恶心",
        "算了再给我唱一首",
        "送两瓶水",
        "调亮一点",
        "晚上好",
    ],
)
def test_what_only_tells_of_things_is_no_limit(text):
    assert kinds(text) == []


def test_examples_decide_what_each_intent_accepts(timed):
    later = timed.parse("半小时后打开台灯")
    assert (later.intent, later.slots[0].text) == ("turn_on", "半小时后")
    assert later.slots[0].resolved
    assert timed.parse("半小时后关掉台灯").reason == "unsupported"
    assert timed.parse("如果太吵就关掉电视").intent == "turn_off"
    assert timed.parse("如果太热就打开风扇").reason == "unsupported"


@pytest.mark.parametrize(
    ("text", "carried_out"),
    [
        ("如果明天下雨，提醒我带伞", []),
        ("等我到家再开灯然后打开空调", []),
        ("十分钟后打开空调，然后关灯", []),
        ("关灯，十分钟后打开空调", ["TurnOff"]),
        ("明天八点叫我，然后关灯", ["SetAlarm", "TurnOff"]),
        ("播放如果云知道，然后关灯", ["PlayMusic", "TurnOff"]),
        ("开灯，不对，如果天黑就开灯，然后打开空调", []),
    ],
)
def test_a_limit_holds_for_the_commands_after_it(assistant_model, text, carried_out):
    commands = assistant_model.parse(text, commands=True).commands
    assert [command.intent for command in commands if command.intent] == carried_out


def test_it_is_saved_and_is_part_of_rejection(assistant_path):
    model = zici.load(assistant_path)
    model.threshold = 0
    assert model.parse("半小时后关灯").reason == "unsupported"
    model.reject = False
    assert model.parse("半小时后关灯", commands=True).commands[-1].intent == "TurnOff"


PIECES = (
    "如果 假如 倘若 若是 一旦 每当 除非 要是 只要 就 的话 的話 等 再 以后 之後 的时候 時 回家"
    " 前 后 除了 除 以外 除外 留着 其他 别的 剩下 十 一 半 3 ３ 零 百 点 點 分钟 小时 天 周 個"
    " 度 档 元 米 斤 % : 明天 今晚 今天 下午 早上 夜里 下周 下个月 星期一 每天 国庆 过 调到"
    " 设为 把 打开 关 灯 家里 ， 吧 了 都 完 超过 低于 每隔 给 不要"
)


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=5).map("".join))
def test_the_quick_search_misses_no_limit(text):
    found = find_qualifiers(text.translate(current_script().folding))
    assert may_have_qualifier(text) or not found
    assert all(0 <= q.start < q.end <= len(text) for q in found)
