"""The numbers, dates and times that typed slots stand for."""

from collections.abc import Mapping
from datetime import datetime

from zici.data.prediction import Prediction
from zici.data.utterance import SlotType
from zici.runtime.file.manifest import Manifest
from zici.values.lexicon import Lexicon
from zici.values.lookup import is_known, look_up


def resolve_typed_slots(
    predictions: list[Prediction], manifest: Manifest, lexicon: Lexicon, reference: datetime | None
) -> None:
    """Also moves and merges slots, so that each takes a whole expression."""
    now = None
    for prediction in predictions:
        types = manifest.slot_types
        if manifest.intent_slot_types:
            types = types | manifest.intent_slot_types.get(prediction.best_intent or "", {})
        for slot in prediction.slots:
            if slot.name in types:
                now = now or _local_time(reference, manifest.timezone)
                _resolve(prediction, types, lexicon, now)
                break


def _local_time(reference: datetime | None, timezone: str) -> datetime:
    from zici.values.resolve import local_time  # Its patterns take a while to compile.

    return local_time(reference, timezone)


def _resolve(
    prediction: Prediction, types: Mapping[str, SlotType], lexicon: Lexicon, now: datetime
) -> None:
    from zici.values.resolve.guard import Guard

    text, folding = prediction.text, lexicon.splitter.script.folding
    meanings = {
        id(slot): slot.value.translate(folding)
        for slot in prediction.slots
        if slot.value and slot.value != slot.text
    }
    names = {id(slot): slot.name for slot in prediction.slots}
    guard = Guard(
        text.translate(folding),
        prediction.slots,
        types,
        now,
        lambda slot: is_known(lexicon, slot.name, slot.text),
    )
    prediction.slots = guard.settle(meanings)
    for slot in prediction.slots:
        said = text[slot.start : slot.end]
        if said != slot.text or slot.name != names[id(slot)]:
            slot.text = said
            slot.value, slot.repaired = look_up(lexicon, slot.name, said, prediction.best_intent)
