"""What a first model, and a teacher if there is one, make of sentences that nobody labelled."""

from typing import Any, NamedTuple

import numpy as np
import torch
from msgspec.structs import replace

from zici.data.request import Request
from zici.data.utterance import Utterance
from zici.nn.fast.quantisation import with_integer_products
from zici.nn.fast.recipe import SMALL, FastRecipe
from zici.nn.fast.traffic import intent_ratios, reweighted
from zici.runtime.engine import Engine
from zici.runtime.model import Model
from zici.text.segmenter import Segmenter
from zici.training.job import Job
from zici.training.tensors import SoftTargets

_CHUNK_SIZE = 1000
_TRAFFIC_TEXTS = 20_000
_TEACHER_SHARE, _WEAK_TEACHER_SHARE = 0.6, 0.3

Opinion = list[Any]
"""The probabilities of intents, and of tags if there are slots."""


class PseudoLabel(NamedTuple):
    utterance: Utterance
    """Its slots, if any, only say which known values the text was made from."""
    soft: SoftTargets


def label(
    job: Job,
    first: FastRecipe,
    model: Model,
    teacher: Model | None,
    logs: list[Utterance],
    variants: list[Utterance],
) -> list[PseudoLabel]:
    """`model` is what `first` trained. Both opinions are mixed, and then made surer."""
    labels, pool = first.labels, logs + variants
    ratios, tagger = np.ones(len(labels.intents), np.float32), model
    if logs and labels.intents:
        some_logs = _requests(logs[:: 1 + len(logs) // _TRAFFIC_TEXTS])
        sample = _read(model.engine, ["intents"], some_logs)
        ratios = intent_ratios(
            np.array([its[0] for its in sample if its]), job.data, labels.intents
        )
        tagger = _favouring(ratios, first, model, job.seed) if labels.slots else model
    if teacher:
        quick = replace(teacher.parts, graph=with_integer_products(teacher.parts.graph))
        teacher = Model(quick, torch.get_num_threads())
    # From the same few examples, an encoder learns less than the backbone does.
    is_weak = teacher and teacher.manifest.n_utterances <= len(job.data) < SMALL
    share, labelled = _WEAK_TEACHER_SHARE if is_weak else _TEACHER_SHARE, []
    tag_outputs = ["tag_scores"] if labels.slots else []
    with job.progress.task("Labelling", len(pool)) as advance:
        for start in range(0, len(pool), _CHUNK_SIZE):
            chunk = pool[start : start + _CHUNK_SIZE]
            requests = _requests(chunk)
            if tagger is model:
                ours = _read(model.engine, ["intents", *tag_outputs], requests)
            else:
                intents_alone = _read(model.engine, ["intents"], requests)
                tags = _read(tagger.engine, tag_outputs, requests)
                ours = [own + its for own, its in zip(intents_alone, tags, strict=True)]
            theirs = _read(teacher.engine, ["intents", *tag_outputs], requests) if teacher else ours
            for utterance, own, other in zip(chunk, ours, theirs, strict=True):
                intents, *tags = (
                    _mixed(*pair, share) for pair in zip(own, other or own, strict=True)
                )
                intents = _surer(reweighted(intents, ratios))
                soft = SoftTargets(intents, _surer(tags[0]).astype(np.float16) if tags else None)
                labelled.append(PseudoLabel(utterance, soft))
            advance(len(chunk))
    return labelled


def _requests(pool: list[Utterance]) -> list[Request]:
    return [Request(u.text, Segmenter().cut(u.text)) for u in pool]


def _read(engine: Engine, outputs: list[str], requests: list[Request]) -> list[Opinion]:
    """A teacher has no opinion of a text that it reads in several windows."""
    readings = engine.read(outputs, requests)
    return [list(windows[0][1]) if len(windows) == 1 else [] for windows in readings]


def _favouring(ratios: Any, first: FastRecipe, model: Model, seed: int) -> Model:
    """The best intent guides the tags, so the graph itself must know which intents are common."""
    shifts = torch.from_numpy(np.log(ratios)) / first.calibration.scale
    first.network.intent.bias.data[:-1] += shifts.to(first.network.intent.bias)
    return Model(replace(model.parts, graph=first.export(seed)))


def _mixed(own: Any, other: Any, share: float) -> Any:
    # A saved teacher may split a word that this data does not, and may lack the last class.
    if other.shape[:-1] != own.shape[:-1]:
        return own
    mean = own * (1 - share)
    mean[..., : other.shape[-1]] += share * other
    return mean


def _surer(probabilities: Any) -> Any:
    return probabilities**2 / (probabilities**2).sum(-1, keepdims=True)
