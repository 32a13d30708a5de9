import json
from datetime import UTC, date, datetime, timedelta
from typing import get_args
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zici.data.utterance import SlotType
from zici.values.resolve import resolve_plain

SHANGHAI = ZoneInfo("Asia/Shanghai")
NOW = datetime(2026, 3, 11, 10, 20, 5, 999, SHANGHAI)  # a Wednesday
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)


def table(rows):
    """Entries of `text=expected`, parted by white space."""
    return pytest.mark.parametrize(("text", "expected"), [row.split("=") for row in rows.split()])


@table("""
    两百五=250 两百零五=205 十=10 十五=15 一百一=110 一百十=110 一万五千三=15300 一万零五=10005
    3万5=35000 2千5百=2500 1.5万=15000 一点五万=15000 三点一四=3.14 一百二十点五=120.5
    三万亿=3000000000000 一亿零五万=100050000 1,234.5=1234.5 二零二七=2027 幺二零=120 零=0
    负三=-3 -0.5=-0.5 零下五=-5 四分之三=0.75 半=0.5 俩=2 两位=2 壹佰贰拾=120 1.1万=11000
    一个亿=100000000 一亿五千=150000000 四万万=400000000 廿五=25 3/4=0.75 一又二分之一=1.5
    40k=40000 1.5w=15000 .5=0.5 2e5=200000 两打=24 三十六度五=36.5 两瓶半=2.5 叁仟贰佰=3200
""")
def test_numbers(text, expected):
    assert json.dumps(resolve_plain("number", text, NOW)) == expected


@table("第三=3 第12首=12 第二十一个=21 三号=3 倒数第二个=-2 最后一个=-1")
def test_ordinals(text, expected):
    assert resolve_plain("ordinal", text, NOW) == int(expected)


@table("""
    百分之五十=50 12.5%=12.5 百分之三点五=3.5 百分之百=100 千分之五=0.5 三成=30 七成五=75
    一半=50 八十=80 -3%=-3 百分之零=0 八折=80 八五折=85 8.8折=88 95折=95 对折=50 7.2成=72
    三个百分点=3 5‰=0.5 3/4=75 百分之负三=-3
""")
def test_percentages(text, expected):
    assert json.dumps(resolve_plain("percentage", text, NOW)) == expected


@table("""
    三块五=3.5,CNY 三块五毛二=3.52,CNY 三块零五=3.05,CNY 五毛钱=0.5,CNY 五分钱=0.05,CNY
    两块半=2.5,CNY 一百块钱=100,CNY 9.9元=9.9,CNY ¥20=20,CNY 人民币五十元=50,CNY 两万元整=20000,CNY
    两百五美元=250,USD 一千日元=1000,JPY $5=5,$ 一斤半=1.5,斤 半斤=0.5,斤 二两=2,两 一百两=100,两
    一米七五=1.75,m 5千米=5,km 一万两千米=12000,m 两千五百克=2500,g 三公斤=3,kg 500ml=500,mL
    三十六度五=36.5,度 零下五度半=-5.5,度 26°c=26,°C 两百=200, 0元=0,CNY
    华氏98.6度=98.6,°F 港币五十元=50,HKD 9块99=9.99,CNY 三斤二两=3.2,斤
    三千两百两=3200,两 一个亿美元=1e8,USD
""")
def test_amounts(text, expected):
    value, unit = expected.split(",")
    assert resolve_plain("amount", text, NOW) == {"value": float(value), "unit": unit or None}


@table("""
    一个半小时=PT1H30M,5400 半个钟头=PT30M,1800 1小时20分钟=PT1H20M,4800 1.5小时=PT1H30M,5400
    两小时零五分=PT2H5M,7500 一分半=PT1M30S,90 三分半钟=PT3M30S,210 一刻钟=PT15M,900
    90秒=PT1M30S,90 0.5秒=PT0.5S,0.5 俩小时=PT2H,7200 两周=P14D,1209600 一天半=P1DT12H,129600
    48小时=PT48H,172800 10min=PT10M,600 0秒=PT0S,0 三个月=P3M,null 一年半=P1Y6M,null
    一个月零两天=P1M2D,null 半个月=P15D,1296000 一个半月=P1M15D,null 两个钟=PT2H,7200
    半个钟=PT30M,1800 两晚=P2D,172800 一小时二十=PT1H20M,4800 8天20时=P8DT20H,763200
""")
def test_durations(text, expected):
    iso, seconds = expected.split(",")
    assert resolve_plain("duration", text, NOW) == {"iso": iso, "seconds": json.loads(seconds)}


