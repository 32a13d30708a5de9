"""Sentences as arrays, grouped by length so that no batch needs padding."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest

import numpy as np
import rjieba
import torch
from torch import Tensor

from scripts.backbone.sampling import Sentence
from scripts.backbone.teachers import Targets
from scripts.backbone.vocabulary import Components, Vocabulary
from zici.pretrained.backbone import ACTS
from zici.text import ngrams
from zici.text.tags import places
from zici.text.units import Splitter
from zici.training.tensors import IGNORED

UNIT_WIDTH, MEAN_WIDTH, MINILM_WIDTH = 192, 96, 160
_FACTORS = ngrams.factor_matrix(ngrams.PRETRAINED, 2)
_MISHEARD_SENTENCES, _MISHEARD_UNITS = 0.15, 0.12
_UNKNOWN_NAMES = 0.4  # Of sentences, as most names that people say are in no list of ours.

Batch = dict[str, Tensor]


class Examples:
    """Numbers the labels of several pools of sentences alike."""

    def __init__(self, splitter: Splitter, vocabulary: Vocabulary, sample: list[Targets]) -> None:
        self._splitter, self._vocabulary = splitter, vocabulary
        self.intents: dict[str, int] = {}
        self.slots: dict[str, int] = {}
        self.kinds: dict[str, int] = {}
        self.topics: dict[str, int] = {}
        self.parts_of_speech: dict[str, int] = {}
        self._units = Components(_floats(np.concatenate([t.units for t in sample])), UNIT_WIDTH)
        self._means = Components(_means(sample), MEAN_WIDTH)
        self._minilm = Components(_floats([t.sentence for t in sample]), MINILM_WIDTH)

    def pool(self, source: str, sentences: list[Sentence], targets: list[Targets]) -> list[Batch]:
        """A table for each length. `targets` may be empty."""
        groups = defaultdict(list)
        for index, sentence in enumerate(sentences):
            row = self._row(source, sentence, bool(targets))
            groups[len(row["codes"])].append((index, row))
        tables = []
        for group in groups.values():
            table = {k: torch.tensor([row[k] for _, row in group]) for k in group[0][1]}
            if its := [targets[index] for index, _ in group if targets]:
                table["bert"] = self._units(_floats([t.units for t in its])).bfloat16()
                minilm = self._minilm(_floats([t.sentence for t in its]))
                table["sentence"] = torch.cat([self._means(_means(its)), minilm], 1).bfloat16()
            tables.append(table)
        return tables

    def _row(self, source: str, sentence: Sentence, with_words: bool) -> dict[str, object]:
        utterance, script = sentence.utterance, self._splitter.script
        spans, units = self._splitter.spans(utterance.text), self._splitter.units(utterance.text)
        pairs = ((ngrams.symbol(unit), ngrams.sound(unit, script.sounds)) for unit in units)
        row: dict[str, object] = {"codes": [tuple(map(ngrams.code, pair)) for pair in pairs]}
        if with_words:
            by_offset = []
            for word, tag in rjieba.tag(utterance.text.translate(script.folding)):
                tag_id = _numbered(self.parts_of_speech, tag[:2])
                by_offset += [(tag_id, place) for place in places(len(word))]
            row["words"] = [by_offset[start] for start, _ in spans]
        if utterance.intent:
            row["intent"] = _numbered(self.intents, f"{source} {utterance.intent}")
            row["act"] = ACTS.index(sentence.act) if sentence.act else IGNORED
        if sentence.topic:
            row["topic"] = _numbered(self.topics, sentence.topic)
        if utterance.intent or utterance.slots:
            tags = [(IGNORED, IGNORED, 0)] * len(spans)
            for slot, kind in zip_longest(utterance.slots, sentence.kinds):
                name = (
                    _numbered(self.slots, f"{source} {slot.name}") if utterance.intent else IGNORED
                )
                kind_id = _numbered(self.kinds, kind) if kind else IGNORED
                inside = [i for i, (a, b) in enumerate(spans) if slot.start <= a and b <= slot.end]
                for index, place in zip(inside, places(len(inside)), strict=False):
                    tags[index] = name, kind_id, 1 + place
            row["slots"] = tags
        return row

    def batches(self, tables: list[Batch], n_units: int, seed: int) -> Iterator[Batch]:
        """Without end, with `rows` of the vocabulary. Some are misheard, and keep their targets."""
        rng, homophones = np.random.default_rng(seed), self._homophones()
        is_name = np.isin(np.arange(self._vocabulary.size), list(self._vocabulary.name_rows))
        while True:
            parts = [
                (table, part)
                for table in tables
                for count, length, _ in [table["codes"].shape]
                for part in _equal_parts(rng.permutation(count), n_units // length)
            ]
            for index in rng.permutation(len(parts)):
                table, part = parts[index]
                batch = {name: column[part] for name, column in table.items()}
                codes = batch.pop("codes").numpy()
                symbols, sounds = codes[..., 0], codes[..., 1]
                slips = rng.random(symbols.shape) < _MISHEARD_UNITS
                slips &= rng.random((len(codes), 1)) < _MISHEARD_SENTENCES
                slips &= (sounds >= 0x4E00) & (sounds < 0xA000)
                choices = rng.integers(homophones.shape[1], size=slips.sum())
                symbols[slips] = homophones[sounds[slips], choices]
                edged = np.pad(codes, [(0, 0), (ngrams.BEFORE, 2), (0, 0)]).tobytes()
                keys = ngrams.windows_of(edged, len(codes), 2) @ _FACTORS
                rows = self._vocabulary.look_up(keys)
                rows[is_name[rows] & (rng.random((len(rows), 1, 1)) < _UNKNOWN_NAMES)] = 0
                yield batch | {"rows": torch.from_numpy(rows)}

    def _homophones(self) -> np.ndarray:
        """(sounds, 8): the commonest characters of each."""
        table = np.arange(0xA000).repeat(8).reshape(-1, 8)
        groups = defaultdict(list)
        for unit in self._vocabulary.units:
            if "\u4e00" <= unit[0] <= "\u9fff":
                groups[self._splitter.script.sounds[ord(unit[0])]].append(ord(unit[0]))
        for sound, group in groups.items():
            table[sound] = np.resize(group, 8)
        return table


def _equal_parts(order: np.ndarray, size: int) -> np.ndarray:
    size = min(size, len(order))
    return np.resize(order, (round(len(order) / size), size))


def _numbered(names: dict[str, int], name: str) -> int:
    return names.setdefault(name, len(names))


def _floats(arrays: Iterable[np.ndarray]) -> Tensor:
    return torch.from_numpy(np.array(arrays)).float()


def _means(targets: list[Targets]) -> Tensor:
    return _floats([target.units.mean(0, dtype="f") for target in targets])
