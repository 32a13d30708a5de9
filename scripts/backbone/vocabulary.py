"""Which units and words get a vector, and what the teachers know of each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
import rjieba
import torch
from torch import Tensor
from torch.nn import functional as F

from scripts.backbone.teachers import Teachers
from scripts.backbone.texts import Texts, is_word
from scripts.backbone.word_lists import read_lists
from zici.text import ngrams
from zici.text.units import is_run

_DICTIONARY_WORDS, _MORE_WORDS, _UNITS, _NAMES = 40_000, 9000, 6000, 24_000
_NAME_TAGS = "nr", "nrfg", "nrt", "ns", "nt", "nz"
_BERT_WIDTH, _MINILM_WIDTH = 288, 160
MEANING_WIDTH = _BERT_WIDTH + _MINILM_WIDTH
_LONGEST_WORD = 4
_WHOLE, _START, _END = "whole", "start", "end"
_PARTS = [(_WHOLE, 2), (_WHOLE, 3), (_WHOLE, 4), (_START, 4), (_END, 4)]


class Vocabulary:
    """Row 0 is for no feature. Rarer names share a row for each kind and length.

    A name that is longer than any word is known by its first four units and its last four.
    """

    def __init__(self, texts: Texts, sentences: Iterable[str]) -> None:
        splitter, dictionary = texts.splitter, texts.dictionary
        units, words = Counter[str](), Counter[str]()
        for text in map(texts.folded, sentences):
            units.update(map(ngrams.symbol, splitter.units(text)))
            words.update(word for word in rjieba.cut(text, False) if is_word(word))
        topical = [word for its in read_lists("topics").values() for word in its]
        listed = dict.fromkeys(map(texts.folded, texts.frames.own_values + topical))
        self.names = texts.frames.names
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
        found = defaultdict(list)
        for kind, its in self.names.items():
            for name in its:
                for part, key in _parts(list(map(ngrams.symbol, splitter.units(name)))):
                    found[key].append((part, kind))
        self.kinds: dict[int, list[str]] = {}
        """The kinds of name that a row's word may be."""
        self.name_rows: dict[int, int] = {}
        """The rows that stand for no more than that, each with its place in `_PARTS`."""
        for key, readings in found.items():
            part = min((part for part, _ in readings), key=_PARTS.index)
            kinds = sorted({kind for its_part, kind in readings if its_part == part})
            if key not in rows:
                rows[key] = shared.setdefault((part, *kinds), first_shared + len(shared))
                self.name_rows[rows[key]] = _PARTS.index(part)
            elif part[0] != _WHOLE:
                continue
            self.kinds[rows[key]] = kinds
        names = [w for w, (_, tag) in dictionary.items() if tag in _NAME_TAGS and is_word(w)]
        names.sort(key=lambda word: dictionary[word][1] != "ns")  # Places are the surest.
        for word in [word for word in names if ngrams.word_key(word) not in rows][:_NAMES]:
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
        described = F.pad(torch.cat(parts, 1), (0, 0, 1, self.size - 1 - len(entries)))
        kinds, named = list(self.names), torch.zeros(self.size, len(_PARTS) + len(self.names))
        for row, its in self.kinds.items():
            named[row, [kinds.index(kind) for kind in its]] = 8 / len(its) ** 0.5
        for row, part in self.name_rows.items():
            named[row, len(kinds) + part] = 6
        return torch.cat([described, named], 1)


def _parts(units: list[str]) -> Iterator[tuple[tuple[str, int], int]]:
    """Each with its key."""
    if len(units) > _LONGEST_WORD:
        yield (_START, _LONGEST_WORD), ngrams.word_key(units[:_LONGEST_WORD])
        yield (_END, _LONGEST_WORD), ngrams.word_key(units[-_LONGEST_WORD:])
    elif len(units) > 1:
        yield (_WHOLE, len(units)), ngrams.word_key(units)


class Components:
    """The main ones, half whitened so that no few outweigh the rest, with a mean square of 1."""

    def __init__(self, sample: Tensor, width: int) -> None:
        self._mean = sample.mean(0)
        variances, axes = torch.linalg.eigh(torch.cov(sample.t()))
        variances, axes = variances[-width:], axes[:, -width:]
        self._axes = axes / variances**0.25 / variances.sqrt().mean().sqrt()

    def __call__(self, vectors: Tensor) -> Tensor:
        return (vectors - self._mean) @ self._axes
