"""What Rasa's `POST /model/parse` answers, and files of such answers read as predictions."""

from pathlib import Path
from typing import Any

from msgspec import Struct

from zici.data.prediction import PredictedSlot, Prediction, RankedIntent
from zici.data.utterance import OUT_OF_SCOPE, Dataset
from zici.errors import DataError
from zici.io import json_file
from zici.io.source import Source

FALLBACK = "nlu_fallback"


class Intent(Struct, omit_defaults=True, gc=False):
    name: str | None
    confidence: float
    full_retrieval_intent_name: str | None = None


class Entity(Struct, omit_defaults=True, gc=False):
    entity: str
    start: int
    end: int
    value: Any
    extractor: str | None = None
    confidence_entity: float | None = None
    role: str | None = None
    confidence_role: float | None = None
    group: str | None = None
    confidence_group: float | None = None
    processors: list[str] | None = None
    resolved: Any = None


class SelectedResponse(Struct):
    responses: list[dict[str, Any]] | None = None
    confidence: float = 0.0
    intent_response_key: str | None = None
    utter_action: str = "utter_None"


class RankedResponse(Struct):
    intent_response_key: str
    confidence: float


class Selection(Struct):
    response: SelectedResponse
    ranking: list[RankedResponse] = []


class RasaReply(Struct, gc=False):
    text: str
    intent: Intent
    entities: list[Entity]
    text_tokens: list[tuple[int, int]] = []
    intent_ranking: list[Intent] = []
    response_selector: dict[str, Selection | list[str]] = {}


def read_replies(path: Path, data: Dataset) -> list[Prediction]:
    """The reply to each of the data's texts, from JSON Lines or a JSON array in any order."""
    # Rasa strips a text before it parses it.
    rows = json_file.rows(Source(path, str(path)), RasaReply)
    replies = {reply.text.strip(): (reply, place) for place, reply in rows}
    if missing := [u for u in data if u.text.strip() not in replies]:
        raise DataError(
            f"{missing[0].place}: {path} has no reply to {missing[0].text[:30]!r}; "
            f"it lacks {len(missing):,} of the {len(data):,} texts"
        )
    return [_prediction(u.text, *replies[u.text.strip()]) for u in data]


def _prediction(text: str, reply: RasaReply, place: str) -> Prediction:
    # As in a zici model, a refusal is a null intent and has no place in the ranking.
    refusals = None, "", FALLBACK, OUT_OF_SCOPE
    ranking = [
        RankedIntent(_full_name(intent.name, reply), intent.confidence)
        for intent in reply.intent_ranking or [reply.intent]
        if intent.name and intent.name not in refusals
    ]
    slots, shift = {}, _indent(text) - _indent(reply.text)
    for e in reply.entities:
        if not 0 <= e.start <= e.end <= len(reply.text):
            raise DataError(f"{place}: entity {e.entity!r} {e.start}:{e.end} is outside the text")
        start, end = max(e.start + shift, 0), max(e.end + shift, 0)
        said, confidence = text[start:end], e.confidence_entity or 1.0
        value = e.value if isinstance(e.value, str) else said
        slot = PredictedSlot(
            e.entity, start, end, said, value, confidence, e.role, e.group, e.resolved
        )
        slots[start, end, e.entity, e.role, e.group] = slot  # Two extractors may agree.
    best = ranking[0].intent if ranking and reply.intent.name not in refusals else None
    confidence = ranking[0].confidence if ranking else 0.0
    return Prediction(text, best, confidence, list(slots.values()), ranking)


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def _full_name(intent: str, reply: RasaReply) -> str:
    """`faq/fare` for the retrieval intent `faq`."""
    selection = reply.response_selector.get(intent) or reply.response_selector.get("default")
    key = selection.response.intent_response_key if isinstance(selection, Selection) else None
    return key if key and key.startswith(f"{intent}/") else intent
