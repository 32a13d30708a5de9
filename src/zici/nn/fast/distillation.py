"""A `fast` model that also learns from a teacher's probabilities."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from math import sqrt
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from zici.data.utterance import Utterance
from zici.io.files import StrPath
from zici.nn.fast.network import INTENT_WEIGHT
from zici.nn.fast.pseudo_labels import PseudoLabel, label
from zici.nn.fast.recipe import LARGE, Fast, FastRecipe
from zici.nn.fast.settings import Settings
from zici.nn.fast.teacher import find_teacher, make_pool
from zici.runtime.model import Model
from zici.training.job import Job
from zici.training.recipe import Recipe
from zici.training.tensors import IGNORED, Example, Gold, Scores

_MAX_SOFT_RATIO = 3  # Labelled examples are repeated, so that the teacher's do not drown them.


class Student(Fast):
    defaults = replace(Fast.defaults, max_steps=6000)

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
        first: FastRecipe,
        settings: Settings,
        pseudo_labels: list[PseudoLabel],
        unlabelled: list[Utterance],
    ) -> None:
        self.more_texts, self._first_blend = unlabelled, first.calibration
        super().__init__(Student, first.data, settings)
        self.use(replace(self.calibration, linear_scale=self.calibration.linear_scale / 2))
        self.is_large = len(self.data) + len(pseudo_labels) > LARGE
        self.pseudo_labels = pseudo_labels
        self.soft_examples = [
            example for pseudo in pseudo_labels for example in self._examples_of(pseudo)
        ]

    def _examples_of(self, pseudo: PseudoLabel) -> Iterator[Example]:
        utterance = pseudo.utterance
        # Unlike a variant, a raw text did not add to the known values.
        if utterance.slots:
            encoded = self.example(utterance).encoded
        else:
            encoded = self.encoder.other(utterance).encoded
        # A saved teacher may have learnt to split a word that this data does not.
        if pseudo.soft.tags is None or len(pseudo.soft.tags) == encoded.length:
            yield Example(encoded, IGNORED, [IGNORED] * encoded.length, pseudo.soft)

    def epochs(self, rng: random.Random) -> Iterator[list[Example]]:
        own = super().epochs(rng)
        while True:
            examples = next(own)
            while len(examples) * _MAX_SOFT_RATIO < len(self.soft_examples):
                examples += next(own)
            yield examples + self.soft_examples

    def calibrate_without_dev(self, fit: Callable[[Recipe], object], seed: int) -> None:
        """Its teachers have seen every example, so it takes what the first model held out for."""
        first = self._first_blend
        bias = min(self.calibration.out_of_scope_bias, first.out_of_scope_bias)
        self.use(replace(self.calibration, out_of_scope_bias=bias, threshold=first.threshold))


def distil(job: Job, settings: Settings, name: StrPath | None, unlabelled: Iterable[str]) -> Model:
    """An ordinary model teaches too. It errs in other places than an encoder, and with no encoder
    it is the only teacher."""
    texts, variants = make_pool(job, unlabelled, with_variants=name is not None)
    pool = texts + variants
    teacher = None if name is None else find_teacher(job, name, pool)
    max_steps = min(settings.max_steps, Fast.defaults.max_steps)
    first = FastRecipe(Fast, job.data, replace(settings, max_steps=max_steps))
    model = job.run(first)
    if not pool:
        return model
    pseudo_labels = label(job, first, model, teacher, texts, variants)
    student = job.run(StudentRecipe(first, settings, pseudo_labels, texts))
    student.manifest.teacher = Path(teacher.manifest.settings["encoder"]).name if teacher else None
    if not job.dev:
        return student
    plain, taught = (each.manifest.scores["overall_accuracy"] for each in (model, student))
    # Logs bring what dev may not show. A teacher alone must gain more than chance would.
    margin = 0 if texts else sqrt(plain * (1 - plain) / len(job.dev))
    if taught < plain + margin:
        job.progress.say("Keeping the model of the labelled examples alone: on dev it is as good")
        return model
    return student


def _soft_cross_entropy(logits: Tensor, targets: np.ndarray) -> Tensor:
    return -(logits.float().log_softmax(-1) * torch.from_numpy(targets).to(logits.device)).sum()
