"""Value lists, patterns, synonyms, misheard values and resolved ones."""

from datetime import UTC, datetime

import pytest

import zici
from tests.helpers import dataset, found
from zici.data.request import Request
from zici.errors import SettingError
from zici.text.ngrams import BEFORE

CLUB = {
    "join": "我想参加[陶艺](club)社|帮我报一个[Rust](club)班|[登山](club)社还能参加吗"
    "|给孩子报名[象棋](club)社|我要学[日语](club)|参加[Swift](club)社",
    "track": "查一下包裹[SF100235](parcel)|[SF773410](parcel)送到了吗|包裹[SF550918](parcel)在哪里"
    "|我的包裹发出了吗|帮我查查包裹进度|看看[SF308642](parcel)的进度",
}


@pytest.fixture(scope="module")
def club():
    listed = ["陶艺", "Rust", "登山", "象棋", "日语", "Swift", "日语会话", "F", "F#", "萨克斯风"]
    lists = {"values": {"club": listed}, "patterns": {"parcel": [r"\bSF\d{6}\b", "(a+)+$"]}}
    return zici.train(dataset(CLUB, **lists))


@pytest.mark.parametrize(
    ("text", "slot"),
    [
        ("帮我查SF204817的进度", ("parcel", "SF204817", 3, 11)),
        ("我想参加F#社", ("club", "F#", 4, 6)),
        ("我想参加日语会话社", ("club", "日语会话", 4, 8)),
        ("给孩子报名萨克斯风社", ("club", "萨克斯风", 5, 9)),
    ],
)
def test_lists_and_patterns_are_evidence(club, text, slot):
    prediction = club.parse(text)
    assert (prediction.intent, found(prediction)) == ("track" if "SF" in text else "join", [slot])


def test_two_intents_are_enough_to_reject(club):
    assert club.parse("zxqv 龘靐 pprr").intent is None


def test_a_backtracking_pattern_cannot_hang_a_parse(club):
    assert club.parse("a" * 9999 + "!").ranking


def test_a_value_is_its_listed_form(club, assistant_model):
    assert [slot.value for slot in club.parse("我要学ＲＵＳＴ").slots] == ["Rust"]
    artist = assistant_model.parse("播放周董的晴天").slots[0]
    assert (artist.text, artist.value) == ("周董", "周杰伦")


def test_added_values_are_found_and_saved(home, tmp_path):
    text = "打开扫地机器人"
    home.add_values("device", ["扫地机器人", "新风机"])
    home.save(tmp_path / "more.zici")
    model = zici.load(tmp_path / "more.zici")
    after = model.parse(text)
    assert (after.intent, found(after)) == ("turn_on", [("device", "扫地机器人", 2, 7)])
    assert found(model.parse("打开新风机")) == [("device", "新风机", 2, 5)]


def test_a_listed_everyday_word_is_weaker_evidence_than_a_new_one(home):
    home.add_values("device", ["温度", "烤箱"])
    featurizer = home.engine.featurizer
    own_row = BEFORE * featurizer.n_planes
    evidence = slice(own_row + featurizer.evidence_plane, own_row + featurizer.n_planes)
    everyday, new, plain = (
        featurizer.stack([featurizer.encode(Request(word))])["units"][0, :, evidence].tolist()
        for word in ("温度", "烤箱", "你好")
    )
    assert everyday not in (new, plain)
    assert found(home.parse("把温度设成20度")) == [("degree", "20", 5, 7)]


def test_a_very_long_value_in_a_complete_list_is_matched_only_exactly(home):
    home.add_values("device", ["调" * 10_000], complete=True)
    assert max(map(len, home.parts.lexicon.by_sound["device"]), default=0) < 100


def test_setting_values_forgets_the_old_ones(home):
    home.add_values("room", ["秘密基地"])
    home.set_values("room", ["阳台"])
    assert home.parts.lexicon.listed == {"room": ["阳台"]}
    assert "卧室" not in home.parts.lexicon.occurrences


def test_an_unknown_slot_is_an_error(home):
    with pytest.raises(SettingError, match="no slot 'colour'; its slots: degree, device, room"):
        home.add_values("colour", ["红"])


@pytest.mark.parametrize(
    ("listed", "complete", "said", "value"),
    [
        (["空调"], True, "空条", "空调"),
        (["空调"], False, "空条", "空条"),
        (["风扇"], True, "分散", "风扇"),
        (["台灯", "抬灯"], True, "抬灯", "抬灯"),
        (["台灯", "抬灯"], True, "太灯", None),
    ],
)
def test_a_complete_list_repairs_homophones(home, listed, complete, said, value):
    home.add_values("device", listed, complete=complete)
    device = home.parse(f"打开卧室的{said}").slots[-1]
    assert (device.text, device.value) == (said, value)


def test_times_resolve_in_the_models_zone(assistant_model):
    late_in_london = datetime(2030, 5, 1, 20, tzinfo=UTC)
    prediction = assistant_model.parse("明天北京天气怎么样", reference_time=late_in_london)
    assert [(s.value, s.resolved) for s in prediction.slots] == [
        ("明天", "2030-05-03"),
        ("北京", None),
    ]


def test_roles_are_learnt_and_share_a_list():
    pairs = ["北京 上海", "上海 广州", "广州 北京", "深圳 杭州", "杭州 成都", "成都 深圳"]
    trips = ["从[{}](city:from)到[{}](city:to)".format(*pair.split()) for pair in pairs]
    trips += ["[{}](city:from)到[{}](city:to)的票".format(*pair.split()) for pair in pairs]
    data = dataset({"trip": "|".join(trips)}, values={"city": ["乌鲁木齐"]})
    model = zici.train(data, settings={"min_steps": 200})
    for start, end in ("上海", "北京"), ("北京", "上海"), ("乌鲁木齐", "成都"):
        slots = model.parse(f"从{start}到{end}").slots
        assert [(slot.text, slot.role) for slot in slots] == [(start, "from"), (end, "to")]
