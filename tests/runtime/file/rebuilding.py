"""An attempt to get a model's training sentences back, from nothing but its file.

It gathers every pair of characters that the file gives away, strings them together, and asks the
fingerprints which of the strings were sentences.
"""

import json
import re
from collections import defaultdict
from itertools import islice, pairwise
from zlib import crc32

import msgspec
import numpy as np
import onnx
from onnx import numpy_helper

from zici.pretrained.backbone import load_backbone
from zici.runtime.commands import gaps
from zici.runtime.file.archive import read_archive
from zici.text import ngrams
from zici.text.privacy import fingerprint
from zici.text.units import Splitter

HAN = re.compile("[一-鿿]+")


class Attack:
    def __init__(self, path):
        self.members = members = read_archive(path)
        self.fingerprints = set(json.loads(members["fingerprints.json"]))
        lexicon, state = (json.loads(members[f"{name}.json"]) for name in ("lexicon", "featurizer"))
        self.sounds = np.array(_script(lexicon).sounds)
        del lexicon["splitter"], state["splitter"]
        units, _, pairs, *_ = state.pop("vocabularies", [[]] * 3)  # Format 1's.
        self.firsts = [pair[1] for pair in pairs if pair[0] == " "]
        self.words = set(
            HAN.findall(json.dumps([lexicon, state, units, pairs], ensure_ascii=False))
        )
        self.graph = onnx.load_from_string(members["graph.onnx"]).graph
        self.constants = {c.name: numpy_helper.to_array(c) for c in self.graph.initializer}
        self.keys = self.own_keys = np.zeros(0, np.int64)
        for node in self.graph.node:
            if node.op_type == "LabelEncoder" and node.input[0] != "letters":
                self._read_table(node)
        codes, rest = divmod(self.own_keys, ngrams.UNIT.factors[0])
        units = {chr(code) for code in codes[(rest == 0) & (codes > 0) & (codes < 0xA000)]}
        self.alphabet = sorted(filter(HAN.match, units.union(*self.words)))
        assert len(self.alphabet) < 1500, "the backbone's characters were taken for the data's"
        self.codes = np.array(list(map(ord, self.alphabet)))

    def _read_table(self, encoder):
        """A key is the data's own unless it has the vector that the backbone gives it, and no
        linear weights."""
        arrays = {a.name: numpy_helper.to_array(a.t) for a in encoder.attribute}
        tables = (self.constants.get(n.input[0]) for n in self.graph.node if n.op_type == "Gather")
        [table] = (table for table in tables if table is not None and table.dtype == np.uint8)
        keys, (linear_rows, rows) = (
            arrays["keys_tensor"],
            divmod(arrays["values_tensor"], len(table)),
        )
        self.keys, backbone = np.union1d(self.keys, keys), load_backbone()
        at, is_shipped = ngrams.find_keys(backbone.keys, keys)
        if is_shipped.mean() > 0.5:
            shipped, stored = backbone.table[backbone.rows[at], :16], table[rows, :16]
            slope, zero = np.polyfit(shipped[is_shipped, 0], stored[is_shipped, 0], 1)
            change = np.abs((shipped * slope + zero).clip(0, 255) - stored).max(1)
            keys = keys[~is_shipped | (change > 0.75) | (linear_rows > 0)]
        self.own_keys = np.union1d(self.own_keys, keys)

    def readable_pairs(self):
        return {pair for word in self.words for pair in pairwise(word)}

    def graph_pairs(self):
        """Those whose hash and whose sound's hash are both keys, and the words of two and three."""
        if not len(self.keys):
            return set()
        factors, moduli = (self.constants[node.input[1]] for node in self.graph.node[:2])
        moduli = moduli.ravel()
        factors = factors.reshape(ngrams.WINDOW, -1, len(moduli))
        found = np.ones((len(self.codes),) * 2, bool)
        for column in np.flatnonzero(moduli < 0):
            places, planes = factors[..., column].nonzero()
            codes = self.sounds[self.codes] if planes[0] == ngrams.SOUND else self.codes
            first, second = factors[places, planes, column]
            found &= np.isin(
                np.add.outer(first * codes, second * codes) % moduli[column], self.keys
            )
        two, three = (feature.factors for feature in ngrams.WORDS[:2])
        found |= np.isin(np.add.outer(two[0] * self.codes, two[1] * self.codes), self.own_keys)
        starts = np.add.outer(three[0] * self.codes, three[1] * self.codes)
        found |= np.isin(starts, np.subtract.outer(self.own_keys, three[2] * self.codes))
        ends = np.add.outer(three[1] * self.codes, three[2] * self.codes)
        found |= np.isin(ends, np.subtract.outer(self.own_keys, three[0] * self.codes))
        return self._pairs(found)

    def boundary_pairs(self):
        """Those that have a weight in most of the seven places that a pair has near a gap."""
        weights = np.frombuffer(self.members["boundaries.bin"], np.int8)
        ids = np.array([crc32(unit.encode()) for unit in self.alphabet], np.uint64)
        votes = np.zeros((len(ids),) * 2, int)
        for index, feature in enumerate(gaps._FEATURES):
            if list(feature) == ["unit"] and len(feature["unit"]) == 2:
                first, second = gaps._MULTIPLIERS[:, index][gaps._MULTIPLIERS[:, index] > 0]
                sums = np.add.outer(first * ids, second * ids) + gaps._SALTS[index]
                votes += weights[(sums >> 32) % len(weights)] != 0
        return self._pairs(votes >= 5)

    def _pairs(self, found):
        return {(self.alphabet[a], self.alphabet[b]) for a, b in zip(*found.nonzero(), strict=True)}

    def walks(self, pairs, budget):
        """The shortest first."""
        following = defaultdict(list)
        for first, second in sorted(pairs):
            following[first].append(second)
        level = self.firsts or self.alphabet
        while level:
            yield from level
            budget -= len(level)
            longer = (walk + unit for walk in level for unit in following[walk[-1]])
            level = list(islice(longer, budget))

    def sentences(self, budget=100_000):
        pairs = self.readable_pairs() | self.graph_pairs() | self.boundary_pairs()
        return {walk for walk in self.walks(pairs, budget) if self.confirms(walk)}

    def confirms(self, text):
        return not self.fingerprints.isdisjoint({key := fingerprint(text), key ^ 1})


def _script(lexicon):
    return msgspec.convert(lexicon["splitter"], Splitter).script
