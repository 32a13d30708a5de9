"""Networks: shared layers, then one file an architecture. These names are for building your own."""

from zici.nn.layers import AttentionPool, BiLSTM, SelfAttention, SelfAttentiveEncoder
from zici.nn.layers.adapter import WordAdapter
from zici.nn.layers.crf import CRF
from zici.nn.layers.decoder import FeedbackDecoder
from zici.nn.network import Network
from zici.training.recipe import Config, Recipe
from zici.training.settings import Settings
from zici.training.tensors import Gold, Scores

__all__ = [
    "CRF",
    "AttentionPool",
    "BiLSTM",
    "Config",
    "FeedbackDecoder",
    "Gold",
    "Network",
    "Recipe",
    "Scores",
    "SelfAttention",
    "SelfAttentiveEncoder",
    "Settings",
    "WordAdapter",
]
