"""What is said about a command without being one: prohibitions, questions, stories, complaints."""

import pytest

import zici
from tests.helpers import HOME, dataset, found

OWN = HOME | {
    "stop_music": "别放了|不要再唱了|停止播放|音乐关了|我不想听了|别唱了",
    "cancel": "不要了|取消|不用了|取消刚才的操作|算了不弄了",
    "ask_state": "[灯](device)开着吗|[电视](device)关了没有|[风扇](device)现在是什么状态"
    "|[台灯](device)还亮着吗|[加湿器](device)开了吗",
    "louder": "大声点|音量调大|声音大一些|把音量调高|再响一点",
    "quieter": "小声点|音量调小|声音小一些|把音量调低|轻一点",
    "warmer": "温度调高一点|升温|暖和一点|把温度升上去|再热一些",
    "cooler": "温度调低一点|降温|凉快一点|把温度降下来|再凉一些",
}
FOUR_EACH = {
    "alarm": "定个[七点](time)的闹钟|[六点半](time)叫我起床|设置闹钟|帮我订[八点](time)的闹铃",
    "weather": "今天天气怎么样|[北京](city)会下雨吗|查一下[上海](city)的天气|外面冷不冷",
    "music": "放首歌|播放[王菲](artist)的歌|我想听音乐|来一首[周杰伦](artist)的",
    "call": "打电话给[妈妈](contact)|呼叫[张伟](contact)|给[李娜](contact)打个电话"
    "|拨通[老王](contact)",
}


@pytest.fixture(scope="module")
def own():
    """Its data has negative words, questions and pairs of opposites."""
    return zici.train(dataset(OWN))


@pytest.mark.parametrize(
    ("text", "intent", "device"),
    [
        ("不要打开空调", "TurnOn", "空调"),
        ("别关灯", "TurnOff", "灯"),
        ("先别开风扇", "TurnOn", "风扇"),
        ("电视不用关", "TurnOff", "电视"),
        ("千万别把台灯关了", "TurnOff", "台灯"),
        ("別關燈", "TurnOff", "燈"),
        ("請不要打開電視", "TurnOn", "電視"),
    ],
)
def test_a_forbidden_command_is_refused_and_still_shown(assistant_model, text, intent, device):
    result = assistant_model.parse(text)
    assert (result.intent, result.reason) == (None, "negated")
    assert result.best_intent == intent
    assert [slot.text for slot in result.slots if slot.name == "device"] == [device]


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("能不能开灯", "TurnOn"),
        ("可以开下灯吗", "TurnOn"),
        ("可不可以把电视关掉", "TurnOff"),
        ("别忘了明天七点叫我起床", "SetAlarm"),
        ("播放不再犹豫", "PlayMusic"),
    ],
)
def test_a_negative_word_or_a_question_may_still_be_a_command(assistant_model, text, intent):
    assert assistant_model.parse(text).intent == intent


@pytest.mark.parametrize(
    "text", ["我昨天打开了空调", "空调开着吗", "客厅的灯关了没有", "他刚才把电视关了"]
)
def test_a_story_or_a_question_about_a_state_is_no_command(assistant_model, text):
    result = assistant_model.parse(text)
    assert (result.intent, result.reason) == (None, "not_a_command")


@pytest.mark.parametrize("text", ["帮我打开银行账户", "给我订一张去三亚的机票"])
def test_another_domains_command_is_refused(assistant_model, text):
    assert assistant_model.parse(text).intent is None


def test_its_verbs_about_other_things_are_mostly_refused(assistant_model):
    """The example's devices are not a complete list, so which few get through varies by seed."""
    texts = ["关闭花呗", "关闭订单", "打开淘宝", "关掉会员自动续费", "开通信用卡"]
    texts += ["打开文档", "关闭朋友圈", "把工单关了", "开一张发票", "关闭借呗"]
    assert sum(result.intent is None for result in assistant_model.parse_many(texts)) >= 6


def test_each_command_has_its_own_polarity(assistant_model):
    first, second = assistant_model.parse("别关台灯，打开空调", commands=True).commands
    assert (first.intent, first.reason, first.best_intent) == (None, "negated", "TurnOff")
    assert (second.intent, second.reason) == ("TurnOn", None)
    assert found(second) == [("device", "空调", 7, 9)]


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("别放了", "stop_music"),
        ("别再放了", "stop_music"),
        ("不要唱了", "stop_music"),
        ("不要了", "cancel"),
        ("那不用了吧", "cancel"),
        ("空调开着吗", "ask_state"),
    ],
)
def test_the_users_data_wins(own, text, intent):
    assert own.parse(text).intent == intent


def test_other_commands_can_still_be_forbidden_there(own):
    assert own.parse("不要打开电视").reason == "negated"


