"""`fast` for texts that have any number of labels: each label gets a probability of its own."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any, Self

import numpy as np
import torch
from msgspec import Meta
from torch import Tensor
from torch.nn import functional as F

from zici.data.label_sets import with_labels
from zici.data.utterance import Dataset, Utterance
from zici.linear.svm import Svm
from zici.nn.fast import settings
from zici.nn.fast.calibration import Blend
from zici.nn.fast.frozen import FrozenBackbone
from zici.nn.fast.initialisation import load_body, load_heads
from zici.nn.fast.linear import LinearModel
from zici.nn.fast.network import FastConfig
from zici.nn.fast.recipe import LARGE, Fast, FastRecipe
from zici.runtime.engine import equal_length_batches
from zici.training.cross_validation import assign_folds
from zici.training.label_calibration import choose_label_threshold, fit_label_blend
from zici.training.recipe import Recipe
from zici.training.settings import Count, Share
from zici.training.tensors import Example, Gold, Scores, SoftTargets

_FIRST_LOGIT = -4.0  # Of a label whose examples are nothing like the text.
_READ_TEXTS = 2000
_FOLDS, _MIN_HELD_OUT, _MAX_HELD_OUT = 5, 20, 1500


@dataclass(frozen=True, kw_only=True)
class Settings(settings.Settings):
    max_steps: Count = 1000
    dropout: Share | None = None
    nonsense: Share = 0.0
    """A made-up sentence has the labels of whichever words it is made from."""
    linear_cost: Annotated[float, Meta(gt=0)] | None = None

    def completed(
        self, pretrained: bool, has_slots: bool, is_spelled: bool, is_small: bool
    ) -> Self:
        """With no backbone it is wider than for one label, as each label needs its own words."""
        chosen: dict[str, Any] = {"dropout": 0.2, "linear_cost": 1.0}
        if not pretrained:
            chosen = {"dropout": 0.1, "linear_cost": 2.0, "width": 128, "sentence_width": 256}
        filled = replace(self, **{k: v for k, v in chosen.items() if getattr(self, k) is None})
        return super(Settings, filled).completed(pretrained, has_slots, is_spelled, is_small)


@dataclass(frozen=True)
class LabelBlend(Blend):
    scale: float = 0.4
    linear_scale: float = 4.0
    bias: float = 1.0
    """What is added to every label's logit."""


class OneAgainstTheRest(LinearModel):
    def bias(self, blend: Blend) -> Tensor:
        assert isinstance(blend, LabelBlend)
        return super().bias(blend) + blend.bias


class SeveralLabelsRecipe(FastRecipe):
    """An example's labels are its soft targets. The class for being out of scope goes unused."""

    calibration: LabelBlend

    def build(self) -> None:
        if self.settings.adversarial is None and len(self.data) > LARGE:
            self.settings = replace(self.settings, adversarial=0.0)  # It doubles a step's cost.
        super().build()
        self.plain = list(map(self._with_targets, self.plain, self.data))
        self.use(LabelBlend())

    def fit_linear(self, cost: float) -> Svm:
        rows = [row for row, u in enumerate(self.data) if u.labels is not None]
        applies = self.labels.applying([self.data.utterances[row] for row in rows])
        return Svm(self.vocabulary, self.vocabulary.counts[rows], applies, applies.shape[1], cost)

    def _start_from(self, backbone: FrozenBackbone) -> None:
        load_body(self.network, backbone)
        some = random.Random(0).sample(self.data.utterances, min(len(self.data), _READ_TEXTS))
        if pairs := [(u, self.labels.class_ids[name]) for u in some for name in u.label_names]:
            analysis = backbone.analyse([Utterance(u.text) for u, _ in pairs])
            load_heads(self.network, backbone, analysis, [label for _, label in pairs])
            torch.nn.init.constant_(self.network.intent.bias, _FIRST_LOGIT)

    def example(self, utterance: Utterance, listed: bool = False) -> Example:
        [utterance] = with_labels([utterance], {})  # A template draws rows with an intent.
        return self._with_targets(super().example(utterance, listed), utterance)

    def _with_targets(self, example: Example, utterance: Utterance) -> Example:
        if utterance.labels is None:
            return example
        [targets] = self.labels.applying([utterance]).astype(np.float32)
        return example._replace(soft=SoftTargets(targets, None))

    def calibrate(self, held_out: Dataset) -> None:
        rows = [replace(u, slots=()) for u in held_out if u.labels is not None]
        examples = (self.example(u) for u in rows)
        batches = list(equal_length_batches((e, n) for e in examples if (n := e.encoded.length)))
        if not batches:
            return
        applies = np.array([e.soft.intents for batch in batches for e in batch if e.soft], bool)
        parts = []
        for scale, linear_scale in (1.0, 0.0), (0.0, 1.0):
            self.network.blend = LabelBlend(scale=scale, linear_scale=linear_scale, bias=0)
            parts.append(self.logits(batches)[:, :-1])
        prior = self.calibration
        weights, probabilities = fit_label_blend(
            np.stack(parts), applies, [prior.scale, prior.linear_scale, prior.bias]
        )
        scale, linear_scale, bias = weights
        threshold = choose_label_threshold(probabilities, applies, self.data.rejects_by_default)
        self.use(LabelBlend(scale, threshold, linear_scale, bias=bias))

    def calibrate_without_dev(self, fit: Callable[[Recipe], object], seed: int) -> None:
        """Calibrates a quicker proxy, so that the real network can learn from every example."""
        data = self.data
        if len({self.lexicon.splitter.key(u.text) for u in data}) < _FOLDS * _MIN_HELD_OUT:
            return
        folds = assign_folds(data, max(_FOLDS, len(data) // _MAX_HELD_OUT), seed)
        kept = data.with_utterances(u for u, fold in zip(data, folds, strict=True) if fold)
        held_out = data.with_utterances(u for u, fold in zip(data, folds, strict=True) if not fold)
        if kept.intents:
            proxy = SeveralLabelsRecipe(self.architecture, kept, self.settings.lengthened(1 / 3))
            fit(proxy)
            proxy.calibrate(held_out)
            self.use(proxy.calibration)

    def probabilities(self, logits: Tensor) -> Tensor:
        return logits.sigmoid()


class SeveralLabels(Fast):
    defaults = Settings()
    recipe = SeveralLabelsRecipe
    scores_each_label = True

    def __init__(self, config: FastConfig) -> None:
        super().__init__(config)
        self.linear = OneAgainstTheRest(config.n_tokens, config.n_classes)
        self.blend = LabelBlend()

    def loss_of(self, scores: Scores, gold: Gold) -> Tensor:
        """ZLPR (Su et al. 2022): a text's labels score above 0, and the others below.

        Unlike a cross-entropy for each label, it is not swamped by the many that do not apply.
        """
        loss = super().loss_of(scores, gold)
        known = {row: soft.intents for row, soft in enumerate(gold.soft) if soft}
        if not known:
            return loss
        logits = scores.intents[list(known), :-1].float()
        applies = torch.from_numpy(np.stack(list(known.values()))).to(logits.device) > 0
        for errors, counted in (-logits, applies), (logits, ~applies):
            with_zero = F.pad(errors.masked_fill(~counted, -torch.inf), (0, 1))
            loss = loss + with_zero.logsumexp(1).sum() / len(gold.soft)
        return loss
