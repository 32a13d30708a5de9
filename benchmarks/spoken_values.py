"""Values, and ways to say them. Each starts from the value and uses none of zici's code."""

import calendar
from datetime import date, datetime, timedelta

DIGITS = "零一二三四五六七八九"
# From the published calendars.
FESTIVALS = {
    "春节": ("2026-02-17", "2027-02-06", "2028-01-26"),
    "端午节": ("2026-06-19", "2027-06-09"),
    "中秋节": ("2026-09-25", "2027-09-15"),
    "农历八月十五": ("2026-09-25", "2027-09-15"),
    "正月十五": ("2026-03-03", "2027-02-20"),
    "清明节": ("2026-04-05", "2027-04-05"),
    "国庆节": ("2026-10-01", "2027-10-01"),
    "元旦": ("2027-01-01",),
    "圣诞节": ("2026-12-25", "2027-12-25"),
}


def in_characters(number):
    """Up to 99,999."""
    text, gap = "", False
    for digit, scale in zip(f"{number:05}", ("万", "千", "百", "十", ""), strict=True):
        if digit == "0":
            gap = bool(text)
            continue
        word = (
            "两"
            if digit == "2" and not text and scale in ("万", "千", "百")
            else DIGITS[int(digit)]
        )
        text, gap = text + "零" * gap + word + scale, False
    return text.replace("一十", "十") if 10 <= number < 20 else text or "零"


