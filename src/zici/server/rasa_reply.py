"""A prediction, or a button's payload, as Rasa would have answered it."""

import re
from collections import Counter

import msgspec

from zici.data.prediction import PredictedSlot, Prediction, RankedIntent
from zici.formats.rasa.replies import (
    FALLBACK,
    Entity,
    Intent,
    RankedResponse,
    RasaReply,
    SelectedResponse,
    Selection,
)
from zici.runtime.file.manifest import Manifest
from zici.text.segmenter import Segmenter, word_spans

_PAYLOAD = re.compile(r"/(?P<intent>[^{@]+)(?:@(?P<confidence>[0-9.]+))?(?P<entities>\{.+\})?")
_SEGMENTER = Segmenter()


def from_prediction(prediction: Prediction, manifest: Manifest) -> RasaReply:
    text, parents = prediction.text, manifest.retrieval_intents
    selector: dict[str, Selection | list[str]] = {"all_retrieval_intents": parents}
    if parents:
        selections = {parent: _selection(parent, prediction, manifest) for parent in parents}
        selector |= selections
        ranking = _by_parent(prediction, selections)
    else:
        ranking = [Intent(rank.intent, rank.confidence) for rank in prediction.ranking]
    if prediction.intent is None and (ranking or prediction.reason):
        ranking.insert(0, Intent(FALLBACK, manifest.threshold))
    return RasaReply(
        text,
        ranking[0] if ranking else Intent(None, 0.0),
        [_entity(slot, manifest) for slot in prediction.slots],
        [] if text.isspace() else list(word_spans(_SEGMENTER.cut(text))),
        ranking,
        selector,
    )


def from_payload(text: str, manifest: Manifest) -> RasaReply | None:
    """For a text like `/ride@0.8{"place": "家"}`. Any intent goes, as only Core has the domain."""
    text = text.strip()
    if not (match := _PAYLOAD.match(text)):
        return None
    try:
        confidence = min(float(match["confidence"] or 1), 1.0)
    except ValueError:
        confidence = 0.0
    intent = match["intent"].strip()
    prediction = Prediction(text, intent, confidence, [], [RankedIntent(intent, confidence)])
    reply = from_prediction(prediction, manifest)
    reply.entities = [
        Entity(name, *match.span("entities"), value, "RegexMessageHandler")
        for name, value in _payload_values(match["entities"] or "{}")
    ]
    return reply


def _payload_values(content: str) -> list[tuple[str, msgspec.Raw]]:
    """As in Rasa, a list gives an entity an item, and bad JSON loses just the entities."""
    decode = msgspec.json.decode
    try:
        return [
            (name, value)
            for name, raw in decode(content, type=dict[str, msgspec.Raw]).items()
            for value in (decode(raw, type=list[msgspec.Raw]) if bytes(raw)[:1] == b"[" else [raw])
        ]
    except (msgspec.DecodeError, RecursionError):
        return []


def _entity(slot: PredictedSlot, manifest: Manifest) -> Entity:
    # Clients pick entities by these names, so they are the ones that Rasa gives.
    entity = Entity(slot.name, slot.start, slot.end, slot.value, "RegexEntityExtractor")
    if any(name == slot.name for name, _, _ in manifest.labels.slots):
        entity.extractor, entity.confidence_entity = "DIETClassifier", slot.confidence
    if slot.value not in (None, slot.text):
        entity.processors = ["EntitySynonymMapper"]
    if slot.role:
        entity.role, entity.confidence_role = slot.role, slot.confidence
    if slot.group:
        entity.group, entity.confidence_group = slot.group, slot.confidence
    entity.resolved = slot.resolved
    return entity


def _selection(parent: str, prediction: Prediction, manifest: Manifest) -> Selection:
    """The children of a retrieval intent that are in the ranking, with their shares of it."""
    children = [rank for rank in prediction.ranking if rank.intent.startswith(f"{parent}/")]
    if not children:
        return Selection(SelectedResponse())
    total = sum(child.confidence for child in children) or 1.0
    ranking = [RankedResponse(c.intent, round(c.confidence / total, 4)) for c in children]
    key = children[0].intent
    responses = manifest.responses.get(key, [{"text": key}])
    return Selection(
        SelectedResponse(responses, ranking[0].confidence, key, f"utter_{key}"), ranking
    )


def _by_parent(prediction: Prediction, selections: dict[str, Selection]) -> list[Intent]:
    parent_of = {r.intent_response_key: p for p, s in selections.items() for r in s.ranking}
    chances: Counter[str] = Counter()
    for rank in prediction.ranking:
        chances.update({parent_of.get(rank.intent, rank.intent): rank.confidence})
    if not (child := prediction.best_intent):
        return []
    best = parent_of.get(child, child)
    del chances[best]
    return [
        Intent(best, prediction.confidence, child if child in parent_of else None),
        *(Intent(name, round(chance, 4)) for name, chance in chances.most_common()),
    ]
