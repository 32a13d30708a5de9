"""How `fast` is trained: from the backbone, on fresh variants, and beside a linear model."""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from zici.data.utterance import OUT_OF_SCOPE, Dataset, Utterance
from zici.linear.svm import Svm
from zici.linear.vocabulary import Vocabulary
from zici.nn.fast.augmentation import Variants
from zici.nn.fast.calibration import Blend, fit_blend
from zici.nn.fast.embeddings import learnt_features
from zici.nn.fast.examples import Encoder
from zici.nn.fast.export import export_graph
from zici.nn.fast.extra_examples import ExtraExamples
from zici.nn.fast.frozen import FrozenBackbone
from zici.nn.fast.initialisation import load_body, load_heads, load_slots
from zici.nn.fast.network import BlendedConvolutions, FastConfig
from zici.nn.fast.settings import Settings
from zici.nn.fast.similar_values import label_vectors, similar_values
from zici.nn.fast.speech_acts import NEGATED, QUESTION, REPORT, STATE
from zici.pretrained.backbone import load_backbone
from zici.runtime.engine import Engine, equal_length_batches
from zici.text import ngrams
from zici.text.privacy import masked
from zici.text.tags import N_PLACES, OUTSIDE, label_of
from zici.training.calibration import Array, hold_out
from zici.training.graph import Graph
from zici.training.recipe import Recipe, warm_then_linear
from zici.training.templates import redrawn
from zici.training.tensors import IGNORED, Example, Gold, Scores, Tensors
from zici.values.lexicon import Lexicon
from zici.values.ngram_features import NgramFeaturizer

_TINY, SMALL, LARGE = 200, 1000, 4000
_SWAPPED_SHARE = 0.3  # More of each epoch that gets other slot values, where examples are few.
_SHIPPED_VALUES = 0.55  # Of those values. Large data has enough, and conventions of its own.
_NEGATION_BIAS = 1.0  # Carrying out a forbidden command costs more than refusing a real one.
_MIN_HELD_OUT = 60  # Fewer sentences calibrate worse than the defaults.

_MAX_LINEAR_WEIGHTS = 20_000_000
_LISTED_SHARE, _INVENTED_SHARE = 0.25, 0.3
_RAREST = 10  # A label with fewer examples than this is not drawn any more often.
_UNSEEN_SLOT_PRIOR = 0.003  # Of a slot that training never saw with the intent.
_ANALYSED_TEXTS = 3000
_SOME_CHINESE, _MOSTLY_CHINESE = 0.1, 0.5
_NEVER = 100.0  # As a logit.
_NOVELTY = 2.0  # With the backbone, a word that training never saw is no reason to refuse.
_RANGE_TEXTS = 400  # How many sentences fix the ranges of the integer layers.
_has_han = re.compile("[\u4e00-\u9fff]").search
_has_kana = re.compile("[\u3041-\u30ff]").search


