"""The value that a slot's text stands for."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import zici
from tests.helpers import dataset
from zici.values.lexicon import Lexicon
from zici.values.lookup import look_up

SENTENCES = {
    "call": "打给[妈妈](contact)|打给[Tom Lee](contact)|打给[13800138000](contact)",
    "play": "放[周杰伦](artist)的[晴天](song)",
    "turn_on": "打开[加湿器](device)|打开[书房](room)的[灯](device)",
    "fly": "从[北京](origin)到[广州](goal)|从[上海](origin)到[北京](goal)",
}


def lexicon(**lists):
    return Lexicon.fit(dataset(SENTENCES, **lists))


def value(known, name, text, intent=None):
    return look_up(known, name, text, intent)[0]


def test_the_example_model_never_changes_what_was_said(assistant_path):
    model = zici.load(assistant_path)
    model.add_values("contact", ["周董"])

    def last(text):
        slot = model.parse(text).slots[-1]
        return slot.name, slot.text, slot.value

    assert last("打电话给周董") == ("contact", "周董", "周董")
    assert last("播放王菲的老妈") == ("song", "老妈", "老妈")
    assert last("打电话给老妈") == ("contact", "老妈", "妈妈")
    model.add_values("device", ["四号灯", "五号灯"], complete=True)
    assert last("打开十号灯") == ("device", "十号灯", None)
    assert model.parse("打开十号灯").to_dict()["slots"][-1]["value"] is None


def test_a_slotless_synonym_serves_the_slots_that_have_its_value():
    known = lexicon(synonyms={"妈妈": ["老妈"], "上海": ["魔都"], "home": ["家"]})
    assert [value(known, name, "老妈") for name in ("contact", "song")] == ["妈妈", "老妈"]
    # An origin and a goal share values, and a value of no slot could be any slot's.
    assert [value(known, "goal", text) for text in ("魔都", "家")] == ["上海", "home"]


def test_a_listed_value_beats_a_synonym_unless_a_lookup_table_holds_both():
    lists = {
        "values": {"contact": ["老妈", "周董"]},
        "synonyms": {"妈妈": ["老妈"], "周杰伦": ["周董"]},
    }
    plain, rasa = lexicon(**lists), lexicon(**lists, assistant=True)
    assert [value(plain, "contact", text) for text in ("老妈", "周董")] == ["老妈", "周董"]
    assert [value(rasa, "contact", text) for text in ("老妈", "周董")] == ["妈妈", "周董"]
    assert value(rasa.with_values("contact", ["老妈"], None, True), "contact", "老妈") == "老妈"


def test_one_saying_has_a_meaning_in_each_slot_and_intent():
    known = lexicon(
        values={"song": ["苹果"], "device": ["空调"]},
        slot_synonyms={"device": {"iPhone": ["苹果"], "AC_01": ["空调"]}},
        intent_synonyms={"eat": {"song": {"苹果": []}}, "buy": {"song": {"Apple": ["苹果"]}}},
        complete=["device", "song"],
    )
    assert [value(known, "device", text) for text in ("苹果", "空调")] == ["iPhone", "AC_01"]
    assert [value(known, "song", "苹果", intent) for intent in ("eat", "buy")] == ["苹果", "Apple"]
    assert "ac_01" not in known.forms["device"]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("device", "空条", ("空调", True)),
        ("device", "家湿器", ("加湿器", True)),
        ("device", "冷汽", ("空调", True)),
        ("device", "四号等", ("四号灯", True)),
        ("device", "加濕器", ("加湿器", False)),
        ("device", "冷气", ("空调", False)),
        ("device", "L7", ("L7", False)),
        ("device", "十号灯", (None, False)),
        ("device", "是号灯", (None, False)),
        ("device", "一柜", (None, False)),
        ("device", "等", (None, False)),
        ("device", "书房", (None, False)),
        ("device", "微信", (None, False)),
        ("device", "老妈", (None, False)),
        ("contact", "tomlee", ("Tom Lee", False)),
        ("contact", "13800138000", ("13800138000", False)),
        ("song", "情天", ("情天", False)),
    ],
)
def test_a_complete_slot_is_repaired_only_where_that_is_safe(name, text, expected):
    known = lexicon(
        values={"device": ["空调", "四号灯", "衣柜", "舒房"]},
        patterns={"device": [r"L\d"]},
        synonyms={"空调": ["冷气"], "妈妈": ["老妈"]},
        complete=["device", "contact"],
    )
    assert look_up(known, name, text, None) == expected


NAMES = st.lists(st.text("四十是市灯等号Aa", min_size=1, max_size=3), min_size=1, max_size=6)
COMPLETE = lexicon(complete=["device"])


@given(NAMES, NAMES)
def test_what_is_listed_is_itself_and_no_numeral_changes(listed, said):
    known = COMPLETE.with_values("device", listed, None, True)
    assert [value(known, "device", text) for text in listed] == listed
    for text in said:
        if found := value(known, "device", text):
            assert [c in "四十" and c for c in found] == [c in "四十" and c for c in text]