@table("""
    今天=2026-03-11 明天的=2026-03-12 大后天=2026-03-14 昨晚=2026-03-10 明天下午=2026-03-12
    周三=2026-03-11 周一=2026-03-16 礼拜天=2026-03-15 这周一=2026-03-09 下周三=2026-03-18
    下个星期五=2026-03-20 上周日=2026-03-08 下下周1=2026-03-23 本周周五=2026-03-13
    三天后=2026-03-14 两周前=2026-02-25 过一个月=2026-04-11 十五号=2026-03-15 二号=2026-04-02
    5月1日=2026-05-01 三月一号=2027-03-01 五月二十三=2026-05-23 2月29日=2028-02-29
    今年三月一日=2026-03-01 二零一七年二月九日=2017-02-09 2026/4/5=2026-04-05
    下个月3号=2026-04-03 月底=2026-03-31 下个月底=2026-04-30 国庆节=2026-10-01
    去年圣诞节=2025-12-25 三月十三号星期五=2026-03-13
    这周=2026-03-09/2026-03-15 周末=2026-03-14/2026-03-15 下周末=2026-03-21/2026-03-22
    三月=2026-03-01/2026-03-31 上个月=2026-02-01/2026-02-28 明年=2027-01-01/2027-12-31
    明天到后天=2026-03-12/2026-03-13 周一至周五=2026-03-16/2026-03-20
    五月十日到十三日=2026-05-10/2026-05-13 5月28日到3日=2026-05-28/2026-06-03
    春节=2027-02-06 今年春节=2026-02-17 除夕=2027-02-05 2026年除夕=2026-02-16 端午=2026-06-19
    农历八月十五=2026-09-25 八月初三=2026-09-13 腊月廿三=2027-01-30 大年初二=2027-02-07
    2025年闰六月初一=2025-07-25 清明节=2026-04-05 冬至=2026-12-22 母亲节=2026-05-10 五一=2026-05-01
    26年3月1日=2026-03-01 3/15=2026-03-15 20260405=2026-04-05 25.12.2026=2026-12-25
    半个月后=2026-03-26 下个月最后一个周五=2026-04-24 年底=2026-12-31 大大后天=2026-03-15
    下周五(3月20日)=2026-03-20 明天周四=2026-03-12 2026-04=2026-04-01/2026-04-30
    上半年=2026-01-01/2026-06-30 下半月=2026-03-16/2026-03-31 民国115年5月1日=2026-05-01
    2027年第一周=2027-01-04/2027-01-10 今年最后两个月=2026-11-01/2026-12-31 腊月三十=2027-02-05
    上个季度=2025-10-01/2025-12-31 三季度=2026-07-01/2026-09-30
    四月中旬=2026-04-11/2026-04-20 上世纪90年代=1990-01-01/1999-12-31 过去三天=2026-03-08/2026-03-10
    1月到4月=2026-01-01/2026-04-30 十一月到三月=2025-11-01/2026-03-31 1月到2月=2027-01-01/2027-02-28
    1号到今天=2026-03-01/2026-03-11 28号到3号=2026-03-28/2026-04-03 5月1-3日=2026-05-01/2026-05-03
    5月1日到明年3月=2026-05-01/2027-03-31 2026-04-01-2026-04-03=2026-04-01/2026-04-03
    2016-2018=2016-01-01/2018-12-31 五月和七月之间=2026-05-01/2026-07-31
""")
def test_dates(text, expected):
    assert resolve_plain("date", text, NOW) == expected


