"""Which features a `fast` model has, and finding them in texts as its graph will."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from zici.text import ngrams
from zici.text.featurizer import Encoded
from zici.values import evidence
from zici.values.ngram_features import NgramFeaturizer, letter_keys

Ints = NDArray[np.int64]

UNIT, SOUND, PAIR, SOUND_PAIR, WORD, OTHER, EVIDENCE, LETTERS = range(8)
"""The kinds of feature."""
_CHUNK_SIZE = 8192
_FALSE_PAIRS, _FEW_TEXTS = 10, 1000  # More texts hide each other, and need fewer false pairs.


class Vocabulary:
    """A feature's id is its key's place in `keys`. Key 0, which is no feature, has id `none`.

    Pairs of units are what sentences could be rebuilt from. So a pair is kept only if several
    sentences have it, and only as a hash that many pairs of the same units share.
    """

    keys: Ints
    kinds: Ints
    counts: sparse.csr_matrix
    """(texts, features), of the texts that it was fitted on."""

    def __init__(
        self,
        featurizer: NgramFeaturizer,
        texts: Sequence[Encoded],
        dictionary: Ints | None,
        max_features: int,
    ) -> None:
        """`dictionary` is the backbone's keys. All are features, whether the texts have them."""
        self._featurizer = featurizer
        columns = {ngrams.UNIT: UNIT, ngrams.UNIT_SOUND: SOUND}
        columns |= {ngrams.PAIR: PAIR, ngrams.SOUND_PAIR: SOUND_PAIR}
        columns |= dict.fromkeys(ngrams.WORDS if dictionary is not None else (), WORD)
        for feature in featurizer.extra_features:
            columns[feature] = EVIDENCE if feature.plane >= featurizer.evidence_plane else OTHER
        self.column_kinds = np.array(list(columns.values()))
        self.factors = ngrams.factor_matrix(list(columns), featurizer.n_planes)
        self.moduli = np.full(len(columns), np.iinfo(np.int64).max)
        n_units = len(np.unique(np.concatenate([k[:, 0] for k, _ in self._keys_of(texts)])))
        # A negative modulus keeps the hashes apart from every other key.
        self.moduli[np.isin(self.column_kinds, (PAIR, SOUND_PAIR))] = -(
            n_units**2 * (1 + len(texts) // _FEW_TEXTS) // _FALSE_PAIRS | 101
        )

        dictionary = np.zeros(0, np.int64) if dictionary is None else dictionary
        n_evidence = evidence.n_evidence_ids(len(featurizer.state.slots))
        found = [(np.zeros(1, np.int64), OTHER), (np.arange(1, 1 + n_evidence), EVIDENCE)]
        for keys, _ in self._keys_of(texts):
            for column, kind in zip(keys.T, self.column_kinds.tolist(), strict=True):
                distinct = np.unique(column)
                found.append(
                    (np.intersect1d(distinct, dictionary, True) if kind == WORD else distinct, kind)
                )
        found += [(letter_keys(word), LETTERS) for word in featurizer.state.spelled_words or ()]
        found += [(np.frombuffer(b"".join(b"".join(t.ids[1:]) for t in texts), np.int64), LETTERS)]
        found.append((dictionary, OTHER))
        self.keys, first = np.unique(np.concatenate([keys for keys, _ in found]), True)
        self.kinds = np.concatenate([np.full(len(keys), kind) for keys, kind in found])[first]
        self.counts = self._count(texts)

        frequencies = np.asarray((self.counts @ self.spelling()).getnnz(0))
        is_pair = np.isin(self.kinds, (PAIR, SOUND_PAIR))
        frequencies[is_pair & (frequencies < 2)] = 0
        too_rare = np.sort(frequencies)[-max_features - 1] if len(self) > max_features else 0
        kept = (frequencies > too_rare) | np.isin(self.keys, dictionary)
        kept |= (self.keys >= 0) & (self.keys <= n_evidence)
        self.keys, self.kinds, self.counts = self.keys[kept], self.kinds[kept], self.counts[:, kept]

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def none(self) -> int:
        return int(self.keys.searchsorted(0))

    def look_up(self, keys: Ints) -> Ints:
        ids, found = ngrams.find_keys(self.keys, keys)
        return np.where(found, ids, self.none)

    def ids(self, windows: Ints) -> Ints:
        """(..., columns)"""
        return self.look_up(windows @ self.factors % self.moduli)

    def spelling(self) -> sparse.csr_matrix:
        """(features, features): each to itself, and a known word to its letter n-grams too.

        Weights are multiplied by this, so parsing spells out only the words that it has not seen.
        """
        words = self._featurizer.state.spelled_words or []
        grams = [letter_keys(word) for word in words]
        keys = np.array([ngrams.code(word) for word in words], np.int64) * ngrams.UNIT.factors[0]
        rows = self.look_up(keys).repeat([len(its) for its in grams])
        columns = self.look_up(np.concatenate([keys[:0], *grams]))
        known = ((rows != self.none) & (columns != self.none)).astype(np.float32)
        matrix = sparse.csr_matrix((known, (rows, columns)), (len(self), len(self)))
        return matrix + sparse.identity(len(self), np.float32, "csr")

    def _count(self, texts: Sequence[Encoded]) -> sparse.csr_matrix:
        parts = [
            self._rows(self.look_up(keys).ravel(), lengths * keys.shape[1])
            for keys, lengths in self._keys_of(texts)
        ]
        counts = sparse.vstack(parts, "csr")
        if self._featurizer.is_spelled:
            keys = np.frombuffer(b"".join(text.ids[1] for text in texts), np.int64)
            counts += self._rows(self.look_up(keys), np.array([len(t.ids[1]) // 8 for t in texts]))
        return counts

    def _rows(self, ids: Ints, sizes: Ints) -> sparse.csr_matrix:
        found, ends = (ids != self.none).astype(np.float32), np.append(0, sizes.cumsum())
        rows = sparse.csr_matrix((found, ids, ends), (len(sizes), len(self)))
        rows.sum_duplicates()
        rows.eliminate_zeros()
        return rows

    def _keys_of(self, texts: Sequence[Encoded]) -> Iterator[tuple[Ints, Ints]]:
        """A chunk at a time: (units, columns), and the texts' lengths."""
        n_planes = self._featurizer.n_planes
        for start in range(0, len(texts), _CHUNK_SIZE):
            chunk = texts[start : start + _CHUNK_SIZE]
            [windows] = ngrams.windows_of(b"".join(text.ids[0] for text in chunk), 1, n_planes)
            real = windows[windows[:, ngrams.BEFORE * n_planes] != 0]
            yield real @ self.factors % self.moduli, np.array([text.length for text in chunk])
