"""Writing the file that ships."""

import random
from collections import defaultdict
from pathlib import Path

import msgspec
import numpy as np
import torch

from scripts.backbone.examples import Examples
from scripts.backbone.sampling import Sentence
from scripts.backbone.student import Student
from scripts.backbone.vocabulary import Vocabulary
from zici.pretrained.backbone import Sample, Samples

_KEPT_LAYERS = "body.", "act.", "place.", "sentence.", "intent.", "slot.", "kind.", "topic."
_AN_INTENT = {"frames": 60, "massive": 50}
_TALK, _LONGEST = 1500, 20


def write_backbone(path: Path, student: Student, vocabulary: Vocabulary, samples: Samples) -> None:
    with torch.no_grad():
        table = student.vectors(torch.arange(vocabulary.size))
    scales = (table.abs().amax(1, keepdim=True) / 127).clamp(min=1e-4).half()
    weights = student.state_dict()
    np.savez_compressed(
        path,
        keys=vocabulary.keys,
        rows=vocabulary.rows.astype(np.uint16),
        table=(table / scales).round().clamp(-127, 127).to(torch.int8).numpy(),
        scales=scales.numpy(),
        samples=np.frombuffer(msgspec.json.encode(samples), np.uint8),
        **{name: weights[name].half().numpy() for name in weights if name.startswith(_KEPT_LAYERS)},
    )


def background(sources: dict[str, list[Sentence]], examples: Examples) -> list[Sample]:
    """Some sentences of each intent, some of its complaints, and some talk."""
    groups: dict[tuple[int | None, bool], dict[str, Sample]] = defaultdict(dict)
    for source, sentences in sources.items():
        for utterance, act, *_ in random.Random(0).sample(sentences, len(sentences)):
            intent = examples.intents.get(f"{source} {utterance.intent}")
            group = groups[intent, act in ("complain", "negative")]
            room = _AN_INTENT.get(source, _TALK) // (2 if act in ("complain", "negative") else 1)
            if len(utterance.text) <= _LONGEST and len(group) < room:
                slots = [
                    (examples.slots[f"{source} {s.name}"], s.start, s.end) for s in utterance.slots
                ]
                group[utterance.text] = Sample(utterance.text, intent, act, slots)
    return [sample for group in groups.values() for sample in group.values()]