@table("""
    明天下午三点半=12T15:30:00 明早7点=12T07:00:00 今晚八点一刻=11T20:15:00 下午五点钟=11T17:00:00
    上午九点=12T09:00:00 今天上午九点=11T09:00:00 中午一点=11T13:00:00 下午十二点=11T12:00:00
    今晚十二点=12T00:00:00 明天晚上一点=13T01:00:00 凌晨十二点=12T00:00:00 午夜=12T00:00:00
    明天正午=12T12:00:00 下周一早上七点零五=16T07:05:00 十六点十五分=11T16:15:00
    晚上20点=11T20:00:00 18:00=11T18:00:00 07:30=12T07:30:00 7:30=11T19:30:00
    下午3:05:09=11T15:05:09 差一刻十二点=11T11:45:00 下午三点差五分=11T14:55:00
    差十分钟两点=11T13:50:00 三点=11T15:00:00 十一点=11T11:00:00 十点二十=11T10:20:00
    十二点=11T12:00:00 零点=12T00:00:00 今天三点=11T15:00:00 明天八点=12T08:00:00
    明天十二点=12T12:00:00 周三上午九点=18T09:00:00 周三九点=11T21:00:00 昨晚十点=10T22:00:00
    周五八点=13T08:00:00 周五十点=13T10:00:00 周五十五点=13T15:00:00
    三天后上午十点=14T10:00:00 半小时后=11T10:50:05 十分钟前=11T10:10:05 现在=11T10:20:05
    下午两点到四点=11T14:00:00/11T16:00:00 明晚十点到两点=12T22:00:00/13T02:00:00
    三天后=14T00:00:00/14T23:59:59 下午三到四点=11T15:00:00/11T16:00:00
    过去一小时=11T09:20:05/11T10:20:05 十分钟内=11T10:20:05/11T10:30:05
    2:00pm=11T14:00:00 12am=12T00:00:00 明天8a.m.=12T08:00:00 2026-03-11t10:00:00=11T10:00:00
    2026-03-11t03:00=11T03:00:00 2026-03-11t10:00-05:00=11T23:00:00 3月11日十点=11T10:00:00
    3月11日上午九点=11T09:00:00 一点五小时后=11T11:50:05 明天3:00-4:00pm=12T15:00:00/12T16:00:00
    九点到下午五点=12T09:00:00/12T17:00:00 今天九点到下午五点=11T09:00:00/11T17:00:00
    两点到下午五点=11T14:00:00/11T17:00:00 十点到凌晨两点=11T22:00:00/12T02:00:00
    8:00-22:00=12T08:00:00/12T22:00:00
""")
def test_times(text, expected):
    moments = [f"2026-03-{moment}+08:00" for moment in expected.split("/")]
    assert resolve_plain("time", text, NOW) == "/".join(moments)


UNRESOLVED = {
    "number": "三四个 七八十 十七八 一两个 十几 二十多 一百左右 万一 千万 1,23 1.2.3 三点五十 "
    "一百二百 五万三万 零分之一 三个人的事 1e999 nan 一亿五千六百 一亿二十 五兆 两双 1/0 1/2/3 ² "
    "负",
    "ordinal": "第 第零 第1.5 第三四个 下一个 第几",
    "percentage": "百分之 百分之三四十 十一成 五五五折 50%% 三个 二十成",
    "amount": "三四块 十几元 五块多 三块五五 一百元左右 三光年 1.5斤半 五分 元 三美元五",
    "duration": "三四天 几分钟 一会儿 十点五分 7点30分 三点一刻 八时 08年 三月 2027年 五分钟后 "
    "五分钟一小时 一个多小时 "
    "一小时零 三 一天一天",
    "date": "2月30日 2026年2月29日 十三月 32号 0号 三四号 下个月31号 明天吧 几天后 三小时后 "
    "每周一 周 十五 20年 八月十五 15日前 20日后 今年除夕 今年闰五月初一 正月初十一 3/4/2026 "
    "2026-02-30 5-1日 月初 国庆期间 今年五月第五个周一 下周五(3月13日) 近三天 三月十三号星期一 "
    "后天到明天 下午 今年5号 999万天后 "
    "2月1日到30日",
    "time": "三四点 三点多 三点左右 25点 三点六十 三点五 上午十五点 凌晨九点 明天三点 今晚 下午 "
    "七点前 下周八点 2月30日八点 每天八点 八点吃饭 两小时 7:5 "
    "八点到晚上十点 上午3pm 明天三点到五点 晚一点 明天早一点 上午零点",
}


@pytest.mark.parametrize(
    ("slot_type", "text"),
    [(kind, text) for kind, texts in UNRESOLVED.items() for text in ["", *texts.split()]],
)
def test_what_is_vague_impossible_or_partly_read_is_not_guessed(slot_type, text):
    assert resolve_plain(slot_type, text, NOW) is None


