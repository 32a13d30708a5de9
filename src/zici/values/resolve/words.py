"""The vocabulary that finding, reading and sampling expressions share."""

import re
from collections.abc import Iterable

COUNTERS = (
    "个位名人次遍张份件只条本杯瓶间首集章页层楼号档台箱盒包袋双套碗盘支把罐卷桶辆部枚颗根片串听副"
)

NUMERALS = "0-9零〇一幺二两三四五六七八九十百千万亿廿卅俩仨几壹贰叁参肆伍陆柒捌玖拾佰仟"
"""For a character class."""
JOINT = "(?:--|——|[到至~〜–—-])"
"""What stands between the ends of a range."""

_SPELLINGS = {
    "CNY": "元 圆 块 块钱 元钱 人民币 元人民币 块人民币 rmb cny ¥",
    "USD": "美元 美金 美刀 usd",
    "EUR": "欧元 eur €",
    "GBP": "英镑 gbp £",
    "JPY": "日元 日圆 日币 jpy",
    "KRW": "韩元 韩币 krw",
    "HKD": "港元 港币 hkd",
    "TWD": "台币 新台币 twd",
    "MOP": "澳门元 澳门币",
    "SGD": "新加坡元",
    "AUD": "澳元",
    "CAD": "加元",
    "CHF": "瑞士法郎",
    "THB": "泰铢",
    "$": "$",  # many countries' dollars
    "km": "公里 千米 km",
    "m": "米 公尺 m",
    "cm": "厘米 公分 cm",
    "mm": "毫米 mm",
    "m²": "平方米 平米 m2",
    "t": "吨 公吨",
    "kg": "公斤 千克 kg",
    "g": "克 公克 g",
    "mg": "毫克 mg",
    "L": "升 公升 l",
    "mL": "毫升 ml",
    "°C": "摄氏度 ℃ °c",
    "°F": "华氏度 ℉ °f",
    "度": "度 °",  # of temperature, angle or electricity
    "斤": "斤",
    "两": "两",
}
UNITS = {word: unit for unit, spellings in _SPELLINGS.items() for word in spellings.split()}
_CURRENCIES_IN_FRONT = "人民币 美金 港币 台币 新台币 rmb cny usd eur hkd ¥ € £ $"
UNITS_IN_FRONT = {"摄氏": "°C", "华氏": "°F", "摄氏温度": "°C", "华氏温度": "°F"} | {
    word: UNITS[word] for word in _CURRENCIES_IN_FRONT.split()
}

# The hours that each part of a day can name, counted from the midnight that starts the day.
HOURS = {
    word: hours
    for spellings, hours in {
        "凌晨": range(0, 7),
        "清晨 早晨 早上 清早 早间 早": range(1, 12),
        "上午": range(1, 13),
        "中午": range(10, 15),
        "正午": range(12, 13),
        "下午 午后": range(12, 24),
        "傍晚": range(16, 21),
        "晚上 晚间 晚": range(17, 29),
        "夜里 夜间 夜晚 深夜": range(19, 30),
        "半夜 午夜": range(22, 30),
    }.items()
    for word in spellings.split()
}
PART_OF_DAY = "|".join(word for word in HOURS if len(word) > 1)

FESTIVALS = {
    name: day
    for names, day in {
        "元旦": "1月1日",
        "情人节": "2月14日",
        "妇女节 三八节 三八妇女节 女神节": "3月8日",
        "女生节": "3月7日",
        "植树节": "3月12日",
        "愚人节": "4月1日",
        "劳动节 五一 五一劳动节": "5月1日",
        "青年节 五四青年节": "5月4日",
        "母亲节": "5月第2个周日",
        "儿童节 六一 六一儿童节": "6月1日",
        "父亲节": "6月第3个周日",
        "建党节": "7月1日",
        "建军节 八一建军节": "8月1日",
        "教师节": "9月10日",
        "国庆 十一 十一国庆": "10月1日",
        "光棍节 双十一 双11": "11月11日",
        "万圣节 万圣夜": "10月31日",
        "双十二 双12": "12月12日",
        "感恩节": "11月第4个周四",
        "平安夜": "12月24日",
        "圣诞": "12月25日",
        "春节": "农历1月1日",
        "元宵": "农历1月15日",
        "端午": "农历5月5日",
        "七夕": "农历7月7日",
        "中元节": "农历7月15日",
        "中秋": "农历8月15日",
        "重阳": "农历9月9日",
        "腊八": "农历12月8日",
        "除夕 除夕夜 大年三十 年三十 腊月三十": "除夕",
    }.items()
    for name in names.split()
}
"""Each as a day of the year that the readers know. 节 may follow a name."""
SOLAR_TERMS = ("立春", "春分", "清明", "立夏", "夏至", "立秋", "秋分", "立冬", "冬至")
FESTIVALS |= {term: term for term in SOLAR_TERMS}


def any_of(choices: Iterable[str]) -> str:
    """A pattern for the longest of the words that matches."""
    return f"(?:{'|'.join(map(re.escape, sorted(choices, key=len, reverse=True)))})"