class Speaker:
    """Each method gives a text and its value, as docs/resolved-values.md writes values."""

    def __init__(self, rng, now):
        self.rng, self.now, self.today = rng, now, now.date()
        self.types_digits = rng.random() < 0.45

    def say(self, number):
        return str(number) if self.types_digits else in_characters(number)

    def say_count(self, number):
        return "两" if number == 2 and not self.types_digits else self.say(number)

    def say_decimal(self, whole, tenths):
        return f"{whole}.{tenths}" if self.types_digits else f"{self.say(whole)}点{DIGITS[tenths]}"

    def any(self, *choices):
        return self.rng.choice(choices)

    def count(self):
        number = self.any(
            self.rng.randint(1, 9), self.rng.randint(1, 30), self.rng.randint(10, 150)
        )
        return self.say_count(number), number

    def degrees(self):
        whole = self.rng.randint(16, 31)
        if self.rng.random() < 0.25:
            return self.say_decimal(whole, 5), whole + 0.5
        return self.say(whole), whole

    def temperature(self):
        text, value = self.degrees()
        if value % 1 and self.rng.random() < 0.3:
            return f"{self.say(int(value))}度{self.any('半', self.say(5))}", {
                "value": value,
                "unit": "度",
            }
        word, unit = self.any(*[("度", "度")] * 5, ("摄氏度", "°C"), ("℃", "°C"))
        return text + word, {"value": value, "unit": unit}

    def level(self):
        number = self.rng.randint(1, 100)
        if self.rng.random() < 0.08:
            return self.any(("一半", 50), ("三成", 30), ("八成", 80), ("百分之百", 100))
        if self.types_digits and self.rng.random() < 0.8:
            return f"{number}%", number
        return "百分之" + self.say(number), number

    def position(self):
        number = self.rng.randint(1, 40)
        return self.any(
            *[(f"第{self.say(number)}", number)] * 5, (f"倒数第{self.say(number)}", -number)
        )

    def money(self):
        rng = self.rng
        whole = self.any(rng.randint(3, 99), rng.randint(100, 999), 100 * rng.randint(10, 300))
        tenths, form = rng.randint(1, 9), rng.random()
        if form < 0.12 and whole < 1000:
            text, value = self.say_decimal(whole, tenths) + "元", float(f"{whole}.{tenths}")
        elif form < 0.24 and whole < 1000:
            text = f"{self.say(whole)}块{self.say(tenths)}{self.any('', '毛')}"
            value = float(f"{whole}.{tenths}")
        elif form < 0.3:
            return self.say(whole) + "美元", {"value": whole, "unit": "USD"}
        else:
            text, value = self.say(whole) + self.any("元", "块", "块钱"), whole
        return text, {"value": value, "unit": "CNY"}

    def _length(self):
        """A text and its seconds."""
        say, hours, minutes = self.say_count, self.rng.randint(1, 9), self.rng.randint(10, 59)
        hour = self.any("小时", "个小时", "小时", "个钟头")
        return self.any(
            (f"{say(minutes)}分钟", 60 * minutes),
            (f"{say(hours)}分钟", 60 * hours),
            (f"{say(minutes + 60)}分钟", 60 * (minutes + 60)),
            (f"{say(hours)}{hour}", 3600 * hours),
            (f"{say(hours)}个半小时", 3600 * hours + 1800),
            (f"{self.say_decimal(hours, 5)}小时", 3600 * hours + 1800),
            (f"{say(hours)}{hour}{say(minutes)}分钟", 3600 * hours + 60 * minutes),
            self.any(("半小时", 1800), ("半个小时", 1800), ("一刻钟", 900)),
        )

    def timer(self):
        text, seconds = self._length()
        if self.rng.random() < 0.2:
            minutes, spare = self.rng.randint(0, 5), self.rng.randint(10, 59)
            text = (f"{self.say_count(minutes)}分" if minutes else "") + f"{self.say(spare)}秒"
            seconds = 60 * minutes + spare
        counts = seconds // 3600, seconds // 60 % 60, seconds % 60
        iso = "".join(f"{n}{letter}" for n, letter in zip(counts, "HMS", strict=True) if n)
        return text, {"iso": "PT" + iso, "seconds": seconds}

    def stay(self):
        few, many = self.rng.randint(1, 4), self.rng.randint(1, 25)
        text, days = self.any(
            *[(f"{self.say_count(many)}天", many)] * 4,
            (f"{self.say_count(few)}晚", few),
            (f"{self.say_count(few)}{self.any('周', '个星期', '个礼拜')}", 7 * few),
        )
        return text, {"iso": f"P{days}D", "seconds": 86_400 * days}

    def _day(self):
        """A day after today."""
        rng, today, say = self.rng, self.today, self.say
        near, weekday, weeks = rng.randint(1, 3), rng.randrange(7), self.any(1, 1, 1, 2)
        name = self.any("周", "周", "星期", "礼拜") + "一二三四五六日"[weekday]
        monday = today - timedelta(today.weekday())
        soon, later = today + timedelta(rng.randint(1, 6)), today + timedelta(rng.randint(1, 300))
        next_month = (today.replace(day=1) + timedelta(32)).replace(day=rng.randint(1, 28))
        mark, festival = self.any("号", "日"), rng.choice([*FESTIVALS])
        feasts = map(date.fromisoformat, FESTIVALS[festival])
        return self.any(
            *[(("明天", "后天", "大后天")[near - 1], today + timedelta(near))] * 3,
            (self.any("周", "星期") + "一二三四五六日"[soon.weekday()], soon),
            ("下" * weeks + name, monday + timedelta(7 * weeks + weekday)),
            (f"下个星期{name[-1]}", monday + timedelta(7 + weekday)),
            *[(f"{say(later.month)}月{say(later.day)}{mark}", later)] * 2,
            (f"{say(soon.day)}号", soon),
            (f"下个月{say(next_month.day)}{mark}", next_month),
            (f"{later.year}年{later.month}月{later.day}日", later),
            (f"{self.say_count((soon - today).days)}天后", soon),
            (festival, next(day for day in feasts if day > today)),
        )

    def day(self):
        if self.rng.random() < 0.08:
            later = self.today + timedelta(self.rng.randint(1, 300))
            return self.any(
                ("今天", self.today.isoformat()), (later.isoformat(), later.isoformat())
            )
        text, day = self._day()
        return text, day.isoformat()

    def days(self):
        if self.rng.random() < 0.8:
            return self.day()
        monday = self.today + timedelta(7 - self.today.weekday())
        month = (self.today.replace(day=1) + timedelta(32)).replace(day=1)
        start, say = self.rng.randint(1, 20), self.say
        text, first, length = self.any(
            ("下周", monday, 7),
            (self.any("下周末", "下个周末"), monday + timedelta(5), 2),
            ("这个周末", monday - timedelta(2), 2),
            ("下个月", month, calendar.monthrange(month.year, month.month)[1]),
            ("下周一到周四", monday, 4),
            ("未来三天", self.today, 3),
            (
                f"{say(month.month)}月{say(start)}号到{say(start + 4)}号",
                month.replace(day=start),
                5,
            ),
        )
        return text, f"{first}/{first + timedelta(length - 1)}"

    def past_day(self):
        weekday, near = self.rng.randrange(7), self.rng.randint(1, 3)
        back = self.today.weekday() + 7 - weekday
        text, days = self.any(
            (("昨天", "前天", "大前天")[near - 1], near),
            (f"上{self.any('周', '个星期')}{'一二三四五六日'[weekday]}", back),
            (f"上上周{'一二三四五六日'[weekday]}", back + 7),
            (f"{self.say_count(back)}天前", back),
        )
        return text, (self.today - timedelta(days)).isoformat()

    def _clock(self, hour, minute):
        if self.types_digits and self.rng.random() < 0.4:
            return f"{hour}:{minute:02}"
        named = {0: self.any("", "", "钟", "整"), 30: "半", 15: "一刻"}
        if minute in named and (not minute or self.rng.random() < 0.7):
            return f"{self.say_count(hour)}点{named[minute]}"
        zero = ("0" if self.types_digits else "零") * (minute < 10)
        return f"{self.say_count(hour)}点{zero}{self.say(minute)}{self.any('', '分')}"

    def moment(self):
        rng, form = self.rng, self.rng.random()
        if form < 0.15:
            text, seconds = self._length()
            later = self.now + timedelta(seconds=seconds)
            return text + self.any("后", "后", "以后", "之后"), later.isoformat()
        hour, minute = rng.randint(5, 23), self.any(0, 0, 30, 15, rng.randint(1, 59))
        ends = {9: "早上", 12: "上午", 13: "中午", 19: "下午", 24: "晚上"}
        part = next(word for end, word in ends.items() if hour < end)
        text = part + self._clock(hour % 12 or 12, minute)
        if hour > 12 and rng.random() < 0.15:
            text = self._clock(hour, minute)
        day = self.today + timedelta((hour, minute) < (self.now.hour, self.now.minute))
        if form < 0.25 and text.startswith(("早上", "晚上")):
            text, day = f"明{text[0]}{text[2:]}", self.today + timedelta(1)
        elif form < 0.7:
            name, day = self._day()
            # Two numbers that meet need a word between them.
            text = name + ("的" if not text.startswith(part) else self.any("", "", "", "的")) + text
        moment = datetime(day.year, day.month, day.day, hour, minute, tzinfo=self.now.tzinfo)
        return text, moment.isoformat()
