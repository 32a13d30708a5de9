"""The Multi-Level Word Adapter: Teng et al. (2021), "Injecting Word Information with Multi-Level
Word Adapter for Chinese Spoken Language Understanding".

The defaults are the authors' CAIS script, with three departures: the gates are scaled and balanced
so that words keep a say, the schedule is shorter, and no sentence is cut at 50 characters.
"""

from dataclasses import dataclass
from typing import Literal

import torch
from torch import Tensor, nn

from zici.nn.bert.encoder import PretrainedEncoder
from zici.nn.layers import (
    AttentionPool,
    BiLSTM,
    Dropout,
    SelfAttentiveEncoder,
    beside,
    one_hot_best,
    pick,
)
from zici.nn.layers.adapter import WordAdapter
from zici.nn.layers.decoder import FeedbackDecoder
from zici.nn.network import Network, mean_cross_entropy
from zici.text.characters import CharacterFeaturizer
from zici.text.featurizer import PADDING
from zici.text.subwords import CharacterSubwordFeaturizer, CharacterSubwordState
from zici.training.recipe import Config, Recipe
from zici.training.settings import Amount, Count, Positive, Share
from zici.training.settings import Settings as CommonSettings
from zici.training.tensors import IGNORED, Gold, Scores, Tensors

_LSTM_SHARE = 0.6  # Of the word encoder's width, when a pretrained encoder sets that.


@dataclass(frozen=True, kw_only=True)
class Settings(CommonSettings):
    min_steps: Count = 3000
    batch_size: Positive = 32
    learning_rate: Amount = 3e-3
    bfloat16: bool = True
    weight_decay: Amount = 1e-6
    max_gradient_norm: Amount = 1.0
    embedding_width: Positive = 128
    lstm_width: Positive = 512
    key_width: Positive = 1024
    attention_width: Positive = 128
    decoder_width: Positive = 64
    tag_width: Positive = 32
    dropout: Share = 0.3
    teacher_forcing: Share = 0.9
    sentence_adapter: bool = True
    character_adapter: bool = True
    """With both adapters off, this is the paper's character-only model."""
    multiple_levels: bool = True
    """Off, every character gets the same pooled word vector in place of its own word's."""
    follow: Literal["code", "paper"] = "code"
    """Which to follow where the paper's equations and the authors' code differ."""
    scaled_gates: bool = True
    """Divides each gate's logit by its width, or Adam saturates it within some twenty updates."""
    gate_balance: Amount = 0.1
    """The loss added when a gate's mean over a batch is 0 or 1. At a half it adds none."""
    encoder: str = ""
    """A pretrained encoder's hub name or folder, to be the character channel."""
    encoder_learning_rate: Amount = 3e-5

    @property
    def reads_words(self) -> bool:
        return self.sentence_adapter or self.character_adapter


class MLWARecipe(Recipe):
    settings: Settings

    def build(self) -> None:
        segmenter = self.settings.make_segmenter() if self.settings.reads_words else None
        self.featurizer = tokens = CharacterFeaturizer.fit(self.data, segmenter)
        self.network = self.architecture(self.config(tokens.size))
        if self.network.pretrained:
            state = CharacterSubwordState(self.network.pretrained.subwords, tokens.state)
            self.featurizer = CharacterSubwordFeaturizer(state)

    @property
    def prefers_gpu(self) -> bool:
        return self.network.pretrained is not None

    def optimizer(self) -> torch.optim.Optimizer:
        if not self.network.pretrained:
            return super().optimizer()
        s = self.settings
        groups = self.network.pretrained.groups(
            self.network, s.encoder_learning_rate, s.learning_rate
        )
        return torch.optim.AdamW(groups, weight_decay=s.weight_decay, fused=True)

    def rate_factor(self, step: int, n_steps: int) -> float:
        return 1 - step / n_steps


