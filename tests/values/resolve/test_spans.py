import time
from datetime import datetime
from random import Random
from typing import get_args

import pytest

from zici.data.utterance import SlotType
from zici.values.resolve import resolve
from zici.values.resolve.sampling import sample
from zici.values.resolve.spans import find_expressions

TYPES = get_args(SlotType)
NOW = datetime(2026, 3, 11, 10, 20)


@pytest.mark.parametrize(
    ("slot_type", "marked"),
    [
        (slot_type, marked)
        for slot_type, rows in {
            "date": "查一下[下周六] [下周]天气 [周天]天气 [下周]三亚热吗 [三天后]天气 然后天气呢 "
            "[三月十号]星期几 [下周六]几月几号 [明天][后天] [周六][周日] [下周六]安排 [五一]天气 "
            "[明天]多云 [周一]起床 去3号楼 [下周二到四]有空 [明天]下午三点 [每周一]开会 "
            "[五月一日]和[国庆节]都行 [周五之前]送到 [2026-03-15]发货",
            "time": "[九点]万达见 [明天从两点到四点] "
            "亮一点 晚一点叫我 [今晚一点]叫我 [八点]一起走 [三点]前台见 [八点]两瓶水 "
            "[每天八点]叫我 [三点左右]到 [明天]多少度 调到二十四点五度 [八点十分]叫我 "
            "从[七点]改到[八点] [三点]到[5号]",
            "number": "等一下 十分感谢 万一下雨 来[两]份三明治 收拾房间 调到[二十三四]度 [十几]个 "
            "[1,200.5]元 百分之[五十] 周五[两]瓶 分期[12]个月 来[一打]啤酒 [三十六度五]",
            "amount": "退[三块五]给我 [26度]半小时 [一百块][3]件 [两百多块]",
            "duration": "计时[2.5小时] 等[一个多小时] [十分钟] 十分感谢",
            "percentage": "调到[百分之四十五] 打[八五折] 调到[一半]",
        }.items()
        for marked in rows.split()
    ],
)
def test_expressions_are_whole_and_judged_by_words(slot_type, marked):
    text = found = marked.replace("[", "").replace("]", "")
    for start, end, _ in reversed(find_expressions(text, [slot_type])):
        found = f"{found[:start]}[{found[start:end]}]{found[end:]}"
    assert found == marked


def test_a_number_inside_a_time_is_not_proposed():
    assert find_expressions("下午三点送两瓶", ["number", "time"]) == [
        (0, 4, "time"),
        (5, 6, "number"),
    ]


@pytest.mark.parametrize(
    "piece", ["1", "一点", "1.", "1-", "下", "1天", "明天到", "1 ", "大", "1时"]
)
def test_a_long_text_takes_linear_time(piece):
    def seconds(repeats):
        start = time.process_time()
        find_expressions(piece * repeats, TYPES)
        return time.process_time() - start

    assert seconds(2000) < 16 * seconds(250) + 0.05


@pytest.mark.parametrize("slot_type", TYPES)
def test_samples_are_varied_resolve_and_are_found_whole(slot_type):
    rng = Random(0)
    texts = {sample(slot_type, rng) for _ in range(500)}
    assert len(texts) > 150
    for text in texts:
        assert resolve(slot_type, text, NOW) is not None
        assert find_expressions(f"定{text}吧", [slot_type]) == [(1, len(text) + 1, slot_type)], text


def test_samples_keep_what_the_frame_depends_on():
    rng = Random(0)

    def like(slot_type, text):
        return [sample(slot_type, rng, text) for _ in range(200)]

    assert {resolve("amount", text)["unit"] for text in like("amount", "26度")} == {"度", "°C"}
    assert {resolve("amount", text)["unit"] for text in like("amount", "两百")} == {None}
    assert sum(5 <= resolve("number", text) <= 100 for text in like("number", "二十六")) > 150
    assert all(text.endswith("首") for text in like("ordinal", "第三首"))
    assert sum(not find_expressions(text, ["date"]) for text in like("time", "七点")) > 120
