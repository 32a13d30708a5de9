"""How a network is trained on some data, calibrated and exported."""

import random
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any, ClassVar

import torch
from torch import Tensor

from zici.data.request import Request
from zici.data.utterance import Dataset, Utterance
from zici.runtime.engine import Engine, equal_length_batches
from zici.text.characters import CharacterFeaturizer
from zici.text.featurizer import Featurizer
from zici.text.tags import Labels
from zici.text.windows import windows
from zici.training.calibration import Array, Calibration, fit_temperature
from zici.training.graph import Graph
from zici.training.settings import Settings
from zici.training.templates import redrawn
from zici.training.tensors import IGNORED, Example, Gold, Tensors, as_tensors
from zici.values.lexicon import Lexicon


@dataclass(frozen=True)
class Config:
    """All that a network is built from. One that needs more sizes has a subclass."""

    settings: Any
    n_tokens: int
    n_classes: int
    n_tags: int
    """1 if there are no slots."""


class Recipe:
    """The default: characters in, the same examples every epoch, Adam, and temperature scaling."""

    digits_as_zero: ClassVar[bool] = False
    export_is_exact: ClassVar[bool] = True
    """If not, a model's dev scores come from its saved graph rather than from `engine`."""
    featurizer: Featurizer
    network: Any
    """An instance of `architecture`, which is a subclass of `zici.nn.Network`."""
    lexicon: Lexicon | None = None
    """Only if the featurizer `reads_values`."""
    commands: Collection[str] = ()
    """The intents that are known to ask for an action, and not for an answer."""

    def __init__(self, architecture: Any, data: Dataset, settings: Settings) -> None:
        self.architecture, self.data, self.settings = architecture, data, settings
        self.labels = Labels.of(data)
        self.calibration = Calibration()
        self.build()

    def build(self) -> None:
        """Fits `featurizer` on the data, and makes `network`."""
        segmenter = self.settings.make_segmenter() if self.architecture.reads_words else None
        self.featurizer = CharacterFeaturizer.fit(self.data, segmenter, self.digits_as_zero)
        self.network = self.architecture(self.config(self.featurizer.size))

    def config(self, n_tokens: int) -> Config:
        return Config(self.settings, n_tokens, self.labels.n_classes, self.labels.n_tags)

    @property
    def prefers_gpu(self) -> bool:
        """Whether to train on a GPU, if there is one and no device is named."""
        return False

    def optimizer(self) -> torch.optim.Optimizer:
        rate, decay = self.settings.learning_rate, self.settings.weight_decay
        return torch.optim.Adam(self.network.parameters(), rate, weight_decay=decay, fused=True)

    def rate_factor(self, step: int, n_steps: int) -> float:
        """What the learning rate is multiplied by."""
        return 1.0

    def batch_size(self, epoch: int) -> int:
        return self.settings.batch_size

    def epochs(self, rng: random.Random) -> Iterator[list[Example]]:
        """Each epoch's examples, without end."""
        rows = redrawn(self.data, rng)
        epochs = ([example for u in epoch for example in self.examples(u)] for epoch in rows)
        return epochs if any(u.template for u in self.data) else repeat(next(epochs))

    def examples(self, utterance: Utterance) -> Iterator[Example]:
        intent = self.labels.class_ids.get(utterance.intent, IGNORED)
        for window in windows(self.featurizer, Request.of(utterance)):
            end = window.start + len(window.request.text)
            slots = [
                slot.moved(-window.start)
                for slot in utterance.slots
                if window.start <= slot.start and slot.end <= end
            ]
            spans = self.featurizer.spans(window.request)
            if spans:
                yield Example(window.encoded, intent, self.labels.tags(slots, spans))

    def collate(self, batch: Sequence[Example]) -> tuple[Tensors, Gold]:
        inputs = as_tensors(self.featurizer.stack([e.encoded for e in batch]), self.network)
        device = next(iter(inputs.values())).device
        longest = max(example.encoded.length for example in batch)
        tags = [e.tags + [IGNORED] * (longest - len(e.tags)) for e in batch]
        intents = [example.intent for example in batch]
        targets = torch.tensor(intents, device=device), torch.tensor(tags, device=device)
        refusals = torch.tensor([example.refusal for example in batch], device=device)
        return inputs, Gold(*targets, [example.soft for example in batch], refusals)

    def after_training(self) -> None:
        """For folding away what only training needs."""

    def calibrate(self, held_out: Dataset) -> None:
        if batches := self.in_scope_batches(held_out):
            gold = [example.intent for batch in batches for example in batch]
            self.calibration = fit_temperature(self.logits(batches), gold, len(self.labels.intents))

    def calibrate_without_dev(self, fit: Callable[["Recipe"], object], seed: int) -> None:
        """May `fit` other recipes on parts of the data. By default nothing is calibrated."""

    def in_scope_batches(self, data: Iterable[Utterance]) -> list[list[Example]]:
        """Of the sentences with a known intent, less their slots."""
        intents = set(self.labels.intents)
        bare = (Utterance(u.text, u.intent, (), u.words) for u in data if u.intent in intents)
        examples = (example for utterance in bare for example in self.examples(utterance))
        return list(equal_length_batches((each, each.encoded.length) for each in examples))

    @torch.no_grad()
    def logits(self, batches: list[list[Example]]) -> Array:
        """(examples, classes)"""
        self.network.eval()
        rows = [self.network(self.collate(batch)[0]).intents for batch in batches]
        return torch.cat(rows).double().cpu().numpy()

    def probabilities(self, logits: Tensor) -> Tensor:
        """Of the classes, calibrated. This becomes part of the graph."""
        return (logits * self.calibration.scale).softmax(-1)

    def graph(self) -> Graph:
        return Graph(self.network, self.featurizer, self.labels, self.probabilities)

    def engine(self) -> Engine:
        """Parses with the weights as they are now, for dev scores."""
        return self.graph().engine(self.architecture.decoding, self.settings.bfloat16)

    def export(self, seed: int) -> bytes:
        """An ONNX graph with the outputs that `runtime.session` lists."""
        return self.graph().export()


def warm_then_linear(step: int, n_steps: int, warm_share: float) -> float:
    """A rate factor that rises to 1 over the first steps, then falls to 0."""
    return min((step + 1) / (warm_share * n_steps + 1), 1.0) * (1 - step / n_steps)
