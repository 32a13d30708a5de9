"""A slot is written `[text](name)`, as a tagger marked it."""

import re
from datetime import datetime
from itertools import combinations
from random import Random
from typing import get_args
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from zici.data.prediction import PredictedSlot
from zici.data.utterance import SlotType
from zici.values.resolve import resolve
from zici.values.resolve.guard import Guard
from zici.values.resolve.sampling import sample

NOW = datetime(2026, 3, 11, 10, 20, tzinfo=ZoneInfo("Asia/Shanghai"))  # a Wednesday
TYPES = {kind: kind for kind in get_args(SlotType)}
LISTED = {"三门峡", "三峡", "iphone15"}


def slot_at(name, text, start, end):
    name, _, role = name.partition(":")
    return PredictedSlot(name, start, end, text[start:end], text[start:end], 1.0, role or None)


def settle(text, slots, types=TYPES):
    return Guard(text, slots, types, NOW, lambda slot: slot.text in LISTED).settle({})


def outcome(marked, types=TYPES):
    text, slots = "", []
    for plain, said, name in re.findall(r"([^[]*)(?:\[(.+?)\]\((.+?)\))?", marked):
        text += plain + said
        if said:
            slots.append(slot_at(name, text, len(text) - len(said), len(text)))
    found = (f"{s.name} {text[s.start : s.end]} {s.resolved}" for s in settle(text, slots, types))
    return re.sub(r"2026-|:00\+08:00", "", "; ".join(found))


def table(rows):
    pairs = [row.strip().split(" -> ") for row in rows.strip().splitlines()]
    return pytest.mark.parametrize(("marked", "expected"), pairs)


@table("""
    调到[百分之四十](percentage)五 -> percentage 百分之四十五 45
    [后天](time)的[下午两点](time)叫我 -> time 后天的下午两点 03-13T14:00
    查一下下[周六](date) -> date 下周六 03-21
    查一[下下周六](date) -> date 下周六 03-21
    [农历](city)[八月十五](date)天气 -> date 农历八月十五 09-25
    [下午三点](time)二十把灯关掉 -> time 下午三点二十 03-11T15:20
    续[到周六](date) -> date 周六 03-14
    下午[三](number)[点半](time)送来 -> time 下午三点半 03-11T15:30
    [下午三点](time)到四点 -> time 下午三点到四点 03-11T15:00/03-11T16:00
    来[一](number)打啤酒 -> number 一打 12
    定在[下午三点](date) -> time 下午三点 03-11T15:00
""")
def test_a_slot_takes_the_whole_expression(marked, expected):
    assert outcome(marked) == expected


@table("""
    调到[二十三](number)四度 -> number 二十三四 None
    每天[八点](time)叫我 -> time 每天八点 None
    [七点](time)前送到 -> time 七点前 None
    [三](number)到五个 -> number 三到五 None
    查[一](number)下 -> number 一 None
    亮[一点](time) -> time 一点 None
    去[三号](date)楼 -> date 三号 None
    下午[三](number)点 -> number 三 None
    3月[14日](duration) -> duration 14日 None
    [下周](date)一起去 -> date 下周 None
    [八点](time)[二十提醒](task) -> time 八点 None; task 二十提醒 None
    去年的[今天](date) -> date 去年的今天 None
    [八点](time)提前十分钟 -> time 八点提前十分钟 None
    明[后天](date) -> date 明后天 None
    dd[26](number)03080231 -> number 26 None
    查下[周五](date) -> date 周五 None
    [除了明天](date) -> date 除了明天 None
    [三英寸](amount) -> amount 三英寸 None
    明天提醒我[下午三点](time)开会 -> time 下午三点 None
""")
def test_what_is_not_safe_has_no_value(marked, expected):
    assert outcome(marked) == expected


@table("""
    [明天](date)[下午三点](time) -> date 明天 03-12; time 下午三点 03-12T15:00
    [明天](date)的下午[三点](time)半 -> date 明天 03-12; time 下午三点半 03-12T15:30
    [明晚](date)[八点](time) -> date 明晚 03-12; time 八点 03-12T20:00
    [明天](date)订个位子,[晚上七点](time) -> date 明天 03-12; time 晚上七点 03-12T19:00
    [昨天](date)买的[下午三点](time)送 -> date 昨天 03-10; time 下午三点 03-11T15:00
    [晚上八点](time)提醒我准备明天的会 -> time 晚上八点 03-11T20:00
    [早上](part)[八点](time) -> part 早上 None; time 八点 03-12T08:00
    [每天](repeat)[下午三点](time) -> repeat 每天 None; time 下午三点 03-11T15:00
    调到[二十六](number)度 -> number 二十六 26
    百分之[五十](number) -> number 五十 50
    [五分钟](duration)后 -> duration 五分钟 {'iso': 'PT5M', 'seconds': 300}
    [十](amount)[美元](currency) -> amount 十 {'value': 10, 'unit': 'USD'}; currency 美元 None
    [下周](date)[三峡](city) -> date 下周 03-16/03-22; city 三峡 None
    [iphone15](product)[2](number)台 -> product iphone15 None; number 2 2
    [八点](time)[两](number)瓶 -> time 八点 03-11T20:00; number 两 2
    从[七点](time)改到[八点](time) -> time 七点 03-11T19:00; time 八点 03-11T20:00
""")
def test_slots_that_rightly_share_or_border_an_expression_stay(marked, expected):
    assert outcome(marked) == expected


@table("""
    [明晚八点](time:from)到[十点](time:to) -> time 明晚八点 03-12T20:00; time 十点 03-12T22:00
    [5月1日](first)到[3日](last) -> first 5月1日 05-01; last 3日 05-03
    下[周一](first)到[周五](last) -> first 下周一 03-16; last 周五 03-20
    [5月1日](first)到3日 -> first 5月1日 05-01
    [2026-05-01](first)-[2026-05-03](last) -> first 05-01 05-01; last 05-03 05-03
    [20](low)到[26](high)度 -> low 20 20; high 26 26
    [三](low)到[五万](high) -> low 三 None; high 五万 50000
""")
def test_slots_for_a_ranges_ends_are_read_together(marked, expected):
    types = {"time": "time", "first": "date", "last": "date", "low": "number", "high": "number"}
    assert outcome(marked, types) == expected


@pytest.mark.parametrize("kind", TYPES)
def test_any_part_of_an_expression_gives_the_value_of_the_whole(kind):
    rng = Random(1)
    for _ in range(40):
        said = sample(kind, rng)
        text, value = f"定在{said}吧", resolve(kind, said, NOW)
        for start, end in combinations(range(2, len(text)), 2):
            [slot] = settle(text, [slot_at(kind, text, start, end)], {kind: kind})
            assert (text[slot.start : slot.end], slot.resolved) == (said, value)


PIECES = [*"三十1点半到-的 度块前", "明天", "下午", "下周", "百分之", "小时", "5月", "三峡"]


@given(
    st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([*TYPES, "", "", "city", "to"])))
)
def test_slots_stay_in_order_and_never_overlap(pieces):
    text, slots = "", []
    for piece, name in pieces:
        text += piece
        if name:
            slots.append(slot_at(name, text, len(text) - len(piece), len(text)))
    settled = settle(text, slots, TYPES | {"to": "time"})
    edges = [edge for slot in settled for edge in (slot.start, slot.end)]
    assert edges == sorted(edges)
    assert all(slot.start < slot.end for slot in settled)
