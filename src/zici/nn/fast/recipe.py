"""How `fast` is trained: on fresh variants, beside a linear model, and exported in integers."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from zici.data.request import Request
from zici.data.utterance import Dataset, Utterance
from zici.nn.fast.augmentation import Variants
from zici.nn.fast.calibration import Blend, fit_blend
from zici.nn.fast.embeddings import assign_vectors
from zici.nn.fast.network import BlendedConvolutions, FastConfig, Settings
from zici.nn.fast.small_talk import small_talk
from zici.runtime.engine import Engine
from zici.svm import Svm, feature_counts
from zici.text.segmenter import Segmenter
from zici.text.tags import N_PLACES, OUTSIDE, label_of, read_tags
from zici.training.calibration import Array, hold_out
from zici.training.integers import with_integer_layers
from zici.training.recipe import Recipe, warm_then_linear
from zici.training.tensors import IGNORED, Example
from zici.values.evidence import Own
from zici.values.lexicon import Lexicon
from zici.values.unit_features import UnitFeaturizer

LARGE = 4000
_MAX_LINEAR_WEIGHTS = 20_000_000
_LISTED_SHARE, _INVENTED_SHARE = 0.25, 0.3
_RAREST = 10  # A label with fewer examples than this is not drawn any more often.
_UNSEEN_SLOT_PRIOR = 0.003  # Of a slot that training never saw with the intent.
_INTEGER_LAYERS = ("features", "encoder", "sentence", "tagger", "tags")
_RANGE_TEXTS = 400  # How many sentences fix the ranges of those layers.


class FastRecipe(Recipe):
    export_is_exact = False
    settings: Settings
    featurizer: UnitFeaturizer
    lexicon: Lexicon
    calibration: Blend
    more_texts: Sequence[Utterance] = ()
    """These only add to the vocabulary."""

    def build(self) -> None:
        s, data, labels = self.settings, self.data, self.labels
        labels.has_out_of_scope = True
        self.is_large = len(data) > LARGE
        self.lexicon = Lexicon.fit(data, count_values=True)
        own = [*data, *map(self.with_words, self.more_texts)]
        self.small_talk = small_talk(data, self.lexicon.splitter)
        texts = data.with_utterances([*own, *map(self.with_words, self.small_talk)])
        max_features = min(s.max_features, _MAX_LINEAR_WEIGHTS // labels.n_classes)
        self.featurizer = UnitFeaturizer.fit(
            texts, self.lexicon.splitter, s.make_segmenter(), max_features
        ).with_lexicon(self.lexicon)
        spelled = "letters" in self.featurizer.inputs
        if labels.slots and spelled and s.lengths == self.architecture.defaults.lengths:
            # There are many more words than characters, so each is met less often.
            self.settings = replace(s.lengthened(2), epochs=4 * s.epochs)
        examples = [self.example(utterance) for utterance in texts]
        self.plain = examples[: len(data)]
        counts = feature_counts(self.featurizer, (example.encoded for example in examples))
        labelled = [row for row, example in enumerate(self.plain) if example.intent != IGNORED]
        svm = Svm(
            self.featurizer,
            counts[[*labelled, *range(len(own), len(texts))]],
            [self.plain[row].intent for row in labelled],
            len(labels.intents),
            s.linear_cost,
        )
        rows, dropout_rates = assign_vectors(self.featurizer, counts.getnnz(0), s.max_vectors)
        sizes = len(rows), labels.n_classes, labels.n_tags, self.featurizer.width
        network = self.network = self.architecture(FastConfig(s, *sizes, int(rows.max()) + 1))
        network.features.rows, network.features.dropout_rates = rows, dropout_rates
        network.linear.load(self.featurizer, svm, counts[: len(own)].getnnz(0) > 0)
        network.intent_tags = self._intent_tags()
        self.use(Blend())

    def optimizer(self) -> torch.optim.Optimizer:
        rate, decay = self.settings.learning_rate, self.settings.weight_decay
        weights = self.network.parameters()
        return torch.optim.AdamW(weights, rate, (0.9, 0.99), 1e-8, decay, fused=True)

    def rate_factor(self, step: int, n_steps: int) -> float:
        return warm_then_linear(step, n_steps, 0.05)

    def batch_size(self, epoch: int) -> int:
        return self.settings.batch_size * (2 if self.is_large else 1)

    def epochs(self, rng: random.Random) -> Iterator[list[Example]]:
        data = self.data
        variants, s = Variants(data, self.lexicon.splitter.script, rng), self.settings
        n_nonsense = round(s.nonsense * (len(data) + 30)) if self.labels.intents else 0
        n_rare = round(s.variants * len(data)) if self.labels.slots else 0
        rarities = _rarities(data) if n_rare else None
        while True:
            out_of_scope = [variants.nonsense() for _ in range(n_nonsense)]
            if self.small_talk:
                out_of_scope += [variants.spliced(self.small_talk) for _ in range(n_nonsense)]
            examples = list(map(self.out_of_scope_example, out_of_scope))
            # Listed values teach the tagger how far to trust those that are added later.
            for utterance, plain in zip(data, self.plain, strict=True):
                variant = variants.sometimes(utterance, s.variants)
                listed = bool(utterance.slots) and rng.random() < _LISTED_SHARE
                if listed and rng.random() < _INVENTED_SHARE:
                    variant = variants.with_other_values(utterance, invented=True)
                changed = listed or variant is not utterance
                examples.append(self.example(variant, listed) if changed else plain)
            for utterance in rng.choices(data.utterances, rarities, k=n_rare):
                listed = rng.random() < 2 * _LISTED_SHARE
                invented = listed and rng.random() < 2 * _INVENTED_SHARE
                variant = variants.with_other_values(utterance, invented)
                examples.append(self.example(variant, listed))
            yield [example for example in examples if example.encoded.length]

    def example(self, utterance: Utterance, listed: bool = False) -> Example:
        text, request = utterance.text, Request.of(self.with_words(utterance))
        key = self.lexicon.splitter.key
        intent = self.labels.class_ids.get(utterance.intent, IGNORED)
        if not utterance.slots:
            encoded = self.featurizer.encode(request, Own(()))
            return Example(encoded, intent, [OUTSIDE] * encoded.length)
        tags = self.labels.tags(utterance.slots, self.featurizer.spans(request))
        shown = read_tags(tags)[0] if listed else ()
        own = Own(
            {(slot.name, key(text[slot.start : slot.end])) for slot in utterance.slots},
            [(self.labels.slots[label][0], first, last) for label, first, last in shown],
        )
        return Example(self.featurizer.encode(request, own), intent, tags)

    def with_words(self, utterance: Utterance) -> Utterance:
        """Where words must be given, made-up and unlabelled texts get the segmenter's."""
        if utterance.words is None and self.settings.segmenter == "given":
            return replace(utterance, words=tuple(Segmenter().cut(utterance.text)))
        return utterance

    def out_of_scope_example(self, utterance: Utterance) -> Example:
        """Made-up text may hold a real value, so it teaches the tagger nothing."""
        example = self.example(utterance)
        return example._replace(tags=[IGNORED] * len(example.tags))

    def calibrate(self, held_out: Dataset) -> None:
        if not (batches := self.in_scope_batches(held_out)):
            return

        def logits(scale: float, linear_scale: float) -> Array:
            self.network.blend = Blend(scale, linear_scale=linear_scale, out_of_scope_bias=0)
            return self.logits(batches)

        fixed = logits(0, 0)
        parts = np.stack([logits(1, 0), logits(0, 1)]) - fixed
        gold = [example.intent for batch in batches for example in batch]
        self.use(fit_blend(fixed, parts, gold, self.calibration))

    def calibrate_without_dev(self, fit: Callable[[Recipe], object], seed: int) -> None:
        """Calibrates a quicker proxy, so that the real network can learn from every example."""
        kept, held_out = hold_out(self.data, seed)
        if held_out:
            shorter = self.settings.lengthened(1 / 3)
            proxy = self.architecture.recipe(self.architecture, kept, shorter)
            fit(proxy)
            proxy.calibrate(held_out)
            self.use(self.from_proxy(proxy.calibration))

    def from_proxy(self, blend: Blend) -> Blend:
        return blend

    def use(self, blend: Blend) -> None:
        self.calibration = self.network.blend = blend

    def probabilities(self, logits: Tensor) -> Tensor:
        ceiling = self.calibration.ceiling
        return logits.softmax(-1) * ceiling if ceiling < 1 else logits.softmax(-1)

    def engine(self) -> Engine:
        """In float32, as the blend's weights would lose digits that matter."""
        return self.graph().engine(self.network.decoding)

    def export(self, seed: int) -> bytes:
        sample = random.Random(seed).sample(self.data.utterances, min(len(self.data), _RANGE_TEXTS))
        encoded = (self.featurizer.encode(Request.of(utterance)) for utterance in sample)
        inputs = (self.featurizer.stack([one]) for one in encoded if one.length)
        return self.graph().export(lambda g: with_integer_layers(g, _INTEGER_LAYERS, inputs))

    def _intent_tags(self) -> Tensor:
        seen = np.zeros((self.labels.n_classes, len(self.labels.slots)), bool)
        seen[-1] = True
        for intent, tags in {(e.intent, frozenset(e.tags)) for e in self.plain}:
            labels = [label_of(tag) for tag in tags if tag != OUTSIDE]
            seen[slice(None) if intent == IGNORED else intent, labels] = True
        allowed = torch.where(torch.from_numpy(seen), 1.0, _UNSEEN_SLOT_PRIOR)
        return F.pad(allowed.repeat_interleave(N_PLACES, 1), (1, 0), value=1.0)


class Fast(BlendedConvolutions):
    name = "fast"
    defaults = Settings()
    recipe = FastRecipe


def _rarities(data: Dataset) -> list[float]:
    """For each sentence, a weight that is larger the fewer others share its rarest label."""
    labels = [{u.intent, *(slot.label for slot in u.slots)} for u in data]
    counts = Counter(chain.from_iterable(labels))
    return [1 / max(min(map(counts.__getitem__, its)), _RAREST) for its in labels]
