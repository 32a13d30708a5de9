"""Which units and words get a vector, and what the teachers know of each."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import rjieba
import torch
from torch import Tensor

from scripts.backbone.teachers import Teachers
from scripts.backbone.texts import Texts, is_word
from zici.text import ngrams
from zici.text.units import is_run

_DICTIONARY_WORDS, _MORE_WORDS, _UNITS, _NAMES = 42_000, 9000, 6000, 30_000
_NAME_TAGS = "nr", "nrfg", "nrt", "ns", "nt", "nz"
_BERT_WIDTH, _MINILM_WIDTH = 288, 160


class Vocabulary:
    """Row 0 is for no feature. Rarer names share a row for each kind and length."""

    def __init__(self, texts: Texts, sentences: Iterable[str]) -> None:
        splitter, dictionary = texts.splitter, texts.dictionary
        units, words = Counter[str](), Counter[str]()
        for text in map(texts.folded, sentences):
            units.update(map(ngrams.symbol, splitter.units(text)))
            words.update(word for word in rjieba.cut(text, False) if is_word(word))
        listed = {texts.folded(v): None for values in texts.frames.lists.values() for v in values}
        chosen = dict.fromkeys([word for word in dictionary if is_word(word)][:_DICTIONARY_WORDS])
        more = dict.fromkeys([*filter(is_word, listed), *(w for w, _ in words.most_common())])
        chosen |= dict.fromkeys([word for word in more if word not in chosen][:_MORE_WORDS])
        for word, (count, _) in dictionary.items():
            for character in word if is_word(word) else ():
                units[character] += count / 100  # type: ignore[assignment]
        common = [u for u, count in units.most_common() if count >= 8 or not is_run(u)]
        self.units, self.words = common[:_UNITS], list(chosen)
        self.counts = [units[u] for u in self.units] + [
            words[w] + 9 * (w in listed) for w in chosen
        ]
        self.tags = [dictionary.get(entry, (0, "x"))[1] for entry in self.units + self.words]
        self.frequencies = [dictionary.get(entry, (0,))[0] for entry in self.units + self.words]

        rows = {ngrams.UNIT.factors[0] * ngrams.code(u): row for row, u in enumerate(self.units, 1)}
        rows |= {ngrams.word_key(w): row for row, w in enumerate(self.words, 1 + len(self.units))}
        shared: dict[object, int] = {}
        first_shared = 1 + len(self.counts)
        sounds = [group[0] for group in splitter.script.homophones]
        for name in [*sounds, ngrams.kind("a"), *(ngrams.kind("0" * n) for n in range(1, 8))]:
            key = ngrams.UNIT_SOUND.factors[0] * ngrams.code(name)
            rows[key] = shared.setdefault(name, first_shared + len(shared))
        names = [w for w, (_, tag) in dictionary.items() if tag in _NAME_TAGS and is_word(w)]
        names.sort(key=lambda word: dictionary[word][1] != "ns")  # Places are the surest.
        for word in [word for word in names if word not in chosen][:_NAMES]:
            name_kind = dictionary[word][1], len(word)
            rows[ngrams.word_key(word)] = shared.setdefault(name_kind, first_shared + len(shared))
        self.size = first_shared + len(shared)
        self.keys, self.rows = np.array(sorted(rows.items())).T.copy()

    def look_up(self, keys: np.ndarray) -> np.ndarray:
        at, found = ngrams.find_keys(self.keys, keys)
        return self.rows[at] * found

    def descriptions(self, teachers: Teachers) -> Tensor:
        """(size, any width): all that a row's vector is computed from."""
        entries = self.units + self.words
        targets = teachers.targets(entries)
        bert = torch.tensor(np.array([t.units.mean(0, dtype="f") for t in targets]))
        minilm = torch.tensor(np.array([t.sentence for t in targets], "f"))
        lengths = torch.tensor([1] * len(self.units) + list(map(len, self.words)))
        for length in range(1, 5):  # Or a word's length would be most of what BERT says of it.
            bert[lengths == length] -= bert[lengths == length].mean(0)
        tags = [tag for tag, _ in Counter(self.tags).most_common(27)]
        tag_ids = torch.tensor([tags.index(tag) if tag in tags else 27 for tag in self.tags])
        parts = [
            Components(bert, _BERT_WIDTH)(bert),
            Components(minilm, _MINILM_WIDTH)(minilm),
            4 * torch.eye(28)[tag_ids],
            4 * torch.eye(4)[lengths - 1, 1:],
            torch.tensor(self.frequencies).log1p().unsqueeze(1) - 5,
        ]
        return torch.nn.functional.pad(torch.cat(parts, 1), (0, 0, 1, self.size - 1 - len(entries)))

    def headlines(self, descriptions: Tensor, count: int) -> list[str]:
        """Runs of words on one topic, so that rare words too are met in a context."""
        rng, first = np.random.default_rng(0), 1 + len(self.units)
        topics = torch.nn.functional.normalize(descriptions[first:][: len(self.words), :-32])
        weights = np.sqrt(np.array(self.frequencies[len(self.units) :]) + 50.0)
        common = iter(rng.choice(len(self.words), (count, 3), p=weights / weights.sum()))
        runs = []
        for seeds in torch.tensor(rng.choice(len(self.words), count)).split(500):
            for near in (topics[seeds] @ topics.t()).topk(300).indices.numpy():
                chosen = rng.permutation([*rng.choice(near, rng.integers(2, 6)), *next(common)])
                runs.append("".join(self.words[index] for index in chosen))
        return runs


class Components:
    """The main ones, half whitened so that no few outweigh the rest, with a mean square of 1."""

    def __init__(self, sample: Tensor, width: int) -> None:
        self._mean = sample.mean(0)
        variances, axes = torch.linalg.eigh(torch.cov(sample.t()))
        variances, axes = variances[-width:], axes[:, -width:]
        self._axes = axes / variances**0.25 / variances.sqrt().mean().sqrt()

    def __call__(self, vectors: Tensor) -> Tensor:
        return (vectors - self._mean) @ self._axes
