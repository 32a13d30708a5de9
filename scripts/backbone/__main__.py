"""Rebuilds src/zici/nn/fast/backbone.npz. A stopped run resumes from the cache folder."""

import argparse
import pickle
import random
from pathlib import Path

import numpy as np
import torch

from scripts.backbone.examples import Examples
from scripts.backbone.pretraining import pretrain
from scripts.backbone.sampling import Sentence
from scripts.backbone.student import Student
from scripts.backbone.teachers import Teachers
from scripts.backbone.texts import Texts
from scripts.backbone.vocabulary import Vocabulary
from zici import Utterance

_TAUGHT_FRAMES, _MORE_FRAMES, _BATCH_UNITS = 36_000, 400_000, 1536

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path)
parser.add_argument("cache", type=Path)
parser.add_argument("--steps", type=int, default=60_000)
parser.add_argument("-o", "--output", type=Path)
arguments = parser.parse_args()
torch.manual_seed(0)
torch.set_flush_denormal(True)

prepared = arguments.cache / "prepared.pt"
if not prepared.exists():
    texts, teachers = Texts(arguments.data), Teachers(arguments.cache)
    framed = texts.from_frames(_TAUGHT_FRAMES + _MORE_FRAMES)
    taught = {
        "corpus": [sentence for sentences in texts.corpus.values() for sentence in sentences],
        "massive": texts.massive,
        "frames": framed[:_TAUGHT_FRAMES],
    }
    everything = [s.utterance.text for sentences in taught.values() for s in sentences]
    vocabulary = Vocabulary(texts, everything)
    taught["words"] = [Sentence(Utterance(word)) for word in vocabulary.words]
    sample = teachers.targets(map(texts.folded, random.Random(0).sample(everything, 12_000)))
    examples = Examples(texts.splitter, vocabulary, sample)
    pools = {
        name: examples.pool(name, its, teachers.targets(texts.folded(s.utterance.text) for s in its))
        for name, its in taught.items()
    }
    pools["more frames"] = examples.pool("frames", framed[_TAUGHT_FRAMES:], [])
    descriptions = vocabulary.descriptions(teachers)
    torch.save((vocabulary, examples, pools, descriptions), prepared)
    pickle.dump((framed[:60000], texts.corpus, texts.massive), open("/tmp/bb/texts.pkl", "wb"))
vocabulary, examples, pools, descriptions = torch.load(prepared, weights_only=False)

is_common = torch.ones(vocabulary.size, dtype=torch.bool)
is_common[0], is_common[1 : 1 + len(vocabulary.counts)] = False, torch.tensor(vocabulary.counts) >= 9
sizes = {name: len(getattr(examples, name)) for name in ("intents", "slots", "parts_of_speech")}
print(sizes, vocabulary.size, len(vocabulary.keys), is_common.sum(), flush=True)
student = Student(descriptions, is_common, sizes | {"units": len(vocabulary.units)})
weights = {"corpus": 42, "massive": 9, "frames": 16, "words": 5, "more frames": 28}
streams = [(examples.batches(pools[name], _BATCH_UNITS, 0), w) for name, w in weights.items()]
pretrain(student, streams, arguments.steps, arguments.cache / f"student.{arguments.steps}.pt")

with torch.no_grad():
    table = student.vectors(torch.arange(vocabulary.size))
scales = (table.abs().amax(1, keepdim=True) / 127).clamp(min=1e-4).half()
kept = "body.", "act.", "place.", "sentence.", "intent.", "slot."
np.savez(
    arguments.output,
    keys=vocabulary.keys,
    rows=vocabulary.rows.astype(np.uint16),
    table=(table / scales).round().clamp(-127, 127).to(torch.int8).numpy(),
    scales=scales.numpy(),
    **{k: w.half().numpy() for k, w in student.state_dict().items() if k.startswith(kept)},
)
