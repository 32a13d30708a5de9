"""The two encoders that the backbone is distilled from, and a cache of what they said."""

import uuid
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from rich.progress import track
from transformers import AutoModel, AutoTokenizer

from zici.text.script import current_script
from zici.text.units import Splitter

BERT = "google-bert/bert-base-chinese"
MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_BERT_LAYERS = 8  # The later ones specialise in guessing masked characters.
_CHUNK_SIZE, _BATCH_UNITS = 4000, 768


class Targets(NamedTuple):
    units: NDArray[np.float16]
    """(units, 768): BERT's state at each unit."""
    sentence: NDArray[np.float16]
    """(384): MiniLM's vector."""


class Teachers:
    """Each chunk of texts is saved as it is done, so a stopped run loses little."""

    def __init__(self, cache: Path) -> None:
        self._folder = cache / "teachers"
        self._folder.mkdir(parents=True, exist_ok=True)
        self._splitter = Splitter(current_script())
        self._known: dict[str, Targets] = {}
        for path in self._folder.glob("*.txt"):
            self._load(path)

    def targets(self, texts: Iterable[str]) -> list[Targets]:
        """Of folded texts, each with at least one unit."""
        texts = list(texts)
        missing = sorted(set(texts) - self._known.keys(), key=lambda text: (len(text), text))
        for start in track(range(0, len(missing), _CHUNK_SIZE), "Asking the teachers"):
            chunk, path = missing[start : start + _CHUNK_SIZE], self._folder / uuid.uuid4().hex
            units, sentences = zip(*self._compute(chunk), strict=True)
            np.save(path.with_suffix(".units.npy"), np.concatenate(units))
            np.save(path.with_suffix(".sentences.npy"), np.concatenate(sentences))
            path.write_text("\n".join(chunk), "utf-8")
            self._load(path.rename(path.with_suffix(".txt")))
        return [self._known[text] for text in texts]

    def _load(self, path: Path) -> None:
        texts = path.read_text("utf-8").split("\n")
        units = np.asarray(np.load(path.with_suffix(".units.npy"), mmap_mode="r"))
        ends = np.cumsum([len(self._splitter.units(text)) for text in texts])
        sentences = np.load(path.with_suffix(".sentences.npy"))
        self._known |= zip(texts, map(Targets, np.split(units, ends[:-1]), sentences), strict=True)

    @cached_property
    def bert(self) -> tuple[Any, Any]:
        model = AutoModel.from_pretrained(BERT, num_hidden_layers=_BERT_LAYERS, dtype="bfloat16")
        return AutoTokenizer.from_pretrained(BERT), model.eval()

    @cached_property
    def _minilm(self) -> tuple[Any, Any]:
        model = AutoModel.from_pretrained(MINILM, dtype="bfloat16")
        return AutoTokenizer.from_pretrained(MINILM), model.eval()

    @torch.inference_mode()
    def _compute(self, texts: list[str]) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
        size = max(_BATCH_UNITS // (len(texts[-1]) + 2), 1)
        for start in range(0, len(texts), size):
            batch = texts[start : start + size]
            tokenizer, model = self._minilm
            inputs = tokenizer(batch, padding=True, return_tensors="pt")
            mask = inputs["attention_mask"].unsqueeze(-1)
            sentences = (model(**inputs).last_hidden_state.float() * mask).sum(1) / mask.sum(1)

            tokenizer, model = self.bert
            units = [list(self._splitter.units(text)) for text in batch]
            inputs = tokenizer(units, is_split_into_words=True, padding=True, return_tensors="pt")
            states, at_units = model(**inputs).last_hidden_state, []
            for row, its_units in enumerate(units):
                firsts = {unit: at for at, unit in reversed(list(enumerate(inputs.word_ids(row))))}
                at_units.append(states[row, [firsts.get(i, 0) for i in range(len(its_units))]])
            yield torch.cat(at_units).half().numpy(), sentences.half().numpy()
