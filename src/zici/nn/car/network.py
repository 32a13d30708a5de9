"""The Character-Aware Attention Residual network: Zheng and Wu (2017), "Character-aware Attention
Residual Network for Sentence Representation". docs/car.md lists the choices that are ours."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from zici.data.request import Request
from zici.errors import SettingError
from zici.nn.car.encoded_words import encode_words
from zici.nn.car.word_vectors import Vectors, fit_word2vec, read_word2vec
from zici.nn.layers import Dropout, masked_softmax
from zici.nn.network import Network
from zici.text.featurizer import PADDING, UNKNOWN
from zici.text.spelled_words import SpelledWordFeaturizer, SpelledWordState, masked_words
from zici.training.recipe import Config, Recipe, warm_then_linear
from zici.training.settings import Amount, Count, Positive, Share
from zici.training.settings import Settings as CommonSettings
from zici.training.tensors import Gold, Scores, Tensors

_NGRAM_SIZES = (3, 4, 5)


@dataclass(frozen=True, kw_only=True)
class Settings(CommonSettings):
    epochs: Positive = 4
    min_steps: Count = 300
    batch_size: Positive = 64
    learning_rate: Amount = 5e-4
    bfloat16: bool = True
    word_learning_rate: Amount | None = None
    word_length: Positive = 20
    """How many of a word's characters the convolution reads."""
    character_width: Positive = 100
    character_filters: Positive = 100
    word_width: Positive = 300
    word_vectors: str = ""
    """A word2vec text file, in place of fitting vectors. It decides the word width."""
    word_encoder: str = ""
    """Likewise a network that gives them: `backbone`, or an encoder's hub name or folder."""
    other_words: Count = 20_000
    """How many words the model keeps from either, besides those of the training text."""
    word_scale: Amount | None = None
    """The standard deviation that the word vectors start with."""
    ngram_filters: Positive = 100
    dropout: Share = 0.5
    word_dropout: Share = 0.1
    """How often training hides a word's vector, as if the word were unseen."""
    word_average: bool = True
    ngrams: bool = True
    residual_blocks: Count = 5

    def completed(self) -> Self:
        """Pretrained vectors start larger and move less, or training would soon overwrite them."""
        scale, rate = (0.2, 5e-3) if self.word_vectors or self.word_encoder else (0.03, 1e-2)
        chosen: dict[str, Any] = {"word_scale": scale, "word_learning_rate": rate}
        return replace(self, **{k: v for k, v in chosen.items() if getattr(self, k) is None})


@dataclass(frozen=True)
class CARConfig(Config):
    n_characters: int


class CARRecipe(Recipe):
    settings: Settings

    def build(self) -> None:
        s = self.settings = self.settings.completed()
        segmenter = s.make_segmenter()
        if not (s.word_average or s.ngrams):
            raise SettingError("car needs word_average or ngrams; both are off")
        if s.word_vectors and s.word_encoder:
            raise SettingError("car takes word_vectors or word_encoder, not both")
        sentences = [masked_words(segmenter, Request.of(u)) for u in self.data]
        seen = {word for sentence in sentences for word in sentence}
        if s.word_vectors:
            vectors = read_word2vec(s.word_vectors, seen, s.other_words)
        elif s.word_encoder:
            vectors = encode_words(s.word_encoder, seen, s.other_words, s.bfloat16)
        else:
            seed = int(torch.randint(2**31, ()))
            vectors = fit_word2vec(sentences, s.word_width, seed)
        words = sorted(seen | vectors.keys())
        characters = "".join(sorted({c for u in self.data for c in u.text.lower() if c.strip()}))
        self.featurizer = SpelledWordFeaturizer(
            SpelledWordState(words, characters, s.word_length, segmenter)
        )
        table = _table(words, vectors, s.word_scale or 0.0)
        sizes = len(table), self.labels.n_classes, 1, self.featurizer.n_characters
        self.network = self.architecture(CARConfig(replace(s, word_width=table.size(1)), *sizes))
        self.network.words.weight.data = table

    def optimizer(self) -> torch.optim.Optimizer:
        s, table = self.settings, self.network.words.weight
        others = [weight for weight in self.network.parameters() if weight is not table]
        groups: list[Any] = [{"params": others}, {"params": [table], "lr": s.word_learning_rate}]
        return _LazyAdam(groups, s.learning_rate, weight_decay=s.weight_decay, fused=True)

    def rate_factor(self, step: int, n_steps: int) -> float:
        return warm_then_linear(step, n_steps, 0.05)


