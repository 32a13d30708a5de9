"""Different commands in one text are never returned as one."""

import pytest
from msgspec.structs import replace

import zici
from tests.helpers import found

MIXED = ["开灯关空调", "把空调打开把电视关了", "打开台灯，再关掉空调", "灯关了风扇打开"]
MIXED += ["打开空调，顺便把灯也关了", "打开空调，灯都关掉"]


@pytest.mark.parametrize("text", MIXED)
def test_one_intent_does_not_get_another_commands_device(assistant_model, text):
    for result in assistant_model.parse(text), assistant_model.parse(text, commands=True):
        assert result.intent is None
        assert len(result.slots) == 2


def test_the_reason_leads_to_the_commands(assistant_model):
    result = assistant_model.parse("开灯关空调", commands=True)
    assert result.reason == "several_commands"
    assert [command.intent for command in result.commands] == ["TurnOn", "TurnOff"]


@pytest.mark.parametrize(
    "text",
    [
        "打开空调和风扇",
        "打开空调再打开风扇",
        "打开卧室的灯和客厅的空调",
        "把空调，电视都打开",
        "打开空调，还有风扇也是",
        "把空调啊风扇啊都打开",
        "关掉台灯，不对，打开空调再打开风扇",
    ],
)
def test_one_command_may_have_several_devices(assistant_model, text):
    result = assistant_model.parse(text)
    assert result.intent == "TurnOn"
    assert sum(slot.name == "device" for slot in result.slots) == 2


@pytest.mark.parametrize(
    ("text", "intent", "device"),
    [
        ("关灯，空调别关", "TurnOff", "灯"),
        ("风扇不用管，关掉空调", "TurnOff", "空调"),
        ("空调已经关了，打开风扇", "TurnOn", "风扇"),
        ("电视还开着呢，先把灯关了", "TurnOff", "灯"),
        ("空调太冷了，把空调关了", "TurnOff", "空调"),
        ("电视太吵把灯关了", "TurnOff", "灯"),
        ("台灯坏了把风扇打开", "TurnOn", "风扇"),
        ("空调坏了，打开风扇", "TurnOn", "风扇"),
    ],
)
def test_a_device_that_is_only_spoken_of_is_left_alone(assistant_model, text, intent, device):
    whole = assistant_model.parse(text, commands=True)
    assert replace(whole, commands=None) == assistant_model.parse(text)
    for result in whole, *whole.commands:
        if result.intent == intent:
            assert [slot.text for slot in result.slots] == [device]


def test_a_prohibition_or_a_remark_beside_a_command_does_not_stop_it(assistant_model):
    result = assistant_model.parse("关灯，空调别关")
    assert (result.intent, found(result)) == ("TurnOff", [("device", "灯", 1, 2)])
    result = assistant_model.parse("空调太冷了，把空调关了")
    assert (result.intent, found(result)) == ("TurnOff", [("device", "空调", 7, 9)])


def test_joined_commands_do_not_lend_each_other_slots(assistant_model):
    result = assistant_model.parse("把客厅的空调关了，然后音量调到三十")
    assert {slot.name for slot in result.slots} >= {"device", "level"}
    assert result.intent is None


def test_a_batch_and_a_context_refuse_the_same(assistant_model):
    texts = ["开灯", *MIXED, "打开空调和风扇"]
    assert list(assistant_model.parse_many(texts)) == list(map(assistant_model.parse, texts))
    narrowed = assistant_model.parse("开灯关空调", intents=["TurnOn", "TurnOff"])
    assert narrowed.reason == "several_commands"


def test_it_is_part_of_rejection(assistant_path):
    model = zici.load(assistant_path)
    model.reject = False
    assert model.parse("开灯关空调").intent
