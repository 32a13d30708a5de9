"""Rebuilds the backbone that ships. A stopped run resumes from the cache folder."""

import argparse
import random
from pathlib import Path
from typing import Any

import torch
from msgspec import json

from scripts.backbone.characters import make_script
from scripts.backbone.examples import Examples
from scripts.backbone.packaging import background, write_backbone
from scripts.backbone.pretraining import pretrain
from scripts.backbone.sampling import Sentence
from scripts.backbone.student import Student
from scripts.backbone.teachers import Teachers
from scripts.backbone.texts import Texts
from scripts.backbone.topics import Topics
from scripts.backbone.vocabulary import MEANING_WIDTH, Vocabulary
from zici import Utterance
from zici.pretrained.backbone import Samples

_PACKAGE = Path(__file__).parents[2] / "src" / "zici"
_TAUGHT_FRAMES, _MORE_FRAMES, _HEADLINES = 28_000, 500_000, 16_000
_MENTIONS, _TOPICAL = 150_000, 100_000
_POOL_WEIGHTS = {"corpus": 34, "massive": 7, "frames": 13, "more frames": 32}
_POOL_WEIGHTS |= {"words": 4, "headlines": 7, "names": 7, "topics": 4}
_BATCH_UNITS = 1536
_COMMON = 9  # A word that the texts have this often learns a vector of its own.


def prepare(texts: Texts, teachers: Teachers) -> tuple[Any, ...]:
    framed = texts.usable(texts.frames.sentences(), _TAUGHT_FRAMES + _MORE_FRAMES)
    taught = {
        "corpus": [sentence for sentences in texts.corpus.values() for sentence in sentences],
        "massive": texts.massive,
        "frames": framed[:_TAUGHT_FRAMES],
    }
    everything = [s.utterance.text for sentences in taught.values() for s in sentences]
    vocabulary = Vocabulary(texts, everything)
    descriptions = vocabulary.descriptions(teachers)
    words = descriptions[1 + len(vocabulary.units) :][: len(vocabulary.words)]
    topics = Topics(vocabulary, words[:, :MEANING_WIDTH])
    taught["words"] = texts.usable(Sentence(Utterance(word)) for word in vocabulary.words)
    taught["headlines"] = texts.usable(topics.unnamed(_HEADLINES))
    sample = teachers.targets(map(texts.folded, random.Random(0).sample(everything, 12_000)))
    examples = Examples(texts.splitter, vocabulary, sample)
    pools = {}
    for name, its in taught.items():
        targets = teachers.targets(texts.folded(sentence.utterance.text) for sentence in its)
        pools[name] = examples.pool(name, its, targets)
    pools["more frames"] = examples.pool("frames", framed[_TAUGHT_FRAMES:], [])
    pools["names"] = examples.pool("names", texts.usable(texts.frames.mentions(), _MENTIONS), [])
    pools["topics"] = examples.pool("topics", texts.usable(topics.named(_TOPICAL)), [])
    talk = texts.corpus["lccc"] + texts.corpus["tatoeba"]
    sources = {"frames": framed, "massive": texts.massive, "talk": talk}
    names = {kind: texts.frames.values_of(kind) for kind in examples.kinds}
    samples = Samples(background(sources, examples), texts.frames.wrappers(600), names)
    return vocabulary, descriptions, examples, pools, samples


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path)
parser.add_argument("cache", type=Path)
parser.add_argument("--steps", type=int, default=70_000)
parser.add_argument("-o", "--output", type=Path, default=_PACKAGE / "pretrained/backbone.npz")
arguments = parser.parse_args()
(_PACKAGE / "text/script.json").write_bytes(json.encode(make_script()) + b"\n")
torch.manual_seed(0)
torch.set_flush_denormal(True)

vocabulary, descriptions, examples, pools, samples = prepare(
    Texts(arguments.data), Teachers(arguments.cache)
)
is_common = torch.ones(vocabulary.size, dtype=torch.bool)
is_common[: 1 + len(vocabulary.counts)] = torch.tensor([0, *vocabulary.counts]) >= _COMMON
labels = "intents", "slots", "kinds", "topics", "parts_of_speech"
sizes = {name: len(getattr(examples, name)) for name in labels}
student = Student(descriptions, is_common, sizes | {"units": len(vocabulary.units)})
streams = [(examples.batches(pools[name], _BATCH_UNITS, 0), w) for name, w in _POOL_WEIGHTS.items()]
pretrain(student, streams, arguments.steps, arguments.cache / f"student.{arguments.steps}.pt")
write_backbone(arguments.output, student, vocabulary, samples)
