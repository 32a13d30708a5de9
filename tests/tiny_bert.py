"""Tiny encoders with random weights, saved as the hub's are, with each kind of tokenizer."""

import string
from pathlib import Path

import torch
import transformers
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

EXAMPLES = Path(__file__).parent.parent / "examples" / "assistant" / "train.jsonl"
SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]"]
WORDS = ["play", "music", "Paris"]
FROM_SCRATCH = {"learning_rate": 5e-3, "head_learning_rate": 2e-2, "frozen_share": 0, "dropout": 0}
"""Settings with which `bert` learns the example data despite the random weights."""


def make_tiny_bert(folder, kind="wordpiece", max_positions=64):
    """Knows ASCII, WORDS and the example data's characters. `kind` is a key of KINDS."""
    characters = {*EXAMPLES.read_text(encoding="utf-8"), *string.printable}
    make_tokenizer, model_type = KINDS[kind]
    tokenizer = make_tokenizer(sorted(c for c in characters if not c.isspace()))
    tokenizer.post_processor = processors.TemplateProcessing(
        single="[CLS] $A [SEP]", special_tokens=[("[CLS]", 2), ("[SEP]", 3)]
    )
    names = dict(zip(["pad_token", "unk_token", "cls_token", "sep_token"], SPECIAL, strict=True))
    config = transformers.AutoConfig.for_model(
        model_type,
        vocab_size=tokenizer.get_vocab_size(),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=max_positions,
        pad_token_id=0,
    )
    with torch.random.fork_rng():
        torch.manual_seed(0)
        model = transformers.AutoModel.from_config(config)
        torch.nn.init.normal_(model.get_input_embeddings().weight, std=0.1)
    model.save_pretrained(folder)
    wrapped = transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, **names)
    wrapped.save_pretrained(folder)
    return folder


def _numbered(tokens):
    return {token: number for number, token in enumerate(dict.fromkeys([*SPECIAL, *tokens]))}


def _wordpiece(characters):
    """Like bert-base-chinese's, it neither lowers capitals nor knows them."""
    known = [token.lower() for token in (*characters, *WORDS)]
    tokens = known + [f"##{c}" for c in string.ascii_lowercase + string.digits]
    tokenizer = Tokenizer(models.WordPiece(_numbered(tokens), unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=False)
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return tokenizer


def _byte_level(characters):
    merges = [(f"Ġ{word[:end]}", word[end]) for word in WORDS for end in range(len(word))]
    tokens = sorted(pre_tokenizers.ByteLevel.alphabet()) + ["".join(pair) for pair in merges]
    tokenizer = Tokenizer(models.BPE(_numbered(tokens), merges))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=True)
    return tokenizer


def _sentencepiece(characters):
    tokens = _numbered(["▁", *characters, *(f"▁{word}" for word in WORDS)])
    tokenizer = Tokenizer(models.Unigram([(token, -1.0) for token in tokens], unk_id=1))
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()]
    )
    return tokenizer


KINDS = {
    "wordpiece": (_wordpiece, "bert"),
    "byte-level": (_byte_level, "roberta"),
    "sentencepiece": (_sentencepiece, "xlm-roberta"),
}
