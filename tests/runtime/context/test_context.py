"""`asked=` and `intents=`."""

import csv
import json
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

import zici
from tests.helpers import HOME, ROOT, dataset, found
from zici.cli import app
from zici.errors import InputError

NOW = datetime(2026, 3, 11, 10, 20)
DIALOGUE = HOME | {
    "confirm": "好的|是的|确认|可以|对|没问题",
    "deny": "不用了|不是|不对|不行|不可以|先不了",
    "inform": "[客厅](room)|[卧室](room)|[书房](room)吧|是[厨房](room)",
}


@pytest.fixture(scope="module")
def bot():
    model = zici.train(dataset(DIALOGUE), settings={"min_steps": 150})
    model.add_values("device", [], complete=True)
    return model


def filled(prediction):
    return [(slot.name, slot.value, slot.resolved) for slot in prediction.slots]


@pytest.mark.parametrize("form", ["{}", "是{}", "{}吧", "就{}", "嗯，那就{}好了。"])
@pytest.mark.parametrize(
    ("asked", "said", "value", "resolved"),
    [
        ("date", "明天", "明天", "2026-03-12"),
        ("date", "後天", "後天", "2026-03-13"),
        ("time", "下午三点半", "下午三点半", "2026-03-11T15:30:00+08:00"),
        ("degrees", "二十六", "二十六", 26),
        ("artist", "周董", "周杰伦", None),
        ("artist", "毛不易", "毛不易", None),
        ("city", "乌鲁木齐", "乌鲁木齐", None),
        ("room", "酒吧", "酒吧", None),
        ("contact", "王菲", "王菲", None),
        ("contact", "我哥", "我哥", None),
        ("device", "空调", "空调", None),
    ],
)
def test_a_bare_answer_fills_the_slot(assistant_model, form, asked, said, value, resolved):
    text = form.format(said)
    result = assistant_model.parse(text, asked=asked, reference_time=NOW)
    assert (result.intent, result.reason) == (None, "answer")
    assert filled(result) == [(asked, value, resolved)]
    assert found(result) == [(asked, said, text.index(said), text.index(said) + len(said))]


@pytest.mark.parametrize(
    ("asked", "text", "expected"),
    [
        ("degrees", "25度", [("degrees", 25)]),
        ("date", "明天，不对，后天", [("date", "2026-03-13")]),
        ("date", "不是明天，是后天", [("date", "2026-03-13")]),
        ("date", "明天八点", [("date", "2026-03-12"), ("time", "2026-03-12T08:00:00+08:00")]),
        ("city", "明天", [("date", "2026-03-12")]),
        ("time", "三点左右", [("time", None)]),
    ],
)
def test_an_answer_may_say_more_or_less(assistant_model, asked, text, expected):
    result = assistant_model.parse(text, asked=asked, reference_time=NOW)
    assert result.reason == "answer"
    assert [(slot.name, slot.resolved) for slot in result.slots] == expected


@pytest.mark.parametrize(
    "text", ["打开客厅的灯", "播放周杰伦的晴天", "明天七点叫我起床", "给妈妈打电话", "别关灯"]
)
def test_a_new_command_is_parsed_as_one(assistant_model, text):
    alone = assistant_model.parse(text, reference_time=NOW)
    for slot in assistant_model.slots:
        assert assistant_model.parse(text, asked=slot, reference_time=NOW) == alone, slot


@pytest.mark.parametrize(
    "text", ["不知道", "算了", "我也不清楚啊", "随便吧", "好的", "never mind", " "]
)
def test_these_fill_nothing(assistant_model, text):
    for slot in assistant_model.slots:
        result = assistant_model.parse(text, asked=slot)
        assert result.slots == []
        assert result.reason != "answer"


@pytest.mark.parametrize("text", ["不是北京", "你是谁", "为什么要问这个", "讲个笑话"])
def test_talk_is_no_city(assistant_model, text):
    assert assistant_model.parse(text, asked="city").reason != "answer"


def test_a_complete_slot_repairs_an_answer_or_gives_it_no_value(bot):
    assert filled(bot.parse("是空条", asked="device")) == [("device", "空调", None)]
    assert filled(bot.parse("冰箱", asked="device")) == [("device", None, None)]


def test_the_projects_own_intent_for_answers_stays(bot):
    result = bot.parse("厨房", asked="room")
    assert (result.intent, filled(result)) == ("inform", [("room", "厨房", None)])


def test_the_first_of_several_commands_may_be_the_answer(assistant_model):
    result = assistant_model.parse("杭州，然后打开客厅的灯", asked="city", commands=True)
    assert [(c.intent, c.reason) for c in result.commands] == [(None, "answer"), ("TurnOn", None)]
    assert found(result.commands[0]) == [("city", "杭州", 0, 2)]
    [only] = assistant_model.parse("杭州吧", asked="city", commands=True).commands
    assert (only.reason, found(only)) == ("answer", [("city", "杭州", 0, 2)])


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("好的呀", "confirm"),
        ("不要", "deny"),
        ("不要了吧", "deny"),
        ("关灯", None),
        ("不要打开空调", None),
        ("恐龙是怎么灭绝的", None),
    ],
)
def test_only_these_intents_can_be_meant(bot, text, intent):
    result = bot.parse(text, intents=["confirm", "deny"])
    assert result.intent == intent
    assert {rank.intent for rank in result.ranking} == {"confirm", "deny"}
    assert result.confidence == result.ranking[0].confidence
    assert sum(rank.confidence for rank in result.ranking) <= 1.0001