class FastRecipe(Recipe):
    export_is_exact = False
    settings: Settings
    featurizer: NgramFeaturizer
    lexicon: Lexicon
    calibration: Blend
    extra: ExtraExamples | None = None
    more_texts: Sequence[Utterance] = ()
    """These only add to the vocabulary."""

    def build(self) -> None:
        data, labels = self.data, self.labels
        labels.has_out_of_scope = True
        self.more_values: dict[tuple[str | None, str], list[str]] = {}
        self.is_large = len(data) > LARGE
        self.lexicon = Lexicon.fit(data, count_values=True)
        texts = data.with_utterances(map(_without_private, [*data, *self.more_texts]))
        featurizer = NgramFeaturizer.fit(
            texts, self.lexicon.splitter, self.settings.make_segmenter()
        )
        self.featurizer = featurizer.with_lexicon(self.lexicon)
        self.encoder = Encoder(self.featurizer, labels)
        examples = list(map(self.encoder.own, texts))
        rows = zip(data, texts, examples, strict=False)
        self.plain = [example if u is kept else self.encoder.own(u) for u, kept, example in rows]

        chinese = sum(1 for u in data if _has_han(u.text) and not _has_kana(u.text)) / len(data)
        self.is_small = len(texts) < SMALL
        has_own_size = self.settings.width or self.settings.sentence_width
        backbone = load_backbone() if chinese > _SOME_CHINESE and not has_own_size else None
        s = self.settings = self.settings.completed(
            bool(backbone), bool(labels.slots), featurizer.is_spelled, self.is_small
        )
        max_features = min(s.max_features, _MAX_LINEAR_WEIGHTS // labels.n_classes)
        encoded = [example.encoded for example in examples]
        dictionary = backbone.keys if backbone else None
        vocabulary = self.vocabulary = Vocabulary(featurizer, encoded, dictionary, max_features)
        learnt = learnt_features(vocabulary, s.max_vectors)
        is_assistant = data.is_for_assistant and labels.intents and chinese > _MOSTLY_CHINESE
        sizes = len(vocabulary), labels.n_classes, labels.n_tags, int(learnt.sum()) + 1
        self.network = self.architecture(FastConfig(s, *sizes, bool(backbone and is_assistant)))
        self.network.features.load(vocabulary, learnt, backbone, self.is_small)
        self.network.intent_tags = self._intent_tags()
        if s.linear_cost:
            novelty = 0.0 if backbone else _NOVELTY
            self.network.linear.load(vocabulary, self.fit_linear(s.linear_cost), novelty)
        self.is_pretrained = bool(backbone)
        if backbone:
            self._start_from(FrozenBackbone(backbone))
        self.use(Blend(scale=1.0, linear_scale=2.0) if backbone else Blend())

    def fit_linear(self, cost: float) -> Svm:
        labelled = [row for row, example in enumerate(self.plain) if example.intent != IGNORED]
        classes = [self.plain[row].intent for row in labelled]
        counts = self.vocabulary.counts[labelled]
        return Svm(self.vocabulary, counts, classes, len(self.labels.intents), cost)

    def _start_from(self, backbone: FrozenBackbone) -> None:
        network, ids = self.network, self.labels.class_ids
        load_body(network, backbone)
        own = [u for u in self.data if u.intent not in (None, OUT_OF_SCOPE)]
        if not (own := random.Random(0).sample(own, min(len(own), _ANALYSED_TEXTS))):
            return
        analysis = backbone.analyse(own)
        load_heads(network, backbone, analysis, [ids[utterance.intent] for utterance in own])
        if self.labels.slots:
            vectors = label_vectors(own, analysis, self.labels.slots, backbone)
            load_slots(network, backbone, vectors)
            share = 0 if self.is_large else _SHIPPED_VALUES
            self.more_values = similar_values(self.data, own, analysis, backbone, share)
        if network.refusal:
            self.extra = ExtraExamples(self.data, own, analysis, backbone, self.is_small)
            self.commands = self.extra.acts.commanding
            network.intent_refusals[:, NEGATED] = _NEGATION_BIAS
            for intent in self.extra.acts.asking:
                network.intent_refusals[ids[intent], [STATE, REPORT, QUESTION]] = -_NEVER
            for intent in self.extra.acts.asked_about:
                network.intent_refusals[ids[intent], QUESTION] = -_NEVER
            self.plain = list(map(self._as_command, self.plain, self.data))

    def optimizer(self) -> torch.optim.Optimizer:
        rate, decay = self.settings.learning_rate, self.settings.weight_decay
        groups: dict[str, list[Tensor]] = {"body": [], "features": [], "heads": []}
        for name, weight in self.network.named_parameters():
            groups.get(name.partition(".")[0], groups["heads"]).append(weight)
        factors = self._rate_factors() if self.is_pretrained else {}
        return torch.optim.AdamW(
            [{"params": its, "lr": rate * factors.get(name, 1)} for name, its in groups.items()],
            betas=(0.9, 0.99),
            weight_decay=decay,
            fused=True,
        )

    def _rate_factors(self) -> dict[str, float]:
        """Of the heads' rate. The less there is to learn from, the less the backbone may move."""
        if not self.is_small:
            return {"body": 0.4, "features": 3.0}
        if len(self.data) < _TINY and not self.data.is_for_assistant:
            return {"body": 0.03, "features": 0.3}
        return {"body": 0.2, "features": 1.5}

    def rate_factor(self, step: int, n_steps: int) -> float:
        return warm_then_linear(step, n_steps, 0.05)

    def batch_size(self, epoch: int) -> int:
        return self.settings.batch_size * (2 if self.is_large else 1)

    def epochs(self, rng: random.Random) -> Iterator[list[Example]]:
        data = self.data
        variants, s = (
            Variants(data, self.lexicon.splitter.script, rng, self.more_values),
            self.settings,
        )
        n_nonsense = round(s.nonsense * (len(data) + 30)) if self.labels.intents else 0
        n_rare = round(s.variants * len(data)) if self.labels.slots else 0
        swapped_share = _SWAPPED_SHARE if self.is_pretrained and not self.is_large else 0
        rarities = _rarities(data) if n_rare else None
        for rows in redrawn(data, rng):
            examples = [self.encoder.other(variants.nonsense()) for _ in range(n_nonsense)]
            if self.extra:
                examples += self.extra.epoch(self.encoder, variants, rng)
            # Listed values teach the tagger how far to trust those that are added later.
            for utterance, plain in zip(rows, self.plain, strict=True):
                variant = variants.sometimes(utterance, s.variants)
                if utterance.slots and rng.random() < swapped_share:
                    variant = variants.with_other_values(variant)
                listed = bool(utterance.slots) and rng.random() < _LISTED_SHARE
                if listed and rng.random() < _INVENTED_SHARE:
                    variant = variants.with_other_values(utterance, invented=True)
                changed = listed or variant is not utterance or utterance.template
                examples.append(self.example(variant, listed) if changed else plain)
            for utterance in rng.choices(rows, rarities, k=n_rare):
                listed = rng.random() < 2 * _LISTED_SHARE
                invented = listed and rng.random() < 2 * _INVENTED_SHARE
                variant = variants.with_other_values(utterance, invented)
                examples.append(self.example(variant, listed))
            yield [example for example in examples if example.encoded.length]

    def example(self, utterance: Utterance, listed: bool = False) -> Example:
        return self._as_command(self.encoder.own(utterance, listed), utterance)

    def _as_command(self, example: Example, utterance: Utterance) -> Example:
        if self.extra and utterance.intent not in (None, OUT_OF_SCOPE):
            return example._replace(refusal=self.extra.acts.refusal(utterance))
        return example

    def collate(self, batch: Sequence[Example]) -> tuple[Tensors, Gold]:
        inputs, gold = super().collate(batch)
        return self.looked_up(inputs), gold

    def looked_up(self, inputs: Tensors) -> Tensors:
        """The network's inputs from the graph's."""
        windows, vocabulary = inputs["units"], self.vocabulary
        ids = {"features": vocabulary.ids(windows.cpu().numpy())}
        if "letters" in inputs:
            ids["letters"] = vocabulary.look_up(inputs["letters"].cpu().numpy())
        mask = windows[..., ngrams.BEFORE * self.featurizer.n_planes] != 0
        return {name: torch.from_numpy(its).to(mask.device) for name, its in ids.items()} | {
            "mask": mask
        }

    def calibrate(self, held_out: Dataset) -> None:
        if not (batches := self.in_scope_batches(held_out)):
            return

        def logits(scale: float, linear_scale: float) -> Array:
            self.network.blend = Blend(scale, linear_scale=linear_scale, out_of_scope_bias=0)
            return self.logits(batches)

        fixed = logits(0, 0)
        parts = np.stack([logits(1, 0), logits(0, 1)]) - fixed
        gold = [example.intent for batch in batches for example in batch]
        self.use(fit_blend(fixed, parts, gold, self.calibration, bool(self.extra)))

    def calibrate_without_dev(self, fit: Callable[[Recipe], object], seed: int) -> None:
        """Calibrates a quicker proxy, so that the real network can learn from every example."""
        kept, held_out = hold_out(self.data, seed)
        if len(held_out) >= _MIN_HELD_OUT:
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
        return logits.softmax(-1) * self.calibration.ceiling

    def graph(self) -> Graph:
        return Graph(_LookingUp(self), self.featurizer, self.labels, self.probabilities)

    def engine(self) -> Engine:
        """In float32, as the blend's weights would lose digits that matter."""
        return self.graph().engine(self.network.decoding)

    def export(self, seed: int) -> bytes:
        examples = next(self.epochs(random.Random(seed))) if not self.is_large else self.plain
        examples = [example for example in examples if example.encoded.length]
        sample = random.Random(seed).sample(examples, min(len(examples), _RANGE_TEXTS))
        self.network.cpu().eval()
        batches = equal_length_batches((each, each.encoded.length) for each in sample)
        typical = [self.collate(batch)[0] for batch in batches]
        return export_graph(self.network, self.vocabulary, self.featurizer.inputs, typical)

    def _intent_tags(self) -> Tensor:
        seen = np.zeros((self.labels.n_classes, len(self.labels.slots)), bool)
        seen[-1] = True
        for intent, tags in {(e.intent, frozenset(e.tags)) for e in self.plain}:
            labels = [label_of(tag) for tag in tags if tag != OUTSIDE]
            seen[slice(None) if intent == IGNORED else intent, labels] = True
        allowed = torch.where(torch.from_numpy(seen), 1.0, _UNSEEN_SLOT_PRIOR)
        return F.pad(allowed.repeat_interleave(N_PLACES, 1), (1, 0), value=1.0)


class _LookingUp(nn.Module):
    """The network behind the graph's own inputs."""

    def __init__(self, recipe: FastRecipe) -> None:
        super().__init__()
        self.network, self._looked_up = recipe.network, recipe.looked_up

    def forward(self, inputs: Tensors) -> Scores:
        scores: Scores = self.network(self._looked_up(inputs))
        return scores


class Fast(BlendedConvolutions):
    name = "fast"
    defaults = Settings()
    recipe = FastRecipe


def _without_private(utterance: Utterance) -> Utterance:
    """A feature's mere presence in a model would confirm a guessed number or address."""
    text = masked(utterance.text)
    return utterance if text == utterance.text else replace(utterance, text=text, words=None)


def _rarities(data: Dataset) -> list[float]:
    """For each sentence, a weight that is larger the fewer others share its rarest label."""
    labels = [{u.intent, *(slot.label for slot in u.slots)} for u in data]
    counts = Counter(chain.from_iterable(labels))
    return [1 / max(min(map(counts.__getitem__, its)), _RAREST) for its in labels]
