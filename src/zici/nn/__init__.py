"""Networks: shared layers, then one file an architecture. These names are for building your own."""

from zici.nn.layers import AttentionPool, BiLSTM, SelfAttention, SelfAttentiveEncoder
from zici.nn.layers.adapter import WordAdapter
from zici.nn.layers.crf import CRF
from zici.nn.layers.decoder import FeedbackDecoder
from zici.nn.network import Gold, Network, Scores, Settings

__all__ = [
    "CRF",
    "AttentionPool",
    "BiLSTM",
    "FeedbackDecoder",
    "Gold",
    "Network",
    "Scores",
    "SelfAttention",
    "SelfAttentiveEncoder",
    "Settings",
    "WordAdapter",
]
