"""Fresh expressions of each type, for training to put in place of an example's own."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from fractions import Fraction
from random import Random

from zici.data.utterance import SlotType
from zici.values.resolve import resolve_plain, words
from zici.values.resolve.amounts import read_amount
from zici.values.resolve.numbers import read_number

_ANY_MOMENT = datetime(2026, 3, 11, 10, 20, tzinfo=UTC)
_TRIES = 50
_DIGITS = "零一二三四五六七八九"
_NAMES_A_DAY = re.compile("[天日号周月今明昨节]|星期|礼拜")
_IS_OFFSET = re.compile("[前后]$|^再?过")
_ENDS_IN_COUNTER = re.compile(f"[{words.COUNTERS}]$")
_ALIKE_UNITS = {
    "CNY USD EUR GBP JPY KRW HKD TWD $": "元*8 块*8 块钱*5 美元*2 欧元 英镑 日元 港币",
    "度 °C °F": "度*10 摄氏度*2 ℃ °c",
    "km m cm mm": "公里*3 米*3 厘米*2 千米 毫米 km cm",
    "t kg g mg 斤 两": "斤*4 公斤*3 克*2 千克 吨 kg",
    "L mL": "升*2 毫升*2 ml",
    "m²": "平米 平方米",
}


def sample(slot_type: SlotType, rng: Random, like: str | None = None) -> str:
    """A spoken or typed expression that resolves, common forms most often.

    With `like`, an example's slot text, it fits where that stood: an amount keeps its kind of
    unit, a bare number stays bare and near in size, and a time with no day mostly has none.
    """
    draw = _Draws(rng, (like or "").lower()).of_type(slot_type)
    for _ in range(_TRIES):
        text = draw()
        if resolve_plain(slot_type, text, _ANY_MOMENT) is not None:
            break
    return text


def spell(number: int) -> str:
    """A whole number as it is said: 十五, 两百零五."""
    return re.sub("^一十", "十", re.sub("(?<![十])二(?=[百千万亿])", "两", _spell(number)))


def _spell(number: int) -> str:
    for word, scale in [("亿", 10**8), ("万", 10**4), ("千", 1000), ("百", 100), ("十", 10)]:
        count, rest = divmod(number, scale)
        if count:
            gap = "零" if rest < scale // 10 else ""
            return _spell(count) + word + (gap + _spell(rest) if rest else "")
    return _DIGITS[number]


class _Draws:
    """One expression's choices. It keeps to digits or to characters throughout."""

    def __init__(self, rng: Random, like: str) -> None:
        self.rng, self.like = rng, like
        self.in_digits = rng.random() < 0.4

    def of_type(self, slot_type: SlotType) -> Callable[[], str]:
        return {
            "number": self.number,
            "ordinal": self.ordinal,
            "percentage": self.percentage,
            "amount": self.amount,
            "duration": self.duration,
            "date": self.date,
            "time": self.time,
        }[slot_type]

    def pick(self, choices: str) -> str:
        """One of the words. `a*3` is three times as likely, and `_` is nothing."""
        parts = [choice.partition("*") for choice in choices.split()]
        [word] = self.rng.choices([p[0] for p in parts], [float(p[2] or 1) for p in parts])
        return word.replace("_", "")

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def write(self, number: int) -> str:
        return str(number) if self.in_digits else spell(number)

    def between(self, low: int, high: int) -> str:
        return self.write(self.rng.randint(low, high))

    def count(self, low: int, high: int) -> str:
        """Before a counter, where 2 is 两."""
        text = self.between(low, high)
        return "两" if text == "二" else text

    def decimal(self, whole: int) -> str:
        digits = self.pick("5*8 2 8 3 25 75 9 99")
        if self.in_digits:
            return f"{whole}.{digits}"
        return spell(whole) + "点" + "".join(_DIGITS[int(digit)] for digit in digits)

    def near(self, size: Fraction | int | None, decimals: float = 0.12) -> str:
        """A number of about that size, now and then of quite another."""
        rng = self.rng
        centre = abs(float(size)) if size else rng.choice([2, 2, 5, 20, 20, 100, 1000, 30_000])
        spread = 1.6 if self.chance(0.25) else 0.6
        number = max(1, round(min(centre, 1e10) * rng.lognormvariate(0, spread)))
        if centre < 10 and self.chance(0.4):
            number = rng.randint(1, 30)
        if number > 100 and self.chance(0.6):
            number = int(round(number, 2 - len(str(number))))
        if number < 1000 and self.chance(decimals):
            return self.decimal(number)
        if self.in_digits and number >= 10_000 and number % 1000 == 0:
            return f"{number / 10_000:g}万"
        text = self.write(number)
        if re.fullmatch(".[百千万].[十百千]", text) and self.chance(0.4):
            return text[:-1].replace("万两", "万二").replace("千两", "千二")  # 两百五
        return "两" if text == "二" else text

    def number(self) -> str:
        size = read_number(self.like)
        counter = _ENDS_IN_COUNTER.search(self.like)
        is_count = bool(counter) or (size is not None and size.denominator == 1 and 0 < size < 10)
        text = self.near(size, 0.02 if is_count else 0.15)
        if self.chance(0.5 if size and size < 0 else 0 if is_count else 0.03):
            text = ("-" if self.in_digits else self.pick("负 零下")) + text
        elif not self.like and self.chance(0.04):
            return f"{spell(self.rng.randint(3, 9))}分之{self.pick('一 二')}"
        return text + (counter[0] if counter else "")

    def ordinal(self) -> str:
        found = _ENDS_IN_COUNTER.search(self.like)
        counter = found[0] if found else "" if self.like else self.pick("个*4 首 集 页 条 _*2")
        position = self.between(1, 9) if self.chance(0.6) else self.between(10, 120)
        if self.like and not self.like.startswith(("第", "倒", "最")):
            return position + counter
        if counter and self.chance(0.08):
            return "最后一" + counter
        return self.pick("第*9 倒数第") + position + counter

    def percentage(self) -> str:
        number = self.rng.randint(1, 100) if self.chance(0.6) else 5 * self.rng.randint(1, 20)
        text = self.decimal(number - 1) if self.chance(0.08) else self.write(number)
        if self.like.endswith("折") or (not self.like and self.chance(0.05)):
            return self.pick("五 六 七 八 九 八五 九五 七五 八八 8 9 8.5 7.5 95 88") + "折"
        if re.fullmatch("[0-9.点零一二两三四五六七八九十百]+", self.like):
            return text
        if self.chance(0.08):
            return self.pick("一半*3 百分百 百分之百 三成 五成 六成 七成 八成 七成五")
        return text + "%" if self.in_digits and self.chance(0.85) else "百分之" + text

    def amount(self) -> str:
        amount = read_amount(self.like)
        if amount and not amount.unit:
            return self.number()
        kinds = [kind for kind in _ALIKE_UNITS if amount and amount.unit in kind.split()]
        kind = kinds[0] if kinds else self.rng.choices([*_ALIKE_UNITS], [8, 3, 2, 2, 1, 0.3])[0]
        unit, size = self.pick(_ALIKE_UNITS[kind]), amount.value if amount else None
        if unit in ("块", "度", "斤", "米") and self.chance(0.2):
            whole = self.near(min(size or 5, 40), 0)
            tail = self.between(1, 9)
            if unit == "块":
                return whole + unit + tail + self.pick(f"_*3 毛 毛{self.between(1, 9)} 毛钱")
            return whole + unit + self.pick(f"半*2 {tail}")
        text = self.near(size)
        if unit == "元" and self.in_digits and self.chance(0.1):
            return "¥" + text
        if unit == "度" and self.chance(0.08):
            return self.pick("零下 摄氏") + text + unit
        return text + unit

    def duration(self) -> str:
        in_days = re.search("[天日周月年晚夜]|星期|礼拜", self.like)
        long = self.chance(0.75 if in_days else 0.12 if self.like else 0.3)
        return self.days_long() if long else self.hours_long()

    def hours_long(self) -> str:
        hours, minutes = self.count(1, 12), self.count(1, 59)
        return self.pick(
            f"{minutes}分钟*10 {self.write(5 * self.rng.randint(1, 24))}分钟*6 {hours}小时*4 "
            f"{hours}个小时*4 {hours}个钟头 {hours}个钟*0.4 {hours}个半小时*3 半小时*2 半个小时 "
            f"半个钟头*0.4 "
            f"{self.decimal(self.rng.randint(0, 5))}{self.pick('小时*3 个小时 分钟')}*2 "
            f"{hours}{self.pick('小时 个小时')}{minutes}{self.pick('分钟*2 分')}*4 "
            f"{hours}小时零{self.between(1, 9)}分*0.5 "
            f"{self.count(5, 120)}{self.pick('秒*2 秒钟')}*4 "
            f"{self.count(1, 9)}分{self.between(10, 59)}秒*2 {self.count(1, 9)}分半 一刻钟 "
            "三刻钟*0.3"
        )

    def days_long(self) -> str:
        few = self.count(1, 6)
        return self.pick(
            f"{few}天*8 {self.count(7, 45)}天*4 {few}周*2 {few}个星期*2 {few}个礼拜 {few}个月*3 "
            f"半个月 半年 {few}年 {few}天半*0.5 半天*0.5 {few}年半*0.3 {few}晚"
        )

    def weekday(self) -> str:
        step = self.pick("_*8 下*5 这*2 本 上*2 下个*2 这个 下下 上个*0.5 上上*0.4")
        week = self.pick("周*2 星期*3 礼拜*2" if "个" in step else "周*7 星期*2 礼拜")
        return step + week + self.pick("一 二 三 四 五 六 日*0.7 天*0.4")

    def day(self) -> str:
        month, day = self.between(1, 12), self.between(1, 28) + self.pick("号*3 日*2")
        year = self.rng.randint(2020, 2032)
        match self.pick("near*7 week*8 month*5 day*2 step*2 offset*2 year*1.5 feast*1.5 lunar*0.7"):
            case "near":
                return self.pick(
                    "今天*4 明天*6 后天*4 大后天*2 昨天*2 前天 大前天*0.4 明日*0.4 今日*0.4"
                )
            case "week":
                return self.weekday()
            case "month":
                return self.pick("_*12 明年 今年 去年*0.5") + f"{month}月{day}"
            case "day":
                return day
            case "step":
                return self.pick("下个月*4 这个月*2 下月 本月 上个月") + day
            case "offset":
                return self.days_long() + self.pick("后*6 以后 之后 前*2")
            case "year" if self.in_digits:
                mark, number = self.pick("-*2 /"), self.rng.randint(1, 28)
                return self.pick(f"{year}年{month}月{day} {year}{mark}{month:0>2}{mark}{number:02}")
            case "year":
                return "".join(_DIGITS[int(digit)] for digit in str(year)) + f"年{month}月{day}"
            case "feast":
                return self.pick("_*8 今年 明年") + self.pick(
                    "元旦 春节 除夕 元宵节 清明节 劳动节 五一 端午节 端午 七夕 中秋节 中秋 "
                    "国庆节 国庆 "
                    "重阳节 圣诞节 情人节 母亲节 儿童节 冬至 大年初一 大年三十"
                )
        number = self.rng.randint(1, 29)
        name = self.pick(f"农历{spell(self.rng.randint(2, 10))}*4 正 腊")
        return f"{name}月{'初' * (number <= 10)}{spell(number)}"

    def date(self) -> str:
        month, first = self.between(1, 12), self.rng.randint(1, 14)
        start, end, to = self.write(first), self.between(first + 1, 28), self.pick("到*6 至*2 -")
        match self.pick("day*16 period*3 range*1.5"):
            case "day":
                return self.day()
            case "period":
                return self.pick(
                    f"周末*3 这周末*2 这个周末*2 下周末*2 下个周末*2 下周*3 这周*2 本周 上周 "
                    "下个星期 "
                    f"下个月*2 这个月 上个月 {month}月 {month}月份 明年{month}月 月底*2 下个月底 "
                    f"{month}月底 "
                    f"明年 今年 去年 上半年*0.5 下半年*0.5 第{self.between(1, 4)}季度 "
                    f"未来{self.count(2, 7)}天"
                )
        return self.pick(
            f"{month}月{start}号{to}{end}号*2 {month}月{start}日{to}{month}月{end}日*2 "
            f"{start}号{to}{end}号 "
            f"{self.pick('周 下周')}{self.pick('一 二 三')}{to}周{self.pick('四 五 六')}*2 "
            "明天到后天"
        )

    def clock(self, low: int, high: int) -> str:
        hour, minute = self.count(low, high), self.rng.randint(1, 59)
        if self.chance(0.6):
            minute = 5 * self.rng.randint(1, 11)
        if self.in_digits and self.chance(0.35):
            return f"{hour}:{self.rng.choice([0, 30, minute, minute]):02}"
        minutes = ("0" if self.in_digits else "零") * (minute < 10) + self.write(minute)
        return f"{hour}点" + self.pick(
            f"_*8 半*5 {minutes}*3 {minutes}分*3 一刻 三刻*0.4 钟 整*0.5"
        )

    def time_of_day(self) -> str:
        match part := self.pick(
            "早上*5 上午*4 中午*1.5 下午*7 晚上*6 凌晨 傍晚*0.6 早晨*0.6 夜里*0.5 _*6"
        ):
            case "" if self.chance(0.3):
                return self.clock(13, 23)
            case "":
                return self.clock(1, 12)
            case "中午":
                return part + self.clock(11, 12)
            case "下午":
                return part + self.clock(1, 6)
            case "晚上" | "夜里":
                return part + self.clock(7, 11)
            case "凌晨":
                return part + self.clock(1, 5)
            case "傍晚":
                return part + self.clock(5, 7)
        return part + self.clock(5, 11)

    def time(self) -> str:
        is_offset = bool(_IS_OFFSET.search(self.like))
        if self.chance(0.6 if is_offset else 0.1):
            length = self.hours_long()
            return self.pick(f"{length}后*7 {length}以后*1.5 {length}之后*1.5 过{length}")
        has_day = not self.like or is_offset or _NAMES_A_DAY.search(self.like)
        if not self.chance(0.7 if has_day else 0.25):
            text = self.time_of_day()
        elif self.chance(0.18):
            text = self.pick("今晚*3 明早*3 明晚*2 今早*0.3") + self.clock(6, 11)
        else:
            day = self.pick("今天*2 明天*5 后天*2") if self.chance(0.45) else self.day()
            text = day + self.pick("_*8 的") + self.time_of_day()
        if self.chance(0.04):
            return text + self.pick("到*4 至 -") + self.clock(1, 12)
        if re.fullmatch("[1-9]:..", text) and self.chance(0.15):
            return text + self.pick("am pm")
        return text
