"""Several commands in one sentence."""

import random
from datetime import datetime
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import zici
from tests.helpers import EXAMPLE, HOME, dataset, found
from zici.errors import SettingError
from zici.evaluation.judging import is_right
from zici.runtime.commands.gaps import find_gaps
from zici.training.boundaries import fit_boundaries


def commands(model, text, **options):
    return model.parse(text, commands=True, **options).commands


def said(model, text, **options):
    return [command.text for command in commands(model, text, **options)]


def test_each_command_has_its_own_intent_slots_and_place(home):
    result = home.parse("打开台灯，再关掉空调", commands=True)
    assert [(c.intent, c.start, c.end, found(c)) for c in result.commands] == [
        ("turn_on", 0, 4, [("device", "台灯", 2, 4)]),
        ("turn_off", 6, 10, [("device", "空调", 8, 10)]),
    ]
    assert replace(result, commands=None) == home.parse(result.text)
    assert "commands" not in home.parse(result.text).to_dict()


@pytest.mark.parametrize(
    "joiner", ["", " ", "，", "。\n", "然后", "，然後再", "并且", "；顺便", ", and then "]
)
def test_what_joins_commands_belongs_to_neither(home, joiner):
    assert said(home, f"打开台灯{joiner}关掉空调") == ["打开台灯", "关掉空调"]


@pytest.mark.parametrize(
    ("text", "intents"),
    [
        ("关灯关空调关电视", ["TurnOff", "TurnOff", "TurnOff"]),
        ("先关电视再开台灯最后放首歌", ["TurnOff", "TurnOn", "PlayMusic"]),
        ("开风扇关窗帘", ["TurnOn", "TurnOff"]),
    ],
)
def test_short_commands_with_no_pause(assistant_model, text, intents):
    assert [command.intent for command in commands(assistant_model, text)] == intents


@pytest.mark.parametrize(
    ("text", "joins"),
    [
        ("开灯最后放歌", True),
        ("播放最后的战役", False),
        ("查最后一班车", False),
        ("跳到最后吧", False),
    ],
)
def test_lastly_joins_commands_and_last_does_not(home, text, joins):
    gaps = find_gaps(home.parts.lexicon.splitter, text)
    assert ("最后" in [text[start:end] for start, end in gaps.spans]) == joins


def test_the_weights_are_the_models_own(home, tmp_path):
    home.manifest.command_weights = replace(home.manifest.command_weights, cut=-100)
    home.save(tmp_path / "never.zici")
    assert len(commands(zici.load(tmp_path / "never.zici"), "打开台灯，再关掉空调")) == 1


@pytest.mark.parametrize("task", ["打电话给妈妈", "打开空调"])
def test_no_command_starts_right_after_remind_me(assistant_model, task):
    assert task not in said(assistant_model, f"八点提醒我{task}")


def test_short_commands(home):
    assert said(home, "开灯然后关灯") == ["开灯", "关灯"]


@pytest.mark.parametrize(
    "text",
    [
        "天黑了，开灯吧",
        "屋里太暗了，开灯吧",
        "太冷了，把空调调到28度",
        "把卧室的空调再调到20度",
        "十分钟之后关灯",
        "打开台灯还有风扇",
        " 打开台灯。",
        "。",
    ],
)
def test_one_command_stays_whole(home, text):
    assert commands(home, text) == [replace(home.parse(text), start=0, end=len(text))]


@pytest.mark.parametrize("text", ["", " \n", "\u200b"])
def test_blank_text_has_no_commands(home, text):
    assert home.parse(text, commands=True).to_dict()["commands"] == []


def test_the_longest_text(home):
    three = ["打开台灯", "把空调调到26度", "关掉书房的风扇"]
    text = "，".join(["然后".join(three)] * 416)
    assert said(home, text) == three * 416


def test_no_gap_lies_inside_a_number_or_a_name(home):
    text = "调到3.5度,打开a.com再见"
    gaps = find_gaps(home.parts.lexicon.splitter, text)
    starts = [0, *(end for _, end in gaps.spans)]
    ends = [*(start for start, _ in gaps.spans), None]
    pieces = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    assert pieces == ["调", "到", "3.5", "度", "打", "开", "a.com", "再", "见"]