class CAR(Network):
    name = "car"
    defaults = Settings()
    recipe = CARRecipe
    tags_slots = False
    settings: Settings

    def __init__(self, config: CARConfig) -> None:
        super().__init__(config)
        s = self.settings
        self.spelling = CharacterConvolution(
            config.n_characters, s.character_width, s.character_filters
        )
        table = torch.zeros(config.n_tokens, s.word_width)
        sparse = not s.max_gradient_norm  # Clipping takes dense gradients only.
        self.words = nn.Embedding(len(table), table.size(1), PADDING, sparse=sparse, _weight=table)
        word_width = s.word_length + self.words.embedding_dim
        width = 0
        if s.word_average:
            self.word_score = nn.Linear(word_width, 1)
            width += word_width
        if s.ngrams:
            self.ngrams = nn.ModuleList(
                nn.Conv1d(word_width, s.ngram_filters, size, padding=size // 2)
                for size in _NGRAM_SIZES
            )
            self.ngram_score = nn.Linear(s.ngram_filters, 1)
            width += len(_NGRAM_SIZES) * s.ngram_filters
        self.blocks = nn.ModuleList(
            nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, width))
            for _ in range(s.residual_blocks)
        )
        self.dropout = Dropout(s.dropout)
        self.classifier = nn.Linear(width, config.n_classes)

    def forward(self, inputs: Tensors, gold: Gold | None = None) -> Scores:
        ids = inputs["words"]
        mask, unseen = ids != PADDING, ids == UNKNOWN
        if self.training:
            unseen = torch.rand(ids.shape, device=ids.device) < self.settings.word_dropout
        vectors = self.words(ids.masked_fill(unseen, PADDING))
        q = torch.cat([self.spelling(inputs["spellings"]) * mask.unsqueeze(-1), vectors], -1)

        features, attention = [], None
        if self.settings.word_average:
            attention = masked_softmax(self.word_score(q).squeeze(-1).float().tanh(), mask)
            features.append((attention.unsqueeze(1) @ q).squeeze(1))
        if self.settings.ngrams:
            channels, real = q.transpose(1, 2), mask.unsqueeze(1)
            maps = [convolve(channels)[..., : q.size(1)].relu() * real for convolve in self.ngrams]
            p = torch.stack([feature_map.max(-1).values for feature_map in maps], 1)
            features.append((self.ngram_score(p).tanh().softmax(1) * p).flatten(1))

        v = torch.cat(features, -1).float()
        for block in self.blocks:
            v = v + block(v)
        return Scores(self.classifier(self.dropout(v)), v, attention=attention)


class CharacterConvolution(nn.Module):
    """Filters of width 3 along a word, then the maximum over the filters, not over time."""

    def __init__(self, n_characters: int, width: int, n_filters: int) -> None:
        super().__init__()
        self.characters = nn.Embedding(n_characters, width, padding_idx=PADDING)
        self.characters.weight.data *= 0.1  # Or the spelling would drown the word's vector.
        self.filters = nn.Linear(3 * width, n_filters)

    def forward(self, spellings: Tensor) -> Tensor:
        """(batch, words, word_length) ids to as many numbers."""
        # A value depends on three characters alone, so each distinct three is convolved once.
        n, padded = self.characters.num_embeddings, F.pad(spellings, (1, 1))
        codes = (padded[..., :-2] * n + spellings) * n + padded[..., 2:]
        distinct, places = torch.unique(codes.flatten(), return_inverse=True)
        threes = torch.stack([distinct // (n * n), distinct // n % n, distinct % n], 1)
        values: Tensor = self.filters(self.characters(threes).flatten(1)).max(1).values
        return values.float().index_select(0, places).view_as(spellings)


class _LazyAdam(torch.optim.Adam):
    """Where a gradient is sparse, updates only its rows: a step's cost ignores the vocabulary."""

    def __init__(self, groups: list[Any], rate: float, **options: Any) -> None:
        super().__init__(groups, rate, **options)
        self._rows = torch.optim.SparseAdam(self.param_groups[-1]["params"])

    def step(self, closure: None = None) -> None:  # type: ignore[override]
        [table] = self.param_groups[-1]["params"]
        if table.grad.is_sparse:
            self._rows.param_groups[0]["lr"] = self.param_groups[-1]["lr"]
            self._rows.step()  # type: ignore[no-untyped-call]
            table.grad = None
        super().step()


def _table(words: list[str], vectors: Vectors, scale: float) -> Tensor:
    """Centred and scaled, as vectors fitted on little text all point one way. Others are 0."""
    known = np.stack(list(vectors.values()))
    mean, deviation = known.mean(0), float((known - known.mean(0)).std()) or 1.0
    table = np.zeros((UNKNOWN + 1 + len(words), known.shape[1]), np.float32)
    for row, word in zip(table[UNKNOWN + 1 :], words, strict=True):
        if word in vectors:
            row[:] = (vectors[word] - mean) * (scale / deviation)
    return torch.from_numpy(table)
