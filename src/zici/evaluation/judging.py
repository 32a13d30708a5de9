"""Whether one answer is right: as the papers judge it, and as the person who spoke would."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import Any, Literal, get_args

from zici.data.prediction import PredictedSlot, Prediction
from zici.data.utterance import OUT_OF_SCOPE, Slot, Utterance

Outcome = Literal["right", "wrong_action", "wrongly_refused", "wrong_slot"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)

Span = tuple[str, int, int]
"""A slot's label, start and end. A label reads `name:role#group`."""


def span_of(slot: Slot | PredictedSlot) -> Span:
    role, group = f":{slot.role}" if slot.role else "", f"#{slot.group}" if slot.group else ""
    return slot.name + role + group, slot.start, slot.end


def slot_set(slots: Iterable[Slot | PredictedSlot]) -> set[Span]:
    return set(map(span_of, slots))


def given_labels(prediction: Prediction) -> list[str]:
    """From a model of one intent, that intent."""
    if prediction.labels is not None:
        return prediction.labels
    return [] if prediction.intent is None else [prediction.intent]


def wrong_labels(gold: Utterance, prediction: Prediction) -> set[str]:
    """Those that were missed, or given though they do not apply."""
    return set() if gold.labels is None else set(gold.labels) ^ set(given_labels(prediction))


def intent_is_right(gold: Utterance, prediction: Prediction) -> bool:
    if gold.labels is not None:
        return not wrong_labels(gold, prediction)
    return gold.intent is None or gold.intent == prediction.best_intent


def is_right(gold: Utterance, prediction: Prediction) -> bool:
    """As in the papers: the best-ranked intent and the spans, refused or not."""
    return intent_is_right(gold, prediction) and slot_set(gold.slots) == slot_set(prediction.slots)


def outcome(gold: Utterance, prediction: Prediction) -> Outcome:
    """What comes of acting on the answer. A row with no intent is judged by its slots alone."""
    if gold.intent == OUT_OF_SCOPE:
        return "right" if prediction.intent is None else "wrong_action"
    if gold.intent is not None and gold.intent != prediction.intent:
        return "wrongly_refused" if prediction.intent is None else "wrong_action"
    if gold.labels is not None and (wrong := wrong_labels(gold, prediction)):
        return "wrongly_refused" if wrong <= set(gold.labels) else "wrong_action"
    same_spans = slot_set(gold.slots) == slot_set(prediction.slots)
    return "right" if same_spans and not wrong_values(gold, prediction) else "wrong_slot"


def wrong_values(gold: Utterance, prediction: Prediction) -> set[Span]:
    """The slots that were found, but not with the `value` or `resolved` that the row gives."""
    wanted = {span_of(s): s for s in gold.slots if s.value is not None or s.resolved is not None}
    if not wanted:
        return set()
    found = {span_of(slot): slot for slot in prediction.slots}
    return {span for span in wanted.keys() & found if not _agree(wanted[span], found[span])}


def _agree(wanted: Slot, found: PredictedSlot) -> bool:
    return wanted.value in (None, found.value) and (
        wanted.resolved is None or _meaning(wanted.resolved) == _meaning(found.resolved)
    )


def _meaning(resolved: Any) -> Any:
    """The same for two spellings of one duration, or of one moment."""
    if isinstance(resolved, dict) and "seconds" in resolved:
        return {"seconds": resolved["seconds"]}
    if isinstance(resolved, str) and "T" in resolved:
        with suppress(ValueError):
            return list(map(datetime.fromisoformat, resolved.split("/")))
    return resolved
