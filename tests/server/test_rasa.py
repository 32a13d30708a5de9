import json

import pytest

from zici.data.prediction import PredictedSlot, Prediction, RankedIntent
from zici.server.rasa_reply import from_prediction


@pytest.fixture
def parse(server):
    return lambda text: server.parse(text, "/model/parse", token=None, message_id="1")


def test_a_whole_reply(parse, model):
    reply, prediction = parse("从北京到上海"), model.parse("从北京到上海")
    assert reply["intent"] == {"name": "ride", "confidence": prediction.confidence}
    assert reply["intent_ranking"][0] == reply["intent"]
    assert reply["text_tokens"] == [[0, 1], [1, 3], [3, 4], [4, 6]]
    confidence = prediction.slots[1].confidence
    assert reply["entities"][1] == {
        "entity": "city",
        "start": 4,
        "end": 6,
        "value": "上海",
        "extractor": "DIETClassifier",
        "confidence_entity": confidence,
        "role": "to",
        "confidence_role": confidence,
    }


def test_a_synonym_is_rewritten(parse):
    [entity] = parse("打开电视机")["entities"]
    assert (entity["value"], entity["processors"]) == ("电视", ["EntitySynonymMapper"])


def test_a_retrieval_intent_answers_as_its_parent(parse):
    reply = parse("起步价多少")
    assert reply["intent"]["name"] == "faq"
    assert reply["intent"]["full_retrieval_intent_name"] == "faq/fare"
    assert not [rank for rank in reply["intent_ranking"][1:] if rank["name"].startswith("faq")]
    assert reply["response_selector"]["all_retrieval_intents"] == ["faq"]
    selection = reply["response_selector"]["faq"]
    assert selection["response"]["utter_action"] == "utter_faq/fare"
    assert selection["response"]["responses"] == [{"text": "十四元"}]
    assert [r["intent_response_key"] for r in selection["ranking"]] == ["faq/fare", "faq/hours"]


def test_a_rejected_text_falls_back(parse):
    reply = parse("讲个笑话")
    assert (
        reply["intent"] == reply["intent_ranking"][0] == {"name": "nlu_fallback", "confidence": 0.5}
    )
    assert reply["intent_ranking"][1]["confidence"] < 0.5


def test_a_forbidden_command_falls_back(parse):
    reply = parse("不要打开空调")
    assert [rank["name"] for rank in reply["intent_ranking"][:2]] == ["nlu_fallback", "on"]
    assert reply["intent"]["name"] == "nlu_fallback"


@pytest.mark.parametrize("ranking", [[RankedIntent("on", 0.99)], []])
def test_any_refusal_falls_back(model, ranking):
    refused = Prediction("别开灯", None, 0.99, [], ranking, reason="negated")
    reply = from_prediction(refused, model.manifest)
    assert (reply.intent.name, reply.intent.confidence) == ("nlu_fallback", 0.5)
    assert [i.name for i in reply.intent_ranking] == ["nlu_fallback", *(r.intent for r in ranking)]


def test_entities_name_what_rasa_would_have_used(model):
    slots = [
        PredictedSlot("device", 0, 2, "冰箱", None, 0.9),
        PredictedSlot("device", 2, 4, "空条", "空调", 0.9, repaired=True),
        PredictedSlot("order", 4, 6, "A1", "A1", 1.0),
    ]
    prediction = Prediction("冰箱空条A1", "on", 0.9, slots, [RankedIntent("on", 0.9)])
    entities = from_prediction(prediction, model.manifest).entities
    assert [(e.value, e.extractor, e.confidence_entity, e.processors) for e in entities] == [
        (None, "DIETClassifier", 0.9, None),
        ("空调", "DIETClassifier", 0.9, ["EntitySynonymMapper"]),
        ("A1", "RegexEntityExtractor", None, None),
    ]


def test_blank_text(parse):
    reply = parse(" ")
    assert reply["intent"] == {"name": None, "confidence": 0.0}
    assert reply["entities"] == reply["intent_ranking"] == reply["text_tokens"] == []


@pytest.mark.parametrize(
    ("text", "intent", "confidence", "entities"),
    [
        (" /restart ", "restart", 1, []),
        (
            '/ride@0.8{"to": ["家", "公司"], "n": 2}',
            "ride",
            0.8,
            [("to", "家"), ("to", "公司"), ("n", 2)],
        ),
        ('/ride{"to": {"a": null}} and more', "ride", 1, [("to", {"a": None})]),
        ("/ride{to: 家}", "ride", 1, []),
        ("/ride@1.2.3", "ride", 0, []),
        ("/ride@" + "9" * 400, "ride", 1, []),
        ('/ride{"a":' + "[" * 4000 + "]" * 4000 + "}", "ride", 1, []),
        ("/faq/hours", "faq", 1, []),
    ],
    ids=lambda value: str(value)[:20],
)
def test_payloads(parse, text, intent, confidence, entities):
    reply = parse(text)
    assert (reply["intent"]["name"], reply["intent"]["confidence"]) == (intent, confidence)
    assert [(e["entity"], e["value"]) for e in reply["entities"]] == entities
    for entity in reply["entities"]:
        assert entity["entity"] in json.loads(reply["text"][entity["start"] : entity["end"]])


def test_the_small_routes(server):
    assert server.ask("GET", "/").text == "Hello from Rasa: 3.6.21"
    assert server.ask("GET", "/version").json()["minimum_compatible_version"] == "3.6.21"
    status = server.ask("GET", "/status").json()
    assert (status["model_file"], status["num_active_training_jobs"]) == ("bot.zici", 0)
    emulated = server.ask("POST", "/model/parse?emulation_mode=luis", {"text": "hi"})
    assert emulated.status_code == 400
