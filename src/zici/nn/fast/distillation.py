"""A `fast` model that also learns from a teacher's probabilities."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from zici.data.request import Request
from zici.data.utterance import Dataset, Utterance
from zici.io.files import StrPath
from zici.nn.fast.calibration import Blend
from zici.nn.fast.embeddings import WithPretrained
from zici.nn.fast.network import INTENT_WEIGHT, Settings
from zici.nn.fast.recipe import LARGE, Fast, FastRecipe
from zici.nn.fast.teacher import PseudoLabel, find_teacher, label, make_pool
from zici.nn.fast.teacher_vectors import token_vectors
from zici.runtime.model import Model
from zici.text.script import current_script
from zici.training.job import Job
from zici.training.tensors import IGNORED, Example, Gold, Scores
from zici.values.unit_features import UNIT

_VECTOR_WIDTH, _VECTOR_SCALE = 256, 0.3
_MAX_SOFT_RATIO = 3  # Labelled examples are repeated, so that the teacher's do not drown them.


class Student(Fast):
    defaults = replace(Fast.defaults, max_steps=6000, max_vectors=40_000)

    def loss_of(self, scores: Scores, gold: Gold) -> Tensor:
        intents = np.zeros(scores.intents.shape, np.float32)
        tags = np.zeros(() if scores.tags is None else scores.tags.shape, np.float32)
        for row, soft in enumerate(gold.soft):
            if soft is not None:
                intents[row, : len(soft.intents)] = soft.intents
                if soft.tags is not None:
                    tags[row, : len(soft.tags)] = soft.tags
        soft_loss = INTENT_WEIGHT * _soft_cross_entropy(scores.intents, intents)
        if scores.tags is not None:
            soft_loss = soft_loss + _soft_cross_entropy(scores.tags, tags)
        return super().loss_of(scores, gold) + soft_loss / len(intents)


class StudentRecipe(FastRecipe):
    def __init__(
        self,
        data: Dataset,
        settings: Settings,
        teacher: Model,
        pseudo_labels: list[PseudoLabel],
        unlabelled: list[Utterance],
    ) -> None:
        # Every character that the teacher knows gets a vector, seen in training or not.
        han = list("".join(current_script().homophones))
        known = [c for c, v in zip(han, token_vectors(teacher, han), strict=True) if v.any()]
        self.more_texts = [*unlabelled, *map(Utterance, known)]
        super().__init__(Student, data, settings)
        self.use(Blend(scale=1.0, linear_scale=0.5))
        self.is_large = len(data) + len(pseudo_labels) > LARGE
        self.soft_examples = [
            example for pseudo in pseudo_labels for example in self._examples_of(pseudo)
        ]
        self.network.features = WithPretrained(self.network.features, self._vectors_of(teacher))

    def _examples_of(self, pseudo: PseudoLabel) -> Iterator[Example]:
        utterance = pseudo.utterance
        # Unlike a variant, a raw text did not add to the known values.
        if utterance.slots:
            encoded = self.example(utterance).encoded
        else:
            encoded = self.featurizer.encode(Request.of(self.with_words(utterance)))
        # A saved teacher may have learnt to split a word that this data does not.
        if pseudo.soft.tags is None or len(pseudo.soft.tags) == encoded.length:
            yield Example(encoded, IGNORED, [IGNORED] * encoded.length, pseudo.soft)

    def _vectors_of(self, teacher: Model) -> Tensor:
        """For each row of the table, the main components of the teacher's vector for its unit."""
        units = self.featurizer.state.vocabularies[UNIT]
        rows = self.network.features.rows[self.featurizer.first_ids[UNIT] :][: len(units)]
        vectors = torch.from_numpy(token_vectors(teacher, units))
        usable = vectors.any(1) & (rows != 1 + UNIT)
        table = torch.zeros(self.network.features.table.num_embeddings, _VECTOR_WIDTH)
        if usable.sum() > 1:
            centred = F.normalize(vectors[usable] - vectors[usable].mean(0))
            main = centred @ torch.linalg.svd(centred, full_matrices=False).Vh[:_VECTOR_WIDTH].t()
            table[rows[usable], : main.size(1)] = main / main.std() * _VECTOR_SCALE
        return table

    def epochs(self, rng: random.Random) -> Iterator[list[Example]]:
        own = super().epochs(rng)
        while True:
            examples = next(own)
            while len(examples) * _MAX_SOFT_RATIO < len(self.soft_examples):
                examples += next(own)
            yield examples + self.soft_examples

    def after_training(self) -> None:
        self.network.features = self.network.features.folded()

    def from_proxy(self, blend: Blend) -> Blend:
        """The teacher has seen every example, so the proxy had to do without it."""
        bias = min(self.calibration.out_of_scope_bias, blend.out_of_scope_bias)
        return replace(self.calibration, out_of_scope_bias=bias, threshold=blend.threshold)


def distil(job: Job, settings: Settings, name: StrPath, unlabelled: Iterable[str]) -> Model:
    texts, variants = make_pool(job, unlabelled)
    teacher = find_teacher(job, name, texts + variants)
    pseudo_labels = label(teacher, texts + variants, job)
    model = job.run(StudentRecipe(job.data, settings, teacher, pseudo_labels, texts))
    model.manifest.teacher = Path(teacher.manifest.settings["encoder"]).name
    return model


def _soft_cross_entropy(logits: Tensor, targets: np.ndarray) -> Tensor:
    return -(logits.float().log_softmax(-1) * torch.from_numpy(targets).to(logits.device)).sum()