def test_a_command_does_not_become_its_opposite_or_lose_its_negation(bot):
    assert bot.parse("请打开电视", intents=["turn_off"]).intent is None
    assert bot.parse("不要打开空调", intents=["turn_on", "turn_off"]).intent is None


def test_fewer_intents_make_one_of_them_likelier(bot):
    text = "台灯打开一下"
    assert bot.parse(text, intents=["turn_on"]).confidence > bot.parse(text).confidence
    assert bot.parse(text, intents=bot.intents) == bot.parse(text)


def test_each_command_is_narrowed(bot):
    result = bot.parse("打开台灯，再关掉空调", intents=["turn_off"], commands=True)
    assert [(c.text, c.intent) for c in result.commands] == [
        ("打开台灯", None),
        ("关掉空调", "turn_off"),
    ]


def test_a_command_that_cannot_be_meant_is_no_answer(bot):
    result = bot.parse("关掉风扇", asked="room", intents=["confirm"])
    assert result.intent is None
    assert result.reason != "answer"


def test_a_model_of_format_1_takes_both():
    model = zici.load(ROOT / "tests" / "saved" / "format-1.zici")
    assert found(model.parse("就风扇吧", asked="device")) == [("device", "风扇", 1, 3)]
    assert [
        r.intent for r in model.parse("开灯", intents=model.intents[:1]).ranking
    ] == model.intents[:1]


PIECES = [
    *"是就吧的去我不，。 1🙂\u200b",
    "明天",
    "三点",
    "北京",
    "不对",
    "打开",
    "灯",
    "然后",
    "the",
]


@given(st.data(), st.booleans())
def test_a_batch_changes_nothing_and_offsets_hold(assistant_model, data, commands):
    texts = st.lists(st.sampled_from(PIECES), max_size=7).map("".join)
    slots = st.none() | st.sampled_from(assistant_model.slots)
    names = st.none() | st.lists(st.sampled_from(assistant_model.intents), min_size=1, max_size=3)
    rows = data.draw(st.lists(st.tuples(texts, slots, names), min_size=1, max_size=3))
    texts, asked, intents = zip(*rows, strict=True)
    options = {"commands": commands, "reference_time": NOW}
    results = assistant_model.parse_many(texts, asked=asked, intents=intents, **options)
    for (text, slot, allowed), result in zip(rows, results, strict=True):
        alone = assistant_model.parse(text, asked=slot, intents=allowed, **options)
        assert (result.intent, result.reason, found(result)) == (
            alone.intent,
            alone.reason,
            found(alone),
        )
        for part in result, *(result.commands or ()):
            assert all(s.text == text[s.start : s.end] != "" for s in part.slots)
            assert not allowed or {part.intent, part.best_intent} <= {None, *allowed}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"asked": "day"}, "no slot 'day'; its slots: degree, device, room"),
        ({"asked": 3}, "a slot's name"),
        ({"intents": ["yes"]}, "no intent 'yes'; its intents: confirm, "),
        ({"intents": ["out_of_scope"]}, "no intent"),
        ({"intents": "confirm"}, "a list of intents' names"),
        ({"intents": []}, "empty"),
    ],
)
def test_a_wrong_name_is_an_error_at_once(bot, options, message):
    with pytest.raises(InputError, match=message):
        bot.parse("好", **options)
    with pytest.raises(InputError, match=message):
        bot.parse_many(["好"], **options)


def test_too_few_entries_are_an_error(bot):
    with pytest.raises(InputError, match="asked must have an entry for each text"):
        list(bot.parse_many(["好", "灯"], asked=["room"]))


@pytest.mark.parametrize("ending", ["csv", "jsonl"])
def test_on_the_command_line_a_row_has_its_own(home_path, tmp_path, ending):
    rows = [
        {"text": "阳台吧", "asked": "", "intents": ""},
        {"text": "风扇", "asked": "device", "intents": ""},
        {"text": "关掉电视", "asked": "", "intents": "turn_on, set_temp"},
        {"text": "风扇", "asked": "day", "intents": ""},
    ]
    with (path := tmp_path / f"rows.{ending}").open("w", encoding="utf-8", newline="") as file:
        if ending == "csv":
            csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
        else:
            file.writelines(f"{json.dumps(row)}\n" for row in rows)
    done = CliRunner().invoke(app, ["parse", str(home_path), "-i", str(path), "--asked", "room"])
    room, device, refused, bad = map(json.loads, done.stdout.splitlines())
    assert [row["slots"][0]["name"] for row in (room, device)] == ["room", "device"]
    assert (refused["intent"], len(refused["ranking"])) == (None, 2)
    assert "no slot 'day'" in bad["error"]
    done = CliRunner().invoke(app, ["parse", str(home_path), "好", "--intents", "turn_on,yes"])
    assert "no intent 'yes'" in str(done.exception)