@pytest.mark.parametrize(
    ("text", "mends"),
    [
        ("太吵了", "quieter"),
        ("声音太大了", "quieter"),
        ("声音太小了", "louder"),
        ("听不清", "louder"),
        ("有点冷", "warmer"),
        ("太热了", "cooler"),
    ],
)
def test_a_complaint_is_mended_or_refused(own, text, mends):
    assert own.parse(text).intent in (mends, None)


def test_with_rejection_off_nothing_is_refused(assistant_path):
    model = zici.load(assistant_path)
    texts = ["别关灯", "我昨天打开了空调", "空调开着吗", "打开空调，算了", "恐龙是怎么灭绝的"]
    model.reject = False
    for result in model.parse_many(texts, commands=True):
        for part in result, *result.commands:
            assert (part.intent, part.reason) == (part.best_intent, None)


def test_a_plain_classifier_knows_nothing_of_commands():
    data = dataset({"good": "很好吃|味道不错|下次还来", "bad": "太难吃|一点也不好吃|再也不点"})
    model = zici.train(data, settings={"min_steps": 60})
    assert model.parse("不好吃").intent == "bad"
    model.threshold = 0
    results = model.parse_many(["不好吃", "别点这家", "我昨天吃了", "好吃吗", "好吃，算了"])
    assert [result.reason for result in results] == [None] * 5


def test_four_examples_an_intent_are_enough():
    model = zici.train(dataset(FOUR_EACH))
    commands = {
        "alarm": "明早五点喊我|设一个九点的闹钟|闹钟定到十点|七点二十把我叫醒",
        "weather": "成都明天气温多少|周末会不会下雪|后天是晴天吗|报一下天气",
        "music": "放点轻音乐|我要听邓丽君|来首民谣|播一曲陈奕迅的歌",
        "call": "联系一下赵敏|帮我拨给爸爸|我要跟小刘通话|打给姐姐",
    }
    real = dataset(commands)
    results = list(model.parse_many(u.text for u in real))
    assert sum(result.intent is None for result in results) < 0.2 * len(real)
    assert sum(r.intent not in (None, u.intent) for r, u in zip(results, real, strict=True)) <= 1
    talk = [
        "你叫什么名字",
        "我好无聊",
        "哈哈哈",
        "你喜欢猫吗",
        "人生的意义是什么",
        "我失恋了",
        "吃了吗",
    ]
    assert sum(result.intent is None for result in model.parse_many(talk)) > len(talk) / 2


@pytest.fixture(scope="module")
def waterer():
    """Nearly every command names a plant, and no intent stops anything."""
    sentences = {
        "water": "给[月季](plant)浇水|浇一下[绿萝](plant)|给[兰花](plant)喷点水|现在浇水"
        "|帮我给[绿萝](plant)补水|把[月季](plant)浇透|给[兰花](plant)浇一遍|开始灌溉",
        "fertilise": "给[月季](plant)施肥|给[绿萝](plant)加点营养液|帮[兰花](plant)追肥|施一次肥"
        "|给[兰花](plant)上点肥料|把[绿萝](plant)的肥加上|给[月季](plant)补肥|加肥",
    }
    return zici.train(dataset(sentences, values={"plant": ["月季", "绿萝", "兰花"]}))


def test_a_known_value_is_no_command_by_itself(waterer):
    deeds = "拍张照", "起个名字", "放首歌", "发条消息", "查一下价格", "定个闹钟"
    results = waterer.parse_many(f"给{plant}{deed}" for plant in ("月季", "绿萝") for deed in deeds)
    assert sum(result.intent is not None for result in results) <= 2
    assert waterer.parse("给绿萝浇点水").intent == "water"


@pytest.mark.parametrize("text", ["停止浇水", "取消给月季施肥", "等会儿再给兰花浇水", "暂停灌溉"])
def test_a_stopped_or_postponed_action_is_not_done(waterer, text):
    assert waterer.parse(text).intent is None


def test_one_example_that_asks_how_lets_others_ask_how_and_no_more():
    sentences = {
        "invoice": "帮我开发票|开一张发票|我要开票|给这单开发票|补开发票|把发票开了|发票怎么申请",
        "refund": "我要退款|帮我退钱|申请退款|把钱退给我|这单退了吧|给我办退款|退款",
    }
    sentences["refund"] += "|退[五十块](amount)|退我[20元](amount)"
    model = zici.train(dataset(sentences))
    assert model.parse("发票怎么开").intent == "invoice"
    texts = "发票开了吗", "我昨天开了发票"
    assert [result.reason for result in model.parse_many(texts)] == ["not_a_command"] * 2
    assert model.parse("退款怎么申请").intent in ("refund", None)
