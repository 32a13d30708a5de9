from datetime import datetime

import pytest
from msgspec.structs import replace

from zici.data.prediction import PredictedSlot, Prediction, RankedIntent
from zici.runtime.steps.typed import resolve_typed_slots

NOW = datetime.fromisoformat("2026-03-11T10:20+08:00")


@pytest.mark.parametrize(
    ("marked", "name", "expected"),
    [
        ("音量调到[百分之四十五]", "level", 45),
        ("把声音调到[百分之六十八]", "level", 68),
        ("倒计时[2.5小时]", "duration", {"iso": "PT2H30M", "seconds": 9000}),
        ("空调调到[二十四点五]度", "degrees", 24.5),
        ("空调调到[二十三四]度", "degrees", None),
        ("[一个半小时后]叫我", "time", "2026-03-11T11:50:00+08:00"),
        ("[后天的下午两点]叫我", "time", "2026-03-13T14:00:00+08:00"),
        ("[後天的下午２點]叫我", "time", "2026-03-13T14:00:00+08:00"),
        ("[下周一的早上七点]叫我", "time", "2026-03-16T07:00:00+08:00"),
        ("[下下周三]天气怎么样", "date", "2026-03-25"),
        ("[下个周末]天气怎么样", "date", "2026-03-21/2026-03-22"),
        ("[上上周五]天气怎么样", "date", "2026-02-27"),
        ("[农历八月十五]天气怎么样", "date", "2026-09-25"),
    ],
)
def test_from_the_sentence_to_the_value(assistant_model, marked, name, expected):
    before, said, after = marked.replace("]", "[").split("[")
    slots = assistant_model.parse(before + said + after, reference_time=NOW).slots
    found = [(s.text, s.value, s.start, s.resolved) for s in slots if s.name == name]
    assert found == [(said, said, len(before), expected)]


def resolved(model, text, slot, intent="SetVolume", **changes):
    prediction = Prediction(text, intent, 1.0, [slot], [RankedIntent(intent, 1.0)])
    resolve_typed_slots([prediction], replace(model.manifest, **changes), model.parts.lexicon, NOW)
    return slot.resolved


@pytest.mark.parametrize(
    ("text", "said", "value", "expected"),
    [
        ("最大", "最大", "100%", 100),
        ("一格", "一格", "10%", 10),
        ("五十", "五十", None, 50),
        ("五十五", "五十", "50%", 55),
    ],
)
def test_a_synonym_holds_unless_it_is_part_of_a_number(
    assistant_model, text, said, value, expected
):
    slot = PredictedSlot("level", 0, len(said), said, value, 1.0)
    assert resolved(assistant_model, text, slot) == expected


@pytest.mark.parametrize(("intent", "expected"), [("Pay", 0.5), ("SetVolume", 50)])
def test_an_intent_may_give_a_slot_another_type(assistant_model, intent, expected):
    slot = PredictedSlot("level", 0, 2, "一半", "一半", 1.0)
    types = {"Pay": {"level": "number"}}
    assert resolved(assistant_model, "一半", slot, intent, intent_slot_types=types) == expected
