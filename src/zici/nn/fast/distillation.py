"""A `fast` model that also learns from a teacher's chances."""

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
from zici.nn.fast import network as fast
from zici.nn.fast.embeddings import WithPretrained
from zici.nn.fast.teacher import Lesson, find_teacher, label, make_pool
from zici.nn.fast.teacher_vectors import token_vectors
from zici.nn.network import IGNORED, Calibration, Example, Gold, Network, Scores
from zici.runtime.model import Model
from zici.text.script import current_script
from zici.training.job import Job
from zici.values.unit_features import UNIT

_VECTOR_WIDTH, _VECTOR_SCALE = 256, 0.3
_LESSONS_AN_EXAMPLE = 3  # The labelled examples are repeated, so that lessons do not drown them.


class Student(fast.Fast):
    defaults = replace(fast.Fast.defaults, max_steps=6000, max_vectors=40_000)

    def __init__(
        self,
        data: Dataset,
        settings: fast.Settings,
        teacher: Model,
        lessons: list[Lesson],
        unlabelled: list[Utterance],
    ) -> None:
        # Every character that the teacher knows gets a vector, seen in training or not.
        han = list("".join(current_script().homophones))
        known = [c for c, v in zip(han, token_vectors(teacher, han), strict=True) if v.any()]
        super().__init__(data, settings, [*unlabelled, *map(Utterance, known)])
        self.calibration = replace(self.calibration, network=1.0, linear=0.5)
        self.is_large = len(data) + len(lessons) > fast.LARGE
        self.taught = [example for lesson in lessons for example in self._examples_of(lesson)]
        self.features = WithPretrained(self.features, self._vectors_of(teacher))  # type: ignore[assignment]

    def _examples_of(self, lesson: Lesson) -> Iterator[Example]:
        utterance = lesson.utterance
        # Unlike a variant, a raw text did not add to the known values.
        if utterance.slots:
            encoded = self.example(utterance).encoded
        else:
            encoded = self.featurizer.encode(Request.of(self.with_words(utterance)))
        # A saved teacher may have learnt to split a word that this data does not.
        if lesson.soft.tags is None or len(lesson.soft.tags) == encoded.length:
            yield Example(encoded, IGNORED, [IGNORED] * encoded.length, lesson.soft)

    def _vectors_of(self, teacher: Model) -> Tensor:
        """For each row of the table, the main components of the teacher's vector for its unit."""
        units = self.featurizer.state.vocabularies[UNIT]
        rows = self.features.rows[self.featurizer.first_ids[UNIT] :][: len(units)]
        vectors = torch.from_numpy(token_vectors(teacher, units))
        usable = vectors.any(1) & (rows != 1 + UNIT)
        table = torch.zeros(self.features.table.num_embeddings, _VECTOR_WIDTH)
        if usable.sum() > 1:
            centred = F.normalize(vectors[usable] - vectors[usable].mean(0))
            main = centred @ torch.linalg.svd(centred, full_matrices=False).Vh[:_VECTOR_WIDTH].t()
            table[rows[usable], : main.size(1)] = main / main.std() * _VECTOR_SCALE
        return table

    def epochs(self, data: Dataset, rng: random.Random) -> Iterator[list[Example]]:
        own = super().epochs(data, rng)
        while True:
            examples = next(own)
            while len(examples) * _LESSONS_AN_EXAMPLE < len(self.taught):
                examples += next(own)
            yield examples + self.taught

    def cost(self, scores: Scores, gold: Gold) -> Tensor:
        intents = np.zeros(scores.intents.shape, np.float32)
        tags = np.zeros(() if scores.tags is None else scores.tags.shape, np.float32)
        for row, soft in enumerate(gold.soft):
            if soft is not None:
                intents[row, : len(soft.intents)] = soft.intents
                if soft.tags is not None:
                    tags[row, : len(soft.tags)] = soft.tags
        taught = fast.INTENT_WEIGHT * _soft_cross_entropy(scores.intents, intents)
        if scores.tags is not None:
            taught = taught + _soft_cross_entropy(scores.tags, tags)
        return super().cost(scores, gold) + taught / len(intents)

    def settle(self) -> None:
        self.features = self.features.folded()  # type: ignore[operator]

    def stand_in(self, data: Dataset, settings: fast.Settings) -> Network:
        """The teacher has seen every example, so only an untaught network can be rehearsed."""
        return fast.Fast(data, settings)

    def adopt(self, calibration: Calibration) -> Calibration:
        shift = min(self.calibration.out_of_scope, calibration.out_of_scope)
        return replace(self.calibration, out_of_scope=shift, threshold=calibration.threshold)


def distil(job: Job, settings: fast.Settings, name: StrPath, unlabelled: Iterable[str]) -> Model:
    texts, variants = make_pool(job, unlabelled)
    teacher = find_teacher(job, name, texts + variants)
    lessons = label(teacher, texts + variants, job)
    model = job.run(Student(job.data, settings, teacher, lessons, texts))
    model.manifest.teacher = Path(teacher.manifest.settings["encoder"]).name
    return model


def _soft_cross_entropy(logits: Tensor, chances: np.ndarray) -> Tensor:
    return -(logits.float().log_softmax(-1) * torch.from_numpy(chances).to(logits.device)).sum()