def test_spaces_are_ignored_but_never_join_digits():
    assert resolve_plain("date", " 5 月 1 日 ", NOW) == "2026-05-01"
    assert resolve_plain("time", "2026-04-05 15:30", NOW) == "2026-04-05T15:30:00+08:00"
    assert resolve_plain("number", "3 5", NOW) is None


def test_months_keep_within_the_calendar():
    assert resolve_plain("date", "一个月后", NOW.replace(month=1, day=31)) == "2026-02-28"
    assert resolve_plain("date", "31号", NOW.replace(month=2)) == "2026-03-31"
    assert resolve_plain("date", "下个月5号", NOW.replace(month=12)) == "2027-01-05"


def test_a_night_runs_past_midnight():
    small_hours = NOW.replace(hour=0, minute=30)
    assert resolve_plain("time", "半夜两点", small_hours) == "2026-03-11T02:00:00+08:00"


def test_a_change_of_the_clocks():
    eve = datetime(2026, 3, 7, 23, tzinfo=ZoneInfo("America/New_York"))
    assert resolve_plain("time", "明天早上七点", eve) == "2026-03-08T07:00:00-04:00"
    assert resolve_plain("time", "八小时后", eve) == "2026-03-08T08:00:00-04:00"
    assert resolve_plain("time", "明天凌晨两点半", eve) is None
    assert resolve_plain("time", "11月1日凌晨一点半", eve) is None


def spell(number):
    """A whole number as a school book writes it."""
    for word, scale in [("亿", 10**8), ("万", 10**4), ("千", 1000), ("百", 100), ("十", 10)]:
        count, rest = divmod(number, scale)
        if count:
            gap = "零" if rest < scale // 10 else ""
            return spell(count) + word + (gap + spell(rest) if rest else "")
    return "零一二三四五六七八九"[number]


@seeded
@given(st.text("0000123456789", min_size=1, max_size=15).map(int), st.integers(0, 99))
def test_numbers_round_trip(number, cents):
    for text in (spell(number), str(number), f"{number:,}"):
        assert resolve_plain("number", text, NOW) == number
    decimals = "".join(spell(int(digit)) for digit in f"{cents:02}")
    assert resolve_plain("number", f"负{spell(number)}点{decimals}", NOW) == -float(
        f"{number}.{cents:02}"
    )


@seeded
@given(st.datetimes(datetime(1992, 1, 1), datetime(2099, 1, 1)))
def test_dates_and_times_round_trip(moment):
    moment = moment.replace(second=0, microsecond=0, tzinfo=SHANGHAI)
    day = f"{moment.year}年{spell(moment.month)}月{spell(moment.day)}日"
    part = "凌晨" if moment.hour < 6 else "上午" if moment.hour < 12 else "下午"
    clock = f"{part}{spell(moment.hour % 12 or 12)}点{spell(moment.minute)}分"
    assert date.fromisoformat(resolve_plain("date", day, NOW)) == moment.date()
    assert resolve_plain("time", day + clock, NOW) == moment.isoformat()


@seeded
@given(st.integers(1, 12), st.integers(0, 24 * 60))
def test_a_bare_hour_is_the_next_that_the_clock_shows(hour, minutes):
    now = datetime(2026, 12, 31, tzinfo=SHANGHAI) + timedelta(minutes=minutes)
    moment = datetime.fromisoformat(resolve_plain("time", f"{spell(hour)}点", now))
    assert moment.hour % 12 == hour % 12
    assert timedelta(0) <= moment - now < timedelta(hours=12)


PIECES = [
    *"零一两三九十百万亿点半个年月日号天周分秒后前到第负块毛米度成差内0159.:-/%, \n",
    *["9999", "0000", "小时", "分之", "下午", "今晚", "下个", "过去", "明", "9" * 30],
]


@settings(seeded, max_examples=1000)
@given(
    st.text(st.characters()) | st.lists(st.sampled_from(PIECES), max_size=6).map("".join),
    st.sampled_from([NOW, datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)]),
)
def test_any_text_gives_json_or_none(text, now):
    for slot_type in get_args(SlotType):
        value = resolve_plain(slot_type, text, now)
        assert json.loads(json.dumps(value, allow_nan=False)) == value


def test_a_text_longer_than_any_value_is_not_read():
    assert resolve_plain("number", "1" * 10_000, NOW) is None