def test_commands_get_values_resolution_and_rejection(assistant_path):
    model = zici.load(assistant_path)
    text, now = "播放周董的晴天，然后把客厅调到二十三度", datetime(2026, 3, 11)
    music, heat = commands(model, text, reference_time=now)
    assert (music.intent, music.slots[0].value) == ("PlayMusic", "周杰伦")
    assert (heat.intent, heat.slots[-1].resolved) == ("SetTemperature", 23)
    model.threshold = 1
    assert [(c.intent, c.best_intent) for c in commands(model, text)] == [
        (None, "PlayMusic"),
        (None, "SetTemperature"),
    ]


def test_unseen_sentences_are_split_and_singles_are_not(assistant_model):
    assert said(assistant_model, "打开空调然后播放晴天") == ["打开空调", "播放晴天"]
    right = [
        u.text
        for u in zici.read(EXAMPLE / "test.jsonl")
        if is_right(u, assistant_model.parse(u.text))
    ]
    assert sum(said(assistant_model, text) == [text] for text in right) >= 0.95 * len(right) > 0
    rng = random.Random(0)
    pairs = [(rng.sample(right, 2), joiner) for joiner in ["", "，", "然后"] * 50]
    assert sum(said(assistant_model, j.join(pair)) == pair for pair, j in pairs) >= 0.75 * 150


PIECES = [
    "打开空调",
    "播放晴天",
    "然后",
    "再",
    "，",
    " ",
    "🥵",
    "\u200b",
    "ＴＶ",
    "3.5",
    "and",
    "e\u0301",
]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), max_size=4))
def test_offsets_are_into_the_whole_text_alone_or_in_a_batch(assistant_model, texts):
    now = datetime(2026, 3, 11)
    for result in assistant_model.parse_many(texts, commands=True, reference_time=now):
        assert result.commands == commands(assistant_model, result.text, reference_time=now)
        assert all(a.end <= b.start for a, b in pairwise(result.commands))
        for command in result.commands:
            assert command.text == result.text[command.start : command.end]
            for slot in command.slots:
                assert command.start <= slot.start < slot.end <= command.end
                assert slot.text == result.text[slot.start : slot.end]


def test_english_without_slots():
    sentences = {
        "on": "turn on the lamp|switch on the fan|put the radio on|start the heater please",
        "weather": "will it rain today|what is the forecast|is it cold outside|how hot is it",
    }
    model = zici.train(dataset(sentences), settings={"min_steps": 300})
    text = "Turn on the fan, and then what is the forecast"
    assert said(model, text) == ["Turn on the fan", "what is the forecast"]
    assert len(said(model, "turn on the lamp and the fan")) == 1


def test_another_architecture_with_the_callers_words():
    data = dataset(HOME)
    data = data.with_utterances(
        zici.Utterance(u.text, u.intent, u.slots, tuple(u.text)) for u in data
    )
    small = {"lstm_width": 32, "key_width": 16, "attention_width": 16, "embedding_width": 16}
    settings = small | {"segmenter": "given", "epochs": 3}
    model = zici.train(data, arch="mlwa", settings=settings)
    words = ["请打开", "电视，然", "后请", "关闭", "空调"]
    first, second = commands(model, "".join(words), words=words)
    assert (first.text, second.text) == ("请打开电视", "请关闭空调")
    assert second.ranking == model.parse("请关闭空调", words=["请", "关闭", "空调"]).ranking


def test_boundaries_are_reproducible(home):
    assert fit_boundaries(dataset(HOME), home.parts.lexicon.splitter, 0) == home.parts.boundaries


def test_data_with_nothing_to_learn_from_never_cuts(home):
    data = dataset({"yes": "是", "no": "不"})
    home.parts.boundaries = fit_boundaries(data, home.parts.lexicon.splitter, 0)
    assert len(commands(home, "打开台灯，再关掉空调")) == 1


def test_a_model_without_boundaries_refuses(home, tmp_path):
    home.parts.boundaries = None
    home.save(tmp_path / "old.zici")
    model = zici.load(tmp_path / "old.zici")
    assert model.parse("开灯").intent == "turn_on"
    with pytest.raises(SettingError, match="train it again"):
        model.parse("开灯", commands=True)
