"""The numbers, dates and times that typed slots stand for."""

from datetime import datetime
from zoneinfo import ZoneInfo

from zici.data.prediction import Prediction
from zici.runtime.file.manifest import Manifest
from zici.values.lexicon import Lexicon


def resolve_typed_slots(
    predictions: list[Prediction], manifest: Manifest, lexicon: Lexicon, reference: datetime | None
) -> None:
    from zici.values.resolve import resolve

    zone = ZoneInfo(manifest.timezone)
    now = reference or datetime.now(zone)
    now = now.astimezone(zone) if now.tzinfo else now.replace(tzinfo=zone)
    folding = lexicon.splitter.script.folding
    for prediction in predictions:
        for slot in prediction.slots:
            if slot_type := manifest.slot_types.get(slot.name):
                slot.resolved = resolve(
                    slot_type, (slot.value or slot.text).translate(folding), now
                )
