import subprocess
import sys
from datetime import UTC, datetime

import pytest

from zici.errors import InputError, SettingError
from zici.values.resolve import resolve

NOW = datetime(2026, 4, 15, 17, 30)  # a Wednesday


def times(*moments):
    return "/".join(f"2026-04-{moment}:00+08:00" for moment in moments)


@pytest.mark.parametrize(
    ("slot_type", "text", "expected"),
    [
        ("time", "2026-04-15 10:30:00", times("15T10:30")),
        ("time", "2026-04-15T11:05:00", times("15T11:05")),
        ("time", "2026/4/15 10:48", times("15T10:48")),
        ("time", "八点到下午四点", times("16T08:00", "16T16:00")),
        ("time", "8:30~17:00", times("16T08:30", "16T17:00")),
        ("time", "十点到中午十二点", times("16T10:00", "16T12:00")),
        ("time", "19:00-21:30", times("15T19:00", "15T21:30")),
        ("time", "周五(4月17日)下午两点", times("17T14:00")),
        ("time", "後天下午３：３０", times("17T15:30")),
        ("time", "2:00 PM", times("16T14:00")),
        ("time", "八点零五分以后", None),
        ("time", "九点五分之前", None),
        ("time", "7点30分后", None),
        ("date", "4月1日到4月30日", "2026-04-01/2026-04-30"),
        ("date", "三月到六月", "2026-03-01/2026-06-30"),
        ("date", "12号到18号", "2026-04-12/2026-04-18"),
        ("date", "7月4日-7月9日", "2026-07-04/2026-07-09"),
        ("date", "6到8月", "2026-06-01/2026-08-31"),
        ("date", "下周二到四", "2026-04-21/2026-04-23"),
        ("date", "未来五天", "2026-04-15/2026-04-19"),
        ("date", "2028年下半年", "2028-07-01/2028-12-31"),
        ("date", "明年第二季度", "2027-04-01/2027-06-30"),
        ("date", "国庆", "2026-10-01"),
        ("date", "明年元旦节", "2027-01-01"),
        ("date", "五日后", "2026-04-20"),
        ("date", "農曆臘月初八", "2027-01-15"),
        ("duration", "十四日", {"iso": "P14D", "seconds": 1209600}),
        ("duration", "兩個鐘", {"iso": "PT2H", "seconds": 7200}),
        ("number", "两亿三千", 230_000_000),
        ("number", "三个亿", 300_000_000),
        ("number", "3/8", 0.375),
        ("number", "參仟貳佰", 3200),
        ("amount", "一亿八千元", {"value": 180_000_000, "unit": "CNY"}),
        ("amount", "25000万欧元", {"value": 250_000_000, "unit": "EUR"}),
        ("amount", "摄氏十八度", {"value": 18, "unit": "°C"}),
        ("amount", "陸佰圓整", {"value": 600, "unit": "CNY"}),
    ],
)
def test_text_as_it_was_written(slot_type, text, expected):
    assert resolve(slot_type, text, reference_time=NOW) == expected


def test_the_reference_time_is_read_in_the_zone():
    late = datetime(2026, 4, 15, 20, tzinfo=UTC)
    assert resolve("date", "今天", reference_time=late) == "2026-04-16"
    assert resolve("date", "今天", reference_time=late, timezone="Europe/Paris") == "2026-04-15"
    assert resolve("time", "现在", NOW, "Asia/Tokyo") == "2026-04-15T17:30:00+09:00"
    assert abs(datetime.fromisoformat(resolve("time", "现在")) - datetime.now(UTC)).seconds < 60


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        (("money", "三块"), SettingError, "one of number, ordinal"),
        ((["date"], "明天"), SettingError, "unknown slot type"),
        (("number", 3), InputError, "must be a string, not int"),
        (("date", "明天", "2026-04-15"), InputError, "must be a datetime, not str"),
        (("date", "明天", NOW.date()), InputError, "must be a datetime, not date"),
        (("date", "明天", NOW, "Beijing"), SettingError, "unknown time zone 'Beijing'"),
        (("date", "明天", NOW, None), SettingError, "unknown time zone None"),
        (("date", "明天", datetime.max.replace(tzinfo=UTC)), InputError, "out of range"),
    ],
)
def test_bad_arguments_are_named(arguments, error, message):
    with pytest.raises(error, match=message):
        resolve(*arguments)


def test_it_needs_no_extra_and_loads_the_lunar_tables_only_for_lunar_days():
    program = (
        "import sys; from zici.values.resolve import resolve; assert resolve('date', '後天');"
        "assert not {'opencc', 'torch', 'pypinyin', 'borax'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
