"""From the raw sentence to the value, in frames that training did not see.

python -m benchmarks.values DATA_FOLDER [--model assistant=FILE ...] [--misses N]
"""

import argparse
import re
from collections import Counter, defaultdict
from datetime import datetime
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo

import zici
from benchmarks.kept_tables import keep_table
from benchmarks.spoken_values import Speaker
from benchmarks.store import Store
from benchmarks.tables import percent, print_table

EXAMPLE = Path(__file__).parent.parent / "examples" / "assistant"
REFERENCES = [
    datetime(*fields, tzinfo=ZoneInfo("Asia/Shanghai"))
    for fields in [(2026, 3, 11, 10, 20), (2026, 7, 31, 17, 40), (2026, 11, 22, 7, 5)]
]
# {slot:what a Speaker says there}
FRAMES = {
    "assistant": """
        {date:days}天气好吗 查一下{date:days}的天气 武汉{date:days}冷不冷 {date:day}重庆有没有雾
        告诉我{date:days}天津的天气情况 {date:day}出门需要穿外套吗 看看沈阳{date:day}下雪吗
        {time:moment}叫醒我 给我定个{time:moment}的闹钟 请在{time:moment}提醒我开会
        闹钟设到{time:moment} {time:moment}记得喊我 我想{time:moment}起床，设个闹钟
        倒计时{duration:timer}吧 帮我计时{duration:timer} 定个{duration:timer}的倒计时
        计时器调到{duration:timer} {duration:timer}的计时开始
        空调给我开{degrees:degrees}度 把卧室空调设到{degrees:degrees}度吧
        温度改为{degrees:degrees}度
        我想把室温调成{degrees:degrees}摄氏度
        把声音调到{level:level} 音量改到{level:level}吧 请将音量设置成{level:level}
        音量{level:level}就行
    """,
    "hotel": """
        空调给我调成{degrees:temperature} 把房间温度设到{degrees:temperature}吧
        客厅空调开{degrees:temperature}就行 温度定在{degrees:temperature}
        麻烦{time:moment}叫醒我 帮我设个{time:moment}的叫醒 我{time:moment}要起床，请叫我
        取消{time:moment}的叫醒服务 请{time:moment}来打扫房间 我打算{time:moment}退房
        麻烦送{count:count}条毛巾过来 给我来{count:count}瓶啤酒 房间还需要{count:count}个衣架
        请拿{count:count}双拖鞋上来
        {date:day}不需要打扫 房间帮我续住到{date:day} 请安排{date:day}打扫卫生
        我想再住{duration:stay} 帮我续住{duration:stay}吧 退房往后推{duration:timer}
    """,
    "shop": """
        给我来{quantity:count}个鼠标 我想订{quantity:count}箱抽纸 衬衫帮我下单{quantity:count}件
        买{quantity:count}把雨伞
        请退给我{money:money} 开一张{money:money}的电子发票 发票金额写{money:money}
        有没有{money:money}的优惠券可以领 我要申请退款{money:money}
        麻烦{date:day}送货 配送改到{date:day}吧 洗衣机请安排{date:day}送过来
        {date:past_day}买的书包到哪了 取消我{date:past_day}的订单 帮我开{date:past_day}那单的发票
        请{time:moment}送到家里 帮我约{time:moment}送货 配送时间定在{time:moment}
    """,
    "player": """
        我想听{track:position}首 帮我切到{track:position}首吧 来放一下{track:position}首歌
    """,
}
# No other project has an ordinal.
PLAYER = """
    播放[第三]首 放[第一]首歌 跳到[第12]首 换成[第五]首 请播[倒数第二]首 听[第八]首吧
    从[第2]首开始放
    选[第十]首 把[第四]首放出来 就要[第6]首 暂停 先停一下 别放了 停止播放 把音乐关掉 不听了
"""
_BLANK = re.compile(r"\{(\w+):(\w+)\}")
RIGHT, ABSENT, WRONG = OUTCOMES = "Right", "Absent", "Wrong"


def training_data(project: str, folder: Path) -> zici.Dataset:
    if project == "assistant":
        return zici.read(EXAMPLE / "train.jsonl", EXAMPLE / "slots.json")
    if project != "player":
        its = folder / "day-one" / project
        return zici.read(its / "train.csv", its / "lists.yml")
    utterances = []
    for row in PLAYER.split():
        text = row.replace("[", "").replace("]", "")
        slots = [zici.Slot("track", row.index("["), row.index("]") - 1)] if "[" in row else []
        utterances.append(zici.Utterance(text, "play" if slots else "stop", slots))
    return zici.Dataset(utterances, slot_types={"track": "ordinal"})


def sentences(project: str, each: int, rng: Random):
    """Text, reference time, slot name and value."""
    for frame in FRAMES[project].split():
        blank = _BLANK.search(frame)
        for _ in range(each):
            now = rng.choice(REFERENCES)
            said, value = getattr(Speaker(rng, now), blank[2])()
            yield frame.replace(blank[0], said), now, blank[1], value


def outcome(slots, name: str, value) -> str:
    """Wrong if the slot has any other value, even beside the right one."""
    values = [slot.resolved for slot in slots if slot.name == name and slot.resolved is not None]
    if any(found != value for found in values):
        return WRONG
    return RIGHT if values else ABSENT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", action="append", default=[], metavar="PROJECT=FILE")
    parser.add_argument("--projects", nargs="+", choices=FRAMES, default=[*FRAMES])
    parser.add_argument("--each", type=int, default=35, help="sentences a frame")
    parser.add_argument("--misses", type=int, default=10, help="how many of each kind to show")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    ready = dict(pair.split("=", 1) for pair in arguments.model)

    tallies, misses = defaultdict(Counter), defaultdict(list)
    for project in arguments.projects:
        if project in ready:
            model = zici.load(ready[project])
        else:
            model = zici.train(training_data(project, arguments.folder))
        for text, now, name, value in sentences(project, arguments.each, Random(arguments.seed)):
            slots = model.parse(text, reference_time=now).slots
            result = outcome(slots, name, value)
            for key in (project, model.manifest.slot_types[name]), ("All", ""):
                tallies[key][result] += 1
            found = "; ".join(f"{s.name} {s.text} {s.resolved or ''}".strip() for s in slots)
            misses[result].append((text, f"{now:%m-%d %H:%M}", value, found))

    tallies["All", ""] = tallies.pop(("All", ""))
    keep_table(
        None if ready else Store("values"),
        "The slot's value (%)",
        ("Project", "Type", "Sentences", *OUTCOMES),
        (
            (*key, tally.total(), *(percent([tally[kind] / tally.total()]) for kind in OUTCOMES))
            for key, tally in tallies.items()
        ),
    )
    for kind in WRONG, ABSENT:
        shown = Random(0).sample(misses[kind], min(arguments.misses, len(misses[kind])))
        print_table(kind, ("Sentence", "Said at", "Value", "Slots"), shown)


if __name__ == "__main__":
    main()
