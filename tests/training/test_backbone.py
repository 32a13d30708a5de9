"""What a model knows that its examples do not show."""

import zici
from tests.helpers import dataset, found


def test_names_that_training_never_saw_are_told_apart_by_their_kind():
    kinds = {
        "dish": (
            "宫保鸡丁 麻婆豆腐 红烧肉 酸菜鱼 糖醋里脊 蛋炒饭",
            "水煮牛肉 地三鲜 西红柿炒鸡蛋 佛跳墙",
        ),
        "city": ("北京 成都 杭州 西安 大连 厦门", "南宁 洛阳 呼和浩特 绵阳"),
        "singer": ("周杰伦 王菲 刘德华 邓丽君 陈奕迅 那英", "毛不易 凤凰传奇 孙燕姿 费玉清"),
    }
    frames = "搜一下{}", "我喜欢{}", "{}怎么样"
    examples = [
        frame.format(f"[{name}]({kind})")
        for kind, (seen, _) in kinds.items()
        for name in seen.split()
        for frame in frames
    ]
    model = zici.train(dataset({"search": "|".join(examples)}))
    right = [
        found(model.parse(f"搜一下{name}")) == [(kind, name, 3, 3 + len(name))]
        for kind, (_, new) in kinds.items()
        for name in new.split()
    ]
    assert sum(right) >= len(right) - 1


def test_topics_are_known_from_words_that_training_never_saw():
    data = dataset(
        {
            "sport": "国足客场战平|女排夺得冠军|湖人主场大胜",
            "money": "沪指收盘大涨|央行宣布降息|基金净值回落",
            "school": "高考明天开始|大学扩大招生|教师待遇提高",
        }
    )
    new = {
        "sport": ["梅西点球破门", "温网男单爆冷"],
        "money": ["券商板块涨停", "美元汇率走强"],
        "school": ["考研复试分数线", "雅思备考技巧"],
    }
    model = zici.train(data)
    assert {label: [model.parse(text).intent for text in its] for label, its in new.items()} == {
        label: [label] * len(its) for label, its in new.items()
    }
