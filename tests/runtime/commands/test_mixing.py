"""Different commands in one text are never returned as one."""

import pytest

import zici

MIXED = ["开灯关空调", "把空调打开把电视关了", "关灯，空调别关", "打开台灯，再关掉空调"]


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
        "把空调啊风扇啊都打开",
        "关掉台灯，不对，打开空调再打开风扇",
    ],
)
def test_one_command_may_have_several_devices(assistant_model, text):
    result = assistant_model.parse(text)
    assert result.intent == "TurnOn"
    assert sum(slot.name == "device" for slot in result.slots) == 2


def test_a_batch_and_a_context_refuse_the_same(assistant_model):
    texts = ["开灯", *MIXED, "打开空调和风扇"]
    assert list(assistant_model.parse_many(texts)) == list(map(assistant_model.parse, texts))
    narrowed = assistant_model.parse("开灯关空调", intents=["TurnOn", "TurnOff"])
    assert narrowed.reason == "several_commands"


def test_it_is_part_of_rejection(assistant_path):
    model = zici.load(assistant_path)
    model.reject = False
    assert model.parse("开灯关空调").intent
