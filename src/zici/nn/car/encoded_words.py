"""Word vectors from a pretrained network, which reads each word alone."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

import torch

from zici.data.request import Request
from zici.data.utterance import Utterance
from zici.errors import SettingError
from zici.nn.bert.encoder import PretrainedEncoder
from zici.nn.car.word_vectors import Vectors
from zici.nn.fast.frozen import FrozenBackbone
from zici.pretrained.backbone import load_backbone
from zici.runtime.engine import equal_length_batches
from zici.text.segmenter import Segmenter
from zici.text.spelled_words import masked_words
from zici.text.subwords import FIRST_ID, Subwords
from zici.training.tensors import precision

_HAN = re.compile("[\u4e00-\u9fff]")


def encode_words(name: str, wanted: set[str], n_others: int, bfloat16: bool) -> Vectors:
    """The wanted words, and `n_others` common ones. `name` is `backbone` or an encoder's."""
    if name == "backbone":
        return _from_backbone(wanted, n_others)
    return _from_encoder(PretrainedEncoder(name).eval(), wanted, n_others, bfloat16)


def _from_backbone(wanted: set[str], n_others: int) -> Vectors:
    if not any(map(_HAN.search, wanted)):
        raise SettingError(
            "the backbone knows only Chinese, and the training text has none; "
            "set word_encoder to a hub name or a folder"
        )
    backbone = FrozenBackbone(load_backbone())
    requests = (Request(sample.text) for sample in backbone.samples.background)
    counts = Counter(word for request in requests for word in masked_words(Segmenter(), request))
    words = _with_others(wanted, (word for word, _ in counts.most_common()), n_others)
    meanings = backbone.analyse([Utterance(word) for word in words]).meanings
    return dict(zip(words, meanings.numpy(), strict=True))


@torch.no_grad()
def _from_encoder(
    encoder: PretrainedEncoder, wanted: set[str], n_others: int, bfloat16: bool
) -> Vectors:
    subwords = encoder.subwords
    words = _with_others(wanted, _whole_words(subwords, set("".join(wanted))), n_others)
    rows = [subwords.opening + _ids(subwords, word) + subwords.closing for word in words]
    vectors = torch.empty(len(words), encoder.width)
    for batch in equal_length_batches(enumerate(map(len, rows))):
        ids = FIRST_ID + torch.tensor([rows[index] for index in batch])
        with precision(encoder, bfloat16):
            reading = encoder({"subwords": ids, "firsts": torch.zeros_like(ids[:, :1])})
        vectors[batch] = reading.sentence.float()
    return dict(zip(words, vectors.numpy(), strict=True))


def _with_others(wanted: set[str], common: Iterable[str], n_others: int) -> list[str]:
    return [*sorted(wanted), *islice((word for word in common if word not in wanted), n_others)]


def _whole_words(subwords: Subwords, characters: set[str]) -> Iterator[str]:
    """A tokenizer's words in the training text's alphabet. It lists common ones first."""
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_str(subwords.tokenizer)
    is_chinese = any(map(_HAN.match, characters))
    for number in range(tokenizer.get_vocab_size()):
        word = tokenizer.decode([number]).strip(" ▁Ġ")
        is_spelt = all(c in characters or (is_chinese and _HAN.match(c)) for c in word)
        if word.isalpha() and is_spelt and _ids(subwords, word) == [number]:
            yield word


def _ids(subwords: Subwords, word: str) -> list[int]:
    return subwords.ids(word, word, spaced=not _HAN.match(word))