class MLWA(Network):
    name = "mlwa"
    defaults = Settings()
    recipe = MLWARecipe
    settings: Settings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s, n_classes = self.settings, config.n_classes
        paper = self.as_in_paper = s.follow == "paper"
        # The paper describes "no multiple levels" as dropping the character-level adapter.
        self.adapts_characters = s.character_adapter and (s.multiple_levels or not paper)
        self.reads_words = s.reads_words
        lstm_width, width = s.lstm_width, s.lstm_width + s.attention_width
        self.pretrained = PretrainedEncoder(s.encoder, pooler=True) if s.encoder else None
        if self.pretrained:
            width = self.pretrained.width
            lstm_width = (int(width * _LSTM_SHARE) + 1) // 2 * 2

        def encoder() -> SelfAttentiveEncoder:
            return SelfAttentiveEncoder(
                s.embedding_width, lstm_width, s.key_width, width - lstm_width, s.dropout
            )

        self.readings: dict[str, float] = {}
        self.dropout = Dropout(s.dropout)
        if not self.pretrained:
            self.characters = nn.Embedding(config.n_tokens, s.embedding_width)
            self.character_encoder = encoder()
            self.character_pool = AttentionPool(width, s.dropout, hidden=paper)
        self.intent = nn.Linear(width, n_classes)
        self.intent_embedding = nn.Linear(n_classes, n_classes, False) if paper else nn.Identity()
        if self.reads_words:
            shared = not (paper or self.pretrained)
            self.words = (
                self.characters if shared else nn.Embedding(config.n_tokens, s.embedding_width)
            )
            self.word_encoder = encoder()
        if s.sentence_adapter:
            self.word_pool = AttentionPool(width, s.dropout, hidden=paper)
            self.sentence_adapter = WordAdapter(width, paper, s.scaled_gates)
        if s.character_adapter:
            self.word_decoder = BiLSTM(width + n_classes, s.decoder_width // 2)
            if not s.multiple_levels:
                self.decoded_word_pool = AttentionPool(s.decoder_width, s.dropout, hidden=paper)
        pooled_width = s.decoder_width if s.character_adapter and not self.adapts_characters else 0
        self.decoder = FeedbackDecoder(
            width + n_classes + pooled_width,
            s.decoder_width,
            config.n_tags,
            s.tag_width,
            s.dropout,
            s.teacher_forcing,
            WordAdapter(s.decoder_width, paper, s.scaled_gates) if self.adapts_characters else None,
        )

    def forward(self, inputs: Tensors, gold: Gold | None = None) -> Scores:
        return self._scores_and_gates(inputs, gold)[0]

    def _scores_and_gates(self, inputs: Tensors, gold: Gold | None) -> tuple[Scores, Tensor | None]:
        """The second is the words' weight in each sentence, (batch)."""
        characters, sentence = self.character_channel(inputs)
        sentence_gates = None
        if self.reads_words:
            word_mask = inputs["words"] != PADDING
            words = self.word_encoder(self.words(inputs["words"]), word_mask)
        if self.settings.sentence_adapter:
            pooled = self.word_pool(words, word_mask)
            sentence, sentence_gates = self.sentence_adapter(sentence, pooled)
        intents = self.intent(self.dropout(sentence))

        intent = self.intent_embedding(one_hot_best(intents))
        characters, aligned = beside(characters, intent), None
        if self.settings.character_adapter:
            words = self.word_decoder(self.dropout(beside(words, intent)), word_mask)
            if self.settings.multiple_levels:
                aligned = pick(words, inputs["alignment"])
            elif self.adapts_characters:
                pooled = self.decoded_word_pool(words, word_mask)
                aligned = pooled.unsqueeze(1).expand(-1, characters.size(1), -1)
            else:
                characters = beside(characters, self.decoded_word_pool(words, word_mask))
        tags, gates = self.decoder(characters, gold.tags if gold else None, aligned)
        return Scores(intents, sentence, tags, gates=gates), sentence_gates

    def character_channel(self, inputs: Tensors) -> tuple[Tensor, Tensor]:
        """Each character, (batch, characters, width), and the sentence, (batch, width)."""
        if self.pretrained:
            reading: tuple[Tensor, Tensor] = self.pretrained(inputs)
            return reading
        mask = inputs["characters"] != PADDING
        characters = self.character_encoder(self.characters(inputs["characters"]), mask)
        return characters, self.character_pool(characters, mask)

    def loss(self, inputs: Tensors, gold: Gold) -> Tensor:
        scores, sentence_gates = self._scores_and_gates(inputs, gold)
        assert scores.tags is not None
        slot_loss, real = mean_cross_entropy(scores.tags, gold.tags), gold.tags != IGNORED
        if self.as_in_paper:  # Summed over each sentence's characters.
            slot_loss = slot_loss * real.sum() / len(gold.tags)
        gates = {
            "sentence_word_weight": sentence_gates,
            "character_word_weight": None if scores.gates is None else scores.gates[real],
        }
        means = {name: gate.float().mean() for name, gate in gates.items() if gate is not None}
        self.readings = {name: mean.item() for name, mean in means.items()}
        imbalance = sum((2 * mean - 1) ** 2 for mean in means.values())
        intent_loss = mean_cross_entropy(scores.intents, gold.intents)
        return intent_loss + slot_loss + self.settings.gate_balance * imbalance
